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
        "not stable: the advanced-heat-vent at row 0, column 1 breaks in tick 83",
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
