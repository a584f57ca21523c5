//! The plain checker: a depth-first search by coordinates, and sums.

use std::fmt;

use gridsmith_grid::Layer;
use gridsmith_paths::Side;
use serde::Serialize;

use super::rules::{Grid, Weights, World};
use crate::figures::{counted, grouped};

/// What a grid costs, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The weighted sum of the rest. It stops at `u64::MAX`, which only absurd weights reach.
    pub cost: u64,
    /// The ports of all tiles.
    pub price: u64,
    /// The tiles that differ from the starting world's.
    pub swaps: u64,
    /// The numbers of the trains that do not arrive.
    pub stranded: Vec<usize>,
}

/// Such as `cost 1,051, with 0 trains stranded`.
impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "cost {}, with {} stranded",
            grouped(self.cost),
            counted(self.stranded.len(), "train")
        )
    }
}

/// A grid that is not of its world's size.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the grid is not of the world's size")]
#[non_exhaustive]
pub struct WrongSize;

/// Scores `grid` as a solution of `world`, in O(cells + trains).
pub fn judge(world: &World, weights: Weights, grid: &Grid) -> Result<Report, WrongSize> {
    let size = Some(grid.size()).filter(|&size| size == world.size()).ok_or(WrongSize)?;
    let mut networks = Layer::filled(size, None);
    for first in size.tiles() {
        let mut stack = vec![first];
        while let Some(cell) = stack.pop() {
            if networks[cell].is_none() {
                networks[cell] = Some(first);
                let sides = Side::ALL.into_iter().filter(|&side| grid[cell].ports().has(side));
                stack.extend(sides.filter_map(|side| {
                    size.step(cell, side.offset())
                        .filter(|&next| grid[next].ports().has(side.opposite()))
                }));
            }
        }
    }
    let trains = world.trains().iter().enumerate();
    let stranded: Vec<usize> = trains
        .filter(|(_, it)| networks[it.origin] != networks[it.destination])
        .map(|it| it.0)
        .collect();
    let price = grid.values().iter().map(|track| track.ports().len() as u64).sum::<u64>();
    let swaps = size.tiles().filter(|&cell| grid[cell] != world.tiles()[cell]).count() as u64;
    let penalties = weights.stranded_in(world).saturating_mul(stranded.len() as u64);
    let cost = penalties
        .saturating_add(u64::from(weights.price) * price + u64::from(weights.swap) * swaps);
    Ok(Report { cost, price, swaps, stranded })
}
