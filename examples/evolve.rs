//! Finds a short tour of 200 random towns, with `gridsmith-evolve` alone: `cargo run --example evolve`.

use gridsmith_evolve::run::{Budget, Random};
use gridsmith_evolve::{EvolveError, Objective, Settings};

fn main() -> Result<(), EvolveError> {
    let mut random = Random::new(1);
    let towns: Vec<(f64, f64)> = (0..200).map(|_| (random.unit(), random.unit())).collect();
    let distance = |a: usize, b: usize| (towns[a].0 - towns[b].0).hypot(towns[a].1 - towns[b].1);
    let problem = Objective::tour(towns.len(), distance)?;

    let mut evolution = problem.evolution(Settings::memetic().with_stagnation(10))?;
    let reason = evolution.run(&problem, &Budget::work(500));
    println!("{reason:?} after {} generations", evolution.state().generations());
    if let Some(best) = evolution.best() {
        println!("length {:.3}: {:?}", best.fitness.0, best.genome);
    }
    Ok(())
}
