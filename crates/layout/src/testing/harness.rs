//! Runs the cases, shrinks a failing one, and counts the feasible.

use std::cell::Cell;
use std::fmt::Debug;

use gridsmith_run::Budget;
use proptest::prelude::Strategy;
use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};

use super::replay::{Case, Tolerance, any_step, replay};
use crate::{Design, Game, Patience, Rank, Score};

const MOST_SHRINKING_TRIALS: u32 = 20_000;

/// What a run that has passed has seen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// The layouts on which the evaluator and the referee were compared.
    pub judged: usize,
    /// Those of them that were feasible.
    pub feasible: usize,
}

/// Why a run has not passed. `C` is a case.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure<C> {
    /// The evaluator was wrong, or something panicked.
    #[error("{reason}; the smallest case is {case:?}")]
    #[non_exhaustive]
    Mismatch {
        /// The case, shrunk.
        case: C,
        /// What went wrong in it.
        reason: String,
    },
    /// Nothing was wrong, but that shows little.
    #[error("only {} of {} layouts were feasible, and {least} must be: draw more near good ones", coverage.feasible, coverage.judged)]
    #[non_exhaustive]
    TooFewFeasible {
        /// What the run saw.
        coverage: Coverage,
        /// How many had to be feasible.
        least: usize,
    },
    /// The strategy gave no cases, for this reason.
    #[error("there are no cases: {0}")]
    NoCases(String),
}

/// Compares an evaluator with a referee on random cases. A run is seeded, so it repeats, and it writes no file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Harness {
    cases: u32,
    seed: u64,
    moves: usize,
    least_feasible: f64,
    tolerance: Tolerance,
}

impl Default for Harness {
    fn default() -> Self {
        Self { cases: 256, seed: 1, moves: 12, least_feasible: 0.1, tolerance: Tolerance(1e-9) }
    }
}

impl Harness {
    /// Sets the number of cases, which is 256 by default.
    #[must_use]
    pub fn with_cases(self, cases: u32) -> Self {
        Self { cases, ..self }
    }

    /// Sets the seed, which is 1 by default.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the most moves in a case of a [`Game`], which is 12 by default.
    #[must_use]
    pub fn with_moves(self, moves: usize) -> Self {
        Self { moves, ..self }
    }

    /// Sets the share of the judged layouts that must be feasible, which is 0.1 by default. Any share above 0 asks
    /// for at least one.
    #[must_use]
    pub fn with_least_feasible(self, least_feasible: f64) -> Self {
        Self { least_feasible, ..self }
    }

    /// Sets how far two figures of a [`Score`] may differ, as a share of the smaller, or of 1 if that is more. The
    /// default of 1e-9 suits sums in `f64`.
    #[must_use]
    pub fn with_tolerance(self, tolerance: f64) -> Self {
        Self { tolerance: Tolerance(tolerance), ..self }
    }

    /// Tests a game whose evaluator is exact. Each of `designs` is loaded, and then edited, kept and undone at random.
    ///
    /// - After each edit the score must be that of the same design loaded into a new state.
    /// - An edit must not be given up if its threshold would accept it.
    /// - A score must be feasible just if the referee accepts the design, and its value must then be the first figure
    ///   of the referee's rank.
    ///
    /// A design counts as feasible if the referee accepts it, and it has more than the locked parts.
    pub fn check<G: Game>(
        &self,
        game: &G,
        designs: impl Strategy<Value: Into<Design<G::Extra>>>,
    ) -> Result<Coverage, Failure<Case<G::Extra>>> {
        self.check_with(game, designs, |score, verdict| match verdict {
            Some((_, rank)) => score.is_feasible() && self.tolerance.allows(score.value, rank.0[0]),
            None => !score.is_feasible(),
        })
    }

    /// As [`check`](Self::check), for an evaluator that only approximates its referee. In place of the last rule,
    /// `agree` says whether a score may go with the referee's verdict.
    pub fn check_with<G: Game>(
        &self,
        game: &G,
        designs: impl Strategy<Value: Into<Design<G::Extra>>>,
        agree: impl Fn(&Score, Option<&(G::Answer, Rank)>) -> bool,
    ) -> Result<Coverage, Failure<Case<G::Extra>>> {
        let steps = proptest::collection::vec(any_step(game.space()), 0..=self.moves);
        let cases = (steps, designs).prop_map(|(steps, it)| Case { design: it.into(), steps });
        let blank = game.space().blank();
        self.run(cases, |case, count| {
            replay(game, case, self.tolerance, |design, score| {
                let verdict = game.referee(design, Patience::Usual, &Budget::unlimited());
                count(verdict.is_some() && design.parts != blank);
                match verdict {
                    _ if agree(score, verdict.as_ref()) => Ok(()),
                    Some((_, rank)) => Err(format!("the referee gives {rank:?} for {score:?}")),
                    None => Err(format!("the referee refuses what has {score:?}")),
                }
            })
        })
    }

    /// Tests an evaluator of any shape. `compare` judges a case both ways, and gives what is wrong, or else whether the
    /// referee found it feasible. It should not count a layout that does nothing as feasible.
    pub fn compare<S: Strategy>(
        &self,
        cases: S,
        compare: impl Fn(&S::Value) -> Result<bool, String>,
    ) -> Result<Coverage, Failure<S::Value>> {
        self.run(cases, |case, count| compare(case).map(count))
    }

    /// `test` calls its second argument for each layout that it judges, with whether that is feasible.
    fn run<C: Debug>(
        &self,
        cases: impl Strategy<Value = C>,
        test: impl Fn(&C, &dyn Fn(bool)) -> Result<(), String>,
    ) -> Result<Coverage, Failure<C>> {
        let mut runner = TestRunner::new(Config {
            cases: self.cases,
            rng_seed: RngSeed::Fixed(self.seed),
            failure_persistence: None,
            max_shrink_iters: MOST_SHRINKING_TRIALS,
            ..Config::default()
        });
        let coverage = Cell::new(Coverage::default());
        let count = |is_feasible: bool| {
            coverage.update(|Coverage { judged, feasible }| Coverage {
                judged: judged + 1,
                feasible: feasible + usize::from(is_feasible),
            });
        };
        let outcome = runner.run(&cases, |case| test(&case, &count).map_err(TestCaseError::fail));
        outcome.map_err(|error| match error {
            TestError::Fail(reason, case) => Failure::Mismatch { case, reason: reason.to_string() },
            TestError::Abort(reason) => Failure::NoCases(reason.to_string()),
        })?;
        let coverage = coverage.get();
        let least = (self.least_feasible * coverage.judged.max(1) as f64).ceil() as usize;
        if coverage.feasible < least {
            return Err(Failure::TooFewFeasible { coverage, least });
        }
        Ok(coverage)
    }
}
