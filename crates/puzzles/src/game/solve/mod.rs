//! The search for the best valid layout: simulated annealing and large-neighbourhood search on `gridsmith-layout`.

mod game;

use std::sync::Arc;

use gridsmith_layout::Solution;
use gridsmith_run::{Control, Progress, StopReason};
use serde::{Deserialize, Serialize};

pub use self::game::Answer;
use self::game::Metered;
use super::problem::Problem;
use crate::genetic::{Exchange, GeneticSearch, SearchError, fingerprint, private};

pub use gridsmith_layout::Options;

/// A search between two generations, to store with serde and give to [`Search::resume`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checkpoint {
    fingerprint: String,
    engine: gridsmith_layout::Checkpoint,
}

/// A search under way, with its own copy of the problem. [`GeneticSearch`] steps and saves it.
#[derive(Debug)]
pub struct Search(gridsmith_layout::Search<Metered>);

/// Searches until `control` says to stop, on the current rayon pool. There is no answer if nothing valid was found.
pub fn solve(
    problem: &Problem,
    options: Options,
    control: &dyn Control,
) -> Result<Option<Answer>, SearchError> {
    let mut search = Search::new(problem, options)?;
    search.run(control);
    Ok(search.best().cloned())
}

impl Search {
    /// A search from the problem's start, or from nothing but its locked parts.
    pub fn new(problem: &Problem, options: Options) -> Result<Self, SearchError> {
        if options.population < 2 {
            return Err(SearchError::Population(options.population));
        }
        Ok(Self(gridsmith_layout::Search::new(Metered::new(problem), options)?))
    }

    /// Carries on from a checkpoint. Under a budget of work it ends as an unbroken search would.
    pub fn resume(problem: &Problem, checkpoint: Checkpoint) -> Result<Self, SearchError> {
        if checkpoint.fingerprint != fingerprint(&description(problem)) {
            return Err(SearchError::OtherProblem);
        }
        let search = gridsmith_layout::Search::resume(Metered::new(problem), checkpoint.engine);
        search.map(Self).or(Err(SearchError::Damaged))
    }

    /// About how many bytes the population needs, and how many each thread does.
    pub fn bytes(problem: &Problem, options: Options) -> [u64; 2] {
        let tiles = problem.site.size.volume() as u64;
        [
            (16 * tiles).saturating_mul(options.population as u64),
            32 * tiles * (problem.program.cells_per_tile() as u64 + 2),
        ]
    }

    /// The best answer so far.
    pub fn best(&self) -> Option<&Answer> {
        self.0.best()
    }

    /// The best answers that are unlike one another, the best first.
    pub fn answers(&self) -> impl Iterator<Item = &Answer> {
        self.0.answers().iter().map(Solution::answer)
    }
}

/// All that tells one problem from another. Stored checkpoints hold its checksum, so its form must stay.
fn description(problem: &Problem) -> String {
    let Problem { model, choices, mirrors, .. } = problem;
    let space = problem.space();
    let limits =
        (0..=u8::MAX).take(space.parts()).map(|it| space.most(it).min(space.size().volume()));
    let mirrors = (0..3).filter(|&axis| mirrors.iter().any(|&it| it as usize == axis));
    let facts = serde_json::json!([
        problem.document().essence,
        model.constants,
        choices.presets,
        choices.goal,
        problem.map.to_string(),
        problem.locks,
        limits.collect::<Vec<_>>(),
        mirrors.collect::<Vec<_>>(),
        space.start(),
    ]);
    facts.to_string()
}

impl private::Sealed for Search {}

impl GeneticSearch for Search {
    const PUZZLE: &'static str = "game";
    type Options = Options;
    type Checkpoint = Checkpoint;

    fn options(&self) -> Options {
        self.0.options()
    }

    fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            fingerprint: fingerprint(&description(&self.0.game().problem)),
            engine: self.0.checkpoint(),
        }
    }

    fn progress(&self) -> Progress {
        let Progress { work, mean, .. } = self.0.progress();
        Progress::new(
            work,
            self.best().map_or(0.0, Answer::score),
            self.0.game().problem.sign() * mean + 0.0,
        )
    }

    /// It is [finished](StopReason::Finished) if there is nothing to choose.
    fn stop_reason(&self, control: &dyn Control) -> Option<StopReason> {
        self.0.stop_reason(control)
    }

    fn seek(&mut self, control: &dyn Control) -> bool {
        self.0.step(control)
    }

    fn distribute(&mut self, exchange: Arc<dyn Exchange>) {
        self.0.distribute(exchange);
    }
}
