//! The textbook genome, as a baseline: a random tile in every cell.

use gridsmith_evolve::{Context, Genome, Minimise, operators};
use serde::{Deserialize, Serialize};

use super::problem::Problem;
use super::task::{Cost, Railroads, Solution};
use crate::railroads::evaluate::FloodScorer;
use crate::railroads::rules::{Grid, Track};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tiles(Vec<Track>);

type Cx<'a> = Context<'a, Railroads<Tiles>, FloodScorer>;

impl Genome<Railroads<Self>> for Tiles {
    type Fitness = Cost;
    type Scratch = FloodScorer;

    fn scratch(problem: &Railroads<Self>) -> Self::Scratch {
        FloodScorer::new(&problem.world)
    }

    fn random(cx: &mut Cx) -> Self {
        Self(cx.problem.starts.iter().map(|_| Track::ALL[cx.random.below(11)]).collect())
    }

    fn cross(&mut self, mate: &Self, cx: &mut Cx) {
        operators::one_point(&mut self.0, &mate.0, cx.random);
    }

    fn mutate(&mut self, cx: &mut Cx) {
        operators::one_gene(&mut self.0, cx.random, |_, _, random| Track::ALL[random.below(11)]);
    }

    fn fitness(&self, cx: &mut Cx) -> Cost {
        Minimise(cx.scratch.cost(&cx.problem.world, cx.problem.weights, &self.0))
    }
}

impl Solution for Tiles {
    fn grid(&self, problem: &Problem) -> Grid {
        Grid::from_fn(problem.world.size(), |cell| self.0[cell.index()])
    }

    fn fits(&self, problem: &Problem) -> bool {
        self.0.len() == problem.starts.len()
    }
}
