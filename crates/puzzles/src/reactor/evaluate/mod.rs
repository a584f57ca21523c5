//! The one-step evaluator: it judges a layout without a single tick.
//!
//! Averaged over time, the heat of a stable layout is a flow from its cells to its generators, so a
//! layout whose heat does not fit that network is not stable. The converse fails, because heat and
//! water move only down a gradient and the network knows none. So **a rejection is certain, and an
//! acceptance is not**: this is the first filter, and the referee is the judge.
//!
//! 1. The *setup pass* turns the layout into a layer of flags and lists of the parts that act.
//! 2. The *action pass* shares out the cells' heat and sizes the generators.
//! 3. More heat than all the parts could take is rejected at once.
//! 4. Parts joined by pipes become *pools*, of heat and of water.
//! 5. A flow through the pools decides, with each cell a pinned broadcast node.

mod idle;
mod network;
mod scan;

use std::borrow::Cow;
use std::fmt;

use gridsmith_grid::{CROSS, Layer, Neighbours, Tile};
use serde::Serialize;

pub(super) use self::idle::remove_idle_parts;
use self::network::HeatNetwork;
use self::scan::Scan;
use super::{Layout, Reach, Scenario};

/// The share of the heat that may go unconverted. It covers the drift that a stable layout may have.
const SLACK: f64 = 2e-5;

/// What the one-step evaluator says of a layout.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Estimate {
    /// The layout may be stable. If it is, this is its power, or more than that if it has a heat sink
    /// or a boiler house.
    Accept(f64),
    /// The layout is not stable.
    Reject(Rejection),
}

/// Why a layout cannot be stable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Rejection {
    /// It is not of the map's size.
    WrongSize,
    /// A cell has nothing in reach that takes heat.
    LoneCell,
    /// The cells make more heat than all the parts together could take.
    TotalHeat,
    /// Some heat has no way to a part that could take it.
    Flow,
}

impl fmt::Display for Rejection {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::WrongSize => "the layout is not of the map's size",
            Self::LoneCell => "a cell has nothing in reach to take its heat",
            Self::TotalHeat => "the cells make more heat than all the parts could take",
            Self::Flow => "some heat has no way to a part that could take it",
        })
    }
}

/// The tables that both passes read.
#[derive(Clone, Debug)]
struct Tables<'a> {
    scenario: Cow<'a, Scenario>,
    /// The four neighbours, with the tile itself in place of one that is off the map. A fixed count
    /// needs no branch, and no part gains anything by being its own neighbour.
    cross: Layer<[Tile; 4]>,
    reaches: [Neighbours; 4],
}

/// The evaluator for one scenario, with its work space. After warm-up it allocates nothing.
#[derive(Clone, Debug)]
pub struct Evaluator<'a> {
    tables: Tables<'a>,
    scan: Scan,
    network: HeatNetwork,
}

impl<'a> Evaluator<'a> {
    /// Builds the tables for `scenario`.
    pub fn new(scenario: &'a Scenario) -> Self {
        Self::of(Cow::Borrowed(scenario))
    }

    /// An evaluator that holds its scenario.
    pub fn owning(scenario: Scenario) -> Self {
        Self::of(Cow::Owned(scenario))
    }

    fn of(scenario: Cow<'a, Scenario>) -> Self {
        let size = scenario.size();
        let tables = Tables {
            cross: Layer::from_fn(size, |tile| CROSS.map(|to| size.step(tile, to).unwrap_or(tile))),
            reaches: Reach::ALL.map(|reach| Neighbours::new(scenario.grass(), &reach.offsets())),
            scenario,
        };
        Self { scan: Scan::new(&tables.scenario), network: HeatNetwork::new(size), tables }
    }

    /// Judges `layout` from scratch, in time about linear in the grass tiles.
    ///
    /// It does not check the rules of building: [`Scenario::check`] does.
    pub fn evaluate(&mut self, layout: &Layout) -> Estimate {
        let Self { tables, scan, network } = self;
        if layout.size() != tables.scenario.size() {
            return Estimate::Reject(Rejection::WrongSize);
        }
        scan.set_up(tables, layout);
        let Some(totals) = scan.act(tables) else {
            return Estimate::Reject(Rejection::LoneCell);
        };
        if totals.heat * (1.0 - SLACK) > totals.capacity {
            Estimate::Reject(Rejection::TotalHeat)
        } else if totals.heat > 0.0 && !network.carries(tables, scan, totals.heat) {
            Estimate::Reject(Rejection::Flow)
        } else {
            Estimate::Accept(totals.heat + totals.wind)
        }
    }
}
