//! Reading the solver's weights: the grid that is nearest to them, and where to branch.

use super::domain::Domain;
use super::model::{Model, TICKS};
use super::solver::Solver;
use crate::railroads::parameters::relaxation::{OPTION_DECAY, TILE_DOUBT};
use crate::railroads::rules::Track;

/// The tile that has the most weight in `cell`, with that weight.
pub fn likeliest_tile(
    model: &Model,
    domain: &Domain,
    solver: &Solver,
    cell: usize,
) -> (Track, f32) {
    let mut weights = [None; 16];
    for choice in domain.choices[cell].numbers() {
        let tile = model.tile(cell, choice);
        let (_, sum) = weights[usize::from(tile.ports().bits())].get_or_insert((tile, 0.0_f32));
        *sum += solver.cells.weight(cell, choice);
    }
    let heaviest = weights.into_iter().flatten().max_by(|a, b| a.1.total_cmp(&b.1));
    heaviest.expect("a domain that has been propagated leaves each cell a choice")
}

/// What one branch requires and the other forbids.
#[derive(Clone, Copy)]
enum Decision {
    Tile { cell: usize, tile: Track },
    Option { demand: usize, option: usize },
}

/// Splits `domain` where the weights are least decided, unless it allows only one grid.
pub fn split(model: &Model, domain: &Domain, solver: &Solver) -> Option<[Domain; 2]> {
    let tiles = (0..model.cells()).filter_map(|cell| {
        let (tile, weight) = likeliest_tile(model, domain, solver, cell);
        let is_open = domain.choices[cell].numbers().any(|it| model.tile(cell, it) != tile);
        // A choice between tiles of one price moves the bound less.
        let costs = domain.choices[cell].numbers().map(|it| {
            let other = model.cost(cell, model.choices[it].ports());
            (other - model.cost(cell, tile.ports())).abs() as f32 * solver.cells.weight(cell, it)
        });
        let doubt = costs.sum::<f32>() / TICKS as f32 + TILE_DOUBT * (1.0 - weight);
        is_open.then_some((doubt, Decision::Tile { cell, tile }))
    });
    let options = domain.options.iter().enumerate().filter_map(|(demand, allowed)| {
        let weights = &solver.options[demand].weights;
        let options = (0..allowed.len()).filter(|&it| allowed[it]);
        let option = options.clone().max_by(|&a, &b| weights[a].total_cmp(&weights[b]))?;
        let doubt = (1.0 - weights[option]) * OPTION_DECAY / (OPTION_DECAY + demand as f32);
        (options.count() > 1).then_some((doubt, Decision::Option { demand, option }))
    });
    let (_, decision) = tiles.chain(options).max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some([false, true].map(|is_required| {
        let mut domain = domain.clone();
        match decision {
            Decision::Tile { cell, tile } => {
                domain.choices[cell].retain(|it| (model.tile(cell, it) == tile) == is_required);
            }
            Decision::Option { demand, option } => {
                for (other, allowed) in domain.options[demand].iter_mut().enumerate() {
                    *allowed &= (other == option) == is_required;
                }
            }
        }
        domain
    }))
}
