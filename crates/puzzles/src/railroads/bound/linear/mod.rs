//! A linear relaxation, after the lifted formulations of Steiner forest by Schmidt, Zey and Margot, with branch and
//! bound on top.
//!
//! Every tree is directed away from a *root*. The trains are sorted, dearest first, and a tree's root is an end of
//! its first train. Each of the first roots has a *layer* of its own, and all later ones share one more.
//!
//! - Each cell spreads a weight of 1 over its *choices*: a layer, an entry or none, and a set of exits. A choice costs
//!   the excess of the cheapest tile with those ports. In each layer, what leaves a cell enters its neighbour.
//! - Each *demand* (a train, or trains that share ends) spreads a weight of 1 over its own root and the earlier ones,
//!   and over being stranded if that can pay.
//! - Each of its ends draws that much flow from each root, in the root's layer. The flow through a turn of a cell
//!   is at most the weight of the choices that have the turn.
//!
//! A first-order method ([`solver`]) brings the multipliers near their best, and [`lagrangian`] works out in whole
//! numbers what they prove. Time for a step and memory both grow as cells times ends times layers.

mod branching;
mod cells;
mod domain;
mod flows;
mod lagrangian;
mod lanes;
mod model;
mod options;
pub mod plan;
mod solver;
mod steps;
#[cfg(test)]
mod tests;
pub mod tree;
mod turns;
