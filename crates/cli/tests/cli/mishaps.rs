//! Signals, full disks and closed pipes, with real processes.

use std::process::{Command, Stdio};

use crate::desk::{Desk, Outcome, signal};

/// A search that goes on for long, how to check its answer, and a key that both give.
const LONG: [(&str, &str, &str, &str); 5] = [
    ("reactor", "village-gas", "village-gas", "power"),
    ("ic2", "--columns 4", "--rules game", "code"),
    ("railroads", "world.txt --no-bound", "world.txt", "cost"),
    ("refraction", "mission.lp --width 999 --models 1000000", "mission.lp --width 999", ""),
    ("tetris", "--method beam", "--", "score"),
];
const SHORT: [(&str, &str); 5] = [
    ("reactor", "scenario.toml --generations 3"),
    ("ic2", "--columns 3 --generations 2"),
    ("railroads", "world.txt --generations 3"),
    ("refraction", "mission.lp"),
    ("tetris", "--pieces pieces.txt --width 9"),
];

fn finish(mut command: Command) -> Outcome {
    Outcome::of(command.spawn().unwrap())
}

#[test]
fn a_signal_prints_and_saves_the_best_so_far() {
    for (puzzle, solve, check, key) in LONG {
        for name in ["INT", "TERM"] {
            let desk = Desk::with_samples(puzzle);
            let arguments =
                format!("solve {solve} --time 1h --out best --log log --picture p.svg --json");
            // Refraction writes its file at the end, as each embedding is as good as the next.
            let child = desk.start(&arguments, || {
                desk.has("best") || puzzle == "refraction" && desk.lines("log") > 1
            });
            signal(name, child.id());
            let stopped = Outcome::of(child);
            assert_eq!((stopped.status, &*stopped.error), (130, ""), "{puzzle}");
            let checked = desk.run(&format!("check --json {check} best"));
            assert_eq!((checked.status, &checked.json()[key]), (0, &stopped.json()[key]));
            assert!(desk.read("p.svg").contains("Interrupted"));
        }
    }
}

#[test]
fn a_hang_up_saves_the_answer_unless_it_is_ignored() {
    for (setup, limit, status) in [("trap '' HUP", "--generations 6", 0), (":", "--time 1h", 130)] {
        // Under `nohup`, the tests' own children ignore it whatever they ask.
        let is_ignored =
            Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap().success();
        if is_ignored && status == 130 {
            continue;
        }
        let desk = Desk::new("ic2", &[]);
        let arguments = format!("solve --columns 3 {limit} --out best --picture p.svg");
        let child = desk.in_shell(setup, &arguments).spawn().unwrap();
        while !desk.has("best") {
            std::thread::yield_now();
        }
        signal("HUP", child.id());
        assert_eq!((Outcome::of(child).status, desk.has("p.svg")), (status, true));
    }
}

#[test]
fn a_path_that_cannot_be_written_is_refused_before_the_search() {
    for (puzzle, solve, ..) in LONG {
        let desk = Desk::with_samples(puzzle);
        std::fs::create_dir(desk.0.path().join("folder.svg")).unwrap();
        let is_genetic = ["reactor", "ic2", "railroads"].contains(&puzzle);
        for option in
            ["--out", "--log", "--picture", "--checkpoint"].iter().take(3 + usize::from(is_genetic))
        {
            let long = format!("{}.svg", "x".repeat(300));
            for path in ["missing/a.svg", "folder.svg", "world.txt/a.svg", "/proc/a.svg", &long] {
                desk.refuses(&format!("solve {solve} --time 1h {option} {path}"), "cannot write");
            }
        }
        desk.refuses(&format!("solve {solve} --time 1h --out -"), "give a file's name");
    }
}

#[test]
fn a_full_disk_costs_neither_the_earlier_answer_nor_the_new() {
    for (puzzle, solve) in SHORT {
        let desk = Desk::with_samples(puzzle);
        ["best", "p.png"].iter().for_each(|name| desk.write(name, "earlier"));
        let files = || std::fs::read_dir(desk.0.path()).unwrap().count();
        let (before, arguments) =
            (files(), format!("solve {solve} --out best --picture p.png --json"));
        let outcome = finish(desk.in_shell("ulimit -f 0", &arguments));
        assert!(outcome.status == 2 && outcome.json().is_object(), "{}", outcome.error);
        for name in ["best", "p.png"] {
            assert!(
                outcome.error.contains(&format!("error: cannot write {name}")),
                "{}",
                outcome.error
            );
            assert_eq!(desk.read(name), "earlier");
        }
        assert_eq!(files(), before);

        let outcome = finish(desk.in_shell(":", &format!("solve {solve} --out best >/dev/full")));
        assert!(outcome.status == 2 && outcome.error.contains("cannot write to standard output"));
        assert_ne!(desk.read("best"), "earlier");
    }

    let desk = Desk::with_samples("ic2");
    let before = desk.read("ic2.checkpoint");
    let arguments = "solve --columns 3 --generations 4 --checkpoint ic2.checkpoint";
    let outcome = finish(desk.in_shell("ulimit -f 0", arguments));
    assert!(outcome.status == 2 && outcome.out.contains("erp="), "{}", outcome.error);
    assert_eq!(desk.read("ic2.checkpoint"), before);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let closed = || Stdio::from(std::io::pipe().unwrap().1);
    let others =
        [("reactor", "list"), ("refraction", "encode"), ("completions", "bash"), ("ic2", "--help")];
    let solves = SHORT
        .map(|(puzzle, solve)| (puzzle, format!("solve {solve} --out best --log /dev/stdout")));
    for (puzzle, arguments) in solves.into_iter().chain(others.map(|(it, verb)| (it, verb.into())))
    {
        let desk = Desk::with_samples(puzzle);
        let status = desk.command(&arguments).stdout(closed()).stderr(closed()).status().unwrap();
        assert_eq!((status.code(), desk.has("best")), (Some(0), arguments.contains("--out")));
    }
    let refused = Desk::new("tetris", &[]).command("check missing").stderr(closed()).status();
    assert_eq!(refused.unwrap().code(), Some(2));
}

#[test]
fn a_link_is_written_through_and_a_stream_gets_only_the_last_answer() {
    let desk = Desk::with_samples("reactor");
    std::os::unix::fs::symlink("real", desk.0.path().join("link")).unwrap();
    desk.run("solve scenario.toml --generations 4 --out link");
    let streamed = desk.run("solve scenario.toml --generations 4 --out /dev/stderr");
    assert_eq!(streamed.error, desk.read("real"));
}

#[test]
fn a_record_that_cannot_be_saved_is_printed() {
    let desk = Desk::with_samples("tetris");
    for (setup, out) in [("ulimit -f 0", "best"), (":", "/dev/full")] {
        let outcome = finish(
            desk.in_shell(setup, &format!("solve --pieces pieces.txt --width 9 --out {out}")),
        );
        assert!(outcome.status == 2 && outcome.out.contains(",N,"), "{}", outcome.out);
    }
}

#[test]
fn a_full_disk_leaves_a_log_of_whole_lines() {
    let desk = Desk::with_samples("ic2");
    let log = format!("seconds,work,best,mean\n{}", "1.000,1,9,9\n".repeat(40));
    desk.write("log", &log);
    assert_eq!(finish(desk.in_shell("ulimit -f 0", "solve --log log")).status, 2);
    // The limit is 512 bytes, which the next line would straddle.
    let arguments = "solve --columns 3 --generations 4 --log log --checkpoint ic2.checkpoint";
    let outcome = finish(desk.in_shell("ulimit -f 1", arguments));
    assert_eq!(outcome.error.matches("error: cannot write log").count(), 1, "{}", outcome.error);
    assert_eq!(desk.read("log"), log);
}

#[test]
fn the_shells_own_files_are_added_to() {
    let desk = Desk::new("ic2", &[("all", "earlier\n")]);
    finish(desk.in_shell(
        ":",
        "solve --columns 3 --generations 1 --out /dev/stdout --log /dev/stdout >>all",
    ));
    let all = desk.read("all");
    assert!(all.starts_with("earlier\nseconds,") && all.matches("erp=").count() == 2, "{all}");
}

#[test]
fn a_pipe_without_a_reader_holds_up_nothing_else() {
    let desk = Desk::new("ic2", &[]);
    let arguments = "solve --columns 3 --generations 1 --out pipe --picture p.svg";
    let mut child = desk.in_shell("mkfifo pipe", arguments).spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        if desk.has("p.svg") {
            signal("TERM", child.id());
        }
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    assert!(Outcome::of(child).out.contains("erp="));
}
