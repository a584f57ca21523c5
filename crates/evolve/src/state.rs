//! A run between two generations, as a value that can be saved.

use crate::{EvolveError, Fitness, Genome, Replacement, Settings};

/// A genome with its fitness.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Member<G, F> {
    /// The candidate.
    pub genome: G,
    /// How good it is.
    pub fitness: F,
}

pub(crate) type MemberOf<P, G> = Member<G, <G as Genome<P>>::Fitness>;

/// All that a run needs to carry on exactly as it would have. Copying it costs as much as the population.
///
/// With the feature `serde` it can be stored. In a format that names its fields, such as JSON or CBOR, it opens in
/// every later release. `serde_json` needs its feature `float_roundtrip` to give back the same floats, and cannot
/// hold NaN or infinity: mark an invalid genome with `None`.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct State<G, F> {
    pub(crate) settings: Settings,
    pub(crate) generations: u64,
    /// Each island's members, best first. They are empty until the first generation is whole.
    pub(crate) islands: Vec<Vec<Member<G, F>>>,
    /// The best fitness that a review has seen, and the generation of the first that saw it.
    #[cfg_attr(feature = "serde", serde(rename = "record"))]
    pub(crate) incumbent: Option<(F, u64)>,
}

impl<G, F> State<G, F> {
    /// The settings in force.
    pub fn settings(&self) -> Settings {
        self.settings
    }

    /// How many generations are finished, the first, random one included.
    pub fn generations(&self) -> u64 {
        self.generations
    }

    /// Every member, island by island, best first on each.
    pub fn members(&self) -> impl Iterator<Item = &Member<G, F>> + Clone {
        self.islands.iter().flatten()
    }

    /// Each island's members, best first.
    pub fn islands(&self) -> impl ExactSizeIterator<Item = &[Member<G, F>]> + Clone {
        self.islands.iter().map(Vec::as_slice)
    }
}

impl<G, F: Fitness> State<G, F> {
    pub(crate) fn new(settings: Settings) -> Result<Self, EvolveError> {
        settings.check()?;
        let islands = (0..settings.islands).map(|_| Vec::new()).collect();
        Ok(Self { settings, generations: 0, islands, incumbent: None })
    }

    /// Whether it can carry on under `settings`.
    pub(crate) fn check(&self, settings: &Settings) -> Result<(), EvolveError> {
        settings.check()?;
        let Settings { islands, population, .. } = *settings;
        let expected = if self.generations == 0 { 0 } else { population };
        if self.islands.len() == islands && self.islands.iter().all(|it| it.len() == expected) {
            Ok(())
        } else {
            Err(EvolveError::Resized { islands, population })
        }
    }

    /// A state of one island that has these members after `generations`, such as one that is migrated from
    /// another form of genome. The population of `settings` must be their number.
    pub fn from_members(
        settings: Settings,
        generations: u64,
        members: impl IntoIterator<Item = (G, F)>,
    ) -> Result<Self, EvolveError> {
        let members = members.into_iter().map(|(genome, fitness)| Member { genome, fitness });
        let state =
            Self { settings, generations, islands: vec![members.collect()], incumbent: None };
        state.check(&settings).map(|()| state)
    }

    pub(crate) fn best(&self) -> Option<&Member<G, F>> {
        // An island in the order of its fronts may have its best anywhere in the first.
        let depth = if self.settings.replacement == Replacement::Pareto { usize::MAX } else { 1 };
        let leaders = self.islands.iter().flat_map(|island| island.iter().take(depth));
        leaders.min_by(|a, b| b.fitness.compare(&a.fitness))
    }

    /// The next generation after which all islands are looked at together. Between two such reviews each
    /// may be known to one rank alone.
    pub(crate) fn next_review(&self, after: u64) -> u64 {
        let interval = self.settings.migration_interval;
        if after == 0 || self.settings.islands == 1 {
            after.saturating_add(1)
        } else {
            (after / interval).saturating_add(1).saturating_mul(interval)
        }
    }

    pub(crate) fn is_reviewed(&self) -> bool {
        self.generations > 0 && self.next_review(self.generations - 1) == self.generations
    }

    pub(crate) fn update_incumbent(&mut self) {
        let is_new =
            |best: &&F| self.incumbent.as_ref().is_none_or(|it| best.compare(&it.0).is_gt());
        if let Some(best) = self.best().map(|best| &best.fitness).filter(is_new) {
            self.incumbent = Some((best.clone(), self.generations));
        }
    }
}
