//! Against the proven optima and bounds, in the folder that `GRIDSMITH_REFERENCE` names.

use gridsmith_puzzles::railroads::{Weights, World, floor, lower_bound, read_world};
use gridsmith_run::Budget;

use crate::best;

fn file(name: &str) -> String {
    let folder = std::env::var("GRIDSMITH_REFERENCE").unwrap();
    std::fs::read_to_string(format!("{folder}/railroads/instances/{name}")).unwrap()
}

#[test]
#[ignore = "needs the reference sets in GRIDSMITH_REFERENCE"]
fn every_world_has_its_seed_floor_and_optimum() {
    let (table, weights) = (file("instances.tsv"), Weights::default());
    for row in table.lines().skip(1) {
        let row: Vec<&str> = row.split('\t').collect();
        let (text, [best_known, bound, floor_given]) =
            (file(row[0]), [3, 4, 7].map(|it| row[it].parse::<u64>().unwrap()));
        let (world, seed) =
            (read_world(&text).unwrap(), text.split_whitespace().nth(2).unwrap().parse().unwrap());
        assert_eq!(
            World::seeded(world.size().width(), world.size().height(), world.trains().len(), seed)
                .unwrap(),
            world
        );
        assert_eq!(floor(&world, weights), floor_given);
        if world.size().area() <= 900 {
            assert!(lower_bound(&world, weights, &Budget::unlimited()) <= best_known, "{}", row[0]);
        }
        if world.size().area() <= 400 {
            let answer = best(&world, weights, 200);
            assert_eq!([answer.report.cost, answer.lower_bound], [best_known; 2], "{}", row[0]);
        }
        if row[5] == "yes" {
            assert_eq!(best(&world, weights, 48).report.cost, bound, "{}", row[0]);
        }
    }
    assert_eq!(table.lines().count(), 15);
}
