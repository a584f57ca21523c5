//! Spreads a budget evenly over the steps that are left.

/// The share of the budget to plan for. The rest covers a machine that slows down near the end.
const AIM: f64 = 0.975;
/// The weight that the moving averages lose at each step.
const DECAY: f64 = 1.0 / 128.0;

/// Learns what a unit of effort costs, as a share of the budget.
#[derive(Default)]
pub(crate) struct Pace {
    /// The share that was spent when the last step began, and that step's effort.
    last: Option<(f64, f64)>,
    recent_cost: f64,
    recent_effort: f64,
}

impl Pace {
    /// The effort that each step from `depth` to `full_depth` can have, if they and the budget have limits.
    pub fn allowance(&mut self, spent: f64, depth: usize, full_depth: usize) -> Option<f64> {
        if full_depth == usize::MAX {
            return None;
        }
        if let Some((before, effort)) = self.last.take() {
            self.recent_cost = self.recent_cost * (1.0 - DECAY) + (spent - before);
            self.recent_effort = self.recent_effort * (1.0 - DECAY) + effort;
        }
        let share = (AIM - spent).max(0.0) / (full_depth - depth).max(1) as f64;
        (self.recent_cost > 0.0).then(|| share * self.recent_effort / self.recent_cost)
    }

    /// Notes a step that began when `spent` was gone.
    pub fn record(&mut self, spent: f64, effort: f64) {
        self.last = Some((spent, effort));
    }
}
