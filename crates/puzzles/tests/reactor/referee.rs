//! The referee on cases small enough to work out from the rules.

use gridsmith_puzzles::reactor::{
    Illegal, Layout, Outcome, Report, Simulation, judge, read_layout, read_scenario,
};

use crate::build;

fn run(rows: &[&str], more_toml: &str) -> Report {
    let (scenario, layout) = build(rows, more_toml);
    judge(&scenario, &layout).unwrap()
}

fn explosion(rows: &[&str], more_toml: &str) -> (u32, usize, char) {
    let explosion = *run(rows, more_toml).outcome.explosion().unwrap();
    (explosion.tick, explosion.x, explosion.part.symbol())
}

fn assert_power(report: &Report, expected: f64) {
    let power = report.outcome.score().unwrap();
    assert!((power / expected - 1.0).abs() < 1e-9, "{power} is not {expected}");
}

#[test]
fn cells_rest_for_one_tick_of_each_cycle() {
    assert_power(&run(&["s1"], ""), 3.0 * 100.0 / 101.0);
    assert_power(&run(&["w#"], ""), 0.15 * 10.0 / 11.0);
    assert_power(&run(&["#s2"], "upgrades = { solarCellLife = 3 }"), 3.15 * 800.0 / 801.0);
}

#[test]
fn explosions_have_their_tick_and_place() {
    assert_eq!(explosion(&["1.s"], ""), (1, 2, 's'));
    assert_eq!(explosion(&["sJ"], ""), (4, 1, 'J'));
    // Three heat a tick are left over, and the generator holds 25.
    assert_eq!(explosion(&["s1s"], ""), (9, 1, '1'));
    // The lone cell goes in step 4, before the research centre overheats in step 9.
    assert_eq!(explosion(&["Rs.s"], ""), (1, 3, 's'));
}

#[test]
fn water_reaches_only_generators_beside_a_leveller() {
    assert_power(&run(&["~P2g"], ""), 75e3 * 800.0 / 801.0);
    assert_power(&run(&["G=2g"], ""), 75e3 * 800.0 / 801.0);
    assert_eq!(explosion(&["G2g"], ""), (1, 1, '2'));
}

#[test]
fn stored_heat_is_drift_and_a_boiler_house_takes_it_away() {
    let report = run(&["s+"], "");
    assert!(
        matches!(report.outcome, Outcome::Drifting(settling) if settling.most_drifting == (1, 0))
    );
    assert_eq!(report.outcome.score(), None);
    // The sink holds 19 ticks of heat, and the inlet's heat goes up to the batch and no further.
    assert!((run(&["sS"], "").end_heat / 57.0 - 1.0).abs() < 0.06);
    assert!(run(&["cIB"], "").end_heat < 18_000.0);
    assert!(run(&["cI."], "").end_heat > 700_000.0);
}

#[test]
fn loads_are_shares_of_what_a_part_can_do() {
    let loads = run(&["s2"], "").loads;
    assert_eq!(loads.values()[0], None);
    assert!((loads.values()[1].unwrap() - 100.0 / 101.0 / 3.0).abs() < 1e-9);
}

#[test]
fn illegal_layouts_are_not_run() {
    let scenario =
        read_scenario("terrain = ['~....']\nparts = 's1P'\nmax_cells = 1\nlocked = ['~...x']")
            .unwrap();
    let fault = |row| judge(&scenario, &read_layout(&scenario, row).unwrap()).err();
    assert_eq!(fault("~Ps1."), None);
    assert_eq!(fault("~.P.."), Some(Illegal::Inland(2, 0)));
    assert_eq!(fault("~s1s."), Some(Illegal::TooManyCells { cells: 2, limit: 1 }));
    assert_eq!(fault("~...1"), Some(Illegal::Locked(4, 0)));
    assert_eq!(
        fault("~2...").unwrap().to_string(),
        "Generator 2 at (1, 0) is not among the parts allowed"
    );
}

#[test]
fn single_ticks_add_up_to_the_whole_run() {
    for rows in [&["~P2g"][..], &["s1s"], &["sI.O+1", "w.cS.."]] {
        let (scenario, layout) = build(rows, "");
        let report = judge(&scenario, &layout).unwrap();
        let mut run = Simulation::new(&scenario, &layout).unwrap();
        let energy: f64 = (0..report.timing.ticks).map_while(|_| run.tick()).sum();
        let [heat, water] = [run.heat(), run.water()].map(|it| it.values().iter().sum::<f64>());
        assert_eq!([energy, heat, water], [report.energy, report.end_heat, report.end_water]);
        assert_eq!(run.explosion().as_ref(), report.outcome.explosion());
    }
}

#[test]
fn layouts_and_reports_can_be_stored_and_printed() {
    let (scenario, layout) = build(&["s1s"], "");
    let json = serde_json::to_string(&layout).unwrap();
    assert!(json.contains(r#"["solarCell","generator","solarCell"]"#), "{json}");
    assert_eq!(serde_json::from_str::<Layout>(&json).unwrap(), layout);
    let report = judge(&scenario, &layout).unwrap();
    assert_eq!(serde_json::to_value(&report).unwrap()["outcome"]["exploded"]["part"], "generator");
    assert_eq!(
        report.to_string(),
        "The layout explodes in tick 9: the Generator 1 at (1, 0) overheats."
    );
}
