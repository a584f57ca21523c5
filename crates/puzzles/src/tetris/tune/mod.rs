//! Learns a value function by TD(λ) from self-play, on random sequences of the contest's mix.
//!
//! Two learners play side by side, with parameter averaging after each episode. Then the genetic algorithm
//! sets the weights of the parts of a rank.

mod episode;
mod learner;
mod rank_weights;
mod table;
mod trainer;

use gridsmith_evolve::{Evolution, EvolveError};
use gridsmith_run::{Control, Progress, Random};

use self::learner::Learner;
use self::rank_weights::Trial;
use super::evaluate::weights::{RankWeights, Weights};
use super::parameters::evolution::TRIAL_PIECES;
use super::parameters::training::BUDGET_SHARE;
use super::rules::Pieces;

#[cfg(feature = "threads")]
use rayon::join;

#[cfg(not(feature = "threads"))]
fn join<A, B>(first: impl FnOnce() -> A, second: impl FnOnce() -> B) -> (A, B) {
    (first(), second())
}

/// Learns [`Weights`] until `control` says to stop, and shows them to `watch` now and then.
///
/// The unit of work is an episode, a game of 500 pieces; scores are reported for 10,000 pieces. Learning
/// uses at most two threads, and a run bounded by work repeats exactly on any number. The learning rate falls
/// as the budget is spent, so give it a limit.
pub fn tune(
    seed: u64,
    control: &dyn Control,
    mut watch: impl FnMut(&Weights),
) -> Result<Weights, EvolveError> {
    let mut progress = Progress::default();
    let mut note = |episodes: u64, score_per_piece: f64| {
        let score = 1e4 * score_per_piece;
        progress.work += episodes;
        progress.mean +=
            (score - progress.mean) * (episodes as f64 / progress.work.min(200) as f64).min(1.0);
        progress.best = progress.best.max(score);
        control.report(progress);
        progress.work
    };

    let mut first = Learner::new(&mut Random::new(seed));
    let (mut second, mut work) = (first.clone(), 0);
    while !control.should_stop() && control.spent(work) < BUDGET_SHARE {
        let rate = (1.0 - control.spent(work) / BUDGET_SHARE) as f32;
        let train = |learner: &mut Learner, episode: u64| {
            learner.train(rate, &mut Random::stream(seed, &[episode]))
        };
        let scores = join(|| train(&mut first, work), || train(&mut second, work + 1));
        watch(first.last_used());
        first.average_with(&mut second);
        work = note(2, (scores.0 + scores.1) / 2.0);
    }

    let mut weights = first.round().clone();
    let mut evolution = Evolution::<Trial, RankWeights>::new(rank_weights::settings(seed))?;
    while !control.is_over(work) {
        let pieces = Pieces::random(TRIAL_PIECES, &mut Random::stream(seed, &[work]));
        if evolution.step(&Trial { weights: &weights, pieces }, control, |_| {}) {
            work = note(rank_weights::EPISODES, evolution.progress().mean / TRIAL_PIECES as f64);
        }
    }
    let members = evolution.state().members().map(|member| member.genome);
    let evolved = rank_weights::mean(members);
    drop(evolution);
    weights.rank_weights = evolved.unwrap_or(weights.rank_weights);
    Ok(weights)
}
