//! Restarts of growing length, for a budget whose size is not known.

/// An epoch that would take more than this share of what is left of the budget takes it all.
const LAST_SHARE: f64 = 0.4;

/// Divides a budget into *epochs*, each of which is one pass through a schedule such as a fall in temperature.
///
/// The first is short, so that there is soon a fair answer, and each of the next is longer, up to a limit. If the
/// budget has an end, the last epoch ends with it. If it has none, as with only a stop flag, epochs go on for ever.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Epochs {
    number: u32,
    position: f64,
    /// The effort that this epoch is expected to take.
    length: f64,
    is_last: bool,
    /// The share of the budget that was spent when last asked.
    spent: f64,
    /// The effort since the share was `origin`, from which the effort that is left is guessed.
    effort: f64,
    origin: f64,
}

impl Epochs {
    /// The start of a first epoch that takes this much effort, in any unit.
    pub fn new(length: f64) -> Self {
        let length = length.max(1.0);
        Self {
            number: 0,
            position: 0.0,
            length,
            is_last: false,
            spent: 0.0,
            effort: 0.0,
            origin: 0.0,
        }
    }

    /// How many epochs are over.
    pub fn number(&self) -> u32 {
        self.number
    }

    /// How much of this epoch has passed, from 0 to 1.
    pub fn position(&self) -> f64 {
        self.position.clamp(0.0, 1.0)
    }

    /// The effort that this epoch is expected to take.
    pub fn length(&self) -> f64 {
        self.length.max(1.0)
    }

    /// Whether this epoch ends with the budget.
    pub fn is_last(&self) -> bool {
        self.is_last
    }

    /// Moves on by `effort`, after which the share `spent` of the budget is gone. If a new epoch begins,
    /// `length_of` its number is the effort that it should take.
    pub fn advance(&mut self, effort: f64, spent: f64, length_of: impl FnOnce(u32) -> f64) {
        self.effort += effort;
        if spent < self.spent {
            // The search was resumed with a new budget, which may have no end.
            (self.spent, self.origin) = (spent, spent);
            (self.effort, self.is_last) = (0.0, false);
        }
        let by_budget = (1.0 - self.position) * (spent - self.spent) / (1.0 - self.spent).max(1e-9);
        let by_effort = if self.is_last { 0.0 } else { effort / self.length() };
        self.position += by_budget.max(by_effort);
        self.spent = spent;
        if self.position >= 1.0 && spent < 1.0 {
            self.number = self.number.saturating_add(1);
            self.position = 0.0;
            let left = self.effort * (1.0 - spent) / (spent - self.origin).max(1e-30);
            let length = length_of(self.number);
            self.is_last = self.effort > 0.0 && length > LAST_SHARE * left;
            self.length = if self.is_last { left } else { length };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The steps in each epoch.
    fn lengths(epochs: &mut Epochs, steps: u32, spent: impl Fn(u32) -> f64) -> Vec<u32> {
        let mut lengths = Vec::new();
        for step in 1..=steps {
            lengths.resize(epochs.number() as usize + 1, 0);
            lengths[epochs.number() as usize] += 1;
            epochs.advance(1.0, spent(step), |number| 8.0 * 4_f64.powi(number.min(2) as i32));
        }
        lengths
    }

    #[test]
    fn epochs_grow_and_the_last_ends_with_the_budget() {
        let cases: [(u32, &[u32]); 3] = [(4, &[4]), (60, &[8, 52]), (400, &[8, 32, 128, 232])];
        for (steps, expected) in cases {
            let mut epochs = Epochs::new(8.0);
            let spent = |step| f64::from(step) / f64::from(steps);
            assert_eq!(lengths(&mut epochs, steps, spent), expected);
            assert!(epochs.position() > 0.999);
        }
    }

    #[test]
    fn without_a_limit_they_go_on_even_after_a_last_one() {
        let mut epochs = Epochs::new(8.0);
        assert_eq!(lengths(&mut epochs.clone(), 300, |_| 0.0), [8, 32, 128, 128, 4]);
        lengths(&mut epochs, 30, |step| f64::from(step) / 60.0);
        assert!(epochs.is_last());
        assert_eq!(lengths(&mut epochs, 100, |_| 0.0).len(), 3);
    }
}
