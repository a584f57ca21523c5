//! The search as a task for `evolve`'s driver: how chains breed, and how answers are archived.

use std::fmt::Debug;

use gridsmith_evolve::{Context, Genome, Member, Settings, Task};
use gridsmith_run::Control;

use super::chain::Chain;
use super::problem::Problem;
use super::schedule::settings;
use super::solution::Solution;
use super::worker::{Scratch, Worker};
use crate::{Game, Rank, Stage};

/// The share of the generations of refining in which a chain goes back to the best answer.
const FROM_INCUMBENT: f64 = 0.02;
/// In the last epoch, a chain that is still behind the best answer after this share of refining goes back to it.
const GIVING_UP: f64 = 0.3;

type Cx<'a, G> = Context<'a, Problem<G>, Scratch<G>>;

impl<X: Clone + Debug + Default + PartialEq + Send + Sync, G: Game<Extra = X>> Genome<Problem<G>>
    for Chain<X>
{
    type Fitness = Rank;
    type Scratch = Scratch<G>;

    fn scratch(problem: &Problem<G>) -> Scratch<G> {
        Scratch::new(problem)
    }

    fn random(cx: &mut Cx<G>) -> Self {
        let space = &cx.problem.sites.space;
        Self::new(space.start().map_or_else(|| space.blank(), |it| space.conformed(it)).into())
    }

    /// Learns the mate's patterns. While refining, the better of the two layouts goes on, and the other is kept to
    /// splice regions from.
    fn cross(&mut self, mate: &Self, cx: &mut Cx<G>) {
        mate.patterns.iter().for_each(|pattern| pattern.clone().enter(&mut self.patterns));
        let problem = cx.problem;
        if !self.is_refining(problem) {
            return;
        }
        let mut donor = mate.current.clone();
        if problem.tuning.adopts_better && problem.rank(&donor) > problem.rank(&self.current) {
            std::mem::swap(&mut self.current, &mut donor);
            (self.refusals, self.is_stale) = (mate.refusals, mate.is_stale);
        }
        cx.scratch.donor = Some(donor.design);
    }

    /// Now and then goes back to the best answer. The changes proper come in `improve`, where each is annealed.
    fn mutate(&mut self, cx: &mut Cx<G>) {
        let problem = cx.problem;
        let Some(incumbent) = &problem.incumbent else { return };
        let is_late = problem.next.is_last_epoch() && problem.stage.progress > GIVING_UP;
        let is_behind = problem.rank(incumbent) > problem.rank(&self.current);
        if self.is_refining(problem)
            && problem.tuning.adopts_better
            && (is_late && is_behind || cx.random.chance(FROM_INCUMBENT))
        {
            (self.current, self.is_stale) = (incumbent.clone(), true);
        }
    }

    fn improve(&mut self, cx: &mut Cx<G>) {
        let donor = cx.scratch.donor.take();
        if let Some(state) = &mut cx.scratch.state {
            Worker::new(cx.problem, state, self, cx.random, cx.control).work(donor);
        }
    }

    fn fitness(&self, cx: &mut Cx<G>) -> Rank {
        cx.problem.rank(&self.current)
    }
}

impl<G: Game> Task for Problem<G> {
    type Genome = Chain<G::Extra>;
    type Answer = Solution<G>;

    fn is_contender(&self, member: &Member<Self::Genome, Rank>, answers: &[Solution<G>]) -> bool {
        let floor = answers.get(self.options.top.max(1) - 1).map(Solution::rank);
        member.genome.submitted.as_ref().is_some_and(|it| it.verdict > floor)
    }

    fn judge(
        &self,
        member: &Member<Self::Genome, Rank>,
        control: &dyn Control,
    ) -> Option<Solution<G>> {
        self.solution(member.genome.submitted.as_ref()?, control)
    }

    fn offer(&self, answers: &mut Vec<Solution<G>>, answer: Solution<G>) -> bool {
        let places = self.options.top.max(1);
        let place = answers.partition_point(|other| other.rank() >= answer.rank());
        if place >= places || answers[..place].iter().any(|it| self.resembles(it, &answer)) {
            return false;
        }
        answers.truncate(if places == 1 { 0 } else { places });
        answers.retain(|other| other.rank() >= answer.rank() || !self.resembles(&answer, other));
        answers.insert(place, answer);
        answers.truncate(places);
        true
    }

    fn most_contenders(&self) -> usize {
        self.options.population
    }

    fn begin_step(
        &mut self,
        generation: u64,
        spent: f64,
        answers: &[Solution<G>],
    ) -> Option<Settings> {
        let candidate = |place: usize| answers.get(place).map(|it| it.candidate.clone());
        (self.incumbent, self.floor) = (candidate(0), candidate(self.options.top.max(1) - 1));
        self.next = self.schedule;
        let incumbent = self.incumbent.as_ref().map(|it| it.score.value);
        self.stage = Stage { generation, incumbent, ..self.next.advance(&self.tuning, spent) };
        Some(settings(self.options, &self.stage))
    }

    fn end_step(&mut self) {
        self.schedule = self.next;
    }

    fn is_finished(&self) -> bool {
        let is_fixed = self.sites.free.is_empty() || self.sites.palette.len() < 2;
        is_fixed && !self.game.has_choices_besides_parts()
    }
}
