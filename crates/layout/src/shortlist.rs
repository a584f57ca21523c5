//! The best feasible designs of one run.

use serde::{Deserialize, Serialize};

use crate::{Design, Rank, Score};

/// Designs that score the same tend to be alike, and to fail alike, so a list has only this many.
const MOST_EQUALS: usize = 4;

/// A design with its score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Candidate<X> {
    pub design: Design<X>,
    pub score: Score,
    /// Its rank by the referee, once that has accepted it.
    pub verdict: Option<Rank>,
}

impl<X> Candidate<X> {
    pub fn new(design: Design<X>, score: Score) -> Self {
        Self { design, score, verdict: None }
    }
}

/// What a feasible score is compared by.
#[inline(always)]
pub(crate) fn key(score: &Score) -> (f64, f64) {
    (score.value, score.tie_break)
}

#[derive(Debug)]
pub(crate) struct Shortlist<X> {
    /// The best first.
    pub entries: Vec<Candidate<X>>,
    length: usize,
    /// What an entry has to beat.
    floor: (f64, f64),
}

impl<X: PartialEq> Shortlist<X> {
    pub fn new(length: usize) -> Self {
        Self { entries: Vec::new(), length: length.max(1), floor: key(&Score::INVALID) }
    }

    #[inline(always)]
    pub fn has_room_for(&self, score: &Score) -> bool {
        key(score) > self.floor
            && score.is_feasible()
            && self.entries.iter().filter(|it| key(&it.score) == key(score)).count() < MOST_EQUALS
    }

    /// Adds the design that `write` leaves in its argument, which may hold an old one's memory.
    pub fn add(&mut self, score: Score, extra: X, write: impl FnOnce(&mut Vec<crate::Part>)) {
        let is_full = self.entries.len() == self.length;
        let dropped = self.entries.pop_if(|_| is_full);
        let mut parts = dropped.map(|it| it.design.parts).unwrap_or_default();
        write(&mut parts);
        let design = Design { parts, extra };
        if self.entries.iter().all(|other| other.design != design) {
            let place = self.entries.partition_point(|it| key(&it.score) >= key(&score));
            self.entries.insert(place, Candidate::new(design, score));
        }
        if let Some(last) = self.entries.get(self.length - 1) {
            self.floor = key(&last.score);
        }
    }
}
