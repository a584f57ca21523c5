//! Tetris as the search engine sees it.

use std::borrow::Cow;

use fearless_simd::{Level, dispatch};
use gridsmith_search::Problem;

use crate::tetris::evaluate::board::{Board, Placement};
use crate::tetris::evaluate::counts::{self, Outlook, TENS};
use crate::tetris::evaluate::features;
use crate::tetris::evaluate::network::Context;
use crate::tetris::evaluate::promise::{Offer, for_each_offer};
use crate::tetris::evaluate::weights::{PROMISE_UNIT, RankWeights, Weights};
use crate::tetris::parameters::value::{ENDING, FOUNDATION, FOUNDATION_PENALTY, OPENING};
use crate::tetris::rules::{Kind, MULTIPLIER, Piece};

#[derive(Clone, Copy, Debug)]
pub struct State {
    pub board: Board,
    /// The number of the next piece.
    pub number: u32,
    pub score: u32,
}

/// What all boards with one number of cells share before one piece.
#[derive(Clone, Copy)]
pub struct Count {
    pub value: i32,
    pub features: [u16; 3],
}

/// What all boards share before one piece.
struct Stage {
    context: Context,
    counts: [Count; TENS],
    /// The weight of the network's value, in 1024ths.
    network_weight: i32,
    foundation_penalty: i32,
}

pub struct Game<'a> {
    pieces: Vec<Kind>,
    depth: usize,
    weights: Cow<'a, Weights>,
    stages: Vec<Stage>,
    level: Level,
}

impl<'a> Game<'a> {
    /// A game of `pieces`, all of which can score.
    pub fn new(pieces: &[Kind], weights: Cow<'a, Weights>, rank_weights: RankWeights) -> Self {
        Self::first_moves(pieces, pieces.len(), weights, rank_weights)
    }

    /// The first `depth` moves of such a game.
    pub fn first_moves(
        pieces: &[Kind],
        depth: usize,
        weights: Cow<'a, Weights>,
        rank_weights: RankWeights,
    ) -> Self {
        let [network_share, count_share, cell_value, _] =
            rank_weights.genes().map(|gene| f32::from(gene) / 1000.0);
        let stage = |(number, outlooks): (usize, &[Outlook; TENS])| {
            let coming = &pieces[number..];
            let fading = coming.len().min(ENDING) as f32 / ENDING as f32;
            let count = |tens: usize| {
                let (cells, outlook) = (counts::cells_at(number, tens), &outlooks[tens]);
                Count {
                    value: (count_share * outlook.value + fading * cell_value * cells as f32)
                        as i32,
                    features: features::of_count(cells, coming, outlook),
                }
            };
            Stage {
                context: weights.network.context(|add| features::of_pieces(coming, number, add)),
                counts: std::array::from_fn(count),
                network_weight: (1024.0 * fading * network_share) as i32,
                foundation_penalty: (fading * FOUNDATION_PENALTY) as i32,
            }
        };
        let stages = counts::outlooks(pieces)[..=depth].iter().enumerate().map(stage).collect();
        Self { pieces: pieces.to_vec(), depth, weights, stages, level: Level::new() }
    }

    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// The piece that `state` has to place, where it appears.
    #[inline(always)]
    pub fn piece(&self, state: &State) -> Piece {
        Piece::spawn(self.pieces[state.number as usize], state.number as usize)
    }

    #[inline(always)]
    pub fn count(&self, state: &State) -> Count {
        self.stages[state.number as usize].counts[usize::from(state.board.cells) / 10]
    }

    /// The part of a rank that is not the network's.
    #[inline(always)]
    pub fn base_rank(&self, state: &State) -> i32 {
        let unclean = i32::from(state.board.base.saturating_sub(FOUNDATION));
        state.score as i32 + self.count(state).value
            - unclean * self.stages[state.number as usize].foundation_penalty
    }

    /// By rows cleared, what a move does to the score and to the value of the count.
    #[inline(always)]
    pub fn base_gains(&self, state: &State) -> [i32; 5] {
        let (cells, before) = (usize::from(state.board.cells) + 4, self.count(state).value);
        let next = &self.stages[state.number as usize + 1].counts;
        std::array::from_fn(|rows| {
            let after = next[(cells / 10).saturating_sub(rows).min(TENS - 1)].value;
            cells as i32 * MULTIPLIER[rows] as i32 + after - before
        })
    }
}

impl Problem for Game<'_> {
    type State = State;
    type Move = Placement;

    fn start(&self) -> State {
        State { board: Board::EMPTY, number: 0, score: 0 }
    }

    fn depth(&self) -> usize {
        self.depth
    }

    #[inline(always)]
    fn moves(&self, state: &State, mut offer: impl FnMut(Placement, i32)) {
        let (gains, promises) = (self.base_gains(state), &self.weights.promises[..]);
        // The bit instructions that come with the vector ones help here.
        dispatch!(self.level, _ => for_each_offer(
            &state.board,
            self.piece(state),
            #[inline(always)]
            |Offer { place, rows, entries }| {
                let guess: i32 = entries.iter().map(|&entry| i32::from(promises[entry])).sum();
                offer(place, gains[rows] + guess / (1.0 / PROMISE_UNIT) as i32);
            },
        ));
    }

    #[inline(always)]
    fn play(&self, state: &State, place: Placement) -> State {
        let mut board = state.board;
        let rows = board.lock(self.pieces[state.number as usize], place);
        let points = (u32::from(state.board.cells) + 4) * MULTIPLIER[rows];
        State { board, number: state.number + 1, score: state.score + points }
    }

    #[inline(always)]
    fn rank(&self, state: &State) -> i32 {
        let (stage, count) = (&self.stages[state.number as usize], self.count(state));
        let value = if state.number < OPENING {
            features::guess_value(&state.board)
        } else {
            self.weights.network.value(self.level, &state.board, &stage.context, count.features)
        };
        self.base_rank(state) + ((i64::from(value) * i64::from(stage.network_weight)) >> 10) as i32
    }

    #[inline(always)]
    fn key(&self, state: &State) -> Option<u64> {
        Some(state.board.hash())
    }

    fn family(&self, state: &State) -> u8 {
        state.board.cells
    }

    fn score(&self, state: &State) -> f64 {
        state.score.into()
    }
}
