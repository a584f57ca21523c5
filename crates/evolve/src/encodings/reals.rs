//! Real numbers, each within its own range.

use std::hash::{DefaultHasher, Hasher};
use std::ops::RangeInclusive;

use gridsmith_run::Random;

use super::{Encoding, Mutants};
use crate::error::require;
use crate::{EvolveError, operators};

// Differential evolution, as tuned on the functions of `benches/evolve_presets.rs`.
/// The share of children that move in all their genes, which follows a slanting valley. The rest move in a few,
/// which finds the best of many pits when genes are independent.
const WHOLE_MOVES: f64 = 0.4;
/// The least and the greatest factor on the difference in such a move.
const WHOLE_SCALES: (f64, f64) = (0.4, 0.9);
/// In a move of a few genes, the chance of one gene more.
const FURTHER_GENES: f64 = 0.1;
/// The share of those moves that start from the mate's gene.
const FROM_MATE: f64 = 0.8;
/// The mutations of a child, in the mean. They revive a gene in which all members have come to agree.
const DIFFERENTIAL_MUTATIONS: f64 = 0.1;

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
    /// Differential evolution (Storn and Price, 1997): all genes, or a few, move towards the mate's, and by a random
    /// share of the difference between two other members. One that would leave its range goes half way to the end.
    Differential,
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

    /// As [`new`](Self::new), with the operators of differential evolution, which need no tuning. Use it with
    /// [`Settings::differential`](crate::Settings::differential).
    pub fn differential(
        ranges: impl IntoIterator<Item = RangeInclusive<f64>>,
    ) -> Result<Self, EvolveError> {
        let reals = Self::new(ranges)?.with_crossover(RealCrossover::Differential)?;
        let rate = DIFFERENTIAL_MUTATIONS / reals.ranges.len().max(1) as f64;
        reals.with_mutation_rate(rate)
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

    fn add_difference(&self, genome: &mut [f64], [mate, a, b]: [&[f64]; 3], random: &mut Random) {
        let length = [genome.len(), mate.len(), a.len(), b.len()].into_iter();
        let length = length.fold(self.ranges.len(), usize::min);
        let mut step = |gene: usize, towards_mate: f64, scale: f64| {
            let (range, old) = (self.ranges[gene], genome[gene]);
            let new = old + towards_mate * (mate[gene] - old) + scale * (a[gene] - b[gene]);
            let inside = within(range, new);
            genome[gene] = if inside == new { new } else { inside.midpoint(old) };
        };
        if random.chance(WHOLE_MOVES) {
            let scale = WHOLE_SCALES.0 + (WHOLE_SCALES.1 - WHOLE_SCALES.0) * random.unit();
            (0..length).for_each(|gene| step(gene, scale, scale));
        } else if length > 0 {
            let (towards_mate, scale) = (f64::from(random.chance(FROM_MATE)), random.unit());
            step(random.below(length), towards_mate, scale);
            while random.chance(FURTHER_GENES) {
                step(random.below(length), towards_mate, scale);
            }
        }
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
            RealCrossover::Differential => self.cross_among(genome, mate, &|_| mate, random),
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

    fn cross_among<'a>(
        &self,
        genome: &mut Vec<f64>,
        mate: &Vec<f64>,
        any_member: &dyn Fn(&mut Random) -> &'a Vec<f64>,
        random: &mut Random,
    ) {
        if self.crossover != RealCrossover::Differential {
            return self.cross(genome, mate, random);
        }
        let (a, b) = (any_member(random), any_member(random));
        self.add_difference(genome, [mate, a, b], random);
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
