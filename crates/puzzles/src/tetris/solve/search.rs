//! A search that owns its pieces, and is stepped a piece at a time.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use gridsmith_run::{Control, Progress, StopReason};
use gridsmith_search::Problem;

use super::game::{Game, State};
use super::method::{self, Engine};
use super::{Answer, Options, Unconfirmed, route};
use crate::tetris::evaluate::board::Placement;
use crate::tetris::evaluate::weights::Weights;
use crate::tetris::referee::judge;
use crate::tetris::rules::Pieces;

/// Days of work. A budget of which this spends next to nothing cannot pace a search.
const VAST_WORK: u64 = 1 << 40;
const NEXT_TO_NOTHING: f64 = 1e-6;

/// A search under way, by any [`Method`](super::Method). Its steps run on the current rayon pool.
///
/// Without a fixed effort it plays one game, paced to end with its budget. If the budget has no limit, or one that
/// is out of reach, it plays game after game with more effort (iterative widening), so that a stop at any time
/// leaves a whole game. With no limit at all, the last is a beam of 1,000, a depth of 4 or 32 play-outs.
///
/// ```
/// use gridsmith_puzzles::tetris::{Options, Pieces, Search};
/// use gridsmith_run::{Budget, Random};
///
/// let pieces = Pieces::random(100, &mut Random::new(1));
/// let mut search: Search<'static> = Search::new(pieces, Options::default());
/// while search.step(&Budget::work(20_000)) {}
/// assert_eq!(search.best()?.record.pieces(), 100);
/// # Ok::<(), gridsmith_puzzles::tetris::Unconfirmed>(())
/// ```
pub struct Search<'a> {
    pieces: Pieces,
    options: Options<'a>,
    game: Arc<Game<'a>>,
    engine: Engine<'a>,
    /// The number of the game under way, during iterative widening.
    pass: Option<usize>,
    /// The score and the moves of the best earlier game.
    incumbent: Option<(u32, Vec<Placement>)>,
    earlier_work: u64,
}

impl<'a> Search<'a> {
    /// A search that has placed no piece. It borrows nothing but [`Options::weights`].
    pub fn new(pieces: Pieces, options: Options<'a>) -> Self {
        let weights = options.weights.unwrap_or_else(|| Weights::shipped());
        Self::start(pieces, options, Cow::Borrowed(weights))
    }

    /// The same with `weights` that it owns, in place of any in `options`.
    pub fn with_weights(pieces: Pieces, options: Options<'a>, weights: Weights) -> Self {
        Self::start(pieces, options, Cow::Owned(weights))
    }

    fn start(pieces: Pieces, options: Options<'a>, weights: Cow<'a, Weights>) -> Self {
        let rank_weights = weights.rank_weights;
        let game = Arc::new(Game::new(pieces.scoring(), weights, rank_weights));
        // The budget is not known until the first step, which drops this game if it has a limit.
        let first = method::effort_of_pass(options, game.depth(), 0, false);
        let pass = first.filter(|_| options.effort.is_none()).map(|_| 0);
        let engine =
            method::start(game.clone(), Options { effort: options.effort.or(first), ..options });
        Self { pieces, options, game, engine, pass, incumbent: None, earlier_work: 0 }
    }

    /// Places one more piece, or backs out of a dead end. It does nothing and returns false when there is a
    /// [`stop_reason`](Self::stop_reason). Give every step the same budget.
    pub fn step(&mut self, control: &dyn Control) -> bool {
        if self.stop_reason(control).is_some() {
            return false;
        }
        if let Some(pass) = self.pass {
            if control.spent(VAST_WORK) > NEXT_TO_NOTHING {
                self.restart(None, None);
            } else if self.engine.stop_reason(control).is_some() {
                self.restart(Some(pass + 1), self.next_effort(control));
            }
        }
        self.engine.step(control)
    }

    fn next_effort(&self, control: &dyn Control) -> Option<usize> {
        let has_limit = control.spent(VAST_WORK) > 0.0;
        method::effort_of_pass(self.options, self.game.depth(), self.pass? + 1, has_limit)
    }

    fn restart(&mut self, pass: Option<usize>, effort: Option<usize>) {
        self.incumbent = Some(self.best_line());
        self.earlier_work += self.engine.progress().work;
        self.engine = method::start(self.game.clone(), Options { effort, ..self.options });
        self.pass = pass;
    }

    /// Why it can take no more steps, if it cannot: `Finished` at the last piece, `DeadEnd` if the stack
    /// reached the top before that, or else the budget's reason.
    pub fn stop_reason(&self, control: &dyn Control) -> Option<StopReason> {
        match self.engine.stop_reason(control)? {
            StopReason::Finished | StopReason::DeadEnd
                if self.game.depth() > 0 && self.next_effort(control).is_some() =>
            {
                control.stop_reason(self.progress().work)
            }
            reason => Some(reason),
        }
    }

    /// The sequence that it plays.
    pub fn pieces(&self) -> &Pieces {
        &self.pieces
    }

    /// How many pieces it has placed in the game under way.
    pub fn placed(&self) -> usize {
        self.engine.depth()
    }

    /// The boards ranked, the best score so far, and the mean score of the boards that it holds.
    pub fn progress(&self) -> Progress {
        let Progress { work, best, mean, .. } = self.engine.progress();
        let earlier = self.incumbent.as_ref().map_or(0, |(score, _)| *score);
        Progress::new(self.earlier_work + work, best.max(earlier.into()), mean)
    }

    fn best_line(&self) -> (u32, Vec<Placement>) {
        let line = self.engine.line();
        let play = |state: State, &place: &Placement| self.game.play(&state, place);
        let score = line.iter().fold(self.game.start(), play).score;
        match &self.incumbent {
            Some(earlier) if (earlier.0, earlier.1.len()) > (score, line.len()) => earlier.clone(),
            _ => (score, line),
        }
    }

    /// The best game so far, replayed by the referee. It takes time in proportion to the pieces placed.
    pub fn best(&self) -> Result<Answer, Unconfirmed> {
        let (score, line) = self.best_line();
        let claimed = u64::from(score);
        // The referee gets the text, as the game would.
        let record =
            route::record_of(&self.pieces, &line).and_then(|it| it.to_string().parse().ok());
        let answer = record.map(|record| Answer { report: judge(&self.pieces, &record), record });
        let is_confirmed = |Answer { report, .. }: &Answer| {
            report.score == claimed && report.blocked == 0 && report.locked >= line.len()
        };
        answer.filter(is_confirmed).ok_or(Unconfirmed { claimed })
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("Search");
        fields.field("method", &self.options.method).field("placed", &self.placed());
        fields.field("progress", &self.progress()).finish_non_exhaustive()
    }
}
