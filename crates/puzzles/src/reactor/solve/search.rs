//! A search that can be stepped, watched and saved.

use gridsmith_run::{Budget, Control, Progress};
use serde::{Deserialize, Serialize};

use super::classic::{self, Classic};
use super::tuned::{self, Tuned};
use super::{Answer, Method, Options, SearchError};
use crate::reactor::scenario::count_cells;
use crate::reactor::{Layout, Role, Scenario, layout_rows, read_layout};

enum Engine<'a> {
    Tuned(Box<Tuned<'a>>),
    Classic(Box<Classic<'a>>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum SavedEngine {
    Tuned(tuned::Saved),
    Classic(classic::Saved),
}

/// A search between two generations, to store with serde and give to [`Search::resume`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Checkpoint {
    scenario: String,
    options: Options,
    best: Option<Vec<String>>,
    engine: SavedEngine,
}

/// A search in progress. Its steps run on the current rayon pool.
pub struct Search<'a> {
    scenario: &'a Scenario,
    options: Options,
    engine: Engine<'a>,
    best: Option<Answer>,
}

/// The locked parts, and as many wind turbines as may be built: the least that an answer should be.
fn with_turbines(scenario: &Scenario) -> Layout {
    let mut layout = scenario.kept().clone();
    let cells = count_cells(&layout);
    let room = scenario.max_cells().map_or(usize::MAX, |limit| limit - cells);
    let turbine = scenario.parts().best(Role::Turbine);
    scenario.free_tiles().take(room).for_each(|tile| layout[tile] = turbine);
    layout
}

impl<'a> Search<'a> {
    /// A search that starts from nothing but the locked parts.
    pub fn new(scenario: &'a Scenario, options: Options) -> Result<Self, SearchError> {
        let layout = match options.method {
            Method::Tuned => with_turbines(scenario),
            Method::Classic => scenario.kept().clone(),
        };
        let best = Answer::prove(scenario, layout, &Budget::default());
        Self::start(scenario, options, None, best)
    }

    /// Carries on from a checkpoint. Under a budget of work it ends as an unbroken search would.
    pub fn resume(scenario: &'a Scenario, checkpoint: Checkpoint) -> Result<Self, SearchError> {
        if checkpoint.scenario != scenario.fingerprint() {
            return Err(SearchError::OtherScenario);
        }
        let best = checkpoint.best.map(|rows| {
            let layout = read_layout(scenario, &rows.join("\n")).ok();
            layout
                .and_then(|layout| Answer::prove(scenario, layout, &Budget::default()))
                .ok_or(SearchError::Damaged)
        });
        Self::start(scenario, checkpoint.options, Some(checkpoint.engine), best.transpose()?)
    }

    fn start(
        scenario: &'a Scenario,
        options: Options,
        saved: Option<SavedEngine>,
        best: Option<Answer>,
    ) -> Result<Self, SearchError> {
        if options.population < 2 {
            return Err(SearchError::Population(options.population));
        }
        let tuned =
            |saved| Tuned::new(scenario, options, saved).map(|tuned| Engine::Tuned(tuned.into()));
        let classic = |saved| {
            Classic::new(scenario, options, saved).map(|classic| Engine::Classic(classic.into()))
        };
        let engine = match (options.method, saved) {
            (Method::Tuned, None) => tuned(None),
            (Method::Tuned, Some(SavedEngine::Tuned(saved))) => tuned(Some(saved)),
            (Method::Classic, None) => classic(None),
            (Method::Classic, Some(SavedEngine::Classic(saved))) => classic(Some(saved)),
            _ => Err(SearchError::Damaged),
        };
        Ok(Self { scenario, options, engine: engine?, best })
    }

    /// Shares each generation with the other ranks of `exchange`. See [`gridsmith_evolve::Evolution::distribute`].
    pub fn distribute(&mut self, exchange: std::sync::Arc<dyn gridsmith_evolve::Exchange>) {
        match &mut self.engine {
            Engine::Tuned(tuned) => tuned.evolution.distribute(exchange),
            Engine::Classic(classic) => classic.evolution.distribute(exchange),
        }
    }

    /// The search as of its last whole generation, with its best answer.
    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint {
            scenario: self.scenario.fingerprint(),
            options: self.options,
            best: self.best().map(|best| layout_rows(self.scenario, best.layout())),
            engine: match &self.engine {
                Engine::Tuned(tuned) => SavedEngine::Tuned(tuned.save()),
                Engine::Classic(classic) => SavedEngine::Classic(classic.save()),
            },
        }
    }

    /// The options that it was started with.
    pub fn options(&self) -> Options {
        self.options
    }

    /// The best answer so far.
    pub fn best(&self) -> Option<&Answer> {
        self.best.as_ref()
    }

    /// The generations finished, the best answer's power, and the mean of the population, whose
    /// layouts need not be stable.
    pub fn progress(&self) -> Progress {
        let population = match &self.engine {
            Engine::Tuned(tuned) => tuned.progress(),
            Engine::Classic(classic) => classic.progress(),
        };
        Progress::new(population.work, self.best().map_or(0.0, Answer::power), population.mean)
    }

    /// Whether the budget is spent, or there is nothing to search.
    pub fn is_over(&self, control: &dyn Control) -> bool {
        let is_futile = match &self.engine {
            Engine::Tuned(tuned) => tuned.is_futile(),
            Engine::Classic(_) => self.scenario.free_tiles().next().is_none(),
        };
        is_futile || control.is_over(self.progress().work)
    }

    /// Breeds one generation, and says whether that gave a better answer.
    pub fn step(&mut self, control: &dyn Control) -> bool {
        if self.is_over(control) {
            return false;
        }
        let to_beat = self.best().map_or(-1.0, Answer::power);
        let found = match &mut self.engine {
            Engine::Tuned(tuned) => tuned.step(control),
            Engine::Classic(classic) => classic.step(to_beat, control),
        };
        found.filter(|found| found.power() > to_beat).map(|found| self.best = Some(found)).is_some()
    }
}
