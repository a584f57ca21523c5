//! IC2 as a game of `gridsmith-layout`: its referee, its runs of annealing, and its moves of the clock.

use fearless_simd::dispatch;
use gridsmith_layout::{Design, Game, Operator, Patience, Rank, Run, Space, Tuning, Walk};
use gridsmith_run::{Control, Random};

use super::palette::{keep_one_kind_of_rod, palette};
use super::tuning::*;
use crate::ic2::answer::{Answer, LONG_PATIENCE};
use crate::ic2::evaluate::incremental::{Operation, Problem, State};
use crate::ic2::rules::brief::{Brief, Goal};
use crate::ic2::rules::design::Pulse;
use crate::ic2::rules::{Part, Regime};

/// A number from a range, evenly in its logarithm.
fn log_uniform((low, high): (f64, f64), random: &mut Random) -> f64 {
    low * (high / low).powf(random.unit())
}

fn gains_by_heat(brief: &Brief) -> bool {
    let has_slope = |part: Part| brief.most(part) > 0 && brief.numbers()[part].slope > 0.0;
    let is_about_output =
        matches!(brief.goal, Goal::Output | Goal::Efficiency) || brief.least_rate > 0.0;
    brief.goal == Goal::Breeding || is_about_output && Part::all().any(has_slope)
}

/// The clock and the hull of a restart.
fn random_operation(brief: &Brief, random: &mut Random) -> Operation {
    let is_short = |pulse: &Pulse| pulse.on > 0 && pulse.on.max(pulse.off) <= LONGEST_PULSE.into();
    let pulse = match brief.start.as_ref().and_then(|start| start.pulse).filter(is_short) {
        _ if brief.regime != Regime::Pulsed => (1, 0),
        Some(own) => (own.on as u8, own.off as u8),
        None => (8 + random.below(16) as u8, random.below(24) as u8),
    };
    Operation { pulse, is_hot: gains_by_heat(brief) && random.chance(HOT_HULL_SHARE), given: None }
}

impl Problem {
    /// Tries a clock that is on, and off, for up to two ticks more or less.
    fn try_pulse(&self, state: &mut State, walk: &mut Walk<Operation>, random: &mut Random) {
        let (before, threshold) = (state.operation(), walk.threshold(random));
        let nudge =
            |ticks: u8| (ticks + random.below(5) as u8).saturating_sub(2).min(LONGEST_PULSE);
        let [on, off] = <[u8; 2]>::from(before.pulse).map(nudge);
        state.operate(Operation { pulse: (on.max(1), off), ..before });
        let score = self.score(state);
        if threshold.accepts(&score) {
            walk.rescore(score);
            walk.consider(self, state);
        } else {
            state.operate(before);
        }
    }
}

impl Game for Problem {
    type Answer = Answer;

    fn space(&self) -> &Space {
        &self.space
    }

    fn referee(
        &self,
        design: &Design<Operation>,
        patience: Patience,
        _: &dyn Control,
    ) -> Option<(Answer, Rank)> {
        let answer = match (design.extra.given, patience) {
            (Some(place), _) => Answer::new(&self.brief, self.given.get(place)?.clone()),
            (_, Patience::Short) => Answer::prove(&self.brief, self.built(design), SHORT_PATIENCE),
            (_, Patience::Usual) => Answer::prove(&self.brief, self.built(design), USUAL_PATIENCE),
            _ => Answer::prove(&self.brief, self.built(design), LONG_PATIENCE),
        }?;
        let rank = Rank(answer.ranking());
        Some((answer, rank))
    }

    /// There is one endless epoch of refining, whose generations have room for one run each.
    fn tuning(&self) -> Tuning {
        let mut tuning = Tuning::new(&self.space);
        (tuning.probing, tuning.annealing) = (0.0, 0.0);
        (tuning.first_epoch, tuning.slice) = (1e18, 64);
        (tuning.adopts_better, tuning.calibrates) = (false, false);
        (tuning.operators, tuning.moves) = (OPERATORS.into(), Some(MOVES.into()));
        (tuning.radius, tuning.shortlist) = (RADIUS, SHORTLIST);
        tuning
    }

    fn has_choices_besides_parts(&self) -> bool {
        self.brief.regime == Regime::Pulsed || gains_by_heat(&self.brief)
    }

    fn fits(&self, operation: &Operation) -> bool {
        matches!(operation.pulse, (1..100, ..100))
    }

    fn are_alike(&self, one: &Answer, other: &Answer) -> bool {
        one.design().layout.counts() == other.design().layout.counts()
    }

    fn prepare(&self, _: &mut State, run: &mut Run<Operation>, random: &mut Random) {
        if run.operator == Operator::Polish {
            // The design only goes to the referee.
            return run.effort = 0;
        }
        let (brief, generation) = (&self.brief, run.stage.generation as f64);
        let mut reheat = REHEAT.0 + (REHEAT.1 - REHEAT.0) * random.unit();
        if run.operator == Operator::Restart || generation == 0.0 {
            run.design.extra = random_operation(brief, random);
            reheat = if brief.start.is_some() { random.unit() } else { 1.0 };
        }
        let is_hot = run.design.extra.is_hot;
        let only_rod = keep_one_kind_of_rod(self, &mut run.design.parts, random);
        run.palette = palette(self, only_rod, is_hot, random);
        // The grid is so small that all of it adjusts to any change.
        run.tiles = self.space.free_tiles().collect();
        let full_effort = FULL_EFFORT * (generation / FULL_GENERATIONS).sqrt().max(1.0);
        let effort = (FIRST_EFFORT * generation.exp2()).min(full_effort);
        run.effort = effort as u64 * run.tiles.len().max(1) as u64;

        let rod_heat = self.tables(is_hot).objective.rod_heat / USUAL_ROD_HEAT;
        let scale = match brief.regime {
            Regime::Swapped => SWAPPED_SCALE * rod_heat,
            _ if brief.is_fluid => FLUID_SCALE,
            _ => rod_heat.sqrt().clamp(SCALES.0, SCALES.1),
        };
        let (goal_weight, cold) = match brief.goal {
            Goal::Efficiency | Goal::Cheapest => {
                (log_uniform(SECOND_GOAL_WEIGHT, random), SECOND_GOAL_COLD)
            }
            _ => (1.0, COLD),
        };
        // The engine weighs the goal at 1, so all else is divided by its weight.
        let unit = scale * log_uniform(JITTER, random) / goal_weight;
        run.temperatures = (unit * cold * (HOT / cold).powf(reheat), unit * cold);
        run.weights =
            [log_uniform(OVERFLOW_WEIGHT, random), 1.0, 0.0, 0.0].map(|it| it / goal_weight);
    }

    fn try_moves(&self, state: &mut State, walk: &mut Walk<Operation>, random: &mut Random) {
        dispatch!(self.level, _ => walk.try_batch(self, state, random));
        if self.brief.regime == Regime::Pulsed {
            (0..PULSE_MOVES).for_each(|_| self.try_pulse(state, walk, random));
        }
    }

    fn confirm(&self, state: &mut State) -> Option<Operation> {
        self.has_flow(state).then(|| state.operation())
    }

    fn finish(&self, state: &mut State, _: &mut Walk<Operation>, _: &mut Random) -> Operation {
        state.operation()
    }
}
