//! Neighbours that keep their direction.

use crate::{GridError, Offset3, Size3, Tile, Torus};

/// Finds the tile at each of some offsets from any tile, with no test of an edge.
///
/// Unlike [`Neighbours`](crate::Neighbours), direction `k` is always offset `k`, also where others leave the
/// grid. It holds the box with a margin as wide as the offsets, so its size does not grow with their number.
/// Its methods are O(1), and panic on a foreign tile or direction.
#[derive(Clone, Debug)]
pub struct Stencil {
    size: Size3,
    /// For each place of the box with its margin, the index of the tile there, or the volume if there is none.
    padded: Vec<u32>,
    /// Each tile's place in `padded`, and how far each offset moves there.
    places: Vec<u32>,
    strides: Vec<isize>,
}

impl Stencil {
    /// For a box that has nothing around it. Time and space are O(tiles + offsets).
    pub fn new(size: Size3, offsets: &[Offset3]) -> Result<Self, GridError> {
        // One length away is as far outside as any more.
        let limits = size.lengths().map(|length| length as isize);
        let clamp =
            |offset: &Offset3| [0, 1, 2].map(|it| offset[it].clamp(-limits[it], limits[it]));
        let inside = |position: Offset3| size.tile(position.map(|it| it as usize));
        Self::build(size, &offsets.iter().map(clamp).collect::<Vec<_>>(), inside)
    }

    /// For one period of a pattern, where every tile has all its neighbours, some of which may be itself.
    pub fn periodic(torus: Torus, offsets: &[Offset3]) -> Result<Self, GridError> {
        let size = torus.size();
        let reduce = |&offset: &Offset3| size.position(torus.wrap(offset)).map(|it| it as isize);
        let offsets: Vec<_> = offsets.iter().map(reduce).collect();
        Self::build(size, &offsets, |position| Some(torus.wrap(position)))
    }

    fn build(
        size: Size3,
        offsets: &[Offset3],
        tile_at: impl Fn(Offset3) -> Option<Tile>,
    ) -> Result<Self, GridError> {
        let widest = |axis: usize| offsets.iter().map(|it| it[axis].abs()).max().unwrap_or(0);
        let margin = [0, 1, 2].map(widest);
        let outer = [0, 1, 2].map(|axis| size.lengths()[axis] + 2 * margin[axis] as usize);
        let stride = |[x, y, z]: Offset3| (z * outer[1] as isize + y) * outer[0] as isize + x;
        let outer = Size3::try_from(outer)?;
        let content = |place: Tile| {
            let position = outer.position(place);
            let tile = tile_at([0, 1, 2].map(|axis| position[axis] as isize - margin[axis]));
            tile.map_or(size.volume(), Tile::index) as u32
        };
        let place = |tile| stride(size.position(tile).map(|it| it as isize)) + stride(margin);
        Ok(Self {
            size,
            padded: outer.tiles().map(content).collect(),
            places: size.tiles().map(|tile| place(tile) as u32).collect(),
            strides: offsets.iter().copied().map(stride).collect(),
        })
    }

    /// The dimensions of the box.
    pub fn size(&self) -> Size3 {
        self.size
    }

    /// The number of offsets.
    pub fn directions(&self) -> usize {
        self.strides.len()
    }

    /// The tile at offset number `direction` from `tile`, if there is one.
    #[inline]
    pub fn neighbour(&self, tile: Tile, direction: usize) -> Option<Tile> {
        self.size.tile_at(self.ahead(tile.index(), direction))
    }

    /// As [`neighbour`](Self::neighbour), from one tile's index to another's. Outside the box it gives the
    /// volume, so an array with one more entry needs no test at all.
    #[inline]
    pub fn ahead(&self, index: usize, direction: usize) -> usize {
        self.moved(index, self.strides[direction])
    }

    /// The reverse of [`ahead`](Self::ahead): the index of the tile that has this one in `direction`.
    #[inline]
    pub fn behind(&self, index: usize, direction: usize) -> usize {
        self.moved(index, -self.strides[direction])
    }

    /// [`ahead`](Self::ahead) in each of a range of directions.
    #[inline]
    pub fn all_ahead(
        &self,
        index: usize,
        directions: std::ops::Range<usize>,
    ) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.all_moved(index, directions, 1)
    }

    /// [`behind`](Self::behind) in each of a range of directions.
    #[inline]
    pub fn all_behind(
        &self,
        index: usize,
        directions: std::ops::Range<usize>,
    ) -> impl ExactSizeIterator<Item = usize> + Clone {
        self.all_moved(index, directions, -1)
    }

    #[inline]
    fn all_moved(
        &self,
        index: usize,
        directions: std::ops::Range<usize>,
        sign: isize,
    ) -> impl ExactSizeIterator<Item = usize> + Clone {
        let (place, padded) = (self.places[index] as usize, &self.padded[..]);
        let moved = move |stride: &isize| padded[place.wrapping_add_signed(sign * stride)] as usize;
        self.strides[directions].iter().map(moved)
    }

    #[inline]
    fn moved(&self, index: usize, stride: isize) -> usize {
        self.padded[(self.places[index] as usize).wrapping_add_signed(stride)] as usize
    }
}
