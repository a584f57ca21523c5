//! The search for profit and for research, from a start, and under limits.

use gridsmith_puzzles::reactor::{
    Answer, Goal, Layout, Method, Options, Scenario, Selling, judge, layout_rows, read_layout,
    read_scenario, solve,
};
use gridsmith_run::Budget;

fn best(scenario: &Scenario, generations: u64) -> Answer {
    solve(scenario, Options::new(Method::Tuned, 2), &Budget::work(generations)).unwrap().unwrap()
}

fn count(scenario: &Scenario, layout: &Layout, symbols: &str) -> usize {
    layout_rows(scenario, layout).concat().chars().filter(|it| symbols.contains(*it)).count()
}

/// The most profit of any layout of a map of one row.
fn most_profit(scenario: &Scenario) -> f64 {
    let choices: Vec<_> = scenario.parts().iter().map(Some).chain([None]).collect();
    let tiles = scenario.grass().tiles();
    let profits = (0..choices.len().pow(tiles.len() as u32)).filter_map(|mut number| {
        let mut layout = scenario.kept().clone();
        for &tile in tiles {
            (layout[tile], number) = (choices[number % choices.len()], number / choices.len());
        }
        let report = judge(scenario, &layout).ok()?;
        report.outcome.score().map(|_| report.money.profit)
    });
    profits.fold(0.0, f64::max)
}

#[test]
fn tiny_maps_earn_the_most_that_any_layout_does() {
    for text in [
        "parts = 's1J'\nupgrades = { generatorConvertPower = 5, solarCellProduction = 1 }",
        "parts = 'sc2K'\nupgrades = { generatorConvertPower = 20, solarCellProduction = 9, officeSellPower = 2 }",
        "parts = 'c2KZ'\nupgrades = { generatorConvertPower = 20, coalBurnerLife = 1 }",
    ] {
        let scenario =
            read_scenario(&format!("terrain = ['.....']\n{text}")).unwrap().with_goal(Goal::Profit);
        let (found, most) = (best(&scenario, 14).worth(), most_profit(&scenario));
        assert!(most > 0.0 && (found / most - 1.0).abs() < 1e-4, "{found} is not {most}: {text}");
    }
}

#[test]
fn selling_by_hand_needs_no_office_and_cells_that_lose_money_are_not_built() {
    let text =
        "terrain = ['....', '....']\nparts = 's1JY'\nupgrades = { generatorConvertPower = 5 }";
    let scenario = read_scenario(text).unwrap().with_goal(Goal::Profit);
    let by_hand = best(&scenario.clone().with_selling(Selling::Hand), 12);
    assert_eq!(count(&scenario, by_hand.layout(), "J"), 0);
    assert!(by_hand.worth() > best(&scenario, 12).worth());

    let unsold = read_scenario(
        "terrain = ['....']\nparts = 'c2J'\nupgrades = { generatorConvertPower = 20 }",
    );
    let answer = best(&unsold.unwrap().with_goal(Goal::Profit), 4);
    assert_eq!((answer.worth(), answer.money().build_cost), (0.0, 0.0));
}

#[test]
fn research_fills_the_map_but_for_what_pays_for_a_locked_cell() {
    let text = "terrain = ['.....']\nparts = 's1JR'";
    assert_eq!(best(&read_scenario(text).unwrap().with_goal(Goal::Research), 0).worth(), 5.0);
    let locked =
        read_scenario(&format!("{text}\nlocked = ['s....']")).unwrap().with_goal(Goal::Research);
    let answer = best(&locked, 12);
    assert_eq!(answer.worth(), 2.0);
    assert!(answer.money().profit > 0.0);
}

#[test]
fn limits_are_kept_and_the_start_is_never_lost() {
    let text = "terrain = ['......', '......', '......']\nparts = 's1#'\nupgrades = { generatorConvertPower = 5 }";
    let scenario = read_scenario(text).unwrap();
    let start = read_layout(&scenario, "s1....\n......\n....1s").unwrap();
    let cell = judge(&scenario, &start).unwrap().outcome.score().unwrap() / 2.0;
    let scenario = scenario.with_start(start.clone()).unwrap();
    assert_eq!(best(&scenario, 0).layout(), &start);

    // Each generator has room for two more cells, at 200 each.
    let changed = best(&scenario.clone().with_max_changes(Some(3)), 12);
    assert_eq!((changed.power() / cell).round(), 5.0);
    assert_eq!(
        changed.layout().values().iter().zip(start.values()).filter(|(a, b)| a != b).count(),
        3
    );
    let bought = best(&scenario.clone().with_budget(Some(450.0)), 12);
    assert_eq!(
        ((bought.power() / cell).round(), scenario.cost_of_changes(bought.layout())),
        (4.0, 400.0)
    );
    assert_eq!(best(&scenario.with_max_changes(Some(0)), 3).layout(), &start);
}

#[test]
fn of_equal_layouts_the_cheapest_is_given() {
    let text = "map = 'challenge1'\nparts = 'c2+#'\nupgrades = { generatorConvertPower = 12, generatorMaxHeat = 5 }";
    let scenario = read_scenario(text).unwrap();
    let answer = best(&scenario, 30);
    // Three isolators make 437 heat, for four generators that convert 131 each.
    assert_eq!(["#", "2"].map(|it| count(&scenario, answer.layout(), it)), [3, 4]);
    assert!(count(&scenario, answer.layout(), "+") <= 3);
}
