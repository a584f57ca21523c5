//! A problem that is only a ready-made encoding and a function.

use std::fmt;

use gridsmith_run::Random;

use crate::encodings::Encoding;
use crate::{Context, Evolution, EvolveError, Fitness, Genome, Settings};

/// The problem of finding the genome of an [`Encoding`] that a function likes best. It adds no cost to theirs.
///
/// For scratch space or local improvement, implement [`Genome`] for a struct of your own, and call the encoding
/// or the [`operators`](crate::operators) from there.
#[derive(Clone)]
pub struct Objective<E, F, R = fn(&mut <E as Encoding>::Genome, &mut Random)> {
    encoding: E,
    fitness: F,
    repair: R,
}

impl<E: fmt::Debug, F, R> fmt::Debug for Objective<E, F, R> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Objective").field("encoding", &self.encoding).finish_non_exhaustive()
    }
}

impl<E: Encoding, F> Objective<E, F> {
    /// Seeks the greatest `fitness`. To seek the least, return a [`Minimise`](crate::Minimise).
    pub fn new<T: Fitness>(encoding: E, fitness: F) -> Self
    where
        F: Fn(&E::Genome) -> T,
    {
        Self { encoding, fitness, repair: |_, _| {} }
    }

    /// Passes each genome to `repair` before it is scored.
    pub fn with_repair<R: Fn(&mut E::Genome, &mut Random)>(self, repair: R) -> Objective<E, F, R> {
        Objective { encoding: self.encoding, fitness: self.fitness, repair }
    }
}

impl<E: Encoding, F: Sync, R: Sync> Objective<E, F, R>
where
    E::Genome: Genome<Self>,
{
    /// [`Evolution::new`], with its types filled in.
    pub fn evolution(&self, settings: Settings) -> Result<Evolution<Self, E::Genome>, EvolveError> {
        Evolution::new(settings)
    }
}

impl<G, T, E, F, R> Genome<Objective<E, F, R>> for G
where
    G: Clone + Send + Sync,
    T: Fitness,
    E: Encoding<Genome = G>,
    F: Fn(&G) -> T,
    R: Fn(&mut G, &mut Random),
{
    type Fitness = T;
    type Scratch = ();

    fn scratch(_: &Objective<E, F, R>) {}

    fn random(cx: &mut Context<Objective<E, F, R>>) -> Self {
        cx.problem.encoding.random(cx.random)
    }

    fn cross(&mut self, mate: &Self, cx: &mut Context<Objective<E, F, R>>) {
        cx.problem.encoding.cross(self, mate, cx.random);
    }

    fn mutate(&mut self, cx: &mut Context<Objective<E, F, R>>) {
        cx.problem.encoding.mutate(self, cx.random);
    }

    fn repair(&mut self, cx: &mut Context<Objective<E, F, R>>) {
        if cx.generation == 0 {
            cx.problem.encoding.conform(self);
        }
        (cx.problem.repair)(self, cx.random);
    }

    fn fitness(&self, cx: &mut Context<Objective<E, F, R>>) -> T {
        (cx.problem.fitness)(self)
    }

    fn distance(&self, other: &Self, problem: &Objective<E, F, R>) -> u64 {
        problem.encoding.distance(self, other)
    }

    fn key(&self, problem: &Objective<E, F, R>) -> Option<u64> {
        problem.encoding.key(self)
    }
}
