//! The primal-dual hybrid gradient method (Chambolle and Pock, 2011), over-relaxed, in `f32`.
//!
//! The commodities are stepped in batches, side by side. The batches are fixed and their tolls are summed in
//! order, so the threads change nothing.

use fearless_simd::{Level, dispatch};

use super::cells::Cells;
use super::domain::Domain;
use super::flows::Commodity;
use super::lanes::Crossings;
use super::model::Model;
use super::options::Options;
use super::turns::{Capacities, Turns};
use crate::railroads::parameters::relaxation::BATCH;
use crate::railroads::parameters::steps::LOAD_DECAY;

/// Some commodities of one layer, with the work space of the thread that steps them.
#[derive(Clone)]
pub struct Batch {
    pub layer: usize,
    pub commodities: Vec<Commodity>,
    crossings: Crossings,
    tolls: Turns,
}

#[derive(Clone)]
pub struct Solver {
    level: Level,
    pub cells: Cells,
    /// By demand.
    pub options: Vec<Options>,
    pub batches: Vec<Batch>,
    /// By layer.
    pub capacities: Vec<Capacities>,
    tolls: Vec<Turns>,
    /// About how many commodities have a toll on each turn.
    loads: Vec<Turns>,
}

impl Solver {
    /// It must be [restricted](Self::restrict) before its first step.
    pub fn new(model: &Model) -> Self {
        let turns = Turns::new(model.cells(), model.roots.len());
        let mut batches = Vec::new();
        for layer in 0..model.layers {
            let ends: Vec<(usize, usize)> = (0..model.demands.len())
                .filter(|&demand| !model.roots_in(demand, layer).is_empty())
                .flat_map(|demand| model.demands[demand].ends.iter().map(move |&it| (demand, it)))
                .collect();
            let commodity = |&(demand, end): &(usize, usize)| {
                Commodity::new(model, demand, end, model.roots_in(demand, layer))
            };
            batches.extend(ends.chunks(ends.len().div_ceil(ends.len().div_ceil(BATCH))).map(
                |ends| Batch {
                    layer,
                    commodities: ends.iter().map(commodity).collect(),
                    crossings: Crossings::new(model.cells(), model.width),
                    tolls: turns.clone(),
                },
            ));
        }
        let capacities = Capacities { weights: turns.clone(), open: turns.clone() };
        Self {
            level: Level::new(),
            cells: Cells::new(model),
            options: model.demands.iter().map(|demand| Options::new(demand.roots)).collect(),
            batches,
            capacities: vec![capacities; model.layers],
            tolls: vec![turns.clone(); model.layers],
            loads: vec![turns; model.layers],
        }
    }

    /// Goes on from where it is, within `domain`.
    pub fn restrict(&mut self, model: &Model, domain: &Domain) {
        self.cells.restrict(model, domain, &mut self.capacities);
        for Batch { layer, commodities, .. } in &mut self.batches {
            commodities
                .iter_mut()
                .for_each(|it| it.is_active = domain.reaches(model, it.demand, *layer));
        }
    }

    pub fn active(&self) -> impl Iterator<Item = &Commodity> {
        self.batches.iter().flat_map(|batch| &batch.commodities).filter(|it| it.is_active)
    }

    /// Clears closed turns of flow, and fits the step sizes to the tolls. It must follow a restriction before any step does.
    pub fn tidy(&mut self, model: &Model) {
        let Self { level, cells, batches, capacities, loads, .. } = self;
        for_each(batches, |Batch { layer, commodities, tolls: counts, .. }| {
            counts.clear();
            for commodity in commodities.iter_mut().filter(|it| it.is_active) {
                dispatch!(*level, simd => commodity.tidy(simd, &capacities[*layer].open, counts));
            }
        });
        for (layer, loads) in loads.iter_mut().enumerate() {
            let mut counts = Turns::new(model.cells(), model.roots.len());
            batches.iter().filter(|it| it.layer == layer).for_each(|it| counts.add(&it.tolls));
            loads.merge(&counts, |old, new| new.max(old * LOAD_DECAY));
        }
        dispatch!(*level, simd => cells.set_steps(simd, model, loads));
    }

    /// One step of all variables, and then of all multipliers.
    pub fn step(&mut self, model: &Model, domain: &Domain) {
        let Self { level, cells, options, batches, capacities, tolls, .. } = self;
        dispatch!(*level, simd => cells.step(simd, model, tolls, capacities));
        tolls.iter_mut().for_each(Turns::clear);
        for commodity in batches.iter().flat_map(|it| &it.commodities).filter(|it| it.is_active) {
            let prices = &mut options[commodity.demand].prices;
            commodity.prices().for_each(|(root, price)| prices[root] += price);
        }
        for (demand, (options, allowed)) in options.iter_mut().zip(&domain.options).enumerate() {
            options.step(model, demand, allowed, capacities, tolls);
        }
        for_each(batches, |Batch { layer, commodities, crossings, tolls }| {
            tolls.clear();
            for commodity in commodities.iter_mut().filter(|it| it.is_active) {
                let (layer, supplies) = (&capacities[*layer], &options[commodity.demand].supplies);
                dispatch!(*level, simd => commodity.step(simd, model, layer, supplies, crossings, tolls));
            }
        });
        for batch in batches {
            dispatch!(*level, _ => tolls[batch.layer].add(&batch.tolls));
        }
    }
}

/// Moves `work` into the current rayon pool, where [`for_each`] starts much sooner than from outside.
pub fn in_pool(work: impl FnOnce() + Send) {
    #[cfg(feature = "threads")]
    rayon::scope(|_| work());
    #[cfg(not(feature = "threads"))]
    work();
}

/// Runs on the current rayon pool, if there are threads.
pub fn for_each<T: Send>(items: &mut [T], work: impl Fn(&mut T) + Send + Sync) {
    #[cfg(feature = "threads")]
    rayon::iter::ParallelIterator::for_each(
        rayon::iter::IntoParallelIterator::into_par_iter(items),
        work,
    );
    #[cfg(not(feature = "threads"))]
    items.iter_mut().for_each(work);
}
