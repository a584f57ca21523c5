//! The tiles that a player wants left alone, as they type them.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::UnknownName;

/// `X,Y` or the rectangle `X,Y:X,Y`, perhaps with `=PART`, for parts of type `P`. The column comes first.
///
/// ```
/// use gridsmith_puzzles::{Lock, UnknownName};
///
/// struct Wall;
/// impl std::str::FromStr for Wall {
///     type Err = UnknownName;
///     fn from_str(name: &str) -> Result<Self, UnknownName> {
///         (name == "wall").then_some(Wall).ok_or(UnknownName::new("part", name, ["wall"]))
///     }
/// }
///
/// let lock: Lock<Wall> = "2,1:1,1=wall".parse()?;
/// assert_eq!(lock.area(3, 2)?, [(1, 1), (2, 1)]);
/// assert!(lock.part.is_some() && lock.area(2, 2).is_err());
/// # Ok::<(), gridsmith_puzzles::LockError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lock<P> {
    columns: RangeInclusive<usize>,
    rows: RangeInclusive<usize>,
    /// What to put there. Without it, the tiles stay as they are.
    pub part: Option<P>,
}

/// What is wrong with a [`Lock`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LockError {
    /// It has none of the forms.
    #[error("expected X,Y or X,Y:X,Y, perhaps followed by =PART")]
    Syntax,
    /// There is no such part.
    #[error(transparent)]
    Part(#[from] UnknownName),
    /// The first pair is a tile that is off a grid of the second pair's size.
    #[error("({0}, {1}) is off the {2} x {3} map, which starts at (0, 0)")]
    Outside(usize, usize, usize, usize),
}

impl<P: FromStr<Err = UnknownName>> FromStr for Lock<P> {
    type Err = LockError;

    fn from_str(text: &str) -> Result<Self, LockError> {
        let (area, part) =
            text.split_once('=').map_or((text, None), |(area, part)| (area, Some(part)));
        let (from, to) = area.split_once(':').unwrap_or((area, area));
        let corner = |text: &str| -> Option<(usize, usize)> {
            let (x, y) = text.split_once(',')?;
            Some((x.trim().parse().ok()?, y.trim().parse().ok()?))
        };
        let ((x1, y1), (x2, y2)) = corner(from).zip(corner(to)).ok_or(LockError::Syntax)?;
        let part = part.map(|part| part.trim().parse()).transpose()?;
        Ok(Self { columns: x1.min(x2)..=x1.max(x2), rows: y1.min(y2)..=y1.max(y2), part })
    }
}

impl<P> Lock<P> {
    /// Its tiles, as `(x, y)`, which must lie on a grid of this size.
    pub fn area(&self, width: usize, height: usize) -> Result<Vec<(usize, usize)>, LockError> {
        let (x, y) = (*self.columns.end(), *self.rows.end());
        if x >= width || y >= height {
            return Err(LockError::Outside(x, y, width, height));
        }
        Ok(self.rows.clone().flat_map(|y| self.columns.clone().map(move |x| (x, y))).collect())
    }
}
