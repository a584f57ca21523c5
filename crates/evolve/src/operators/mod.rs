//! Crossovers and mutations on plain slices, for a [`Genome`](crate::Genome) of your own.
//!
//! | Genes | Crossover | Mutation |
//! |---|---|---|
//! | in a line | [`one_point`], [`multi_point`], [`uniform`] | [`one_gene`], [`each_gene`] |
//! | in an order | [`order`], [`partially_mapped`] | [`swap`], [`reverse`], [`shift`] |
//! | in the rows of a grid | [`Region::splice`] | [`Region::transplant`] |
//!
//! Where two parents differ in length, only the genes that both have are crossed. None of them panics.

mod line;
mod permutation;
mod region;

pub(crate) use line::{Gaps, for_each_mate_run};
pub use line::{each_gene, multi_point, one_gene, one_point, uniform};
pub use permutation::{order, partially_mapped, reverse, shift, swap};
pub use region::Region;
