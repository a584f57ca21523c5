//! What a search needs to know about a problem.

/// A problem whose answer is a line of moves from a start.
///
/// A state without moves, short of the [`depth`](Self::depth), is a dead end. If a line may stop
/// early and still count, offer a move that does nothing, or use [`is_goal`](Self::is_goal).
pub trait Problem: Sync {
    /// A position. It is copied often, so keep it small and off the heap.
    type State: Clone + Send + Sync;
    /// A step from one state to the next.
    type Move: Copy + Send + Sync;

    /// The state before any move.
    fn start(&self) -> Self::State;

    /// How many moves a whole line has.
    fn depth(&self) -> usize;

    /// Offers each legal move, always in the same order, with its *promise*: a cheap guess at how much
    /// it raises the rank. Only a search with a shortlist reads the promise, so 0 will do.
    fn moves(&self, state: &Self::State, offer: impl FnMut(Self::Move, i32));

    /// The state after a move that `state` offered.
    fn play(&self, state: &Self::State, choice: Self::Move) -> Self::State;

    /// How good a state is: what it has earned plus what it is likely to. **Greater is better.** Only
    /// states after the same number of moves are compared.
    fn rank(&self, state: &Self::State) -> i32;

    /// A hash of all that decides a state's future. Of states with one key, a beam keeps the best.
    fn key(&self, state: &Self::State) -> u64;

    /// Which kind of state it is, for [`Beam::family_share`](crate::Beam::family_share).
    fn family(&self, _state: &Self::State) -> u8 {
        0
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

/// A state that one move leads to.
pub(crate) struct Child<P: Problem> {
    pub choice: P::Move,
    pub state: P::State,
    pub rank: i32,
}

/// Ranks the children of one state at a time, in memory that it reuses.
pub(crate) struct Brood<P: Problem> {
    offers: Vec<(P::Move, i32)>,
    /// Best first.
    pub children: Vec<Child<P>>,
}

impl<P: Problem> Default for Brood<P> {
    fn default() -> Self {
        Self { offers: Vec::new(), children: Vec::new() }
    }
}

impl<P: Problem> Brood<P> {
    /// Plays the `shortlist` most promising moves of `state`, and returns the work that this took.
    pub fn raise(&mut self, problem: &P, state: &P::State, shortlist: usize) -> u64 {
        self.offers.clear();
        problem.moves(state, |choice, promise| self.offers.push((choice, promise)));
        if shortlist < self.offers.len() {
            self.offers.select_nth_unstable_by_key(shortlist, |offer| std::cmp::Reverse(offer.1));
            self.offers.truncate(shortlist);
        }
        self.children.clear();
        self.children.extend(self.offers.iter().map(|&(choice, _)| {
            let state = problem.play(state, choice);
            Child { choice, rank: problem.rank(&state), state }
        }));
        self.children.sort_by_key(|child| std::cmp::Reverse(child.rank));
        self.children.len() as u64
    }
}
