//! A layout that has been accepted by the referee.

use gridsmith_run::Control;
use serde::Serialize;

use crate::reactor::referee::judge_unless;
use crate::reactor::{Goal, Layout, Money, Scenario};

/// After time is up, a proof may still run this many ticks of one part. That is under a second, and
/// enough for any of the game's maps unless the scenario asks for a longer run than usual.
const GRACE: u64 = 30_000_000;

/// A legal, stable layout, with the power and the money that the referee measured.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Answer {
    layout: Layout,
    power: f64,
    worth: f64,
    money: Money,
}

impl Answer {
    /// The only way to make an answer. It must also keep to the scenario's limits on changes, and for research, pay
    /// for its own cells.
    pub(super) fn prove(
        scenario: &Scenario,
        layout: Layout,
        control: &dyn Control,
    ) -> Option<Self> {
        if layout.size() != scenario.size() || !scenario.is_within_limits(&layout) {
            return None;
        }
        let parts = layout.values().iter().flatten().count() as u64;
        let give_up = |ticks: u32| u64::from(ticks) * parts > GRACE && control.should_stop();
        let run = judge_unless(scenario, &layout, give_up).ok()??;
        let (power, money) = (run.outcome.score()?, run.money);
        let worth = scenario.goal().worth(power, money.profit, money.research);
        let is_paid_for = scenario.goal() != Goal::Research || money.profit >= 0.0;
        is_paid_for.then_some(Self { layout, power, worth, money })
    }

    /// What to build.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Its mean power per tick.
    pub fn power(&self) -> f64 {
        self.power
    }

    /// Its power, profit or research per tick, by the scenario's [goal](Scenario::goal).
    pub fn worth(&self) -> f64 {
        self.worth
    }

    /// What it costs and earns.
    pub fn money(&self) -> &Money {
        &self.money
    }
}
