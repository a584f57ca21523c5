//! The weights in floating point, as they are learned.

use std::borrow::Cow;

use fearless_simd::{Level, dispatch};
use gridsmith_run::Random;
use gridsmith_search::Beam;

use super::course::Course;
use super::lesson;
use super::table::Table;
use crate::tetris::evaluate::network::Network;
use crate::tetris::evaluate::promise::PROMISES;
use crate::tetris::evaluate::weights::{Balance, FINE, Weights};
use crate::tetris::rules::Pieces;
use crate::tetris::solve::game::{Game, OPENING};

/// The pieces of one lesson.
pub const LENGTH: usize = 500;
/// More pieces follow, unplayed, so that no lesson is about an ending.
const UNPLAYED: usize = 100;
/// The beam that plays a lesson.
const WIDTH: usize = 56;
const FAMILY_SHARE: f64 = 0.35;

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
                balance: Balance::EVEN,
            },
        }
    }

    /// The weights as a search uses them.
    pub fn round(&mut self) -> &Weights {
        self.table.round_into(&mut self.weights.network);
        let pairs = self.weights.promises.iter_mut().zip(&self.promises);
        pairs.for_each(|(to, from)| *to = (from / FINE) as i16);
        &self.weights
    }

    /// The weights with which the last lesson was played.
    pub fn last_used(&self) -> &Weights {
        &self.weights
    }

    /// Both become their mean.
    pub fn meet(&mut self, other: &mut Self) {
        self.table.meet(&mut other.table);
        for (mine, theirs) in self.promises.iter_mut().zip(&mut other.promises) {
            *mine = (*mine + *theirs) / 2.0;
            *theirs = *mine;
        }
    }

    /// Plays one random game and learns from it, at `rate` times the full pace. Returns the score of
    /// its last four fifths, for each piece.
    pub fn study(&mut self, rate: f32, random: &mut Random) -> f64 {
        let pieces = Pieces::random(LENGTH + UNPLAYED, random);
        self.round();
        let (pieces, Self { table, promises, weights }) = (pieces.kinds(), self);
        let game = &Game::first_moves(pieces, LENGTH, Cow::Borrowed(weights), Balance::EVEN);
        let layers =
            lesson::play(game, Beam::default().with_width(WIDTH).with_family_share(FAMILY_SHARE));
        let (course, taught) =
            (Course { pieces, game, rate }, layers.get(OPENING as usize..).unwrap_or(&[]));
        dispatch!(Level::new(), _ => course.teach_network(table, taught, random));
        layers.iter().for_each(|layer| course.teach_promises(promises, layer));
        table.fade();
        let score_at = |number: usize| {
            layers.get(number).or(layers.last()).map_or(0.0, |layer| {
                f64::from(layer.states[0].score) + 35.0 * f64::from(layer.states[0].board.cells)
            })
        };
        (score_at(LENGTH) - score_at(LENGTH / 5)) / (LENGTH - 1 - LENGTH / 5) as f64
    }
}
