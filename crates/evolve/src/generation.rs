//! One generation: breed its children on all threads, gather them from all ranks, and let them in.

use std::collections::HashSet;

use gridsmith_run::{Control, Streams};

use crate::link::{Link, Local, Share};
use crate::offspring::{Offspring, Status};
use crate::replacement::{admit, settle};
use crate::state::MemberOf;
use crate::{Context, Genome, State, workers};

/// What making a generation needs besides the state. None of it is saved.
pub(crate) struct Breeder<P: ?Sized, G: Genome<P>> {
    pub founders: Vec<G>,
    pub link: Option<Link<G, G::Fitness>>,
    /// This rank's islands as a suspended step has left them, and whether they are finished.
    pub suspended_islands: Option<(State<G, G::Fitness>, bool)>,
    /// Whether the offspring are those of a suspended step.
    is_suspended: bool,
    offspring: Vec<Offspring<G, G::Fitness>>,
    scratches: Vec<G::Scratch>,
    /// The keys on each island, if duplicates are skipped.
    keys: Vec<HashSet<u64>>,
}

impl<P: Sync + ?Sized, G: Genome<P>> Breeder<P, G> {
    pub fn new() -> Self {
        let (founders, offspring, scratches, keys) = Default::default();
        Self {
            founders,
            link: None,
            suspended_islands: None,
            is_suspended: false,
            offspring,
            scratches,
            keys,
        }
    }

    /// Moves this process's `share` of `state` on by one generation, unless it is stopped first.
    pub fn make_generation(
        &mut self,
        state: &mut State<G, G::Fitness>,
        problem: &P,
        control: &dyn Control,
        share: Share,
        inspect: impl FnMut(&MemberOf<P, G>),
    ) -> bool {
        let (settings, is_first) = (state.settings, state.generations == 0);
        let per_island =
            settings.population - if is_first { 0 } else { settings.replacement.elites() };
        let exchange = self.link.as_ref().map(|link| link.exchange.clone());
        let control = &Local { control, exchange: exchange.as_deref() };
        if !std::mem::take(&mut self.is_suspended) {
            self.collect_keys(state, problem);
            self.breed(state, problem, control, per_island, share);
        }

        let is_owed = |(index, slot): (usize, &Offspring<_, _>)| {
            slot.status == Status::Pending && share.has_child(index, index / per_island)
        };
        let mut is_whole =
            !control.should_stop() && !self.offspring.iter().enumerate().any(is_owed);
        if let (Share::Children(..), Some(link)) = (share, &self.link) {
            let Some(have_all_finished) = link.gather_children(&mut self.offspring, is_whole)
            else {
                self.is_suspended = true;
                return false;
            };
            is_whole = have_all_finished;
        }
        self.offspring.iter().filter_map(Offspring::ready).for_each(inspect);
        if !is_whole {
            return false;
        }

        let by_island = self.offspring.chunks_mut(per_island).zip(&mut self.keys);
        for (number, (island, (offspring, keys))) in
            state.islands.iter_mut().zip(by_island).enumerate()
        {
            if settings.skips_duplicates && !is_first {
                drop_twins(problem, offspring, keys);
            }
            if share.has_island(number) {
                admit(problem, island, offspring, &settings);
            }
        }
        state.generations = state.generations.saturating_add(1);
        true
    }

    fn collect_keys(&mut self, state: &State<G, G::Fitness>, problem: &P) {
        self.keys.resize_with(state.islands.len(), HashSet::new);
        for (keys, island) in self.keys.iter_mut().zip(&state.islands) {
            keys.clear();
            if state.settings.skips_duplicates {
                keys.extend(island.iter().filter_map(|member| member.genome.key(problem)));
            }
        }
    }

    fn breed(
        &mut self,
        state: &State<G, G::Fitness>,
        problem: &P,
        control: &dyn Control,
        per_island: usize,
        share: Share,
    ) {
        let Self { founders, offspring, scratches, keys, .. } = self;
        let (settings, generation) = (&state.settings, state.generations);
        let spent = control.spent(generation);
        offspring.resize_with(per_island * settings.islands, || Offspring::EMPTY);
        let streams = Streams::new(settings.seed, &[generation]);
        let make = |index: usize, slot: &mut Offspring<_, _>, scratch: &mut G::Scratch| {
            // The first island, often the only one, needs no division.
            let (island, number) = if index < per_island {
                (0, index)
            } else {
                (index / per_island, index % per_island)
            };
            slot.status = Status::Pending;
            if !share.has_child(index, island) || control.should_stop() {
                return;
            }
            let random = &mut streams.get(index as u64);
            let cx = &mut Context { problem, scratch, random, control, generation, spent };
            if generation == 0 {
                slot.found(founders.get(number * settings.islands + island), cx);
            } else {
                slot.breed(number, (&state.islands[island], &keys[island]), settings, cx);
            }
        };
        workers::for_each(offspring, scratches, || G::scratch(problem), make);
    }

    pub fn rescore(
        &mut self,
        state: &mut State<G, G::Fitness>,
        problem: &P,
        control: &dyn Control,
    ) {
        let (settings, generation) = (state.settings, state.generations);
        let spent = control.spent(generation);
        self.scratches.clear();
        for (island, members) in (0..).zip(&mut state.islands) {
            let streams = Streams::new(settings.seed, &[generation, island]);
            let score = |index: usize, member: &mut MemberOf<P, G>, scratch: &mut G::Scratch| {
                let random = &mut streams.get(index as u64);
                let cx = &mut Context { problem, scratch, random, control, generation, spent };
                member.fitness = member.genome.fitness(cx);
            };
            workers::for_each(members, &mut self.scratches, || G::scratch(problem), score);
            settings.replacement.rank(members);
        }
    }
}

/// Of children with the same key, only the first enters.
fn drop_twins<P: ?Sized, G: Genome<P>>(
    problem: &P,
    offspring: &mut [Offspring<G, G::Fitness>],
    keys: &mut HashSet<u64>,
) {
    for slot in offspring {
        let key = slot.ready().and_then(|child| child.genome.key(problem));
        if key.is_some_and(|key| !keys.insert(key)) {
            slot.status = Status::Duplicate;
        }
    }
}

/// If the generation just made ends in a review: migrates between the islands, and notes any better fitness.
pub(crate) fn review<P: ?Sized, G: Genome<P>>(state: &mut State<G, G::Fitness>, problem: &P) {
    let settings = state.settings;
    if settings.islands > 1 && state.generations.is_multiple_of(settings.migration_interval) {
        let mut migrants: Vec<_> =
            state.islands.iter().map(|island| island[..settings.migrants].to_vec()).collect();
        migrants.rotate_right(1);
        for (island, arrivals) in state.islands.iter_mut().zip(migrants) {
            settle(problem, island, arrivals, &settings);
        }
    }
    if state.is_reviewed() {
        state.update_incumbent();
    }
}
