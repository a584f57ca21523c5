//! One tick of the game, step by step, with every operation in the game's order.

use gridsmith_grid::{CROSS, Layer, Tile};

use crate::reactor::rules::{MIXING_ROUNDS, SINK_LOSS};
use crate::reactor::{Layout, Numbers, Part, Role, Scenario};

/// A part on its tile. The neighbours that it acts on are listed anew only when the layout changes.
#[derive(Clone, Debug)]
struct PlacedPart {
    tile: Tile,
    part: Part,
    numbers: Numbers,
    /// A cell's factor from isolation. Finding it and `tank` is step 1 of the game's tick.
    boost: f64,
    /// The most water that the part holds, with any circulator.
    tank: f64,
    /// For a pipe or a leveller, itself and the neighbours that it acts on; for a cell, the parts
    /// that it heats; for an inlet, the outlets; for a boiler house, its neighbours.
    group: Vec<(Tile, Role)>,
}

/// Running totals of what the cells made and the generators used.
#[derive(Clone, Debug, Default)]
pub(super) struct Meters {
    pub heat_made: f64,
    pub water_used: f64,
}

/// What one tick makes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Output {
    pub power: f64,
    /// The heat that boiler houses sold.
    pub batches: f64,
}

/// All that changes from tick to tick.
#[derive(Clone, Debug)]
pub(super) struct State {
    pub life: Layer<f64>,
    pub tank: Layer<f64>,
    pub heat: Layer<f64>,
    pub water: Layer<f64>,
    /// What each generator converted, pump raised or inlet sent, since this was last cleared.
    pub throughput: Layer<f64>,
    pub meters: Meters,
    /// The parts that have exploded, in order.
    pub exploded: Vec<(Tile, Part)>,
}

/// A reactor as the game holds it.
#[derive(Clone, Debug)]
pub(super) struct Reactor {
    parts: Vec<PlacedPart>,
    /// The parts that even out water (shore pumps and water pipes), and the heat pipes, as indices into `parts`.
    levellers: Vec<usize>,
    pipes: Vec<usize>,
    pub state: State,
}

impl PlacedPart {
    fn new(scenario: &Scenario, layout: &Layout, tile: Tile, part: Part) -> Self {
        let around = |offsets: &[(isize, isize)]| -> Vec<(Tile, Part)> {
            let tiles = offsets.iter().filter_map(|&offset| layout.size().step(tile, offset));
            tiles.filter_map(|other| Some((other, layout[other]?))).collect()
        };
        let beside = around(&CROSS);
        let bonuses = |role: Role| {
            let givers = beside.iter().filter(move |(_, other)| other.role() == role);
            givers.map(|&(_, other)| scenario.numbers(other).bonus)
        };
        let with_itself = || [vec![(tile, part)], beside.clone()].concat();
        let everything = || layout.iter().filter_map(|(tile, &part)| Some((tile, part?))).collect();
        let (candidates, belongs): (_, fn(Part) -> bool) = match part.role() {
            Role::Cell(reach) => (around(&reach.offsets()), |other| other.role().takes_heat()),
            Role::HeatPipe => {
                (with_itself(), |other| other.role().takes_heat() || other.role().gives_heat())
            }
            Role::ShorePump | Role::WaterPipe => (with_itself(), Part::is_wet),
            Role::Inlet => (everything(), |other| other.role() == Role::Outlet),
            Role::BoilerHouse => (beside.clone(), |_| true),
            _ => (Vec::new(), |_| false),
        };
        let members = candidates.into_iter().filter(|&(_, other)| belongs(other));
        let circulation =
            bonuses(Role::Circulator).next().filter(|_| part.role() == Role::Generator);
        let numbers = *scenario.numbers(part);
        Self {
            tile,
            part,
            numbers,
            boost: bonuses(Role::Isolation).fold(1.0, |boost, bonus| boost + bonus),
            tank: numbers.max_water * (1.0 + circulation.unwrap_or(0.0)),
            group: members.map(|(tile, other)| (tile, other.role())).collect(),
        }
    }
}

impl Reactor {
    /// Builds `layout`, empty and cold, but for its cells.
    pub fn without_cells(scenario: &Scenario, layout: &Layout) -> Self {
        let zeros = Layer::filled(scenario.size(), 0.0);
        let state = State {
            life: zeros.clone(),
            tank: zeros.clone(),
            heat: zeros.clone(),
            water: zeros.clone(),
            throughput: zeros,
            meters: Meters::default(),
            exploded: Vec::new(),
        };
        let mut reactor =
            Self { parts: Vec::new(), levellers: Vec::new(), pipes: Vec::new(), state };
        reactor.build(scenario, &layout.map(|part| part.filter(|part| !part.role().is_cell())));
        reactor
    }

    /// The same once its water has been pumped for the scenario's `prime` ticks.
    pub fn primed(scenario: &Scenario, layout: &Layout) -> Self {
        let mut reactor = Self::without_cells(scenario, layout);
        for _ in 0..scenario.timing(layout).prime {
            reactor.tick();
        }
        reactor
    }

    /// Builds all of `layout`, with new cells. The heat and water stay.
    pub fn build(&mut self, scenario: &Scenario, layout: &Layout) {
        self.connect(scenario, layout);
        for built in &self.parts {
            self.state.life[built.tile] = built.numbers.lifetime;
        }
    }

    /// Takes the parts of `layout`, and finds what each acts on. The heat, the water and the cells' ages stay.
    pub fn connect(&mut self, scenario: &Scenario, layout: &Layout) {
        let built = layout
            .iter()
            .filter_map(|(tile, &part)| Some(PlacedPart::new(scenario, layout, tile, part?)));
        self.parts = built.collect();
        let those = |wanted: fn(Role) -> bool| {
            (0..self.parts.len()).filter(|&index| wanted(self.parts[index].part.role())).collect()
        };
        (self.levellers, self.pipes) =
            (those(Role::levels_water), those(|role| role == Role::HeatPipe));
        for built in &self.parts {
            self.state.tank[built.tile] = built.tank;
        }
    }

    /// Runs one tick, in which every spent cell is rebuilt, and gives its power.
    pub fn tick(&mut self) -> f64 {
        self.tick_paying(|_| true).power
    }

    /// Runs one tick. A spent cell is rebuilt if `pay_for` it succeeds.
    pub fn tick_paying(&mut self, mut pay_for: impl FnMut(Part) -> bool) -> Output {
        let Self { parts, levellers, pipes, state } = self;
        parts.iter().for_each(|built| state.pump(built));
        levellers
            .iter()
            .chain(levellers.iter().rev())
            .for_each(|&index| state.level_water(&parts[index]));
        parts.iter().for_each(|built| state.give_heat(built));
        parts.iter().for_each(|built| state.send_heat(built));
        for _ in 0..MIXING_ROUNDS {
            pipes.iter().chain(pipes.iter().rev()).for_each(|&index| state.mix_heat(&parts[index]));
        }
        let mut output = Output::default();
        parts
            .iter()
            .for_each(|built| state.convert_and_age(built, &mut output.power, &mut pay_for));
        parts.iter().for_each(|built| state.sell_heat(built, &mut output.batches));
        parts.iter().for_each(|built| state.overheat(built));
        output
    }
}

impl State {
    /// Makes `tile` as a new part finds it: cold, dry, and with this `life`.
    pub fn renew(&mut self, tile: Tile, life: f64) {
        (self.heat[tile], self.water[tile], self.life[tile]) = (0.0, 0.0, life);
    }

    /// Step 2: a pump fills its own tank.
    fn pump(&mut self, &PlacedPart { tile, part, ref numbers, tank, .. }: &PlacedPart) {
        if matches!(part.role(), Role::ShorePump | Role::GroundPump) {
            let filled = (self.water[tile] + numbers.water).min(tank);
            self.throughput[tile] += filled - self.water[tile];
            self.water[tile] = filled;
        }
    }

    /// Step 3: a leveller shares the water of its group evenly. A full tank leaves the group, and its excess is
    /// shared again.
    fn level_water(&mut self, leveller: &PlacedPart) {
        let mut has_left = [false; 5];
        let (mut size, mut spill) = (leveller.group.len(), 0.0);
        loop {
            let members = leveller.group.iter().zip(has_left).filter(|(_, has_left)| !has_left);
            let total = members.fold(spill, |total, (&(member, _), _)| total + self.water[member]);
            let level = total / size as f64;
            spill = 0.0;
            for (&(member, _), has_left) in
                leveller.group.iter().zip(&mut has_left).filter(|(_, left)| !**left)
            {
                if level > self.tank[member] {
                    spill += level - self.tank[member];
                    self.water[member] = self.tank[member];
                    (*has_left, size) = (true, size - 1);
                } else {
                    self.water[member] = level;
                }
            }
            if spill == 0.0 || size == 0 {
                break;
            }
        }
    }

    /// Step 4: a cell splits its heat evenly, or explodes if nothing takes it.
    fn give_heat(&mut self, cell: &PlacedPart) {
        if !matches!(cell.part.role(), Role::Cell(_)) || self.life[cell.tile] <= 0.0 {
            return;
        }
        if cell.group.is_empty() {
            return self.explode(cell);
        }
        let made = cell.numbers.heat * cell.boost;
        self.meters.heat_made += made;
        for &(taker, _) in &cell.group {
            self.heat[taker] += made / cell.group.len() as f64;
        }
    }

    /// Step 5: an inlet splits what it can send among all outlets.
    fn send_heat(&mut self, inlet: &PlacedPart) {
        if inlet.part.role() == Role::Inlet && !inlet.group.is_empty() {
            let sent = inlet.numbers.transfer.min(self.heat[inlet.tile]);
            for &(outlet, _) in &inlet.group {
                self.heat[outlet] += sent / inlet.group.len() as f64;
            }
            self.heat[inlet.tile] -= sent;
            self.throughput[inlet.tile] += sent;
        }
    }

    /// Step 6: a pipe shares the heat of its group evenly. An outlet that is below the mean takes no part.
    fn mix_heat(&mut self, pipe: &PlacedPart) {
        let even_share = |is_dropped: [bool; 5]| {
            let (mut sum, mut size) = (0.0, 0.0);
            for (&(member, role), _) in
                pipe.group.iter().zip(is_dropped).filter(|(_, dropped)| !dropped)
            {
                size += 1.0;
                if role.gives_heat() {
                    sum += self.heat[member];
                }
            }
            sum / size
        };
        let mut is_dropped = [false; 5];
        let mean = even_share(is_dropped);
        for (&(member, role), is_dropped) in pipe.group.iter().zip(&mut is_dropped) {
            *is_dropped = role == Role::Outlet && self.heat[member] < mean;
        }
        let share = if is_dropped.contains(&true) { even_share(is_dropped) } else { mean };
        for (&(member, role), _) in
            pipe.group.iter().zip(is_dropped).filter(|(_, dropped)| !dropped)
        {
            if role.gives_heat() {
                self.heat[member] = share;
            } else {
                self.heat[member] += share;
            }
        }
    }

    /// Step 7: generators convert heat, sinks lose some, and cells age.
    fn convert_and_age(
        &mut self,
        &PlacedPart { tile, part, ref numbers, .. }: &PlacedPart,
        power: &mut f64,
        pay_for: &mut impl FnMut(Part) -> bool,
    ) {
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
            Role::Turbine | Role::Cell(_) if pay_for(part) => self.life[tile] = numbers.lifetime,
            _ => {}
        }
    }

    /// Step 8: a boiler house takes a batch of its neighbours' heat, if they have one.
    fn sell_heat(&mut self, house: &PlacedPart, sold: &mut f64) {
        if house.part.role() == Role::BoilerHouse {
            let batch = house.numbers.batch;
            let pool = house.group.iter().fold(0.0, |pool, &(other, _)| pool + self.heat[other]);
            if pool >= batch {
                *sold += batch;
                house
                    .group
                    .iter()
                    .for_each(|&(other, _)| self.heat[other] *= (pool - batch) / pool);
            }
        }
    }

    /// Step 9: a part with too much heat explodes.
    fn overheat(&mut self, built: &PlacedPart) {
        if self.heat[built.tile] > built.numbers.max_heat {
            self.explode(built);
        }
    }

    fn explode(&mut self, built: &PlacedPart) {
        self.exploded.push((built.tile, built.part));
        self.heat[built.tile] = 0.0;
        self.water[built.tile] = 0.0;
    }
}
