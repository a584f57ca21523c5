//! Evolves the few numbers that no gradient reaches, by the score of whole games.

use std::borrow::Cow;

use gridsmith_evolve::{Context, Genome, Replacement, Selection, Settings};
use gridsmith_search::Search;

use super::learner::LENGTH;
use crate::tetris::evaluate::weights::{Balance, Weights};
use crate::tetris::rules::Pieces;
use crate::tetris::solve::{game::Game, method};

const POPULATION: usize = 8;
/// The pieces of one game.
pub const PIECES: usize = 8 * LENGTH;
/// The lessons that one generation counts for.
pub const LESSONS: u64 = (POPULATION * PIECES / LENGTH) as u64;
const WIDTH: usize = 150;
/// How far one mutation may move each gene.
const REACH: [f64; 4] = [80.0, 60.0, 2000.0, 80.0];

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

pub fn mean(balances: impl Iterator<Item = Balance> + Clone) -> Option<Balance> {
    let count = i32::try_from(balances.clone().count()).ok().filter(|&count| count > 0)?;
    let total = |gene: usize| balances.clone().map(|it| i32::from(it.genes()[gene])).sum::<i32>();
    Some(Balance::from_genes(std::array::from_fn(|gene| (total(gene) / count) as i16)))
}

impl<'a> Genome<Trial<'a>> for Balance {
    type Fitness = u32;
    type Scratch = ();

    fn scratch(_: &Trial) {}

    fn random(cx: &mut Context<Trial<'a>>) -> Self {
        let mut balance = cx.problem.weights.balance;
        balance.mutate(cx);
        balance
    }

    fn cross(&mut self, mate: &Self, _: &mut Context<Trial>) {
        *self = mean([*self, *mate].into_iter()).unwrap_or(*self);
    }

    fn mutate(&mut self, cx: &mut Context<Trial>) {
        let mut genes = self.genes();
        for (gene, reach) in genes.iter_mut().zip(REACH) {
            *gene = gene.saturating_add((reach * (cx.random.unit() - cx.random.unit())) as i16);
        }
        *self = Self::from_genes(genes);
    }

    fn fitness(&self, cx: &mut Context<Trial>) -> u32 {
        let game = Game::new(cx.problem.pieces.kinds(), Cow::Borrowed(cx.problem.weights), *self);
        let mut search = method::beam(*self).with_width(WIDTH).start(&game);
        while !cx.control.should_stop() && search.step(&gridsmith_run::Budget::unlimited()) {}
        search.leader().score
    }
}
