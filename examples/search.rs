//! Plans a round trip through 40 random towns by each method, on the same budget of work.

use gridsmith_search::run::{Budget, Random};
use gridsmith_search::{Beam, Greedy, LookAhead, MonteCarlo, Problem, Search};

const TOWNS: usize = 40;

struct Map {
    distances: [[i32; TOWNS]; TOWNS],
    /// By town, a guess at what a visit adds to a good trip.
    remoteness: [i32; TOWNS],
}

#[derive(Clone, Copy)]
struct Trip {
    /// A bit for each town.
    visited: u64,
    town: usize,
    length: i32,
    /// The remoteness of the towns that are left. Without it, a trip would rank well by putting those off.
    owed: i32,
}

impl Map {
    fn new(towns: [(f64, f64); TOWNS]) -> Self {
        let distances = towns.map(|a| towns.map(|b| (a.0 - b.0).hypot(a.1 - b.1) as i32));
        let remoteness = distances.map(|mut row| {
            row.sort_unstable();
            row[3]
        });
        Self { distances, remoteness }
    }
}

impl Problem for Map {
    type State = Trip;
    type Move = usize;

    fn start(&self) -> Trip {
        Trip { visited: 1, town: 0, length: 0, owed: self.remoteness[1..].iter().sum() }
    }

    fn depth(&self) -> usize {
        TOWNS - 1
    }

    fn moves(&self, trip: &Trip, mut offer: impl FnMut(usize, i32)) {
        for town in (0..TOWNS).filter(|town| trip.visited >> town & 1 == 0) {
            offer(town, self.remoteness[town] - self.distances[trip.town][town]);
        }
    }

    fn play(&self, trip: &Trip, town: usize) -> Trip {
        let visited = trip.visited | 1 << town;
        let home = if visited.count_ones() as usize == TOWNS { self.distances[town][0] } else { 0 };
        let length = trip.length + self.distances[trip.town][town] + home;
        Trip { visited, town, length, owed: trip.owed - self.remoteness[town] }
    }

    fn rank(&self, trip: &Trip) -> i32 {
        -(trip.length + trip.owed)
    }

    fn key(&self, trip: &Trip) -> Option<u64> {
        Some(trip.visited << 8 | trip.town as u64)
    }
}

fn show(name: &str, mut search: impl Search<Map>) {
    let reason = search.run(&Budget::work(2_000_000));
    let (length, work) = (search.end_state().length, search.progress().work);
    println!("{name:12} length {length}, {work} states ranked, {reason:?}");
}

fn main() {
    let mut random = Random::new(1);
    let map = &Map::new([(); TOWNS].map(|()| (1000.0 * random.unit(), 1000.0 * random.unit())));
    show("greedy", Greedy::default().start(map));
    show("look-ahead", LookAhead::default().start(map));
    show("Monte Carlo", MonteCarlo::default().with_horizon(TOWNS).with_noise(20.0).start(map));
    show("beam", Beam::default().with_shortlist_factor(4.0).start(map));
}
