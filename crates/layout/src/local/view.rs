//! What a rule can see of a tile and its surroundings, and the note of what it has looked at.

use std::cell::Cell;
use std::fmt;

use gridsmith_grid::{Offset3, SIDES, Stencil};

use super::LocalRules;

/// A tile's *reads* are a set of bits. The low ones are the parts along its lines, six for each step outward; the
/// farthest share the last of them.
const LAST_LINE_BIT: usize = 55;
/// Then come the values on its six sides, and the parts and the values of all the tiles around.
pub(super) const SIDE_VALUES: usize = 56;
pub(super) const AROUND_PARTS: u64 = 1 << 62;
pub(super) const AROUND_VALUES: u64 = 1 << 63;

#[inline(always)]
pub(super) fn line_bit(direction: usize) -> u64 {
    1 << direction.min(LAST_LINE_BIT)
}

/// The parts and values of a whole grid. Each has one more entry, for all that is outside.
pub(super) struct Layers<R: LocalRules> {
    /// Its directions are the lines, step by step, and then the offsets of the rules.
    pub stencil: Stencil,
    pub lines: usize,
    /// `None` where there is no tile.
    pub parts: Vec<Option<R::Part>>,
    pub values: Vec<R::Value>,
}

/// The directions of [`Layers::stencil`], and how many of them are lines.
pub(super) fn directions(rules: &impl LocalRules, longest: usize) -> (Vec<Offset3>, usize) {
    let steps = 1..=rules.sight().clamp(1, longest) as isize;
    let mut offsets: Vec<_> =
        steps.flat_map(|step| SIDES.map(|side| side.map(|it| it * step))).collect();
    let lines = offsets.len();
    offsets.extend(rules.offsets());
    (offsets, lines)
}

impl<R: LocalRules> Layers<R> {
    /// Applies the rules to one tile, and also gives its reads. Nothing comes of a blocked tile.
    #[inline(always)]
    pub fn evaluate(&self, rules: &R, index: usize) -> (R::Value, R::Totals, u64) {
        let Some(part) = self.parts[index] else { return Default::default() };
        let view = View { layers: self, index, part, reads: Cell::new(0) };
        let (value, totals) = rules.evaluate(&view);
        (value, totals, view.reads.get())
    }
}

/// One tile, as its rule sees it.
pub struct View<'a, R: LocalRules> {
    layers: &'a Layers<R>,
    index: usize,
    part: R::Part,
    reads: Cell<u64>,
}

impl<R: LocalRules> View<'_, R> {
    /// The part on it.
    #[inline(always)]
    pub fn part(&self) -> R::Part {
        self.part
    }

    /// Its column, row and level, for rules that have terrain.
    pub fn position(&self) -> [usize; 3] {
        let size = self.layers.stencil.size();
        size.tile_at(self.index).map_or([0; 3], |tile| size.position(tile))
    }

    #[inline(always)]
    fn note(&self, reads: u64) {
        self.reads.set(self.reads.get() | reads);
    }

    /// The six tiles that touch it, in the order of [`SIDES`]. On a flat grid the last two are outside.
    #[inline(always)]
    pub fn sides(&self) -> [Neighbour<'_, R>; 6] {
        self.note(0b11_1111);
        let mut indices = self.layers.stencil.all_ahead(self.index, 0..6);
        std::array::from_fn(|side| {
            self.neighbour(indices.next().unwrap_or(0), 1 << (SIDE_VALUES + side))
        })
    }

    /// The tiles at the rules' [`offsets`](LocalRules::offsets), in their order.
    #[inline(always)]
    pub fn around(&self) -> impl ExactSizeIterator<Item = Neighbour<'_, R>> {
        self.note(AROUND_PARTS);
        let Layers { stencil, lines, .. } = self.layers;
        let indices = stencil.all_ahead(self.index, *lines..stencil.directions());
        indices.map(|index| self.neighbour(index, AROUND_VALUES))
    }

    /// The parts in a line through one of the [`SIDES`], the nearest first. It ends at the rules'
    /// [`sight`](LocalRules::sight), at the edge or at a blocked tile.
    #[inline(always)]
    pub fn line(&self, side: usize) -> impl Iterator<Item = R::Part> {
        let mut direction = side % 6;
        std::iter::from_fn(move || {
            if direction >= self.layers.lines {
                return None;
            }
            self.note(line_bit(direction));
            let part = self.layers.parts[self.layers.stencil.ahead(self.index, direction)]?;
            direction += 6;
            Some(part)
        })
    }

    #[inline(always)]
    fn neighbour(&self, index: usize, value_bit: u64) -> Neighbour<'_, R> {
        Neighbour { view: self, index, part: self.layers.parts[index], value_bit }
    }
}

/// A tile near the one that is being evaluated.
pub struct Neighbour<'a, R: LocalRules> {
    view: &'a View<'a, R>,
    index: usize,
    part: Option<R::Part>,
    value_bit: u64,
}

impl<R: LocalRules> Neighbour<'_, R> {
    /// Its part, or `None` if it is blocked or outside the grid.
    #[inline(always)]
    pub fn part(&self) -> Option<R::Part> {
        self.part
    }

    /// Whether `part` stands on it.
    #[inline(always)]
    pub fn is(&self, part: R::Part) -> bool {
        self.part == Some(part)
    }

    /// Its value, or the default if it has no part. A rule is evaluated again whenever a value that it has asked for
    /// changes, so ask only when it matters.
    #[inline(always)]
    pub fn value(&self) -> R::Value {
        self.view.note(self.value_bit);
        self.view.layers.values[self.index]
    }
}

impl<R: LocalRules> fmt::Debug for View<'_, R> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("View").field("position", &self.position()).finish_non_exhaustive()
    }
}

impl<R: LocalRules> fmt::Debug for Neighbour<'_, R> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Neighbour").field("index", &self.index).finish_non_exhaustive()
    }
}
