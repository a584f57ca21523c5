//! What the algorithm needs to know about a candidate solution.

use std::cmp::Ordering;

use gridsmith_run::{Control, Random};

/// How good a genome is. **Greater is better**; wrap a cost in [`std::cmp::Reverse`].
pub trait Fitness: Clone + Send + Sync {
    /// A total order.
    fn compare(&self, other: &Self) -> Ordering;

    /// A number for progress reports. It plays no part in selection.
    fn score(&self) -> f64;
}

macro_rules! fitness {
    ($compare:ident: $($number:ty),*) => {$(
        impl Fitness for $number {
            fn compare(&self, other: &Self) -> Ordering {
                self.$compare(other)
            }

            fn score(&self) -> f64 {
                *self as f64
            }
        }
    )*};
}

fitness!(cmp: u32, u64, usize, i32, i64);
fitness!(total_cmp: f32, f64);

impl<F: Fitness> Fitness for std::cmp::Reverse<F> {
    fn compare(&self, other: &Self) -> Ordering {
        other.0.compare(&self.0)
    }

    fn score(&self) -> f64 {
        self.0.score()
    }
}

/// What an operator may use while it makes one child.
#[non_exhaustive]
pub struct Context<'a, P: ?Sized, S> {
    /// The problem, which all threads share.
    pub problem: &'a P,
    /// This thread's work space. For a run to repeat, nothing that an earlier child left in it may
    /// affect this one.
    pub scratch: &'a mut S,
    /// This child's own stream.
    pub random: &'a mut Random,
    /// For a long step to ask whether it should stop.
    pub control: &'a dyn Control,
    /// The share of the budget that was spent when this generation began.
    pub spent: f64,
}

/// A candidate solution of a problem `P`.
///
/// A child starts as a copy of one parent, is perhaps crossed with another, and is then mutated,
/// repaired, improved and scored. The first generation is made at random, then repaired and improved.
pub trait Genome<P: ?Sized>: Clone + Send + Sync {
    /// How good a genome is.
    type Fitness: Fitness;
    /// Work space, one for each thread.
    type Scratch: Send;

    /// Makes a work space.
    fn scratch(problem: &P) -> Self::Scratch;

    /// Makes a genome from nothing.
    fn random(cx: &mut Context<P, Self::Scratch>) -> Self;

    /// Takes some of `mate`'s genes.
    fn cross(&mut self, mate: &Self, cx: &mut Context<P, Self::Scratch>);

    /// Makes a random change.
    fn mutate(&mut self, cx: &mut Context<P, Self::Scratch>);

    /// Restores any rule that the other operators may have broken.
    fn repair(&mut self, _cx: &mut Context<P, Self::Scratch>) {}

    /// Searches locally for something better, and becomes it.
    fn improve(&mut self, _cx: &mut Context<P, Self::Scratch>) {}

    /// Scores it.
    fn fitness(&self, cx: &mut Context<P, Self::Scratch>) -> Self::Fitness;

    /// How unlike `other` it is, for [`Replacement::NearerParent`](crate::Replacement::NearerParent).
    fn distance(&self, _other: &Self) -> u64 {
        0
    }
}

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

/// Sorts best first. The sort is stable, so that ties fall the same way in every run.
pub(crate) fn rank<G, F: Fitness>(members: &mut [Member<G, F>]) {
    members.sort_by(|a, b| b.fitness.compare(&a.fitness));
}
