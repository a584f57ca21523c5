//! The choices that shape a run.

use crate::error::{require, require_share};
use crate::{EvolveError, Replacement, Selection};

/// The size and the rules of an [`Evolution`](crate::Evolution), which checks them. Start from the default.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[non_exhaustive]
pub struct Settings {
    /// Fixes every random choice. The default is 1.
    pub seed: u64,
    /// Members on each island: 100.
    pub population: usize,
    /// Populations that breed apart: 1.
    pub islands: usize,
    /// Members migrate between islands after every so many generations: 20.
    pub migration_interval: u64,
    /// How many of its best each island sends to the next, in a ring: 1.
    pub migrants: usize,
    /// How parents are drawn: by rank, with a pressure of 8.
    pub selection: Selection,
    /// The share of children that have two parents: all.
    pub crossover_rate: f64,
    /// How children enter their island: in place of all but two elites.
    pub replacement: Replacement,
    /// Whether [duplicates are skipped](Self::with_duplicates_skipped): no.
    pub skips_duplicates: bool,
    /// The generations without a better member after which a run stops: no limit.
    pub stagnation: Option<u64>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            seed: 1,
            population: 100,
            islands: 1,
            migration_interval: 20,
            migrants: 1,
            selection: Selection::Rank { pressure: 8.0 },
            crossover_rate: 1.0,
            replacement: Replacement::Generational { elites: 2 },
            skips_duplicates: false,
            stagnation: None,
        }
    }
}

impl Settings {
    /// The most members of all islands together.
    const MOST_MEMBERS: usize = 1 << 30;

    /// NSGA-II (Deb, Pratap, Agarwal and Meyarivan, 2002), for a fitness that is a tuple or an array of
    /// objectives: [`Replacement::Pareto`], tournaments of two, and duplicates skipped.
    pub fn nsga2() -> Self {
        Self::default()
            .with_replacement(Replacement::Pareto)
            .with_selection(Selection::Tournament { size: 2 })
            .with_crossover_rate(0.9)
            .with_duplicates_skipped()
    }

    /// For children that a local search improves, as those of [`Objective::tour`](crate::Objective::tour) and
    /// [`Permutations::with_swap_search`](crate::encodings::Permutations::with_swap_search): a small population
    /// that is kept varied.
    pub fn memetic() -> Self {
        Self::default()
            .with_population(20)
            .with_replacement(Replacement::NearerParent)
            .with_selection(Selection::Tournament { size: 1 })
    }

    /// For differential evolution, with [`Reals::differential`](crate::encodings::Reals::differential).
    pub fn differential() -> Self {
        Self::default().with_population(50).with_replacement(Replacement::NearerParent)
    }

    /// Sets the [`seed`](Self::seed).
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the members on each island. Time and memory grow in proportion.
    #[must_use]
    pub fn with_population(self, population: usize) -> Self {
        Self { population, ..self }
    }

    /// Sets the number of islands. Time and memory grow in proportion.
    #[must_use]
    pub fn with_islands(self, islands: usize) -> Self {
        Self { islands, ..self }
    }

    /// Has each island send copies of its best `migrants` to the next, every `interval` generations.
    #[must_use]
    pub fn with_migration(self, migrants: usize, interval: u64) -> Self {
        Self { migrants, migration_interval: interval, ..self }
    }

    /// Sets how parents are drawn.
    #[must_use]
    pub fn with_selection(self, selection: Selection) -> Self {
        Self { selection, ..self }
    }

    /// Sets the share of children that have two parents.
    #[must_use]
    pub fn with_crossover_rate(self, crossover_rate: f64) -> Self {
        Self { crossover_rate, ..self }
    }

    /// Sets how children enter their island.
    #[must_use]
    pub fn with_replacement(self, replacement: Replacement) -> Self {
        Self { replacement, ..self }
    }

    /// Spares the scoring of a child whose [key](crate::Genome::key) is already on its island.
    ///
    /// Such a child is mutated and repaired again, up to three times, and then dropped. Of twins in one
    /// generation both are scored, as they may be on different threads, but only one enters. The first
    /// generation is taken as it comes. It costs a few keys for each child.
    #[must_use]
    pub fn with_duplicates_skipped(self) -> Self {
        Self { skips_duplicates: true, ..self }
    }

    /// Stops with [`StopReason::Stagnation`](crate::run::StopReason::Stagnation) after this many generations in
    /// which the best fitness has not risen. With several objectives, that is the order of their tuple.
    #[must_use]
    pub fn with_stagnation(self, generations: u64) -> Self {
        Self { stagnation: Some(generations), ..self }
    }

    pub(crate) fn check(&self) -> Result<(), EvolveError> {
        let Self { population, islands, migrants, .. } = *self;
        require(population > 0, "population", population as f64, "at least 1")?;
        require(islands > 0, "islands", islands as f64, "at least 1")?;
        let fits = islands.saturating_mul(population) <= Self::MOST_MEMBERS;
        require(fits, "islands x population", islands as f64 * population as f64, "at most 2^30")?;
        require(self.migration_interval > 0, "migration_interval", 0.0, "at least 1")?;
        require(migrants <= population, "migrants", migrants as f64, "at most the population")?;
        require(self.stagnation != Some(0), "stagnation", 0.0, "at least 1")?;
        require_share("crossover_rate", self.crossover_rate)?;
        self.selection.check()?;
        let elites = self.replacement.elites();
        require(elites < population, "elites", elites as f64, "below the population")
    }
}
