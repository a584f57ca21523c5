//! Sets the search engine up for each [`Method`].

use std::sync::Arc;

use gridsmith_search::{Beam, Greedy, LookAhead, MonteCarlo, Problem, Search};

use super::game::Game;
use super::{Method, Options};
use crate::tetris::evaluate::weights::RankWeights;
use crate::tetris::parameters::search::{
    BEAM_SHORTLIST, HORIZON, NOISE, RETREAT_GAMES, RETREAT_MIN_PIECES, RETREAT_MIN_WORK, SHORTLIST,
};

const MAX_WIDTH: usize = 1 << 18;
/// Address space, with the slack of growing vectors: for the weights and the threads, for each piece's tables and
/// its part of the record, and for each board of a beam with its children and its history.
const FIXED_BYTES: u64 = 100 << 20;
const BYTES_PER_PIECE: u64 = 800;
const BYTES_PER_BOARD: u64 = 1600;

pub type Engine<'a> = Box<dyn Search<Game<'a>> + Send + Sync + 'a>;

pub fn bytes(pieces: usize, width: usize) -> u64 {
    let beam = BYTES_PER_BOARD.saturating_mul(width as u64);
    beam.saturating_add(FIXED_BYTES + BYTES_PER_PIECE * pieces as u64)
}

fn max_width(pieces: usize, memory: Option<u64>) -> usize {
    let spare = memory.unwrap_or(u64::MAX).saturating_sub(bytes(pieces, 0));
    (spare / 2 / BYTES_PER_BOARD).clamp(8, MAX_WIDTH as u64) as usize
}

pub fn beam(rank_weights: RankWeights) -> Beam {
    Beam::default()
        .with_family_share(f64::from(rank_weights.family_share) / 1000.0)
        .with_shortlist_factor(BEAM_SHORTLIST as f64)
}

/// The effort of each game that is played under a budget with no limit, about four times the work of the one
/// before. The first takes a fraction of a second, and the last is the engine's default unless `is_endless`.
pub fn effort_of_pass(
    options: Options,
    pieces: usize,
    pass: usize,
    is_endless: bool,
) -> Option<usize> {
    let (effort, default, most) = match options.method {
        Method::Greedy => return None,
        Method::LookAhead => (3 + pass, 4, 24),
        Method::MonteCarlo => (2 << (2 * pass), 32, 1 << 24),
        Method::Beam => {
            ((1000 << (2 * pass)) / 64, 1000, max_width(pieces, options.memory).max(15))
        }
    };
    (effort <= most && (is_endless || effort <= default)).then_some(effort)
}

/// A search that paces itself is bounded by its budget. One of a fixed effort needs a bound of its own: on a
/// sequence that cannot be finished, each piece gained would earn another round of ever wider retreats.
fn retreat_work(method: Method, effort: usize, pieces: usize) -> u64 {
    let per_piece = match method {
        Method::Greedy | Method::Beam => effort.saturating_mul(BEAM_SHORTLIST),
        Method::LookAhead => {
            3_usize.saturating_pow(effort.min(64) as u32).saturating_mul(SHORTLIST) / 2
        }
        Method::MonteCarlo => effort.saturating_mul(SHORTLIST * HORIZON / 2),
    };
    let pieces = pieces.max(RETREAT_MIN_PIECES) as u64;
    (per_piece as u64).max(RETREAT_MIN_WORK).saturating_mul(RETREAT_GAMES * pieces)
}

pub fn start<'a>(game: Arc<Game<'a>>, options: Options) -> Engine<'a> {
    let Options { method, effort, seed, memory, .. } = options;
    let retreats = effort.map_or(u64::MAX, |effort| retreat_work(method, effort, game.depth()));
    match method {
        Method::Greedy => Box::new(Greedy::default().start_owning(game)),
        Method::LookAhead => {
            let tree = LookAhead::default().with_shortlist(SHORTLIST).with_retreat_work(retreats);
            Box::new(effort.map_or(tree, |depth| tree.with_depth(depth)).start_owning(game))
        }
        Method::MonteCarlo => {
            let sampler = MonteCarlo::default()
                .with_shortlist(SHORTLIST)
                .with_horizon(HORIZON)
                .with_noise(NOISE)
                .with_seed(seed)
                .with_retreat_work(retreats);
            Box::new(
                effort.map_or(sampler, |count| sampler.with_play_outs(count)).start_owning(game),
            )
        }
        Method::Beam => {
            let beam = beam(game.weights().rank_weights)
                .with_max_width(max_width(game.depth(), memory))
                .with_retreat_work(retreats);
            Box::new(effort.map_or(beam, |width| beam.with_width(width)).start_owning(game))
        }
    }
}
