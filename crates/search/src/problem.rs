//! What a search needs to know about a problem.

/// A problem whose answer is a line of moves from a start.
///
/// Four methods are needed. Three more say when a line is an answer, and a problem should have at least one:
///
/// | A line is an answer | Write | The search |
/// |---|---|---|
/// | after a known number of moves | [`depth`](Self::depth) | ends there |
/// | at a state where it ends, and some ends are better | [`is_end`](Self::is_end) | keeps the best, and goes on |
/// | at a state that is as good as any | [`is_goal`](Self::is_goal) | stops at the first |
///
/// Any other state without moves is a dead end. All methods are called in inner loops, from any thread.
pub trait Problem: Sync {
    /// A position. It is copied often, so keep it small and off the heap.
    type State: Clone + Send + Sync;
    /// A step from one state to the next.
    type Move: Copy + Send + Sync;

    /// The state before any move.
    fn start(&self) -> Self::State;

    /// The most moves in a line. One of this length is whole. By default there is no limit, and then a budget
    /// cannot set the effort, as the steps to spread it over are unknown.
    fn depth(&self) -> usize {
        usize::MAX
    }

    /// Offers each legal move, always in the same order, with its *promise*: a cheap guess at how much
    /// it raises the rank. Only a search with a shortlist reads the promise, so 0 will do.
    fn moves(&self, state: &Self::State, offer: impl FnMut(Self::Move, i32));

    /// The state after a move that `state` offered.
    fn play(&self, state: &Self::State, choice: Self::Move) -> Self::State;

    /// How good a state is: what it has earned plus what it is likely to. **Greater is better.** Only
    /// states after the same number of moves are compared, unless the problem has [ends](Self::is_end).
    fn rank(&self, state: &Self::State) -> i32;

    /// A hash of all that decides a state's future. Of states with one key, a beam keeps the best.
    /// By default there is none, and a beam may fill up with copies of one state.
    fn key(&self, _state: &Self::State) -> Option<u64> {
        None
    }

    /// Which kind of state it is, for [`Beam::with_family_share`](crate::Beam::with_family_share).
    fn family(&self, _state: &Self::State) -> u8 {
        0
    }

    /// Whether a line ends at this state and counts, however short. Its moves are never asked for. Ends
    /// compete by rank with one another and with lines of the full depth, so that rank should be final.
    fn is_end(&self, _state: &Self::State) -> bool {
        false
    }

    /// Whether a search that holds this state can stop.
    fn is_goal(&self, _state: &Self::State) -> bool {
        false
    }

    /// A number for progress reports. It plays no part in the search.
    fn score(&self, state: &Self::State) -> f64 {
        self.rank(state).into()
    }
}

/// The state that `line` leads to.
pub(crate) fn replay<P: Problem>(problem: &P, line: &[P::Move]) -> P::State {
    line.iter().fold(problem.start(), |state, &choice| problem.play(&state, choice))
}
