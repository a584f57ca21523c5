//! Steps between tiles, and the usual neighbourhoods as lists of them.

/// A step `(dx, dy)`; x grows to the right and y downward.
pub type Offset = (isize, isize);

/// The four tiles that share a side: left, up, right, down.
pub const CROSS: [Offset; 4] = [(-1, 0), (0, -1), (1, 0), (0, 1)];

/// The eight tiles that share a side or a corner: the [`CROSS`], then the corners in tile order.
pub const RING: [Offset; 8] =
    [(-1, 0), (0, -1), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];

/// Which tiles touch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Adjacency {
    /// Those that share a side.
    #[default]
    Four,
    /// Those that share a side or a corner.
    Eight,
}

impl Adjacency {
    /// [`CROSS`] or [`RING`]. O(1).
    pub fn offsets(self) -> &'static [Offset] {
        match self {
            Self::Four => &CROSS,
            Self::Eight => &RING,
        }
    }
}

/// The offsets at Chebyshev distance 1 to `radius`, in tile order. O(radius²).
pub fn square(radius: u8) -> Vec<Offset> {
    let radius = isize::from(radius);
    (-radius..=radius)
        .flat_map(|dy| (-radius..=radius).map(move |dx| (dx, dy)))
        .filter(|&offset| offset != (0, 0))
        .collect()
}

/// The offsets at Manhattan distance 1 to `radius`, in tile order. O(radius²).
pub fn diamond(radius: u8) -> Vec<Offset> {
    let mut offsets = square(radius);
    offsets.retain(|(dx, dy)| dx.abs() + dy.abs() <= isize::from(radius));
    offsets
}

/// The offsets 1 to `length` steps along the four diagonals, nearest first. O(length).
pub fn diagonals(length: u8) -> Vec<Offset> {
    (1..=isize::from(length)).flat_map(|k| [(-k, -k), (k, -k), (-k, k), (k, k)]).collect()
}
