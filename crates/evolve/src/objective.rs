//! A problem that is only a ready-made encoding and a function.

use std::fmt;

use gridsmith_run::Random;

use crate::encodings::{Encoding, Permutations, Tours, legs};
use crate::{Context, Evolution, EvolveError, Fitness, Genome, Minimise, Settings};

/// The problem of finding the genome of an [`Encoding`] that a function likes best. It adds no cost to theirs.
///
/// For anything more, implement [`Genome`] for a struct of your own, and call the encoding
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

    /// As [`new`](Self::new), for a fitness that needs work space. Each thread gets one from `make_scratch`. For a run
    /// to repeat, the fitness must not depend on what an earlier call left there.
    ///
    /// ```
    /// use gridsmith_evolve::encodings::Integers;
    /// use gridsmith_evolve::run::Budget;
    /// use gridsmith_evolve::{Minimise, Objective, Settings};
    ///
    /// // Give each job to one of three machines, so that the last finishes soonest.
    /// let jobs = [7, 5, 4, 4, 3, 1];
    /// let machines = Integers::new(vec![0..=2; jobs.len()])?;
    /// let problem = Objective::with_scratch(machines, || vec![0; 3], |choices, loads| {
    ///     loads.fill(0);
    ///     choices.iter().zip(jobs).for_each(|(&machine, job)| loads[machine as usize] += job);
    ///     Minimise(loads.iter().copied().max())
    /// });
    /// let mut evolution = problem.evolution(Settings::default())?;
    /// evolution.run(&problem, &Budget::work(30));
    /// assert_eq!(evolution.best().unwrap().fitness, Minimise(Some(8)));
    /// # Ok::<(), gridsmith_evolve::EvolveError>(())
    /// ```
    pub fn with_scratch<S: Send, T: Fitness, M: Fn() -> S>(
        encoding: E,
        make_scratch: M,
        fitness: F,
    ) -> Objective<E, WithScratch<M, F>>
    where
        F: Fn(&E::Genome, &mut S) -> T,
    {
        Objective { encoding, fitness: WithScratch { make_scratch, fitness }, repair: |_, _| {} }
    }

    /// As [`new`](Self::new), for a function of a slice, such as `fn(&[f64]) -> f64`.
    pub fn of_slice<X, T: Fitness>(encoding: E, fitness: F) -> Objective<E, impl Fn(&Vec<X>) -> T>
    where
        E: Encoding<Genome = Vec<X>>,
        F: Fn(&[X]) -> T,
    {
        Objective::new(encoding, move |genes| fitness(genes))
    }

    /// As [`of_slice`](Self::of_slice), but seeks the least `cost`.
    pub fn minimising<X, T: Fitness>(
        encoding: E,
        cost: F,
    ) -> Objective<E, impl Fn(&Vec<X>) -> Minimise<T>>
    where
        E: Encoding<Genome = Vec<X>>,
        F: Fn(&[X]) -> T,
    {
        Objective::new(encoding, move |genes| Minimise(cost(genes)))
    }

    /// Passes each genome to `repair` before it is scored.
    pub fn with_repair<R: Fn(&mut E::Genome, &mut Random)>(self, repair: R) -> Objective<E, F, R> {
        Objective { encoding: self.encoding, fitness: self.fitness, repair }
    }
}

impl<D: Fn(usize, usize) -> f64 + Clone + Sync> Objective<Permutations, D> {
    /// Seeks the shortest round trip through the towns `0..towns`, and improves each child by iterated 3-opt. Use it
    /// with [`Settings::memetic`]. It suits up to some thousands of towns, as it starts by asking for every distance.
    ///
    /// # Errors
    /// If a distance is not finite, or not the same both ways. For such costs there is
    /// [`Permutations::with_two_opt`].
    #[expect(clippy::type_complexity, reason = "an alias cannot name these types")]
    pub fn tour(
        towns: usize,
        distance: D,
    ) -> Result<
        Objective<impl Encoding<Genome = Vec<usize>>, impl Fn(&Vec<usize>) -> Minimise<f64>>,
        EvolveError,
    > {
        let tours = Tours::new(towns, distance.clone())?;
        Ok(Objective::minimising(tours, move |tour| legs(tour).map(|(a, b)| distance(a, b)).sum()))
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

/// A fitness function, with or without work space.
pub trait Score<G> {
    type Fitness: Fitness;
    type Scratch: Send;

    fn scratch(&self) -> Self::Scratch;

    fn score(&self, genome: &G, scratch: &mut Self::Scratch) -> Self::Fitness;
}

impl<G, T: Fitness, F: Fn(&G) -> T> Score<G> for F {
    type Fitness = T;
    type Scratch = ();

    fn scratch(&self) {}

    #[inline]
    fn score(&self, genome: &G, (): &mut ()) -> T {
        self(genome)
    }
}

/// The functions given to [`Objective::with_scratch`].
#[derive(Clone, Debug)]
pub struct WithScratch<M, F> {
    make_scratch: M,
    fitness: F,
}

impl<G, S: Send, T: Fitness, M: Fn() -> S, F: Fn(&G, &mut S) -> T> Score<G> for WithScratch<M, F> {
    type Fitness = T;
    type Scratch = S;

    fn scratch(&self) -> S {
        (self.make_scratch)()
    }

    #[inline]
    fn score(&self, genome: &G, scratch: &mut S) -> T {
        (self.fitness)(genome, scratch)
    }
}

impl<G, E, F, R> Genome<Objective<E, F, R>> for G
where
    G: Clone + Send + Sync,
    E: Encoding<Genome = G>,
    F: Score<G>,
    R: Fn(&mut G, &mut Random),
{
    type Fitness = F::Fitness;
    type Scratch = F::Scratch;

    fn scratch(problem: &Objective<E, F, R>) -> F::Scratch {
        problem.fitness.scratch()
    }

    fn random(cx: &mut Context<Objective<E, F, R>, F::Scratch>) -> Self {
        cx.problem.encoding.random(cx.random)
    }

    fn cross(&mut self, mate: &Self, cx: &mut Context<Objective<E, F, R>, F::Scratch>) {
        cx.problem.encoding.cross(self, mate, cx.random);
    }

    fn cross_among<'a>(
        &mut self,
        mate: &Self,
        any_member: &dyn Fn(&mut Random) -> &'a Self,
        cx: &mut Context<Objective<E, F, R>, F::Scratch>,
    ) where
        Self: 'a,
    {
        cx.problem.encoding.cross_among(self, mate, any_member, cx.random);
    }

    fn mutate(&mut self, cx: &mut Context<Objective<E, F, R>, F::Scratch>) {
        cx.problem.encoding.mutate(self, cx.random);
    }

    fn repair(&mut self, cx: &mut Context<Objective<E, F, R>, F::Scratch>) {
        if cx.generation == 0 {
            cx.problem.encoding.conform(self);
        }
        (cx.problem.repair)(self, cx.random);
    }

    fn improve(&mut self, cx: &mut Context<Objective<E, F, R>, F::Scratch>) {
        if cx.problem.encoding.improve(self, cx.random, cx.control) {
            (cx.problem.repair)(self, cx.random);
        }
    }

    fn fitness(&self, cx: &mut Context<Objective<E, F, R>, F::Scratch>) -> F::Fitness {
        cx.problem.fitness.score(self, cx.scratch)
    }

    fn distance(&self, other: &Self, problem: &Objective<E, F, R>) -> u64 {
        problem.encoding.distance(self, other)
    }

    fn key(&self, problem: &Objective<E, F, R>) -> Option<u64> {
        problem.encoding.key(self)
    }
}
