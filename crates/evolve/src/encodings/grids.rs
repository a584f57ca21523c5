//! Grids whose tiles each hold one of a few things.

use std::hash::Hash;

use gridsmith_run::Random;

use super::{Encoding, Mutants, differences};
use crate::error::require;
use crate::operators::Region;
use crate::{EvolveError, key_of};

/// Grids of one size, row by row: the tile in column `x` of row `y` is at `y * width + x`.
#[derive(Clone, Debug, PartialEq)]
pub struct Grids<T> {
    size: (usize, usize),
    choices: Vec<T>,
    /// What each tile must hold, if it is fixed.
    fixed: Vec<Option<T>>,
    /// The tiles that are not.
    free: Vec<usize>,
    mutants: Mutants,
}

impl<T: Clone> Grids<T> {
    /// Grids whose tiles each hold one of `choices`. One that is listed twice is drawn twice as often. It costs
    /// O(area).
    pub fn new(
        width: usize,
        height: usize,
        choices: impl IntoIterator<Item = T>,
    ) -> Result<Self, EvolveError> {
        let (area, choices) = (width.saturating_mul(height), Vec::from_iter(choices));
        let fits = (1..=1 << 30).contains(&area);
        require(fits, "width x height", width as f64 * height as f64, "from 1 to 2^30")?;
        require(!choices.is_empty(), "the number of choices", 0.0, "at least 1")?;
        let (fixed, free) = (vec![None; area], (0..area).collect());
        Ok(Self { size: (width, height), choices, fixed, free, mutants: Mutants::One })
    }

    /// Fixes each tile for which `fixed(x, y)` gives something to that, as for the rocks of a map. It costs O(area).
    #[must_use]
    pub fn with_fixed(mut self, mut fixed: impl FnMut(usize, usize) -> Option<T>) -> Self {
        let (width, area) = (self.size.0, self.fixed.len());
        self.fixed = (0..area).map(|index| fixed(index % width, index / width)).collect();
        self.free = (0..area).filter(|&index| self.fixed[index].is_none()).collect();
        self
    }

    /// Mutates each free tile with this chance, in place of a single one.
    pub fn with_mutation_rate(self, rate: f64) -> Result<Self, EvolveError> {
        Ok(Self { mutants: Mutants::at(rate)?, ..self })
    }

    fn draw(&self, random: &mut Random) -> T {
        self.choices[random.below(self.choices.len())].clone()
    }
}

impl<T: Clone + PartialEq + Hash + Send + Sync> Encoding for Grids<T> {
    type Genome = Vec<T>;

    fn random(&self, random: &mut Random) -> Vec<T> {
        self.fixed.iter().map(|fixed| fixed.clone().unwrap_or_else(|| self.draw(random))).collect()
    }

    fn cross(&self, genome: &mut Vec<T>, mate: &Vec<T>, random: &mut Random) {
        Region::random(self.size, (self.size.0 / 2, self.size.1 / 2), random).splice(genome, mate);
    }

    /// Gives a tile one of the choices, or half of the time swaps it with another tile.
    fn mutate(&self, genome: &mut Vec<T>, random: &mut Random) {
        let free = &self.free[..self.free.partition_point(|&tile| tile < genome.len())];
        self.mutants.for_each(free.len(), random, |index, random| {
            let (tile, other) = (free[index], free[random.below(free.len())]);
            if random.chance(0.5) && genome[tile] != genome[other] {
                genome.swap(tile, other);
            } else {
                genome[tile] = self.draw(random);
            }
        });
    }

    fn conform(&self, genome: &mut Vec<T>) {
        genome.resize(self.fixed.len(), self.choices[0].clone());
        for (tile, fixed) in genome.iter_mut().zip(&self.fixed) {
            if fixed.is_some() || !self.choices.contains(tile) {
                tile.clone_from(fixed.as_ref().unwrap_or(&self.choices[0]));
            }
        }
    }

    fn distance(&self, a: &Vec<T>, b: &Vec<T>) -> u64 {
        differences(a, b)
    }

    fn key(&self, genome: &Vec<T>) -> Option<u64> {
        Some(key_of(genome))
    }
}
