//! A search's best answers, with those of generations that were broken off kept apart.

/// A generation that is broken off will be bred again, so its answers are shown and saved, but steer nothing.
#[derive(Debug)]
pub(crate) struct Archive<A> {
    /// The best of the whole generations.
    pub settled: Vec<A>,
    /// The best of all.
    pub shown: Vec<A>,
}

impl<A: Clone + PartialEq> Archive<A> {
    /// The answers that are shown but not settled.
    pub fn unsettled(&self) -> impl Iterator<Item = &A> {
        self.shown.iter().filter(|answer| !self.settled.contains(answer))
    }

    /// Shows the best of the settled answers and these, and says whether that is a change.
    pub fn show(&mut self, unsettled: Vec<A>, offer: impl Fn(&mut Vec<A>, A) -> bool) -> bool {
        let before = std::mem::replace(&mut self.shown, self.settled.clone());
        for answer in unsettled {
            offer(&mut self.shown, answer);
        }
        before != self.shown
    }
}
