//! A genetic algorithm that breeds and scores in parallel, and gives the same result on any number
//! of threads, because each child has a random stream of its own.
//!
//! ```
//! use gridsmith_evolve::{Context, Evolution, Genome, Settings, operators};
//! use gridsmith_run::{Budget, Random};
//!
//! #[derive(Clone)]
//! struct Bits(Vec<bool>);
//!
//! impl Genome<usize> for Bits {
//!     type Fitness = usize;
//!     type Scratch = ();
//!
//!     fn scratch(_: &usize) {}
//!     fn random(cx: &mut Context<usize, ()>) -> Self {
//!         Bits((0..*cx.problem).map(|_| cx.random.chance(0.5)).collect())
//!     }
//!     fn cross(&mut self, mate: &Self, cx: &mut Context<usize, ()>) {
//!         operators::one_point(&mut self.0, &mate.0, cx.random);
//!     }
//!     fn mutate(&mut self, cx: &mut Context<usize, ()>) {
//!         operators::one_gene(&mut self.0, cx.random, |_, bit, _| !bit);
//!     }
//!     fn fitness(&self, _: &mut Context<usize, ()>) -> usize {
//!         self.0.iter().filter(|&&bit| bit).count()
//!     }
//! }
//!
//! let mut evolution = Evolution::<usize, Bits>::new(Settings::default())?;
//! evolution.run(&64, &Budget::work(100));
//! assert_eq!(evolution.best().unwrap().fitness, 64);
//! # Ok::<(), gridsmith_evolve::SettingsError>(())
//! ```
//!
//! The plain form is that of Ebert, *Optimal Layout for a Component Grid* (Cal Poly, 2017): elites,
//! parents drawn by rank, one-point crossover and one-gene mutation. To do better, give the genome
//! [`operators`] that know its shape, a [`repair`](Genome::repair), and an
//! [`improve`](Genome::improve) step, for which there is an [`Annealer`].

mod anneal;
mod brood;
mod evolution;
mod exchange;
mod genome;
mod link;
#[cfg(feature = "mpi")]
mod mpi;
pub mod operators;
mod settings;
mod workers;

#[cfg(feature = "mpi")]
pub use self::mpi::Mpi;
pub use anneal::{Annealer, Landscape, Temperature};
pub use evolution::{Evolution, State};
pub use exchange::Exchange;
pub use genome::{Context, Fitness, Genome, Member};
pub use settings::{Replacement, Settings, SettingsError};
