//! An upper bound on power that counts parts and ignores where they stand.
//!
//! It is a small linear programme over how many of each part there are. It is loose: good layouts
//! reach half to four fifths of it.

use microlp::{ComparisonOp::Le, OptimizationDirection, Problem};

use super::{Numbers, Part, PartSet, Reach, Role, Scenario};

/// No stable layout of `scenario` makes more power than this.
pub fn bound(scenario: &Scenario) -> f64 {
    let locked = scenario.kept().values().iter().flatten().copied();
    bound_with(scenario, scenario.parts().iter().chain(locked).collect())
}

/// The bound if only `parts` are built.
pub(super) fn bound_with(scenario: &Scenario, parts: PartSet) -> f64 {
    let is_open = |tile| {
        let kept = scenario.kept()[tile];
        !scenario.locked().contains(tile) || kept.is_some_and(|part| !part.is_building())
    };
    let open = scenario.grass().tiles().iter().copied().filter(|&tile| is_open(tile));
    let grass = open.clone().count() as f64;
    let shore = open.filter(|&tile| scenario.is_shore(tile)).count() as f64;
    let max_cells = scenario.max_cells().map_or(grass, |limit| grass.min(limit as f64));

    // Each number is taken from the part that has the most of it, which need not be one part for all.
    let best = |role: Role, number: fn(&Numbers) -> f64| {
        let of_role = parts.iter().filter(|part| part.role() == role);
        of_role.map(|part| number(scenario.numbers(part))).fold(0.0, f64::max)
    };
    // A window need not hold whole cycles of every cell, so take the most that each can burn in one.
    let all_cells = || parts.iter().filter(|part| part.role().is_cell());
    let peak_output = |part: Part| {
        let numbers = scenario.numbers(part);
        let timings =
            all_cells().map(|other| scenario.timing_with([part, other].into_iter().collect()));
        let duty =
            timings.map(|timing| timing.duty(numbers.lifetime)).fold(numbers.duty(), f64::max);
        (numbers.heat + numbers.power) * duty
    };
    let cells = parts.iter().filter(|part| matches!(part.role(), Role::Cell(_)));
    let heat = cells.clone().map(peak_output).fold(0.0, f64::max);
    let contacts_per_cell =
        if cells.clone().all(|cell| cell.role() == Role::Cell(Reach::Cross)) { 3.0 } else { 4.0 };
    let wind = parts.best(Role::Turbine).map_or(0.0, peak_output);
    let isolation = best(Role::Isolation, |n| n.bonus);
    let circulation = best(Role::Circulator, |n| n.bonus);
    let convert = best(Role::Generator, |n| n.convert);
    let per_water = best(Role::Generator, |n| n.heat_per_water);
    let steam = best(Role::Generator, |n| n.heat_per_water * n.max_water);
    let shore_steam = per_water * best(Role::ShorePump, |n| n.water);
    let ground_steam = per_water * best(Role::GroundPump, |n| n.water);
    let has_pipes = parts.best(Role::WaterPipe).is_some();

    // A cruder bound sets the scale, and stands in if the solver fails.
    let most_steam = (steam * (1.0 + circulation)).min(shore_steam.max(ground_steam));
    let most_heat = max_cells * heat * (1.0 + isolation * contacts_per_cell);
    let crude = most_heat.min(grass * (convert + most_steam)) + max_cells * wind;
    if crude <= 0.0 {
        return 0.0;
    }
    // Rates are capped to stay within the solver's precision. A capped part then needs up to `SLACK` tiles
    // more than it should, so that much area is added for each kind of part.
    const CAP: f64 = 1e4;
    const SLACK: f64 = 1e-4;
    let rates = [heat, convert, steam, shore_steam, ground_steam].map(|rate| rate / crude);
    let area = if rates.iter().any(|&rate| rate > CAP) { grass + 10.0 * SLACK } else { grass };
    let [heat, convert, steam, shore_steam, ground_steam] = rates.map(|rate| rate.min(CAP));

    let mut lp = Problem::new(OptimizationDirection::Maximize);
    let power = lp.add_var(1.0, (0.0, 1.0));
    let turbines = lp.add_var(wind / crude, (0.0, grass));
    let mut count = |most: f64| lp.add_var(0.0, (0.0, most));
    let [cells, isolators, generators, watered, circulated, circulators, ground_pumps] =
        [grass; 7].map(&mut count);
    let (contacts, steam_power, shore_pumps) = (count(4.0 * grass), count(1.0), count(shore));
    let pipes = count(if has_pipes { grass } else { 0.0 });

    let built =
        [turbines, cells, isolators, generators, circulators, shore_pumps, ground_pumps, pipes];
    lp.add_constraint(built.map(|part| (part, 1.0)), Le, area);
    lp.add_constraint([(cells, 1.0), (turbines, 1.0)], Le, max_cells);
    for terms in [
        &[(power, 1.0), (cells, -heat), (contacts, -heat * isolation)][..],
        &[(contacts, 1.0), (isolators, -4.0)],
        &[(contacts, 1.0), (cells, -contacts_per_cell)],
        &[(power, 1.0), (generators, -convert), (steam_power, -1.0)],
        &[(circulated, 1.0), (watered, -1.0)],
        &[(watered, 1.0), (generators, -1.0)],
        &[(circulated, 1.0), (circulators, -4.0)],
        &[(watered, 1.0), (ground_pumps, 1.0), (pipes, -4.0), (shore_pumps, -3.0)],
        &[(steam_power, 1.0), (watered, -steam), (circulated, -steam * circulation)],
        &[(steam_power, 1.0), (shore_pumps, -shore_steam), (ground_pumps, -ground_steam)],
    ] {
        lp.add_constraint(terms, Le, 0.0);
    }
    let solution = lp.solve().ok().and_then(|solved| solved.into_solution().ok());
    solution.map_or(crude, |solution| solution.objective() * crude)
}
