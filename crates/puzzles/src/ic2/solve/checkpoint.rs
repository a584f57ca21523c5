//! A search as it is stored, and the way from format 1.

use gridsmith_evolve::State;
use gridsmith_layout::{Design, Rank};
use serde::{Deserialize, Serialize};

use super::Options;
use crate::ic2::evaluate::incremental::Operation;
use crate::ic2::evaluate::space::ids_of;
use crate::ic2::rules::brief::Brief;
use crate::ic2::rules::design::Layout;

/// A search between two generations, to store with serde and give to [`Search::resume`](super::Search::resume).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    pub(super) fingerprint: String,
    /// Only for a pack whose mod has other numbers than the planner, and not in release 0.1.0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) game_fingerprint: Option<String>,
    pub(super) options: Options,
    /// The codes of the answers from format 1, which later checkpoints carry along.
    pub(super) answers: Vec<String>,
    #[serde(default)]
    pub(super) unsettled: Vec<String>,
    /// Format 1 has the first of these, and later ones the second.
    pub(super) population: Option<State<OldMember, Rank>>,
    pub(super) engine: Option<gridsmith_layout::Checkpoint<Operation>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OldMember {
    plan: OldPlan,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct OldPlan {
    layout: Layout,
    pulse: (u8, u8),
    is_hot: bool,
}

impl OldMember {
    pub fn migrated(&self, brief: &Brief, rename: impl Fn(Layout) -> Layout) -> Design<Operation> {
        let OldPlan { layout, pulse, is_hot } = self.plan;
        Design {
            parts: ids_of(brief, &rename(layout)),
            extra: Operation { pulse, is_hot, given: None },
        }
    }
}
