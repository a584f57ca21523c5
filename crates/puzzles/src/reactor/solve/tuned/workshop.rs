//! One thread's work space: a plant, and the means to settle and measure it as a whole.

use serde::{Deserialize, Serialize};

use super::problem::Problem;
use crate::reactor::simulate::{
    Kind, LANES, Model, Pace, Patch, Plant, Scalar, State, Wide, Window,
};

/// An overloaded pool can never be stable, however slight the overload, so it counts this much more.
const OVERLOADED_POOL: f32 = 0.4;
/// Fault below this is rounding, or a last trace of settling.
const SETTLED: f32 = 2e-3;

/// What a site holds.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Gene {
    pub kind: Kind,
    pub heat: f32,
    pub water: f32,
}

/// How a layout does in its steady state.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Vitals {
    /// The power if all its heat were converted.
    pub power: f32,
    pub sunk: f32,
    pub fault: f32,
    /// The water that could be pumped, as far as that matters.
    pub supply: f32,
}

impl Vitals {
    pub fn net_power(&self) -> f32 {
        self.power - self.sunk
    }

    pub fn converted(&self) -> f32 {
        (self.net_power() - self.fault).max(0.0)
    }
}

/// A layout that the tuned tick finds free of fault. The referee has yet to see it.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Find {
    pub genes: Vec<Gene>,
    pub vitals: Vitals,
}

impl Find {
    pub fn keep_better(best: &mut Option<Self>, other: Option<Self>) {
        let power = |find: &Option<Self>| find.as_ref().map(|find| find.vitals.net_power());
        if power(&other) > power(best) {
            *best = other;
        }
    }
}

pub struct Workshop {
    pub plant: Plant,
    pub near: Window<Wide>,
    pub patches: [Patch; LANES - 1],
    whole: Window<Scalar>,
    supply_weight: f32,
    /// Cells give this many times their heat.
    pub stress: f32,
    /// The power to beat, and the best layout that has beaten it.
    pub to_beat: f32,
    pub find: Option<Find>,
    /// The effort spent on this child so far.
    pub effort: u64,
}

impl Workshop {
    pub fn new(problem: &Problem) -> Self {
        let model = &problem.model;
        Self {
            plant: Plant::new(model),
            near: Window::new(model),
            patches: Default::default(),
            whole: Window::new(model),
            supply_weight: problem.thrift.powi(2),
            stress: 1.0,
            to_beat: 0.0,
            find: None,
            effort: 0,
        }
    }

    pub fn load(&mut self, model: &Model, genes: &[Gene]) {
        for (state, gene) in self.plant.states.iter_mut().zip(genes) {
            *state = State { heat: gene.heat, water: gene.water, ..State::default() };
        }
        self.plant.load(model, genes.iter().map(|gene| gene.kind));
        self.effort += 30 * genes.len() as u64;
    }

    pub fn genes(&self) -> Vec<Gene> {
        let sites = self.plant.kinds().zip(&self.plant.states);
        sites.map(|(kind, state)| Gene { kind, heat: state.heat, water: state.water }).collect()
    }

    /// The vitals as of the last tick.
    pub fn vitals(&self) -> Vitals {
        let (plant, overload) = (&self.plant, self.plant.overload());
        let fault = plant.fault().max(overload.heat) + OVERLOADED_POOL * overload.pools as f32;
        Vitals {
            power: plant.totals.power,
            sunk: plant.sunk,
            fault,
            supply: plant.totals.supply * self.supply_weight,
        }
    }

    /// The effort of one tick of the whole map, as it was at the last settling.
    pub fn tick_effort(&self) -> u64 {
        self.whole.effort()
    }

    /// Ticks the whole map.
    pub fn settle(&mut self, model: &Model, ticks: u32) {
        self.whole.gather_all(model, &self.plant);
        self.effort += 4 * self.whole.effort();
        self.tick_on(model, ticks);
    }

    /// Ticks on after [`settle`](Self::settle), and gives the heat clipped in the last tick.
    fn tick_on(&mut self, model: &Model, ticks: u32) -> f32 {
        let readings =
            self.whole.run::<f32>((), Pace { ticks, push: 0.75, pull: 0.0, stress: self.stress });
        self.whole.scatter(model, &mut self.plant, 0);
        self.effort += u64::from(ticks + 1) * self.whole.effort();
        readings.clipped[0]
    }

    /// Whether the layout has the power for a find, and no pool that rules one out.
    pub fn is_promising(&self) -> bool {
        self.plant.overload().pools == 0 && self.plant.totals.power - self.plant.sunk > self.to_beat
    }

    /// Ticks the whole map for as long as its fault keeps falling. If that vanishes, it may be a find.
    pub fn measure(&mut self, model: &Model) -> Vitals {
        self.settle(model, 8);
        let mut before = f32::INFINITY;
        for _ in 0..24 {
            let clipped = self.tick_on(model, 12);
            let vitals = self.vitals();
            if vitals.fault < SETTLED && clipped < SETTLED / 20.0 {
                if self.is_promising() {
                    self.to_beat = vitals.net_power() * 1.0001;
                    self.find = Some(Find { genes: self.genes(), vitals });
                }
                break;
            }
            if vitals.fault > 0.9 * before {
                break;
            }
            before = vitals.fault;
        }
        self.vitals()
    }
}
