//! `--lock`: the tiles that a player wants left alone.

use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};

/// `X,Y` or `X,Y:X,Y`, perhaps with `=PART`, for parts of type `P`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lock<P> {
    columns: RangeInclusive<usize>,
    rows: RangeInclusive<usize>,
    pub part: Option<P>,
}

impl<P: FromStr<Err: Into<anyhow::Error>>> FromStr for Lock<P> {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (area, part) =
            text.split_once('=').map_or((text, None), |(area, part)| (area, Some(part)));
        let (from, to) = area.split_once(':').unwrap_or((area, area));
        let corner = |text: &str| -> Option<(usize, usize)> {
            let (x, y) = text.split_once(',')?;
            Some((x.trim().parse().ok()?, y.trim().parse().ok()?))
        };
        let ((x1, y1), (x2, y2)) = corner(from)
            .zip(corner(to))
            .context("expected X,Y or X,Y:X,Y, perhaps followed by =PART")?;
        let part = part.map(|part| part.trim().parse().map_err(Into::into)).transpose()?;
        Ok(Self { columns: x1.min(x2)..=x1.max(x2), rows: y1.min(y2)..=y1.max(y2), part })
    }
}

impl<P> Lock<P> {
    /// Its tiles, as `(x, y)`, which must lie on a grid of this size.
    pub fn area(&self, width: usize, height: usize) -> Result<Vec<(usize, usize)>> {
        let (x, y) = (*self.columns.end(), *self.rows.end());
        ensure!(
            x < width && y < height,
            "({x}, {y}) is off the {width} x {height} map, which starts at (0, 0)"
        );
        Ok(self.rows.clone().flat_map(|y| self.columns.clone().map(move |x| (x, y))).collect())
    }
}
