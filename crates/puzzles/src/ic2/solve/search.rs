//! A search that can be stepped, saved and resumed.

use std::sync::Arc;

use gridsmith_evolve::{Evolution, Replacement, Selection, Settings, State};
use gridsmith_run::{Control, Progress, StopReason};
use serde::{Deserialize, Serialize};

use super::answer::{Answer, Distinct, Merit};
use super::genome::{Candidate, PATIENCE};
use super::problem::Problem;
use super::{Options, SearchError};
use crate::genetic::{self, Exchange, GeneticSearch, fingerprint, private};
use crate::ic2::format::{read_code, write_code};
use crate::ic2::rules::Part;
use crate::ic2::rules::brief::Brief;
use crate::ic2::rules::design::Design;
use crate::standings::{Podium, Standings};

/// The moves for each free slot in the first generation. They double until they are as many as...
const FIRST_EFFORT: u64 = 500;
/// ...this, which goes on growing with the square root of the generations.
const FULL_EFFORT: f64 = 30_000.0;

/// A search between two generations, to store with serde and give to [`Search::resume`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    fingerprint: String,
    options: Options,
    /// As codes.
    answers: Vec<String>,
    /// More, from generations that were broken off.
    #[serde(default)]
    unsettled: Vec<String>,
    population: State<Candidate, Merit>,
}

/// A search under way. [`GeneticSearch`] steps and saves it.
pub struct Search<'a> {
    problem: Problem<'a>,
    options: Options,
    evolution: Evolution<Problem<'a>, Candidate>,
    standings: Standings<Answer, Distinct>,
}

fn settings(options: Options) -> Settings {
    Settings::default()
        .with_seed(options.seed)
        .with_population(options.population)
        .with_selection(Selection::Rank { pressure: 2.0 })
        .with_crossover_rate(0.5)
        .with_replacement(Replacement::NearerParent)
}

/// A text that differs between any two briefs that do.
fn describe(brief: &Brief) -> String {
    let Brief { rules, goal, least_rate, columns, is_fluid, regime, swapping, hull_limit, .. } =
        brief;
    let mut text = format!(
        "{rules:?} {goal:?} {least_rate} {columns} {is_fluid} {regime:?} {} {} {} {hull_limit} {} {} {:?}",
        swapping.threshold,
        swapping.least_slack,
        swapping.most_per_hour,
        brief.is_heat_neutral,
        brief.has_one_kind_of_rod,
        brief.start.as_ref().and_then(|start| write_code(start).ok()),
    );
    for part in Part::all().filter(|&part| brief.most(part) > 0) {
        let it = &brief.pack[part];
        let whole = [
            it.capacity,
            it.life,
            it.pulses,
            it.vent,
            it.draw,
            it.cooling,
            it.side,
            it.core,
            it.hull,
            it.game_hull,
        ];
        let real = [it.energy, it.heat, it.slope, brief.prices.of(part)];
        text += &format!(" {} {} {whole:?} {real:?}", part.id(), brief.most(part));
    }
    text.extend(brief.locks.iter().map(|(slot, part)| format!(" {slot}={}", part.id())));
    text
}

impl<'a> Search<'a> {
    /// A search from nothing, or from the brief's own design.
    pub fn new(brief: &'a Brief, options: Options) -> Result<Self, SearchError> {
        let mut search = Self::start(brief, options, None)?;
        let own = brief.start.clone().map(|start| Design { is_fluid: brief.is_fluid, ..start });
        let is_pulsed = brief.regime == crate::ic2::Regime::Pulsed;
        let own = own.map(|own| Design { pulse: own.pulse.filter(|_| is_pulsed), ..own });
        let own = own.and_then(|own| Answer::prove(brief, own, 10 * PATIENCE));
        search.standings.set(Vec::from_iter(own), Vec::new());
        Ok(search)
    }

    /// Carries on from a checkpoint. Under a budget of work it ends as an unbroken search would.
    pub fn resume(brief: &'a Brief, checkpoint: Checkpoint) -> Result<Self, SearchError> {
        let Checkpoint { options, population, answers, unsettled, .. } = checkpoint;
        if checkpoint.fingerprint != fingerprint(&describe(brief)) {
            return Err(SearchError::OtherProblem);
        }
        let mut search = Self::start(brief, options, Some(population))?;
        let prove =
            |code: &String| Answer::prove(brief, read_code(code).ok()?.design, 10 * PATIENCE);
        let [answers, unsettled] = [answers, unsettled].map(|codes| {
            codes.iter().map(prove).collect::<Option<_>>().ok_or(SearchError::Damaged)
        });
        search.standings.set(answers?, unsettled?);
        Ok(search)
    }

    fn start(
        brief: &'a Brief,
        options: Options,
        saved: Option<State<Candidate, Merit>>,
    ) -> Result<Self, SearchError> {
        brief.check().map_err(SearchError::Impossible)?;
        let fits = |it: &Candidate| matches!(it.plan.pulse, (1..100, ..100));
        let evolution = genetic::evolution(settings(options), saved, fits)?;
        let podium = Distinct { places: options.top.max(1), columns: brief.columns };
        let standings = Standings::new(podium);
        Ok(Self { problem: Problem::new(brief), options, evolution, standings })
    }

    /// The best distinct answers so far, the best first.
    pub fn answers(&self) -> &[Answer] {
        self.standings.shown()
    }

    /// The first of those.
    pub fn best(&self) -> Option<&Answer> {
        self.answers().first()
    }
}

impl private::Sealed for Search<'_> {}

impl GeneticSearch for Search<'_> {
    const PUZZLE: &'static str = "ic2";
    type Options = Options;
    type Checkpoint = Checkpoint;

    fn options(&self) -> Options {
        self.options
    }

    fn checkpoint(&self) -> Checkpoint {
        let code = |answer: &Answer| write_code(answer.design()).ok();
        Checkpoint {
            fingerprint: fingerprint(&describe(self.problem.brief)),
            options: self.options,
            answers: self.standings.settled().iter().filter_map(code).collect(),
            unsettled: self.standings.unsettled().filter_map(code).collect(),
            population: self.evolution.state().clone(),
        }
    }

    fn progress(&self) -> Progress {
        let mut progress = self.evolution.progress();
        progress.best = self.best().map_or(0.0, Answer::score);
        progress
    }

    fn stop_reason(&self, control: &dyn Control) -> Option<StopReason> {
        self.evolution.stop_reason(control)
    }

    fn distribute(&mut self, exchange: Arc<dyn Exchange>) {
        self.evolution.distribute(exchange);
    }

    fn seek(&mut self, control: &dyn Control) -> bool {
        if self.stop_reason(control).is_some() {
            return false;
        }
        let Self { problem, evolution, standings, .. } = self;
        let generation = evolution.state().generations();
        let full = FULL_EFFORT * (generation as f64 / 32.0).sqrt().max(1.0);
        let effort = (FIRST_EFFORT << generation.min(32)).min(full as u64);
        problem.effort = effort * problem.free_slots.len().max(1) as u64;
        let (podium, mut leaders) = (&standings.podium, standings.settled().to_vec());
        problem.floor = podium.floor(&leaders);

        let mut found = Vec::new();
        let is_whole = evolution.step(problem, control, |child| {
            if child.fitness > podium.floor(&leaders) {
                let answer =
                    Answer::prove(problem.brief, problem.design(&child.genome.plan), PATIENCE);
                found.extend(answer.filter(|answer| podium.offer(&mut leaders, answer.clone())));
            }
        });
        standings.enter(found, is_whole, evolution.state().generations(), control)
    }
}
