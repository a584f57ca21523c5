//! Past a limit the refusal comes at once, within a cap on memory and on CPU time.

use crate::desk::{Desk, Outcome};

#[track_caller]
fn assert_refused(puzzle: &'static str, arguments: &str, file: &str, message: &str) {
    let desk = Desk::with_samples(puzzle);
    desk.write("big", file);
    let command = desk.in_shell("ulimit -v 400000; ulimit -t 20", arguments).spawn();
    let outcome = Outcome::of(command.unwrap());
    assert!(
        outcome.status == 2 && outcome.error.contains(message),
        "{arguments}: {}",
        outcome.error
    );
}

#[test]
fn an_endless_file_is_refused_by_every_reader() {
    for (puzzle, arguments, limit) in [
        ("reactor", "solve /dev/zero", "2 MiB"),
        ("reactor", "solve --save - </dev/zero", "2 MiB"),
        ("reactor", "check scenario.toml /dev/zero", "2 MiB"),
        ("reactor", "solve scenario.toml --checkpoint /dev/zero", "not a plain file"),
        ("ic2", "check /dev/zero", "2 MiB"),
        ("ic2", "list --numbers /dev/zero", "2 MiB"),
        ("game", "solve /dev/zero", "2 MiB"),
        ("game", "check beacons /dev/zero", "8 MiB"),
        ("railroads", "check /dev/zero", "64 MiB"),
        ("railroads", "check world.txt /dev/zero", "64 MiB"),
        ("refraction", "count /dev/zero", "8 MiB"),
        ("refraction", "check mission.lp /dev/zero", "64 MiB"),
        ("tetris", "check /dev/zero", "64 MiB"),
        ("tetris", "solve --pieces /dev/zero", "2 MiB"),
        ("tetris", "solve --weights /dev/zero", "8 MiB"),
    ] {
        assert_refused(puzzle, arguments, "", limit);
    }
}

#[test]
fn sizes_counts_and_levels_have_limits() {
    let wide = format!("parts = 's'\nterrain = '{}'", ".".repeat(129));
    assert_refused("reactor", "solve big", &wide, "128");
    let level = "map = 'Island'\nparts = 's'\nupgrades.solarCellLife = 1e30";
    assert_refused("reactor", "solve big", level, "line 3");
    assert_refused(
        "reactor",
        "solve big",
        "map = 'Island'\nparts = 's'\nticks = 4000000000",
        "1000000",
    );
    assert_refused("railroads", "solve big", "railroads 999999999 999999999", "1000 x 1000");
    assert_refused(
        "railroads",
        "solve big",
        "railroads 1 1\n+\ntrains 999999999",
        "limit is 1000000",
    );
    assert_refused("railroads", "solve --size 99999999999 --trains 1", "", "1000 x 1000");
    let crowd = "solve --size 1000 --trains 9999 --islands 4096 --population 4096";
    assert_refused("railroads", crowd, "", "MB, and there are 390");
    assert_refused("tetris", "solve --pieces big", &"I".repeat(200_001), "1 to 200000");
    assert_refused("refraction", "solve mission.lp --dimensions 9", "", "1 to 8 dimensions");
    assert_refused("refraction", "solve mission.lp --width 4000000000", "", "1000000");
}

#[test]
fn nesting_and_expansion_have_limits() {
    let nested =
        |open: &str, close: &str| format!("{}1{}", open.repeat(100_000), close.repeat(100_000));
    assert_refused("reactor", "solve big", &format!("about = {}", nested("[", "]")), "line 1");
    assert_refused(
        "reactor",
        "solve big",
        &format!("{{\"parts\": {}}}", nested("[", "]")),
        "line 1",
    );
    assert_refused(
        "ic2",
        "list --numbers big",
        &format!("parts = {}", nested("{a=", "}")),
        "line 1",
    );
    assert_refused("refraction", "solve big", &format!("{}.", nested("f(", ")")), "64 deep");
    assert_refused("refraction", "check mission.lp big", &nested("{\"a\":", "}"), "line 1");
    for facts in
        ["f(1..2000000000).", "f(1..999,1..999,1..999).", &"type(x(1..150000),blocker).".repeat(99)]
    {
        assert_refused("refraction", "solve big", facts, "expands to more than");
    }
    assert_refused(
        "refraction",
        "solve big",
        &format!("f({}1).", "1;".repeat(4_000_000)),
        "expands to more than",
    );
    assert_refused("refraction", "solve big", &"f.".repeat(4_000_000), "expands to more than");
    assert_refused(
        "reactor",
        "solve --save save-past-the-limit.txt",
        "",
        "unpacks to more than 4000000",
    );
}
