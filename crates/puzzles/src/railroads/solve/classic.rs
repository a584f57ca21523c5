//! The textbook genome, as a baseline: a random tile in every cell.

use gridsmith_evolve::{Context, Genome, Minimise, operators};
use serde::{Deserialize, Serialize};

use super::problem::Problem;
use super::{Cost, Solution};
use crate::railroads::evaluate::Evaluator;
use crate::railroads::rules::{Grid, Track};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tiles(Vec<Track>);

type Cx<'a, 'b> = Context<'a, Problem<'b>, (Evaluator<'b>, Grid)>;

impl<'b> Genome<Problem<'b>> for Tiles {
    type Fitness = Cost;
    type Scratch = (Evaluator<'b>, Grid);

    fn scratch(problem: &Problem<'b>) -> Self::Scratch {
        (Evaluator::new(problem.world, problem.weights), problem.world.tiles().clone())
    }

    fn random(cx: &mut Cx<'_, 'b>) -> Self {
        Self(cx.problem.starts.iter().map(|_| Track::ALL[cx.random.below(11)]).collect())
    }

    fn cross(&mut self, mate: &Self, cx: &mut Cx<'_, 'b>) {
        operators::one_point(&mut self.0, &mate.0, cx.random);
    }

    fn mutate(&mut self, cx: &mut Cx<'_, 'b>) {
        operators::one_gene(&mut self.0, cx.random, |_, _, random| Track::ALL[random.below(11)]);
    }

    fn fitness(&self, cx: &mut Cx<'_, 'b>) -> Cost {
        let (evaluator, grid) = &mut *cx.scratch;
        grid.values_mut().copy_from_slice(&self.0);
        Minimise(evaluator.cost(grid).unwrap_or(u64::MAX))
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
