//! Random layouts of a space.

use std::fmt::{self, Debug};
use std::sync::Arc;

use gridsmith_grid::Tile;
use gridsmith_run::Random;
use proptest::prelude::{BoxedStrategy, Strategy, any};
use proptest::strategy::{NewTree, ValueTree};
use proptest::test_runner::TestRunner;

use super::shrink::Shrinker;
use crate::{EMPTY, Part, Space};

/// Makes proptest strategies for the layouts of a [`Space`], as values of `L`.
///
/// Every layout is one that the space [allows](Space::allows). It shrinks by losing parts, until it needs each of those
/// that are left to fail. Mix strategies with `prop_oneof!`.
pub struct Strategies<L = Vec<Part>> {
    space: Arc<Space>,
    decode: Arc<dyn Fn(Vec<Part>) -> L>,
    #[expect(clippy::type_complexity)]
    encode: Box<dyn Fn(&L) -> Vec<Part>>,
}

impl<L> Debug for Strategies<L> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Strategies").field("size", &self.space.size()).finish_non_exhaustive()
    }
}

impl Strategies {
    /// For layouts as the engine holds them: a part for each tile.
    pub fn new(space: &Space) -> Self {
        Self::with_type(space, |parts| parts, Vec::clone)
    }
}

impl<L: Debug + 'static> Strategies<L> {
    /// For a game's own type of layout, given the ways from a part for each tile and back.
    pub fn with_type(
        space: &Space,
        decode: impl Fn(Vec<Part>) -> L + 'static,
        encode: impl Fn(&L) -> Vec<Part> + 'static,
    ) -> Self {
        Self { space: Arc::new(space.clone()), decode: Arc::new(decode), encode: Box::new(encode) }
    }

    /// Any part on every tile. Such a layout is seldom feasible.
    pub fn uniform(&self) -> BoxedStrategy<L> {
        self.drawing(|space, random| Ok(filled(space, space.free_tiles(), random)))
    }

    /// Any part on the tiles of one box, whose sides are at most `side` long, and nothing around it.
    pub fn small(&self, side: usize) -> BoxedStrategy<L> {
        self.drawing(move |space, random| {
            let (size, free) = (space.size(), Vec::from_iter(space.free_tiles()));
            let inside = random.pick(&free).map_or([0; 3], |&tile| size.position(tile));
            let ranges = inside.map(|at| {
                let length = 1 + random.below(side.clamp(1, size.volume()));
                let before = random.below(length);
                at.saturating_sub(before)..at + length - before
            });
            let is_inside = |&tile: &Tile| {
                ranges.iter().zip(size.position(tile)).all(|(it, at)| it.contains(&at))
            };
            Ok(filled(space, free.into_iter().filter(is_inside), random))
        })
    }

    /// One of the `good` layouts, such as the answers of a short search, after up to `edits` random edits. These lie at
    /// the edge of feasibility, where an evaluator is most often wrong.
    ///
    /// It gives no cases if there is no good layout, or if one is not of this space's size.
    pub fn near(&self, good: &[L], edits: usize) -> BoxedStrategy<L> {
        let good = Vec::from_iter(good.iter().map(&self.encode));
        self.drawing(move |space, random| {
            if !good.iter().all(|layout| space.fits(layout)) {
                return Err("a good layout has another size than the space, or other parts");
            }
            let mut layout = random.pick(&good).ok_or("no good layout was given")?.clone();
            let free = Vec::from_iter(space.free_tiles());
            for _ in 0..random.below(edits.min(free.len()) + 1) {
                let [tile, other] = [(); 2].map(|()| free[random.below(free.len())]);
                // A part that the layout has already is far likelier to suit it than any other.
                match random.below(3) {
                    0 => layout.swap(tile.index(), other.index()),
                    1 => layout[tile.index()] = layout[other.index()],
                    _ => layout[tile.index()] = any_part(space, tile, random),
                }
            }
            Ok(layout)
        })
    }

    fn drawing(&self, draw: impl Fn(&Space, &mut Random) -> Drawn + 'static) -> BoxedStrategy<L> {
        let (space, decode) = (self.space.clone(), self.decode.clone());
        let drawing = Drawing { space: space.clone(), draw };
        drawing.prop_map(move |parts| decode(space.conformed(&parts))).boxed()
    }
}

/// One of the parts that may stand on `tile`, the empty one included.
pub(super) fn any_part(space: &Space, tile: Tile, random: &mut Random) -> Part {
    let parts = (0..=Part::MAX).filter(|&it| space.most(it) > 0 && space.may_stand(it, tile));
    random.pick(&Vec::from_iter(parts)).copied().unwrap_or(EMPTY)
}

fn filled(space: &Space, tiles: impl Iterator<Item = Tile>, random: &mut Random) -> Vec<Part> {
    let (mut layout, mut tiles) = (space.blank(), Vec::from_iter(tiles));
    let mut counts = crate::space::counts(&layout);
    // In tile order, the first rows would use up every limited part.
    random.shuffle(&mut tiles);
    for tile in tiles {
        let part = any_part(space, tile, random);
        if counts[usize::from(part)] < space.most(part) {
            counts[usize::from(part)] += 1;
            layout[tile.index()] = part;
        }
    }
    layout
}

type Drawn = Result<Vec<Part>, &'static str>;

struct Drawing<F> {
    space: Arc<Space>,
    draw: F,
}

impl<F> Debug for Drawing<F> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Drawing").finish_non_exhaustive()
    }
}

impl<F: Fn(&Space, &mut Random) -> Drawn> Strategy for Drawing<F> {
    type Tree = Shrinker;
    type Value = Vec<Part>;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let mut random = Random::new(any::<u64>().new_tree(runner)?.current());
        Ok(Shrinker::new((self.draw)(&self.space, &mut random)?))
    }
}
