//! How children and migrants enter an island, and the order in which it is kept.

use crate::offspring::Offspring;
use crate::pareto::Points;
use crate::state::MemberOf;
use crate::{Fitness, Genome, Member, Settings};

/// How a generation's children enter their island. For n members each costs a sort, O(n log n).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Replacement {
    /// Children replace all but the best few, which are kept unchanged.
    Generational {
        /// How many are kept. With none, the best member can be lost.
        elites: usize,
    },
    /// As many children as members are bred, and the best of both stay. Ties go to the children.
    Best,
    /// Each member has one child, which replaces the parent that it is [nearer](Genome::distance) to if it
    /// is no worse. This keeps an island varied.
    NearerParent,
    /// As `Best`, for several [objectives](Fitness::objectives): a member is the better for being dominated
    /// by fewer fronts, and then for a greater crowding distance. See [`Settings::nsga2`]. With m objectives,
    /// more than two, it costs O(m n²) at worst.
    Pareto,
    /// Each member has one child, which replaces it whatever its fitness. This suits members that are chains of
    /// annealing, which must be free to get worse.
    Parent,
}

impl Replacement {
    pub(crate) fn elites(self) -> usize {
        if let Self::Generational { elites } = self { elites } else { 0 }
    }

    /// Sorts best first. The sort is stable, so that ties fall the same way in every run.
    pub(crate) fn rank<G, F: Fitness>(self, island: &mut Vec<Member<G, F>>) {
        if self == Self::Pareto {
            let places = Points::new(island.iter().map(|member| &member.fitness)).places();
            let mut placed: Vec<_> = places.into_iter().zip(island.drain(..)).collect();
            placed.sort_by_key(|(place, _)| *place);
            island.extend(placed.into_iter().map(|(_, member)| member));
        } else {
            island.sort_by(|a, b| b.fitness.compare(&a.fitness));
        }
    }
}

/// Lets in the children of `offspring`, which get the members that lose their places.
pub(crate) fn admit<P: ?Sized, G: Genome<P>>(
    problem: &P,
    island: &mut Vec<MemberOf<P, G>>,
    offspring: &mut [Offspring<G, G::Fitness>],
    settings: &Settings,
) {
    let (rule, ready) =
        (settings.replacement, offspring.iter().filter_map(Offspring::ready).count());
    let entrants = offspring.iter_mut().filter(|slot| slot.ready().is_some());
    match rule {
        _ if island.is_empty() => island.extend(entrants.filter_map(|it| it.child.take())),
        Replacement::Generational { .. } => {
            let worst = &mut island[settings.population - ready..];
            let children = entrants.filter_map(|slot| slot.child.as_mut());
            worst.iter_mut().zip(children).for_each(|(old, child)| std::mem::swap(old, child));
        }
        Replacement::Best | Replacement::Pareto => {
            island.splice(0..0, entrants.filter_map(|slot| slot.child.take()));
            rule.rank(island);
            let empty = offspring.iter_mut().filter(|slot| slot.child.is_none());
            let losers = island.drain(settings.population..);
            return empty.zip(losers).for_each(|(slot, loser)| slot.child = Some(loser));
        }
        Replacement::Parent => {
            for Offspring { child, parents: [parent, _], .. } in entrants {
                child.iter_mut().for_each(|child| std::mem::swap(&mut island[*parent], child));
            }
        }
        Replacement::NearerParent => {
            for Offspring { child, parents: [first, second], .. } in entrants {
                let Some(child) = child else { continue };
                let distance =
                    |parent: usize| child.genome.distance(&island[parent].genome, problem);
                let nearer = if distance(*second) < distance(*first) { *second } else { *first };
                if child.fitness.compare(&island[nearer].fitness).is_ge() {
                    std::mem::swap(&mut island[nearer], child);
                }
            }
        }
    }
    rule.rank(island);
}

/// Migrants take the places of the worst members, or where variety is kept those of the nearest, if they
/// are better.
pub(crate) fn settle<P: ?Sized, G: Genome<P>>(
    problem: &P,
    island: &mut Vec<MemberOf<P, G>>,
    arrivals: Vec<MemberOf<P, G>>,
    settings: &Settings,
) {
    for arrival in arrivals {
        let key = settings.skips_duplicates.then(|| arrival.genome.key(problem)).flatten();
        if key.is_some() && island.iter().any(|member| member.genome.key(problem) == key) {
            continue;
        } else if settings.replacement != Replacement::NearerParent {
            island.push(arrival);
        } else if let Some(nearest) =
            island.iter_mut().min_by_key(|it| it.genome.distance(&arrival.genome, problem))
            && arrival.fitness.compare(&nearest.fitness).is_gt()
        {
            *nearest = arrival;
        }
    }
    settings.replacement.rank(island);
    island.truncate(settings.population);
}
