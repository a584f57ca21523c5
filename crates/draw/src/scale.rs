//! An axis's range, and its round ticks.

use crate::Axis;
use crate::figures::figure;

/// About this many steps fill an axis.
const STEPS: f64 = 7.0;
/// The powers of ten at which a label needs no exponent.
const PLAIN: std::ops::Range<f64> = -3.0..36.0;

/// A range of a few round steps.
pub struct Scale {
    is_logarithmic: bool,
    /// A linear scale counts in units of this power of ten, so that the widest range does not overflow.
    exponent: i32,
    low: f64,
    step: f64,
    steps: u32,
}

impl Scale {
    /// The scale that holds all `values`, which the axis must [show](Axis::shows).
    pub fn new(axis: &Axis, values: impl Iterator<Item = f64> + Clone) -> Self {
        let is_logarithmic = axis.is_logarithmic;
        let magnitude = values.clone().map(f64::abs).fold(0.0, f64::max).log10().floor();
        let is_plain = is_logarithmic || PLAIN.contains(&magnitude) || magnitude.is_infinite();
        let exponent = if is_plain { 0 } else { magnitude.max(-307.0) as i32 };
        let unscaled = Self { is_logarithmic, exponent, low: 0.0, step: 1.0, steps: 1 };

        let values = values.map(|value| unscaled.in_units(value));
        let least = values.clone().reduce(f64::min).unwrap_or(0.0);
        let most = values.reduce(f64::max).unwrap_or(1.0);
        let is_flat = most - least <= most.abs() * 1e-9;
        let width = if is_flat { most.abs().max(1.0) } else { most - least };
        let rough = (width / STEPS).max(if is_logarithmic { 1.0 } else { 0.0 });
        let unit = 10_f64.powf(rough.log10().floor());
        let step = [1.0, 2.0, 5.0].into_iter().find(|it| it * unit >= rough).unwrap_or(10.0) * unit;
        let low = (least / step).floor() * step;
        Self { low, step, steps: (((most - low) / step).ceil() as u32).max(1), ..unscaled }
    }

    fn in_units(&self, value: f64) -> f64 {
        if self.is_logarithmic { value.log10() } else { value / 10_f64.powi(self.exponent) }
    }

    /// Where `value` lies, from 0 to 1.
    pub fn share(&self, value: f64) -> f32 {
        ((self.in_units(value) - self.low) / (self.step * f64::from(self.steps))) as f32
    }

    /// Each tick's share and label.
    pub fn ticks(&self) -> Vec<(f32, String)> {
        let values = (0..=self.steps).map(|tick| self.low + self.step * f64::from(tick));
        let mut labels: Vec<String> = values.clone().map(|value| self.label(value)).collect();
        // The ticks of a narrow range differ only past the digits that a figure has.
        if labels.windows(2).any(|pair| pair[0] == pair[1]) {
            let decimals = -self.step.log10().floor() as usize;
            labels =
                values.map(|value| self.with_exponent(format!("{value:.decimals$}"))).collect();
        }
        (0..=self.steps).map(|tick| tick as f32 / self.steps as f32).zip(labels).collect()
    }

    fn label(&self, value: f64) -> String {
        match self.is_logarithmic {
            true if PLAIN.contains(&value) => figure(10_f64.powf(value)),
            true => format!("1e{value:.0}"),
            false => self.with_exponent(figure(value)),
        }
    }

    fn with_exponent(&self, digits: String) -> String {
        let is_plain = self.exponent == 0 || digits == "0";
        if is_plain { digits } else { format!("{digits}e{}", self.exponent) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_finite_range_gets_distinct_round_ticks_around_it() {
        for (is_logarithmic, values, first, last) in [
            (false, [0.0, 1.2e6], "0", "1,200,000"),
            (false, [1e12, 6.5e12], "1 trillion", "7 trillion"),
            (false, [-1e308, 1e308], "-1e308", "1e308"),
            (false, [f64::MIN, f64::MAX], "-2e308", "2e308"),
            (false, [0.0, 2.5e-9], "0", "2.5e-9"),
            (false, [1e10, 1e10 + 500.0], "10000000000", "10000000500"),
            (false, [0.0, 0.0], "0", "0.2"),
            (true, [0.02, 3000.0], "0.01", "10,000"),
            (true, [5e-324, f64::MAX], "1e-400", "1e400"),
        ] {
            let axis = Axis { is_logarithmic, ..Axis::default() };
            let scale = Scale::new(&axis, values.into_iter());
            let ticks = scale.ticks();
            assert_eq!([&ticks[0].1, &ticks[ticks.len() - 1].1], [first, last]);
            assert!(ticks.windows(2).all(|pair| pair[0].1 != pair[1].1), "{ticks:?}");
            assert!(values.iter().all(|&value| (0.0..=1.0).contains(&scale.share(value))));
        }
    }
}
