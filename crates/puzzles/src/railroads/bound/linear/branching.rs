//! Reading the solver's weights: the grid that is nearest to them, and where to branch.

use super::domain::Domain;
use super::model::{Model, TICKS};
use super::solver::Solver;
use crate::railroads::parameters::relaxation::{OPTION_DECAY, OPTION_DOUBT, TILE_DOUBT};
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
    /// That a cell costs more than its floor.
    Pays {
        cell: usize,
    },
    Tile {
        cell: usize,
        tile: Track,
    },
    Option {
        demand: usize,
        option: usize,
    },
}

impl Decision {
    fn impose(self, model: &Model, is_required: bool, domain: &mut Domain) {
        match self {
            Self::Pays { cell } => domain.choices[cell]
                .retain(|it| (model.cost(cell, model.choices[it].ports()) > 0) == is_required),
            Self::Tile { cell, tile } => {
                domain.choices[cell].retain(|it| (model.tile(cell, it) == tile) == is_required);
            }
            Self::Option { demand, option } => {
                for (other, allowed) in domain.options[demand].iter_mut().enumerate() {
                    *allowed &= (other == option) == is_required;
                }
            }
        }
    }
}

/// Splits `domain` where the weights leave most in doubt, unless it allows only one grid.
pub fn split(model: &Model, domain: &Domain, solver: &Solver) -> Option<[Domain; 2]> {
    let payments = (0..model.cells()).filter_map(|cell| {
        let (mut free, mut paid) = (None, None);
        for choice in domain.choices[cell].numbers() {
            let weight = solver.cells.weight(cell, choice);
            match model.cost(cell, model.choices[choice].ports()) {
                0 => *free.get_or_insert(0.0) += weight,
                cost => *paid.get_or_insert(0.0) += weight * cost as f32 / TICKS as f32,
            }
        }
        Some((free? * paid?, Decision::Pays { cell }))
    });
    let tiles = (0..model.cells()).filter_map(|cell| {
        let (tile, weight) = likeliest_tile(model, domain, solver, cell);
        let is_open = domain.choices[cell].numbers().any(|it| model.tile(cell, it) != tile);
        is_open.then_some((TILE_DOUBT * (1.0 - weight), Decision::Tile { cell, tile }))
    });
    let options = domain.options.iter().enumerate().filter_map(|(demand, allowed)| {
        let weights = &solver.options[demand].weights;
        let options = (0..allowed.len()).filter(|&it| allowed[it]);
        let option = options.clone().max_by(|&a, &b| weights[a].total_cmp(&weights[b]))?;
        let scale = OPTION_DOUBT * OPTION_DECAY / (OPTION_DECAY + demand as f32);
        let doubt = scale * (1.0 - weights[option]);
        (options.count() > 1).then_some((doubt, Decision::Option { demand, option }))
    });
    let (_, decision) = payments.chain(tiles).chain(options).max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some([false, true].map(|is_required| {
        let mut domain = domain.clone();
        decision.impose(model, is_required, &mut domain);
        domain
    }))
}
