//! The best plans of one annealing run, which wait for the referee until the run is over.

use super::problem::Plan;

const LENGTH: usize = 16;
/// Plans that are equally good tend to be alike, and to fail alike.
const EQUALS: usize = 4;

#[derive(Default)]
pub struct Shortlist {
    /// The best first.
    entries: Vec<(f64, Plan)>,
}

impl Shortlist {
    #[inline]
    pub fn has_room_for(&self, figure: f64) -> bool {
        self.entries.get(LENGTH - 1).is_none_or(|last| figure > last.0)
            && self.entries.iter().filter(|entry| entry.0 == figure).count() < EQUALS
    }

    pub fn add(&mut self, figure: f64, plan: Plan) {
        if self.entries.iter().all(|entry| entry.1 != plan) {
            self.entries
                .insert(self.entries.partition_point(|entry| entry.0 >= figure), (figure, plan));
            self.entries.truncate(LENGTH);
        }
    }

    pub fn plans(&self) -> impl Iterator<Item = &Plan> {
        self.entries.iter().map(|entry| &entry.1)
    }
}
