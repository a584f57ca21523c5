//! `--checkpoint`: whatever ends a run, it carries on to the same answer, and a bad file is left alone.

use std::time::{Duration, Instant};

use gridsmith_run::Random;
use serde_json::Value;

use crate::desk::Desk;

/// Runs that take some tenths of a second, in many steps.
const RUNS: [(&str, &str); 6] = [
    ("game", "nuclearcraft --size 3x3x3 --generations 14 --population 2"),
    ("reactor", "island-coal --generations 24 --population 2"),
    ("reactor", "island-solar --generations 300 --population 300 --method classic"),
    ("ic2", "--columns 3 --generations 6 --population 4 --top 2"),
    ("railroads", "--size 14 --trains 14 --generations 60 --population 3 --islands 2"),
    ("railroads", "--size 12 --trains 5 --generations 900 --method classic --islands 2"),
];

/// All of a result but what depends on the machine's speed.
fn lasting(mut json: Value) -> Value {
    json["seconds"].take();
    json
}

/// Breaks each run `trials` times with `end`, at random moments, and says how many were still searching.
fn break_and_resume(trials: usize, end: impl Fn(&mut std::process::Child)) -> usize {
    let (mut random, mut broken) = (Random::new(1), 0);
    for (puzzle, arguments) in RUNS {
        let (arguments, start) =
            (format!("solve {arguments} --json --out out.txt"), Instant::now());
        let unbroken = Desk::new(puzzle, &[]);
        let (expected, time) = (lasting(unbroken.run(&arguments).json()), start.elapsed());
        let arguments = format!("{arguments} --checkpoint saved --log log.csv");
        for _ in 0..trials {
            let desk = Desk::new(puzzle, &[]);
            for _ in 0..2 {
                let mut child = desk.command(&arguments).spawn().unwrap();
                std::thread::sleep(time.mul_f64(0.7 * random.unit()).min(Duration::from_secs(5)));
                end(&mut child);
                broken += usize::from(!matches!(child.wait().unwrap().code(), Some(0 | 1)));
            }
            assert_eq!(lasting(desk.run(&arguments).json()), expected, "{puzzle} {arguments}");
            assert_eq!(desk.read("out.txt"), unbroken.read("out.txt"));
            assert_eq!(desk.read("log.csv").matches("seconds").count(), 1);
        }
    }
    broken
}

/// `GRIDSMITH_KILL_TRIALS` asks for more than one trial of each run.
#[test]
fn a_killed_run_ends_as_an_unbroken_one() {
    let trials = std::env::var("GRIDSMITH_KILL_TRIALS").map_or(1, |it| it.parse().unwrap());
    let broken = break_and_resume(trials, |child| child.kill().unwrap());
    println!("{} trials, in which {broken} kills met a running search", trials * RUNS.len());
    assert!(broken > 0);
}

#[cfg(unix)]
#[test]
fn so_does_one_that_was_asked_to_stop() {
    assert!(break_and_resume(1, |child| crate::desk::signal("TERM", child.id())) > 0);
}

/// The populations are so large that time runs out within the first generation.
#[test]
fn the_answer_of_a_generation_cut_short_is_kept() {
    for (puzzle, arguments, score) in [
        ("ic2", "--columns 3 --population 4096", "rate"),
        ("reactor", "village-gas --population 4096", "power"),
    ] {
        let desk = Desk::new(puzzle, &[]);
        let run = |limit| desk.run(&format!("solve {arguments} {limit} --json")).json();
        let cut_short = run("--time 1 --checkpoint c");
        assert_eq!(cut_short["generations"], 0);
        assert_ne!(cut_short[score], run("--generations 0")[score], "{puzzle}");
        assert_eq!(cut_short[score], run("--generations 0 --checkpoint c")[score]);
    }
}

#[test]
fn a_resumed_run_adds_to_its_log() {
    let desk = Desk::with_samples("reactor");
    let run = |limit| {
        desk.run(&format!("solve scenario.toml --generations {limit} --checkpoint c --log log.csv"))
    };
    run(2);
    let before = desk.read("log.csv");
    desk.write("log.csv", format!("{before}0.9,"));
    run(3);
    let added = desk.read("log.csv").strip_prefix(&before).unwrap().to_owned();
    assert_eq!((added.lines().count(), added.split(',').nth(1)), (1, Some("3")));
}

#[test]
fn a_damaged_checkpoint_is_refused_and_left_alone() {
    let (desk, mut random) = (Desk::with_samples("railroads"), Random::new(1));
    let whole = desk.read("railroads-tuned.checkpoint");
    let mut damaged = vec![String::new(), whole[..whole.len() - 1].into(), format!("{whole} ")];
    for _ in 0..20 {
        let at = random.below(whole.len());
        let other = if &whole[at..=at] == "7" { "8" } else { "7" };
        damaged
            .extend([whole[..at].into(), format!("{}{other}{}", &whole[..at], &whole[at + 1..])]);
    }
    for text in damaged {
        desk.write("c", &text);
        desk.refuses("solve world.txt --no-bound --checkpoint c", "from c, which is left as it is");
        assert_eq!(desk.read("c"), text);
    }
    desk.write("c", "{\"gridsmith_checkpoint\":3}\n");
    desk.refuses("solve world.txt --checkpoint c", "the checkpoint is in format 3");
}

#[test]
fn so_is_one_for_anything_else() {
    for (puzzle, arguments, file, message) in [
        ("reactor", "island-coal", "reactor-tuned", "the checkpoint is for another problem"),
        (
            "reactor",
            "scenario.toml --without 1",
            "reactor-tuned",
            "the checkpoint is for another problem",
        ),
        ("reactor", "scenario.toml --seed 5", "reactor-tuned", "--seed 1"),
        ("reactor", "scenario.toml", "reactor-classic", "--method classic"),
        ("reactor", "scenario.toml", "ic2", "the checkpoint is for another puzzle, \"ic2\""),
        ("ic2", "--columns 4", "ic2", "the checkpoint is for another problem"),
        ("ic2", "--columns 3 --population 7", "ic2", "--population 2"),
        ("railroads", "world.txt --no-bound --swap-weight 3", "railroads-tuned", "another problem"),
    ] {
        let (desk, file) = (Desk::with_samples(puzzle), format!("{file}.checkpoint"));
        desk.write("log.csv", "earlier");
        let before = desk.read(&file);
        desk.refuses(&format!("solve {arguments} --checkpoint {file} --log log.csv"), message);
        assert_eq!([desk.read(&file), desk.read("log.csv")], [before, "earlier".into()]);
    }
}

/// These files were written by earlier releases, and must never be made again.
#[test]
fn the_checkpoints_of_every_release_still_open() {
    for (puzzle, arguments, file, score, stored) in [
        ("reactor", "scenario.toml", "reactor-tuned", "power", 20.049504950495052),
        (
            "reactor",
            "scenario.toml --method classic",
            "reactor-classic",
            "power",
            13.366336633663366,
        ),
        ("ic2", "--columns 3", "ic2", "rate", 140.0),
        ("game", "rules.toml", "game", "score", 23.131425748164705),
        ("game", "nuclearcraft --size 3x3x3", "game-nuclearcraft", "score", 3240.0),
        ("railroads", "world.txt --no-bound", "railroads-tuned", "cost", 145.0),
        ("railroads", "world.txt --no-bound --method classic", "railroads-classic", "cost", 455.0),
        ("reactor", "scenario.toml", "reactor-tuned-format-2", "power", 20.04950495049505),
        (
            "reactor",
            "scenario.toml --method classic",
            "reactor-classic-format-2",
            "power",
            13.366336633663366,
        ),
        ("ic2", "--columns 3 --pulsed --top 2", "ic2-format-2", "rate", 140.0),
        ("ic2", "--columns 3", "ic2-migrated-format-2", "rate", 140.0),
    ] {
        let desk = Desk::with_samples(puzzle);
        let run = |limit: u64| {
            let options = format!("--checkpoint {file}.checkpoint --generations {limit} --json");
            desk.run(&format!("solve {arguments} {options}")).json()
        };
        let opened = run(0);
        assert_eq!((&opened["generations"], opened[score].as_f64()), (&3.into(), Some(stored)));
        assert_eq!(run(4)["generations"], 4);
    }
}
