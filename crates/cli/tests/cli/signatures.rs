//! One seeded run of each solver, pinned to its score and to a checksum of its answer.
//!
//! A change that only moves or renames code leaves these as they are. One that changes a search puts the new
//! values here, and says so in its commit.

use gridsmith_puzzles::checksum;

use crate::desk::Desk;

/// The JSON's `score`, and the checksum of its `answer`.
fn signature(puzzle: &'static str, arguments: &str, [score, answer]: [&str; 2]) -> String {
    let arguments = format!("solve {arguments} --seed 7 --threads 1 --json");
    let json = Desk::with_samples(puzzle).run(&arguments).json();
    assert!(!json[answer].is_null(), "{json}");
    format!("{} {:016x}", json[score], checksum(json[answer].to_string().as_bytes()))
}

#[test]
fn reactor_tuned() {
    let run = |arguments| signature("reactor", arguments, ["power", "grid"]);
    assert_eq!(
        run("village-gas --generations 6 --population 2"),
        "1673094.4160467251 c5752c701f535660"
    );
    assert_eq!(
        run("region-fusion --generations 4 --population 2"),
        "42671270287.141075 8035e72e8f4c73f0"
    );
}

#[test]
fn reactor_classic() {
    let arguments = "island-solar --method classic --generations 40 --population 100";
    assert_eq!(
        signature("reactor", arguments, ["power", "grid"]),
        "427.7528089887617 633e58c82bbae10b"
    );
}

#[test]
fn ic2() {
    let arguments = "--columns 4 --generations 3 --population 4";
    assert_eq!(signature("ic2", arguments, ["rate", "code"]), "185.0 b70ac1e0754239e8");
}

#[test]
fn game() {
    let run = |game| {
        signature("game", &format!("{game} --generations 3 --population 2"), ["score", "grid"])
    };
    assert_eq!(
        [run("nuclearcraft --size 4x4x4"), run("power-plant --size 6x6")],
        ["7920.0 5640027f881dd06d", "2022.0 93d103a550f8f2bb"]
    );
}

#[test]
fn railroads_tuned() {
    let arguments = "--size 20 --trains 20 --generations 10 --population 3 --islands 2";
    assert_eq!(signature("railroads", arguments, ["cost", "grid"]), "1061 d925b4d1c57657df");
}

#[test]
fn railroads_classic() {
    let arguments =
        "--size 12 --trains 5 --method classic --generations 50 --population 40 --islands 2";
    assert_eq!(signature("railroads", arguments, ["cost", "grid"]), "527 c31ce2b61541f461");
}

#[test]
fn refraction() {
    let arguments = "mission.lp --width 5 --models 3 --time 1h";
    assert_eq!(
        signature("refraction", arguments, ["result", "models"]),
        "\"sat\" 71681aa482a1fc46"
    );
}

#[test]
fn tetris() {
    assert_eq!(signature("tetris", "--width 12", ["score", "record"]), "1359848 c2a1e76ebe62bfd7");
}
