//! The way from a feasible design to an answer: its idle parts are taken out, and the referee judges it.

use gridsmith_run::{Budget, Control};

use super::problem::Problem;
use super::solution::Solution;
use super::worker::Worker;
use crate::shortlist::Candidate;
use crate::{CONSTRAINTS, Design, EMPTY, Edit, Game, LayoutError, Patience, Threshold};

/// How far rounding may move a value, as a share of it.
const ROUNDING: f64 = 1e-11;

/// The answer that a design from outside the search is, if it is one.
pub(crate) fn known<G: Game>(
    problem: &Problem<G>,
    design: Design<G::Extra>,
) -> Result<Option<Solution<G>>, LayoutError> {
    let mut state = problem.game.state(&problem.sites.space)?;
    let score = problem.game.load(&mut state, &design);
    let candidate = Candidate::new(design, score);
    let pruned = prune(problem, &mut state, candidate.clone(), &Budget::unlimited());
    let [whole, pruned] = [candidate, pruned].map(|it| problem.solution(&it, &Budget::unlimited()));
    Ok(pruned.filter(|it| whole.as_ref().is_none_or(|whole| it.rank() >= whole.rank())).or(whole))
}

/// Takes out each part that `candidate` does as well without. If it has a verdict, the referee is asked each time.
fn prune<G: Game>(
    problem: &Problem<G>,
    state: &mut G::State,
    mut candidate: Candidate<G::Extra>,
    control: &dyn Control,
) -> Candidate<G::Extra> {
    let (game, orbits) = (&problem.game, problem.sites.required());
    if game.prune(&mut candidate.design) || problem.is_vetted() && candidate.verdict.is_none() {
        return candidate;
    }
    let value = game.load(state, &candidate.design).value;
    let threshold = Threshold::new(value - ROUNDING * value.abs(), [0.0; CONSTRAINTS]);
    let (mut edits, mut has_changed) = (Vec::new(), true);
    // Taking a part out can leave another idle.
    while std::mem::take(&mut has_changed) {
        for &leader in orbits.leaders() {
            let old = candidate.design.parts[leader.index()];
            if old == EMPTY || candidate.verdict.is_some() && control.should_stop() {
                continue;
            }
            edits.clear();
            edits.extend(orbits.of(leader).iter().map(|&tile| Edit { tile, old, new: EMPTY }));
            let score = game.edit(state, &edits, &threshold);
            let Some(score) = score.filter(|it| it.is_feasible() && threshold.accepts(it)) else {
                game.undo(state, &edits);
                continue;
            };
            edits.iter().for_each(|it| candidate.design.parts[it.tile.index()] = EMPTY);
            let judge =
                |_| game.referee(&candidate.design, Patience::Short, control).map(|it| it.1);
            let verdict = candidate.verdict.and_then(judge);
            if verdict >= candidate.verdict {
                game.keep(state, &edits);
                (candidate.score, candidate.verdict, has_changed) = (score, verdict, true);
            } else {
                game.undo(state, &edits);
                edits.iter().for_each(|it| candidate.design.parts[it.tile.index()] = old);
            }
        }
    }
    candidate
}

impl<G: Game> Worker<'_, G> {
    /// The best of a run's shortlist: if the evaluator is not trusted, the first that the referee accepts.
    pub fn vet(&mut self, shortlist: Vec<Candidate<G::Extra>>) -> Option<Candidate<G::Extra>> {
        let problem = self.problem;
        if !problem.is_vetted() {
            return shortlist.into_iter().next();
        }
        let patience = [Patience::Usual].into_iter().chain(std::iter::repeat(Patience::Short));
        let accepted = shortlist.into_iter().zip(patience).find_map(|(candidate, patience)| {
            let (_, rank) = problem.game.referee(&candidate.design, patience, self.control)?;
            Some(Candidate { verdict: Some(rank), ..candidate })
        })?;
        // Without its idle parts it may win a tie.
        let first_figure = |it: &Candidate<_>| it.verdict.map(|rank| rank.0[0]);
        let may_place = first_figure(&accepted) >= problem.floor.as_ref().and_then(first_figure);
        Some(if may_place { prune(problem, self.state, accepted, self.control) } else { accepted })
    }

    /// Gives the referee the chain's best design, if that is new, or else its latest; unless it would not be among the answers.
    pub fn submit(&mut self) {
        let (problem, generation) = (self.problem, self.stage.generation);
        if !problem.next.is_verdict_due() && !self.control.is_over(generation.saturating_add(1)) {
            return;
        }
        let is_new = std::mem::take(&mut self.chain.is_best_new);
        let best = if is_new { self.chain.best.clone() } else { self.latest.take() };
        let Some(mut best) = best.filter(|it| problem.would_place(it)) else { return };
        if best.verdict.is_none() {
            let value = best.score;
            best = prune(problem, self.state, best, self.control);
            let cheaper = problem.game.cheapen(self.state, &best.design, self.control);
            let accepted = cheaper.into_iter().chain([best.design.clone()]).find_map(|design| {
                let (_, rank) = problem.game.referee(&design, Patience::Usual, self.control)?;
                Some((design, Some(rank)))
            });
            (best.design, best.verdict) = accepted.unwrap_or((best.design, None));
            // The rounding of the pruned design's score must not let its twin seem better.
            best.score.value = best.score.value.max(value.value);
        }
        if best.verdict.is_some() {
            self.chain.refusals = self.chain.refusals.saturating_sub(3);
            self.chain.submitted = Some(best);
        } else {
            self.chain.refusals = self.chain.refusals.saturating_add(1);
            (self.chain.best, self.chain.is_stale) = (None, true);
        }
    }
}
