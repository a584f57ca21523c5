//! One generation's children: how each is made, and how they enter their island.

use crate::genome::rank;
use crate::{Context, Fitness, Genome, Member, Replacement, Settings};

/// A place for one child. It keeps the memory of whichever genome last lost its place.
pub(crate) struct Cradle<G, F> {
    pub child: Option<Member<G, F>>,
    pub parents: [usize; 2],
    pub is_bred: bool,
}

pub(crate) type MemberOf<P, G> = Member<G, <G as Genome<P>>::Fitness>;

pub(crate) fn make_child<P: ?Sized, G: Genome<P>>(
    cradle: &mut Cradle<G, G::Fitness>,
    island: &[MemberOf<P, G>],
    number: usize,
    settings: &Settings,
    cx: &mut Context<P, G::Scratch>,
) {
    let mut genome = if island.is_empty() {
        G::random(cx)
    } else {
        let first = match settings.replacement {
            Replacement::NearerParent => number,
            _ => settings.draw_rank(cx.random),
        };
        let mut genome = match cradle.child.take() {
            Some(Member { mut genome, .. }) => {
                genome.clone_from(&island[first].genome);
                genome
            }
            None => island[first].genome.clone(),
        };
        cradle.parents = [first; 2];
        if cx.random.chance(settings.crossover_rate) {
            cradle.parents[1] = settings.draw_rank(cx.random);
            genome.cross(&island[cradle.parents[1]].genome, cx);
        }
        genome.mutate(cx);
        genome
    };
    genome.repair(cx);
    genome.improve(cx);
    cradle.child = Some(Member { fitness: genome.fitness(cx), genome });
}

pub(crate) fn admit<P: ?Sized, G: Genome<P>>(
    island: &mut Vec<MemberOf<P, G>>,
    cradles: &mut [Cradle<G, G::Fitness>],
    settings: &Settings,
) {
    match settings.replacement {
        _ if island.is_empty() => {
            island.extend(cradles.iter_mut().filter_map(|cradle| cradle.child.take()))
        }
        Replacement::Generational { elites } => {
            let children = cradles.iter_mut().filter_map(|cradle| cradle.child.as_mut());
            island[elites..]
                .iter_mut()
                .zip(children)
                .for_each(|(old, child)| std::mem::swap(old, child));
        }
        Replacement::Best => {
            island.splice(0..0, cradles.iter_mut().filter_map(|cradle| cradle.child.take()));
            rank(island);
            let losers = island.drain(settings.population..);
            cradles.iter_mut().zip(losers).for_each(|(cradle, loser)| cradle.child = Some(loser));
        }
        Replacement::NearerParent => {
            for Cradle { child, parents: [first, second], .. } in cradles {
                let Some(child) = child else { continue };
                let distance = |parent: usize| child.genome.distance(&island[parent].genome);
                let nearer = if distance(*second) < distance(*first) { *second } else { *first };
                if child.fitness.compare(&island[nearer].fitness).is_ge() {
                    std::mem::swap(&mut island[nearer], child);
                }
            }
        }
    }
    rank(island);
}

/// Migrants take the places of the worst members, or where variety is kept those of the nearest, if they
/// are better.
pub(crate) fn settle<P: ?Sized, G: Genome<P>>(
    island: &mut Vec<MemberOf<P, G>>,
    arrivals: Vec<MemberOf<P, G>>,
    settings: &Settings,
) {
    for arrival in arrivals {
        if settings.replacement != Replacement::NearerParent {
            island.push(arrival);
        } else if let Some(nearest) =
            island.iter_mut().min_by_key(|it| it.genome.distance(&arrival.genome))
            && arrival.fitness.compare(&nearest.fitness).is_gt()
        {
            *nearest = arrival;
        }
    }
    rank(island);
    island.truncate(settings.population);
}
