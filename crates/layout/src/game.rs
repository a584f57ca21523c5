//! What a game gives the engine.

use std::fmt::Debug;

use gridsmith_grid::Tile;
use gridsmith_run::{Control, Random};
use serde::{Deserialize, Serialize};

use crate::{LayoutError, Part, Rank, Run, Score, Space, Stage, Threshold, Tuning, Walk};

/// A layout, with whatever else its game carries along, such as heat or a clock.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Design<X = ()> {
    /// One for each tile, in tile order.
    pub parts: Vec<Part>,
    /// The game's [`Extra`](Evaluator::Extra).
    pub extra: X,
}

impl<X: Default> From<Vec<Part>> for Design<X> {
    fn from(parts: Vec<Part>) -> Self {
        Self { parts, extra: X::default() }
    }
}

/// A new part on one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edit {
    /// Where.
    pub tile: Tile,
    /// What was there.
    pub old: Part,
    /// What is put there, which is never the same.
    pub new: Part,
}

/// The fast way to score a layout, and changes to it.
///
/// The evaluator is shared by all threads, and each has a state that holds one layout. Every
/// [`edit`](Self::edit) is followed by [`keep`](Self::keep) or [`undo`](Self::undo). For a seeded run to repeat,
/// nothing that is left in a state may have an effect after the next [`load`](Self::load).
pub trait Evaluator: Sync {
    /// One thread's work space.
    type State: Send;
    /// What a [`Design`] has besides its parts; usually `()`.
    type Extra: Clone + Debug + Default + PartialEq + Send + Sync;

    /// A state for `space`. That is the game's own space, or if it [has patterns](Game::has_patterns) one period
    /// of a pattern.
    fn state(&self, space: &Space) -> Result<Self::State, LayoutError>;

    /// Scores `design` from nothing, and holds it.
    fn load(&self, state: &mut Self::State, design: &Design<Self::Extra>) -> Score;

    /// Makes `edits`, which are on different tiles, and gives the new score. It may give `None` as soon as it knows
    /// that `threshold` would refuse that score.
    fn edit(&self, state: &mut Self::State, edits: &[Edit], threshold: &Threshold)
    -> Option<Score>;

    /// Takes back the last edits, which are given again.
    fn undo(&self, state: &mut Self::State, edits: &[Edit]);

    /// Makes the last edits final.
    fn keep(&self, _state: &mut Self::State, _edits: &[Edit]) {}
}

/// How long a referee that runs a simulation should wait for a verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Patience {
    /// The design is one of many: a fallback, or one with a part taken out.
    Short,
    /// It is the best of its run.
    Usual,
    /// It is the user's own, or has been accepted before.
    Long,
}

/// A problem for a [`Search`](crate::Search): an evaluator, a space and a referee.
///
/// The other methods are optional. They are for an evaluator that only approximates the referee, that carries more
/// than a layout, or whose game has moves of its own.
pub trait Game: Evaluator + Sized {
    /// What the referee makes of a design that it accepts.
    type Answer: Clone + PartialEq;

    /// What may be built where.
    fn space(&self) -> &Space;

    /// The plain rules, which have the last word. It gives `None` for a design that breaks them.
    fn referee(
        &self,
        design: &Design<Self::Extra>,
        patience: Patience,
        control: &dyn Control,
    ) -> Option<(Self::Answer, Rank)>;

    /// Whether the evaluator also works on one period of a pattern: it finds neighbours through
    /// [`Space::stencil`], and multiplies its sums by [`Space::copies`]. The search then looks for patterns to repeat.
    fn has_patterns(&self) -> bool {
        false
    }

    /// The schedule of the search.
    fn tuning(&self) -> Tuning {
        Tuning::new(self.space())
    }

    /// Whether a search has something to choose, such as a clock, even if no tile is free.
    fn has_choices_besides_parts(&self) -> bool {
        false
    }

    /// Whether what a design from a checkpoint carries is safe to [`load`](Evaluator::load).
    fn fits(&self, _extra: &Self::Extra) -> bool {
        true
    }

    /// Whether two answers are too alike to be alternatives, even though their layouts differ enough.
    fn are_alike(&self, _one: &Self::Answer, _other: &Self::Answer) -> bool {
        false
    }

    /// Takes the idle parts out of `design`, and says that it has. Otherwise the engine tries each part in turn.
    fn prune(&self, _design: &mut Design<Self::Extra>) -> bool {
        false
    }

    /// A design of the same value as a pruned one, which should rank higher for being cheaper. If the referee refuses
    /// it, the other is judged.
    fn cheapen(
        &self,
        _: &mut Self::State,
        _design: &Design<Self::Extra>,
        _: &dyn Control,
    ) -> Option<Design<Self::Extra>> {
        None
    }

    /// How a search ranks the layouts that it holds, feasible or not.
    fn rank(&self, score: &Score, _stage: &Stage) -> Rank {
        let violation = if score.is_valid() { score.violation() } else { f64::MAX };
        Rank([-violation, score.value, score.tie_break])
    }

    /// A tile of `design` around which a change would help, such as one that overheats.
    fn focus(
        &self,
        _: &mut Self::State,
        _design: &Design<Self::Extra>,
        _: &mut Random,
    ) -> Option<Tile> {
        None
    }

    /// Region crossover: `design` takes what `donor` has on `tiles`.
    fn splice(
        &self,
        design: &mut Design<Self::Extra>,
        donor: &Design<Self::Extra>,
        tiles: &[Tile],
    ) {
        tiles.iter().for_each(|tile| design.parts[tile.index()] = donor.parts[tile.index()]);
    }

    /// Comes before each run of annealing, on the grid or on a period. It may change the run, and its design by moves of the game's own.
    fn prepare(&self, _state: &mut Self::State, _run: &mut Run<Self::Extra>, _: &mut Random) {}

    /// Tries a few moves, and [counts their effort](Walk::spend). A game may add moves of its own, or draw several
    /// and judge them side by side.
    #[inline]
    fn try_moves(
        &self,
        state: &mut Self::State,
        walk: &mut Walk<Self::Extra>,
        random: &mut Random,
    ) {
        walk.try_batch(self, state, random);
    }

    /// Looks closer at the layout in `state`, which seems feasible and is among the best of its run. It gives what
    /// the design carries, or `None` if the layout is not feasible after all.
    fn confirm(&self, _state: &mut Self::State) -> Option<Self::Extra> {
        Some(Self::Extra::default())
    }

    /// Comes after each run, and gives what the last design carries. It may also [correct its score](Walk::rescore),
    /// and [offer](Walk::offer) other designs.
    fn finish(
        &self,
        _: &mut Self::State,
        _walk: &mut Walk<Self::Extra>,
        _: &mut Random,
    ) -> Self::Extra {
        Self::Extra::default()
    }
}
