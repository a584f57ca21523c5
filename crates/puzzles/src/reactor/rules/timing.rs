//! How long a layout is run before it is judged.

use serde::Serialize;

use super::ScenarioError;

/// The length of a run: water flows for `prime` ticks, then the cells burn for `ticks`, and the last
/// `window` of those give the power and the drift.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Timing {
    /// Ticks before the cells are placed.
    pub prime: u32,
    /// Ticks with the cells.
    pub ticks: u32,
    /// The last ticks, which are measured.
    pub window: u32,
}

/// The parts of a [`Timing`] that a scenario fixes. The rest follow from the cells of each layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct FixedTiming {
    pub prime: Option<u32>,
    pub ticks: Option<u32>,
    pub window: Option<u32>,
}

impl Timing {
    /// The most ticks that a scenario may ask for.
    pub const MAX_TICKS: u32 = 1_000_000;
    const PRIME: u32 = 100;
    const WINDOWS: u32 = 5;
    /// One cycle of most cells. Shorter runs would not give heat the time to settle.
    const SHORTEST_WINDOW: u32 = 801;
    /// Keeps a run under about a second on the largest map.
    const LONGEST_WINDOW: u32 = 13_000;

    /// The share of the window in which a cell of this lifetime burns.
    #[inline]
    pub(crate) fn duty(&self, lifetime: f64) -> f64 {
        let cycle = (lifetime as u32).saturating_add(1);
        let rests = self.ticks / cycle - (self.ticks - self.window) / cycle;
        f64::from(self.window - rests) / f64::from(self.window)
    }

    /// A window that holds whole cycles of every cell. If that would be too long, it holds whole cycles of the
    /// longest-lived cell that fits.
    fn window_for(lifetimes: impl Iterator<Item = f64> + Clone) -> u32 {
        let cycles = lifetimes
            .filter(|&lifetime| lifetime < f64::from(Self::LONGEST_WINDOW))
            .map(|lifetime| lifetime as u32 + 1);
        let longest = cycles.clone().max().unwrap_or(1);
        let common = (longest..=Self::LONGEST_WINDOW)
            .step_by(longest as usize)
            .find(|length| cycles.clone().all(|cycle| length % cycle == 0));
        Self::SHORTEST_WINDOW.next_multiple_of(common.unwrap_or(longest))
    }
}

impl FixedTiming {
    pub fn check(self) -> Result<Self, ScenarioError> {
        let most_window = self.ticks.unwrap_or(Timing::MAX_TICKS / Timing::WINDOWS);
        for (name, given, least, most) in [
            ("prime", self.prime, 0, Timing::MAX_TICKS),
            ("ticks", self.ticks, 1, Timing::MAX_TICKS),
            ("window", self.window, 1, most_window),
        ] {
            if let Some(given) = given.filter(|given| !(least..=most).contains(given)) {
                return Err(ScenarioError::OutOfRange { name, given, least, most });
            }
        }
        Ok(self)
    }

    pub fn for_lifetimes(self, lifetimes: impl Iterator<Item = f64> + Clone) -> Timing {
        let window = self.window.unwrap_or_else(|| Timing::window_for(lifetimes));
        let ticks = self.ticks.unwrap_or(window * Timing::WINDOWS);
        Timing { prime: self.prime.unwrap_or(Timing::PRIME), ticks, window: window.min(ticks) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_window_holds_whole_cycles_where_it_can() {
        let window = |lifetimes: &[f64]| Timing::window_for(lifetimes.iter().copied());
        assert_eq!(window(&[]), 801);
        assert_eq!(window(&[800.0, 800.0]), 801);
        assert_eq!(window(&[100.0]), 808);
        assert_eq!(window(&[10.0, 100.0]), 1111);
        assert_eq!(window(&[800.0, 1600.0]), 1601);
        assert_eq!(window(&[1e30]), 801);
    }
}
