//! `--lock`: the tiles that a player wants left alone.

use std::ops::RangeInclusive;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use gridsmith_puzzles::reactor::{Layout, Part, Scenario, Terrain};

/// `X,Y` or `X,Y:X,Y`, perhaps with `=PART`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lock {
    columns: RangeInclusive<usize>,
    rows: RangeInclusive<usize>,
    part: Option<Part>,
}

impl FromStr for Lock {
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
        let part = part.map(|part| part.trim().parse()).transpose()?;
        Ok(Self { columns: x1.min(x2)..=x1.max(x2), rows: y1.min(y2)..=y1.max(y2), part })
    }
}

impl Lock {
    /// Locks the grass in the area to the part named, or else to what `built` has there.
    pub fn apply(&self, scenario: Scenario, built: &Layout) -> Result<Scenario> {
        let (size, (x, y)) = (scenario.size(), (*self.columns.end(), *self.rows.end()));
        let (width, height) = (size.width(), size.height());
        ensure!(
            size.tile(x, y).is_some(),
            "({x}, {y}) is off the {width} x {height} map, which starts at (0, 0)"
        );
        let area = self.rows.clone().flat_map(|y| self.columns.clone().map(move |x| (x, y)));
        let grass = area.filter(|&(x, y)| scenario.terrain().get(x, y) == Some(&Terrain::Grass));
        let locks: Vec<_> = grass
            .map(|(x, y)| ((x, y), self.part.or(built.get(x, y).copied().flatten())))
            .collect();
        ensure!(!locks.is_empty(), "there is no grass at ({x}, {y})");
        Ok(scenario.with_locks(locks)?)
    }
}
