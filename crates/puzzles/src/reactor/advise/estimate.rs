//! A guess at a map's profit at any levels, from the tiles that one cell needs with its generators, pumps and offices.
//!
//! It takes a microsecond, and is often out by a third. It only says which purchases are worth a search: no figure that
//! a player sees comes from it.

use crate::reactor::{Numbers, Part, Reach, Role, Scenario, Selling, Upgrade, Upgrades};

/// The share of the tiles that a good layout puts to use.
const PACKING: f64 = 0.85;
/// How many parts one water pipe or circulator serves.
const SERVED: f64 = 2.5;
/// The tiles that isolation and heat pipes take, for each cell or generator that they touch.
const SHARED_TILE: f64 = 0.5;

/// A number of some part, with the upgrade that scales it. It is 0 if there is no such part.
#[derive(Clone, Copy, Debug, Default)]
struct Scaled {
    base: f64,
    upgrade: Option<Upgrade>,
}

impl Scaled {
    fn new(part: Option<Part>, number: fn(Numbers) -> f64, upgrade: &str) -> Self {
        let base = part.map_or(0.0, |part| number(Upgrades::default().numbers(part)));
        Self { base, upgrade: Upgrade::find(upgrade) }
    }

    fn at(self, levels: &Upgrades) -> f64 {
        self.upgrade.map_or(self.base, |upgrade| self.base * upgrade.scale(levels.level(upgrade)))
    }
}

/// The numbers of a map that is built with one kind of cell.
#[derive(Clone, Debug)]
pub struct Estimate {
    pub cell: Part,
    tiles: f64,
    shore: f64,
    max_cells: f64,
    income_factor: f64,
    heat_per_water: f64,
    has_water_pipes: bool,
    /// By hand, every amount can be sold.
    sales: Option<Scaled>,
    output: Scaled,
    lifetime: Scaled,
    isolation: Scaled,
    convert: Scaled,
    generator_heat: Scaled,
    generator_tank: Scaled,
    circulation: Scaled,
    pipe_heat: Scaled,
    shore_water: Scaled,
    ground_water: Scaled,
    pump_tank: Scaled,
}

impl Estimate {
    /// One for each cell that `scenario` allows.
    pub fn all(scenario: &Scenario) -> Vec<Self> {
        let cells = scenario.parts().iter().filter(|part| part.role().is_cell());
        cells.map(|cell| Self::new(scenario, cell)).collect()
    }

    /// The most that any of `estimates` expects.
    pub fn best(estimates: &[Self], levels: &Upgrades) -> f64 {
        estimates.iter().map(|it| it.profit(levels)).fold(0.0, f64::max)
    }

    fn new(scenario: &Scenario, cell: Part) -> Self {
        let (parts, best) = (scenario.parts(), |role| scenario.parts().best(role));
        let (generator, has_water_pipes) = (best(Role::Generator), best(Role::WaterPipe).is_some());
        let ground_pump = best(Role::GroundPump).filter(|_| has_water_pipes);
        let office = Upgrade::find("officeSellPower");
        let sells = parts.iter().map(|part| scenario.sells(part)).fold(0.0, f64::max)
            / office.map_or(1.0, |it| it.scale(scenario.upgrades().level(it)));
        // On a chessboard of offices and banks, half the tiles sell, each with up to four banks.
        let has_banks = parts.iter().any(Part::is_bank);
        let boost =
            if has_banks { PACKING * (1.0 + 4.0 * scenario.bank_bonus()) / 2.0 } else { 1.0 };
        let own = |suffix: &str| format!("{}{suffix}", cell.id());
        Self {
            cell,
            tiles: PACKING * scenario.free_tiles().count() as f64,
            shore: scenario.free_tiles().filter(|&tile| scenario.is_shore(tile)).count() as f64,
            max_cells: scenario.max_cells().map_or(f64::INFINITY, |limit| limit as f64),
            income_factor: scenario.income_factor(),
            heat_per_water: generator.map_or(0.0, |it| scenario.numbers(it).heat_per_water),
            has_water_pipes,
            sales: (scenario.selling() == Selling::Offices)
                .then_some(Scaled { base: sells * boost, upgrade: office }),
            output: Scaled::new(Some(cell), |it| it.heat + it.power, &own("Production")),
            lifetime: Scaled::new(Some(cell), |it| it.lifetime, &own("Life")),
            isolation: Scaled::new(best(Role::Isolation), |it| it.bonus, "isolationEffectiveness"),
            convert: Scaled::new(generator, |it| it.convert, "generatorConvertPower"),
            generator_heat: Scaled::new(generator, |it| it.max_heat, "generatorMaxHeat"),
            generator_tank: Scaled::new(generator, |it| it.max_water, "generatorMaxWater"),
            circulation: Scaled::new(
                best(Role::Circulator),
                |it| it.bonus,
                "circulatorEffectiveness",
            ),
            pipe_heat: Scaled::new(best(Role::HeatPipe), |it| it.max_heat, "heatExchangerMaxHeat"),
            shore_water: Scaled::new(best(Role::ShorePump), |it| it.water, "WaterPumpProduction"),
            ground_water: Scaled::new(ground_pump, |it| it.water, "GroundwaterPumpProduction"),
            pump_tank: Scaled::new(
                best(Role::ShorePump).or(ground_pump),
                |it| it.max_water,
                "waterElementsMaxWater",
            ),
        }
    }

    /// The upgrades that it depends on.
    pub fn upgrades(&self) -> impl Iterator<Item = Upgrade> {
        let numbers = [
            self.output,
            self.lifetime,
            self.isolation,
            self.convert,
            self.generator_heat,
            self.generator_tank,
            self.circulation,
            self.pipe_heat,
            self.shore_water,
            self.ground_water,
            self.pump_tank,
        ];
        numbers.into_iter().chain(self.sales).filter(|it| it.base > 0.0).filter_map(|it| it.upgrade)
    }

    /// The profit per tick, with the best choice of isolation, water and circulators.
    pub fn profit(&self, levels: &Upgrades) -> f64 {
        let (output, isolation) = (self.output.at(levels), self.isolation.at(levels));
        let upkeep = self.cell.price() / (self.lifetime.at(levels) + 1.0);
        let sales = self.sales.map_or(f64::INFINITY, |sales| sales.at(levels));
        let profit = |power: f64, tiles: f64, most_cells: f64| {
            let cells = (self.tiles / (tiles + power / sales)).min(most_cells).min(self.max_cells);
            if cells >= 1.0 { cells * (power * self.income_factor - upkeep) } else { 0.0 }
        };
        let Role::Cell(reach) = self.cell.role() else {
            return profit(output, 1.0, f64::INFINITY).max(0.0);
        };

        let (convert, tank) = (self.convert.at(levels), self.generator_tank.at(levels));
        let (pump_tank, circulation) = (self.pump_tank.at(levels), self.circulation.at(levels));
        let pumps = [self.shore_water, self.ground_water].map(|it| it.at(levels).min(pump_tank));
        let limits = [self.generator_heat, self.pipe_heat].map(|it| it.at(levels));
        let mut best = 0.0_f64;
        for (tank, circulators) in
            [(0.0, 0.0), (tank, 0.0), (tank * (1.0 + circulation), 1.0 / SERVED)]
        {
            // Water is levelled by amount, so a generator never holds as much as the pipe beside it.
            let steam = tank.min(0.6 * pump_tank) * self.heat_per_water;
            for contacts in [0.0, 1.0, 2.0, 3.0] {
                let heat = output * (1.0 + contacts * isolation);
                let Some((generators, pipes)) =
                    cooling(heat, convert + steam, reach, contacts, limits)
                else {
                    continue;
                };
                let tiles = 1.0 + contacts * SHARED_TILE + generators * (1.0 + circulators) + pipes;
                let water = (heat - generators * convert) / self.heat_per_water;
                if steam == 0.0 || water <= 0.0 {
                    best = best.max(profit(heat, tiles, f64::INFINITY));
                    continue;
                }
                let [shore, ground] = pumps.map(|rate| water / rate);
                let inland = tiles + ground + (generators + ground) / SERVED;
                // Without pipes, every generator needs a pump beside it.
                let shore = if self.has_water_pipes { shore } else { shore.max(generators / 1.5) };
                let coastal = tiles + shore + generators / SERVED;
                best = best.max(profit(heat, inland, f64::INFINITY));
                best = best.max(profit(heat, coastal, PACKING * self.shore / shore));
            }
        }
        best
    }
}

/// The generators and heat pipes that one cell needs, if it can be cooled. The `limits` are the most heat that a
/// generator and a pipe hold.
fn cooling(
    heat: f64,
    rate: f64,
    reach: Reach,
    contacts: f64,
    limits: [f64; 2],
) -> Option<(f64, f64)> {
    let needed = heat / rate;
    let in_reach = match reach {
        Reach::Cross => 4.0 - contacts,
        Reach::Two | Reach::Diagonal => 10.0,
        Reach::Three => 16.0,
    };
    if needed <= in_reach {
        // A cell's heat is split evenly, and only some of a generator's spare rate can go to another cell.
        let whole =
            if needed > 1.0 { needed.ceil() } else { 1.0 / (1.0 / needed).floor().min(3.0) };
        return Some(((needed + whole) / 2.0, 0.0));
    }
    // Heat flows down a gradient, which is the steeper the further it must go.
    let head = rate * needed / 8.0;
    (limits[0] >= head && limits[1] >= rate + 2.0 * head).then_some((needed, needed * SHARED_TILE))
}
