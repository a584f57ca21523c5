//! A search by either method, which can be stepped, watched and saved.

use std::marker::PhantomData;
use std::sync::Arc;

use gridsmith_evolve::Driver;
use gridsmith_layout as layout;
use gridsmith_run::{Budget, Control, Progress, StopReason};

use super::checkpoint::{Checkpoint, Saved};
use super::classic::{self, Classic};
use super::{Options, ranking};
use crate::genetic::{Exchange, GeneticSearch, Method, SearchError, private};
use crate::reactor::presolve::{Reactor, design_of, starts};
use crate::reactor::tuned::Tuned;
use crate::reactor::{Answer, Scenario, layout_rows, read_layout};

#[derive(Debug)]
#[allow(clippy::large_enum_variant, reason = "a search has only one")]
enum Engine {
    Tuned(layout::Search<Reactor>),
    Classic(Driver<Classic>),
}

/// A search under way. [`GeneticSearch`] steps and saves it.
#[derive(Debug)]
pub struct Search<'a> {
    options: Options,
    engine: Engine,
    scenario: PhantomData<&'a Scenario>,
}

impl<'a> Search<'a> {
    /// A search from the scenario's start, or else from nothing but the locked parts.
    pub fn new(scenario: &'a Scenario, options: Options) -> Result<Self, SearchError> {
        Self::owning(scenario.clone(), options)
    }

    /// Carries on from a checkpoint. Under a budget of work it ends as an unbroken search would.
    pub fn resume(scenario: &'a Scenario, checkpoint: Checkpoint) -> Result<Self, SearchError> {
        Self::resume_owning(scenario.clone(), checkpoint)
    }

    /// As [`new`](Self::new), for a search that borrows nothing.
    pub fn owning(scenario: Scenario, options: Options) -> Result<Self, SearchError> {
        Self::start(scenario, options, Tuned::default(), None, Default::default())
    }

    /// As [`owning`](Self::owning), with other numbers. This is for their tuner.
    #[cfg(feature = "testing")]
    #[doc(hidden)]
    pub fn tuned(scenario: Scenario, options: Options, tuned: Tuned) -> Result<Self, SearchError> {
        Self::start(scenario, options, tuned, None, Default::default())
    }

    /// As [`resume`](Self::resume), for a search that borrows nothing.
    pub fn resume_owning(scenario: Scenario, checkpoint: Checkpoint) -> Result<Self, SearchError> {
        let Checkpoint { fingerprint, options, best, unsettled, engine } = checkpoint;
        if fingerprint != scenario.fingerprint() {
            return Err(SearchError::OtherProblem);
        }
        let prove = |rows: Vec<String>| {
            let layout = read_layout(&scenario, &rows.join("\n")).ok();
            layout
                .and_then(|it| Answer::prove(&scenario, it, &Budget::unlimited()))
                .ok_or(SearchError::Damaged)
        };
        let [best, unsettled] =
            [best, unsettled].map(|it| it.into_iter().map(prove).collect::<Result<_, _>>());
        Self::start(scenario, options, Tuned::default(), Some(engine), [best?, unsettled?])
            .map_err(|_| SearchError::Damaged)
    }

    fn start(
        scenario: Scenario,
        options: Options,
        tuned: Tuned,
        saved: Option<Saved>,
        [settled, unsettled]: [Vec<Answer>; 2],
    ) -> Result<Self, SearchError> {
        let Options { method, seed, population } = options;
        if population < 2 {
            return Err(SearchError::Population(population));
        }
        let classic = |scenario, saved| classic::driver(scenario, (seed, population), saved);
        let mut known = starts(&scenario);
        known.extend(settled.iter().chain(&unsettled).map(|it| it.layout().clone()));
        let mut designs: Vec<_> = known.iter().map(design_of).collect();
        let reactor = |scenario| Reactor::new(scenario, tuned);
        let tuned = |reactor: Reactor, generations, members| {
            // A start that explodes may do with less heat.
            designs.extend(
                reactor
                    .space
                    .start()
                    .filter(|_| reactor.floor.is_none())
                    .map(|it| it.to_vec().into()),
            );
            let options = layout::Options::default().with_seed(seed).with_population(population);
            layout::Search::from_designs(reactor, options, generations, members, designs)
        };
        let engine = match (method, saved) {
            (Method::Classic, None) => {
                // It is a baseline, so it gets no layout but the player's and the locked parts.
                let given = known
                    .into_iter()
                    .filter(|it| scenario.start().is_some() || it == scenario.kept());
                let prove = |layout| Answer::prove(&scenario, layout, &Budget::unlimited());
                let first = given.take(2).filter_map(prove).collect();
                Engine::Classic(classic(scenario, None)?.with_answers(first, Vec::new()))
            }
            (Method::Classic, Some(Saved::Classic { population })) => Engine::Classic(
                classic(scenario, Some(population))?.with_answers(settled, unsettled),
            ),
            (Method::Tuned, None) => Engine::Tuned(tuned(reactor(scenario)?, 0, Vec::new())?),
            (Method::Tuned, Some(Saved::Layout(saved))) => {
                Engine::Tuned(layout::Search::resume(reactor(scenario)?, *saved)?)
            }
            (Method::Tuned, Some(Saved::Tuned { population })) => {
                let reactor = reactor(scenario)?;
                let members = population.members().map(|it| it.genome.migrated(&reactor)).collect();
                Engine::Tuned(tuned(reactor, population.generations(), members)?)
            }
            _ => return Err(SearchError::Damaged),
        };
        Ok(Self { options, engine, scenario: PhantomData })
    }

    /// The scenario that it is for.
    pub fn scenario(&self) -> &Scenario {
        match &self.engine {
            Engine::Tuned(search) => &search.game().scenario,
            Engine::Classic(driver) => &driver.task().scenario,
        }
    }

    /// The best answer so far.
    pub fn best(&self) -> Option<&Answer> {
        match &self.engine {
            Engine::Tuned(search) => search.best(),
            Engine::Classic(driver) => driver.answers().first(),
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
        let rows = |answer: &Answer| layout_rows(self.scenario(), answer.layout());
        let (engine, best, unsettled) = match &self.engine {
            Engine::Tuned(search) => (Saved::Layout(search.checkpoint().into()), None, None),
            Engine::Classic(driver) => (
                Saved::Classic { population: driver.evolution().state().clone() },
                driver.settled().first().map(rows),
                driver.unsettled().next().map(rows),
            ),
        };
        Checkpoint {
            fingerprint: self.scenario().fingerprint(),
            options: self.options,
            best,
            unsettled,
            engine,
        }
    }

    fn progress(&self) -> Progress {
        let (work, mean) = match &self.engine {
            Engine::Tuned(search) => {
                let converted: f32 =
                    search.population().map(|(_, score, _)| ranking::converted(&score)).sum();
                let mean = search.game().model.economy.worth(converted.into())
                    / self.options.population as f64;
                (search.progress().work, mean)
            }
            Engine::Classic(driver) => (driver.generations(), driver.evolution().progress().mean),
        };
        Progress::new(work, self.best().map_or(0.0, Answer::worth), mean)
    }

    /// It is [finished](StopReason::Finished) if there is no tile to build on, or no way to gain by the goal.
    fn stop_reason(&self, control: &dyn Control) -> Option<StopReason> {
        match &self.engine {
            Engine::Tuned(search)
                if search.game().forecast.expected == 0.0 && !search.game().is_limited =>
            {
                Some(StopReason::Finished)
            }
            Engine::Tuned(search) => search.stop_reason(control),
            Engine::Classic(driver) => driver.stop_reason(control),
        }
    }

    fn seek(&mut self, control: &dyn Control) -> bool {
        self.stop_reason(control).is_none()
            && match &mut self.engine {
                Engine::Tuned(search) => search.step(control),
                Engine::Classic(driver) => driver.step(control),
            }
    }

    fn distribute(&mut self, exchange: Arc<dyn Exchange>) {
        match &mut self.engine {
            Engine::Tuned(search) => search.distribute(exchange),
            Engine::Classic(driver) => driver.distribute(exchange),
        }
    }
}
