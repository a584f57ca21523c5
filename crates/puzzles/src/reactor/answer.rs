//! A layout that has been accepted by the referee.

use gridsmith_run::Control;
use serde::Serialize;

use crate::reactor::referee::judge_unless;
use crate::reactor::{Layout, Scenario};

/// After time is up, a proof may still run this many ticks of one part. That is under a second, and
/// enough for any of the game's maps unless the scenario asks for a longer run than usual.
const GRACE: u64 = 30_000_000;

/// A legal, stable layout, with the power that the referee measured.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Answer {
    layout: Layout,
    power: f64,
}

impl Answer {
    /// The only way to make an answer.
    pub(super) fn prove(
        scenario: &Scenario,
        layout: Layout,
        control: &dyn Control,
    ) -> Option<Self> {
        let parts = layout.values().iter().flatten().count() as u64;
        let give_up = |ticks: u32| u64::from(ticks) * parts > GRACE && control.should_stop();
        let power = judge_unless(scenario, &layout, give_up).ok()??.outcome.score()?;
        Some(Self { layout, power })
    }

    /// What to build.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Its mean power per tick.
    pub fn power(&self) -> f64 {
        self.power
    }
}
