//! The orientations of a piece: the ways to put its ports on the sides of its cell.

use gridsmith_run::Random;

use crate::refraction::rules::{Grid, Kind, Piece, Sense};

/// By [`Sense`], the sides that have a port, as bits.
pub type Ports = [u16; 2];

/// How often all of a piece's ports are drawn from all sides, before they are drawn from the free ones.
const BLIND_DRAWS: usize = 64;

/// Rules R3 to R5 for one piece.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PortRule {
    /// By [`Sense`].
    pub counts: [usize; 2],
    sides: usize,
    must_turn: bool,
}

fn size(set: u16) -> usize {
    set.count_ones() as usize
}

fn binomial(all: usize, chosen: usize) -> usize {
    (0..chosen).fold(1, |ways, taken| ways * (all - taken) / (taken + 1))
}

impl PortRule {
    pub fn new(piece: &Piece, grid: Grid) -> Self {
        Self {
            counts: Sense::ALL.map(|sense| piece.ports(sense)),
            sides: 2 * grid.dimensions(),
            must_turn: piece.kind == Kind::Bender && grid.dimensions() > 1,
        }
    }

    fn is_legal(self, [inputs, outputs]: Ports) -> bool {
        inputs & outputs == 0
            && !(self.must_turn && inputs.trailing_zeros() / 2 == outputs.trailing_zeros() / 2)
    }

    /// Every set of `count` sides that has the `needed` ones, and adds none that is `taken`.
    fn side_sets(self, count: usize, needed: u16, taken: u16) -> Vec<u16> {
        let mut sets = vec![needed];
        for side in (0..self.sides).map(|it| 1 << it).filter(|it| (needed | taken) & it == 0) {
            let short = sets.iter().filter(|&&set| size(set) < count);
            sets.extend(short.map(|set| set | side).collect::<Vec<_>>());
        }
        sets.retain(|&set| size(set) == count);
        sets
    }

    /// Every orientation that has the `needed` ports.
    pub fn orientations(self, needed: Ports) -> Vec<Ports> {
        let with_outputs = |inputs: u16| {
            let outputs = self.side_sets(self.counts[1], needed[1], inputs);
            outputs.into_iter().map(move |outputs| [inputs, outputs])
        };
        let inputs = self.side_sets(self.counts[0], needed[0], needed[1]);
        inputs.into_iter().flat_map(with_outputs).filter(|&ports| self.is_legal(ports)).collect()
    }

    /// How many [`orientations`](Self::orientations) there are, without listing them.
    pub fn orientation_count(self, needed: Ports) -> u32 {
        let spare = [0, 1].map(|sense| self.counts[sense].checked_sub(size(needed[sense])));
        let [Some(inputs), Some(outputs)] = spare else { return 0 };
        let free = self.sides - size(needed[0] | needed[1]);
        let count = match (self.must_turn, inputs + outputs) {
            (_, spare) if spare > free || needed[0] & needed[1] != 0 => 0,
            (true, 0) => self.is_legal(needed).into(),
            (true, 1) => self.sides - 2,
            (true, _) => self.sides * (self.sides - 2),
            (false, _) => binomial(free, inputs) * binomial(free - inputs, outputs),
        };
        count as u32
    }

    /// One of the [`orientations`](Self::orientations) by rejection sampling, or `needed` if there is none.
    pub fn random_orientation(self, needed: Ports, random: &mut Random) -> Ports {
        for draw in 0.. {
            if draw == BLIND_DRAWS && self.orientation_count(needed) == 0 {
                break;
            }
            let mut ports = needed;
            for sense in [0, 1] {
                // With many ports, a blind draw nearly always puts two on one side.
                let taken = if draw < BLIND_DRAWS { 0 } else { ports[1 - sense] };
                while size(ports[sense]) < self.counts[sense] {
                    ports[sense] |= 1 << random.below(self.sides) & !taken;
                }
            }
            if self.is_legal(ports) {
                return ports;
            }
        }
        needed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_the_count_and_the_draw_agree_with_a_filter_of_all_ports() {
        let mut random = Random::new(1);
        let counts = (0..5).flat_map(|inputs| (0..5).map(move |it| ([inputs, it], false)));
        for (counts, must_turn) in counts.chain([([1, 1], true)]) {
            let rule = PortRule { counts, sides: 4, must_turn };
            let all = || (0..16).flat_map(|inputs| (0..16).map(move |outputs| [inputs, outputs]));
            for needed in all() {
                let fits = |ports: &Ports| {
                    ports.map(size) == counts
                        && [0, 1].iter().all(|&it| needed[it] & !ports[it] == 0)
                };
                let expected = Vec::from_iter(all().filter(fits).filter(|&it| rule.is_legal(it)));
                assert_eq!(rule.orientations(needed), expected);
                assert_eq!(rule.orientation_count(needed) as usize, expected.len());
                if !expected.is_empty() {
                    assert!(expected.contains(&rule.random_orientation(needed, &mut random)));
                }
            }
        }
        let full = PortRule { counts: [8, 8], sides: 16, must_turn: false };
        let [inputs, outputs] = full.random_orientation([1, 2], &mut random);
        assert_eq!((inputs ^ outputs, size(inputs), inputs & 3), (u16::MAX, 8, 1));
    }
}
