//! The baseline: the genetic algorithm of Ebert, *Optimal Layout for a Component Grid* (2017).
//!
//! Elites are copied unchanged, parents are drawn by an exponential distribution over rank, children
//! come from one-point crossover and one-tile mutation, and the fitness is the one-step evaluator's.
//! Two things are added so that it can run on real maps. Its first layouts vary in density, since a
//! full map drawn at random is never valid; and the referee vets each leader before it is an answer.

use gridsmith_evolve::{Context, Evolution, Genome, Replacement, Settings, State, operators};
use gridsmith_grid::Tile;
use gridsmith_run::{Control, Random};
use serde::{Deserialize, Serialize};

use super::{Answer, Options};
use crate::genetic::{self, SearchError};
use crate::reactor::rules::scenario::count_cells;
use crate::reactor::simulate::Kind;
use crate::reactor::{Estimate, Evaluator, Layout, Part, Role, Scenario};

pub const POPULATION: usize = 1000;
/// One member in this many is an elite.
const ELITE_SHARE: usize = 50;
const INVALID: f64 = -1.0;

pub struct Board<'a> {
    scenario: &'a Scenario,
    free: Vec<Tile>,
    /// What each of the free tiles may hold.
    choices: Vec<Vec<Kind>>,
}

impl Board<'_> {
    fn draw(&self, gene: usize, random: &mut Random) -> Kind {
        random.pick(&self.choices[gene]).copied().unwrap_or(Kind::EMPTY)
    }

    fn decode(&self, genes: &Genes, layout: &mut Layout) {
        self.free.iter().zip(&genes.0).for_each(|(&tile, kind)| layout[tile] = kind.part());
    }
}

/// What stands on each free tile, in tile order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Genes(Vec<Kind>);

type Cx<'c, 'a> = Context<'c, Board<'a>, (Evaluator<'a>, Layout)>;

impl<'a> Genome<Board<'a>> for Genes {
    type Fitness = f64;
    type Scratch = (Evaluator<'a>, Layout);

    fn scratch(board: &Board<'a>) -> Self::Scratch {
        (Evaluator::new(board.scenario), board.scenario.kept().clone())
    }

    fn random(cx: &mut Cx<'_, 'a>) -> Self {
        let density = cx.random.unit().powi(2);
        let gene = |gene| {
            if cx.random.chance(density) { cx.problem.draw(gene, cx.random) } else { Kind::EMPTY }
        };
        Self((0..cx.problem.free.len()).map(gene).collect())
    }

    fn cross(&mut self, mate: &Self, cx: &mut Cx<'_, 'a>) {
        operators::one_point(&mut self.0, &mate.0, cx.random);
    }

    fn mutate(&mut self, cx: &mut Cx<'_, 'a>) {
        operators::one_gene(&mut self.0, cx.random, |gene, _, random| {
            cx.problem.draw(gene, random)
        });
    }

    fn fitness(&self, cx: &mut Cx<'_, 'a>) -> f64 {
        let (evaluator, layout) = &mut *cx.scratch;
        cx.problem.decode(self, layout);
        let cells = || count_cells(layout);
        match evaluator.evaluate(layout) {
            Estimate::Accept(power)
                if cx.problem.scenario.max_cells().is_none_or(|most| cells() <= most) =>
            {
                power
            }
            _ => INVALID,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Saved {
    population: State<Genes, f64>,
}

pub struct Classic<'a> {
    board: Board<'a>,
    pub evolution: Evolution<Board<'a>, Genes>,
}

impl<'a> Classic<'a> {
    pub fn new(
        scenario: &'a Scenario,
        options: Options,
        saved: Option<Saved>,
    ) -> Result<Self, SearchError> {
        // The thesis has no part that throws heat away, and its fitness would count that heat as power.
        let is_wanted = |part: Part| !part.is_building() && part.role() != Role::Sink;
        let choices = |tile| {
            let fits = |part: &Part| {
                is_wanted(*part) && (part.role() != Role::ShorePump || scenario.is_shore(tile))
            };
            scenario.parts().iter().filter(fits).map(Some).chain([None]).map(Kind::of).collect()
        };
        let board = Board {
            scenario,
            free: scenario.free_tiles().collect(),
            choices: scenario.free_tiles().map(choices).collect(),
        };
        let elites = options.population.div_ceil(ELITE_SHARE);
        let settings = Settings::default()
            .with_seed(options.seed)
            .with_population(options.population)
            .with_replacement(Replacement::Generational { elites });
        let fits = |genes: &Genes| genes.0.len() == board.free.len();
        let evolution = genetic::evolution(settings, saved.map(|it| it.population), fits)?;
        Ok(Self { board, evolution })
    }

    pub fn save(&self) -> Saved {
        Saved { population: self.evolution.state().clone() }
    }

    /// Whether there is no tile to build on.
    pub fn is_futile(&self) -> bool {
        self.board.free.is_empty()
    }

    /// Breeds a generation, and has the referee judge its best child if that claims over `to_beat`.
    pub fn step(&mut self, to_beat: f64, control: &dyn Control) -> Option<Answer> {
        let mut leader = (to_beat * (1.0 + 1e-6), None);
        self.evolution.step(&self.board, control, |child| {
            if child.fitness > leader.0.max(INVALID) {
                leader = (child.fitness, Some(child.genome.clone()));
            }
        });
        let mut layout = self.board.scenario.kept().clone();
        self.board.decode(&leader.1?, &mut layout);
        Answer::prove(self.board.scenario, layout, control)
    }
}
