//! The three modes, on real ranks where the build has MPI.

use crate::desk::Desk;

const RUNS: [(&str, &str); 5] = [
    ("game", "nuclearcraft --size 3x3x3 --generations 6"),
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
    use std::process::{Command, Stdio};

    use gridsmith_evolve::{Exchange, Mpi};

    use crate::desk::{Desk, Outcome, signal};

    const SHORT: &str = "solve --size 8 --trains 2 --generations 2 --no-bound --mode distributed";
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

    /// Runs `words` as two ranks under the user's own launcher.
    fn under_mpirun(words: &str, program: impl AsRef<std::ffi::OsStr>, arguments: &str) -> Outcome {
        let flags =
            "--oversubscribe --bind-to none --allow-run-as-root --mca pml ob1 --mca btl self,vader";
        let mut command = Command::new("timeout");
        command.args(format!("100 mpirun {flags} -np 2 env {words}").split_whitespace());
        command.arg(program).args(arguments.split(' ')).env("OMPI_MCA_oob_tcp_if_include", "lo");
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Outcome::of(command.spawn().unwrap())
    }

    #[test]
    fn tasks_that_srun_starts_without_mpi_are_refused() {
        let desk = Desk::new("railroads", &[]);
        let run = |variables: &[(&str, &str)]| {
            let mut command = desk.command(&format!("{SHORT} --ranks 2 --out s.txt --json"));
            Outcome::of(command.envs(variables.iter().copied()).spawn().unwrap())
        };
        let job = [("SLURM_NTASKS", "4"), ("SLURM_PROCID", "0"), ("SLURM_STEP_NUM_TASKS", "4")];
        let refused = run(&job);
        assert!(refused.status == 2 && refused.error.contains("srun --mpi=pmix"));
        assert!(!desk.has("s.txt"));
        // A batch script is one process, which may start its own ranks.
        assert_eq!(run(&job[..2]).json()["ranks"], 2);
    }

    #[test]
    fn tasks_that_srun_starts_with_mpi_share_their_machine() {
        let cores = std::thread::available_parallelism().unwrap().get();
        let srun = "-u OMPI_COMM_WORLD_SIZE -u OMPI_COMM_WORLD_LOCAL_SIZE SLURM_STEP_NUM_TASKS=2";
        for (given, threads) in [("", (cores / 2).max(1)), ("SLURM_CPUS_PER_TASK=2", cores.min(2))]
        {
            let (words, arguments) =
                (format!("{srun} {given}"), format!("railroads {SHORT} --json"));
            let json = under_mpirun(&words, env!("CARGO_BIN_EXE_gridsmith"), &arguments).json();
            assert_eq!([&json["ranks"], &json["threads"]], [2, threads]);
        }
    }

    #[test]
    fn a_failure_of_the_leader_alone_ends_all_ranks() {
        let outcome = Desk::new("railroads", &[]).run(&format!("{LONG} --log /dev/full"));
        let messages = outcome.error.matches("error: ").count();
        assert!(outcome.status == 2 && messages == 1, "{}", outcome.error);
        assert!(outcome.error.contains("cannot write /dev/full"), "{}", outcome.error);
    }

    /// It runs itself again, as a user's program on two ranks.
    #[test]
    fn a_panic_in_one_rank_of_a_library_user_ends_all() {
        if std::env::var_os("IS_A_RANK").is_some() {
            let world = Mpi::start().unwrap();
            assert_eq!(world.rank(), 0, "rank 1 has a bug");
            world.all_gather(b"waiting");
            return;
        }
        let arguments = "a_panic_in_one_rank_of_a_library_user_ends_all --nocapture";
        let outcome = under_mpirun("IS_A_RANK=1", std::env::current_exe().unwrap(), arguments);
        assert!(outcome.status == 101 && outcome.error.contains("has a bug"), "{}", outcome.error);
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
