//! Ranking the children of one state.

use crate::Problem;

/// A state that one move leads to.
pub(crate) struct Child<P: Problem> {
    pub choice: P::Move,
    pub state: P::State,
    pub rank: i32,
}

/// Ranks the children of one state at a time, in memory that it reuses.
pub(crate) struct Expander<P: Problem> {
    moves: Vec<(P::Move, i32)>,
    /// Best first.
    pub children: Vec<Child<P>>,
}

impl<P: Problem> Default for Expander<P> {
    fn default() -> Self {
        Self { moves: Vec::new(), children: Vec::new() }
    }
}

impl<P: Problem> Expander<P> {
    /// Plays the `shortlist` most promising moves of `state`, and returns the work that this took.
    pub fn expand(&mut self, problem: &P, state: &P::State, shortlist: Option<usize>) -> u64 {
        let shortlist = shortlist.map_or(usize::MAX, |count| count.max(1));
        self.moves.clear();
        problem.moves(state, |choice, promise| self.moves.push((choice, promise)));
        if shortlist < self.moves.len() {
            self.moves.select_nth_unstable_by_key(shortlist, |offer| std::cmp::Reverse(offer.1));
            self.moves.truncate(shortlist);
        }
        self.children.clear();
        self.children.extend(self.moves.iter().map(|&(choice, _)| {
            let state = problem.play(state, choice);
            Child { choice, rank: problem.rank(&state), state }
        }));
        self.children.sort_by_key(|child| std::cmp::Reverse(child.rank));
        self.children.len() as u64
    }
}
