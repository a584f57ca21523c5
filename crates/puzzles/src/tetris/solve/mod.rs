//! The search for the highest score.

pub(super) mod game;
mod route;

use gridsmith_run::Control;
use gridsmith_search::{Beam, Greedy, LookAhead, MonteCarlo, Problem, Search};

use self::game::{Game, State};
use super::evaluate::board::Place;
use super::evaluate::weights::{Balance, Weights};
use super::format::Record;
use super::referee::{Report, judge};
use super::rules::Pieces;
use crate::builders::builders;

/// The beam ranks this many moves for each board that it keeps.
const BEAM_SHORTLIST: f64 = 5.0;
/// The other methods rank this many moves of each board.
const SHORTLIST: usize = 8;

/// An algorithm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The best place for each piece by itself. It seldom finishes the game.
    Greedy,
    /// A depth-first search over the best three places. Its effort is the pieces that it looks at.
    LookAhead,
    /// Randomised play-outs. Its effort is their number for each piece.
    MonteCarlo,
    /// Many boards side by side. Its effort is their number, the width.
    #[default]
    Beam,
}

/// All that decides the course of a search, besides its pieces and its budget.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options<'a> {
    /// The algorithm.
    pub method: Method,
    /// Fixes the [method's effort](Method). Without it, the search paces itself to use the budget.
    pub effort: Option<usize>,
    /// Fixes the random choices of [`Method::MonteCarlo`]. The others make none.
    pub seed: u64,
    /// A value function in place of the shipped one.
    pub weights: Option<&'a Weights>,
}

impl<'a> Options<'a> {
    builders!(with_method(method: Method), with_effort(effort: usize), with_seed(seed: u64), with_weights(weights: &'a Weights));
}

/// A record that has passed the referee.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// What to paste into the game.
    pub record: Record,
    /// How it plays.
    pub report: Report,
}

/// The referee does not confirm what the search found. This is a bug in this crate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the referee does not confirm the search's score of {claimed}; please report this bug")]
#[non_exhaustive]
pub struct Unconfirmed {
    /// The search's score.
    pub claimed: u64,
}

/// A search under way, as its watcher sees it.
pub struct Standing<'a, 'game> {
    pieces: &'a Pieces,
    game: &'a Game<'game>,
    search: &'a dyn Search<Game<'game>>,
}

impl Standing<'_, '_> {
    /// How many pieces it has placed.
    pub fn placed(&self) -> usize {
        self.search.depth()
    }

    /// The best game so far. It takes time in proportion to the pieces placed.
    pub fn answer(&self) -> Result<Answer, Unconfirmed> {
        let line = self.search.line();
        let play = |state: State, &place: &Place| self.game.play(&state, place);
        let claimed = line.iter().fold(self.game.start(), play).score.into();
        // The referee gets the text, as the game would.
        let record =
            route::record_of(self.pieces, &line).and_then(|it| it.to_string().parse().ok());
        let answer = record.map(|record| Answer { report: judge(self.pieces, &record), record });
        let is_confirmed = |Answer { report, .. }: &Answer| {
            report.score == claimed && report.blocked == 0 && report.locked >= line.len()
        };
        answer.filter(is_confirmed).ok_or(Unconfirmed { claimed })
    }
}

pub(super) fn beam(balance: Balance) -> Beam {
    Beam::default()
        .with_family_share(f64::from(balance.family_share) / 1000.0)
        .with_shortlist_factor(BEAM_SHORTLIST)
}

fn start<'a>(game: &'a Game, options: Options, balance: Balance) -> Box<dyn Search<Game<'a>> + 'a> {
    let effort = options.effort.into_iter();
    match options.method {
        Method::Greedy => Box::new(Greedy::default().start(game)),
        Method::LookAhead => {
            let settings = LookAhead::default().with_shortlist(SHORTLIST);
            Box::new(effort.fold(settings, LookAhead::with_depth).start(game))
        }
        Method::MonteCarlo => {
            let settings =
                MonteCarlo::default().with_shortlist(SHORTLIST).with_horizon(20).with_noise(25.0);
            Box::new(
                effort
                    .fold(settings.with_seed(options.seed), MonteCarlo::with_play_outs)
                    .start(game),
            )
        }
        Method::Beam => Box::new(effort.fold(beam(balance), Beam::with_width).start(game)),
    }
}

/// Plays `pieces` on the current rayon pool. If `control` stops it early, the answer is the game so far.
pub fn solve(
    pieces: &Pieces,
    options: Options,
    control: &dyn Control,
) -> Result<Answer, Unconfirmed> {
    solve_watched(pieces, options, control, |_| {})
}

/// Like [`solve`], and shows the search to `watch` after each piece.
pub fn solve_watched(
    pieces: &Pieces,
    options: Options,
    control: &dyn Control,
    mut watch: impl FnMut(&Standing),
) -> Result<Answer, Unconfirmed> {
    let weights = options.weights.unwrap_or_else(|| Weights::shipped());
    let game = &Game::new(pieces.scoring(), weights, weights.balance);
    let mut search = start(game, options, weights.balance);
    while search.step(control) {
        control.report(search.progress());
        watch(&Standing { pieces, game, search: &*search });
    }
    Standing { pieces, game, search: &*search }.answer()
}
