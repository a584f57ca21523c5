//! A search that can be stepped, watched and saved.

use std::sync::Arc;

use gridsmith_run::{Budget, Control, Progress, StopReason};
use serde::{Deserialize, Serialize};

use super::answer::MostPower;
use super::classic::{self, Classic};
use super::tuned::{self, Tuned};
use super::{Answer, Options};
use crate::genetic::{Exchange, GeneticSearch, Method, SearchError, private};
use crate::reactor::rules::scenario::count_cells;
use crate::reactor::{Layout, Role, Scenario, layout_rows, read_layout};
use crate::standings::Standings;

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
    fingerprint: String,
    options: Options,
    best: Option<Vec<String>>,
    /// A better one, from a generation that was broken off.
    #[serde(default)]
    unsettled: Option<Vec<String>>,
    engine: SavedEngine,
}

/// A search under way. [`GeneticSearch`] steps and saves it.
pub struct Search<'a> {
    scenario: &'a Scenario,
    options: Options,
    engine: Engine<'a>,
    standings: Standings<Answer, MostPower>,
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
        let best = Answer::prove(scenario, layout, &Budget::unlimited());
        let mut search = Self::start(scenario, options, None)?;
        search.standings.set(Vec::from_iter(best), Vec::new());
        Ok(search)
    }

    /// Carries on from a checkpoint. Under a budget of work it ends as an unbroken search would.
    pub fn resume(scenario: &'a Scenario, checkpoint: Checkpoint) -> Result<Self, SearchError> {
        if checkpoint.fingerprint != scenario.fingerprint() {
            return Err(SearchError::OtherProblem);
        }
        let prove = |rows: Vec<String>| {
            let layout = read_layout(scenario, &rows.join("\n")).ok();
            layout
                .and_then(|layout| Answer::prove(scenario, layout, &Budget::unlimited()))
                .ok_or(SearchError::Damaged)
        };
        let best = checkpoint.best.into_iter().map(prove).collect::<Result<_, _>>()?;
        let unsettled = checkpoint.unsettled.into_iter().map(prove).collect::<Result<_, _>>()?;
        let mut search = Self::start(scenario, checkpoint.options, Some(checkpoint.engine))?;
        search.standings.set(best, unsettled);
        Ok(search)
    }

    fn start(
        scenario: &'a Scenario,
        options: Options,
        saved: Option<SavedEngine>,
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
        Ok(Self { scenario, options, engine: engine?, standings: Standings::new(MostPower) })
    }

    /// The best answer so far.
    pub fn best(&self) -> Option<&Answer> {
        self.standings.shown().first()
    }

    fn generations(&self) -> u64 {
        match &self.engine {
            Engine::Tuned(tuned) => tuned.evolution.state().generations(),
            Engine::Classic(classic) => classic.evolution.state().generations(),
        }
    }
}

impl private::Sealed for Search<'_> {}

impl GeneticSearch for Search<'_> {
    const PUZZLE: &'static str = "reactor";
    type Options = Options;
    type Checkpoint = Checkpoint;

    fn options(&self) -> Options {
        self.options
    }

    fn checkpoint(&self) -> Checkpoint {
        let rows = |answer: &Answer| layout_rows(self.scenario, answer.layout());
        Checkpoint {
            fingerprint: self.scenario.fingerprint(),
            options: self.options,
            best: self.standings.settled().first().map(rows),
            unsettled: self.standings.unsettled().next().map(rows),
            engine: match &self.engine {
                Engine::Tuned(tuned) => SavedEngine::Tuned(tuned.save()),
                Engine::Classic(classic) => SavedEngine::Classic(classic.save()),
            },
        }
    }

    fn progress(&self) -> Progress {
        let mut progress = match &self.engine {
            Engine::Tuned(tuned) => tuned.evolution.progress(),
            Engine::Classic(classic) => classic.evolution.progress(),
        };
        progress.best = self.best().map_or(0.0, Answer::power);
        progress
    }

    /// It is [finished](StopReason::Finished) if there is no tile to build on, or no way to make power.
    fn stop_reason(&self, control: &dyn Control) -> Option<StopReason> {
        let (is_futile, reason) = match &self.engine {
            Engine::Tuned(tuned) => (tuned.is_futile(), tuned.evolution.stop_reason(control)),
            Engine::Classic(classic) => {
                (classic.is_futile(), classic.evolution.stop_reason(control))
            }
        };
        is_futile.then_some(StopReason::Finished).or(reason)
    }

    fn seek(&mut self, control: &dyn Control) -> bool {
        if self.stop_reason(control).is_some() {
            return false;
        }
        let (before, best) = (self.generations(), self.standings.settled().first());
        let found = match &mut self.engine {
            Engine::Tuned(tuned) => tuned.step(control),
            Engine::Classic(classic) => classic.step(best.map_or(-1.0, Answer::power), control),
        };
        let generations = self.generations();
        self.standings.enter(found, generations > before, generations, control)
    }

    fn distribute(&mut self, exchange: Arc<dyn Exchange>) {
        match &mut self.engine {
            Engine::Tuned(tuned) => tuned.evolution.distribute(exchange),
            Engine::Classic(classic) => classic.evolution.distribute(exchange),
        }
    }
}
