//! Who becomes a parent. An island is kept in order, best first, so a parent is drawn as a rank.

use gridsmith_run::Random;

use crate::EvolveError;
use crate::error::require;

/// How parents are drawn from an island. Only the order of the fitnesses counts, never their scale.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Selection {
    /// By an exponential distribution over rank, in O(1).
    Rank {
        /// The chance falls by a factor of `e^pressure` from the best member to the worst. At 0 all are
        /// equally likely.
        pressure: f64,
    },
    /// The best of a few members drawn at random, in O(size).
    Tournament {
        /// How many are drawn; one may be drawn twice.
        size: usize,
    },
    /// Any of the best few, in O(1).
    Truncation {
        /// How many may be parents.
        size: usize,
    },
}

impl Selection {
    const LARGEST_TOURNAMENT: usize = 65_536;

    pub(crate) fn check(self) -> Result<(), EvolveError> {
        match self {
            Self::Rank { pressure } => {
                require((0.0..f64::INFINITY).contains(&pressure), "pressure", pressure, "0 or more")
            }
            Self::Tournament { size } => {
                let fits = (1..=Self::LARGEST_TOURNAMENT).contains(&size);
                require(fits, "the tournament's size", size as f64, "from 1 to 65,536")
            }
            Self::Truncation { size } => {
                require(size > 0, "the truncation's size", size as f64, "at least 1")
            }
        }
    }

    #[inline]
    pub(crate) fn draw(self, population: usize, random: &mut Random) -> usize {
        match self {
            Self::Rank { pressure } => {
                // An exponential variate that is wrapped round keeps its shape.
                let share = if pressure > 1e-3 {
                    (random.exponential() / pressure).fract()
                } else {
                    random.unit()
                };
                ((share * population as f64) as usize).min(population - 1)
            }
            Self::Tournament { size } => {
                (0..size).fold(population - 1, |best, _| best.min(random.below(population)))
            }
            Self::Truncation { size } => random.below(size.min(population)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_draws_the_ranks_in_its_own_proportions() {
        for (selection, expected) in [
            (Selection::Rank { pressure: 4.0 * 2_f64.ln() }, [8.0, 4.0, 2.0, 1.0]),
            (Selection::Tournament { size: 2 }, [7.0, 5.0, 3.0, 1.0]),
            (Selection::Truncation { size: 2 }, [8.0, 8.0, 0.0, 0.0]),
        ] {
            let (mut random, mut counts) = (Random::new(1), [0.0_f64; 4]);
            let draws = 10_000 * expected.iter().sum::<f64>() as usize;
            (0..draws).for_each(|_| counts[selection.draw(4, &mut random)] += 1e-4);
            assert_eq!(counts.map(|count| (count * 4.0).round() / 4.0), expected);
        }
    }
}
