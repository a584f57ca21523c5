//! What a cell costs beyond its floor, by the ports that trains use in it.
//!
//! Only those ports matter: the cell then takes the cheapest tile that has them all.

use gridsmith_paths::Ports;

use super::{Track, Weights, World};

/// By a cell's starting ports and then the ports in use.
pub type Table<T> = [[T; 16]; 16];

pub struct Tariff {
    pub tiles: Table<Track>,
    pub excess: Table<u64>,
    /// What the grid costs when no port is in use.
    pub floor: u64,
}

impl Tariff {
    pub fn new(world: &World, weights: Weights) -> Self {
        let (mut tiles, mut excess) = ([[Track::ALL[10]; 16]; 16], [[0; 16]; 16]);
        for start in Track::ALL {
            let row = usize::from(start.ports().bits());
            for used in 0..16 {
                let fitting = Track::ALL
                    .into_iter()
                    .filter(|it| it.ports().covers(Ports::from_bits(used as u8)));
                let cheapest =
                    fitting.min_by_key(|&track| (weights.of_cell(start, track), track != start));
                tiles[row][used] = cheapest.unwrap_or(start);
                excess[row][used] = weights.of_cell(start, tiles[row][used])
                    - weights.of_cell(start, tiles[row][0]);
            }
        }
        let least =
            |&start: &Track| weights.of_cell(start, tiles[usize::from(start.ports().bits())][0]);
        Self { floor: world.tiles().values().iter().map(least).sum(), tiles, excess }
    }

    /// The excess in whole steps, rounded down, of which the dearest cell has at most `most`; and the
    /// step. The steps are exact where the weights have a large enough common factor.
    pub fn in_steps(&self, most: u64) -> (Table<u16>, u64) {
        let all = self.excess.as_flattened().iter().copied();
        let step = all.clone().fold(0, gcd).max(all.max().unwrap_or(0).div_ceil(most)).max(1);
        (self.excess.map(|row| row.map(|excess| (excess / step) as u16)), step)
    }
}

pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// What every grid of `world` costs at least, whatever its trains. Compare solutions by their *excess* over it.
pub fn floor(world: &World, weights: Weights) -> u64 {
    Tariff::new(world, weights).floor
}
