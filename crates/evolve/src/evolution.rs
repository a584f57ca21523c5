//! A run: what its user can ask of it.

use std::fmt;

use gridsmith_run::{Control, Progress, StopReason};

use crate::error::require;
use crate::generation::{Breeder, review};
use crate::link::{Link, Share};
use crate::pareto::Points;
use crate::{EvolveError, Fitness, Genome, Member, Replacement, Settings, State};

/// A run of the genetic algorithm for genomes `G` of a problem `P`, on the current rayon pool.
///
/// It holds each member and one child for each. A generation costs the operators and the fitness of its
/// children, which all threads share, and one sort of each island. The unit of work is a generation.
///
/// The run *reviews* its members after each generation, or if it has several islands after the first and at
/// each migration. Its target and its limit on stagnation are tested then.
pub struct Evolution<P: ?Sized, G: Genome<P>> {
    state: State<G, G::Fitness>,
    target: Option<G::Fitness>,
    breeder: Breeder<P, G>,
}

impl<P: ?Sized, G: Genome<P>> fmt::Debug for Evolution<P, G> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let State { settings, generations, .. } = &self.state;
        let mut fields = out.debug_struct("Evolution");
        fields.field("settings", settings).field("generations", generations).finish_non_exhaustive()
    }
}

impl<P: Sync + ?Sized, G: Genome<P>> Evolution<P, G> {
    /// A run that has not started, in O(islands).
    pub fn new(settings: Settings) -> Result<Self, EvolveError> {
        Self::resume(State::new(settings)?)
    }

    /// Carries on from a saved [`state`](Self::state), in O(members). Given the same problem, founders, target
    /// and budget of work, it ends exactly as an unbroken run would.
    pub fn resume(mut state: State<G, G::Fitness>) -> Result<Self, EvolveError> {
        state.check(&state.settings)?;
        // A file may have been edited. The order of fronts cannot be made again, as it depends on those who lost.
        let rule = state.settings.replacement;
        state
            .islands
            .iter_mut()
            .filter(|_| rule != Replacement::Pareto)
            .for_each(|it| rule.rank(it));
        Ok(Self { state, target: None, breeder: Breeder::new() })
    }

    /// Starts from known solutions, which are dealt to the islands in turn and then repaired, improved and
    /// scored. The rest of the first generation is random. A run that is past it ignores them. Each is
    /// copied once.
    pub fn with_founders(
        mut self,
        founders: impl IntoIterator<Item = G>,
    ) -> Result<Self, EvolveError> {
        self.breeder.founders = founders.into_iter().collect();
        let (count, Settings { population, islands, .. }) =
            (self.breeder.founders.len(), self.state.settings);
        require(count <= population * islands, "founders", count as f64, "at most the members")?;
        Ok(self)
    }

    /// Stops with [`StopReason::Target`] once a member is at least this good: under [`Replacement::Pareto`], in
    /// every objective.
    #[must_use]
    pub fn with_target(mut self, target: G::Fitness) -> Self {
        self.target = Some(target);
        self
    }

    /// Changes the rules from the next generation on. The population and the islands must stay. A new rule of
    /// replacement costs a sort.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), EvolveError> {
        self.state.check(&settings)?;
        let before = std::mem::replace(&mut self.state.settings, settings);
        if before.replacement != settings.replacement {
            self.state.islands.iter_mut().for_each(|island| settings.replacement.rank(island));
        }
        Ok(())
    }

    /// Shares the work from now on with the other ranks of `exchange`. The result stays the same.
    ///
    /// Every rank must start from the same state and make the same calls, with controls that give the same
    /// answers; a rank's own clock belongs in [`Exchange::should_stop`](crate::Exchange::should_stop). After each
    /// call all hold the whole state. [`step`](Self::step) shares out one generation's children.
    /// [`advance`](Self::advance) shares out the islands where they divide evenly, and then sends nothing
    /// between migrations, but keeps a copy of the state to fall back on. Every member that is sent goes to every rank.
    ///
    /// Members travel as postcard, which cannot read serde's `untagged`, `flatten` or `skip_serializing_if`. A member
    /// that does not arrive ends the run with [`StopReason::Failed`].
    #[cfg(feature = "serde")]
    pub fn distribute(&mut self, exchange: std::sync::Arc<dyn crate::Exchange>)
    where
        Member<G, G::Fitness>: serde::Serialize + serde::de::DeserializeOwned,
    {
        self.breeder.link = Some(Link::new(exchange));
    }

    /// The run as of its last whole generation.
    pub fn state(&self) -> &State<G, G::Fitness> {
        &self.state
    }

    /// The best member, once there is a generation, in O(islands). With several objectives it is the best in
    /// the first, found in O(members). If every member is invalid it is one of those, unlike
    /// [`best_valid`](Self::best_valid).
    pub fn best(&self) -> Option<&Member<G, G::Fitness>> {
        self.state.best()
    }

    /// The best member, unless it is [invalid](Fitness::is_valid).
    pub fn best_valid(&self) -> Option<&Member<G, G::Fitness>> {
        self.best().filter(|best| best.fitness.is_valid())
    }

    /// For several objectives: the valid members that no other dominates, one for each distinct fitness, best
    /// in the first objective first. It costs as [`Replacement::Pareto`] does.
    pub fn front(&self) -> Vec<&Member<G, G::Fitness>> {
        let members: Vec<_> = self.state.members().collect();
        let points = Points::new(members.iter().map(|member| &member.fitness));
        let mut front = points.fronts().into_iter().next().unwrap_or_default();
        front.dedup_by_key(|point| points.get(*point));
        front.into_iter().map(|point| members[point]).collect()
    }

    /// The generations finished, and the best and mean score of the valid members, in O(members). Both are 0
    /// while there is none, which [`best_valid`](Self::best_valid) tells from a true score of 0.
    pub fn progress(&self) -> Progress {
        let score = |it: &Member<G, G::Fitness>| it.fitness.is_valid().then(|| it.fitness.score());
        let scores = self.state.members().filter_map(score);
        let mean = scores.clone().sum::<f64>() / scores.count().max(1) as f64;
        Progress::new(self.state.generations, self.best().and_then(score).unwrap_or(0.0), mean)
    }

    fn has_met_target(&self) -> bool {
        let Some(target) = &self.target else { return false };
        if self.state.settings.replacement != Replacement::Pareto {
            return self.best().is_some_and(|best| best.fitness.compare(target).is_ge());
        }
        let points =
            Points::new([target].into_iter().chain(self.state.members().map(|it| &it.fitness)));
        (1..points.len()).any(|member| points.is_no_worse(member, 0))
    }

    /// Why it should go no further, if it should not. It costs as [`best`](Self::best) does.
    pub fn stop_reason(&self, control: &dyn Control) -> Option<StopReason> {
        let State { settings, generations, incumbent, .. } = &self.state;
        let (is_reviewed, by_control) =
            (self.state.is_reviewed(), control.stop_reason(*generations));
        let stagnation = incumbent.as_ref().map(|(_, since)| generations.saturating_sub(*since));
        if self.breeder.link.as_ref().is_some_and(Link::has_failed) {
            Some(StopReason::Failed)
        } else if (is_reviewed || by_control.is_some()) && self.has_met_target() {
            Some(StopReason::Target)
        } else if is_reviewed && settings.stagnation.is_some() && stagnation >= settings.stagnation
        {
            Some(StopReason::Stagnation)
        } else {
            by_control
        }
    }

    /// Advances until there is a reason to stop, and gives it. It reports to `control` at each review.
    ///
    /// Work counts from the first generation, and not from this call. So a second call with the same budget of
    /// work does nothing: for `n` generations more, give `Budget::work(evolution.state().generations() + n)`.
    pub fn run(&mut self, problem: &P, control: &dyn Control) -> StopReason {
        while self.advance(problem, control, |_| {}) {
            control.report(self.progress());
        }
        self.stop_reason(control).unwrap_or(StopReason::Interrupted)
    }

    /// Makes one generation, whatever the budget and the target, and shows each child to `inspect` before it
    /// wins or loses a place.
    ///
    /// If `control` [asks to stop](Control::should_stop) meanwhile, the children so far are still shown, but the
    /// state stays as it was, and the result is false.
    pub fn step(
        &mut self,
        problem: &P,
        control: &dyn Control,
        inspect: impl FnMut(&Member<G, G::Fitness>),
    ) -> bool {
        let place = self.breeder.link.as_ref().map(Link::place);
        let share = place.map_or(Share::All, |(rank, ranks)| Share::Children(rank, ranks));
        let is_whole =
            self.breeder.make_generation(&mut self.state, problem, control, share, inspect);
        if is_whole {
            review(&mut self.state, problem);
        }
        is_whole
    }

    /// Steps to the next review, or to the end of the budget. It shows `inspect` the children that this
    /// process holds, and is false if it was stopped or had [a reason](Self::stop_reason) not to start.
    pub fn advance(
        &mut self,
        problem: &P,
        control: &dyn Control,
        mut inspect: impl FnMut(&Member<G, G::Fitness>),
    ) -> bool {
        if self.stop_reason(control).is_some() {
            return false;
        }
        let end = self.state.next_review(self.state.generations);
        let is_due = |generations: u64| generations < end && control.spent(generations) < 1.0;
        let place = self.breeder.link.as_ref().map(Link::place);
        let mut is_whole = true;
        let Some((rank, ranks)) =
            place.filter(|&(_, ranks)| self.state.settings.islands.is_multiple_of(ranks))
        else {
            while is_whole && is_due(self.state.generations) {
                is_whole = self.step(problem, control, &mut inspect);
            }
            return is_whole;
        };

        let (Self { state, breeder, .. }, share) = (self, Share::Islands(rank, ranks));
        let before = state.clone();
        if let Some(suspended) = breeder.suspended_islands.take() {
            (*state, is_whole) = suspended;
        }
        while is_whole && is_due(state.generations) {
            is_whole = breeder.make_generation(state, problem, control, share, &mut inspect);
        }
        let gather = |link: &Link<_, _>| link.gather_islands(&mut state.islands, share, is_whole);
        let gathered = breeder.link.as_ref().and_then(gather);
        match gathered {
            Some(true) => review(state, problem),
            Some(false) => *state = before,
            None => breeder.suspended_islands = Some((std::mem::replace(state, before), is_whole)),
        }
        gathered == Some(true)
    }

    /// Scores every member afresh, for use after a change in the problem. It makes new scratches too, and
    /// counts stagnation from here. It costs one fitness for each member.
    pub fn rescore(&mut self, problem: &P, control: &dyn Control) {
        self.breeder.rescore(&mut self.state, problem, control);
        self.state.incumbent = None;
        self.state.update_incumbent();
    }
}
