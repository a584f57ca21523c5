//! The parts worth trying in a scenario, and how often to try each.

use crate::reactor::bound::bound_with;
use crate::reactor::simulate::Kind;
use crate::reactor::{Goal, Layout, Part, PartSet, Role, Scenario, Selling};

/// A cell weaker than this share of the best that can be used is not worth its tile.
const WEAKEST_CELL: f64 = 1.0 / 200.0;

/// Pools are nearly right about dry pipes, so this share of runs goes without ticks.
const BY_POOLS_WITH_PIPES: f64 = 0.7;

/// A shore pump that makes less than this share of what a groundwater pump does serves only as a pipe.
const WEAK_PUMP: f64 = 0.3;

/// Among banks, a tile has about this many contacts between a bank and an office.
const BANK_CONTACTS: f64 = 1.4;

/// The parts that the search builds with.
#[derive(Clone, Debug)]
pub struct Palette {
    /// Each kind as often as it should be drawn.
    pub draws: Vec<Kind>,
    /// Those that make and convert power, and the locked ones.
    pub parts: PartSet,
    /// Lesser parts, which are worth a try when money counts.
    cheaper: Vec<Kind>,
    pub cells: Vec<Kind>,
    pub isolation: Option<Kind>,
    /// The pumps to put on a spare tile by the shore, and inland.
    pub shore_filler: Kind,
    pub inland_filler: Kind,
    /// The share of runs that judge their moves by pools alone.
    pub share_by_pools: f64,
}

impl Palette {
    pub fn new(scenario: &Scenario, start: &Layout) -> Self {
        let parts = worthwhile(scenario);
        let water = |role: Role| parts.best(role).map_or(0.0, |it| scenario.numbers(it).water);
        let has_weak_shore_pumps = water(Role::ShorePump) < WEAK_PUMP * water(Role::GroundPump);
        let weight = |part: Part| match part.role() {
            Role::Generator | Role::WaterPipe | Role::HeatPipe => 4,
            Role::ShorePump if has_weak_shore_pumps => 1,
            Role::GroundPump | Role::ShorePump => 3,
            Role::Cell(_) | Role::Circulator => 2,
            _ => 1,
        };
        let draws = parts.iter().flat_map(|part| vec![Kind::of(Some(part)); weight(part)]);
        let mut draws: Vec<Kind> = draws.chain(buildings(scenario)).chain([Kind::EMPTY]).collect();
        let is_lesser = |part: &Part| {
            let is_like = |other: Part| {
                other.role() == Role::Generator && part.role() == Role::Generator
                    || scenario.sells(other) * scenario.sells(*part) > 0.0
                    || scenario.researches(other) * scenario.researches(*part) > 0.0
            };
            draws.iter().filter_map(|it| it.part()).any(|other| other > *part && is_like(other))
        };
        let cheaper: Vec<Kind> =
            scenario.parts().iter().filter(is_lesser).map(Some).map(Kind::of).collect();
        if scenario.budget().is_some() {
            draws.extend(&cheaper);
        }
        let built: PartSet = start.values().iter().flatten().copied().collect();
        let locked = scenario.kept().values().iter().flatten().copied();
        let with_locked: PartSet = parts.iter().chain(locked).collect();
        let has = |role: Role| with_locked.with(built).best(role).is_some();
        let share_by_pools = match () {
            _ if has(Role::ShorePump) || has(Role::WaterPipe) || has(Role::Sink) => 0.0,
            _ if has(Role::HeatPipe) && has(Role::BoilerHouse) => 0.0,
            _ if has(Role::HeatPipe) => BY_POOLS_WITH_PIPES,
            _ => 1.0,
        };
        let ground_pump = parts.best(Role::GroundPump);
        Self {
            draws,
            parts: with_locked,
            cheaper,
            cells: parts
                .iter()
                .filter(|part| part.role().is_cell())
                .map(|cell| Kind::of(Some(cell)))
                .collect(),
            isolation: parts.best(Role::Isolation).map(|part| Kind::of(Some(part))),
            shore_filler: Kind::of(
                parts.best(Role::ShorePump).filter(|_| !has_weak_shore_pumps).or(ground_pump),
            ),
            inland_filler: Kind::of(ground_pump),
            share_by_pools,
        }
    }

    /// The engine's palette.
    pub fn draws(&self, is_cheapening: bool) -> Vec<u8> {
        let clearing = [Kind::EMPTY; 4].iter().chain(&self.cheaper).filter(|_| is_cheapening);
        self.draws.iter().chain(clearing).map(|kind| kind.0).collect()
    }
}

/// The scenario without the parts that cost more than the budget and all that could be sold.
pub fn affordable(scenario: &Scenario) -> Scenario {
    let built = || scenario.origin().values().iter().flatten().copied();
    let most = scenario.budget().unwrap_or(f64::INFINITY) + built().map(Part::refund).sum::<f64>();
    let too_dear: PartSet = Part::all().filter(|part| part.price() > most).collect();
    scenario.clone().without(too_dear.without(built().collect()))
}

/// The mean power of a cell with this many contacts with isolation.
pub fn output(scenario: &Scenario, cell: Part, contacts: f64) -> f64 {
    let numbers = scenario.numbers(cell);
    let bonus =
        scenario.parts().best(Role::Isolation).map_or(0.0, |_| scenario.bonus(Role::Isolation));
    (numbers.heat * (1.0 + contacts * bonus) + numbers.power) * numbers.duty()
}

/// The share of that which is left when the cell is paid for.
pub fn margin(scenario: &Scenario, cell: Part, contacts: f64) -> f64 {
    1.0 - scenario.running_cost(cell) / scenario.income_factor() / output(scenario, cell, contacts)
}

fn needs_offices(scenario: &Scenario) -> bool {
    scenario.goal() != Goal::Power && scenario.selling() == Selling::Offices
}

/// The power that a tile of offices and banks sells. It is infinite if power need not be sold by offices.
pub fn sales_per_tile(scenario: &Scenario) -> f64 {
    let office = scenario.parts().iter().map(|part| scenario.sells(part)).fold(0.0, f64::max);
    let has_banks = scenario.parts().iter().any(Part::is_bank);
    let boost = if has_banks { 0.5 + BANK_CONTACTS * scenario.bank_bonus() } else { 1.0 };
    if needs_offices(scenario) { office * boost } else { f64::INFINITY }
}

/// The buildings that the goal calls for, each as often as it should be drawn.
fn buildings(scenario: &Scenario) -> Vec<Kind> {
    let last = |wanted: &dyn Fn(Part) -> bool| scenario.parts().iter().rfind(|&part| wanted(part));
    let mut buildings = Vec::new();
    if needs_offices(scenario) {
        let (office, bank) = (last(&|it| scenario.sells(it) > 0.0), last(&Part::is_bank));
        buildings.extend([
            office,
            office,
            office,
            bank,
            bank,
            last(&|it| scenario.stores(it) > 0.0),
        ]);
    }
    if scenario.goal() == Goal::Research {
        buildings.extend([last(&|it| scenario.researches(it) > 0.0); 8]);
    }
    buildings.into_iter().filter(Option::is_some).map(Kind::of).collect()
}

/// Leaves out parts that make no power, that another beats in every way, or that lack a partner.
fn worthwhile(scenario: &Scenario) -> PartSet {
    let allowed = scenario.parts();
    let has = |role: Role| allowed.best(role).is_some();
    let generator = scenario.best_generator();
    let has_pump = has(Role::ShorePump) || has(Role::GroundPump) && has(Role::WaterPipe);
    let has_water = has_pump && generator.is_some_and(Part::is_wet);
    let has_ports = has(Role::Inlet) && has(Role::Outlet) && has(Role::HeatPipe);
    let works = allowed.iter().filter(|&part| match part.role() {
        Role::Generator => Some(part) == generator,
        Role::ShorePump | Role::GroundPump | Role::WaterPipe | Role::Circulator => has_water,
        Role::Inlet | Role::Outlet => has_ports,
        Role::HeatPipe | Role::Isolation => true,
        _ => false,
    });
    let works: PartSet = works.collect();
    let cells = usable_cells(scenario, works);

    // Throwing heat away pays only where it cannot be matched to the generators in any finer way.
    let bound = bound_with(scenario, works.iter().chain(cells.iter()).collect());
    let weakest = cells
        .iter()
        .map(|cell| scenario.numbers(cell).heat)
        .filter(|&heat| heat > 0.0)
        .fold(f64::MAX, f64::min);
    let is_coarse = !has(Role::HeatPipe) && weakest > bound / scenario.grass().len() as f64
        || scenario.max_cells().is_some_and(|most| most < 4)
        || bound < 4.0 * weakest;
    works.iter().chain(cells.iter()).chain(allowed.best(Role::Sink).filter(|_| is_coarse)).collect()
}

/// The allowed cells whose heat could be borne, and which could pay if that is the goal, less those that are far weaker than another.
fn usable_cells(scenario: &Scenario, works: PartSet) -> PartSet {
    let one_generator = works.best(Role::Generator).map_or(0.0, |generator| {
        let numbers = scenario.numbers(generator);
        let circulation =
            works.best(Role::Circulator).map_or(0.0, |_| scenario.bonus(Role::Circulator));
        let has_water = works.iter().any(|part| part.role().levels_water());
        let steam = numbers.max_water * numbers.heat_per_water * (1.0 + circulation);
        numbers.convert + if has_water { steam } else { 0.0 }
    });
    let one_sink =
        scenario.parts().best(Role::Sink).map_or(0.0, |sink| scenario.numbers(sink).sink_rate());
    let output = |cell: Part| {
        let numbers = scenario.numbers(cell);
        let takers = match cell.role() {
            Role::Cell(_) if works.best(Role::HeatPipe).is_some() => scenario.grass().len(),
            Role::Cell(reach) => reach.offsets().len(),
            _ => return numbers.power,
        };
        let convertible = bound_with(scenario, works.iter().chain([cell]).collect())
            .min(one_generator * takers as f64);
        let heat = numbers.heat * numbers.duty();
        if heat <= convertible * 1.001 + 3.0 * one_sink { heat.min(convertible) } else { 0.0 }
    };
    let cells = scenario.parts().iter().filter(|part| part.role().is_cell());
    let locked = scenario.kept().values().iter().flatten();
    let most_sales = sales_per_tile(scenario) * scenario.grass().len().max(1) as f64
        + locked.map(|&it| scenario.sells(it) * (1.0 + 4.0 * scenario.bank_bonus())).sum::<f64>();
    let pays = |&cell: &Part| {
        margin(scenario, cell, 4.0) > 0.0
            && scenario.running_cost(cell) < most_sales * scenario.income_factor()
    };
    let cells = cells.filter(|cell| scenario.goal() == Goal::Power || pays(cell));
    let cells: Vec<(Part, f64)> = cells.map(|cell| (cell, output(cell))).collect();
    // A cell that needs sinks or many generators may not fit, so it does not put the weaker ones out.
    let sure = cells.iter().filter(|&&(cell, output)| output >= scenario.numbers(cell).heat * 0.98);
    let kept =
        |cell: Part| if scenario.goal() == Goal::Power { 1.0 } else { margin(scenario, cell, 1.0) };
    let best = sure
        .map(|&(cell, output)| kept(cell) * output.min(8.0 * one_generator).min(most_sales / 4.0));
    let best = best.fold(0.0, f64::max);
    cells
        .into_iter()
        .filter(|&(_, output)| output > 0.0 && output >= best * WEAKEST_CELL)
        .map(|(cell, _)| cell)
        .collect()
}
