//! Designs that the referee has accepted, and how they rank.

use serde::Serialize;

use super::referee::{Cycle, Endless, endless_within};
use super::rules::Regime;
use super::rules::brief::{Brief, Goal};
use super::rules::design::Design;
use super::simulate::may_be_stable;

/// The ticks in which a design has to repeat if it is a player's own, or has been accepted before.
pub(super) const LONG_PATIENCE: u64 = 200_000;

/// A design that meets its brief, and that the referee has proved stable.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Answer {
    design: Design,
    run: Endless,
    cycle: Cycle,
    #[serde(skip)]
    ranking: [f64; 3],
}

impl Answer {
    /// A player's own design as an answer to `brief`, if it is one. It is run in the brief's mode and regime.
    pub fn new(brief: &Brief, mut design: Design) -> Option<Self> {
        design.is_fluid = brief.is_fluid;
        design.pulse = design.pulse.filter(|_| brief.regime == Regime::Pulsed);
        Self::prove(brief, design, LONG_PATIENCE)
    }

    /// Runs `design` for at most `patience` ticks under each set of rules.
    pub(super) fn prove(brief: &Brief, design: Design, patience: u64) -> Option<Self> {
        if !brief.allows(&design.layout) || brief.is_heat_neutral && !design.is_heat_neutral() {
            return None;
        }
        let may_pass = |&rules| {
            may_be_stable(&design, &brief.pack, (rules, brief.regime), brief.hull_limit, patience)
        };
        if !brief.rule_sets().iter().all(may_pass) {
            return None;
        }
        let passes = |rules| {
            let run = endless_within(&design, &brief.pack, rules, brief.regime, patience);
            let (cycle, limits) = (run.cycle()?, brief.swapping);
            let is_within = brief.allows_hull(run.hull_peak, run.hull_capacity)
                && cycle.swaps.slack.is_none_or(|slack| slack >= limits.least_slack.into())
                && cycle.swaps.per_hour <= limits.most_per_hour;
            is_within.then_some((run, cycle))
        };
        let (&first, others) = brief.rule_sets().split_first()?;
        let (run, cycle) = passes(first).filter(|(_, cycle)| brief.allows_rate(cycle.rate))?;
        let mut answer = Self { design: design.clone(), run, cycle, ranking: [0.0; 3] };
        answer.ranking = answer.ranking_for(brief);
        let is_useful =
            if brief.goal == Goal::Cheapest { cycle.rate > 0.0 } else { answer.ranking[0] > 0.0 };
        (is_useful && others.iter().all(|&rules| passes(rules).is_some())).then_some(answer)
    }

    fn ranking_for(&self, brief: &Brief) -> [f64; 3] {
        let (layout, rate) = (&self.design.layout, self.rate());
        let cost = brief.cost(layout);
        let figures = match brief.goal {
            Goal::Output => [rate, -cost, 0.0],
            Goal::Efficiency => [self.efficiency(), rate, -cost],
            Goal::Cheapest => [-cost, rate, 0.0],
            Goal::FuelBurnt => [self.design.cells() as f64, -(layout.columns() as f64), -cost],
            Goal::Breeding => [self.run.total(|slot| slot.bred), -cost, 0.0],
        };
        // Sums in another order must not break a tie.
        figures.map(|figure| (figure * 1e5).round() / 1e5)
    }

    /// The design, with the heat to start from, its clock and its thresholds.
    pub fn design(&self) -> &Design {
        &self.design
    }

    /// Its endless run in the brief's regime, under the first of the brief's rules.
    pub fn run(&self) -> &Endless {
        &self.run
    }

    /// Its mean output, in EU/t or HU/t.
    pub fn rate(&self) -> f64 {
        self.cycle.rate
    }

    /// Its output for each cell, while it is on.
    pub fn efficiency(&self) -> f64 {
        self.design.efficiency(self.rate() / self.design.pulse.map_or(1.0, |pulse| pulse.uptime()))
    }

    /// The figure that the brief's goal is about: output, efficiency, cost, cells or rods an hour.
    pub fn score(&self) -> f64 {
        self.ranking[0].abs()
    }

    /// The goal's figure and two that break ties. Of two answers to one brief, the better has the greater array.
    pub fn ranking(&self) -> [f64; 3] {
        self.ranking
    }
}
