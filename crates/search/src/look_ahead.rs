//! Look-ahead: a depth-first search over the best few moves, afresh at each step.

use std::fmt::Debug;
use std::ops::Deref;

use crate::expander::{Child, Expander};
use crate::retreat::Retreat;
use crate::walk::{LineValue, Policy, Turn, Walk};
use crate::{Problem, Search, workers};

/// The depth where neither the caller nor a budget sets one.
const USUAL_DEPTH: usize = 4;
/// No tree that branches can be searched deeper, and it bounds the recursion.
const MAX_DEPTH: usize = 64;
/// Subtrees of this depth or less are finished without asking whether to stop.
const BRIEF_DEPTH: usize = 4;

/// Looks some moves ahead through the best few of each state, and takes the first move of the best line.
///
/// These are its settings. A value out of range counts as the nearest in range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[must_use]
pub struct LookAhead {
    branches: usize,
    depth: Option<usize>,
    shortlist: Option<usize>,
    retreats: u32,
    retreat_work: Option<u64>,
}

impl Default for LookAhead {
    fn default() -> Self {
        Self { branches: 3, depth: None, shortlist: None, retreats: 100, retreat_work: None }
    }
}

impl LookAhead {
    /// Follows the best `count` moves of each state: 3 by default, and at least 1.
    pub fn with_branches(self, count: usize) -> Self {
        Self { branches: count, ..self }
    }

    /// Looks `moves` ahead, from 1 to 64. By default the budget decides, or 4 if it has no limit.
    pub fn with_depth(self, moves: usize) -> Self {
        Self { depth: Some(moves), ..self }
    }

    /// Ranks only the `count` most promising moves of each state. By default all are ranked.
    pub fn with_shortlist(self, count: usize) -> Self {
        Self { shortlist: Some(count), ..self }
    }

    /// Backs out of one dead end at most `count` times before it gives up: 100 by default.
    pub fn with_retreats(self, count: u32) -> Self {
        Self { retreats: count, ..self }
    }

    /// Gives up once all retreats together have ranked this many `states`. By default there is no limit, and
    /// each move gained earns a new set of retreats, which is slow on a problem that has no whole line.
    pub fn with_retreat_work(self, states: u64) -> Self {
        Self { retreat_work: Some(states), ..self }
    }

    /// A search that has made no move yet. A step expands about `branches^(depth - 1)` states, on a
    /// thread for each first move.
    pub fn start<P: Problem>(self, problem: &P) -> impl Search<P> + Debug + Send + Sync {
        self.start_owning(problem)
    }

    /// Like [`start`](Self::start), for a problem in a `Box` or an `Arc`, which the search then holds.
    pub fn start_owning<P: Problem, H: Deref<Target = P> + Send + Sync>(
        self,
        problem: H,
    ) -> impl Search<P> + Debug + Send + Sync {
        let depth = self.depth.map(|moves| moves.clamp(1, MAX_DEPTH));
        let settings = Self { branches: self.branches.max(1), depth, ..self };
        let tree = Tree { settings, root: Expander::default(), subtrees: Vec::new(), peak_work: 1 };
        Walk::new(problem, tree, Retreat::new(self.retreats, self.retreat_work))
    }
}

struct Tree<P: Problem> {
    settings: LookAhead,
    root: Expander<P>,
    subtrees: Vec<Subtree<P>>,
    /// The most work that expanding one state has taken. The latest would be too low near a dead end.
    peak_work: u64,
}

/// The search under one first move.
struct Subtree<P: Problem> {
    /// One for each level.
    expanders: Vec<Expander<P>>,
    work: u64,
    best: Option<LineValue>,
}

impl LookAhead {
    /// The depth of a tree of about `allowance` work, if each state takes `work`.
    fn depth_for(&self, allowance: Option<f64>, work: f64) -> usize {
        let size = |states: &f64| Some(states * self.branches as f64 + 1.0);
        let sizes = std::iter::successors(Some(1.0), size).take(MAX_DEPTH);
        // Going deeper a little early uses the budget up, as the depths then alternate.
        let fitting =
            |allowed: f64| sizes.take_while(|states| states * work <= 1.5 * allowed).count().max(1);
        self.depth.or(allowance.map(fitting)).unwrap_or(USUAL_DEPTH)
    }
}

impl<P: Problem> Policy<P> for Tree<P> {
    fn choose(&mut self, turn: &Turn<P>, work: &mut u64) -> Option<P::Move> {
        let Self { settings, root, subtrees, peak_work } = self;
        let mut done = root.expand(turn.problem, turn.state, settings.shortlist);
        *peak_work = done.max(*peak_work);
        let depth = settings.depth_for(turn.allowance, *peak_work as f64);
        root.children.truncate(settings.branches);
        let count = root.children.len();
        let new_subtree = || Subtree { expanders: Vec::new(), work: 0, best: None };
        subtrees.resize_with(count.max(subtrees.len()), new_subtree);
        workers::for_each(&mut subtrees[..count], |index, Subtree { expanders, work, best }| {
            expanders.resize_with(depth.min(turn.remaining) - 1, Expander::default);
            *work = 0;
            *best = Some(explore(settings, turn, &root.children[index], 1, expanders, work));
        });
        done += subtrees[..count].iter().map(|subtree| subtree.work).sum::<u64>();
        *work += done;
        let best = (0..count).rev().max_by_key(|&index| subtrees[index].best)?;
        Some(root.children[best].choice)
    }
}

/// The best that lies under `from`, which is `length` moves from the root, with an expander for each level.
fn explore<P: Problem>(
    settings: &LookAhead,
    turn: &Turn<P>,
    from: &Child<P>,
    length: usize,
    expanders: &mut [Expander<P>],
    work: &mut u64,
) -> LineValue {
    let depth = length + expanders.len();
    let here = LineValue::of(turn.problem, depth, &from.state, length, from.rank);
    let Some((expander, deeper)) = expanders.split_first_mut() else { return here };
    if turn.problem.is_goal(&from.state)
        || turn.problem.is_end(&from.state)
        || deeper.len() > BRIEF_DEPTH && turn.control.should_stop()
    {
        return here;
    }
    *work += expander.expand(turn.problem, &from.state, settings.shortlist);
    let children = expander.children.iter().take(settings.branches);
    children
        .map(|child| explore(settings, turn, child, length + 1, deeper, work))
        .fold(here, Ord::max)
}
