use serde_json::{Value, json};

use crate::desk::Desk;

const TINY: &str = "terrain = ['~...']\nparts = 's2'\n";

fn desk(files: &[(&str, &str)]) -> Desk {
    Desk::new("reactor", files)
}

#[test]
fn what_solve_writes_passes_check() {
    let desk = desk(&[]);
    let solved = desk.run(
        "solve village-gas --generations 6 --json --out best.txt --log log.csv --picture best.png",
    );
    assert_eq!((solved.status, &*solved.error), (0, ""));
    let solved = solved.json();
    let checked = desk.run("check village-gas best.txt --json").json();
    assert_eq!([&checked["grid"], &checked["power"]], [&solved["grid"], &solved["power"]]);
    assert_eq!([&checked["outcome"], &checked["one_step"]], ["stable", "accept"]);
    assert!(
        0.0 < solved["power"].as_f64().unwrap()
            && solved["power"].as_f64() < solved["bound"].as_f64()
    );
    assert!(desk.read("best.png").contains("PNG"));
    let log = desk.read("log.csv");
    assert!(
        log.starts_with("seconds,work,best,mean\n") && log.lines().last().unwrap().contains(",6,"),
        "{log}"
    );
    assert_eq!(
        desk.run("solve village-gas --generations 6 --json --mode sequential").json()["grid"],
        solved["grid"]
    );
}

#[test]
fn check_says_where_and_when_and_sets_the_status() {
    let desk = desk(&[("a<b>&.toml", TINY)]);
    let exploded = desk.feed("check a<b>&.toml - --picture out.svg", "~2.s");
    assert_eq!(exploded.status, 1);
    assert!(exploded.out.starts_with("~2.s\n"), "{}", exploded.out);
    assert!(
        exploded.out.contains("explodes in tick 1: the Solar cell at (3, 0) has nothing in reach")
    );
    assert!(desk.read("out.svg").contains(">a&lt;b&gt;&amp;.toml: the layout explodes"));
    let json = desk.feed("check a<b>&.toml - --json", "~2.s").json();
    assert_eq!(json["explosion"], json!({"tick": 1, "x": 3, "y": 0, "part": "s"}));
    assert_eq!([&json["power"], &json["one_step"]], [&Value::Null, &json!("reject")]);
    let illegal = desk.feed("check a<b>&.toml - --json", "~1s.");
    assert_eq!((illegal.status, &illegal.json()["outcome"]), (1, &json!("illegal")));
}

#[test]
fn locks_and_forbidden_parts_are_obeyed() {
    let desk = desk(&[("tiny.toml", TINY), ("old.txt", "")]);
    let grid = |options| {
        desk.run(&format!("solve tiny.toml --generations 4 --json {options}")).json()["grid"][0]
            .clone()
    };
    assert_eq!(grid("--seed 2"), "~s2s");
    assert_eq!(grid("--lock 1,0=battery --lock 2,0=2"), "~Y2s");
    assert_eq!(grid("--lock 0,0:1,0 --lock 3,0=s"), "~.2s");
    let barren = desk.run("solve tiny.toml --without generator2 --out old.txt");
    assert!(barren.status == 1 && barren.out.contains("old.txt is left as it was"));
}

#[test]
fn bad_input_is_named() {
    let desk = desk(&[
        ("tiny.toml", TINY),
        ("bad.toml", "map = 'mini'\n\nparts = 'Coal burnr'"),
        ("ragged.txt", "~s2"),
    ]);
    desk.refuses("solve vilage-gas", r#"did you mean "village-gas"?"#);
    desk.refuses(
        "solve bad.toml",
        r#"bad.toml: line 3: unknown part "Coal burnr"; did you mean "Coal burner"?"#,
    );
    desk.refuses("solve missing.toml", "missing.toml: ");
    desk.refuses(
        "check tiny.toml ragged.txt",
        "ragged.txt: line 1: row 0 has 3 tiles, but the map is 4 wide",
    );
    desk.refuses("solve --save ragged.txt", "ragged.txt: line 1: the save is damaged");
    desk.refuses("solve tiny.toml --lock 9,9", "(9, 9) is off the 4 x 1 map");
    desk.refuses("solve tiny.toml --out nowhere/best.txt", "cannot write nowhere/best.txt");
    desk.refuses("solve tiny.toml --out ./tiny.toml", "never overwritten");
    desk.refuses("solve tiny.toml --out a --log a", "two outputs");
    desk.refuses("solve \u{1b}[2J.toml", "\\u{1b}[2J.toml");
}

#[test]
fn a_save_is_improved_into_a_new_file_with_its_buildings_kept() {
    let mut tiles = vec![Value::Null; 22 * 15];
    for (index, id) in [(26, "office"), (5 * 22 + 7, "solarCell"), (5 * 22 + 8, "generator")] {
        tiles[index] = json!([id, 0, 0, null]);
    }
    let save = json!([0, 0, {"solarCell": 1, "office": 1}, {"mini": [0, true, true, null, tiles]}]);
    let save = lz_str::compress_to_base64(&*save.to_string());
    let desk = desk(&[("mine.txt", &save)]);
    desk.refuses("solve --save mine.txt --write-save ./mine.txt", "never overwritten");
    desk.refuses("solve --save mine.txt --map Village", "does not own Village; it owns Island");

    let solved = desk
        .run("solve --save mine.txt --map island --generations 6 --write-save new.txt --json")
        .json();
    assert_eq!(solved["previous_power"], desk.run("check --save mine.txt --json").json()["power"]);
    assert!(solved["gain"].as_f64().unwrap() > 10.0);
    assert_eq!(solved["grid"][1], "~~~~J~~~~~~~~~~~~~~~~~");
    assert_eq!(desk.run("check --save new.txt --json").json()["grid"], solved["grid"]);
    assert_eq!(desk.read("mine.txt"), save);
    let hurried = desk.run("solve --save new.txt --generations 0 --write-save worse.txt");
    assert!(hurried.out.contains("is a copy of yours"), "{}", hurried.out);
    assert_eq!(desk.read("worse.txt"), desk.read("new.txt"));
    let cleared = desk.run("solve --save mine.txt --generations 6 --clear-buildings");
    assert!(
        cleared.out.contains("Sell Office 1 at (4,1).") && cleared.out.contains("this one gains"),
        "{}",
        cleared.out
    );
}

#[test]
fn a_start_its_limits_and_other_levels_are_obeyed() {
    let desk = Desk::with_samples("reactor");
    desk.write("row.toml", "terrain = ['......']\nparts = 's1J'");
    desk.write("mine.txt", "s1...J");
    let solve = |more: &str| {
        desk.run(&format!("solve row.toml --from mine.txt --generations 4 --json {more}")).json()
    };
    assert!(solve("--max-changes 1")["changes"].as_array().unwrap().len() <= 1);
    assert!(solve("--budget 699")["cost_of_changes"].as_f64().unwrap() <= 699.0);
    assert_eq!(solve("--seed 1")["previous_profit"], 100.0 / 101.0);
    let check = |more: &str| desk.run(&format!("check row.toml mine.txt --json {more}")).json();
    assert_eq!(check("--set solarCellLife=1 --sell hand")["running_cost"], 200.0 / 201.0);
    assert_eq!(check("--set solarCellProduction=1")["outcome"], "exploded");
    assert_eq!(check("--set solarCellProduction=1,generatorConvertPower=2")["stable"], true);

    desk.refuses("check row.toml mine.txt --set solarCelLife=1", r#"did you mean "solarCellLife""#);
    desk.refuses("check row.toml mine.txt --set battery", "expected UPGRADE=LEVEL");
    desk.refuses("check row.toml mine.txt --set battery=501", "a level from 0 to 500");
    desk.refuses("solve row.toml --budget nan", "expected a number, 0 or more");
    desk.refuses("solve row.toml --goal money", "possible values: power, profit, research");
    desk.refuses("solve row.toml --from save.txt", "save.txt: the save owns no map with this");
    desk.refuses(
        "solve --save save.txt --set battery=1 --budget 5 --write-save new",
        "that costs $300, but the save has $0",
    );
}

#[test]
fn check_confirms_each_piece_of_advice() {
    let desk = Desk::with_samples("reactor");
    let advised = desk.run("advise --save save-with-office.txt --time 2 --json --picture all.svg");
    assert_eq!((advised.status, &*advised.error), (0, ""));
    for piece in advised.json()["advice"].as_array().unwrap() {
        desk.write("piece.json", piece.to_string());
        let levels = piece["buy"].as_object().unwrap().iter();
        let levels: String = levels.map(|(id, level)| format!(" --set {id}={level}")).collect();
        let map = piece["map"].as_str().unwrap();
        let check =
            format!("check --save save-with-office.txt --map {map} piece.json --json{levels}");
        assert_eq!(desk.run(&check).json()["profit"], piece["profit"], "{piece}");
    }
    assert!(desk.read("all.svg").contains(">1. Island<"));
    desk.refuses("advise --save layout.txt", "layout.txt: line 1: the save is damaged");
}

#[test]
fn list_has_every_map_part_and_scenario() {
    let list = desk(&[]).run("list --json").json();
    assert_eq!(
        ["maps", "parts", "scenarios"].map(|key| list[key].as_array().unwrap().len()),
        [10, 36, 10]
    );
}

#[test]
fn check_reads_all_that_solve_prints_or_writes_with_the_same_options() {
    let scenario = "terrain = ['....', '....']\nparts = 'ws1'\n[numbers.s]\nheat = 4";
    let desk = Desk::with_samples("reactor");
    desk.write("tiny.toml", scenario);
    for (problem, written) in [
        ("tiny.toml --without w --lock 0,0=office2", "--out"),
        ("--save save.txt --lock 4,1=bank --clear-buildings", "--write-save"),
    ] {
        let solve = |more: &str| desk.run(&format!("solve {problem} --generations 3 {more}"));
        let json = solve("--json");
        desk.write("printed.json", &json.out);
        desk.write("printed.txt", solve(&format!("{written} written.txt")).out);
        for file in ["printed.json", "printed.txt", "written.txt"] {
            let checked = desk.run(&format!("check {problem} {file} --json"));
            assert_eq!((checked.status, &checked.error), (0, &json.error), "{file}");
            let [checked, solved] = [checked.json(), json.json()];
            assert_eq!([&checked["grid"], &checked["power"]], [&solved["grid"], &solved["power"]]);
        }
    }
    let forbidden = desk.feed("check tiny.toml - --without w", "w...\n....");
    assert!(forbidden.status == 1 && forbidden.out.contains("(0, 0) is not among the parts"));
    assert!(forbidden.error.contains("tiny.toml: line 4: \"numbers\" has no effect"));
    let unlocked = desk.feed("check tiny.toml - --lock 3,1=s", "w...\n....");
    assert!(unlocked.status == 1 && unlocked.out.contains("(3, 1) is locked"));
}
