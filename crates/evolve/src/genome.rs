//! What the algorithm needs to know about a candidate solution.

use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use gridsmith_run::{Control, Random};

use crate::Fitness;

/// What an operator may use while it makes one child.
#[non_exhaustive]
pub struct Context<'a, P: ?Sized, S = ()> {
    /// The problem, which all threads share.
    pub problem: &'a P,
    /// This thread's scratch. It stays with a child from its first operator to its fitness. For a run to
    /// repeat, nothing that an earlier child left in it may affect this one.
    pub scratch: &'a mut S,
    /// This child's own stream.
    pub random: &'a mut Random,
    /// For a long step to ask whether it should stop.
    pub control: &'a dyn Control,
    /// The generations that are finished.
    pub generation: u64,
    /// The share of the budget that was spent when this generation began.
    pub spent: f64,
}

impl<'a, P: ?Sized, S> Context<'a, P, S> {
    /// A context at the start of a run, for calling an operator yourself, as in a test.
    pub fn new(
        problem: &'a P,
        scratch: &'a mut S,
        random: &'a mut Random,
        control: &'a dyn Control,
    ) -> Self {
        Self { problem, scratch, random, control, generation: 0, spent: 0.0 }
    }
}

impl<P: ?Sized, S> fmt::Debug for Context<'_, P, S> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("Context");
        fields.field("generation", &self.generation).field("spent", &self.spent);
        fields.finish_non_exhaustive()
    }
}

/// A candidate solution of a problem `P`. Any struct will do.
///
/// A child starts as a copy of one parent, is perhaps crossed with another, and is then mutated,
/// repaired, improved and scored, each once unless duplicates are skipped. The first generation is made at random, then repaired,
/// improved and scored. The copy is made by [`clone_from`](Clone::clone_from) into a genome that has lost its
/// place, so one that reuses its memory there allocates nothing.
///
/// ```
/// use gridsmith_evolve::run::Budget;
/// use gridsmith_evolve::{Context, Evolution, Genome, Minimise, Settings};
///
/// /// The sides of a box, which should hold a given volume with the least surface.
/// #[derive(Clone)]
/// struct Carton { width: f64, depth: f64 }
///
/// impl Genome<f64> for Carton {
///     type Fitness = Minimise<f64>;
///     type Scratch = ();
///
///     fn scratch(_: &f64) {}
///     fn random(cx: &mut Context<f64>) -> Self {
///         Carton { width: 1.0 + cx.random.unit(), depth: 1.0 + cx.random.unit() }
///     }
///     fn cross(&mut self, mate: &Self, _: &mut Context<f64>) {
///         self.depth = mate.depth;
///     }
///     fn mutate(&mut self, cx: &mut Context<f64>) {
///         self.width *= 0.9 + 0.2 * cx.random.unit();
///         self.depth *= 0.9 + 0.2 * cx.random.unit();
///     }
///     fn fitness(&self, cx: &mut Context<f64>) -> Minimise<f64> {
///         let height = cx.problem / (self.width * self.depth);
///         Minimise(2.0 * (self.width * self.depth + height * (self.width + self.depth)))
///     }
/// }
///
/// let mut evolution = Evolution::<f64, Carton>::new(Settings::default())?;
/// evolution.run(&27.0, &Budget::work(100));
/// assert!((evolution.best().unwrap().genome.width - 3.0).abs() < 0.01);
/// # Ok::<(), gridsmith_evolve::EvolveError>(())
/// ```
pub trait Genome<P: ?Sized>: Clone + Send + Sync {
    /// How good a genome is.
    type Fitness: Fitness;
    /// Work space, one for each thread.
    type Scratch: Send;

    /// Makes a scratch. It is called once for each thread.
    fn scratch(problem: &P) -> Self::Scratch;

    /// Makes a genome from nothing.
    fn random(cx: &mut Context<P, Self::Scratch>) -> Self;

    /// Takes some of `mate`'s genes.
    fn cross(&mut self, mate: &Self, cx: &mut Context<P, Self::Scratch>);

    /// What the algorithm calls to cross. It calls [`cross`](Self::cross), unless you replace it with a crossover of
    /// more than two parents. `any_member` draws one from the island, all being equally likely.
    #[inline]
    fn cross_among<'a>(
        &mut self,
        mate: &Self,
        _any_member: &dyn Fn(&mut Random) -> &'a Self,
        cx: &mut Context<P, Self::Scratch>,
    ) where
        Self: 'a,
    {
        self.cross(mate, cx);
    }

    /// Makes a random change.
    fn mutate(&mut self, cx: &mut Context<P, Self::Scratch>);

    /// Restores any rule that the other operators may have broken.
    fn repair(&mut self, _cx: &mut Context<P, Self::Scratch>) {}

    /// Searches locally for something better, and becomes it. [`Annealer`](crate::Annealer) is one way.
    fn improve(&mut self, _cx: &mut Context<P, Self::Scratch>) {}

    /// Scores it.
    fn fitness(&self, cx: &mut Context<P, Self::Scratch>) -> Self::Fitness;

    /// How unlike `other` it is, for [`Replacement::NearerParent`](crate::Replacement::NearerParent), which
    /// asks twice for each child.
    fn distance(&self, _other: &Self, _problem: &P) -> u64 {
        0
    }

    /// A hash, such as [`key_of`] gives, for [skipping duplicates](crate::Settings::with_duplicates_skipped).
    /// Genomes with the same key are taken to be the same; one without a key is never a duplicate.
    fn key(&self, _problem: &P) -> Option<u64> {
        None
    }
}

/// A [key](Genome::key) for anything that can be hashed, in time linear in its size. It is the same in every
/// process of one build.
pub fn key_of(genes: &(impl Hash + ?Sized)) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(genes)
}
