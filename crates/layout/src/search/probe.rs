//! The first phase of an epoch: short runs from symmetric and periodic starts, of which the chain keeps the best.

use gridsmith_grid::Torus;

use super::patterns::{Pattern, any_lattice, any_torus};
use super::problem::Problem;
use super::scale::Scale;
use super::worker::Worker;
use crate::moves::Mix;
use crate::sites::Sites;
use crate::{Design, Game, Lattices, Operator, tuned, walk};

/// How a probe starts.
const STARTS: [Operator; 2] = [Operator::Restart, Operator::Pattern];
/// A probe takes this share of its phase, but no more than a generation.
const PROBE_SHARE: f64 = 1.0 / 8.0;

impl<G: Game> Worker<'_, G> {
    pub fn probe(&mut self, mut is_first: bool) {
        let (problem, slice) = (self.problem, self.stage.effort_left);
        let share = (PROBE_SHARE * problem.tuning.probing * self.stage.epoch_effort) as u64;
        let effort = slice / slice.div_ceil(share.max(8 * problem.sites.free.len() as u64));
        while self.goes_on() {
            let priors = [1.0, f64::from(problem.game.has_patterns())];
            let start = self.chain.bandits.probes.choose(priors.into_iter(), self.random);
            let symmetries = problem.sites.symmetries.len();
            let mut symmetry = self.chain.bandits.symmetries.choose_among(symmetries, self.random);
            let (mut design, mut heat) = (self.blank(), 1.0);
            let mut left = effort;
            if STARTS[start] == Operator::Pattern {
                while left > effort / 2 && !self.control.should_stop() {
                    let spent =
                        self.any_period().and_then(|it| self.seek_pattern(it)).unwrap_or(effort);
                    self.spend(spent);
                    left = left.saturating_sub(spent);
                }
                let Some(pattern) = self.chain.pick_pattern(self.random) else { continue };
                let sites = &problem.sites;
                pattern.paint(sites.space.size(), &sites.free, &mut design.parts, self.random);
                (heat, left) = (tuned::PATTERN_HEAT * (0.5 + self.random.unit()), effort / 2);
                symmetry *= usize::from(self.random.chance(0.5));
            }
            let mut run = self.plan(STARTS[start], design, heat);
            run.effort = left;
            let ending = self.run(run, symmetry);
            let result = self.better(ending);

            // A probe is rewarded for coming near the best, on the scale of the spread between runs.
            let loss = self.chain.scale.map_or(1.0, |it| it.loss);
            let spread = tuned::PROBE_SPREAD * loss * (problem.sites.free.len() as f64).sqrt();
            let gap = (self.chain.current.score.value - result.score.value).max(0.0) / spread;
            let reward = f64::from(result.score.is_feasible()) / (1.0 + gap * gap);
            if !is_first {
                self.chain.bandits.probes.record(start, reward, 1);
                if STARTS[start] == Operator::Restart {
                    self.chain.bandits.symmetries.record(symmetry, reward, 1);
                }
            }
            if std::mem::take(&mut is_first)
                || problem.rank(&result) > problem.rank(&self.chain.current)
            {
                (self.chain.current, self.chain.symmetry) = (result, symmetry);
                self.chain.hot = heat;
            }
        }
    }

    /// Probes patterns alone: first on their periods, and then on the grid.
    pub fn probe_lattices(&mut self, lattices: &Lattices, is_first: bool) {
        let (problem, sites) = (self.problem, &self.problem.sites);
        if is_first {
            // It is hot until it has a patterned layout.
            self.chain.hot = 1.0;
        }
        while self.goes_on() {
            let pattern = self
                .chain
                .pick_pattern(self.random)
                .filter(|_| self.stage.progress >= lattices.seeking);
            let Some(pattern) = pattern else {
                let spent =
                    any_lattice(&lattices.tiles, self.random).and_then(|it| self.seek_pattern(it));
                self.spend(spent.unwrap_or(u64::MAX));
                continue;
            };
            let mut design = self.blank();
            pattern.paint_turned(sites.space.size(), &sites.free, &mut design.parts, self.random);
            let result =
                self.run(self.plan(Operator::Pattern, design, tuned::PATTERN_HEAT), 0).last;
            if self.chain.hot == 1.0 || problem.rank(&result) > problem.rank(&self.chain.current) {
                (self.chain.current, self.chain.hot) = (result, tuned::PATTERN_HEAT);
            }
        }
    }

    /// The torus of a good pattern, or any other.
    fn any_period(&mut self) -> Option<Torus> {
        let known = self
            .random
            .pick(&self.chain.patterns)
            .filter(|_| self.random.chance(tuned::KNOWN_TORUS));
        known.map(|it| it.torus).or_else(|| any_torus(self.problem.sites.space.size(), self.random))
    }

    /// Anneals one period, and keeps the pattern if it is among the best. Gives the effort.
    fn seek_pattern(&mut self, torus: Torus) -> Option<u64> {
        let Problem { game, sites, tuning, .. } = self.problem;
        let period = Sites::new(sites.space.period(torus)).ok()?;
        let mut state = game.state(&period.space).ok()?;

        let mut run = self.plan(Operator::Restart, Design::from(period.space.blank()), 1.0);
        (run.tiles, run.palette) = (period.free.clone(), period.palette.clone());
        run.effort = (tuned::TORUS_SWEEPS * period.free.len() as f64) as u64;
        if let Some(scale) = &self.chain.scale {
            run.temperatures.1 = scale.temperature(tuned::TORUS_HEAT);
        } else if tuning.calibrates {
            return None;
        }
        run.incumbent = None;
        game.prepare(&mut state, &mut run, self.random);
        let mix = Mix::new(tuning.moves.as_deref(), &self.chain.bandits.moves);
        let adaptation = self.chain.scale.as_ref().map(Scale::adaptation);
        let sites = (&period, period.required());
        let outcome =
            walk::anneal((game, &mut state), sites, run, (mix, 1, adaptation), self.random);
        if let Some(best) = outcome.shortlist.entries.into_iter().next() {
            let pattern = Pattern { torus, parts: best.design.parts, value: best.score.value };
            pattern.enter(&mut self.chain.patterns);
        }
        Some(outcome.effort)
    }
}
