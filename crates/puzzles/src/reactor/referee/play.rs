//! One map as the game plays it: with money that can run out, and on past any explosion.

use gridsmith_grid::Tile;

use super::Explosion;
use super::money::Market;
use super::tick::Reactor;
use crate::reactor::{Illegal, Layout, Part, PartSet, Scenario};

/// From this age on, the game leaves its player with at least 1.
const AGE_OF_THE_LAST_COIN: u64 = 10_000;

/// A map under the referee's tick, which its owner pays for and may change between ticks.
///
/// ```
/// use gridsmith_puzzles::reactor::{Play, read_layout, read_scenario};
///
/// let scenario = read_scenario("terrain = ['...']\nparts = 's1J'")?;
/// let mut play = Play::new(&scenario, &read_layout(&scenario, "s1J")?)?;
/// play.money = 0.0;
/// let rebuilds: u32 = (0..101).map(|_| play.tick().rebuilds).sum();
/// assert_eq!((rebuilds, play.money), (1, 300.0 - 200.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Play<'a> {
    /// What the owner has. It starts infinite.
    pub money: f64,
    /// Their research points.
    pub points: f64,
    /// The power in the map's store.
    pub stored: f64,
    /// How many ticks the game has run.
    pub age: u64,
    /// The cells that are rebuilt when they are spent, if there is the money. It starts with all.
    pub managed: PartSet,
    scenario: &'a Scenario,
    layout: Layout,
    reactor: Reactor,
    /// None if the layout has changed since the last tick.
    market: Option<Market>,
    ticks: u32,
    explosions: Vec<Explosion>,
}

/// The accounts of one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Takings {
    /// The power made.
    pub power: f64,
    /// The power sold.
    pub sold: f64,
    /// What was paid for that, and for the heat that boiler houses took.
    pub income: f64,
    /// How many cells were rebuilt.
    pub rebuilds: u32,
    /// What they cost.
    pub running_cost: f64,
    /// The research points made.
    pub research: f64,
    /// The most that the offices could sell.
    pub sell_limit: f64,
    /// The most that could be stored.
    pub store_limit: f64,
}

fn credit(money: &mut f64, amount: f64, age: u64) {
    *money = (*money + amount).max(if age >= AGE_OF_THE_LAST_COIN { 1.0 } else { 0.0 });
}

impl<'a> Play<'a> {
    /// Starts as [`judge`](super::judge) does: the water has been pumped, and the cells have just been placed.
    pub fn new(scenario: &'a Scenario, layout: &Layout) -> Result<Self, Illegal> {
        scenario.check(layout)?;
        let mut reactor = Reactor::primed(scenario, layout);
        reactor.build(scenario, layout);
        Ok(Self {
            money: f64::INFINITY,
            points: 0.0,
            stored: 0.0,
            age: 0,
            managed: Part::all().collect(),
            scenario,
            layout: layout.clone(),
            reactor,
            market: None,
            ticks: 0,
            explosions: Vec::new(),
        })
    }

    /// Runs one tick, in O(parts). Parts that explode are removed.
    pub fn tick(&mut self) -> Takings {
        let market = *self.market.get_or_insert_with(|| {
            self.reactor.connect(self.scenario, &self.layout);
            Market::of(self.scenario, &self.layout)
        });
        let Market { sell_limit, store_limit, research, .. } = market;
        let mut takings = Takings { sell_limit, store_limit, research, ..Takings::default() };
        let output = self.reactor.tick_paying(|cell| {
            let is_rebuilt = self.managed.contains(cell) && self.money >= cell.price();
            if is_rebuilt {
                credit(&mut self.money, -cell.price(), self.age);
                takings.rebuilds += 1;
                takings.running_cost += cell.price();
            }
            is_rebuilt
        });
        takings.power = output.power;
        (takings.sold, takings.income) = market.settle(output, &mut self.stored);
        credit(&mut self.money, takings.income, self.age);
        self.points += research;
        self.age = self.age.saturating_add(1);
        self.ticks = self.ticks.saturating_add(1);
        for (tile, part) in std::mem::take(&mut self.reactor.state.exploded) {
            let (x, y) = self.layout.size().position(tile);
            self.explosions.push(Explosion { tick: self.ticks, x, y, part });
            (self.layout[tile], self.market) = (None, None);
        }
        takings
    }

    /// Sells what stands at (x, y), and builds `part` there. Gives `false`, and does nothing, if the tile is not
    /// grass or the money would not do.
    pub fn replace(&mut self, x: usize, y: usize, part: Option<Part>) -> bool {
        let tile = self.layout.size().tile(x, y);
        let Some(tile) = tile.filter(|&tile| self.scenario.grass().contains(tile)) else {
            return false;
        };
        let cost = part.map_or(0.0, Part::price) - self.refund_of(tile);
        if cost > self.money {
            return false;
        }
        credit(&mut self.money, -cost, self.age);
        self.reactor.state.renew(tile, part.map_or(0.0, |it| self.scenario.numbers(it).lifetime));
        (self.layout[tile], self.market) = (part, None);
        true
    }

    /// What stands now.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// Every explosion so far, in order.
    pub fn explosions(&self) -> &[Explosion] {
        &self.explosions
    }

    /// What selling every part would return now. A warm part returns less than its price.
    pub fn refund(&self) -> f64 {
        self.layout.size().tiles().fold(0.0, |sum, tile| sum + self.refund_of(tile))
    }

    fn refund_of(&self, tile: Tile) -> f64 {
        self.layout[tile].map_or(0.0, |part| {
            let max_heat = self.scenario.numbers(part).max_heat;
            let wear = if max_heat > 0.0 { self.reactor.state.heat[tile] / max_heat } else { 0.0 };
            part.refund() * (1.0 - wear)
        })
    }

    /// Whether any cell is making heat, or is about to be rebuilt.
    pub(crate) fn is_burning(&self) -> bool {
        let burns = |tile: Tile, part: Part| {
            let is_alive = self.reactor.state.life[tile] > 0.0 || self.managed.contains(part);
            is_alive && self.scenario.numbers(part).heat > 0.0
        };
        self.layout.iter().any(|(tile, part)| part.is_some_and(|part| burns(tile, part)))
    }

    /// Ends every cell's life at once, in place of a wait that may be very long.
    pub(crate) fn spend_cells(&mut self) {
        self.reactor.state.life.values_mut().fill(0.0);
    }
}
