//! How each member of a beam got there. Lines that died out are freed, and so are the layers above
//! the common ancestor, which become a plain list of moves.

/// How many layers are added between two sweeps.
const SWEEP_INTERVAL: usize = 32;
const DEAD: u32 = u32::MAX;

pub(super) struct History<M> {
    /// The moves that all members share.
    trunk: Vec<M>,
    /// For each later step and member, its parent in the layer before, and its move.
    layers: Vec<Vec<(u32, M)>>,
    /// How many layers the last sweep left. All their entries were alive then.
    swept: usize,
}

impl<M: Copy> History<M> {
    pub fn new(trunk: Vec<M>) -> Self {
        Self { trunk, layers: Vec::new(), swept: 0 }
    }

    pub fn depth(&self) -> usize {
        self.trunk.len() + self.layers.len()
    }

    /// Adds a layer, whose members keep their numbers until the next is added.
    pub fn push(&mut self, layer: Vec<(u32, M)>) {
        self.layers.push(layer);
        if self.layers.len() >= self.swept + SWEEP_INTERVAL {
            self.sweep();
        }
    }

    /// The moves that lead to a member of the last layer.
    pub fn line(&self, mut member: usize) -> Vec<M> {
        let mut line = self.trunk.clone();
        line.extend(self.layers.iter().rev().map(|layer| {
            let (parent, choice) = layer[member];
            member = parent as usize;
            choice
        }));
        line[self.trunk.len()..].reverse();
        line
    }

    fn sweep(&mut self) {
        let mut numbers = Vec::new();
        for level in (1..self.layers.len()).rev() {
            let (older, newer) = self.layers.split_at_mut(level);
            let (parents, children) = (&mut older[level - 1], &mut newer[0]);
            numbers.clear();
            numbers.resize(parents.len(), DEAD);
            let mut alive = Vec::new();
            for (parent, _) in children {
                let number = &mut numbers[*parent as usize];
                if *number == DEAD {
                    *number = alive.len() as u32;
                    alive.push(parents[*parent as usize]);
                }
                *parent = *number;
            }
            let is_settled = alive.len() == parents.len() && level <= self.swept;
            *parents = alive;
            if is_settled {
                break;
            }
        }
        let shared = self.layers.iter().take_while(|layer| layer.len() == 1).count();
        self.trunk.extend(self.layers.drain(..shared).map(|layer| layer[0].1));
        self.swept = self.layers.len();
    }
}

#[cfg(test)]
mod tests {
    use gridsmith_run::Random;

    use super::*;

    #[test]
    fn lines_survive_sweeps_and_the_rest_is_freed() {
        let (mut history, mut lines) = (History::new(vec![]), vec![vec![]]);
        let mut random = Random::new(1);
        for _ in 0..2000 {
            let layer: Vec<_> =
                (0..20).map(|_| (random.below(lines.len()) as u32, random.bits())).collect();
            let extend = |&(parent, choice): &(u32, u64)| {
                [lines[parent as usize].as_slice(), &[choice]].concat()
            };
            lines = layer.iter().map(extend).collect();
            history.push(layer);
            let member = random.below(20);
            assert_eq!(history.line(member), lines[member]);
            assert!(history.layers.iter().map(Vec::len).sum::<usize>() < 1200);
        }
        assert!(history.trunk.len() > 1700);
    }
}
