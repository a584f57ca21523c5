//! The referee, one tick at a time.

use std::fmt;

use super::reactor::Reactor;
use crate::ic2::rules::design::Design;
use crate::ic2::rules::{Pack, Rules};

/// A reactor that its caller ticks, to watch it or to test an evaluator against it.
///
/// It starts from the design's heats, switched on. The design's clock, automation and injectors are left to the
/// caller. It can be ticked on after a part has broken or the hull is full.
///
/// ```
/// use gridsmith_puzzles::ic2::{Design, Pack, Rules, Simulation};
///
/// let (mut design, pack) = (Design::default(), Pack::ic2());
/// design.layout[0] = "dual-uranium".parse()?;
/// design.layout[1] = "heat-vent".parse()?;
/// let mut reactor = Simulation::new(&design, &pack, Rules::Game);
/// assert_eq!(reactor.tick(), 20.0);
/// assert_eq!((reactor.heat(1), reactor.hull_heat()), (24 - 6, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Simulation<'a>(Reactor<'a>);

impl<'a> Simulation<'a> {
    /// One whose rods and reflectors never wear, as in an [`endless`](super::endless()) run.
    pub fn new(design: &Design, pack: &'a Pack, rules: Rules) -> Self {
        Self(Reactor::new(design, pack, rules, false))
    }

    /// One in which they do, as in a [`whole_run`](super::whole_run()).
    pub fn with_wear(design: &Design, pack: &'a Pack, rules: Rules) -> Self {
        Self(Reactor::new(design, pack, rules, true))
    }

    /// Runs one reactor tick, and gives its output in EU/t or HU/t.
    pub fn tick(&mut self) -> f64 {
        self.0.tick();
        self.0.output()
    }

    /// Switches the rods on or off. Vents and exchangers work either way.
    pub fn set_on(&mut self, is_on: bool) {
        self.0.is_on = is_on;
    }

    /// The hull's heat.
    pub fn hull_heat(&self) -> i64 {
        self.0.hull
    }

    /// Whether the hull is full, so that the reactor explodes.
    pub fn is_exploding(&self) -> bool {
        self.0.hull >= self.0.capacity
    }

    /// The heat of the part in `slot`, which is 0 if it holds none or there is no such slot.
    pub fn heat(&self, slot: usize) -> i64 {
        self.0.slots.get(slot).map_or(0, |slot| slot.heat)
    }

    /// Whether the part in `slot` has broken or worn out.
    pub fn is_broken(&self, slot: usize) -> bool {
        self.0.slots.get(slot).is_some_and(|slot| slot.is_broken)
    }
}

impl fmt::Debug for Simulation<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heats = Vec::from_iter(self.0.slots.iter().map(|slot| slot.heat));
        out.debug_struct("Simulation")
            .field("hull_heat", &self.0.hull)
            .field("heats", &heats)
            .finish_non_exhaustive()
    }
}
