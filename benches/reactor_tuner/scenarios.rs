//! Reactor Idle scenarios drawn at random from all stages of the game, with levels in the proportions that players have.

use gridsmith_puzzles::reactor::{Map, Numbers, Part, Role, Scenario, Upgrades};
use gridsmith_run::Random;

/// A cell, a generator and the other parts that a player has with them, and the maps that are in play then.
pub const STAGES: [(&str, &[&str]); 10] = [
    ("s1#", &["mini", "medium"]),
    ("c1#", &["mini", "medium"]),
    ("g2+#", &["mini", "medium"]),
    ("n2+#S", &["medium", "big"]),
    ("t2+#P=", &["mini", "medium", "big"]),
    ("f3+#PG=", &["medium", "big", "huge"]),
    ("h4+#PG=", &["medium", "big", "huge"]),
    ("p4+#PG=C", &["big", "huge", "metropolis", "mainland"]),
    ("p4+IO#PG=C", &["challenge2", "huge", "metropolis"]),
    ("u5+#PG=C", &["metropolis", "mainland", "continent"]),
];

/// A number from a range, evenly in its logarithm.
fn between(least: f64, most: f64, random: &mut Random) -> f64 {
    least * (most / least).powf(random.unit())
}

fn with_level(scenario: Scenario, id: &str, level: usize) -> Scenario {
    scenario.with_level(id.parse().expect("an upgrade"), level as u32).expect("a level")
}

/// Buys levels of `id` until a number of `part` is at least `wanted`.
fn raised(
    mut scenario: Scenario,
    id: &str,
    (part, number): (Part, fn(&Numbers) -> f64),
    wanted: f64,
) -> Scenario {
    for level in 1..=Upgrades::MAX_LEVEL as usize {
        if !(f64::MIN_POSITIVE..wanted).contains(&number(scenario.numbers(part))) {
            break;
        }
        scenario = with_level(scenario, id, level);
    }
    scenario
}

/// The scenario of a stage with this number, and its name.
pub fn drawn(stage: usize, number: u64) -> (Scenario, String) {
    let random = &mut Random::new(number);
    let (symbols, maps) = STAGES[stage];
    let map: Map = maps[random.below(maps.len())].parse().expect("a map");
    let part = |symbol: char| Part::from_symbol(symbol).expect("a part");
    let parts: Vec<Part> = symbols.chars().map(part).collect();
    let (cell, generator) = (parts[0], parts[1]);
    let has = |role: Role| parts.iter().any(|it| it.role() == role);

    let mut scenario = Scenario::on_map(map, parts.iter().copied().collect(), Upgrades::default())
        .expect("a scenario");
    scenario = with_level(scenario, &format!("{}Production", cell.id()), random.below(8));
    scenario = with_level(scenario, "isolationEffectiveness", stage + random.below(3 + stage));
    scenario = with_level(scenario, "circulatorEffectiveness", random.below(8));
    let heat = scenario.numbers(cell).heat * (1.0 + scenario.numbers(part('#')).bonus);
    let load = heat
        / if has(Role::HeatPipe) { between(1.3, 5.0, random) } else { between(0.4, 3.0, random) };
    let dry = if has(Role::ShorePump) { between(0.01, 0.15, random) } else { 1.0 };
    let circulation = if has(Role::Circulator) { scenario.numbers(part('C')).bonus } else { 0.0 };
    let water = load / scenario.numbers(generator).heat_per_water.max(1.0);
    let pumped = water
        / if has(Role::GroundPump) { between(1.2, 4.0, random) } else { between(0.5, 2.0, random) };

    let mut raise = |id: &str, part: Part, number: fn(&Numbers) -> f64, wanted: f64| {
        scenario = raised(scenario.clone(), id, (part, number), wanted);
    };
    raise("generatorConvertPower", generator, |it| it.convert, dry * load);
    raise("generatorMaxHeat", generator, |it| it.max_heat, load * between(1.0, 10.0, random));
    raise("heatExchangerMaxHeat", part('+'), |it| it.max_heat, heat * between(2.0, 20.0, random));
    raise("heatInletOutletMaxHeat", part('I'), |it| it.max_heat, 4.0 * heat);
    raise("heatInletMaxTransfer", part('I'), |it| it.transfer, heat);
    if has(Role::ShorePump) {
        raise("generatorMaxWater", generator, |it| it.max_water, water / (1.0 + circulation));
        raise("GroundwaterPumpProduction", part('G'), |it| it.water, pumped);
        raise(
            "waterElementsMaxWater",
            part('='),
            |it| it.max_water,
            water * between(0.8, 6.0, random),
        );
        // Players stop upgrading shore pumps some time after they have groundwater pumps.
        if !has(Role::GroundPump) || random.chance(0.5) {
            raise("WaterPumpProduction", part('P'), |it| it.water, pumped);
        }
    }
    (scenario, format!("{symbols} on {map}"))
}
