//! Prices, what a player is told of them, saves that are charged, and the order of building.

use gridsmith_puzzles::reactor::report::Problem;
use gridsmith_puzzles::reactor::{
    BuiltIn, Goal, Layout, Level, Options, Part, PartSet, Play, Save, Scenario, Selling, judge,
    read_layout, read_scenario, solve,
};
use gridsmith_puzzles::report::Report;
use gridsmith_run::{Budget, StopReason};
use serde_json::{Value, json};

use crate::{build, island_save};

const SOLAR: &str = "solarCell,solarCellAutoRebuild,office,researchCenter";
/// A cell, its generator and an office: 3 power a tick, for 200 every 101 ticks.
const PLANT: [(usize, usize, &str); 3] =
    [(7, 5, "solarCell"), (8, 5, "generator"), (4, 1, "office")];

fn on_island(save: Save, levels: &[&str]) -> Problem {
    let levels: Vec<Level> = levels.iter().map(|level| level.parse().unwrap()).collect();
    Problem::from_save_with(save, "Island".parse().unwrap(), &levels).unwrap()
}

/// The report of a search in which every tile is locked to `layout`.
fn solved_as(problem: &Problem, layout: &Layout) -> Report {
    let scenario = problem.scenario();
    let tiles = scenario.grass().tiles().iter();
    let locks = tiles.map(|&tile| (scenario.size().position(tile), layout[tile]));
    let locked = scenario.clone().with_locks(locks).unwrap();
    let answer = solve(&locked, Options::default(), &Budget::work(0)).unwrap().unwrap();
    problem.solved(Some(&answer), StopReason::Work)
}

fn edited(problem: &Problem, edits: &[(usize, usize, char)]) -> Layout {
    let mut layout = problem.own_layout().unwrap().clone();
    for &(x, y, symbol) in edits {
        layout[problem.scenario().size().tile(x, y).unwrap()] = Part::from_symbol(symbol);
    }
    layout
}

#[test]
fn a_check_gives_the_money() {
    let check = |rows: &str, more: &str, selling: Selling| {
        let (scenario, layout) = build(&[rows], more);
        Problem::new("Row", scenario).with_selling(selling).check(&layout)
    };
    let report = check("s1.s1.JY", "window = 101", Selling::Offices);
    assert_eq!(
        report.sentences[2..],
        [
            "It costs $1,500 to build, and $3.9604 a tick to run.",
            "With offices that can sell 5 a tick, it takes in $5: a profit of $1.0396 a tick.",
            "The store, of 200, fills in 213 ticks.",
        ]
    );
    let keys = ["build_cost", "running_cost", "sell_limit", "store_limit", "income", "research"];
    assert_eq!(
        json!(keys.map(|key| &report.json[key])),
        json!([1500.0, 400.0 / 101.0, 5.0, 200.0, 5.0, 0.0])
    );
    let by_hand = check("s1", "window = 101\npurchases = ['ExtraMoney']", Selling::Hand);
    assert_eq!(by_hand.json["income"], 900.0 / 101.0);
    let exploded = check("sJ", "", Selling::Offices).json;
    assert_eq!([&exploded["profit"], &exploded["build_cost"]], [&Value::Null, &json!(250.0)]);
    let error = read_scenario("map = 'mini'\nparts = 's'\npurchases = ['extramony']").unwrap_err();
    assert!(error.to_string().starts_with("line 3: unknown purchase"), "{error}");
}

#[test]
fn a_layout_that_earns_less_than_the_players_says_so_first() {
    let problem = on_island(island_save(1000.0, SOLAR, &PLANT), &[]);
    let second = [(10, 5, 's'), (11, 5, '1')];
    let unsold = edited(&problem, &[&second[..], &[(13, 5, 's'), (12, 5, '1')]].concat());
    for report in [solved_as(&problem, &unsold), problem.check(&unsold)] {
        assert_eq!(
            report.sentences[0],
            "This layout would earn less than yours: a loss of $0.94059 a tick, against a profit of $0.9901. \
             Use --goal profit for the layout that earns the most."
        );
        assert_eq!(
            report.json["previous_profit"],
            problem.check(&edited(&problem, &[])).json["profit"]
        );
        assert_eq!(report.json["changes"][3], json!({"x": 13, "y": 5, "from": null, "to": "s"}));
        assert_eq!(report.scene.rows.iter().flatten().filter(|it| it.is_marked).count(), 4);
    }
    assert!(
        solved_as(&problem, &unsold)
            .to_string()
            .contains("costs $1,400, net of refunds, but you have $1,000")
    );
    assert!(solved_as(&problem, &edited(&problem, &second)).sentences[0].starts_with("Island: "));
}

#[test]
fn offices_are_kept_unless_power_is_sold_by_hand() {
    let parts = [(4, 1, "office"), (3, 2, "battery"), (4, 2, "bank"), (7, 5, "researchCenter")];
    let problem = on_island(island_save(0.0, SOLAR, &parts), &[]).with_goal(Goal::Profit);
    let kept = |selling| {
        let problem = problem.clone().with_selling(selling).keep_buildings().unwrap();
        problem.scenario().kept().values().iter().flatten().copied().collect::<PartSet>()
    };
    assert_eq!([Selling::Offices, Selling::Hand].map(|it| kept(it).to_string()), ["JZRY", "RY"]);
}

#[test]
fn a_save_is_charged_only_under_a_budget() {
    let save = island_save(2000.0, SOLAR, &PLANT);
    let written = |levels: &[&str], budget: Option<f64>| {
        let problem = on_island(save.clone(), levels).with_limits(None, budget);
        // The old cell returns nothing, and its generator its price.
        let layout = edited(&problem, &[(7, 5, '.'), (8, 5, 'w'), (10, 5, 's'), (11, 5, '1')]);
        let written = problem.save_with(&layout).unwrap().map_err(|error| error.to_string())?;
        let written = Save::read(&written.text()).unwrap();
        assert_eq!(written.layout(save.owned()[0]).unwrap(), layout);
        Ok::<_, String>(written)
    };
    assert_eq!(written(&[], None).unwrap().money(), 2000.0);
    assert_eq!(written(&[], Some(500.0)).unwrap().money(), 2000.0 - 201.0);
    let upgraded = written(&["generatorConvertPower=2"], Some(500.0)).unwrap();
    assert_eq!(upgraded.money(), 2000.0 - 201.0 - 400.0 - 600.0);
    let scenario = upgraded.scenario(save.owned()[0]).unwrap();
    assert_eq!(scenario.upgrades().level("generatorConvertPower".parse().unwrap()), 2);
    assert_eq!(
        written(&["solarCellLife=1"], Some(0.0)).unwrap_err(),
        "that costs $10,201, but the save has $2,000"
    );
    assert!(written(&["isolation=1"], Some(0.0)).unwrap_err().contains("12,000 research points"));
    assert!(written(&["isolation=1"], None).unwrap().parts().to_string().contains('#'));

    let mut lavish = on_island(save, &[]).with_limits(None, Some(1e9)).within_means().unwrap();
    assert_eq!((lavish.scenario().budget(), lavish.take_warnings().len()), (Some(2000.0), 1));
}

#[test]
fn a_map_can_be_tried_before_it_is_bought() {
    let (save, village) = (island_save(2e6, SOLAR, &PLANT), "Village".parse().unwrap());
    let levels = ["battery=2", "medium=1"].map(|level| level.parse().unwrap());
    assert!(Problem::from_save_with(save.clone(), village, &levels[..1]).is_err());
    let problem = Problem::from_save_with(save.clone(), village, &levels).unwrap();
    let written = problem.clone().with_limits(None, Some(0.0)).save_with(problem.scenario().kept());
    let written = Save::read(&written.unwrap().unwrap().text()).unwrap();
    assert_eq!((written.owned().len(), written.money()), (2, 1e6 - 900.0));
    assert_eq!(written.layout(save.owned()[0]), save.layout(save.owned()[0]));
    assert!(written.rebuilds(village, "s".parse().unwrap()));
}

/// Follows a report's steps as a player would, with `pace` ticks after each tile, and gives the kinds of step.
fn follow(scenario: &Scenario, from: &Layout, to: &Layout, pace: u32) -> Vec<String> {
    let problem = Problem::new("Map", scenario.clone()).with_start(from.clone()).unwrap();
    let report = solved_as(&problem, to);
    assert!(!report.to_string().contains("No order"), "{report}");
    let run = |play: &mut Play, ticks: u32| (0..ticks).for_each(|_| _ = play.tick());
    let mut play = Play::new(scenario, from).unwrap();
    run(&mut play, 1000);
    let steps = report.json["steps"].as_array().unwrap();
    for step in steps {
        let action = step["action"].as_str().unwrap();
        match action {
            "stop_rebuilding" => play.managed = PartSet::default(),
            "resume_rebuilding" => play.managed = scenario.parts(),
            _ => {}
        }
        run(&mut play, step["ticks"].as_f64().unwrap_or(0.0) as u32);
        for tile in step["tiles"].as_array().into_iter().flatten() {
            let (x, y) = serde_json::from_value(tile.clone()).unwrap();
            let part: Part = serde_json::from_value(step["part"].clone()).unwrap();
            assert_eq!(play.layout()[(x, y)], (action == "sell").then_some(part));
            assert!(play.replace(x, y, (action == "build").then_some(part)));
            run(&mut play, pace);
        }
    }
    run(&mut play, 2000);
    assert_eq!((play.explosions(), play.layout()), (&[][..], to), "{report}");
    steps.iter().map(|step| step["action"].as_str().unwrap().into()).collect()
}

#[test]
fn cells_are_left_to_burn_out_only_if_they_must_be() {
    let order = |from: &str, to: &str| {
        let (scenario, from) = build(&[from], "");
        follow(&scenario, &from, &read_layout(&scenario, to).unwrap(), 30).join(" ")
    };
    assert_eq!(order("s1...", "s1.1s"), "build build");
    assert_eq!(order("s1...", "J..1s"), "sell cool sell build build build");
    assert_eq!(order("1s.", ".s1"), "stop_rebuilding cool sell build resume_rebuilding");
    assert_eq!(order("~P2s", "~P2g"), "sell pump build");
}

#[test]
fn nothing_explodes_on_the_way_from_one_answer_to_another() {
    for name in ["village-gas", "village-thermonuclear"] {
        let scenario = name.parse::<BuiltIn>().unwrap().scenario();
        let answer = |seed| {
            let options = Options::default().with_seed(seed).with_population(2);
            solve(&scenario, options, &Budget::work(3)).unwrap().unwrap().layout().clone()
        };
        let [one, other] = [1, 2].map(answer);
        assert!(one != other && judge(&scenario, &one).unwrap().outcome.score() > Some(0.0));
        for (from, to, pace) in [(&one, &other, 0), (&other, &one, 7), (&one, &other, 60)] {
            follow(&scenario, from, to, pace);
        }
    }
}
