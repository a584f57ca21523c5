//! Worlds and solutions. The two judges must agree on what is read.
#![no_main]

use gridsmith_puzzles::railroads::{
    Alphabet, Evaluator, Weights, World, judge, read_solution, read_world, write_world,
};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let world = read_world(text).unwrap_or_else(|_| World::seeded(3, 2, 1, 1).unwrap());
    let Ok(grid) = read_solution(&world, text) else { return };
    assert_eq!(read_solution(&world, &write_world(&world, &grid, Alphabet::Ascii)).unwrap(), grid);
    let cost = judge(&world, Weights::default(), &grid).unwrap().cost;
    assert_eq!(Evaluator::new(&world, Weights::default()).cost(&grid), Ok(cost));
});
