//! The last phase of an epoch: large-neighbourhood search. One region at a time is perturbed and annealed, and the
//! result is kept if the whole layout is no worse for it.

use gridsmith_grid::Tile;

use super::worker::Worker;
use crate::region::{Region, geometric, log_uniform};
use crate::tuned;
use crate::{Design, Game, Operator};

/// The ranges of a region's radius and of its heat are each cut into this many choices.
const LEVELS: usize = 4;

impl<G: Game> Worker<'_, G> {
    pub fn refine(&mut self, is_first: bool, donor: Option<Design<G::Extra>>) {
        let problem = self.problem;
        if is_first
            && let Some(best) = &self.chain.best
            && problem.rank(best) > problem.rank(&self.chain.current)
        {
            self.chain.current = best.clone();
        }
        if is_first || self.chain.is_stale {
            self.polish();
        }
        while self.goes_on() {
            self.try_region(donor.as_ref());
        }
    }

    /// Frees the layout of any symmetry that is not required, and scores it afresh.
    fn polish(&mut self) {
        let mut run =
            self.plan(Operator::Polish, self.chain.current.design.clone(), tuned::POLISH_HEAT);
        run.effort = run.effort.min(self.problem.tuning.slice);
        let ending = self.run(run, 0);
        (self.chain.current, self.chain.is_stale) = (self.better(ending), false);
    }

    fn try_region(&mut self, donor: Option<&Design<G::Extra>>) {
        let (problem, bandits) = (self.problem, &self.chain.bandits);
        let (sites, tuning, current) =
            (&problem.sites, &problem.tuning, &self.chain.current.design);
        let differs = |tile: &Tile| {
            donor.is_some_and(|it| it.parts[tile.index()] != current.parts[tile.index()])
        };
        let differing: Vec<Tile> = sites.free.iter().copied().filter(differs).collect();
        let prior = |&(operator, weight): &(Operator, f64)| match operator {
            Operator::Splice if differing.is_empty() => 0.0,
            Operator::Pattern if self.chain.patterns.is_empty() => 0.0,
            _ => weight,
        };
        let choice = bandits.operators.choose(tuning.operators.iter().map(prior), self.random);
        let operator = tuning.operators.get(choice).map_or(Operator::Reheat, |it| it.0);
        let levels =
            [&bandits.radii, &bandits.heats].map(|it| it.choose_among(LEVELS, self.random));
        let [size, heat] = levels.map(|level| (level as f64 + self.random.unit()) / LEVELS as f64);

        let centre = match operator {
            Operator::Splice => self.random.pick(&differing).copied(),
            _ => problem.game.focus(self.state, current, self.random),
        };
        let centre = centre.or_else(|| self.random.pick(&sites.free).copied());
        let Some(centre) = centre.or(sites.space.size().tile_at(0)) else { return };
        let radius = geometric(tuning.radius, size);
        let region = Region::around(sites.space.size(), centre, radius, self.random);
        let design = self.perturbed(operator, region, donor);

        let mut run = self.plan(operator, design, heat * tuned::REGION_HEAT);
        if operator != Operator::Restart {
            // The tiles just outside have to adjust to what was changed.
            let rim = usize::from(operator != Operator::Reheat);
            run.tiles =
                region.grown(rim).tiles().filter(|&tile| sites.space.is_free(tile)).collect();
        }
        let sweeps = tuned::REGION_SWEEPS * (0.3 + heat) * log_uniform((1.0, 10.0), self.random);
        run.effort =
            ((sweeps * run.tiles.len() as f64) as u64).min(run.effort.max(tuning.slice / 4));
        let scale = self.chain.scale.filter(|it| it.is_constrained && run.before.is_feasible());
        let targeting =
            scale.map(|scale| (scale, self.chain.bandits.targets.choose_among(2, self.random)));
        if let Some((scale, 1)) = targeting {
            run.target = scale.target(run.before.value, self.random);
        }
        let ending = self.run(run, 0);
        let (effort, result) = (ending.effort, self.better(ending));

        let (new, old) = (problem.rank(&result), problem.rank(&self.chain.current));
        let (bandits, reward) = (&mut self.chain.bandits, f64::from(new > old));
        if tuning.calibrates {
            bandits.operators.record(choice, reward, effort);
            bandits.radii.record(levels[0], reward, effort);
            bandits.heats.record(levels[1], reward, effort);
            targeting.into_iter().for_each(|(_, it)| bandits.targets.record(it, reward, effort));
        }
        if new >= old {
            self.chain.current = result;
        }
    }

    /// The chain's design after `operator`.
    fn perturbed(
        &mut self,
        operator: Operator,
        region: Region,
        donor: Option<&Design<G::Extra>>,
    ) -> Design<G::Extra> {
        let sites = &self.problem.sites;
        let (mut design, tiles) =
            (self.chain.current.design.clone(), region.tiles().collect::<Vec<_>>());
        match (operator, donor) {
            (Operator::Restart, _) => design = self.blank(),
            (Operator::Splice, Some(donor)) => {
                self.problem.game.splice(&mut design, donor, &tiles);
            }
            (Operator::Scramble, _) => {
                let share = 0.5 * self.random.unit();
                for tile in &tiles {
                    if let Some(&part) =
                        self.random.pick(&sites.palette).filter(|_| self.random.chance(share))
                    {
                        design.parts[tile.index()] = part;
                    }
                }
            }
            (Operator::Copy, _) => {
                let flips = [(); 3].map(|()| self.random.chance(0.25));
                for (to, from) in tiles.iter().zip(region.moved(self.random).mirrored(flips)) {
                    design.parts[to.index()] = self.chain.current.design.parts[from.index()];
                }
            }
            (Operator::Pattern, _) => {
                if let Some(pattern) = self.chain.pick_pattern(self.random) {
                    pattern.paint(sites.space.size(), &tiles, &mut design.parts, self.random);
                }
            }
            _ => {}
        }
        // Under a required mirror an orbit follows its first tile, which may be outside the region.
        for &tile in &tiles {
            let part = design.parts[tile.index()];
            sites.required().of(tile).iter().for_each(|image| design.parts[image.index()] = part);
        }
        design
    }
}
