//! Designs that the referee has passed, and how they rank.

use std::cmp::Ordering;

use gridsmith_evolve::Fitness;
use serde::{Deserialize, Serialize};

use crate::ic2::referee::{Cycle, Endless, endless_within};
use crate::ic2::rules::Regime;
use crate::ic2::rules::brief::{Brief, Goal};
use crate::ic2::rules::design::{COLUMNS, Design, Layout, ROWS};
use crate::ic2::simulate::may_be_stable;
use crate::standings::Podium;

/// Alternatives differ in at least this share of their parts, however they are mirrored.
const DISTINCT: f64 = 0.2;

/// The ticks in which a player's own design has to repeat.
const OWN_TICK_LIMIT: u64 = 200_000;

/// The goal's figure and two that break ties, each the greater the better.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct Merit(pub [f64; 3]);

impl Merit {
    /// That of a design that is not proved.
    pub const NONE: Self = Self([f64::MIN; 3]);
}

impl Fitness for Merit {
    fn compare(&self, other: &Self) -> Ordering {
        self.partial_cmp(other).unwrap_or(Ordering::Equal)
    }

    fn score(&self) -> f64 {
        if *self == Self::NONE { 0.0 } else { self.0[0].abs() }
    }
}

/// A design that meets its brief, and that the referee has proved stable.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Answer {
    design: Design,
    run: Endless,
    cycle: Cycle,
    #[serde(skip)]
    pub(super) merit: Merit,
}

impl Answer {
    /// A player's own design as an answer to `brief`, if it is one. It is run in the brief's mode and regime.
    pub fn new(brief: &Brief, mut design: Design) -> Option<Self> {
        design.is_fluid = brief.is_fluid;
        design.pulse = design.pulse.filter(|_| brief.regime == Regime::Pulsed);
        Self::prove(brief, design, OWN_TICK_LIMIT)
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
        let mut answer = Self { design: design.clone(), run, cycle, merit: Merit::NONE };
        answer.merit = answer.merit_for(brief);
        let is_useful =
            if brief.goal == Goal::Cheapest { cycle.rate > 0.0 } else { answer.merit.0[0] > 0.0 };
        (is_useful && others.iter().all(|&rules| passes(rules).is_some())).then_some(answer)
    }

    fn merit_for(&self, brief: &Brief) -> Merit {
        let (layout, rate) = (&self.design.layout, self.rate());
        let thrift = -brief.cost(layout);
        let figures = match brief.goal {
            Goal::Output => [rate, thrift, 0.0],
            Goal::Efficiency => [self.efficiency(), rate, thrift],
            Goal::Cheapest => [thrift, rate, 0.0],
            Goal::FuelBurnt => [self.design.cells() as f64, -(layout.columns() as f64), thrift],
            Goal::Breeding => [self.run.total(|slot| slot.bred), thrift, 0.0],
        };
        // Sums in another order must not break a tie.
        Merit(figures.map(|figure| (figure * 1e5).round() / 1e5))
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
        self.merit.score()
    }

    /// The goal's figure and two that break ties. Of two answers to one brief, the better has the greater array.
    pub fn ranking(&self) -> [f64; 3] {
        self.merit.0
    }

    fn resembles(&self, other: &Self, columns: usize) -> bool {
        let (mine, theirs) = (&self.design.layout, &other.design.layout);
        let parts = mine.counts().values().sum::<usize>();
        (distance(mine, theirs, columns) as f64) < DISTINCT * parts as f64
            || mine.counts() == theirs.counts()
    }
}

/// The slots in which two layouts differ, when one is mirrored to fit the other best.
pub(super) fn distance(one: &Layout, other: &Layout, columns: usize) -> usize {
    let differences = |flip_x: bool, flip_y: bool| {
        let differs = |&slot: &usize| {
            let (y, x) = (slot / columns, slot % columns);
            let (row, column) =
                (if flip_y { ROWS - 1 - y } else { y }, if flip_x { columns - 1 - x } else { x });
            one[y * COLUMNS + x] != other.0[row][column]
        };
        (0..ROWS * columns).filter(differs).count()
    };
    (0..4).map(|flips| differences(flips & 1 == 1, flips & 2 == 2)).min().unwrap_or(0)
}

/// Has places for the best few answers that are unlike one another.
pub(super) struct Distinct {
    pub places: usize,
    pub columns: usize,
}

impl Distinct {
    /// What a design has to beat to get a place among `answers`.
    pub fn floor(&self, answers: &[Answer]) -> Merit {
        answers.get(self.places - 1).map_or(Merit::NONE, |last| last.merit)
    }
}

impl Podium<Answer> for Distinct {
    fn offer(&self, answers: &mut Vec<Answer>, answer: Answer) -> bool {
        let Self { places, columns } = *self;
        let place = answers.partition_point(|other| other.merit >= answer.merit);
        if place >= places || answers[..place].iter().any(|it| it.resembles(&answer, columns)) {
            return false;
        }
        answers.retain(|other| other.merit >= answer.merit || !answer.resembles(other, columns));
        answers.insert(place, answer);
        answers.truncate(places);
        true
    }
}

/// Whether the referee's regime has cells to swap.
pub(super) fn is_swapped(brief: &Brief) -> bool {
    brief.regime == Regime::Swapped
}
