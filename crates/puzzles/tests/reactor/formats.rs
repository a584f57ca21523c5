//! Scenarios, layouts and saves: what they mean, and how their faults are named.

use gridsmith_puzzles::reactor::{
    BuiltIn, Map, Part, PartSet, Save, judge, layout_rows, read_layout, read_scenario,
};
use serde_json::{Value, json};

fn fault(scenario: &str) -> String {
    read_scenario(scenario).unwrap_err().to_string()
}

#[test]
fn toml_and_json_say_the_same() {
    let toml = "map = 'village'\nparts = ['Gas burner', 'generator2', '+#']\n[upgrades]\nGENERATORMAXHEAT = 2";
    let json = r#"{"map": "medium", "parts": "g2+#", "max_cells": null, "upgrades": {"generatorMaxHeat": 2.0}}"#;
    let scenario = read_scenario(toml).unwrap();
    assert_eq!(scenario, read_scenario(json).unwrap());
    assert_eq!(scenario.numbers(Part::from_symbol('2').unwrap()).max_heat, 600.0);
    assert_eq!(read_scenario("map = 'challenge2'\nparts = ''").unwrap().max_cells(), Some(4));
    assert_eq!(BuiltIn::all().map(|one| one.scenario().grass().len()).sum::<usize>(), 1927);
}

#[test]
fn every_run_of_symbols_reads_as_itself() {
    for text in ["s1#", "cg2+#", "wscgn", "cgntf12345", "ub5+#PG=C", "Y", "JKLMN", "t u b", "nuhs"]
    {
        let expected: PartSet = text.chars().filter_map(Part::from_symbol).collect();
        assert_eq!(text.parse(), Ok(expected), "{text}");
    }
}

#[test]
fn scenario_faults_name_the_line_the_cause_and_the_nearest_name() {
    for (text, expected) in [
        (
            "map = 'mini'\nparts = 's1'\n[upgrades]\ngeneratorConvertPowr = 3",
            r#"line 4: unknown upgrade "generatorConvertPowr"; did you mean "generatorConvertPower"?"#,
        ),
        (
            "{\"map\": \"mini\",\n\"parts\": \"s1\",\n\"upgrade\": {}}",
            r#"line 3: unknown key "upgrade"; did you mean "upgrades"?"#,
        ),
        (
            "map = 'Vilage'\nparts = 's1'",
            r#"line 1: unknown map "Vilage"; did you mean "Village"?"#,
        ),
        (
            "map = 'mini'\nparts = 's'\nupgrades = { battery = 1.5 }",
            "line 3: the level of battery must be a whole number, 0 or more",
        ),
        ("map = 'mini'\nparts = 's1Q'", r#"line 2: unknown part "Q""#),
        (
            "map = 'mini'\nparts = 's1p,isolaton'",
            r#"line 2: unknown part "isolaton"; did you mean "isolation"?"#,
        ),
        (
            "parts = 's'\nterrain = [\n'...',\n'...',\n'..']",
            "line 5: in the terrain, row 2 has 2 tiles, but the first has 3",
        ),
        ("parts = 's'\nterrain = '''\n.~\n.?\n'''", r#"line 4: at (1, 1): unknown terrain "?""#),
        ("parts = 's'", r#"a scenario needs a "map" or a "terrain""#),
        (
            "map = 'mini'\nparts = 's'\nticks = 5\nwindow = 6",
            "line 4: window is 6, but must be from 1 to 5",
        ),
        (
            "map = 'mini'\nparts = 's'\nupgrades = { battery = 501 }",
            "line 3: battery is 501, but must be from 0 to 500",
        ),
        (
            "map = 'mini'\nparts = 's'\n[upgrades]\nBattery = 1\nbattery = 2",
            "line 5: battery is given twice",
        ),
        (
            "terrain = ['..']\nparts = 's'\nlocked = ['P.']",
            "line 3: the water pump at (0, 0) is not beside water",
        ),
    ] {
        assert_eq!(fault(text), expected);
    }
    assert!(
        fault("{\n\"map\": \"mini\",\n\"parts\": \"s\",\n\"prime\": -1}").starts_with("line 4: ")
    );
    assert!(
        fault(&format!("parts = 's'\nterrain = {:?}", vec!["."; 300])).contains("height is 300")
    );
}

#[test]
fn layouts_round_trip_and_their_faults_are_placed() {
    let scenario = read_scenario("terrain = ['~..', '^..']\nparts = 's1'").unwrap();
    let layout = read_layout(&scenario, "\n ~s1 \r\n\n^..").unwrap();
    assert_eq!(layout_rows(&scenario, &layout), ["~s1", "^.."]);
    for (text, expected) in [
        ("~s1\n^.", "line 2: row 1 has 2 tiles, but the map is 3 wide"),
        ("~s1", "line 1: there are 1 rows, but the map has 2"),
        ("~s1\n^..\n^..", "line 3: there are 3 rows, but the map has 2"),
        ("~s1\ns..", "line 2: at (0, 1) there is 's', but the map has '^'"),
        ("~F1\n^..", r#"line 1: at (1, 0): unknown part "F"; did you mean "f"?"#),
    ] {
        assert_eq!(read_layout(&scenario, text).unwrap_err().to_string(), expected);
    }
}

/// Odd spacing and numbers show whether writing leaves the rest of the text alone.
const BEFORE_TILES: &str = r#"[1.50e+21, 0,{"gasBurner":1,"waterPump":1,"isolation":0,"gasBurnerAutoRebuild":1},
{"big":[0,true,false,{}],"medium":null,"mini":[5,true,true,{"generatorMaxHeat":3,"fromAMod":2},"#;
const AFTER_TILES: &str = r#"],"later":[1]},1500000000000,"é"]"#;

fn save_with(tiles: &Value) -> String {
    lz_str::compress_to_base64(&*format!("{BEFORE_TILES}{tiles}{AFTER_TILES}"))
}

fn unpacked(save: &Save) -> String {
    String::from_utf16(&lz_str::decompress_from_base64(&save.text()).unwrap()).unwrap()
}

#[test]
fn a_save_is_read_and_only_its_tiles_are_rewritten() {
    let island: Map = "Island".parse().unwrap();
    let mut tiles = vec![Value::Null; 27];
    tiles[26] = json!(["office", 1, 0, null]);
    let save = Save::read(&format!(" {}\n", save_with(&json!(tiles)))).unwrap();
    let scenario = save.scenario(island).unwrap();
    assert_eq!((save.owned(), scenario.parts().to_string()), (vec![island], "wg2P".into()));
    assert_eq!(
        scenario.upgrades().iter().map(|(up, level)| (up.id(), level)).collect::<Vec<_>>(),
        [("generatorMaxHeat", 3)]
    );
    assert_eq!(save.layout(island).unwrap().get(4, 1), Some(&Part::from_symbol('J')));
    assert!(
        save.rebuilds(island, "g".parse().unwrap()) && !save.rebuilds(island, "w".parse().unwrap())
    );

    let mut layout = scenario.kept().clone();
    for (x, symbol) in [(7, 'P'), (8, '2'), (9, 'g')] {
        layout[scenario.size().tile(x, 5).unwrap()] = Part::from_symbol(symbol);
    }
    assert!(judge(&scenario, &layout).unwrap().outcome.score().is_some());
    let written =
        Save::read(&save.with_layout(island, &scenario, &layout).unwrap().text()).unwrap();
    assert_eq!(written.layout(island).unwrap(), layout);
    let text = unpacked(&written);
    let tiles =
        text.strip_prefix(BEFORE_TILES).and_then(|rest| rest.strip_suffix(AFTER_TILES)).unwrap();
    let tiles: Vec<Value> = serde_json::from_str(tiles).unwrap();
    assert_eq!(tiles.len(), 22 * 15);
    // A generator that started dry would explode in the game's first ticks.
    assert_eq!(
        tiles[5 * 22 + 8..][..2],
        [json!(["generator2", 0, 5000, null]), json!(["gasBurner", 0, 0, 800])]
    );
}

#[test]
fn damaged_saves_say_how() {
    let whole = save_with(&json!([["generatr", 0, 0, null]]));
    let fault = |text: &str| Save::read(text).unwrap_err().to_string();
    assert_eq!(fault(&whole[..whole.len() / 2]), "the save is damaged: it is cut short");
    assert_eq!([fault(""), fault(" \n")], ["the save is empty"; 2]);
    assert_eq!(
        fault("\nNoRg\nN…"),
        "line 3: the save is damaged: '…' is not a character of a save"
    );
    assert_eq!(fault("NoRgNADAukA="), "the save is damaged: it has no research");
    let save = Save::read(&whole).unwrap();
    let on = |name: &str| save.layout(name.parse().unwrap()).unwrap_err().to_string();
    assert_eq!(on("Region"), "the save does not own Region; it owns Island");
    assert_eq!(on("mini"), r#"at (0, 0): unknown part "generatr"; did you mean "generator"?"#);
}
