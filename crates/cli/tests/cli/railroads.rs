use serde_json::json;

use crate::desk::Desk;

fn desk(files: &[(&str, &str)]) -> Desk {
    Desk::new("railroads", files)
}

#[test]
fn what_solve_writes_passes_check() {
    let desk = desk(&[]);
    assert_eq!(desk.run("new --size 9x7 --trains 3 --seed 5 --ascii --out w.txt").status, 0);
    assert_eq!(desk.run("check w.txt").status, 1);
    let solved = desk.run("solve w.txt --time 1h --out s.txt --picture s.svg --json").json();
    let checked = desk.run("check w.txt s.txt --json --picture s.png");
    assert_eq!((checked.status, &checked.json()["stranded"]), (0, &json!(0)));
    assert_eq!([&solved["cost"], &solved["lower_bound"]], [&checked.json()["cost"]; 2]);
    assert!(desk.read("s.svg").contains("It is optimal"));
    let seeded = desk.run("solve --size 9x7 --trains 3 --world-seed 5 --json").json();
    assert_eq!(seeded["grid"], solved["grid"]);
}

#[test]
fn what_solve_prints_passes_check_with_the_same_options() {
    let desk = desk(&[]);
    for options in [
        "--size 9x7 --trains 3 --seed 4",
        "--size 6 --trains 2 --world-seed 2 --ascii --swap-weight 3",
    ] {
        let json = desk.run(&format!("solve {options} --generations 2 --json --out s.txt"));
        let text = desk.run(&format!("solve {options} --generations 2")).out;
        for answer in [&json.out, &text, &desk.read("s.txt")] {
            let checked = desk.feed(&format!("check - {options} --json"), answer);
            assert_eq!((checked.status, &checked.json()["cost"]), (0, &json.json()["cost"]));
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_population_that_was_chosen_to_fit_can_be_saved_and_resumed() {
    let desk = desk(&[]);
    for generations in [1, 2] {
        let solve = format!(
            "solve --size 600 --trains 200 --generations {generations} --method classic --checkpoint c --no-bound --threads 1 --json"
        );
        let output = desk.in_shell("ulimit -v 300000", &solve).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{}", String::from_utf8_lossy(&output.stderr));
        assert!(desk.has("c"));
    }
}

#[test]
fn a_low_penalty_leaves_a_train_stranded() {
    let desk = desk(&[("w.txt", "railroads 4 1\n||||\ntrains 1\n0 0 3 0\n")]);
    let outcome = desk.run("solve w.txt --stranded-weight 7 --json");
    assert_eq!(
        (outcome.status, &outcome.json()["cost"], &outcome.json()["optimal"]),
        (1, &json!(15), &json!(true))
    );
    assert_eq!(desk.run("solve w.txt --swap-weight 1 --price-weight 0 --json").json()["cost"], 4);
}

#[test]
fn a_study_writes_its_tables_and_plots() {
    let desk = desk(&[]);
    assert_eq!(
        desk.run(
            "study --sizes 6,8 --trains 2,3 --generations 2 --modes sequential,parallel --out s"
        )
        .status,
        0
    );
    assert!(desk.read("s/times.csv").starts_with("mode,size,trains,generations,seconds,excess"));
    assert_eq!(desk.lines("s/times.csv"), 7);
    assert!(
        desk.lines("s/fitness.csv") >= 7
            && desk.read("s/times.png").contains("PNG")
            && desk.read("s/fitness.png").contains("PNG")
    );
}

#[test]
fn bad_input_is_refused() {
    let desk = desk(&[("w.txt", "railroads 2 1\n-x\ntrains 0")]);
    desk.refuses("solve w.txt", "w.txt: line 2: 'x' in column 2 is no tile");
    desk.refuses("solve --size 3 --trains 5", "there are 5 trains, and the limit is 4");
    desk.refuses("new --size 1001 --trains 1", "is not within 1 x 1 to 1000 x 1000");
    desk.refuses("solve --size 3 --trains 1 --ranks 2", "--ranks is for --mode distributed");
    #[cfg(not(feature = "mpi"))]
    desk.refuses("solve --size 3 --trains 1 --mode distributed", "build again with --features mpi");
}
