//! A seeded run repeats, on any number of threads and across checkpoints.

use gridsmith_layout::run::Budget;
use gridsmith_layout::{Checkpoint, LayoutError, Search};

use crate::games::{farm, options, works};

const BUDGET: u64 = 12;

fn unbroken(threads: usize, seed: u64) -> Checkpoint {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let layouts = works([4, 3, 2], 1.0).with_options(options().with_seed(seed).with_population(3));
    let mut search = layouts.search().unwrap();
    pool.install(|| search.run(&Budget::work(BUDGET)));
    search.checkpoint()
}

#[test]
fn only_the_seed_decides_a_run() {
    assert_eq!(unbroken(1, 1), unbroken(3, 1));
    assert_ne!(unbroken(1, 1), unbroken(1, 2));
}

#[test]
fn a_run_that_is_resumed_at_every_step_ends_as_an_unbroken_one() {
    let layouts = || works([4, 3, 2], 1.0).with_options(options().with_population(3));
    let mut search = layouts().search().unwrap();
    for _ in 0..BUDGET {
        search.step(&Budget::work(BUDGET));
        let text = serde_json::to_string(&search.checkpoint()).unwrap();
        let saved = serde_json::from_str(&text).unwrap();
        search = Search::resume(layouts().game().unwrap(), saved).unwrap();
    }
    assert_eq!(search.checkpoint(), unbroken(1, 1));
}

#[test]
fn a_checkpoint_of_another_grid_is_refused() {
    let mut search = farm(4, 4).search().unwrap();
    search.step(&Budget::work(5));
    for other in [farm(5, 4), farm(4, 4).limit('w', 1)] {
        let resumed = Search::resume(other.game().unwrap(), search.checkpoint());
        assert_eq!(resumed.err(), Some(LayoutError::Damaged));
    }
}
