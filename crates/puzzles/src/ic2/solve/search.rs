//! A search that can be stepped, saved and resumed.

use std::sync::Arc;

use gridsmith_evolve::{Evolution, Replacement, Selection, Settings, State};
use gridsmith_run::{Budget, Control, Progress, StopReason};
use serde::{Deserialize, Serialize};

use super::answer::{Answer, Distinct, Merit};
use super::genome::{Candidate, PATIENCE};
use super::problem::Problem;
use super::{Options, SearchError};
use crate::genetic::{self, Exchange, GeneticSearch, private};
use crate::ic2::format::{read_code, write_code};
use crate::ic2::rules::brief::Brief;
use crate::standings::{Podium, Standings};

/// The moves for each free slot in the first generation. They double until they are as many as...
const FIRST_EFFORT: u64 = 500;
/// ...this, which goes on growing with the square root of the generations.
const FULL_EFFORT: f64 = 30_000.0;

/// A search between two generations, to store with serde and give to [`Search::resume`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    fingerprint: String,
    /// Only for a pack whose mod has other numbers than the planner, and not in release 0.1.0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    game_fingerprint: Option<String>,
    options: Options,
    /// As codes.
    answers: Vec<String>,
    /// More, from generations that were broken off.
    #[serde(default)]
    unsettled: Vec<String>,
    population: State<Candidate, Merit>,
    /// Whether the population has yet to be scored by the mod's numbers.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    has_stale_merits: bool,
}

/// A search under way. [`GeneticSearch`] steps and saves it.
pub struct Search<'a> {
    problem: Problem<'a>,
    options: Options,
    evolution: Evolution<Problem<'a>, Candidate>,
    standings: Standings<Answer, Distinct>,
    dropped: Vec<String>,
}

fn settings(options: Options) -> Settings {
    Settings::default()
        .with_seed(options.seed)
        .with_population(options.population)
        .with_selection(Selection::Rank { pressure: 2.0 })
        .with_crossover_rate(0.5)
        .with_replacement(Replacement::NearerParent)
}

impl<'a> Search<'a> {
    /// A search from nothing, or from the brief's own design.
    pub fn new(brief: &'a Brief, options: Options) -> Result<Self, SearchError> {
        let mut search = Self::start(brief, options, None)?;
        let own = brief.start.clone().and_then(|own| Answer::new(brief, own));
        search.standings.set(Vec::from_iter(own), Vec::new());
        Ok(search)
    }

    /// Carries on from a checkpoint. Under a budget of work it ends as an unbroken search would.
    ///
    /// A checkpoint of a GregTech pack from release 0.1.0 was judged by the planner's numbers. Those of its
    /// answers that the mod's numbers refute are [dropped](Self::dropped).
    pub fn resume(brief: &'a Brief, checkpoint: Checkpoint) -> Result<Self, SearchError> {
        let Checkpoint {
            fingerprint,
            game_fingerprint,
            options,
            population,
            answers,
            unsettled,
            ..
        } = checkpoint;
        let is_literal = brief.literal_fingerprint.as_ref() == Some(&fingerprint);
        let is_stale = is_literal || game_fingerprint != brief.game_fingerprint();
        if !is_literal && fingerprint != brief.fingerprint()
            || is_stale && game_fingerprint.is_some()
        {
            return Err(SearchError::OtherProblem);
        }
        let mut search = Self::start(brief, options, Some(population))?;
        let mut proved = [Vec::new(), Vec::new()];
        for (codes, proved) in [answers, unsettled].into_iter().zip(&mut proved) {
            for code in codes {
                let mut design = read_code(&code).map_err(|_| SearchError::Damaged)?.design;
                for part in design.layout.0.as_flattened_mut().iter_mut().filter(|_| is_literal) {
                    *part = brief.pack.namesake(*part);
                }
                match Answer::prove(brief, design, 10 * PATIENCE) {
                    // Other numbers can put them in another order.
                    Some(answer) if is_stale => _ = search.standings.podium.offer(proved, answer),
                    Some(answer) => proved.push(answer),
                    None if is_stale => search.dropped.push(code),
                    None => return Err(SearchError::Damaged),
                }
            }
        }
        let [answers, unsettled] = proved;
        search.standings.set(answers, unsettled);
        search.problem.has_stale_merits = is_stale || checkpoint.has_stale_merits;
        Ok(search)
    }

    /// The codes of the answers in its checkpoint that the mod's numbers refute. The user should be told.
    pub fn dropped(&self) -> &[String] {
        &self.dropped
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
        Ok(Self {
            problem: Problem::new(brief),
            options,
            evolution,
            standings,
            dropped: Vec::new(),
        })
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
            fingerprint: self.problem.brief.fingerprint(),
            game_fingerprint: self.problem.brief.game_fingerprint(),
            options: self.options,
            answers: self.standings.settled().iter().filter_map(code).collect(),
            unsettled: self.standings.unsettled().filter_map(code).collect(),
            population: self.evolution.state().clone(),
            has_stale_merits: self.problem.has_stale_merits,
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
        if problem.has_stale_merits {
            // Not in `resume`, as its caller may not have set up the thread pool yet.
            evolution.rescore(problem, &Budget::unlimited());
            problem.has_stale_merits = false;
        }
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
