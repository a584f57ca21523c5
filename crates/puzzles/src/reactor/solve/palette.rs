//! The parts worth trying in a scenario, and how often to try each.

use gridsmith_run::Random;

use crate::reactor::bound::bound_with;
use crate::reactor::simulate::Kind;
use crate::reactor::{Part, PartSet, Role, Scenario};

/// A cell weaker than this share of the best that can be used is not worth its tile.
const WEAKEST_CELL: f64 = 1.0 / 200.0;

/// The parts that the search builds with.
#[derive(Clone, Debug)]
pub struct Palette {
    /// Each kind as often as it should be drawn.
    draws: Vec<Kind>,
    /// The pumps to put on a spare tile by the shore, and inland.
    pub shore_filler: Kind,
    pub inland_filler: Kind,
    /// The counting bound with these parts, which sets the scale of the search.
    pub bound: f64,
}

impl Palette {
    pub fn new(scenario: &Scenario) -> Self {
        let parts = worthwhile(scenario);
        let weight = |part: Part| match part.role() {
            Role::Generator | Role::WaterPipe | Role::HeatPipe => 4,
            Role::GroundPump | Role::ShorePump => 3,
            Role::Cell(_) | Role::Circulator => 2,
            _ => 1,
        };
        let draws = parts.iter().flat_map(|part| vec![Kind::of(Some(part)); weight(part)]);
        let ground_pump = parts.best(Role::GroundPump);
        Self {
            draws: draws.chain([Kind::EMPTY]).collect(),
            shore_filler: Kind::of(parts.best(Role::ShorePump).or(ground_pump)),
            inland_filler: Kind::of(ground_pump),
            bound: bound_with(scenario, parts),
        }
    }

    #[inline]
    pub fn draw(&self, random: &mut Random) -> Kind {
        self.draws[random.below(self.draws.len())]
    }
}

/// Leaves out parts that make no power, that another beats in every way, or that lack a partner.
fn worthwhile(scenario: &Scenario) -> PartSet {
    let allowed = scenario.parts();
    let has = |role: Role| allowed.best(role).is_some();
    let generator = allowed.best(Role::Generator);
    let has_pump = has(Role::ShorePump) || has(Role::GroundPump) && has(Role::WaterPipe);
    let has_water = has_pump && generator.is_some_and(Part::is_wet);
    let has_ports = has(Role::Inlet) && has(Role::Outlet) && has(Role::HeatPipe);
    let others = allowed.iter().filter(|&part| match part.role() {
        Role::Generator => Some(part) == generator,
        Role::ShorePump | Role::GroundPump | Role::WaterPipe | Role::Circulator => has_water,
        Role::Inlet | Role::Outlet => has_ports,
        Role::HeatPipe | Role::Isolation | Role::Sink => true,
        _ => false,
    });
    let others: PartSet = others.collect();

    // The most that one cell's takers could bear: as many generators as it reaches, or all of them.
    let one_generator = generator.map_or(0.0, |generator| {
        let numbers = scenario.numbers(generator);
        let circulation = others.best(Role::Circulator).map_or(0.0, |c| scenario.numbers(c).bonus);
        let steam = numbers.max_water * numbers.heat_per_water * (1.0 + circulation);
        numbers.convert + if has_water { steam } else { 0.0 }
    });
    let output = |cell: Part| {
        let numbers = scenario.numbers(cell);
        let takers = match cell.role() {
            Role::Cell(_) if has(Role::HeatPipe) => scenario.grass().len(),
            Role::Cell(reach) => reach.offsets().len(),
            _ => return numbers.power,
        };
        let bearable = one_generator * takers as f64;
        let placeable = bound_with(scenario, others.iter().chain([cell]).collect());
        let heat = numbers.heat * numbers.duty();
        if heat <= bearable.min(placeable * 1.001) { heat } else { 0.0 }
    };
    let cells: Vec<(Part, f64)> =
        allowed.iter().filter(|part| part.role().is_cell()).map(|cell| (cell, output(cell))).collect();
    // A cell that many generators must share may not fit, so it does not put the weaker ones out.
    let best = cells.iter().map(|&(_, output)| output.min(8.0 * one_generator)).fold(0.0, f64::max);
    let cells = cells.into_iter().filter(|&(_, output)| output > 0.0 && output >= best * WEAKEST_CELL);
    others.iter().chain(cells.map(|(cell, _)| cell)).collect()
}
