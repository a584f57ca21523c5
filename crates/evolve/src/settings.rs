//! The choices that shape a run.

use gridsmith_run::Random;

/// How a generation's children enter their island.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Replacement {
    /// Children replace all but the best few, which are kept unchanged.
    Generational {
        /// How many are kept.
        elites: usize,
    },
    /// As many children as members are bred, and the best of both stay. Ties go to the children.
    Best,
    /// Each member has one child, which replaces the parent that it is nearer to if it is no worse.
    /// This keeps an island varied.
    NearerParent,
}

/// The size and the rules of an [`Evolution`](crate::Evolution). Start from the default.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// Fixes every random choice.
    pub seed: u64,
    /// Members on each island.
    pub population: usize,
    /// Populations that breed apart.
    pub islands: usize,
    /// Islands trade members after every so many generations.
    pub migration_interval: u64,
    /// How many of its best each island sends.
    pub migrants: usize,
    /// Parents are drawn by an exponential distribution over rank, which falls by a factor of
    /// `e^pressure` from the best member to the worst. At 0 all are equally likely.
    pub pressure: f64,
    /// The share of children that have two parents.
    pub crossover_rate: f64,
    /// How children enter their island.
    pub replacement: Replacement,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            seed: 1,
            population: 100,
            islands: 1,
            migration_interval: 20,
            migrants: 1,
            pressure: 8.0,
            crossover_rate: 1.0,
            replacement: Replacement::Generational { elites: 2 },
        }
    }
}

/// A setting that is out of range, or a saved state that does not fit the settings.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("{name} is {given}, but must be {wanted}")]
#[non_exhaustive]
pub struct SettingsError {
    /// The setting.
    pub name: &'static str,
    /// Its value.
    pub given: f64,
    /// What it should be.
    pub wanted: &'static str,
}

pub(crate) fn require(
    holds: bool,
    name: &'static str,
    given: f64,
    wanted: &'static str,
) -> Result<(), SettingsError> {
    if holds { Ok(()) } else { Err(SettingsError { name, given, wanted }) }
}

impl Settings {
    pub(crate) fn check(&self) -> Result<(), SettingsError> {
        let Self {
            population,
            islands,
            migration_interval,
            migrants,
            pressure,
            crossover_rate,
            ..
        } = *self;
        require(population > 0, "population", population as f64, "at least 1")?;
        let countable = islands > 0 && islands.checked_mul(population).is_some();
        require(countable, "islands", islands as f64, "at least 1, and not absurdly many")?;
        require(migration_interval > 0, "migration_interval", 0.0, "at least 1")?;
        require(migrants <= population, "migrants", migrants as f64, "at most the population")?;
        require((0.0..f64::INFINITY).contains(&pressure), "pressure", pressure, "0 or more")?;
        require(
            (0.0..=1.0).contains(&crossover_rate),
            "crossover_rate",
            crossover_rate,
            "from 0 to 1",
        )?;
        require(self.elites() < population, "elites", self.elites() as f64, "below the population")
    }

    pub(crate) fn elites(&self) -> usize {
        match self.replacement {
            Replacement::Generational { elites } => elites,
            Replacement::Best | Replacement::NearerParent => 0,
        }
    }

    /// Draws a rank. An exponential variate that is wrapped round keeps its shape.
    pub(crate) fn draw_rank(&self, random: &mut Random) -> usize {
        let share = if self.pressure > 1e-3 {
            (random.exponential() / self.pressure).fract()
        } else {
            random.unit()
        };
        ((share * self.population as f64) as usize).min(self.population - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_fall_off_exponentially() {
        let settings =
            Settings { population: 4, pressure: 4.0 * 2_f64.ln(), ..Settings::default() };
        let (mut random, mut counts) = (Random::new(1), [0.0_f64; 4]);
        (0..150_000).for_each(|_| counts[settings.draw_rank(&mut random)] += 1e-4);
        assert_eq!(counts.map(|count| (count * 4.0).round() / 4.0), [8.0, 4.0, 2.0, 1.0]);
    }
}
