//! Whole numbers, each within its own range.

use std::ops::RangeInclusive;

use gridsmith_run::Random;

use super::{Crossover, Encoding, Mutants, differences};
use crate::error::require;
use crate::{EvolveError, key_of, operators};

/// Lists of whole numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct Integers {
    ranges: Vec<(i64, i64)>,
    crossover: Crossover,
    mutants: Mutants,
    step: u64,
}

/// A number from `low` to `high`, which may be all there are.
fn between(low: i64, high: i64, random: &mut Random) -> i64 {
    let count = u128::from(high.abs_diff(low)) + 1;
    low.wrapping_add_unsigned(((u128::from(random.bits()) * count) >> 64) as u64)
}

impl Integers {
    /// One gene in each of `ranges`, such as `vec![0..=9; 20]`. None may be empty.
    pub fn new(ranges: impl IntoIterator<Item = RangeInclusive<i64>>) -> Result<Self, EvolveError> {
        let ranges: Vec<_> = ranges.into_iter().map(RangeInclusive::into_inner).collect();
        for &(low, high) in &ranges {
            require(low <= high, "a range's end", high as f64, "at least its start")?;
        }
        Ok(Self { ranges, crossover: Crossover::Uniform, mutants: Mutants::One, step: u64::MAX })
    }

    /// Sets the crossover.
    #[must_use]
    pub fn with_crossover(self, crossover: Crossover) -> Self {
        Self { crossover, ..self }
    }

    /// Mutates each gene with this chance, in place of exactly one.
    pub fn with_mutation_rate(self, rate: f64) -> Result<Self, EvolveError> {
        Ok(Self { mutants: Mutants::at(rate)?, ..self })
    }

    /// Lets a mutation move a gene by at most `step`, and not to anywhere in its range. That suits
    /// quantities, where near values do nearly as well.
    #[must_use]
    pub fn with_step(self, step: u64) -> Self {
        Self { step, ..self }
    }
}

impl Encoding for Integers {
    type Genome = Vec<i64>;

    fn random(&self, random: &mut Random) -> Vec<i64> {
        self.ranges.iter().map(|&(low, high)| between(low, high, random)).collect()
    }

    fn cross(&self, genome: &mut Vec<i64>, mate: &Vec<i64>, random: &mut Random) {
        match self.crossover {
            Crossover::Uniform => operators::uniform(genome, mate, random),
            Crossover::Points(cuts) => operators::multi_point(genome, mate, cuts, random),
        }
    }

    fn mutate(&self, genome: &mut Vec<i64>, random: &mut Random) {
        let length = genome.len().min(self.ranges.len());
        self.mutants.for_each(length, random, |index, random| {
            let (low, high) = self.ranges[index];
            let gene = genome[index].clamp(low, high);
            let low = low.max(gene.saturating_sub_unsigned(self.step));
            let high = high.min(gene.saturating_add_unsigned(self.step));
            // Drawing from one value fewer, and passing over the old one, always makes a change.
            let other = (low < high).then(|| between(low, high - 1, random));
            genome[index] = other.map_or(gene, |other| other + i64::from(other >= gene));
        });
    }

    fn conform(&self, genome: &mut Vec<i64>) {
        genome.resize(self.ranges.len(), 0);
        genome
            .iter_mut()
            .zip(&self.ranges)
            .for_each(|(gene, &(low, high))| *gene = high.min(low.max(*gene)));
    }

    fn distance(&self, a: &Vec<i64>, b: &Vec<i64>) -> u64 {
        differences(a, b)
    }

    fn key(&self, genome: &Vec<i64>) -> Option<u64> {
        Some(key_of(genome))
    }
}
