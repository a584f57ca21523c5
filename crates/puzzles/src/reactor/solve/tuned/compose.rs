//! Changes how much heat a layout makes, by adding and removing cells and isolation.
//!
//! Power comes in steps of a cell or a contact with isolation, which are a tenth of the whole late in
//! the game. The annealer cannot cross such a step, nor trade a cell for two isolators, so this does
//! it by force and leaves the annealer to mend the damage.

use gridsmith_run::Random;
use smallvec::SmallVec;

use super::design::Cx;
use super::problem::Problem;
use crate::reactor::simulate::{Kind, Plant, Site, flag};

/// How many random series of changes are compared.
const PLANS: usize = 24;
/// Long series are compared less, since their steps are fine enough anyway.
const MOST_CHANGES: usize = 300;
/// How many sites are compared for each part that is added or removed.
const SITES: usize = 4;
/// How far from the aim is as bad as changing one more part.
const UPSET: f32 = 0.1;
/// How many sites are drawn in the hope of suitable ones.
const DRAWS: usize = 200;

struct Composer<'a> {
    problem: &'a Problem<'a>,
    plant: &'a mut Plant,
    region: &'a [Site],
    /// The changes so far, each with what the site held before.
    history: Vec<(Site, Kind, Kind)>,
}

/// Takes the cells and the isolation out of `region`.
pub fn clear_cells(problem: &Problem, plant: &mut Plant, region: &[Site]) {
    for &site in region {
        if plant.spot(site).is(flag::CELL | flag::ISOLATION) {
            plant.set(&problem.model, site, problem.filler(site));
        }
    }
}

/// Takes out a cell that heats `site`, or else the nearest one, if there is any that is not locked.
pub fn remove_cell_near(problem: &Problem, plant: &mut Plant, site: Site) -> bool {
    let model = &problem.model;
    let position = |site: Site| problem.scenario.size().position(model.tile(site));
    let (x, y) = position(site);
    let cells = problem.free.iter().copied().filter(|&cell| plant.spot(cell).is(flag::BURNS));
    let nearest = cells.min_by_key(|&cell| {
        let heats_it = cell == site || model.reach(plant.spot(cell).kind, cell).contains(&site);
        (!heats_it, position(cell).0.abs_diff(x) + position(cell).1.abs_diff(y))
    });
    nearest.map(|cell| plant.set(model, cell, problem.filler(cell))).is_some()
}

/// Changes `region` to bring the layout's power above `least` and near `aim`, and gives that power.
pub fn recompose(cx: &mut Cx, region: &[Site], aim: f32, least: f32) -> f32 {
    let (problem, plant) = (&cx.problem.problem, &mut cx.scratch.plant);
    let (random, control) = (&mut *cx.random, cx.control);
    let mut composer = Composer { problem, plant, region, history: Vec::new() };
    let (mut best, mut changes) = ((f32::INFINITY, Vec::new()), 0);
    for plan in 0..PLANS {
        if changes > MOST_CHANGES {
            break;
        }
        for _ in 0..plan % 4 {
            composer.remove(random);
        }
        for _ in 0..region.len() {
            if composer.plant.totals.power <= aim
                || control.should_stop()
                || !composer.remove(random)
            {
                break;
            }
        }
        let mut closest = (best.0, 0);
        for _ in 0..region.len() {
            let power = composer.plant.totals.power;
            let miss = (power - aim).abs() + if power > least { 0.0 } else { 1e4 };
            let miss = miss + UPSET * composer.history.len() as f32;
            if miss < closest.0 {
                closest = (miss, composer.history.len());
            }
            if power >= aim && power > least || control.should_stop() || !composer.add(random) {
                break;
            }
        }
        if closest.0 < best.0 {
            best = (closest.0, composer.history[..closest.1].to_vec());
        }
        changes += composer.history.len();
        while let Some((site, _, old)) = composer.history.pop() {
            composer.plant.set(&problem.model, site, old);
        }
    }
    best.1.into_iter().for_each(|(site, kind, _)| plant.set(&problem.model, site, kind));
    plant.totals.power
}

impl Composer<'_> {
    fn set(&mut self, site: Site, kind: Kind) {
        self.history.push((site, kind, self.plant.spot(site).kind));
        self.plant.set(&self.problem.model, site, kind);
    }

    /// Puts `kind(site)` on the best of a few sites that are `suitable`: the one with least overload.
    fn change(
        &mut self,
        suitable: impl Fn(&Plant, Site) -> bool,
        kind: impl Fn(Site) -> Kind,
        random: &mut Random,
    ) -> bool {
        let model = &self.problem.model;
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
        let problem = self.problem;
        let first = if random.chance(0.5) { flag::CELL } else { flag::ISOLATION };
        [first, flag::CELL | flag::ISOLATION].into_iter().any(|sort| {
            self.change(
                |plant, site| plant.spot(site).is(sort),
                |site| problem.filler(site),
                random,
            )
        })
    }

    fn add(&mut self, random: &mut Random) -> bool {
        let Problem { model, palette, max_cells, .. } = self.problem;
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
