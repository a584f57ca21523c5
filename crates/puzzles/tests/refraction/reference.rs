//! Against clingo's answers and counts, in the folder that `GRIDSMITH_REFERENCE` names.

use gridsmith_puzzles::refraction::{
    Grid, Task, count, count_beam_sets, judge, read_atoms, read_mission,
};
use gridsmith_run::Budget;

use crate::{is_satisfiable, task};

fn file(name: &str) -> String {
    let folder = std::env::var("GRIDSMITH_REFERENCE").unwrap();
    std::fs::read_to_string(format!("{folder}/refraction/{name}")).unwrap()
}

#[test]
#[ignore = "needs the reference sets in GRIDSMITH_REFERENCE"]
fn every_row_has_its_answer_and_its_counts() {
    let table = file("missions.tsv");
    for row in table.lines().skip(1) {
        let row: Vec<&str> = row.split('\t').collect();
        let (grid, constants) = (
            Grid::new(row[1].parse().unwrap(), row[2].parse().unwrap()).unwrap(),
            Vec::from_iter(row[3].parse()),
        );
        let task = &Task::new(read_mission(&file(row[0]), grid, &constants).unwrap(), grid);
        assert_eq!(
            (task.mission.pieces().len().to_string(), is_satisfiable(task)),
            (row[4].into(), row[5] == "sat"),
            "{row:?}"
        );
        // The count of an unsatisfiable mission is the same search again.
        if row[7] != "-" && (row[5] == "sat" || task.mission.pieces().len() <= 30) {
            let counts = [count, count_beam_sets]
                .map(|count| count(task, &Budget::unlimited()).unwrap().unwrap().to_string());
            assert_eq!(counts, [row[7], row[8]], "{row:?}");
        }
    }
    assert_eq!(table.lines().count(), 28);
}

#[test]
#[ignore = "needs the reference sets in GRIDSMITH_REFERENCE"]
fn the_worked_example_fixes_which_way_sides_face() {
    let (rules, quad) = (file("RULES.md"), task(&file("missions/quad.lp"), 2, 10));
    let example: String = rules
        .lines()
        .filter(|it| it.starts_with("    port(a,") || it.starts_with("    at(a,"))
        .collect();
    let swapped = example.replace("lt", "less").replace("gt", "lt").replace("less", "gt");
    let faults =
        [example, swapped].map(|atoms| judge(&quad, &read_atoms(&atoms).unwrap()).violations.len());
    assert_eq!(faults, [0, 4]);
}
