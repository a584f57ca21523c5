//! What the referee finds.

use std::fmt;

use gridsmith_grid::Layer;
use serde::Serialize;

use super::money::Money;
use crate::figures::figure;
use crate::reactor::{Goal, Part, Timing};

/// The first part to explode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Explosion {
    /// The tick, counted from 1.
    pub tick: u32,
    /// The column, counted from 0.
    pub x: usize,
    /// The row, counted from 0.
    pub y: usize,
    /// What stood there.
    pub part: Part,
}

/// The last window of a run in which nothing exploded.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Settling {
    /// The mean power per tick.
    pub power: f64,
    /// The heat that was stored, as a share of the heat made.
    pub heat_drift: f64,
    /// The water that was drawn down, as a share of the water used.
    pub water_drift: f64,
    /// The (x, y) of the tile that adds most to the greater drift.
    pub most_drifting: (usize, usize),
}

/// How a run ends.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    /// Nothing exploded, no heat is piling up and no water is running out.
    Stable(Settling),
    /// Nothing has exploded yet, but heat is piling up or water is running out.
    Drifting(Settling),
    /// Something exploded.
    Exploded(Explosion),
}

impl Outcome {
    /// The most drift that a stable layout may have.
    pub const MAX_DRIFT: f64 = 1e-6;

    pub(super) fn of(settling: Settling) -> Self {
        if settling.heat_drift <= Self::MAX_DRIFT && settling.water_drift <= Self::MAX_DRIFT {
            Self::Stable(settling)
        } else {
            Self::Drifting(settling)
        }
    }

    /// "stable", "drifting" or "exploded".
    pub fn name(&self) -> &'static str {
        match self {
            Self::Stable(_) => "stable",
            Self::Drifting(_) => "drifting",
            Self::Exploded(_) => "exploded",
        }
    }

    /// The power of a stable layout. No other layout has a score.
    pub fn score(&self) -> Option<f64> {
        match self {
            Self::Stable(settling) => Some(settling.power),
            _ => None,
        }
    }

    /// The last window, unless something exploded.
    pub fn settling(&self) -> Option<&Settling> {
        match self {
            Self::Stable(settling) | Self::Drifting(settling) => Some(settling),
            Self::Exploded(_) => None,
        }
    }

    /// The first explosion, if there was one.
    pub fn explosion(&self) -> Option<&Explosion> {
        match self {
            Self::Exploded(explosion) => Some(explosion),
            _ => None,
        }
    }
}

/// Words that follow "the layout": "is stable, and makes 1,792,200 power a tick".
impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Stable(Settling { power, .. }) => {
                write!(out, "is stable, and makes {} power a tick", figure(power))
            }
            Self::Drifting(Settling { heat_drift, water_drift, most_drifting: (x, y), .. }) => {
                let trend = if heat_drift >= water_drift {
                    "heat is still piling up"
                } else {
                    "water is still running out"
                };
                write!(out, "does not settle: {trend} when the run ends, most of all at ({x}, {y})")
            }
            Self::Exploded(Explosion { tick, x, y, part }) => {
                let cause = if part.role().is_cell() {
                    "has nothing in reach to take its heat"
                } else {
                    "overheats"
                };
                write!(out, "explodes in tick {tick}: the {part} at ({x}, {y}) {cause}")
            }
        }
    }
}

/// A whole run of one layout.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// How it ended.
    pub outcome: Outcome,
    /// How long it was to run.
    pub timing: Timing,
    /// The power of the first three ticks, or fewer if the run ended sooner.
    pub first_powers: Vec<f64>,
    /// The sum of the power of every tick that was run.
    pub energy: f64,
    /// All the heat left at the end.
    pub end_heat: f64,
    /// All the water left at the end.
    pub end_water: f64,
    /// How hard each part works, from 0 to 1: the share of its rate that a generator, pump or inlet
    /// uses, or how full any other store of heat or water is at the end.
    pub loads: Layer<Option<f64>>,
    /// What it costs and earns. After an explosion the means are only those of the ticks before it.
    pub money: Money,
}

impl Report {
    /// What the layout is worth for `goal`, if it is stable.
    pub(crate) fn worth(&self, goal: Goal) -> Option<f64> {
        Some(goal.worth(self.outcome.score()?, self.money.profit, self.money.research))
    }
}

/// Its outcome, as a sentence.
impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "The layout {}.", self.outcome)
    }
}
