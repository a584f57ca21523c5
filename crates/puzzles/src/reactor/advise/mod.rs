//! What to buy next: successive halving over purchases, each weighed by laying its map out again.
//!
//! A count of tiles proposes bundles and guesses their gains. Short searches then try the purchases that might pay back
//! soonest, and longer ones the best of those. A gain is measured over the best layout found without the purchase, so
//! between the rounds those layouts are searched further, and every layout found with a purchase is also tried without.

mod estimate;
mod ledger;
mod offers;
mod shortlist;
mod trial;

use std::collections::VecDeque;

use gridsmith_run::{Control, Progress, StopReason};
#[cfg(feature = "threads")]
use rayon::prelude::*;

pub use self::ledger::Advice;
pub(super) use self::ledger::Holding;
use self::ledger::Ledger;
use self::trial::{Job, Trial, share_spent};
use super::{ReadError, Save, Selling};
use crate::builders::builders;

/// What the trials of one phase are for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    /// Lay out every map with no purchase, or again those whose layouts are poor.
    Survey,
    /// Judge each map's layout, unchanged, with each purchase that could make it earn more.
    Screen,
    /// Search with as many of the most promising purchases as can get this many generations for each tile of their maps.
    Offers(f64),
    /// Search further with no purchase.
    Baselines,
    /// Judge the layouts that are known with other purchases.
    Review,
}

/// Each phase, with the share of the budget at which it ends.
const SCHEDULE: [(Phase, f64); 11] = [
    (Phase::Survey, 0.2),
    (Phase::Survey, 0.26),
    (Phase::Screen, 0.28),
    (Phase::Offers(0.07), 0.52),
    (Phase::Baselines, 0.58),
    (Phase::Offers(0.14), 0.74),
    (Phase::Review, 0.76),
    (Phase::Offers(0.24), 0.88),
    (Phase::Baselines, 0.95),
    (Phase::Review, 0.98),
    (Phase::Review, 1.0),
];

/// All that decides the course of an [`Adviser`], besides the save and the budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AdviceOptions {
    /// Which power earns money.
    pub selling: Selling,
    /// Whether research centres, and batteries if power is sold by hand, may be built over. Profit gives them no
    /// worth, so they are otherwise kept.
    pub clears_buildings: bool,
    /// Fixes every random choice.
    pub seed: u64,
    /// How many searches run side by side.
    pub searches: usize,
}

impl AdviceOptions {
    /// Options that keep a machine with this many cores busy.
    pub fn new(cores: usize) -> Self {
        Self { selling: Selling::default(), clears_buildings: false, seed: 1, searches: cores }
    }

    builders!(
        with_selling(selling: Selling),
        with_clears_buildings(clears_buildings: bool),
        with_seed(seed: u64)
    );
}

/// A search for the purchases that pay back soonest, over all the maps of a save.
///
/// It fits its rounds to the budget, so every step must be given the same control. Its unit of work is a generation of
/// one search, and under a control with no limit it ends after a few thousand. Its steps run on the current rayon pool.
#[derive(Debug)]
pub struct Adviser {
    options: AdviceOptions,
    ledger: Ledger,
    /// How many phases have begun.
    phases: usize,
    queue: VecDeque<Job>,
    running: Vec<Trial>,
    trials: u64,
    work: u64,
}

impl Adviser {
    /// Reads the maps that `save` owns. It does not search yet.
    pub fn new(save: Save, options: AdviceOptions) -> Result<Self, ReadError> {
        let ledger = Ledger::new(save, options.selling, options.clears_buildings)?;
        let (queue, running) = (VecDeque::new(), Vec::new());
        Ok(Self { options, ledger, phases: 0, queue, running, trials: 0, work: 0 })
    }

    /// The purchases that are known to pay, the soonest first. Few of those that gain little are listed, and the best
    /// research and the best new map always are.
    pub fn advice(&self) -> Vec<Advice> {
        self.ledger.advice()
    }

    pub(super) fn holdings(&self) -> &[Holding] {
        &self.ledger.holdings
    }

    pub(super) fn save(&self) -> &Save {
        &self.ledger.save
    }

    /// The generations bred. Both scores are the profit of all maps, as they can be laid out with no purchase.
    pub fn progress(&self) -> Progress {
        let profit = self.ledger.profit();
        Progress::new(self.work, profit, profit)
    }

    /// Why it should go no further, if it should not.
    pub fn stop_reason(&self, control: &dyn Control) -> Option<StopReason> {
        let is_done = self.phases == SCHEDULE.len() && self.is_idle();
        control.stop_reason(self.work).or(is_done.then_some(StopReason::Finished))
    }

    /// Takes each running search a few generations on, and says whether the advice may have changed. It does nothing
    /// once there is a reason to stop.
    pub fn step(&mut self, control: &dyn Control) -> bool {
        if self.stop_reason(control).is_some() {
            return false;
        }
        let now = share_spent(control, self.work);
        if self.is_idle() {
            self.queue = self.next_jobs(now).into();
            self.phases += 1;
        }
        self.launch(now);

        let (work, abreast) = (self.work, self.running.len() as u64);
        #[cfg(feature = "threads")]
        let trials = self.running.par_iter_mut();
        #[cfg(not(feature = "threads"))]
        let trials = self.running.iter_mut();
        self.work += trials.map(|trial| trial.advance(control, work, abreast)).sum::<u64>();

        let mut has_changed = false;
        for trial in &mut self.running {
            has_changed |= self.ledger.record(trial);
        }
        self.running.retain(|trial| !trial.is_over());
        has_changed
    }

    /// Steps until there is a reason to stop, and gives it. It reports to `control` after each step.
    pub fn run(&mut self, control: &dyn Control) -> StopReason {
        loop {
            if let Some(reason) = self.stop_reason(control) {
                return reason;
            }
            self.step(control);
            control.report(self.progress());
        }
    }

    fn is_idle(&self) -> bool {
        self.queue.is_empty() && self.running.is_empty()
    }

    /// The jobs of the next phase, when the share `now` of the budget is spent.
    fn next_jobs(&mut self, now: f64) -> Vec<Job> {
        let (phase, end) = SCHEDULE[self.phases];
        let jobs = match phase {
            Phase::Survey => self.ledger.surveys(),
            Phase::Screen => {
                self.ledger.gather_offers();
                return self.ledger.screenings();
            }
            Phase::Offers(effort) => {
                let mut room = (end - now) / now * self.work as f64;
                let fits = |job: &Job| {
                    let has_room = room > 0.0;
                    room -= effort * job.weight;
                    has_room
                };
                self.ledger.searches().into_iter().take_while(fits).collect()
            }
            Phase::Baselines => self.ledger.baselines(),
            Phase::Review => return self.ledger.reviews(),
        };
        // With cores to spare, a job is run from several seeds.
        jobs.repeat((self.options.searches / 2 / jobs.len().max(1)).max(1))
    }

    /// Starts jobs until enough are running. Each gets its share of what is left of the phase.
    fn launch(&mut self, now: f64) {
        let (phase, end) = SCHEDULE[self.phases - 1];
        if now >= end && matches!(phase, Phase::Offers(_) | Phase::Baselines) {
            self.queue.clear();
        }
        let abreast = self.options.searches.max(1);
        while self.running.len() < abreast
            && let Some(job) = self.queue.pop_front()
        {
            let left = (end - now).max(0.0);
            let taken: f64 = self.running.iter().map(|it| (it.end() - now).max(0.0)).sum();
            let weights = self.queue.iter().fold(job.weight, |sum, job| sum + job.weight);
            let length = (left * abreast as f64 - taken) * job.weight / weights.max(1.0);
            self.trials += 1;
            let seed = self.options.seed.wrapping_mul(1 << 20).wrapping_add(self.trials);
            self.running.push(self.ledger.trial(job, seed, now..now + length.clamp(0.0, left)));
        }
    }
}
