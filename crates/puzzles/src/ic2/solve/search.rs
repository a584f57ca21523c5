//! A search that can be stepped, saved and resumed.

use gridsmith_evolve::{Evolution, Replacement, Settings, State};
use gridsmith_run::{Control, Progress};
use serde::{Deserialize, Serialize};

use super::answer::{Answer, Merit, Podium};
use super::genome::{Candidate, PATIENCE};
use super::problem::Problem;
use super::{Options, SearchError};
use crate::fingerprint::fingerprint;
use crate::ic2::brief::Brief;
use crate::ic2::design::Design;
use crate::ic2::format::{read_code, write_code};
use crate::ic2::rules::Part;

/// The moves for each free slot in the first generation. They double until they are as many as...
const FIRST_EFFORT: u64 = 500;
/// ...this, which goes on growing with the square root of the generations.
const FULL_EFFORT: f64 = 30_000.0;

/// A saved search.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    brief: String,
    options: Options,
    /// As codes.
    answers: Vec<String>,
    population: State<Candidate, Merit>,
}

/// A search under way.
pub struct Search<'a> {
    problem: Problem<'a>,
    options: Options,
    evolution: Evolution<Problem<'a>, Candidate>,
    podium: Podium,
    /// The podium as of the last whole generation, while it holds answers from a broken-off one.
    settled: Option<Vec<Answer>>,
}

fn settings(options: Options) -> Settings {
    let mut settings = Settings::default();
    (settings.seed, settings.population) = (options.seed, options.population);
    (settings.pressure, settings.crossover_rate) = (2.0, 0.5);
    settings.replacement = Replacement::NearerParent;
    settings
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
        let mut search = Self::with(brief, options, Evolution::new(settings(options))?)?;
        let own = brief.start.clone().map(|start| Design { is_fluid: brief.is_fluid, ..start });
        let is_pulsed = brief.regime == crate::ic2::Regime::Pulsed;
        let own = own.map(|own| Design { pulse: own.pulse.filter(|_| is_pulsed), ..own });
        search.podium.answers.extend(own.and_then(|own| Answer::prove(brief, own, 10 * PATIENCE)));
        Ok(search)
    }

    /// Carries on from a checkpoint. Under a budget of work it ends as an unbroken search would.
    pub fn resume(brief: &'a Brief, checkpoint: Checkpoint) -> Result<Self, SearchError> {
        let Checkpoint { options, population, answers, .. } = checkpoint;
        if checkpoint.brief != fingerprint(&describe(brief)) {
            return Err(SearchError::OtherBrief);
        }
        let is_sound = |(on, off): (u8, u8)| (1..100).contains(&on) && off < 100;
        if !population.members().all(|member| is_sound(member.genome.plan.pulse)) {
            return Err(SearchError::Damaged);
        }
        let mut search =
            Self::with(brief, options, Evolution::resume(settings(options), population)?)?;
        let prove =
            |code: &String| Answer::prove(brief, read_code(code).ok()?.design, 10 * PATIENCE);
        search.podium.answers =
            answers.iter().map(prove).collect::<Option<_>>().ok_or(SearchError::Damaged)?;
        Ok(search)
    }

    fn with(
        brief: &'a Brief,
        options: Options,
        evolution: Evolution<Problem<'a>, Candidate>,
    ) -> Result<Self, SearchError> {
        brief.check()?;
        let podium = Podium { answers: Vec::new(), places: options.top.max(1) };
        Ok(Self { problem: Problem::new(brief), options, evolution, podium, settled: None })
    }

    /// Shares each generation with the other ranks of `exchange`. See [`gridsmith_evolve::Evolution::distribute`].
    pub fn distribute(&mut self, exchange: std::sync::Arc<dyn gridsmith_evolve::Exchange>) {
        self.evolution.distribute(exchange);
    }

    /// The search as of its last whole generation.
    pub fn checkpoint(&self) -> Checkpoint {
        let answers = self.settled.as_ref().unwrap_or(&self.podium.answers).iter();
        Checkpoint {
            brief: fingerprint(&describe(self.problem.brief)),
            options: self.options,
            answers: answers.filter_map(|answer| write_code(answer.design()).ok()).collect(),
            population: self.evolution.state().clone(),
        }
    }

    /// The options that it was started with.
    pub fn options(&self) -> Options {
        self.options
    }

    /// The best distinct answers so far, the best first.
    pub fn answers(&self) -> &[Answer] {
        &self.podium.answers
    }

    /// The generations finished, the best answer's [score](Answer::score), and the population's mean.
    pub fn progress(&self) -> Progress {
        let population = self.evolution.progress();
        Progress::new(
            population.work,
            self.answers().first().map_or(0.0, Answer::score),
            population.mean,
        )
    }

    /// Whether the budget is spent.
    pub fn is_over(&self, control: &dyn Control) -> bool {
        control.is_over(self.evolution.state().generations())
    }

    /// Breeds one generation, and says whether the answers have changed.
    pub fn step(&mut self, control: &dyn Control) -> bool {
        if self.is_over(control) {
            return false;
        }
        let Self { problem, evolution, podium, settled, .. } = self;
        let generation = evolution.state().generations();
        let full = FULL_EFFORT * (generation as f64 / 32.0).sqrt().max(1.0);
        let effort = (FIRST_EFFORT << generation.min(32)).min(full as u64);
        problem.effort = effort * problem.free_slots.len().max(1) as u64;
        problem.floor = podium.floor();

        let (before, mut has_changed) = (podium.answers.clone(), false);
        let is_whole = evolution.step(problem, control, |child| {
            if child.fitness > podium.floor() {
                let answer =
                    Answer::prove(problem.brief, problem.design(&child.genome.plan), PATIENCE);
                has_changed |=
                    answer.is_some_and(|answer| podium.offer(answer, problem.brief.columns));
            }
        });
        *settled = (!is_whole).then(|| settled.take().unwrap_or(before));
        has_changed
    }
}
