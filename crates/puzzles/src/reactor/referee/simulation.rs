//! The referee's run, one tick at a time.

use gridsmith_grid::Layer;

use super::Explosion;
use super::tick::Reactor;
use crate::reactor::{Illegal, Layout, Scenario};

/// A layout under the referee's own tick, to watch or to test an evaluator against.
///
/// ```
/// use gridsmith_puzzles::reactor::{Simulation, read_layout, read_scenario};
///
/// let scenario = read_scenario("terrain = ['...']\nparts = 's1'")?;
/// let mut run = Simulation::new(&scenario, &read_layout(&scenario, "s1s")?)?;
/// assert_eq!(run.tick(), Some(3.0));
/// assert_eq!(run.heat().values(), [0.0, 3.0, 0.0]);
/// while run.tick().is_some() {}
/// assert_eq!(run.explosion().map(|explosion| explosion.tick), Some(9));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Simulation {
    reactor: Reactor,
    ticks: u32,
}

impl Simulation {
    /// Starts as [`judge`](super::judge) does: the water has been pumped, and the cells have just been placed.
    pub fn new(scenario: &Scenario, layout: &Layout) -> Result<Self, Illegal> {
        scenario.check(layout)?;
        let mut reactor = Reactor::primed(scenario, layout);
        reactor.build(scenario, layout);
        Ok(Self { reactor, ticks: 0 })
    }

    /// Runs one tick, in O(parts), and gives its power. The tick of the first explosion is the last: after it
    /// there is `None`.
    pub fn tick(&mut self) -> Option<f64> {
        self.reactor.state.exploded.is_empty().then(|| {
            self.ticks = self.ticks.saturating_add(1);
            self.reactor.tick()
        })
    }

    /// The heat on each tile.
    pub fn heat(&self) -> &Layer<f64> {
        &self.reactor.state.heat
    }

    /// The water on each tile.
    pub fn water(&self) -> &Layer<f64> {
        &self.reactor.state.water
    }

    /// The explosion that has ended the run, if one has.
    pub fn explosion(&self) -> Option<Explosion> {
        let &(tile, part) = self.reactor.state.exploded.first()?;
        let (x, y) = self.heat().size().position(tile);
        Some(Explosion { tick: self.ticks, x, y, part })
    }
}
