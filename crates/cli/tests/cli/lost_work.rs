//! A worse run, or a second run at the same time, costs no earlier work.

use crate::desk::Desk;

/// Each solver, with the arguments of a better run and of a worse.
const RUNS: [(&str, &str, &str, &str); 8] = [
    ("game", "solve sugar-cane --population 2", "--generations 2", "--generations 0"),
    ("reactor", "solve island-coal --population 2", "--generations 6", "--generations 1"),
    ("ic2", "solve --columns 3 --population 2", "--generations 4", "--generations 1"),
    (
        "ic2",
        "solve --columns 4 --population 2 --goal cheapest --at-least 120",
        "--generations 5",
        "--generations 1",
    ),
    ("railroads", "solve world.txt", "--generations 5", "--generations 1 --method classic"),
    ("refraction", "solve mission.lp --threads 1", "--models 3", "--models 1"),
    ("tetris", "solve", "--width 3", "--time 0"),
    ("tetris", "tune", "--lessons 4", "--lessons 0"),
];

fn names(desk: &Desk, start: &str) -> Vec<String> {
    let entries = std::fs::read_dir(desk.0.path()).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut names: Vec<String> = names.filter(|name| name.starts_with(start)).collect();
    names.sort();
    names
}

#[test]
fn a_better_answer_is_kept_beside_a_worse() {
    for (puzzle, shared, better, worse) in RUNS {
        let desk = Desk::with_samples(puzzle);
        let run = |rest: &str, out: &str| desk.run(&format!("{shared} {rest} --json --out {out}"));
        run(worse, "best");
        let worst = desk.read("best");
        let improved = run(better, "best");
        assert_eq!((&*improved.error, names(&desk, "best")), ("", vec!["best".into()]), "{shared}");

        let best = desk.read("best");
        let outcome = run(worse, "best");
        assert!(outcome.error.contains("the best is kept in best.kept"), "{puzzle} {shared}");
        assert_eq!(outcome.json()["kept"]["best"], "best.kept");
        assert!(desk.read("best") == worst && desk.read("best.kept") == best, "{puzzle} {shared}");
    }
}

#[test]
fn nothing_beside_is_written_over_or_kept_twice() {
    let desk = Desk::with_samples("railroads");
    desk.write("best.kept", "notes");
    for _ in 0..2 {
        desk.run("solve world.txt --generations 5 --out best");
        let outcome = desk.run("solve world.txt --generations 1 --method classic --out best");
        assert!(outcome.error.contains("kept in best.kept-2"), "{}", outcome.error);
    }
    assert_eq!(names(&desk, "best"), ["best", "best.kept", "best.kept-2"]);
    assert_eq!(desk.read("best.kept"), "notes");
}

#[test]
fn an_answer_to_another_problem_is_simply_replaced() {
    let desk = Desk::new("ic2", &[]);
    desk.run("solve --columns 5 --generations 2 --out best");
    assert_eq!(desk.run("solve --columns 3 --generations 1 --out best").error, "");
    assert_eq!(names(&desk, "best"), ["best"]);
}

#[test]
fn a_better_save_is_kept_too() {
    let desk = Desk::with_samples("reactor");
    desk.run("solve --save save.txt --generations 4 --write-save new");
    let best = desk.read("new");
    let outcome = desk.run("solve --save save.txt --generations 0 --write-save new");
    assert!(outcome.error.contains("kept in new.kept"), "{}", outcome.error);
    assert!(desk.read("new.kept") == best && desk.read("new") != best);
}

#[test]
fn a_killed_run_leaves_the_better_answer_in_place() {
    let desk = Desk::new("railroads", &[]);
    let solve = "solve --size 40 --trains 40 --out best";
    desk.run(&format!("{solve} --generations 3 --no-bound"));
    let best = desk.read("best");
    let worse = format!("{solve} --method classic --population 4 --time 1h --log log");
    let mut child = desk.start(&worse, || desk.lines("log") > 2);
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(desk.read("best"), best);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_leaves_the_better_answer_in_place() {
    let desk = Desk::with_samples("tetris");
    desk.run("solve --width 3 --out best");
    let best = desk.read("best");
    // The short record would fit, but the copy of the long one does not.
    let child = desk.in_shell("ulimit -f 1", "solve --time 0 --out best").spawn().unwrap();
    let outcome = crate::desk::Outcome::of(child);
    assert!(outcome.status == 2 && outcome.error.contains("best keeps its better answer"));
    assert!(desk.read("best") == best && outcome.out.starts_with("N,"), "{}", outcome.out);
}

#[test]
fn a_second_run_on_the_same_file_is_refused_until_the_first_has_ended() {
    let desk = Desk::new("ic2", &[]);
    let solve = "solve --columns 3 --population 2";
    let files = "--out best --log log --checkpoint saved";
    let mut first = desk.start(&format!("{solve} --time 1h {files}"), || desk.has("saved"));
    let seconds = ["--out best", "--out ./log", "--log log", "--checkpoint saved", "--out other"]
        .map(|file| desk.run(&format!("{solve} --generations 1 {file}")));
    first.kill().and_then(|()| first.wait()).unwrap();

    assert_eq!(seconds.each_ref().map(|second| second.status), [2, 2, 2, 2, 0]);
    assert_eq!(seconds[0].error, "error: cannot write best: another run is writing it\n");
    assert_eq!(desk.run(&format!("{solve} --generations 1 {files}")).status, 0);
    assert!(names(&desk, ".").iter().all(|name| !name.ends_with(".lock")));
}
