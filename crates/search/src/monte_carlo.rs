//! Monte Carlo search: randomised play-outs, of which the best so far is followed.

use std::fmt::Debug;
use std::ops::Deref;

use gridsmith_run::Random;

use crate::expander::Expander;
use crate::retreat::Retreat;
use crate::walk::{LineValue, Policy, Turn, Walk};
use crate::{Problem, Search, workers};

/// The play-outs where neither the caller nor a budget sets their number.
const USUAL_PLAY_OUTS: usize = 32;
/// Play-outs come in rounds, each of which builds on the best of those before.
const ROUNDS: usize = 4;

/// Plays on with moves that are greedy but for some noise, and takes the first move of the best
/// play-out. That play-out is kept, and later ones branch off it.
///
/// These are its settings. A value out of range counts as the nearest in range.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(default, deny_unknown_fields))]
#[must_use]
pub struct MonteCarlo {
    play_outs: Option<usize>,
    horizon: usize,
    noise: f64,
    shortlist: Option<usize>,
    seed: u64,
    retreats: u32,
    retreat_work: Option<u64>,
}

impl Default for MonteCarlo {
    fn default() -> Self {
        Self {
            play_outs: None,
            horizon: 16,
            noise: 1.0,
            shortlist: None,
            seed: 1,
            retreats: 100,
            retreat_work: None,
        }
    }
}

impl MonteCarlo {
    /// Makes `count` play-outs at each step. By default the budget decides, or 32 if it has no limit.
    pub fn with_play_outs(self, count: usize) -> Self {
        Self { play_outs: Some(count), ..self }
    }

    /// Ends a play-out after `moves`: 16 by default, and at least 1.
    pub fn with_horizon(self, moves: usize) -> Self {
        Self { horizon: moves, ..self }
    }

    /// Adds exponential noise of this mean to each rank that a play-out weighs: 1 by default.
    pub fn with_noise(self, mean: f64) -> Self {
        Self { noise: mean, ..self }
    }

    /// Ranks only the `count` most promising moves of each state. By default all are ranked.
    pub fn with_shortlist(self, count: usize) -> Self {
        Self { shortlist: Some(count), ..self }
    }

    /// Fixes every random choice: 1 by default.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Backs out of one dead end at most `count` times before it gives up: 100 by default.
    pub fn with_retreats(self, count: u32) -> Self {
        Self { retreats: count, ..self }
    }

    /// Gives up once all retreats together have ranked this many `states`. By default there is no limit, and
    /// each move gained earns a new set of retreats, which is slow on a problem that has no whole line.
    pub fn with_retreat_work(self, states: u64) -> Self {
        Self { retreat_work: Some(states), ..self }
    }

    /// A search that has made no move yet. A step expands at most `play_outs * horizon` states,
    /// shared among the threads.
    pub fn start<P: Problem>(self, problem: &P) -> impl Search<P> + Debug + Send + Sync {
        self.start_owning(problem)
    }

    /// Like [`start`](Self::start), for a problem in a `Box` or an `Arc`, which the search then holds.
    pub fn start_owning<P: Problem, H: Deref<Target = P> + Send + Sync>(
        self,
        problem: H,
    ) -> impl Search<P> + Debug + Send + Sync {
        let settings = Self {
            play_outs: self.play_outs.map(|count| count.max(1)),
            horizon: self.horizon.max(1),
            noise: self.noise.max(0.0),
            ..self
        };
        let sampler =
            Sampler { settings, plan: Vec::new(), workers: Vec::new(), rounds: 0, peak_work: 1.0 };
        Walk::new(problem, sampler, Retreat::new(self.retreats, self.retreat_work))
    }
}

struct Sampler<P: Problem> {
    settings: MonteCarlo,
    /// The best play-out from the walk's state.
    plan: Vec<P::Move>,
    workers: Vec<Worker<P>>,
    rounds: u64,
    /// The most work for each play-out in a recent turn. The latest would be too low near a dead end.
    peak_work: f64,
}

/// One thread's share of a round.
struct Worker<P: Problem> {
    expander: Expander<P>,
    trial: Vec<P::Move>,
    best_line: Vec<P::Move>,
    /// With the play-out's number, so that ties do not depend on who played it.
    best: Option<(LineValue, usize)>,
    work: u64,
}

impl<P: Problem> Worker<P> {
    fn new() -> Self {
        let expander = Expander::default();
        Self { expander, trial: Vec::new(), best_line: Vec::new(), best: None, work: 0 }
    }

    /// Follows `prefix`, and goes on by itself to the horizon.
    fn play_out(
        &mut self,
        settings: &MonteCarlo,
        turn: &Turn<P>,
        prefix: &[P::Move],
        random: &mut Random,
    ) -> LineValue {
        let problem = turn.problem;
        self.trial.clear();
        self.trial.extend(prefix);
        let mut state =
            prefix.iter().fold(turn.state.clone(), |state, &choice| problem.play(&state, choice));
        let horizon = settings.horizon.min(turn.remaining);
        while self.trial.len() < horizon && !problem.is_goal(&state) && !problem.is_end(&state) {
            self.work += self.expander.expand(problem, &state, settings.shortlist);
            let children = self.expander.children.iter();
            let noisy = children.map(|child| {
                (f64::from(child.rank) + settings.noise * random.exponential(), child)
            });
            let Some((_, child)) = noisy.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
            self.trial.push(child.choice);
            state.clone_from(&child.state);
        }
        self.work += 1;
        LineValue::of(problem, horizon, &state, self.trial.len(), problem.rank(&state))
    }
}

impl<P: Problem> Sampler<P> {
    /// Makes `count` play-outs, of which the best becomes the plan. The first extends the whole of the old plan.
    fn round(&mut self, turn: &Turn<P>, count: usize) -> u64 {
        let Self { settings, plan, workers, rounds, .. } = self;
        *rounds += 1;
        let threads = workers::threads().min(count);
        workers.resize_with(threads.max(workers.len()), Worker::new);
        workers::for_each(&mut workers[..threads], |first, worker| {
            (worker.best, worker.work) = (None, 0);
            for number in (first..count).step_by(threads) {
                if number > 0 && number % 16 == first && turn.control.should_stop() {
                    break;
                }
                let random = &mut Random::stream(settings.seed, &[*rounds, number as u64]);
                let kept = if number == 0 { plan.len() } else { random.below(plan.len()) };
                let result = Some((worker.play_out(settings, turn, &plan[..kept], random), number));
                if result > worker.best {
                    worker.best = result;
                    std::mem::swap(&mut worker.best_line, &mut worker.trial);
                }
            }
        });
        if let Some(winner) = workers[..threads].iter().max_by_key(|worker| worker.best) {
            plan.clone_from(&winner.best_line);
        }
        workers[..threads].iter().map(|worker| worker.work).sum()
    }
}

impl<P: Problem> Policy<P> for Sampler<P> {
    fn choose(&mut self, turn: &Turn<P>, work: &mut u64) -> Option<P::Move> {
        let fitting = turn.allowance.map(|allowed| ((allowed / self.peak_work) as usize).max(2));
        let count = self.settings.play_outs.or(fitting).unwrap_or(USUAL_PLAY_OUTS);
        let rounds = ROUNDS.min(count.div_ceil(8));
        let done: u64 = (0..rounds).map(|round| self.round(turn, (count + round) / rounds)).sum();
        self.peak_work = (done as f64 / count as f64).max(0.9 * self.peak_work);
        *work += done;
        (!self.plan.is_empty()).then(|| self.plan.remove(0))
    }

    fn forget(&mut self) {
        self.plan.clear();
    }
}
