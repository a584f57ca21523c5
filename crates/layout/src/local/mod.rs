//! Games of local rules: the game says what one tile is worth, from the tiles near it.
//!
//! The engine notes what each tile's rule has read, and after a move evaluates again only the tiles that read
//! something which has changed. Evaluating every tile until nothing changes is the referee.

mod builder;
mod evaluator;
mod view;

use gridsmith_grid::{Layer3, Offset3};

pub use self::builder::Layouts;
pub use self::evaluator::{Local, LocalState};
pub use self::view::{Neighbour, View};

/// The rules of a game, for one tile.
pub trait LocalRules: Sync + Sized {
    /// What stands on a tile, such as a `char` or an enum.
    type Part: Copy + PartialEq + Send + Sync;
    /// What a tile shows its neighbours besides its part, such as whether it works; `()` if nothing.
    type Value: Copy + Default + PartialEq + Send;
    /// The sums over all tiles that goals and constraints are made of: an array such as `[f64; 2]`.
    type Totals: Copy + Default + PartialEq + Send + AsRef<[f64]> + AsMut<[f64]>;

    /// Every part. The first is the empty one.
    fn parts(&self) -> Vec<Self::Part>;

    /// The value of a tile, and what it adds to the totals.
    ///
    /// It must depend on nothing but `tile`. Values may build on one another, but none on itself through others: a
    /// layout in which they never settle has no score.
    fn evaluate(&self, tile: &View<Self>) -> (Self::Value, Self::Totals);

    /// How many tiles [`View::line`] gives.
    fn sight(&self) -> usize {
        1
    }

    /// The offsets of the tiles that [`View::around`] gives.
    fn offsets(&self) -> Vec<Offset3> {
        Vec::new()
    }
}

/// A layout as the referee found it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Evaluated<P, T> {
    /// The parts. A blocked tile has the empty one.
    pub layout: Layer3<P>,
    /// The sums over its tiles.
    pub totals: T,
    /// Its value and its violations.
    pub score: crate::Score,
}
