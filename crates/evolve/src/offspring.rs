//! How one child is made.

use std::collections::HashSet;

use gridsmith_run::Random;

use crate::state::MemberOf;
use crate::{Context, Genome, Member, Replacement, Settings};

/// How often a duplicate is mutated again before it is dropped.
const RETRIES: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    /// It is another rank's to make, or the run was stopped first.
    Pending,
    Duplicate,
    Ready,
}

/// A place for one child. It keeps the memory of whichever genome last lost its place.
pub(crate) struct Offspring<G, F> {
    pub child: Option<Member<G, F>>,
    pub parents: [usize; 2],
    pub status: Status,
}

impl<G, F> Offspring<G, F> {
    pub const EMPTY: Self = Self { child: None, parents: [0; 2], status: Status::Pending };

    pub fn ready(&self) -> Option<&Member<G, F>> {
        self.child.as_ref().filter(|_| self.status == Status::Ready)
    }

    /// Makes a member of the first generation.
    pub fn found<P: ?Sized>(&mut self, founder: Option<&G>, cx: &mut Context<P, G::Scratch>)
    where
        G: Genome<P, Fitness = F>,
    {
        let mut genome = founder.cloned().unwrap_or_else(|| G::random(cx));
        genome.repair(cx);
        genome.improve(cx);
        self.child = Some(Member { fitness: genome.fitness(cx), genome });
        self.status = Status::Ready;
    }

    /// Makes child `number` of `island`, whose members have `keys` if duplicates are skipped.
    #[inline]
    pub fn breed<P: ?Sized>(
        &mut self,
        number: usize,
        (island, keys): (&[MemberOf<P, G>], &HashSet<u64>),
        settings: &Settings,
        cx: &mut Context<P, G::Scratch>,
    ) where
        G: Genome<P, Fitness = F>,
        F: Clone,
    {
        let first = match settings.replacement {
            Replacement::NearerParent | Replacement::Parent => number,
            _ => settings.selection.draw(island.len(), cx.random),
        };
        if let Some(child) = &mut self.child {
            child.genome.clone_from(&island[first].genome);
        }
        let Member { genome, fitness } = self.child.get_or_insert_with(|| island[first].clone());
        self.parents = [first; 2];
        if cx.random.chance(settings.crossover_rate) {
            self.parents[1] = settings.selection.draw(island.len(), cx.random);
            let any_member = |random: &mut Random| &island[random.below(island.len())].genome;
            genome.cross_among(&island[self.parents[1]].genome, &any_member, cx);
        }

        let problem = cx.problem;
        let is_known = |genome: &G| {
            !keys.is_empty() && genome.key(problem).is_some_and(|it| keys.contains(&it))
        };
        self.status = Status::Duplicate;
        for _ in 0..=RETRIES {
            genome.mutate(cx);
            genome.repair(cx);
            if is_known(genome) {
                continue;
            }
            genome.improve(cx);
            if !is_known(genome) {
                (*fitness, self.status) = (genome.fitness(cx), Status::Ready);
            }
            break;
        }
    }
}
