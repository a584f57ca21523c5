//! The three modes, on real ranks where the build has MPI.

use crate::desk::Desk;

const RUNS: [(&str, &str); 4] = [
    ("railroads", "--size 30 --trains 30 --generations 11"),
    ("railroads", "--size 8 --trains 4 --generations 30 --method classic"),
    ("ic2", "--columns 4 --generations 4"),
    ("reactor", "village-gas --generations 8"),
];

#[test]
fn every_mode_gives_the_same_grid() {
    let mut modes = vec!["parallel --threads 3"];
    modes.extend(
        ["distributed --ranks 2", "distributed --ranks 3"]
            .into_iter()
            .filter(|_| cfg!(feature = "mpi")),
    );
    for (puzzle, arguments) in RUNS {
        let grid = |mode: &str| {
            Desk::new(puzzle, &[]).run(&format!("solve {arguments} --json --mode {mode}")).json()["grid"].take()
        };
        let expected = grid("sequential");
        assert!(expected.is_array());
        modes.iter().for_each(|mode| assert_eq!(grid(mode), expected, "{puzzle} {mode}"));
    }
}

#[cfg(all(feature = "mpi", target_os = "linux"))]
mod ranks {
    use crate::desk::{Desk, Outcome, signal};

    const LONG: &str =
        "solve --size 40 --trains 40 --time 1h --mode distributed --ranks 2 --out s.txt --json";

    fn children(process: u32) -> Vec<u32> {
        let list =
            std::fs::read_to_string(format!("/proc/{process}/task/{process}/children")).unwrap();
        list.split_whitespace().map(|id| id.parse().unwrap()).collect()
    }

    #[test]
    fn standard_input_statuses_and_messages_pass_through_the_launcher() {
        let (desk, arguments) = (
            Desk::new("railroads", &[]),
            "solve - --stranded-weight 1 --mode distributed --ranks 2",
        );
        let outcome = desk.feed(arguments, "railroads 2 1\n||\ntrains 1\n0 0 1 0\n");
        assert!(
            outcome.status == 1 && outcome.out.starts_with("││\n") && outcome.error.is_empty(),
            "{}",
            outcome.error
        );
        let outcome = desk.feed(arguments, "railroads 2");
        assert!(
            outcome.status == 2 && outcome.error.matches("line 1: expected").count() == 1,
            "{}",
            outcome.error
        );
    }

    #[test]
    fn ctrl_c_stops_the_ranks_with_their_best() {
        let desk = Desk::new("railroads", &[]);
        let launcher = desk.start(LONG, || desk.has("s.txt"));
        signal("INT", launcher.id());
        let outcome = Outcome::of(launcher);
        assert_eq!((outcome.status, &outcome.json()["stranded"]), (130, &0.into()));
    }

    #[test]
    fn a_dead_rank_ends_the_run_and_the_best_is_on_disk() {
        for victim in 0..2 {
            let desk = Desk::new("railroads", &[]);
            let launcher = desk.start(LONG, || desk.lines("s.txt") > 0);
            let rank = children(children(launcher.id())[0])[victim];
            signal("KILL", rank);
            let outcome = Outcome::of(launcher);
            assert!(
                outcome.status == 2 && outcome.error.contains("a rank has died"),
                "{}",
                outcome.error
            );
            assert_eq!(desk.run("check s.txt").status, 0);
        }
    }
}
