//! The tuned search: a population whose local improvement anneals a layout with its steady state.
//!
//! A design on its way to being good is not stable: it has some *fault*, the heat that it cannot yet
//! convert. The search runs in *epochs* ([`schedule`]), each of two phases:
//!
//! 1. [`cool`]: every design is annealed as a whole, from hot to cold, at a set amount of heat. Now and
//!    then the worse half is replaced by copies of the better, with more heat or less ([`compose`]).
//! 2. [`mend`]: designs splice regions of one another and anneal one region at a time, keeping what
//!    helps. Fault counts for more and more, until it is gone or the heat is cut.
//!
//! A design without fault goes to the evaluator and then to the referee. Once it is proven, only
//! designs with more power are of any worth.

mod campaign;
mod compose;
mod cool;
mod design;
mod mend;
mod moves;
mod palette;
mod problem;
mod salvage;
mod schedule;
mod walk;
mod workshop;

use gridsmith_evolve::{Evolution, Replacement, Selection, Settings, State};
use gridsmith_run::Control;
use serde::{Deserialize, Serialize};

use self::campaign::{Campaign, Plan, Standing};
use self::design::Design;
use self::problem::Problem;
use self::schedule::Phase;
use self::workshop::Find;
use super::tidy::tidy;
use super::{Answer, Options};
use crate::genetic::{self, SearchError};
use crate::reactor::{Estimate, Evaluator, Scenario};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Saved {
    plan: Plan,
    population: State<Design, Standing>,
}

pub struct Tuned<'a> {
    options: Options,
    campaign: Campaign<'a>,
    pub evolution: Evolution<Campaign<'a>, Design>,
    evaluator: Evaluator<'a>,
}

fn settings(options: Options, phase: Phase) -> Settings {
    let (replacement, crossover_rate, pressure) = match phase {
        Phase::Cool { cull: false, .. } => (Replacement::NearerParent, 0.0, 0.0),
        Phase::Cool { cull: true, .. } => {
            (Replacement::Generational { elites: options.population / 2 }, 0.0, 4.0)
        }
        Phase::Mend { .. } => (Replacement::NearerParent, 1.0, 3.0),
    };
    Settings::default()
        .with_seed(options.seed)
        .with_population(options.population)
        .with_replacement(replacement)
        .with_crossover_rate(crossover_rate)
        .with_selection(Selection::Rank { pressure })
}

impl<'a> Tuned<'a> {
    pub fn new(
        scenario: &'a Scenario,
        options: Options,
        saved: Option<Saved>,
    ) -> Result<Self, SearchError> {
        let problem = Problem::new(scenario);
        let (plan, population) = saved.map(|it| (it.plan, it.population)).unzip();
        let (plan, fits) = (plan.unwrap_or_default(), |design: &Design| design.fits(&problem));
        if !plan.schedule.is_sound() || !plan.veteran.iter().all(fits) {
            return Err(SearchError::Damaged);
        }
        let evolution =
            genetic::evolution(settings(options, plan.schedule.phase), population, fits)?;
        Ok(Self {
            options,
            campaign: Campaign { problem, plan },
            evolution,
            evaluator: Evaluator::new(scenario),
        })
    }

    pub fn save(&self) -> Saved {
        Saved { plan: self.campaign.plan.clone(), population: self.evolution.state().clone() }
    }

    /// Whether there is no tile to build on, or no way to make power.
    pub fn is_futile(&self) -> bool {
        let problem = &self.campaign.problem;
        problem.free.is_empty() || problem.palette.bound == 0.0
    }

    /// Breeds a generation, and gives its best find if the referee passes it.
    pub fn step(&mut self, control: &dyn Control) -> Option<Answer> {
        let Self { options, campaign, evolution, evaluator } = self;
        let before = campaign.plan.schedule.clone();
        let spent = control.spent(evolution.state().generations());
        campaign.plan.schedule.advance(spent, campaign.problem.free.len(), options.population);
        evolution.set_settings(settings(*options, campaign.plan.schedule.phase)).ok()?;
        evolution.rescore(campaign, control);

        let mut best: Option<Find> = None;
        let is_whole = evolution.step(campaign, control, |child| {
            Find::keep_better(&mut best, child.genome.find.clone())
        });
        let Campaign { problem, plan } = campaign;
        let judged = best.map(|find| {
            let mut layout = problem.model.layout(find.genes.iter().map(|gene| gene.kind));
            tidy(problem.scenario, &mut layout);
            let is_accepted = matches!(evaluator.evaluate(&layout), Estimate::Accept(_));
            (is_accepted.then(|| Answer::prove(problem.scenario, layout, control)).flatten(), find)
        });
        if !is_whole {
            // The next step must find the plan as an unbroken search would have.
            plan.schedule = before;
            return judged?.0;
        }
        let (answer, find) = judged?;
        plan.learn(answer.is_some(), find);
        answer
    }
}
