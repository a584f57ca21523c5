//! A member of the population: a plan that is annealed, proved and tidied before it is scored.

use gridsmith_evolve::operators::Region;
use gridsmith_evolve::{Annealer, Context, Genome};
use gridsmith_run::Random;
use serde::{Deserialize, Serialize};

use super::answer::{Answer, Merit, distance};
use super::palette::palette;
use super::problem::{Plan, Problem};
use super::walk::{Temper, Walk};
use crate::ic2::evaluate::board::Board;
use crate::ic2::evaluate::network::FlowScratch;
use crate::ic2::rules::Part;
use crate::ic2::rules::Regime;
use crate::ic2::rules::brief::Goal;
use crate::ic2::rules::design::{COLUMNS, Layout, Pulse, ROWS};

/// The ticks for which the referee runs a plan. A plan that takes longer to repeat is passed over.
pub const PATIENCE: u64 = 20_000;
/// The same, once a run has had one plan refused.
const SHORT_PATIENCE: u64 = 4_000;

/// The temperatures, in heat, at which a layout melts and at which it has set.
const HOT: f64 = 8.5;
const COLD: f64 = 3.5;
/// The usual cost of a unit of overflow. Near 1, rods would pay for their own.
const FINE: f64 = 1.7;
/// The share of children that start afresh.
const FRESH: f64 = 0.35;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub plan: Plan,
    /// As the referee found it.
    pub merit: Merit,
    /// How hot its next annealing starts: from 0, which is as cold as it ends, to 1, which melts it.
    reheat: f64,
}

type Cx<'a, 'b> = Context<'a, Problem<'b>, FlowScratch>;

/// A number between two, evenly in its logarithm.
fn between(low: f64, high: f64, random: &mut Random) -> f64 {
    low * (high / low).powf(random.unit())
}

impl Candidate {
    /// Takes out each part that the design does as well without.
    fn tidy(&mut self, cx: &Cx) {
        let problem = cx.problem;
        let catalogue = &problem.climate(self.plan.is_hot).catalogue;
        for &slot in &problem.free_slots {
            let mut plan = self.plan;
            if std::mem::take(&mut plan.layout[slot]) == Part::EMPTY || cx.control.should_stop() {
                continue;
            }
            let [before, after] = [self.plan, plan].map(|plan| Board::of(catalogue, &plan.layout));
            let balance = super::overflow::Balance::of(catalogue, &after, plan.pulse, plan.is_hot);
            if after.tally.output >= before.tally.output && balance.overflow(&after) < 1e-3 {
                let answer = Answer::prove(problem.brief, problem.design(&plan), SHORT_PATIENCE);
                if let Some(answer) = answer.filter(|answer| answer.merit >= self.merit) {
                    (self.plan, self.merit) = (plan, answer.merit);
                }
            }
        }
    }
}

impl<'b> Genome<Problem<'b>> for Candidate {
    type Fitness = Merit;
    type Scratch = FlowScratch;

    fn scratch(_: &Problem) -> FlowScratch {
        FlowScratch::default()
    }

    fn random(cx: &mut Cx) -> Self {
        let (brief, random) = (cx.problem.brief, &mut *cx.random);
        let pulse = match brief.regime {
            Regime::Pulsed => match brief.start.as_ref().and_then(|start| start.pulse) {
                Some(Pulse { on: on @ 1..=48, off: off @ ..=48, .. }) => (on as u8, off as u8),
                _ => (8 + random.below(16) as u8, random.below(24) as u8),
            },
            _ => (1, 0),
        };
        let is_hot = cx.problem.likes_heat && random.chance(0.85);
        let layout = brief.start.as_ref().map_or(Layout::default(), |start| start.layout);
        let reheat = if brief.start.is_some() { random.unit() } else { 1.0 };
        Self { plan: Plan { layout, pulse, is_hot }, merit: Merit::NONE, reheat }
    }

    fn cross(&mut self, mate: &Self, cx: &mut Cx) {
        let random = &mut *cx.random;
        let centre = (random.below(cx.problem.brief.columns), random.below(ROWS));
        let region =
            Region::around((COLUMNS, ROWS), centre, (1 + random.below(3), 1 + random.below(5)));
        region.splice(self.plan.layout.0.as_flattened_mut(), mate.plan.layout.0.as_flattened());
    }

    fn mutate(&mut self, cx: &mut Cx) {
        if cx.random.chance(FRESH) {
            *self = Self::random(cx);
        } else {
            self.reheat = 0.3 + 0.6 * cx.random.unit();
        }
    }

    fn repair(&mut self, cx: &mut Cx) {
        cx.problem.conform(&mut self.plan.layout);
    }

    fn improve(&mut self, cx: &mut Cx) {
        let (problem, random) = (cx.problem, &mut *cx.random);
        let grain = problem.climate(self.plan.is_hot).compass.grain * between(0.8, 1.25, random);
        let temper =
            Temper { fine: FINE * between(0.85, 1.3, random), zeal: between(0.1, 0.7, random) };
        // A second aim shows only in the cold.
        let has_second_aim = matches!(problem.brief.goal, Goal::Efficiency | Goal::Cheapest);
        let (hot, cold) = (HOT * grain, if has_second_aim { 0.7 } else { COLD } * grain);
        let annealer = Annealer::new(cold * (hot / cold).powf(self.reheat), cold, problem.effort);
        let mut walk = Walk::new(
            problem,
            &self.plan,
            palette(problem, &self.plan, random),
            temper,
            cx.scratch,
        );
        annealer.run(&mut walk, random, cx.control);
        // A short quench sheds what overflow is left, so that the run has something to show.
        walk.set_fine(4.0 * temper.fine);
        Annealer::new(cold, cold / 3.0, problem.effort / 32).run(&mut walk, random, cx.control);

        let patience = std::iter::once(PATIENCE).chain(std::iter::repeat(SHORT_PATIENCE));
        let proved = walk.shortlist.plans().zip(patience).find_map(|(plan, patience)| {
            Some((*plan, Answer::prove(problem.brief, problem.design(plan), patience)?.merit))
        });
        (self.plan, self.merit) = proved.unwrap_or((walk.plan(), Merit::NONE));
        if self.merit != Merit::NONE && self.merit.0[0] >= problem.floor.0[0] {
            self.tidy(cx);
        }
    }

    fn fitness(&self, cx: &mut Cx) -> Merit {
        if !cx.problem.has_stale_merits {
            return self.merit;
        }
        let answer = Answer::prove(cx.problem.brief, cx.problem.design(&self.plan), PATIENCE);
        answer.map_or(Merit::NONE, |answer| answer.merit)
    }

    fn distance(&self, other: &Self, _: &Problem) -> u64 {
        distance(&self.plan.layout, &other.plan.layout, COLUMNS) as u64
    }
}
