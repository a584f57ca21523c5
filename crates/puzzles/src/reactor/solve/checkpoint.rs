//! A search as it is stored.

use gridsmith_evolve::State;
use serde::{Deserialize, Serialize};

use super::Options;
use super::classic::Genes;
use crate::reactor::migration::{OldDesign, OldFitness};
use crate::reactor::presolve::Carried;

/// A search between two generations, to store with serde and give to [`Search::resume`](super::Search::resume).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checkpoint {
    pub(super) fingerprint: String,
    pub(super) options: Options,
    /// As rows, unless the engine holds them: the best answer, and a better one from a generation that was broken off.
    pub(super) best: Option<Vec<String>>,
    #[serde(default)]
    pub(super) unsettled: Option<Vec<String>>,
    pub(super) engine: Saved,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Saved {
    Layout(Box<gridsmith_layout::Checkpoint<Carried>>),
    Classic {
        population: State<Genes, f64>,
    },
    /// The tuned method in format 1, of which the population's layouts carry over.
    Tuned {
        population: State<OldDesign, OldFitness>,
    },
}
