//! Finds a chain's [`Scale`] from the effects of sample moves.

use super::problem::Problem;
use super::scale::Scale;
use super::worker::Worker;
use crate::{Design, EMPTY, Edit, Game, Score, Threshold};

/// How many moves are sampled on a layout.
const SAMPLES: usize = 300;

impl<G: Game> Worker<'_, G> {
    /// Sets the chain's scale: at first from random layouts, and later from its own.
    pub fn calibrate(&mut self) {
        if !self.problem.tuning.calibrates {
            return;
        }
        let (mut scale, samples) = match self.chain.scale {
            Some(scale) => (scale, self.sample(&self.chain.current.design.clone())),
            None => {
                let samples = [0.5, 1.0].map(|density| self.scattered(density));
                let samples = samples.map(|design| self.sample(&design)).concat();
                (Scale::guess(&samples), samples)
            }
        };
        scale.measure_loss(&samples);
        self.chain.scale = Some(scale);
    }

    /// Random parts on this share of the free tiles.
    fn scattered(&mut self, density: f64) -> Design<G::Extra> {
        let sites = &self.problem.sites;
        let part = |_| self.random.pick(&sites.palette).filter(|_| self.random.chance(density));
        let parts: Vec<_> =
            sites.space.size().tiles().map(part).map(|it| *it.unwrap_or(&EMPTY)).collect();
        sites.space.conformed_to(&parts, sites.required()).into()
    }

    /// The scores before and after random changes of one tile, where both are valid.
    fn sample(&mut self, design: &Design<G::Extra>) -> Vec<(Score, Score)> {
        let Problem { game, sites, .. } = self.problem;
        let before = game.load(self.state, design);
        let mut try_one = || {
            let (&tile, &new) = (self.random.pick(&sites.free)?, self.random.pick(&sites.palette)?);
            let edit = Edit { tile, old: design.parts[tile.index()], new };
            if edit.old == new || !sites.space.may_stand(new, tile) || self.control.should_stop() {
                return None;
            }
            let after = game.edit(self.state, &[edit], &Threshold::ANY);
            game.undo(self.state, &[edit]);
            after.filter(|after| before.is_valid() && after.is_valid()).map(|after| (before, after))
        };
        (0..SAMPLES).filter_map(|_| try_one()).collect()
    }
}
