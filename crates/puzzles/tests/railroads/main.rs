//! Railroads through its public interface.
#![cfg(feature = "railroads")]

mod formats;
mod proofs;
mod reference;
mod reports;
mod search;

use gridsmith_puzzles::railroads::{Answer, Method, Options, Weights, World, solve};
use gridsmith_run::Budget;

fn options(world: &World, method: Method) -> Options {
    Options::new(world, method, 2, 1 << 30)
}

fn best(world: &World, weights: Weights, generations: u64) -> Answer {
    solve(world, weights, options(world, Method::Tuned), &Budget::work(generations)).unwrap()
}
