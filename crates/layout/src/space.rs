//! What may be built where.

use gridsmith_grid::{Layer3, Offset3, Size3, Stencil, Tile, Torus};

use crate::LayoutError;
use crate::symmetry::Orbits;

/// A part, by its number in the game's own list.
pub type Part = u8;

/// The part of a tile on which nothing is built. Blocked tiles have it too.
pub const EMPTY: Part = 0;

/// A direction in which a layout can be mirrored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// Left and right.
    X,
    /// Top and bottom.
    Y,
    /// The first level and the last.
    Z,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Use {
    Free,
    Blocked,
    Locked(Part),
}

/// A grid with its blocked and locked tiles, the limits on its parts, and any symmetry that layouts must have.
///
/// A layout is a [`Part`] for each tile, in tile order. Methods that take a [`Tile`] panic on one of a larger grid.
#[derive(Clone, Debug, PartialEq)]
pub struct Space {
    size: Size3,
    uses: Vec<Use>,
    /// By part.
    limits: Vec<usize>,
    /// By part and then by tile, where it may not stand. The list is empty for a part that may stand anywhere.
    bans: Vec<Vec<bool>>,
    mirrors: [bool; 3],
    start: Option<Vec<Part>>,
    /// For one period of a pattern: the torus, and how many copies of it fill the real grid.
    period: Option<(Torus, f64)>,
}

impl Space {
    /// A grid of free tiles for a game with this many parts, [`EMPTY`] included.
    pub fn new(size: Size3, parts: usize) -> Result<Self, LayoutError> {
        if !(1..=256).contains(&parts) {
            return Err(LayoutError::Parts(parts));
        }
        Ok(Self {
            size,
            uses: vec![Use::Free; size.volume()],
            limits: vec![usize::MAX; parts],
            bans: vec![Vec::new(); parts],
            mirrors: [false; 3],
            start: None,
            period: None,
        })
    }

    /// One period of a pattern for this space, with its share of each limit.
    pub(crate) fn period(&self, torus: Torus) -> Self {
        let copies = self.free_tiles().count() as f64 / torus.size().volume() as f64;
        let share = |&limit: &usize| (limit as f64 / copies).round() as usize;
        Self {
            size: torus.size(),
            uses: vec![Use::Free; torus.size().volume()],
            limits: self.limits.iter().map(share).collect(),
            bans: vec![Vec::new(); self.parts()],
            mirrors: [false; 3],
            start: None,
            period: Some((torus, copies)),
        }
    }

    /// The tile at a position.
    pub fn tile(&self, position: [usize; 3]) -> Result<Tile, LayoutError> {
        self.size.tile(position).ok_or(LayoutError::Outside { position, size: self.size })
    }

    fn known(&self, part: Part) -> Result<usize, LayoutError> {
        Some(part.into()).filter(|&index| index < self.parts()).ok_or(LayoutError::UnknownPart)
    }

    fn built(&self, part: Part) -> Result<usize, LayoutError> {
        if part == EMPTY { Err(LayoutError::EmptyPart) } else { self.known(part) }
    }

    /// Takes `tile` out of the grid.
    pub fn block(&mut self, tile: Tile) {
        self.uses[tile.index()] = Use::Blocked;
    }

    /// Keeps `part` on `tile` in every layout. It counts towards the part's limit.
    pub fn lock(&mut self, tile: Tile, part: Part) -> Result<(), LayoutError> {
        self.known(part)?;
        if !self.is_blocked(tile) {
            self.uses[tile.index()] = Use::Locked(part);
        } else if part != EMPTY {
            return Err(LayoutError::Misplaced(self.size.position(tile)));
        }
        Ok(())
    }

    /// Allows at most `most` of `part`.
    pub fn limit(&mut self, part: Part, most: usize) -> Result<(), LayoutError> {
        let index = self.built(part)?;
        self.limits[index] = most;
        Ok(())
    }

    /// Lets the search build `part` only on the tiles that are `allowed`.
    pub fn confine(
        &mut self,
        part: Part,
        allowed: impl Fn(Tile) -> bool,
    ) -> Result<(), LayoutError> {
        let index = self.built(part)?;
        self.bans[index] = self.size.tiles().map(|tile| !allowed(tile)).collect();
        Ok(())
    }

    /// Makes every free tile hold the same part as its mirror image, if that is free too.
    pub fn mirror(&mut self, axis: Axis) {
        self.mirrors[axis as usize] = true;
    }

    /// Starts the search from `layout`. If it is allowed and feasible, no answer is worse.
    pub fn start_from(&mut self, layout: &Layer3<Part>) -> Result<(), LayoutError> {
        if layout.size() != self.size {
            return Err(LayoutError::OtherSize { found: layout.size(), expected: self.size });
        }
        layout.values().iter().try_for_each(|&part| self.known(part).map(drop))?;
        self.start = Some(layout.values().to_vec());
        Ok(())
    }

    /// The grid's dimensions.
    pub fn size(&self) -> Size3 {
        self.size
    }

    /// How many parts the game has.
    pub fn parts(&self) -> usize {
        self.limits.len()
    }

    /// Whether `tile` is out of the grid.
    pub fn is_blocked(&self, tile: Tile) -> bool {
        self.uses[tile.index()] == Use::Blocked
    }

    /// Whether `tile` is neither blocked nor locked.
    #[inline]
    pub fn is_free(&self, tile: Tile) -> bool {
        self.uses[tile.index()] == Use::Free
    }

    /// The tiles that the search may change.
    pub fn free_tiles(&self) -> impl Iterator<Item = Tile> + Clone {
        self.size.tiles().filter(|&tile| self.is_free(tile))
    }

    /// How many of `part` a layout may have.
    #[inline]
    pub fn most(&self, part: Part) -> usize {
        self.limits.get(usize::from(part)).copied().unwrap_or(0)
    }

    /// Whether `part` is not [confined](Self::confine) to other tiles.
    #[inline]
    pub fn may_stand(&self, part: Part, tile: Tile) -> bool {
        self.bans.get(usize::from(part)).is_some_and(|bans| bans.get(tile.index()) != Some(&true))
    }

    /// Whether any part that may be built is limited or confined.
    pub(crate) fn has_restrictions(&self) -> bool {
        let is_limited = |&limit: &usize| limit < self.size.volume();
        self.limits.iter().any(is_limited) || self.bans.iter().any(|bans| !bans.is_empty())
    }

    pub(crate) fn mirrors(&self) -> [bool; 3] {
        self.mirrors
    }

    /// The layout that was given to [`start_from`](Self::start_from).
    pub fn start(&self) -> Option<&[Part]> {
        self.start.as_deref()
    }

    /// The layout that has only the locked parts.
    pub fn blank(&self) -> Vec<Part> {
        self.uses.iter().map(|&it| if let Use::Locked(part) = it { part } else { EMPTY }).collect()
    }

    /// The neighbours at these offsets. In one period of a pattern they wrap round.
    pub fn stencil(&self, offsets: &[Offset3]) -> Result<Stencil, LayoutError> {
        Ok(match self.period {
            Some((torus, _)) => Stencil::periodic(torus, offsets)?,
            None => Stencil::new(self.size, offsets)?,
        })
    }

    /// The torus, if this is one period of a pattern.
    pub fn torus(&self) -> Option<Torus> {
        self.period.map(|(torus, _)| torus)
    }

    /// How many copies of this space fill the real grid: 1, unless it is one period of a pattern. An evaluator
    /// multiplies its sums by this.
    pub fn copies(&self) -> f64 {
        self.period.map_or(1.0, |(_, copies)| copies)
    }

    /// Whether `layout` has a known part for each tile.
    pub(crate) fn fits(&self, layout: &[Part]) -> bool {
        layout.len() == self.size.volume() && layout.iter().all(|&part| self.known(part).is_ok())
    }

    /// Whether `layout` keeps to the blocked tiles, the locks, the limits and the mirrors. O(tiles).
    pub fn allows(&self, layout: &[Part]) -> bool {
        self.fits(layout) && self.conformed(layout) == layout
    }

    /// The part of `layout` that is [allowed](Self::allows), with the locked parts put in. O(tiles).
    ///
    /// # Panics
    /// If `layout` is shorter than the grid.
    pub fn conformed(&self, layout: &[Part]) -> Vec<Part> {
        self.conformed_to(layout, &Orbits::required(self))
    }

    /// Each orbit takes the part of its first tile, as long as the limits allow.
    pub(crate) fn conformed_to(&self, layout: &[Part], orbits: &Orbits) -> Vec<Part> {
        let mut kept = self.blank();
        let mut counts = counts(&kept);
        for &leader in orbits.leaders() {
            let (part, tiles) = (layout[leader.index()], orbits.of(leader));
            let count = &mut counts[usize::from(part)];
            if *count + tiles.len() <= self.most(part)
                && tiles.iter().all(|&tile| self.may_stand(part, tile))
            {
                *count += tiles.len();
                tiles.iter().for_each(|tile| kept[tile.index()] = part);
            }
        }
        kept
    }

    /// Refuses locks that break a limit.
    pub(crate) fn check(&self) -> Result<(), LayoutError> {
        let mut counted = (0..=Part::MAX).zip(counts(&self.blank())).skip(1);
        match counted.find(|&(part, locked)| locked > self.most(part)) {
            Some((part, locked)) => {
                Err(LayoutError::OverLimit { part, locked, limit: self.most(part) })
            }
            None => Ok(()),
        }
    }
}

/// How many of each part a layout has.
pub(crate) fn counts(layout: &[Part]) -> [usize; 256] {
    let mut counts = [0; 256];
    layout.iter().for_each(|&part| counts[usize::from(part)] += 1);
    counts
}
