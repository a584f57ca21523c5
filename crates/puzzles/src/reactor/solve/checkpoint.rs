//! A search as it is stored.

use gridsmith_evolve::State;
use gridsmith_layout::Design;
use serde::{Deserialize, Serialize};

use super::Options;
use super::classic::Genes;
use crate::reactor::presolve::{Carried, Reactor, design_of};
use crate::reactor::simulate::Kind;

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

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OldDesign {
    genes: Vec<OldGene>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct OldGene {
    kind: Kind,
    heat: f32,
    water: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct OldFitness {}

impl OldDesign {
    pub fn migrated(&self, reactor: &Reactor) -> Design<Carried> {
        let mut design = design_of(&reactor.model.layout(self.genes.iter().map(|it| it.kind)));
        design.extra.levels = self.genes.iter().map(|it| [it.heat, it.water]).collect();
        design
    }
}
