//! A plant with the means to settle and measure it as a whole.

use super::batch::Batch;
use super::{Kind, Model, Pace, Plant, Scalar, State, Window};

/// An overloaded pool can never be stable, however slight the overload, so it counts this much more.
const OVERLOADED_POOL: f32 = 0.4;
/// A violation below this is rounding, or a last trace of settling.
const SETTLED: f32 = 2e-3;
/// The effort of loading one site.
const LOADING_EFFORT: u64 = 30;

/// The heat and the water of one site.
pub type Levels = [f32; 2];

/// How a layout does in its steady state.
#[derive(Clone, Copy, Debug, Default)]
pub struct Metrics {
    /// See [`Plant::value`] and [`Plant::potential`].
    pub value: f32,
    pub potential: f32,
    /// What decides between layouts of equal value. Less is better.
    pub cost: f64,
    /// The heat that it cannot convert, and any [violation in money](Plant::money_violation).
    pub violation: f32,
    /// The water that could be pumped, as far as that matters.
    pub supply: f32,
    /// Whether the tuned tick finds it stable. The referee has yet to see it.
    pub is_settled: bool,
}

/// One thread's simulator.
pub struct Simulator {
    pub plant: Plant,
    pub(super) batch: Batch,
    whole: Window<Scalar>,
    /// Cells give this many times their heat.
    pub stress: f32,
    /// The effort that has not been counted yet, in units of about three nanoseconds.
    pub effort: u64,
}

impl Simulator {
    pub fn new(model: &Model) -> Self {
        let (plant, batch, whole) = (Plant::new(model), Batch::new(model), Window::new(model));
        Self { plant, batch, whole, stress: 1.0, effort: 0 }
    }

    /// Takes a kind for each site. Those without `levels` start cold and dry.
    pub fn load(&mut self, model: &Model, kinds: impl Iterator<Item = Kind>, levels: &[Levels]) {
        self.plant.states.fill(State::default());
        for (state, &[heat, water]) in self.plant.states.iter_mut().zip(levels) {
            (state.heat, state.water) = (heat, water);
        }
        self.plant.load(model, kinds);
        self.effort += LOADING_EFFORT * u64::from(model.void());
    }

    /// Sets the weights for the next [`load`](Self::load). Sites that are left out have none.
    pub fn set_weights(&mut self, weights: &[f32]) {
        self.plant.weights.fill(0.0);
        self.plant.weights.iter_mut().zip(weights).for_each(|(own, &given)| *own = given);
    }

    pub fn levels(&self) -> Vec<Levels> {
        self.plant.kinds().zip(&self.plant.states).map(|(_, it)| [it.heat, it.water]).collect()
    }

    /// The metrics as of the last tick.
    pub fn metrics(&self, model: &Model) -> Metrics {
        let (plant, overload) = (&self.plant, self.plant.overload());
        Metrics {
            value: plant.value(model),
            potential: plant.potential(model),
            cost: model.economy.cost(&plant.ledger.accounts),
            violation: plant.violation().max(overload.heat)
                + OVERLOADED_POOL * overload.pools as f32
                + plant.money_violation(model),
            supply: plant.totals.supply * model.water_scarcity.powi(2),
            is_settled: false,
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

    /// Ticks the whole map for as long as its violation keeps falling.
    pub fn measure(&mut self, model: &Model) -> Metrics {
        self.settle(model, 8);
        let mut before = f32::INFINITY;
        for _ in 0..24 {
            let clipped = self.tick_on(model, 12);
            let metrics = self.metrics(model);
            if metrics.violation < SETTLED && clipped < SETTLED / 20.0 {
                return Metrics { is_settled: true, ..metrics };
            }
            if metrics.violation > 0.9 * before {
                break;
            }
            before = metrics.violation;
        }
        self.metrics(model)
    }
}
