//! A search's best answers, with those of generations that were broken off kept apart.

use gridsmith_run::{Control, StopReason};

/// Ranks answers.
pub(crate) trait Podium<A> {
    /// Gives `answer` its place among `answers`, if it earns one. An answer that is there already does not.
    fn offer(&self, answers: &mut Vec<A>, answer: A) -> bool;
}

/// A generation that is broken off will be bred again, so its answers are shown and saved, but steer nothing.
pub(crate) struct Standings<A, P> {
    pub podium: P,
    settled: Vec<A>,
    shown: Vec<A>,
}

impl<A: Clone + PartialEq, P: Podium<A>> Standings<A, P> {
    pub fn new(podium: P) -> Self {
        Self { podium, settled: Vec::new(), shown: Vec::new() }
    }

    /// Starts from these answers, of which the `settled` are in order.
    pub fn set(&mut self, settled: Vec<A>, unsettled: Vec<A>) {
        self.settled = settled;
        self.show(unsettled);
    }

    /// The best of all, the best first.
    pub fn shown(&self) -> &[A] {
        &self.shown
    }

    /// The best of the whole generations.
    pub fn settled(&self) -> &[A] {
        &self.settled
    }

    /// The others that are shown.
    pub fn unsettled(&self) -> impl Iterator<Item = &A> {
        self.shown.iter().filter(|answer| !self.settled.contains(answer))
    }

    /// Takes in what a step `found`, which leaves the search with `generations`, and says whether other
    /// answers are shown now. At the limit of work only the settled stay, as in an unbroken run.
    pub fn enter(
        &mut self,
        found: impl IntoIterator<Item = A>,
        is_whole: bool,
        generations: u64,
        control: &dyn Control,
    ) -> bool {
        let mut unsettled: Vec<A> = self.unsettled().cloned().collect();
        for answer in found {
            if is_whole {
                self.podium.offer(&mut self.settled, answer);
            } else {
                unsettled.push(answer);
            }
        }
        if control.stop_reason(generations) == Some(StopReason::Work) {
            unsettled.clear();
        }
        self.show(unsettled) != self.shown
    }

    /// Gives what was shown before.
    fn show(&mut self, unsettled: Vec<A>) -> Vec<A> {
        let before = std::mem::replace(&mut self.shown, self.settled.clone());
        for answer in unsettled {
            self.podium.offer(&mut self.shown, answer);
        }
        before
    }
}

#[cfg(test)]
mod tests {
    use gridsmith_run::Budget;

    use super::*;

    struct BestTwo;

    impl Podium<u32> for BestTwo {
        fn offer(&self, answers: &mut Vec<u32>, answer: u32) -> bool {
            let place = answers.partition_point(|&other| other > answer);
            let is_placed = place < 2 && !answers.contains(&answer);
            if is_placed {
                answers.insert(place, answer);
                answers.truncate(2);
            }
            is_placed
        }
    }

    #[test]
    fn an_unsettled_answer_is_shown_until_it_is_beaten_or_the_work_is_done() {
        let (mut standings, budget) = (Standings::new(BestTwo), Budget::work(9));
        standings.set(vec![3], vec![]);
        assert!(standings.enter([7, 5], false, 1, &budget));
        assert_eq!((standings.shown(), standings.settled()), (&[7, 5][..], &[3][..]));
        assert!(!standings.enter([4], true, 2, &budget));
        assert!(standings.enter([6], true, 3, &budget));
        assert_eq!(standings.unsettled().collect::<Vec<_>>(), [&7]);
        assert!(standings.enter([], true, 9, &budget));
        assert_eq!(standings.shown(), [6, 4]);
    }
}
