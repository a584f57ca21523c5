//! A search that can be stepped, saved and resumed.

use std::marker::PhantomData;
use std::sync::Arc;

use gridsmith_layout::{self as engine, Design, LayoutError};
use gridsmith_run::{Control, Progress, StopReason};

use super::{Checkpoint, Options, SearchError};
use crate::genetic::{Exchange, GeneticSearch, private};
use crate::ic2::answer::Answer;
use crate::ic2::evaluate::incremental::{Operation, Problem};
use crate::ic2::evaluate::space::ids_of;
use crate::ic2::format::{read_code, write_code};
use crate::ic2::rules::brief::Brief;
use crate::ic2::rules::design::Layout;

/// A search under way. [`GeneticSearch`] steps and saves it.
#[derive(Debug)]
pub struct Search<'a> {
    engine: engine::Search<Problem>,
    answers: Vec<Answer>,
    dropped: Vec<String>,
    brief: PhantomData<&'a Brief>,
}

fn problem(brief: Brief) -> Result<Problem, SearchError> {
    brief.check().map_err(SearchError::Impossible)?;
    Ok(Problem::new(brief)?)
}

/// Its first answers are those that the referee accepts of the given designs and of the locked parts alone.
fn start(
    problem: Problem,
    Options { seed, population, top }: Options,
    generations: u64,
    members: Vec<Design<Operation>>,
) -> Result<engine::Search<Problem>, LayoutError> {
    let given = problem.given.iter().enumerate().map(|(place, design)| Design {
        parts: ids_of(&problem.brief, &design.layout),
        extra: Operation { given: Some(place), ..Operation::default() },
    });
    let answers = given.chain([problem.space.blank().into()]).collect();
    let options = engine::Options::default().with_seed(seed).with_population(population);
    engine::Search::from_designs(problem, options.with_top(top), generations, members, answers)
}

impl<'a> Search<'a> {
    /// A search from nothing, or from the brief's own design.
    pub fn new(brief: &'a Brief, options: Options) -> Result<Self, SearchError> {
        Self::owning(brief.clone(), options)
    }

    /// Carries on from a checkpoint. Under a budget of work it ends as an unbroken search would.
    ///
    /// A checkpoint of a GregTech pack from release 0.1.0 was judged by the planner's numbers. Those of its
    /// answers that the mod's numbers refute are [dropped](Self::dropped).
    pub fn resume(brief: &'a Brief, checkpoint: Checkpoint) -> Result<Self, SearchError> {
        Self::resume_owning(brief.clone(), checkpoint)
    }

    /// As [`new`](Self::new), for a search that borrows nothing.
    pub fn owning(brief: Brief, options: Options) -> Result<Self, SearchError> {
        Ok(Self::on(start(problem(brief)?, options, 0, Vec::new())?, Vec::new()))
    }

    /// As [`resume`](Self::resume), for a search that borrows nothing.
    pub fn resume_owning(brief: Brief, saved: Checkpoint) -> Result<Self, SearchError> {
        // Release 0.1.0 took a rod's name literally, where it now means the pack's own rod.
        let is_literal = brief.literal_fingerprint.as_ref() == Some(&saved.fingerprint);
        let is_stale = is_literal || saved.game_fingerprint != brief.game_fingerprint();
        if !is_literal && saved.fingerprint != brief.fingerprint()
            || is_stale && (saved.game_fingerprint.is_some() || saved.engine.is_some())
        {
            return Err(SearchError::OtherProblem);
        }
        let (mut problem, mut dropped) = (problem(brief)?, Vec::new());
        let brief = &problem.brief;
        let namesake = |part| if is_literal { brief.pack.namesake(part) } else { part };
        let rename = |layout: Layout| Layout(layout.0.map(|row| row.map(namesake)));
        for code in saved.answers.into_iter().chain(saved.unsettled) {
            let mut design = read_code(&code).map_err(|_| SearchError::Damaged)?.design;
            design.layout = rename(design.layout);
            match Answer::new(brief, design.clone()) {
                Some(_) => problem.given.push(design),
                None if is_stale => dropped.push(code),
                None => return Err(SearchError::Damaged),
            }
        }
        let engine = match (saved.engine, saved.population) {
            (Some(engine), None) => engine::Search::resume(problem, engine),
            (None, Some(old)) => {
                let members = old.members().map(|it| it.genome.migrated(brief, rename)).collect();
                start(problem, saved.options, old.generations(), members)
            }
            _ => Err(LayoutError::Damaged),
        };
        Ok(Self::on(engine.map_err(|_| SearchError::Damaged)?, dropped))
    }

    fn on(engine: engine::Search<Problem>, dropped: Vec<String>) -> Self {
        Self { answers: answers_of(&engine), engine, dropped, brief: PhantomData }
    }

    /// The brief that it is for.
    pub fn brief(&self) -> &Brief {
        &self.engine.game().brief
    }

    /// The codes of the answers in its checkpoint that the mod's numbers refute. The user should be told.
    pub fn dropped(&self) -> &[String] {
        &self.dropped
    }

    /// The best distinct answers so far, the best first.
    pub fn answers(&self) -> &[Answer] {
        &self.answers
    }

    /// The first of those.
    pub fn best(&self) -> Option<&Answer> {
        self.answers.first()
    }
}

fn answers_of(engine: &engine::Search<Problem>) -> Vec<Answer> {
    engine.answers().iter().map(|it| it.answer().clone()).collect()
}

impl private::Sealed for Search<'_> {}

impl GeneticSearch for Search<'_> {
    const PUZZLE: &'static str = "ic2";
    type Options = Options;
    type Checkpoint = Checkpoint;

    fn options(&self) -> Options {
        let engine::Options { seed, population, top, .. } = self.engine.options();
        Options { seed, population, top }
    }

    fn checkpoint(&self) -> Checkpoint {
        let Problem { brief, given, .. } = self.engine.game();
        let migrated = given.iter().skip(brief.start.is_some().into());
        Checkpoint {
            fingerprint: brief.fingerprint(),
            game_fingerprint: brief.game_fingerprint(),
            options: self.options(),
            answers: migrated.filter_map(|design| write_code(design).ok()).collect(),
            unsettled: Vec::new(),
            population: None,
            engine: Some(self.engine.checkpoint()),
        }
    }

    fn progress(&self) -> Progress {
        let scores = self.engine.population().filter_map(|(_, _, rank)| Some(rank?.0[0].abs()));
        let mean = scores.fold(0.0, |sum, it| sum + it) / self.options().population as f64;
        Progress::new(self.engine.progress().work, self.best().map_or(0.0, Answer::score), mean)
    }

    fn stop_reason(&self, control: &dyn Control) -> Option<StopReason> {
        self.engine.stop_reason(control)
    }

    fn distribute(&mut self, exchange: Arc<dyn Exchange>) {
        self.engine.distribute(exchange);
    }

    fn seek(&mut self, control: &dyn Control) -> bool {
        let has_changed = self.engine.step(control);
        if has_changed {
            self.answers = answers_of(&self.engine);
        }
        has_changed
    }
}
