//! Large moves that change how much heat a layout makes, by adding and removing cells and isolation.
//!
//! Power comes in steps of a cell or a contact with isolation, which are a tenth of the whole late in
//! the game. Annealing cannot cross such a step, nor trade a cell for two isolators, so this does
//! it by force and leaves annealing to repair the damage.

use gridsmith_run::{Control, Random};
use smallvec::SmallVec;

use crate::reactor::Goal;
use crate::reactor::presolve::Reactor;
use crate::reactor::simulate::{Kind, Plant, Site, flag};

/// How many random series of changes are compared. Long ones are compared less, as their steps are fine enough anyway.
const SERIES: usize = 24;
const MOST_CHANGES: usize = 300;
/// How many sites are drawn for each part that is added or removed, and how many suitable ones are compared.
const DRAWS: usize = 200;
const SITES: usize = 4;
/// How far from the aim is as bad as changing one more part.
const COST_OF_A_CHANGE: f32 = 0.1;
/// A round of cutting takes out one cell, or one in this many. After time is up, rounds may still look at `GRACE`
/// sites, which takes some tenths of a second.
const CUT_SHARE: usize = 20;
const MOST_CUTS: usize = 60;
const GRACE: usize = 60 * 600;

pub struct Perturbation<'a> {
    reactor: &'a Reactor,
    plant: &'a mut Plant,
    region: &'a [Site],
    /// The changes so far: the site, its new kind and its old.
    history: Vec<(Site, Kind, Kind)>,
}

impl<'a> Perturbation<'a> {
    pub fn new(reactor: &'a Reactor, plant: &'a mut Plant, region: &'a [Site]) -> Self {
        Self { reactor, plant, region, history: Vec::new() }
    }

    /// Puts the filler on each site that is `unwanted`.
    fn clear(&mut self, unwanted: impl Fn(&Plant, Site) -> bool) {
        for &site in self.region {
            if unwanted(self.plant, site) && self.plant.spot(site).kind != self.reactor.filler(site)
            {
                self.plant.set(&self.reactor.model, site, self.reactor.filler(site));
            }
        }
    }

    pub fn clear_cells(&mut self) {
        self.clear(|plant, site| plant.spot(site).is(flag::CELL | flag::ISOLATION));
    }

    pub fn fill(&mut self) {
        self.clear(|plant, site| plant.spot(site).kind == Kind::EMPTY);
    }

    /// Takes out what a splice can bring in, and no move would: cells over the map's limit, and pipes beside buildings.
    pub fn repair(&mut self) {
        let Reactor { model, max_cells, .. } = self.reactor;
        self.clear(|plant, site| {
            plant.totals.cells > *max_cells && plant.spot(site).is(flag::CELL)
                || plant.spot(site).is(flag::PIPE)
                    && plant.beside(model, site) & flag::BUILDING != 0
        });
    }

    /// Takes out a cell that heats `site`, or else the nearest one, if there is any.
    pub fn remove_cell_near(&mut self, site: Site) -> bool {
        let (Reactor { model, .. }, plant) = (self.reactor, &*self.plant);
        let cells = self.region.iter().copied().filter(|&cell| plant.spot(cell).is(flag::BURNS));
        let nearest = cells.min_by_key(|&cell| {
            let heats_it = cell == site || model.reach(plant.spot(cell).kind, cell).contains(&site);
            (!heats_it, model.distance(cell, site))
        });
        nearest.map(|cell| self.set(cell, self.reactor.filler(cell))).is_some()
    }

    /// One round of taking out the cells that are nearest to the worst violations. It is false if there can be no more.
    pub fn cut(&mut self, round: usize, control: &dyn Control) -> bool {
        let plant = &*self.plant;
        let badness = |site: Site| {
            plant.states[usize::from(site)].violation + plant.pool_excess(site).max(0.0)
        };
        let mut worst: Vec<Site> =
            (0..self.reactor.model.void()).filter(|&it| badness(it) > 0.0).collect();
        worst.sort_by(|&a, &b| badness(b).total_cmp(&badness(a)));
        worst.truncate((plant.totals.cells as usize).div_ceil(CUT_SHARE));
        round < MOST_CUTS
            && (round * self.region.len() <= GRACE || !control.should_stop())
            && worst.into_iter().all(|site| self.remove_cell_near(site))
    }

    /// Brings the layout's potential above `least` and near `aim`, and gives the target for a run from there.
    pub fn retarget(
        &mut self,
        aim: f32,
        least: f32,
        random: &mut Random,
        control: &dyn Control,
    ) -> f32 {
        let Reactor { model, is_limited, .. } = self.reactor;
        // Under a limit, annealing is often better at finding where a cell fits as things are.
        if model.economy.goal == Goal::Research || *is_limited && random.chance(0.5) {
            return aim.max(least);
        }
        let cost_of_a_change = if *is_limited { 1.0 } else { COST_OF_A_CHANGE };
        let (mut best, mut changes) = ((f32::INFINITY, Vec::new()), 0);
        for series in 0..SERIES {
            if changes > MOST_CHANGES {
                break;
            }
            for removed in 0..self.region.len() {
                let is_enough = removed >= series % 4 && self.plant.potential(model) <= aim;
                if is_enough || control.should_stop() || !self.remove(random) {
                    break;
                }
            }
            for _ in 0..self.region.len() {
                let value = self.plant.potential(model);
                let miss = (value - aim).abs() + if value > least { 0.0 } else { 1e4 };
                let miss = miss + cost_of_a_change * self.history.len() as f32;
                if miss < best.0 {
                    best = (miss, self.history.clone());
                }
                if value >= aim && value > least || control.should_stop() || !self.add(random) {
                    break;
                }
            }
            changes += self.history.len();
            while let Some((site, _, old)) = self.history.pop() {
                self.plant.set(&self.reactor.model, site, old);
            }
        }
        best.1.into_iter().for_each(|(site, kind, _)| self.set(site, kind));
        self.plant.potential(model)
    }

    fn set(&mut self, site: Site, kind: Kind) {
        self.history.push((site, kind, self.plant.spot(site).kind));
        self.plant.set(&self.reactor.model, site, kind);
    }

    /// Puts `kind(site)` on the best of a few sites that are `suitable`: the one with least overload.
    fn change(
        &mut self,
        suitable: impl Fn(&Plant, Site) -> bool,
        kind: impl Fn(Site) -> Kind,
        random: &mut Random,
    ) -> bool {
        let model = &self.reactor.model;
        let drawn = (0..DRAWS).filter_map(|_| random.pick(self.region).copied());
        let sites: SmallVec<[Site; SITES]> =
            drawn.filter(|&site| suitable(self.plant, site)).take(SITES).collect();
        let trials = sites.into_iter().map(|site| {
            self.plant.place(model, site, kind(site));
            let power = self.plant.derive(model).power;
            let overload = self.plant.overload_change(model).heat;
            self.plant.undo();
            (overload / power.abs().max(1e-3), site)
        });
        let best = trials.min_by(|a, b| a.0.total_cmp(&b.0));
        best.map(|(_, site)| self.set(site, kind(site))).is_some()
    }

    fn remove(&mut self, random: &mut Random) -> bool {
        let reactor = self.reactor;
        let first = if random.chance(0.5) { flag::CELL } else { flag::ISOLATION };
        [first, flag::CELL | flag::ISOLATION].into_iter().any(|sort| {
            self.change(
                |plant, site| plant.spot(site).is(sort),
                |site| reactor.filler(site),
                random,
            )
        })
    }

    fn add(&mut self, random: &mut Random) -> bool {
        let Reactor { model, palette, max_cells, .. } = self.reactor;
        let is_spare = |plant: &Plant, site| !plant.spot(site).is(flag::CELL | flag::ISOLATION);
        let may_add_cell = self.plant.totals.cells < *max_cells;
        if let Some(isolation) = palette.isolation.filter(|_| !may_add_cell || random.chance(0.5)) {
            let boosts = |plant: &Plant, site| {
                is_spare(plant, site) && plant.beside(model, site) & flag::BURNS != 0
            };
            if self.change(boosts, |_| isolation, random) {
                return true;
            }
        }
        let cell = random.pick(&palette.cells).filter(|_| may_add_cell);
        cell.is_some_and(|&cell| self.change(is_spare, |_| cell, random))
    }
}
