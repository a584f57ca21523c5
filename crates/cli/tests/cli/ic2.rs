use serde_json::json;

use crate::desk::Desk;

fn desk(files: &[(&str, &str)]) -> Desk {
    Desk::new("ic2", files)
}

/// An old hex code whose first slots are `slots`.
fn hex(slots: &str, settings: &str) -> String {
    format!("{slots:0<108}{settings}")
}

#[test]
fn what_solve_writes_passes_check() {
    let desk = desk(&[]);
    let solved = desk.run("solve --columns 3 --fuel mox --without cx,reflectors --generations 4 --top 2 --out d.txt --json").json();
    let checked = desk.run("check d.txt --rules game --json --picture d.svg");
    assert_eq!(checked.status, 0);
    let checked = checked.json();
    assert_eq!((&solved["code"], &solved["grid"]), (&checked["code"], &checked["grid"]));
    assert_eq!(
        (&solved["rate"], &checked["one_step"]),
        (&checked["endless"]["rate"], &json!("accept"))
    );
    assert_eq!(solved["alternatives"].as_array().unwrap().len(), 1);
    assert!(
        desk.read("d.svg").contains("Preheat the hull to 8,499")
            && desk.read("d.svg").contains("reactor tick")
    );
}

#[test]
fn check_says_what_breaks_first_and_when() {
    let outcome = desk(&[]).run(&format!("check {}", hex("020A", "")));
    assert_eq!(outcome.status, 1);
    for words in [
        "not stable: the advanced-heat-vent at column 1, row 0 breaks in tick 83",
        "does not say whether it is for a fluid reactor",
        "24 heat and 20 EU/t",
        "1 diamond",
    ] {
        assert!(outcome.out.contains(words), "{}", outcome.out);
    }
    assert!(
        desk(&[])
            .run(&format!("check {}", hex("", "|esn83o")))
            .out
            .contains("starts at 10,500 and holds only 10,000")
    );
}

#[test]
fn a_pulsed_design_is_judged_as_such_when_asked() {
    let (desk, code) = (desk(&[]), hex("020A", "|epn|n3|f3"));
    let outcome = desk.run(&format!("check {code} --json"));
    assert_eq!((outcome.status, &outcome.json()["pulsed"]["rate"]), (1, &json!(10.0)));
    assert_eq!(desk.run(&format!("check {code} --pulsed")).status, 0);
}

#[test]
fn from_improves_a_design_and_keeps_its_locked_slots() {
    let desk = desk(&[("mine.txt", &hex("010915", "|esn")), ("n.toml", "energy_factor = 2")]);
    let json = desk
        .run("solve --from mine.txt --lock 2,0 --columns 3 --numbers n.toml --generations 3 --json")
        .json();
    assert!(json["grid"][0][2] == 21 && json["rate"].as_f64().unwrap() >= 200.0);
}

#[test]
fn from_keeps_a_designs_clock() {
    let json = desk(&[])
        .run(&format!("solve --from {} --generations 0 --json", hex("020A", "|epn|n3|f3")))
        .json();
    assert_eq!((&json["rate"], &json["pulse"]["off"]), (&json!(10.0), &json!(3)));
}

#[test]
fn the_cheapest_design_has_no_part_of_unknown_cost() {
    let arguments =
        "solve --goal cheapest --at-least 100 --pack gtnh --swapped --columns 3 --generations 2";
    let outcome = desk(&[]).run(arguments);
    assert!(outcome.status == 0 && !outcome.out.contains("lack of a recipe"), "{}", outcome.out);
}

#[test]
fn impossible_limits_and_bad_input_get_a_message() {
    let desk = desk(&[("cut.txt", "mine:\nerp=Buk7nRymLwTIJ6Zm87M+5ahZDR5mXJsi13m5")]);
    let outcome = desk.run("solve --columns 3 --goal cheapest --at-least 500");
    assert!(
        outcome.status == 1 && outcome.out.contains("Nothing can meet these limits: no design")
    );
    desk.refuses("check cut.txt", "cut.txt: line 2: the code is cut or damaged");
    desk.refuses("check missing.txt", "there is no such file");
    desk.refuses("solve --fuel uranum", "did you mean \"uranium\"");
    desk.refuses("solve --lock 0,0=U4 --lock 0,0=OV", "two parts");
    desk.refuses("solve --swap-stop 5", "is for --swapped");
    desk.refuses("solve --price iron=1e13", "absurd");
    desk.refuses("solve --lock 9,0", "off the 9 x 6 map");
}

/// Model-made, and stable by the planner's heat for excited uranium, which is half the mod's.
const EXCITED: &str =
    "erp=UxidWIcM7m3HVDuWPFvRXtfSyTB0TpO02BHqOFAxE58ql4r1S9D8RAfZ1JtqEIZhqlT+6I20BA==";

#[test]
fn gtnh_is_judged_by_the_mod_unless_the_planner_is_asked_for() {
    let check = |options: &str| desk(&[]).run(&format!("check {EXCITED} --pack gtnh{options}"));
    let (outcome, json) = (check(""), check(" --json").json());
    assert_eq!(
        (outcome.status, &json["stable"], &json["heat_made"]),
        (1, &json!(false), &json!(1152.0))
    );
    assert_eq!(
        (&json["endless"]["rate"], &json["planner"]["explode_tick"]),
        (&json!(16800.0), &json!(null))
    );
    assert_eq!((&json["game"]["stable"], &json["one_step"]), (&json!(false), &json!("reject")));
    for words in ["By the planner's rules it is stable, at 16,800 EU/t.", "explodes in tick 94"] {
        assert!(outcome.out.contains(words), "{}", outcome.out);
    }
    assert_eq!(check(" --rules game --json").json()["planner"]["explode_tick"], 94);
    let planner = check(" --rules planner");
    assert!(planner.status == 0 && planner.out.contains("By the game's rules it is not stable"));
}

#[test]
fn naquadah_is_the_packs_own() {
    let solve = |options: &str| {
        desk(&[]).run(&format!("solve {options} --columns 3 --generations 2 --json")).json()
    };
    let json = solve("--pack gtnh --fuel naquadah");
    assert!(json["slots"]["quad-gtnh-naquadah"].is_array() && json["rate"] == json["game"]["rate"]);
    assert_eq!(json["endless"]["stable"], false);
    let json = solve("--pack gtnh --fuel naquadah --without quad-naquadah --lock 0,0=naquadah");
    assert!(json["slots"]["quad-gtnh-naquadah"].is_null() && json["grid"][0][0] == 45);
    assert_eq!(solve("--pack gt5 --fuel naquadah --lock 0,0=naquadah")["grid"][0][0], 36);
}

#[test]
fn a_gtnh_player_gets_tier_freezers_and_lutetium() {
    let lists = "quad-excited-uranium: 1\nquad-thorium: 3\n360k-helium-cell: 10, 12";
    let desk = desk(&[("mine.txt", lists)]);
    let outcome = desk.run("check mine.txt --pack gtnh --swapped");
    for words in [
        "stable, at 14,520 EU/t",
        "0.44 A at LuV (32,768 V), or 1.77 A at IV",
        "The freezers use 10.4 EU/t, which leaves 14,509.6 EU/t",
        "2 lutetium dust for each load, or 0.144 an hour",
        "Each quad-thorium at (column, row) (2, 0)",
    ] {
        assert!(outcome.out.contains(words), "{}", outcome.out);
    }
    let json = &desk.run("check mine.txt --pack gtnh --swapped --json").json()["gtnh"];
    assert_eq!((&json["tier"], &json["lutetium_per_load"]), (&json!("LuV"), &json!(2.0)));
    let list = desk.run("list --pack gtnh").out;
    assert!(list.contains("energy 24,000, heat 32; also excited-uranium"), "{list}");
    let core = desk.run(&format!("check {} --pack gtnh --swapped", hex("363B363B363B363B36", "")));
    assert!(core.out.contains("544,000 EU/t"), "{}", core.out);
}

#[test]
fn check_reads_all_that_solve_gives_with_the_same_options() {
    let desk = desk(&[
        ("n.toml", "[parts.c6]\ncapacity = 90000"),
        ("mine.txt", "uranium: 1\nheat-vent: 2"),
    ]);
    for options in [
        "--columns 3 --fuel mox --heat-neutral --max-hull 99 --one-rod --no-running-cost",
        "--columns 3 --pack gtnh --fuel excited-uranium,thorium --without cx --own ov=5 --lock 0,0=pl",
        "--columns 3 --swapped --swap-at 50 --slack 99 --max-swaps 90 --numbers n.toml --swap-stop 1",
        "--columns 3 --pulsed --goal cheapest --at-least 10 --price iron=3",
        "--columns 3 --from mine.txt --lock 0,0:1,0 --rules game",
        "--fluid --lock 3,0:8,5",
    ] {
        let solve = format!("solve {options} --generations 2 --top 3 --out out.txt");
        let (text, json) = (desk.run(&solve).out, desk.run(&format!("{solve} --json")));
        let (whole, json) = (json.out.clone(), json.json());
        let other = &json["alternatives"][0];
        for (given, expected) in [
            (text, &json),
            (whole, &json),
            (desk.read("out.txt"), &json),
            (other.to_string(), other),
        ] {
            let checked = desk.feed(&format!("check - {options} --json"), &given);
            assert_eq!(checked.status, 0, "{options}\n{given}\n{}{}", checked.out, checked.error);
            assert_eq!(checked.json()["code"], expected["code"], "{options}");
        }
    }
}

#[test]
fn check_names_the_limits_that_a_design_breaks() {
    let desk = desk(&[("mine.txt", "U1: 1\nT1: 4\nRV: 7\nC1: 2, 5\nNR: 10")]);
    assert_eq!(desk.run("check mine.txt --swapped --hull-heat 9000").status, 0);
    for (options, words) in [
        ("--columns 6", "it needs 7 columns, and may have 6"),
        ("--fuel uranium", "it has 1 thorium, and may have 0"),
        ("--own c1=1", "it has 2 10k-coolant-cell, and may have 1"),
        ("--no-running-cost", "it has 1 reflector, and may have 0"),
        ("--one-rod", "it has more than one kind of rod"),
        (
            "--lock 1,0=ov",
            "column 1, row 0 is 10k-coolant-cell, and is locked as overclocked-heat-vent",
        ),
        ("--heat-neutral", "it is not heat-neutral"),
        ("--hull-heat 9000 --max-hull 85", "its hull peaks at 90%, and must stay under 85%"),
        ("--at-least 12", "it makes 11 EU/t, and must make 12"),
        ("--slack 100", "a swap may be only 83 ticks late, and not 100"),
        ("--max-swaps 5", "it needs 5.2 swaps an hour, and may have 5"),
    ] {
        let outcome = desk.run(&format!("check mine.txt --swapped {options}"));
        assert!(outcome.status == 1 && outcome.out.contains(words), "{}", outcome.out);
    }
}

/// These files were written by release 0.1.0, and must never be made again.
#[test]
fn a_released_gtnh_checkpoint_loses_only_what_the_mod_refutes() {
    let desk = Desk::with_samples("ic2");
    let run = |options: &str, generations: u32| {
        desk.run(&format!(
            "solve --pack gtnh --columns 3 {options} --generations {generations} --json"
        ))
    };
    desk.write("mine.txt", hex("020D0C", "|esn"));
    let options =
        "--fuel uranium,liquid-uranium --from mine.txt --top 3 --checkpoint ic2-gtnh.checkpoint";
    let opened = run(options, 0);
    assert_eq!(
        opened.error.matches("is dropped, as the mod's own numbers refute it: erp=").count(),
        1
    );
    assert_eq!((opened.status, &opened.json()["generations"]), (0, &json!(1)));
    assert_eq!(opened.json()["rate"], 200.0);
    let resumed = run(options, 6);
    assert_eq!((&*resumed.error, &resumed.json()["game"]["stable"]), ("", &json!(true)));
    assert!(resumed.json()["rate"].as_f64().unwrap() >= 3600.0);

    // Its rods are GregTech 5.09's, which is what the name meant.
    let opened = run("--fuel naquadah --checkpoint ic2-naquadah.checkpoint", 0);
    assert_eq!((&*opened.error, &opened.json()["rate"]), ("", &json!(2100.0)));
    assert_eq!(opened.json()["grid"][2][2], 47);
}

/// It is opened twice, so that what is checked has also come through the present format.
#[test]
fn a_released_checkpoint_keeps_its_answers_and_its_populations_layouts() {
    let naquadah = "--pack gtnh --fuel naquadah";
    let gtnh = "--pack gtnh --fuel uranium,liquid-uranium --from mine.txt --top 3";
    for (file, options) in [("ic2", "--pack ic2"), ("ic2-naquadah", naquadah), ("ic2-gtnh", gtnh)] {
        let (desk, file) = (Desk::with_samples("ic2"), format!("{file}.checkpoint"));
        desk.write("mine.txt", hex("020D0C", "|esn"));
        let stored = || -> serde_json::Value {
            serde_json::from_str(desk.read(&file).lines().nth(1).unwrap()).unwrap()
        };
        let (old, open) = (stored(), format!("--checkpoint {file} --generations 0 --json"));
        let open = || desk.run(&format!("solve --columns 3 {options} {open}")).json();
        let code = open()["code"].take();
        assert_eq!(open()["code"], code);
        assert!(options == naquadah || old["answers"].as_array().unwrap().contains(&code));

        let members = old["population"]["islands"][0].as_array().unwrap();
        for (place, member) in members.iter().enumerate() {
            let plan = &member["genome"]["plan"];
            // The naquadah rods are now those of GTNH, whose ids are 9 more.
            let id = |tile: usize| match plan["layout"][tile / 3][tile % 3].as_u64().unwrap() {
                id @ 36..=38 => id + 9,
                id => id,
            };
            let new = &stored()["engine"]["population"]["islands"][0][place];
            let design = &new["genome"]["current"]["design"];
            assert_eq!(design["parts"], json!(Vec::from_iter((0..18).map(id))), "{file}");
            assert_eq!(design["extra"]["is_hot"], plan["is_hot"]);
        }
    }
}

/// The fingerprints are those that release 0.1.0 gives.
#[test]
fn a_problem_keeps_its_fingerprint() {
    let numbers = "energy_factor = 0.001\n[parts.uranium]\nenergy = 0.0123\nheat = 2.25\nslope = 1e-7\n\
        [parts.ov]\nvent = 25";
    for (options, fingerprint) in [
        ("--columns 9", "6003656a67e1f543"),
        ("--pack gt5 --fuel naquadah,thorium --rules planner", "fb149fa6c375db17"),
        (
            "--pack gtnh --rules game --fuel the-core --swapped --swap-at 77.5 --slack 3 --max-swaps 99.5",
            "2403c38b08074444",
        ),
        (
            "--pack gtnh --fuel compressed-plutonium,liquid-plutonium,tiberium,naquadria,gtnh-naquadah",
            "b2376192a24626ba",
        ),
        ("--pack gtnh --fuel cesium,coaxium --one-rod --no-running-cost", "37f05da2c351aa7b"),
        (
            "--goal efficiency --at-least 33.3 --fuel mox --heat-neutral --max-hull 99",
            "1a50bc1143fa8ad2",
        ),
        (
            "--goal cheapest --at-least 100 --price iridium=100,tin=0.00001,gold=0.1",
            "736cf863ba53a1e0",
        ),
        (
            "--goal burn --fuel thorium --columns 5 --without reflectors,cx --own ov=7,s6=2",
            "e213192d26d358d5",
        ),
        ("--goal breed --pack gtnh --lock 0,0:1,1=gb --lock 8,5", "12db399bd2750c47"),
        ("--fluid --pulsed", "54de6724176bd83f"),
        ("--numbers n.toml --pack gtnh", "1c20dc8d291d9d81"),
        ("--numbers n.toml --pack gt5 --rules game", "2212d42b266d12ac"),
        ("--from mine.txt --lock 0,0", "0e1cf020cc16e4cd"),
    ] {
        let desk = desk(&[("n.toml", numbers), ("mine.txt", &hex("020A1F", "|epn|n3|f3"))]);
        desk.run(&format!("solve {options} --generations 0 --checkpoint c"));
        assert!(
            desk.read("c").contains(&format!("\"fingerprint\":\"{fingerprint}\"")),
            "{options}"
        );
    }
}
