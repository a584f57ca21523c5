//! The tuned method's population in a checkpoint of format 1, as far as it carries over. These keys must stay.

use gridsmith_layout::Design;
use serde::{Deserialize, Serialize};

use super::presolve::{Carried, Reactor, design_of};
use super::simulate::Kind;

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
