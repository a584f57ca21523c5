//! Orders of the numbers from 0.

use gridsmith_run::Random;

use super::{Encoding, differences};
use crate::{key_of, operators};

/// How permutations are crossed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PermutationCrossover {
    /// As [`order`](operators::order).
    Order,
    /// As [`partially_mapped`](operators::partially_mapped).
    PartiallyMapped,
}

/// How a permutation is mutated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PermutationMutation {
    /// As [`reverse`](operators::reverse).
    Reverse,
    /// As [`swap`](operators::swap).
    Swap,
    /// As [`shift`](operators::shift).
    Shift,
}

/// The orders of `0..length`: tours, schedules and assignments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Permutations {
    length: usize,
    crossover: PermutationCrossover,
    mutation: PermutationMutation,
}

impl Permutations {
    /// Orders of `length` things, with the operators that suit a tour.
    pub fn new(length: usize) -> Self {
        Self {
            length,
            crossover: PermutationCrossover::Order,
            mutation: PermutationMutation::Reverse,
        }
    }

    /// Sets the crossover.
    #[must_use]
    pub fn with_crossover(self, crossover: PermutationCrossover) -> Self {
        Self { crossover, ..self }
    }

    /// Sets the mutation.
    #[must_use]
    pub fn with_mutation(self, mutation: PermutationMutation) -> Self {
        Self { mutation, ..self }
    }
}

impl Encoding for Permutations {
    type Genome = Vec<usize>;

    fn random(&self, random: &mut Random) -> Vec<usize> {
        let mut genome: Vec<usize> = (0..self.length).collect();
        random.shuffle(&mut genome);
        genome
    }

    fn cross(&self, genome: &mut Vec<usize>, mate: &Vec<usize>, random: &mut Random) {
        match self.crossover {
            PermutationCrossover::Order => operators::order(genome, mate, random),
            PermutationCrossover::PartiallyMapped => {
                operators::partially_mapped(genome, mate, random)
            }
        }
    }

    fn mutate(&self, genome: &mut Vec<usize>, random: &mut Random) {
        match self.mutation {
            PermutationMutation::Reverse => operators::reverse(genome, random),
            PermutationMutation::Swap => operators::swap(genome, random),
            PermutationMutation::Shift => operators::shift(genome, random),
        }
    }

    fn conform(&self, genome: &mut Vec<usize>) {
        let mut is_missing = vec![true; self.length];
        genome.retain(|&gene| is_missing.get_mut(gene).is_some_and(std::mem::take));
        genome.extend((0..self.length).filter(|&gene| is_missing[gene]));
    }

    fn distance(&self, a: &Vec<usize>, b: &Vec<usize>) -> u64 {
        differences(a, b)
    }

    fn key(&self, genome: &Vec<usize>) -> Option<u64> {
        Some(key_of(genome))
    }
}
