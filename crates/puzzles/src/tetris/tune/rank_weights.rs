//! Evolves the few numbers that no gradient reaches, by the score of whole games.

use std::borrow::Cow;

use gridsmith_evolve::{Context, Genome, Replacement, Selection, Settings};
use gridsmith_search::Search;

use crate::tetris::evaluate::weights::{RankWeights, Weights};
use crate::tetris::parameters::evolution::{MUTATION_STEPS, POPULATION, TRIAL_PIECES, TRIAL_WIDTH};
use crate::tetris::parameters::training::EPISODE_PIECES;
use crate::tetris::rules::Pieces;
use crate::tetris::solve::{game::Game, method};

/// The episodes that one generation counts for.
pub const EPISODES: u64 = (POPULATION * TRIAL_PIECES / EPISODE_PIECES) as u64;

/// One generation's test. Its members all play the same pieces, so that luck with those cancels.
pub struct Trial<'a> {
    pub weights: &'a Weights,
    pub pieces: Pieces,
}

/// A score is noisy, so no member is kept on the strength of one.
pub fn settings(seed: u64) -> Settings {
    Settings::default()
        .with_seed(seed)
        .with_population(POPULATION)
        .with_selection(Selection::Rank { pressure: 3.0 })
        .with_replacement(Replacement::Generational { elites: 0 })
}

pub fn mean(members: impl Iterator<Item = RankWeights> + Clone) -> Option<RankWeights> {
    let count = i32::try_from(members.clone().count()).ok().filter(|&count| count > 0)?;
    let total = |gene: usize| members.clone().map(|it| i32::from(it.genes()[gene])).sum::<i32>();
    Some(RankWeights::from_genes(std::array::from_fn(|gene| (total(gene) / count) as i16)))
}

impl<'a> Genome<Trial<'a>> for RankWeights {
    type Fitness = u32;
    type Scratch = ();

    fn scratch(_: &Trial) {}

    fn random(cx: &mut Context<Trial<'a>>) -> Self {
        let mut rank_weights = cx.problem.weights.rank_weights;
        rank_weights.mutate(cx);
        rank_weights
    }

    fn cross(&mut self, mate: &Self, _: &mut Context<Trial>) {
        *self = mean([*self, *mate].into_iter()).unwrap_or(*self);
    }

    fn mutate(&mut self, cx: &mut Context<Trial>) {
        let mut genes = self.genes();
        for (gene, step) in genes.iter_mut().zip(MUTATION_STEPS) {
            *gene = gene.saturating_add((step * (cx.random.unit() - cx.random.unit())) as i16);
        }
        *self = Self::from_genes(genes);
    }

    fn fitness(&self, cx: &mut Context<Trial>) -> u32 {
        let game = Game::new(cx.problem.pieces.kinds(), Cow::Borrowed(cx.problem.weights), *self);
        let mut search = method::beam(*self).with_width(TRIAL_WIDTH).start(&game);
        while !cx.control.should_stop() && search.step(&gridsmith_run::Budget::unlimited()) {}
        search.leader().score
    }
}
