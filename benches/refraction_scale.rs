//! How the time and the memory of Refraction's solver grow with a mission, on one thread.
//!
//!     cargo bench --bench refraction-scale [-- KIND...]
//!
//! Each row is five missions, on a square with six cells for each piece. The memory is the most that the heap held.

mod cpu;
#[path = "../crates/puzzles/tests/refraction/planted.rs"]
mod planted;

use std::time::Duration;

use gridsmith_puzzles::refraction::{Grid, Options, Outcome, Task, read_mission, solve};
use gridsmith_run::{Budget, Random};
use planted::{Plant, forks};

const MISSIONS: u64 = 5;
const LIMIT: Duration = Duration::from_secs(60);

/// A name, and the reach and the density of a planted mission. Forks are not planted.
const KINDS: [(&str, usize, f64); 5] =
    [("forks", 0, 0.0), ("tree", 3, 1.0), ("mesh", 3, 1.5), ("sparse", 4, 1.25), ("far", 6, 1.5)];

/// Its CPU seconds, which are infinite if it is not solved, and its megabytes.
fn measure(plant: Plant, seed: u64) -> (f64, f64) {
    let text = match plant.reach {
        0 => forks(plant.pieces / 6),
        _ => plant.mission(&mut Random::new(seed)),
    };
    let grid = Grid::new(plant.dimensions, plant.width()).unwrap();
    let task = Task::new(read_mission(&text, grid, &[]).unwrap(), grid);
    let mut seconds = f64::INFINITY;
    let memory = allocation_counter::measure(|| {
        let options = Options::default().with_seed(seed);
        match cpu::timed(|| solve(&task, options, &Budget::time(LIMIT)).unwrap()) {
            (Outcome::Satisfiable { .. }, taken) => seconds = taken,
            (outcome, _) => assert_eq!(outcome, Outcome::Unknown),
        }
    });
    (seconds, memory.bytes_max as f64 / 1e6)
}

fn main() {
    let wanted = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with('-')));
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    println!("kind        pieces  median s   worst s   most MB");
    for (name, reach, density) in KINDS {
        if !wanted.is_empty() && !wanted.iter().any(|it| it == name) {
            continue;
        }
        let largest = (density <= 1.0).then_some(6000);
        for pieces in [300, 600, 1000].into_iter().chain(largest) {
            let plant = Plant { pieces, dimensions: 2, room: 6.0, reach, density };
            let runs =
                (101..=100 + MISSIONS).map(|seed| one_thread.install(|| measure(plant, seed)));
            let (mut seconds, megabytes): (Vec<_>, Vec<_>) = runs.unzip();
            seconds.sort_by(f64::total_cmp);
            let (median, worst) = (seconds[seconds.len() / 2], seconds[seconds.len() - 1]);
            let most = megabytes.into_iter().fold(0.0, f64::max);
            println!("{name:8}{pieces:10}{median:10.3}{worst:10.3}{most:10.1}");
        }
    }
}
