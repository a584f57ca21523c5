//! Real numbers, each within its own range.

use std::hash::{DefaultHasher, Hasher};
use std::ops::RangeInclusive;

use gridsmith_run::Random;

use super::{Encoding, Mutants};
use crate::error::require;
use crate::{EvolveError, operators};

/// How real genes are crossed. A gene that would leave its range stops at the end.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum RealCrossover {
    /// Half of the genes land near one parent's or the other's (Deb and Agrawal, 1995). The higher this
    /// distribution index, the nearer; the default is 15.
    SimulatedBinary(f64),
    /// Each gene lands anywhere between the parents', or beyond by this share of their gap (Eshelman and
    /// Schaffer, 1993); 0.5 is usual.
    Blend(f64),
    /// As [`uniform`](operators::uniform).
    Uniform,
}

/// How a real gene is mutated. One that would leave its range stops at the end.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum RealMutation {
    /// Deb's polynomial mutation. The higher this distribution index, the smaller the step; the default is 20.
    Polynomial(f64),
    /// A normal step, whose deviation is this share of the range.
    Gaussian(f64),
}

/// Lists of real numbers. Some operators use the system's `powf`, so a seed fixes a run on one platform only.
#[derive(Clone, Debug, PartialEq)]
pub struct Reals {
    ranges: Vec<(f64, f64)>,
    crossover: RealCrossover,
    mutation: RealMutation,
    mutants: Mutants,
}

fn require_amount(name: &'static str, given: f64) -> Result<(), EvolveError> {
    require((0.0..f64::INFINITY).contains(&given), name, given, "finite, and 0 or more")
}

/// NaN becomes `low`.
fn within((low, high): (f64, f64), gene: f64) -> f64 {
    gene.max(low).min(high)
}

impl Reals {
    /// One gene in each of `ranges`, such as `vec![-5.0..=5.0; 10]`. Each must be finite, and not empty.
    pub fn new(ranges: impl IntoIterator<Item = RangeInclusive<f64>>) -> Result<Self, EvolveError> {
        let ranges: Vec<_> = ranges.into_iter().map(RangeInclusive::into_inner).collect();
        ranges.iter().try_for_each(|(low, high)| require_amount("a range's length", high - low))?;
        Ok(Self {
            ranges,
            crossover: RealCrossover::SimulatedBinary(15.0),
            mutation: RealMutation::Polynomial(20.0),
            mutants: Mutants::One,
        })
    }

    /// Sets the crossover.
    pub fn with_crossover(self, crossover: RealCrossover) -> Result<Self, EvolveError> {
        if let RealCrossover::SimulatedBinary(number) | RealCrossover::Blend(number) = crossover {
            require_amount("the crossover's number", number)?;
        }
        Ok(Self { crossover, ..self })
    }

    /// Sets the mutation.
    pub fn with_mutation(self, mutation: RealMutation) -> Result<Self, EvolveError> {
        let (RealMutation::Polynomial(number) | RealMutation::Gaussian(number)) = mutation;
        require_amount("the mutation's number", number).map(|()| Self { mutation, ..self })
    }

    /// Mutates each gene with this chance, in place of exactly one.
    pub fn with_mutation_rate(self, rate: f64) -> Result<Self, EvolveError> {
        Ok(Self { mutants: Mutants::at(rate)?, ..self })
    }

    /// Moves each gene by `share()` of the way to `mate`'s.
    fn move_towards(&self, genome: &mut [f64], mate: &[f64], mut share: impl FnMut() -> f64) {
        for ((gene, other), &range) in genome.iter_mut().zip(mate).zip(&self.ranges) {
            *gene = within(range, *gene + share() * (other - *gene));
        }
    }
}

impl Encoding for Reals {
    type Genome = Vec<f64>;

    fn random(&self, random: &mut Random) -> Vec<f64> {
        let gene = |&(low, high): &(f64, f64)| high.min(low + random.unit() * (high - low));
        self.ranges.iter().map(gene).collect()
    }

    fn cross(&self, genome: &mut Vec<f64>, mate: &Vec<f64>, random: &mut Random) {
        match self.crossover {
            RealCrossover::Uniform => operators::uniform(genome, mate, random),
            RealCrossover::Blend(beyond) => {
                self.move_towards(genome, mate, || random.unit() * (1.0 + 2.0 * beyond) - beyond);
            }
            RealCrossover::SimulatedBinary(index) => self.move_towards(genome, mate, || {
                let side = [0.0, 0.0, -0.5, 0.5][random.below(4)];
                if side == 0.0 {
                    return 0.0;
                }
                let power = if random.chance(0.5) { 1.0 } else { -1.0 } / (index + 1.0);
                0.5 + side * (1.0 - random.unit()).powf(power)
            }),
        }
    }

    fn mutate(&self, genome: &mut Vec<f64>, random: &mut Random) {
        let length = genome.len().min(self.ranges.len());
        self.mutants.for_each(length, random, |gene, random| {
            let step = match self.mutation {
                RealMutation::Gaussian(deviation) => deviation * random.normal(),
                RealMutation::Polynomial(index) => {
                    let sign = if random.chance(0.5) { 1.0 } else { -1.0 };
                    sign * (1.0 - random.unit().powf(1.0 / (index + 1.0)))
                }
            };
            let (low, high) = self.ranges[gene];
            genome[gene] = within((low, high), genome[gene] + step * (high - low));
        });
    }

    fn conform(&self, genome: &mut Vec<f64>) {
        genome.resize(self.ranges.len(), 0.0);
        genome.iter_mut().zip(&self.ranges).for_each(|(gene, &range)| *gene = within(range, *gene));
    }

    /// The sum of the genes' gaps, in billionths of their ranges.
    fn distance(&self, a: &Vec<f64>, b: &Vec<f64>) -> u64 {
        let genes = a.iter().zip(b).zip(&self.ranges);
        let gaps = genes.map(|((a, b), (low, high))| (1e9 * (a - b).abs() / (high - low)) as u64);
        gaps.fold(0, u64::saturating_add)
    }

    fn key(&self, genome: &Vec<f64>) -> Option<u64> {
        let mut hasher = DefaultHasher::new();
        genome.iter().for_each(|gene| hasher.write_u64(gene.to_bits()));
        Some(hasher.finish())
    }
}
