//! When the bounds run, between the search's generations.
//!
//! All times are guessed from work, in nanoseconds, so that a run repeats. The relaxation's state is too large to
//! save. What is saved is all that decides its course: the time that it was granted, and the cutoffs that it was given.

use std::sync::Arc;

use gridsmith_run::Control;
use serde::{Deserialize, Serialize};

use super::Options;
use super::problem::Problem;
use super::task::Scored;
use crate::genetic::Method;
use crate::railroads::bound::{Bounder, solved_or_not};
use crate::railroads::parameters::bounds::{LATEST_START, QUICK_TIME, SEARCH_RATIO};
use crate::railroads::parameters::local_search::{WORK_PER_CELL, WORK_PER_CHILD};
use crate::railroads::parameters::population::MIGRATION_INTERVAL;
use crate::railroads::parameters::relaxation::{EAGER_RATIO, EAGER_SPAN, PATIENCE, SLICE_TIME};

/// How far the bounds have got.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Proof {
    stages: usize,
    /// The stages' bound, for a solved grid.
    excess: u64,
    /// The last generation after which the stages that were due have all been run.
    pub generation: u64,
    /// Whether the best cost met the bound then.
    pub is_met: bool,
    #[serde(default)]
    relaxation: Grants,
}

/// The relaxation's part of a [`Proof`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Grants {
    /// Its bound, for any grid.
    excess: u64,
    /// All the time that it has been granted.
    time: u64,
    /// Each best excess so far, with the time that had been granted before it.
    cutoffs: Vec<(u64, u64)>,
    /// The generation of the last of those.
    improved: u64,
}

pub struct Prover {
    problem: Arc<Problem>,
    options: Options,
    bounder: Bounder,
    pub proof: Proof,
    /// The cheapest grid that the relaxation has come upon. The classic method, as a baseline, gets none.
    pub rounded: Option<Scored>,
    /// The excess from a stage that was broken off, which a checkpoint leaves out.
    partial: u64,
    /// The time that was granted before the search was resumed.
    lost: u64,
    /// The time of one generation.
    generation_time: u64,
}

impl Prover {
    pub fn new(
        problem: Arc<Problem>,
        options: Options,
        proof: Proof,
        rounded: Option<Scored>,
    ) -> Self {
        let child = match options.method {
            Method::Tuned => {
                25 * (WORK_PER_CHILD + WORK_PER_CELL * super::forest_size(&problem.world))
            }
            Method::Classic => 5 * problem.starts.len() as u64,
        };
        Self {
            bounder: Bounder::new(problem.world.clone(), problem.weights, &problem.tariff),
            problem,
            options,
            lost: proof.relaxation.time,
            proof,
            rounded,
            partial: 0,
            generation_time: child * (options.population * options.islands) as u64,
        }
    }

    pub fn lower_bound(&self) -> u64 {
        let Problem { world, weights, tariff, .. } = &*self.problem;
        let staged = solved_or_not(world, *weights, self.proof.excess.max(self.partial));
        tariff.floor.saturating_add(staged.max(self.proof.relaxation.excess))
    }

    /// The lower of the search's `cost` and that of its own grid.
    pub fn least(&self, cost: u64) -> u64 {
        self.rounded.as_ref().map_or(cost, |rounded| rounded.report.cost.min(cost))
    }

    fn is_proved(&self, cost: u64) -> bool {
        self.options.seeks_proof && self.least(cost) <= self.lower_bound()
    }

    /// Runs the stages that are due after so many `generations`, whose best has this `cost`, and grants the relaxation
    /// its time.
    pub fn catch_up(&mut self, generations: u64, cost: u64, control: &dyn Control) {
        let searched = generations.saturating_mul(self.generation_time);
        while self.options.seeks_proof
            && !self.is_proved(cost)
            && self.bounder.time_of(self.proof.stages).is_some()
        {
            let time: u64 =
                (0..=self.proof.stages).filter_map(|stage| self.bounder.time_of(stage)).sum();
            let is_quick = time < QUICK_TIME || self.proof.stages == 0 && time < 4 * QUICK_TIME;
            if !is_quick
                && (searched < SEARCH_RATIO * time || control.spent(generations) > LATEST_START)
            {
                break;
            }
            self.partial = self.partial.max(self.bounder.run(self.proof.stages, control));
            if control.should_stop() {
                return;
            }
            self.proof.stages += 1;
            self.proof.excess = self.proof.excess.max(self.partial);
        }
        // A budget may end a step at any generation, but these always end one.
        if self.options.seeks_proof
            && (generations == 1 || generations.is_multiple_of(MIGRATION_INTERVAL))
        {
            self.grant(generations, cost.saturating_sub(self.problem.tariff.floor));
        }
        self.proof.generation = generations;
        self.proof.is_met = self.is_proved(cost);
    }

    /// The relaxation gets time once the stages are done, while the search finds nothing better.
    fn grant(&mut self, generations: u64, excess: u64) {
        let Some(needed) = self.bounder.relaxation_time() else { return };
        let grants = &mut self.proof.relaxation;
        if grants.cutoffs.last().is_none_or(|last| excess < last.1) {
            grants.cutoffs.retain(|cutoff| cutoff.0 < grants.time);
            grants.cutoffs.push((grants.time, excess));
            grants.improved = generations;
        }
        if self.bounder.time_of(self.proof.stages).is_some() {
            return;
        }
        let stalled =
            generations.saturating_sub(grants.improved).saturating_mul(self.generation_time);
        let searched = MIGRATION_INTERVAL.saturating_mul(self.generation_time);
        let time = if generations == 1 {
            if needed < QUICK_TIME { QUICK_TIME } else { 0 }
        } else if stalled.saturating_add(QUICK_TIME) < needed / PATIENCE {
            0
        } else if self.options.method == Method::Tuned
            && grants.time < EAGER_SPAN * needed.max(QUICK_TIME)
        {
            searched.saturating_mul(EAGER_RATIO)
        } else {
            searched / SEARCH_RATIO
        };
        grants.time = grants.time.saturating_add(time);
    }

    /// Gives the relaxation a slice of the time that it is owed, and says whether there was any.
    ///
    /// After a resume it starts again. Under a limit on generations it makes up all that it has lost, so that the run
    /// ends as an unbroken one would. Under any other it leaves the search its share.
    pub fn relax(&mut self, cost: u64, control: &dyn Control) -> bool {
        let grants = &mut self.proof.relaxation;
        let has_limit = control.spent(u64::MAX) >= 1.0;
        let granted = if has_limit { grants.time } else { grants.time - self.lost };
        let Some(spent) = self.bounder.relaxed_for().filter(|&it| it < granted) else {
            return false;
        };
        let (earlier, later) =
            grants.cutoffs.split_at(grants.cutoffs.partition_point(|it| it.0 <= spent));
        let until = later.first().map_or(granted, |next| next.0.clamp(spent + 1, granted));
        let cutoff = earlier.last().map_or(u64::MAX, |cutoff| cutoff.1);
        let excess = self.bounder.relax(until.min(spent + SLICE_TIME), cutoff, control);
        grants.excess = grants.excess.max(excess);
        if let Some(grid) =
            self.bounder.take_grid().filter(|_| self.options.method == Method::Tuned)
        {
            // After a resume it meets its earlier grids again.
            let grids = self.rounded.take().into_iter().chain([Scored::new(&self.problem, grid)]);
            self.rounded = grids.min_by_key(|it| it.report.cost);
        }
        self.proof.is_met = self.is_proved(cost);
        true
    }
}
