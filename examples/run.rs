//! Estimates π on two threads for half a second, each with a stream of its own, under one budget.

use std::time::Duration;

use gridsmith_run::{Budget, Control, Random};

const BATCH: u64 = 10_000;

/// Throws batches of darts at a square, and gives the throws and the hits on its quarter circle.
fn throw(mut random: Random, control: &dyn Control) -> (u64, u64) {
    let (mut throws, mut hits) = (0, 0);
    while !control.is_over(throws) {
        hits += (0..BATCH).filter(|_| random.unit().hypot(random.unit()) < 1.0).count() as u64;
        throws += BATCH;
    }
    (throws, hits)
}

fn main() {
    let budget = &Budget::time(Duration::from_millis(500));
    let [first, second] = std::thread::scope(|scope| {
        let threads =
            [0, 1].map(|job| scope.spawn(move || throw(Random::stream(1, &[job]), budget)));
        threads.map(|thread| thread.join().expect("throwing cannot panic"))
    });
    let (throws, hits) = (first.0 + second.0, first.1 + second.1);
    println!("π is about {:.4}, from {throws} throws", 4.0 * hits as f64 / throws as f64);
    println!("stopped by: {:?}", budget.stop_reason(throws));
}
