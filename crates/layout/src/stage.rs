//! Where a search stands, and the run of annealing that it is about to make.

use std::fmt;

use gridsmith_grid::Tile;
use gridsmith_run::Control;
use serde::{Deserialize, Serialize};

use crate::penalty::Target;
use crate::{CONSTRAINTS, Design, Part, Score};

/// The parts of an epoch, in their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Phase {
    /// Many short runs from symmetric and periodic starts.
    #[default]
    Probe,
    /// One long run over the whole grid, a slice in each generation.
    Anneal,
    /// Large-neighbourhood search: a region is changed and annealed, and the result is kept if it is no worse.
    Refine,
}

/// What the engine has done to a design before a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Operator {
    /// Cleared it, or put back the space's start.
    Restart,
    /// Nothing, but the run starts warm.
    Reheat,
    /// Nothing: the run carries on from the last slice.
    Continue,
    /// Nothing. The run is cold, has no symmetry but the required one, and gives the design a fresh score.
    Polish,
    /// Put random parts on up to half the tiles of a region.
    Scramble,
    /// Copied another region onto this one, perhaps mirrored.
    Copy,
    /// Filled a region, or the whole grid, with a periodic pattern.
    Pattern,
    /// Taken a region from a mate.
    Splice,
}

/// Where one member of the population stands in a generation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stage {
    /// The generations that are finished.
    pub generation: u64,
    /// The epochs that are finished.
    pub epoch: u32,
    /// The effort that this epoch is expected to take.
    pub epoch_effort: f64,
    /// The phase.
    pub phase: Phase,
    /// How much of the phase has passed, from 0 to 1.
    pub progress: f64,
    /// The effort that the member has left in this generation.
    pub effort_left: u64,
    /// Whether the member is a copy that has just replaced a worse one.
    pub is_cull: bool,
    /// The generations since the last cull.
    pub since_cull: u32,
    /// The value, by the evaluator, of the best answer, or of a better design of the member's that waits for the referee.
    pub incumbent: Option<f64>,
    /// It rises by one with each of this member's designs that the referee refuses, and falls by three with each
    /// that it accepts. An evaluator can grow more cautious with it.
    pub refusals: u32,
}

/// One run of annealing.
#[non_exhaustive]
pub struct Run<'a, X = ()> {
    /// Where the search stands.
    pub stage: Stage,
    /// For a long preparation to ask whether it should stop.
    pub control: &'a dyn Control,
    /// What has been done to the design.
    pub operator: Operator,
    /// The design to start from.
    pub design: Design<X>,
    /// Its score before that was done.
    pub before: Score,
    /// The best answer's design, unless the run is on one period of a pattern.
    pub incumbent: Option<&'a Design<X>>,
    /// The free tiles at which moves are made.
    pub tiles: Vec<Tile>,
    /// The parts that moves put there, each as often as it should be drawn.
    pub palette: Vec<Part>,
    /// The first and the last temperature, in units of value.
    pub temperatures: (f64, f64),
    /// What a unit of each violation costs.
    pub weights: [f64; CONSTRAINTS],
    /// The effort to spend.
    pub effort: u64,
    /// Whether it ends with a short, colder and stricter spell, which sheds what violation is left.
    pub quenches: bool,
    pub(crate) target: Target,
}

impl<X> fmt::Debug for Run<'_, X> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("Run");
        fields.field("stage", &self.stage).field("operator", &self.operator);
        fields.field("temperatures", &self.temperatures).finish_non_exhaustive()
    }
}
