//! Finds a short tour of sixty random towns, with `gridsmith-evolve` alone: `cargo run --example evolve`.

use gridsmith_evolve::encodings::Permutations;
use gridsmith_evolve::run::{Budget, Random};
use gridsmith_evolve::{EvolveError, Minimise, Objective, Settings};

fn main() -> Result<(), EvolveError> {
    let mut random = Random::new(1);
    let towns: Vec<(f64, f64)> = (0..60).map(|_| (random.unit(), random.unit())).collect();
    let problem = Objective::new(Permutations::new(towns.len()), |tour| {
        let legs = tour.iter().zip(tour.iter().cycle().skip(1));
        let lengths = legs.map(|(&a, &b)| (towns[a].0 - towns[b].0).hypot(towns[a].1 - towns[b].1));
        Minimise(lengths.sum::<f64>())
    });

    let settings =
        Settings::default().with_islands(4).with_duplicates_skipped().with_stagnation(200);
    let mut evolution = problem.evolution(settings)?;
    let reason = evolution.run(&problem, &Budget::work(5000));
    println!("{reason:?} after {} generations", evolution.state().generations());
    if let Some(best) = evolution.best() {
        println!("length {:.3}: {:?}", best.fitness.0, best.genome);
    }
    Ok(())
}
