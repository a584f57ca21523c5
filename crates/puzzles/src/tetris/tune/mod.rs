//! Learns a value function from nothing, on random sequences of the contest's mix.
//!
//! First two learners play and learn side by side, and take their mean after each game. Then the
//! genetic algorithm sets the balance between the learned parts.

mod balance;
mod course;
mod learner;
mod lesson;
mod table;

use gridsmith_evolve::{Evolution, EvolveError};
use gridsmith_run::{Control, Progress, Random};

use self::balance::Trial;
use self::learner::Learner;
use super::evaluate::weights::{Balance, Weights};
use super::rules::Pieces;

/// The share of the budget that goes to learning.
const LEARNING: f64 = 0.95;

#[cfg(feature = "threads")]
use rayon::join;

#[cfg(not(feature = "threads"))]
fn join<A, B>(first: impl FnOnce() -> A, second: impl FnOnce() -> B) -> (A, B) {
    (first(), second())
}

/// Learns [`Weights`] until `control` says to stop, and shows them to `watch` now and then.
///
/// The unit of work is a lesson, a game of 500 pieces; scores are reported for 10,000 pieces. Learning
/// uses at most two threads, and a run bounded by work repeats exactly on any number.
pub fn tune(
    seed: u64,
    control: &dyn Control,
    mut watch: impl FnMut(&Weights),
) -> Result<Weights, EvolveError> {
    let mut progress = Progress::default();
    let mut note = |lessons: u64, score_per_piece: f64| {
        let score = 1e4 * score_per_piece;
        progress.work += lessons;
        progress.mean +=
            (score - progress.mean) * (lessons as f64 / progress.work.min(200) as f64).min(1.0);
        progress.best = progress.best.max(score);
        control.report(progress);
        progress.work
    };

    let mut first = Learner::new(&mut Random::new(seed));
    let (mut second, mut work) = (first.clone(), 0);
    while !control.should_stop() && control.spent(work) < LEARNING {
        let pace = (1.0 - control.spent(work) / LEARNING) as f32;
        let study = |learner: &mut Learner, lesson: u64| {
            learner.study(pace, &mut Random::stream(seed, &[lesson]))
        };
        let scores = join(|| study(&mut first, work), || study(&mut second, work + 1));
        watch(first.last_used());
        first.meet(&mut second);
        work = note(2, (scores.0 + scores.1) / 2.0);
    }

    let mut weights = first.round().clone();
    let mut evolution = Evolution::<Trial, Balance>::new(balance::settings(seed))?;
    while !control.is_over(work) {
        let pieces = Pieces::random(balance::PIECES, &mut Random::stream(seed, &[work]));
        if evolution.step(&Trial { weights: &weights, pieces }, control, |_| {}) {
            work = note(balance::LESSONS, evolution.progress().mean / balance::PIECES as f64);
        }
    }
    let members = evolution.state().members().map(|member| member.genome);
    let evolved = balance::mean(members);
    drop(evolution);
    weights.balance = evolved.unwrap_or(weights.balance);
    Ok(weights)
}
