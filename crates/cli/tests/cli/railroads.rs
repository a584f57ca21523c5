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
fn a_cheap_fine_leaves_a_train_stranded() {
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
