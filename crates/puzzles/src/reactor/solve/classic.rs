//! The baseline: the genetic algorithm of Ebert, *Optimal Layout for a Component Grid* (2017).
//!
//! Elites are copied unchanged, parents are drawn by an exponential distribution over rank, children
//! come from one-point crossover and one-tile mutation, and the fitness is the one-step evaluator's.
//! Two things are added so that it can run on real maps. Its first layouts vary in density, since a
//! full map drawn at random is never valid; and the referee vets each leader before it is an answer.

use gridsmith_evolve::{
    Context, Driver, Genome, Member, Replacement, Settings, State, Task, operators,
};
use gridsmith_grid::Tile;
use gridsmith_run::{Control, Random};
use serde::{Deserialize, Serialize};

use crate::genetic::SearchError;
use crate::reactor::rules::scenario::count_cells;
use crate::reactor::simulate::Kind;
use crate::reactor::{Answer, Estimate, Evaluator, Layout, Part, Role, Scenario};

pub const POPULATION: usize = 1000;
/// One member in this many is an elite.
const ELITE_SHARE: usize = 50;
const INVALID: f64 = -1.0;

pub struct Classic {
    pub scenario: Scenario,
    free: Vec<Tile>,
    /// What each of the free tiles may hold.
    choices: Vec<Vec<Kind>>,
}

impl Classic {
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

type Cx<'a> = Context<'a, Classic, (Evaluator<'static>, Layout)>;

impl Genome<Classic> for Genes {
    type Fitness = f64;
    type Scratch = (Evaluator<'static>, Layout);

    fn scratch(classic: &Classic) -> Self::Scratch {
        (Evaluator::owning(classic.scenario.clone()), classic.scenario.kept().clone())
    }

    fn random(cx: &mut Cx) -> Self {
        let density = cx.random.unit().powi(2);
        let gene = |gene| {
            if cx.random.chance(density) { cx.problem.draw(gene, cx.random) } else { Kind::EMPTY }
        };
        Self((0..cx.problem.free.len()).map(gene).collect())
    }

    fn cross(&mut self, mate: &Self, cx: &mut Cx) {
        operators::one_point(&mut self.0, &mate.0, cx.random);
    }

    fn mutate(&mut self, cx: &mut Cx) {
        operators::one_gene(&mut self.0, cx.random, |gene, _, random| {
            cx.problem.draw(gene, random)
        });
    }

    fn fitness(&self, cx: &mut Cx) -> f64 {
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

impl Task for Classic {
    type Genome = Genes;
    type Answer = Answer;

    fn is_contender(&self, member: &Member<Genes, f64>, answers: &[Answer]) -> bool {
        // Its fitness is power whatever the goal.
        member.fitness > answers.first().map_or(INVALID, |best| best.power() * (1.0 + 1e-6))
    }

    fn judge(&self, member: &Member<Genes, f64>, control: &dyn Control) -> Option<Answer> {
        let mut layout = self.scenario.kept().clone();
        self.decode(&member.genome, &mut layout);
        Answer::prove(&self.scenario, layout, control)
    }

    fn offer(&self, answers: &mut Vec<Answer>, answer: Answer) -> bool {
        let is_better = answers.first().is_none_or(|best| answer.worth() > best.worth());
        is_better.then(|| *answers = vec![answer]).is_some()
    }

    fn is_finished(&self) -> bool {
        self.free.is_empty()
    }
}

/// A search from nothing, or from a `saved` population.
pub fn driver(
    scenario: Scenario,
    (seed, population): (u64, usize),
    saved: Option<State<Genes, f64>>,
) -> Result<Driver<Classic>, SearchError> {
    // The thesis has no part that throws heat away, and its fitness would count that heat as power.
    let is_wanted = |part: Part| !part.is_building() && part.role() != Role::Sink;
    let choices = |tile| -> Vec<Kind> {
        let fits = |part: &Part| {
            is_wanted(*part) && (part.role() != Role::ShorePump || scenario.is_shore(tile))
        };
        scenario.parts().iter().filter(fits).map(Some).chain([None]).map(Kind::of).collect()
    };
    let (free, choices): (Vec<_>, Vec<Vec<_>>) =
        scenario.free_tiles().map(|tile| (tile, choices(tile))).unzip();
    let elites = population.div_ceil(ELITE_SHARE);
    let settings = Settings::default()
        .with_seed(seed)
        .with_population(population)
        .with_replacement(Replacement::Generational { elites });
    if saved.iter().flat_map(State::members).any(|it| it.genome.0.len() != free.len()) {
        return Err(SearchError::Damaged);
    }
    Ok(Driver::new(Classic { scenario, free, choices }, settings, saved)?)
}
