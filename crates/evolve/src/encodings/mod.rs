//! Ready-made genomes, with their usual operators. Give one to an [`Objective`](crate::Objective).
//!
//! | Encoding | Genome | Crossover, the default first | Mutation |
//! |---|---|---|---|
//! | [`BitStrings`] | [`Bits`] | uniform, at points | flips a bit |
//! | [`Integers`] | `Vec<i64>` | uniform, at points | another value, or a step |
//! | [`Reals`] | `Vec<f64>` | simulated binary, blend, uniform, differential | polynomial, Gaussian |
//! | [`Permutations`] | `Vec<usize>` | order, partially mapped | reverse, swap, shift |
//! | [`Grids`] | `Vec<T>`, row by row | a rectangle | sets a tile, or swaps two |
//!
//! A mutation makes one move, unless a rate for each gene is set. Making an encoding and each of its operators cost
//! O(genes) at most, and only the crossovers of permutations allocate; but see [`Crossover::Points`].

mod bits;
mod grids;
mod integers;
mod local_search;
mod permutations;
mod reals;
mod tours;

use gridsmith_run::{Control, Random};

pub use self::bits::{BitStrings, Bits};
pub use self::grids::Grids;
pub use self::integers::Integers;
pub use self::permutations::{PermutationCrossover, PermutationMutation, Permutations};
pub use self::reals::{RealCrossover, RealMutation, Reals};
pub(crate) use self::tours::{Tours, legs};
use crate::EvolveError;
use crate::error::require_share;
use crate::operators::Gaps;

/// A set of genomes, and the operators that stay within it. The methods are those of [`Genome`](crate::Genome).
pub trait Encoding: Sync {
    /// One of the set.
    type Genome: Clone + Send + Sync;

    /// Any genome of the set.
    fn random(&self, random: &mut Random) -> Self::Genome;

    /// Gives `genome` some of `mate`'s genes.
    fn cross(&self, genome: &mut Self::Genome, mate: &Self::Genome, random: &mut Random);

    /// As [`cross`](Self::cross), which is the default, for a crossover of more than two parents.
    fn cross_among<'a>(
        &self,
        genome: &mut Self::Genome,
        mate: &Self::Genome,
        _any_member: &dyn Fn(&mut Random) -> &'a Self::Genome,
        random: &mut Random,
    ) {
        self.cross(genome, mate, random);
    }

    /// Makes a random change.
    fn mutate(&self, genome: &mut Self::Genome, random: &mut Random);

    /// Searches locally for something better. If it says that the genome may have changed, that is repaired again.
    fn improve(&self, _genome: &mut Self::Genome, _: &mut Random, _: &dyn Control) -> bool {
        false
    }

    /// Brings a genome from elsewhere, such as a founder, into the set. It leaves one that is in it alone.
    fn conform(&self, _genome: &mut Self::Genome) {}

    /// How unlike two genomes are.
    fn distance(&self, _a: &Self::Genome, _b: &Self::Genome) -> u64 {
        0
    }

    /// A hash that tells duplicates.
    fn key(&self, _genome: &Self::Genome) -> Option<u64> {
        None
    }
}

/// How genes in a line are crossed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Crossover {
    /// As [`uniform`](crate::operators::uniform).
    Uniform,
    /// As [`multi_point`](crate::operators::multi_point), with this many cuts, and at its cost.
    Points(usize),
}

/// Which genes a mutation changes.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Mutants {
    One,
    Each(Gaps),
}

impl Mutants {
    fn at(rate: f64) -> Result<Self, EvolveError> {
        require_share("mutation_rate", rate).map(|()| Self::Each(Gaps::at(rate)))
    }

    #[inline]
    fn for_each(
        self,
        length: usize,
        random: &mut Random,
        mut mutate: impl FnMut(usize, &mut Random),
    ) {
        match self {
            Self::Each(gaps) => gaps.for_each_hit(length, random, mutate),
            Self::One if length > 0 => mutate(random.below(length), random),
            Self::One => {}
        }
    }
}

fn differences<T: PartialEq>(a: &[T], b: &[T]) -> u64 {
    a.iter().zip(b).filter(|(a, b)| a != b).count() as u64
}
