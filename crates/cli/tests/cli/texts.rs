//! What the command prints about itself, and users' names in all that it writes.

use crate::desk::Desk;

const NAME: &str = "\u{1b}[2J\u{9b}\u{202e}</text><script>&amp;";

#[track_caller]
fn assert_inert(text: &str) {
    assert!(!text.contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{text:?}");
    assert!(text.contains("script"), "the name is missing from {text:?}");
}

#[test]
fn a_pieces_name_stays_text() {
    let piece = format!("\"{NAME}\\\"]; a -> b\"");
    let mission = format!("type({piece},source). type(t,target). graph_edge({piece},t).");
    let desk = Desk::new("refraction", &[("m.lp", &mission)]);
    assert_inert(&desk.run("solve m.lp --dot a.dot --picture a.svg").out);
    assert_inert(&desk.read("a.dot"));
    assert_inert(&desk.feed("check m.lp - --picture a.svg", "at(t,0,0)").out);
    assert_inert(&desk.read("a.svg"));
    assert!(!desk.read("a.svg").contains("<script"));

    let json = desk.run("solve m.lp --json");
    assert_inert(&json.out);
    assert!(json.json()["atoms"][0].as_str().unwrap().contains(&piece));
}

#[cfg(unix)]
#[test]
fn so_do_a_scenarios_name_an_argument_and_a_columns() {
    let (desk, name) = (Desk::with_samples("reactor"), NAME.replace('/', ""));
    desk.write(&name, desk.read("scenario.toml"));
    assert_inert(&desk.run(&format!("solve {name} --generations 1 --picture a.svg")).out);
    assert_inert(&desk.read("a.svg"));
    assert_inert(&desk.run(&format!("solve island-solar --time {name}")).error);
    assert_inert(&desk.run(&format!("solve {name}.toml")).error);

    let desk = Desk::new("plot", &[("t.csv", &format!("seconds,best,who\n1,2,{NAME}\n2,3,b\n"))]);
    assert_eq!(desk.run("t.csv --by who --picture a.svg").status, 0);
    assert_inert(&desk.read("a.svg"));
    assert!(!desk.read("a.svg").contains("<script"));
}

#[test]
fn every_shell_has_completions() {
    for shell in ["bash", "zsh", "fish", "PowerShell", "elvish"] {
        let script = Desk::new("completions", &[]).run(shell).out;
        assert!(script.contains("railroads") && script.contains("write-save"), "{shell}");
    }
}

#[test]
fn every_verbs_help_has_an_example() {
    for puzzle in ["reactor", "ic2", "game", "railroads", "refraction", "tetris"] {
        let desk = Desk::new(puzzle, &[]);
        let help = desk.run("--help").out;
        let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
        let verbs =
            listed.map_while(|line| line.split_whitespace().next()).filter(|it| *it != "help");
        let shown = verbs.inspect(|verb| {
            let help = desk.run(&format!("{verb} --help")).out;
            assert!(
                help.split_once("Example")
                    .unwrap()
                    .1
                    .contains(&format!("gridsmith {puzzle} {verb}"))
            );
        });
        assert!(shown.count() >= 3);
    }
}

#[test]
fn a_value_of_the_wrong_kind_is_described_without_rusts_types() {
    let save = |json| lz_str::compress_to_base64(json);
    let (scenario, numbers) = (("reactor", "solve f"), ("ic2", "list --numbers f"));
    for ((puzzle, arguments), file, message) in [
        (scenario, "upgrades.heatSink = 'x'", "line 1: expected a number, but found \"x\""),
        (scenario, "max_cells = -1", "expected a whole number, 0 or more, but found -1"),
        (scenario, "{\"ticks\": 1.5}", "from 0 to 4,294,967,295, but found 1.5"),
        (scenario, "map = [1]", "expected text in quotes, but found a list"),
        (scenario, "upgrades = true", "expected a table, but found true"),
        (scenario, "map = 'Island'", "missing key `parts`"),
        (numbers, "energy_factor = {}", "expected a number, but found a table"),
        (numbers, "parts.vent.vent = '`1`, expected u8'", "but found \"`1`, expected u8\""),
        (("reactor", "solve --save f"), &save("[0,0,{\"a\":[]}]"), "a number, but found a list"),
        (("reactor", "solve --save f"), &save("{}"), "expected a list, but found a table"),
    ] {
        Desk::new(puzzle, &[("f", file)]).refuses(arguments, message);
    }
}
