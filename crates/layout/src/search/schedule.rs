//! What each generation does: its epoch, its phase and its effort.

use gridsmith_evolve::{Epochs, Replacement, Selection, Settings};
use serde::{Deserialize, Serialize};

use super::options::Options;
use crate::{Phase, Stage, Tuning};

/// An epoch has at least this many generations.
const FEWEST_GENERATIONS: f64 = 10.0;
/// Culls come in this first share of annealing. Later it is too cold to recover from one.
const CULLING: f64 = 2.0 / 3.0;
/// A generation of refining takes this share of its epoch, within one and five slices. It has room for several runs,
/// whose costs then even out between threads.
const REFINING_SHARE: f64 = 1.0 / 40.0;
const MOST_REFINING_SLICES: u64 = 5;
/// The wait for a slow referee is at most this many times the effort so far.
const EARLY_WAIT: u64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Schedule {
    epochs: Epochs,
    /// The effort of the generation that it was last advanced to.
    slice: u64,
    /// The culls of this epoch that are past, and the generations since the last.
    culls: u32,
    since_cull: u32,
    /// The effort so far, and that at which the referee is next asked.
    #[serde(default)]
    effort: u64,
    #[serde(default)]
    next_verdict: u64,
}

fn epoch_length(tuning: &Tuning, number: u32) -> f64 {
    let first = tuning.first_epoch.max(FEWEST_GENERATIONS * tuning.slice as f64);
    (first * tuning.growth.powf(number.into())).min(tuning.longest_epoch.max(first))
}

impl Schedule {
    pub fn new(tuning: &Tuning) -> Self {
        let epochs = Epochs::new(epoch_length(tuning, 0));
        Self { epochs, slice: 0, culls: 0, since_cull: 0, effort: 0, next_verdict: 0 }
    }

    /// Moves on to the next generation, given the share of the budget that is `spent`.
    pub fn advance(&mut self, tuning: &Tuning, spent: f64) -> Stage {
        if self.is_verdict_due() {
            let wait = tuning.referee_interval.min(self.effort.saturating_mul(EARLY_WAIT));
            self.next_verdict = self.effort.saturating_add(wait);
        }
        let before = self.epochs.number();
        self.epochs.advance(self.slice as f64, spent, |number| epoch_length(tuning, number));
        if self.epochs.number() != before {
            self.culls = 0;
        }
        let (position, refining) = (self.epochs.position(), tuning.probing + tuning.annealing);
        let probing =
            if tuning.probes_at_first || self.epochs.number() > 0 { tuning.probing } else { 0.0 };
        let (phase, progress) = if position < probing {
            (Phase::Probe, position / probing)
        } else if position < refining {
            (Phase::Anneal, (position - probing) / (tuning.annealing + (tuning.probing - probing)))
        } else {
            (Phase::Refine, (position - refining) / (1.0 - refining).max(1e-9))
        };

        let due = ((progress / CULLING * f64::from(tuning.culls)) as u32).min(tuning.culls);
        let is_cull = phase == Phase::Anneal && due > self.culls && self.since_cull >= 2;
        self.since_cull = self.since_cull.saturating_add(1);
        if is_cull {
            (self.culls, self.since_cull) = (due, 0);
        }
        self.slice = match phase {
            // Half of the threads idle during a cull, so it is kept short.
            _ if is_cull => tuning.slice / 4,
            Phase::Refine => ((self.epochs.length() * REFINING_SHARE) as u64)
                .clamp(tuning.slice, tuning.slice.saturating_mul(MOST_REFINING_SLICES)),
            _ => tuning.slice,
        };
        self.effort = self.effort.saturating_add(self.slice);
        Stage {
            epoch: self.epochs.number(),
            epoch_effort: self.epochs.length(),
            phase,
            progress,
            effort_left: self.slice.max(1),
            is_cull,
            since_cull: self.since_cull,
            ..Stage::default()
        }
    }

    /// Whether the generation that it was last advanced to ends with the referee.
    pub fn is_verdict_due(&self) -> bool {
        self.effort >= self.next_verdict
    }

    pub fn is_last_epoch(&self) -> bool {
        self.epochs.is_last()
    }
}

/// How the population is bred at a stage.
pub(crate) fn settings(options: Options, stage: &Stage) -> Settings {
    let settings = Settings::default().with_seed(options.seed).with_population(options.population);
    if stage.is_cull {
        return settings
            .with_replacement(Replacement::Generational { elites: options.population / 2 })
            .with_selection(Selection::Rank { pressure: 4.0 })
            .with_crossover_rate(0.0);
    }
    settings.with_replacement(Replacement::Parent).with_selection(Selection::Rank { pressure: 3.0 })
}
