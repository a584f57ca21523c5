//! Periodic patterns, which are annealed on a small torus and then repeated across the grid.
//!
//! On a large grid the best layouts are often crystals, which annealing the grid itself reaches only as many grains.

use gridsmith_grid::{Size3, Tile, Torus};
use gridsmith_run::Random;
use serde::{Deserialize, Serialize};

use super::problem::Problem;
use super::worker::Worker;
use crate::moves::Mix;
use crate::region::log_uniform;
use crate::sites::Sites;
use crate::tuned;
use crate::walk;
use crate::{Design, Game, Operator, Part, Space};

/// How many patterns a chain keeps.
const KEPT: usize = 6;
/// The range of the tiles in a period, and the most along one axis.
const VOLUME: (f64, f64) = (4.0, 128.0);
const LONGEST: usize = 16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pattern {
    torus: Torus,
    parts: Vec<Part>,
    /// What the whole grid would be worth if it had no edges.
    value: f64,
}

impl Pattern {
    /// Takes a place among `patterns` if it earns one. Of two that are worth the same, the smaller stays.
    pub fn enter(self, patterns: &mut Vec<Self>) {
        let is_twin =
            |other: &&mut Self| (other.value - self.value).abs() <= 1e-9 * self.value.abs();
        match patterns.iter_mut().find(is_twin) {
            Some(twin) if self.parts.len() < twin.parts.len() => *twin = self,
            Some(_) => {}
            None => patterns.insert(patterns.partition_point(|it| it.value > self.value), self),
        }
        patterns.truncate(KEPT);
    }

    pub fn fits(&self, space: &Space) -> bool {
        self.parts.len() == self.torus.size().volume()
            && self.parts.iter().all(|&part| usize::from(part) < space.parts())
    }

    /// Repeats it over `tiles` of `layout`, from a random origin.
    pub fn paint(&self, grid: Size3, tiles: &[Tile], layout: &mut [Part], random: &mut Random) {
        let origin = self.torus.size().lengths().map(|length| random.below(length));
        for &tile in tiles {
            let position = grid.position(tile);
            let wrapped =
                self.torus.wrap([0, 1, 2].map(|axis| (position[axis] + origin[axis]) as isize));
            layout[tile.index()] = self.parts[wrapped.index()];
        }
    }
}

/// A period that is no longer than the grid along any axis.
fn any_torus(grid: Size3, random: &mut Random) -> Option<Torus> {
    let volume = log_uniform(VOLUME, random).min(grid.volume() as f64 / 2.0) as usize;
    let mut lengths = [1; 3];
    for _ in 0..3 * LONGEST {
        let (axis, mut longer) = (random.below(3), lengths);
        longer[axis] += 1 + random.below(3);
        if longer[axis] <= grid.lengths()[axis].min(LONGEST)
            && longer.iter().product::<usize>() <= volume
        {
            lengths = longer;
        }
    }
    let [_, has_rows, has_levels] = grid.lengths().map(|length| length > 1);
    let is_staggered = random.chance(0.6);
    let shifts = [(has_rows, lengths[0]), (has_levels, lengths[0]), (has_levels, lengths[1])];
    let stagger =
        shifts.map(
            |(has_copy, length)| {
                if has_copy && is_staggered { random.below(length) as u32 } else { 0 }
            },
        );
    Some(Torus::staggered(lengths.try_into().ok()?, stagger))
}

impl<G: Game> Worker<'_, G> {
    /// Anneals one period, and keeps the pattern if it is among the best. Gives the effort.
    pub fn seek_pattern(&mut self) -> Option<u64> {
        let Problem { game, sites, .. } = self.problem;
        let known = self
            .random
            .pick(&self.chain.patterns)
            .filter(|_| self.random.chance(tuned::KNOWN_TORUS));
        let torus =
            known.map(|it| it.torus).or_else(|| any_torus(sites.space.size(), self.random))?;
        let period = Sites::new(sites.space.period(torus)).ok()?;
        let mut state = game.state(&period.space).ok()?;

        let mut run = self.plan(Operator::Restart, Design::from(period.space.blank()), 1.0);
        (run.tiles, run.palette) = (period.free.clone(), period.palette.clone());
        run.effort = (tuned::TORUS_SWEEPS * period.free.len() as f64) as u64;
        run.temperatures.1 = self.chain.scale?.temperature(tuned::TORUS_HEAT);
        let mix = Mix::new(None, &self.chain.bandits.moves);
        let adaptation = self.chain.scale.as_ref().map(super::calibrate::Scale::adaptation);
        let sites = (&period, period.required());
        let outcome =
            walk::anneal((game, &mut state), sites, run, (mix, 1, adaptation), self.random);
        if let Some(best) = outcome.shortlist.entries.into_iter().next() {
            let pattern = Pattern { torus, parts: best.design.parts, value: best.score.value };
            pattern.enter(&mut self.chain.patterns);
        }
        Some(outcome.effort)
    }

    /// One of the chain's patterns, more likely a better one.
    pub fn pick_pattern(&mut self) -> Option<Pattern> {
        let count = self.chain.patterns.len();
        self.chain.patterns.get(self.random.below(count).min(self.random.below(count))).cloned()
    }
}
