//! Backtracking out of dead ends: further each time, until the search gets past or gives up.

pub(crate) struct Retreat<M> {
    /// The longest line that has come to a dead end.
    longest: Vec<M>,
    /// Retreats since the search last got further than before.
    attempts: u32,
    limit: u32,
    /// The work that all retreats together may still take.
    work_left: u64,
}

impl<M: Copy> Retreat<M> {
    pub fn new(limit: u32, work: Option<u64>) -> Self {
        Self { longest: Vec::new(), attempts: 0, limit, work_left: work.unwrap_or(u64::MAX) }
    }

    /// Counts the `work` of a step that ended at `depth`, if the search has been that deep before. Returns
    /// whether retreats have used up their work.
    pub fn charge(&mut self, depth: usize, work: u64) -> bool {
        let is_retreating = self.attempt_at(depth) > 0;
        if is_retreating {
            self.work_left = self.work_left.saturating_sub(work);
        }
        is_retreating && self.work_left == 0
    }

    /// Notes that `line` cannot go on. Returns how often that has happened without a longer line,
    /// from 1, or `None` if it is time to give up.
    pub fn dead_end(&mut self, line: &[M]) -> Option<u32> {
        if line.len() > self.longest.len() {
            self.longest = line.to_vec();
            self.attempts = 0;
        }
        self.attempts += 1;
        (self.attempts <= self.limit && !line.is_empty()).then_some(self.attempts)
    }

    /// The attempt under way, while a search at `depth` is not yet past the dead end, and otherwise 0.
    pub fn attempt_at(&self, depth: usize) -> u32 {
        if depth <= self.longest.len() { self.attempts } else { 0 }
    }

    /// The longer of `line` and any that was given up.
    pub fn longer_of(&self, line: Vec<M>) -> Vec<M> {
        if line.len() >= self.longest.len() { line } else { self.longest.clone() }
    }
}
