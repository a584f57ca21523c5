//! Random small scenarios, with all the parts and with levels that keep them in proportion.

use gridsmith_grid::{Layer, Size};
use gridsmith_puzzles::reactor::{
    Layout, Part, PartSet, Role, Scenario, Terrain, Upgrade, Upgrades,
};
use gridsmith_run::Random;

/// Raises an upgrade to the first level at which `reaches` holds.
fn raise(upgrades: &mut Upgrades, id: &str, reaches: impl Fn(&Upgrades) -> bool) {
    let upgrade: Upgrade = id.parse().unwrap();
    for level in 0..Upgrades::MAX_LEVEL {
        upgrades.set(upgrade, level);
        if reaches(upgrades) {
            break;
        }
    }
}

pub fn scenario(random: &mut Random) -> Scenario {
    let size = Size::new(3 + random.below(5), 2 + random.below(4)).unwrap();
    let terrain = Layer::from_fn(size, |_| match random.below(10) {
        0 => Terrain::Water,
        1 if random.chance(0.5) => Terrain::Mountain,
        _ => Terrain::Grass,
    });
    let mut one_of = |symbols: &str| {
        Part::from_symbol(*random.pick(symbols.as_bytes()).unwrap() as char).unwrap()
    };
    let (cell, generator) = (one_of("scgntfhpub"), one_of("12345"));
    let extras = [one_of("wscgn"), one_of("12345"), one_of("JKLMNZRTUY")];
    let common = "+IO#SBPG=C".chars().filter_map(Part::from_symbol);
    let parts: Vec<Part> = common.chain(extras).filter(|_| random.chance(0.6)).collect();
    let parts: PartSet = parts.into_iter().chain([cell, generator]).collect();

    let mut upgrades = Upgrades::default();
    for upgrade in Upgrade::all()
        .filter(|upgrade| upgrade.id().ends_with("Life") || upgrade.id().ends_with("Effectiveness"))
    {
        upgrades.set(upgrade, random.below(2) as u32);
    }
    raise(&mut upgrades, &format!("{}Production", cell.id()), |up| up.numbers(cell).heat > 1e9);
    let heat = upgrades.numbers(cell).heat;
    let named = |symbol| Part::from_symbol(symbol).unwrap();
    let per_water = upgrades.numbers(generator).heat_per_water.max(100.0);
    let mut share = |least: f64, most: f64| heat * least * (most / least).powf(random.unit());
    macro_rules! scale {
        ($id:literal, $part:expr, $number:ident, $wanted:expr) => {
            let wanted = $wanted;
            raise(&mut upgrades, $id, |up| up.numbers($part).$number >= wanted);
        };
    }
    scale!("generatorConvertPower", generator, convert, share(0.05, 1.0));
    scale!("generatorMaxHeat", generator, max_heat, share(0.1, 20.0));
    scale!("generatorMaxWater", named('3'), max_water, share(0.1, 1.0) / per_water);
    scale!("heatExchangerMaxHeat", named('+'), max_heat, share(0.5, 100.0));
    scale!("heatBatteryMaxHeat", named('S'), max_heat, share(1.0, 20.0));
    scale!("heatInletOutletMaxHeat", named('I'), max_heat, share(0.5, 100.0));
    scale!("heatInletMaxTransfer", named('I'), transfer, share(0.2, 2.0));
    scale!("boilerHouseSellAmount", named('B'), batch, share(0.1, 2.0));
    scale!("WaterPumpProduction", named('P'), water, share(0.1, 1.0) / per_water);
    scale!("GroundwaterPumpProduction", named('G'), water, share(0.1, 1.0) / per_water);
    scale!("waterElementsMaxWater", named('='), max_water, share(0.1, 10.0) / per_water);
    let max_cells = random.chance(0.2).then(|| 1 + random.below(3));
    Scenario::new(terrain, parts, upgrades).unwrap().with_max_cells(max_cells).unwrap()
}

/// Changes one to three tiles. The result need not be legal.
pub fn nudge(scenario: &Scenario, layout: &Layout, random: &mut Random) -> Layout {
    let weight = |part: Part| if part.role() == Role::Generator { 3 } else { 1 };
    let choices: Vec<_> = scenario
        .parts()
        .iter()
        .flat_map(|part| vec![Some(part); weight(part)])
        .chain([None])
        .collect();
    let mut changed = layout.clone();
    for _ in 0..1 + random.below(3) {
        if let Some(&tile) = random.pick(scenario.grass().tiles()) {
            changed[tile] = *random.pick(&choices).unwrap();
        }
    }
    changed
}

/// Scales the allowed parts' numbers apart, so that a later part need not be the better one.
pub fn with_other_numbers(scenario: Scenario, random: &mut Random) -> Scenario {
    scenario.parts().iter().fold(scenario, |scenario, part| {
        let mut it = *scenario.numbers(part);
        let heat = [&mut it.heat, &mut it.convert, &mut it.max_heat, &mut it.bonus];
        let water = [&mut it.water, &mut it.max_water, &mut it.heat_per_water];
        for number in heat.into_iter().chain(water) {
            *number *= 30_f64.powf(random.unit() - 0.5);
        }
        scenario.with_numbers(part, it).unwrap()
    })
}
