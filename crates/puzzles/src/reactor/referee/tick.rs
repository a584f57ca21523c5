//! One tick of the game, step by step, with every operation in the game's order.

use gridsmith_grid::{CROSS, Layer, Neighbours, Tile};
use smallvec::SmallVec;

use crate::reactor::rules::{MIXING_ROUNDS, SINK_LOSS};
use crate::reactor::{Layout, Part, Reach, Role, Scenario};

/// A tile with its neighbours.
type Group = SmallVec<[Tile; 5]>;

/// Running totals of what the cells made and the generators used.
#[derive(Default)]
pub(super) struct Meters {
    pub heat_made: f64,
    pub water_used: f64,
}

/// A reactor as the game holds it.
pub(super) struct Reactor<'a> {
    scenario: &'a Scenario,
    neighbours: Neighbours,
    reaches: [Neighbours; 4],
    parts: Layout,
    life: Layer<f64>,
    boost: Layer<f64>,
    pub tank: Layer<f64>,
    pub heat: Layer<f64>,
    pub water: Layer<f64>,
    /// What each generator converted, pump raised or inlet sent, since this was last cleared.
    pub throughput: Layer<f64>,
    pub meters: Meters,
    /// The first part that exploded.
    pub exploded: Option<(Tile, Part)>,
}

impl<'a> Reactor<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let zeros = Layer::filled(scenario.size(), 0.0);
        Self {
            scenario,
            neighbours: Neighbours::new(scenario.grass(), &CROSS),
            reaches: Reach::ALL.map(|reach| Neighbours::new(scenario.grass(), &reach.offsets())),
            parts: Layer::filled(scenario.size(), None),
            life: zeros.clone(),
            boost: zeros.clone(),
            tank: zeros.clone(),
            heat: zeros.clone(),
            water: zeros.clone(),
            throughput: zeros,
            meters: Meters::default(),
            exploded: None,
        }
    }

    /// Builds those parts of `layout` that are `wanted`.
    pub fn build(&mut self, layout: &Layout, wanted: impl Fn(Role) -> bool) {
        for (tile, &part) in layout.iter() {
            if let Some(part) = part.filter(|part| wanted(part.role())) {
                self.parts[tile] = Some(part);
                self.life[tile] = self.scenario.numbers(part).lifetime;
            }
        }
    }

    /// Runs one tick and gives its power.
    pub fn tick(&mut self) -> f64 {
        let grass = self.scenario.grass().tiles();
        let built: Vec<(Tile, Part)> =
            grass.iter().filter_map(|&tile| Some((tile, self.parts[tile]?))).collect();
        let those = |wanted: fn(Role) -> bool| -> Vec<Tile> {
            built.iter().filter(|(_, part)| wanted(part.role())).map(|&(tile, _)| tile).collect()
        };

        built.iter().for_each(|&(tile, part)| self.find_bonuses(tile, part));
        built.iter().for_each(|&(tile, part)| self.pump(tile, part));
        let levellers = those(Role::levels_water);
        for &tile in levellers.iter().chain(levellers.iter().rev()) {
            self.level_water(tile);
        }
        built.iter().for_each(|&(tile, part)| self.give_heat(tile, part));
        let outlets = those(|role| role == Role::Outlet);
        built.iter().for_each(|&(tile, part)| self.send_heat(tile, part, &outlets));
        let pipes = those(|role| role == Role::HeatPipe);
        for _ in 0..MIXING_ROUNDS {
            pipes.iter().chain(pipes.iter().rev()).for_each(|&tile| self.mix_heat(tile));
        }
        let mut power = 0.0;
        built.iter().for_each(|&(tile, part)| self.convert_and_age(tile, part, &mut power));
        built.iter().for_each(|&(tile, part)| self.sell_heat(tile, part));
        for &(tile, part) in &built {
            if self.heat[tile] > self.scenario.numbers(part).max_heat {
                self.explode(tile, part);
            }
        }
        power
    }

    fn is(&self, tile: Tile, wanted: impl Fn(Role) -> bool) -> bool {
        self.parts[tile].is_some_and(|part| wanted(part.role()))
    }

    /// The tile itself, then those of its neighbours that are `members`.
    fn group(&self, tile: Tile, member: impl Fn(Part) -> bool) -> Group {
        let mut group = Group::new();
        group.push(tile);
        for &other in self.neighbours.of(tile) {
            if self.parts[other].is_some_and(&member) {
                group.push(other);
            }
        }
        group
    }

    fn bonus_beside(&self, tile: Tile, role: Role) -> impl Iterator<Item = f64> {
        let parts = self.neighbours.of(tile).iter().filter_map(|&other| self.parts[other]);
        parts.filter(move |part| part.role() == role).map(|part| self.scenario.numbers(part).bonus)
    }

    /// Step 1.
    fn find_bonuses(&mut self, tile: Tile, part: Part) {
        self.tank[tile] = self.scenario.numbers(part).max_water;
        match part.role() {
            Role::Cell(_) => {
                let bonuses = self.bonus_beside(tile, Role::Isolation);
                self.boost[tile] = bonuses.fold(1.0, |boost, bonus| boost + bonus);
            }
            Role::Generator => {
                let bonus = self.bonus_beside(tile, Role::Circulator).next();
                self.tank[tile] *= 1.0 + bonus.unwrap_or(0.0);
            }
            _ => {}
        }
    }

    /// Step 2.
    fn pump(&mut self, tile: Tile, part: Part) {
        if matches!(part.role(), Role::ShorePump | Role::GroundPump) {
            let filled = (self.water[tile] + self.scenario.numbers(part).water).min(self.tank[tile]);
            self.throughput[tile] += filled - self.water[tile];
            self.water[tile] = filled;
        }
    }

    /// Step 3, for one leveller.
    fn level_water(&mut self, tile: Tile) {
        let mut group = self.group(tile, Part::is_wet);
        let mut spill = 0.0;
        loop {
            let total = group.iter().fold(spill, |total, &member| total + self.water[member]);
            let level = total / group.len() as f64;
            spill = 0.0;
            group.retain(|&mut member| {
                let overflows = level > self.tank[member];
                if overflows {
                    spill += level - self.tank[member];
                }
                self.water[member] = level.min(self.tank[member]);
                !overflows
            });
            if spill == 0.0 || group.is_empty() {
                break;
            }
        }
    }

    /// Step 4.
    fn give_heat(&mut self, tile: Tile, part: Part) {
        let Role::Cell(reach) = part.role() else { return };
        if self.life[tile] <= 0.0 {
            return;
        }
        let in_reach = self.reaches[reach as usize].of(tile);
        let takers: SmallVec<[Tile; 24]> =
            in_reach.iter().copied().filter(|&other| self.is(other, Role::takes_heat)).collect();
        if takers.is_empty() {
            return self.explode(tile, part);
        }
        let made = self.scenario.numbers(part).heat * self.boost[tile];
        self.meters.heat_made += made;
        for &taker in &takers {
            self.heat[taker] += made / takers.len() as f64;
        }
    }

    /// Step 5.
    fn send_heat(&mut self, tile: Tile, part: Part, outlets: &[Tile]) {
        if part.role() == Role::Inlet && !outlets.is_empty() {
            let sent = self.scenario.numbers(part).transfer.min(self.heat[tile]);
            for &outlet in outlets {
                self.heat[outlet] += sent / outlets.len() as f64;
            }
            self.heat[tile] -= sent;
            self.throughput[tile] += sent;
        }
    }

    /// Step 6, for one pipe.
    fn mix_heat(&mut self, tile: Tile) {
        let mut group = self.group(tile, |part| part.role().takes_heat() || part.role().gives_heat());
        let even_share = |group: &Group| {
            let givers = group.iter().filter(|&&member| self.is(member, Role::gives_heat));
            givers.fold(0.0, |sum, &giver| sum + self.heat[giver]) / group.len() as f64
        };
        let mean = even_share(&group);
        group.retain(|&mut member| {
            !(self.is(member, |role| role == Role::Outlet) && self.heat[member] < mean)
        });
        let share = even_share(&group);
        for member in group {
            if self.is(member, Role::gives_heat) {
                self.heat[member] = share;
            } else {
                self.heat[member] += share;
            }
        }
    }

    /// Step 7.
    fn convert_and_age(&mut self, tile: Tile, part: Part, power: &mut f64) {
        let numbers = self.scenario.numbers(part);
        match part.role() {
            Role::Generator => {
                let dry = self.heat[tile].min(numbers.convert);
                *power += dry;
                self.heat[tile] -= dry;
                self.throughput[tile] += dry;
                if part.is_wet() {
                    let steam = self.heat[tile].min(self.water[tile] * numbers.heat_per_water);
                    *power += steam;
                    self.heat[tile] -= steam;
                    self.throughput[tile] += steam;
                    let used = steam / numbers.heat_per_water;
                    self.water[tile] -= used;
                    self.meters.water_used += used;
                }
            }
            Role::Sink => self.heat[tile] *= 1.0 - SINK_LOSS,
            Role::Turbine | Role::Cell(_) if self.life[tile] > 0.0 => {
                *power += numbers.power;
                self.life[tile] -= 1.0;
            }
            Role::Turbine | Role::Cell(_) => self.life[tile] = numbers.lifetime,
            _ => {}
        }
    }

    /// Step 8.
    fn sell_heat(&mut self, tile: Tile, part: Part) {
        if part.role() == Role::BoilerHouse {
            let batch = self.scenario.numbers(part).batch;
            let beside = self.neighbours.of(tile);
            let pool = beside.iter().fold(0.0, |pool, &other| pool + self.heat[other]);
            if pool >= batch {
                beside.iter().for_each(|&other| self.heat[other] *= (pool - batch) / pool);
            }
        }
    }

    fn explode(&mut self, tile: Tile, part: Part) {
        self.exploded.get_or_insert((tile, part));
        self.parts[tile] = None;
        self.heat[tile] = 0.0;
        self.water[tile] = 0.0;
    }
}
