//! The weights in floating point, as they are learned.

use std::borrow::Cow;

use fearless_simd::{Level, dispatch};
use gridsmith_run::Random;
use gridsmith_search::Beam;

use super::episode;
use super::table::Table;
use super::trainer::Trainer;
use crate::tetris::evaluate::network::Network;
use crate::tetris::evaluate::promise::PROMISES;
use crate::tetris::evaluate::weights::{PROMISE_UNIT, RankWeights, Weights};
use crate::tetris::parameters::training::{
    EPISODE_FAMILY_SHARE, EPISODE_PIECES, EPISODE_WIDTH, UNPLAYED_PIECES,
};
use crate::tetris::parameters::value::OPENING;
use crate::tetris::rules::Pieces;
use crate::tetris::solve::game::Game;

#[derive(Clone)]
pub struct Learner {
    table: Table,
    promises: Vec<f32>,
    /// The same, rounded, as of the last [`round`](Self::round).
    weights: Weights,
}

impl Learner {
    pub fn new(random: &mut Random) -> Self {
        Self {
            table: Table::first_guess(random),
            promises: vec![0.0; PROMISES],
            weights: Weights {
                network: Network::zero(),
                promises: vec![0; PROMISES],
                rank_weights: RankWeights::EVEN,
            },
        }
    }

    /// The weights as a search uses them.
    pub fn round(&mut self) -> &Weights {
        self.table.round_into(&mut self.weights.network);
        let pairs = self.weights.promises.iter_mut().zip(&self.promises);
        pairs.for_each(|(to, from)| *to = (from / PROMISE_UNIT) as i16);
        &self.weights
    }

    /// The weights with which the last episode was played.
    pub fn last_used(&self) -> &Weights {
        &self.weights
    }

    /// Parameter averaging: both become their mean.
    pub fn average_with(&mut self, other: &mut Self) {
        self.table.average_with(&mut other.table);
        for (mine, theirs) in self.promises.iter_mut().zip(&mut other.promises) {
            *mine = (*mine + *theirs) / 2.0;
            *theirs = *mine;
        }
    }

    /// Plays one random game and learns from it, at `rate` times the full learning rate. Returns the score of
    /// its last four fifths, for each piece.
    pub fn train(&mut self, rate: f32, random: &mut Random) -> f64 {
        let pieces = Pieces::random(EPISODE_PIECES + UNPLAYED_PIECES, random);
        self.round();
        let (pieces, Self { table, promises, weights }) = (pieces.kinds(), self);
        let game =
            &Game::first_moves(pieces, EPISODE_PIECES, Cow::Borrowed(weights), RankWeights::EVEN);
        let layers = episode::play(
            game,
            Beam::default().with_width(EPISODE_WIDTH).with_family_share(EPISODE_FAMILY_SHARE),
        );
        let (trainer, after_opening) =
            (Trainer { pieces, game, rate }, layers.get(OPENING as usize..).unwrap_or(&[]));
        dispatch!(Level::new(), _ => trainer.fit_network(table, after_opening, random));
        layers.iter().for_each(|layer| trainer.fit_promises(promises, layer));
        table.decay();
        let score_at = |number: usize| {
            layers.get(number).or(layers.last()).map_or(0.0, |layer| {
                f64::from(layer.states[0].score) + 35.0 * f64::from(layer.states[0].board.cells)
            })
        };
        (score_at(EPISODE_PIECES) - score_at(EPISODE_PIECES / 5))
            / (EPISODE_PIECES - 1 - EPISODE_PIECES / 5) as f64
    }
}
