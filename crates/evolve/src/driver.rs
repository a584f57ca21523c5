//! The driver: it steps an evolution, has a referee judge its best children, and archives the answers.

use std::fmt;

use gridsmith_run::{Control, StopReason};

use crate::archive::Archive;
use crate::{Evolution, EvolveError, Fitness, Genome, Member, Settings, State};

type FitnessOf<T> = <<T as Task>::Genome as Genome<T>>::Fitness;
type MemberOf<T> = Member<<T as Task>::Genome, FitnessOf<T>>;
type StateOf<T> = State<<T as Task>::Genome, FitnessOf<T>>;

/// A problem whose genomes become answers only once a referee has accepted them.
pub trait Task: Sync + Sized {
    /// What is bred.
    type Genome: Genome<Self>;
    /// What the referee makes of a genome.
    type Answer: Clone + PartialEq;

    /// Whether `member` claims a place among `answers`. It is asked of every child, so it should be cheap.
    fn is_contender(&self, member: &MemberOf<Self>, answers: &[Self::Answer]) -> bool;

    /// The referee.
    fn judge(&self, member: &MemberOf<Self>, control: &dyn Control) -> Option<Self::Answer>;

    /// Gives `answer` its place among `answers`, best first, and says whether it earned one. An answer that is
    /// there already does not.
    fn offer(&self, answers: &mut Vec<Self::Answer>, answer: Self::Answer) -> bool;

    /// How many contenders of one step may go to the referee. They are the fittest.
    fn most_contenders(&self) -> usize {
        1
    }

    /// Prepares a step, given the generations so far, the share of the budget that is spent and the answers of
    /// whole generations. It may give other settings for the step. If the step is broken off, this is called
    /// again and [`end_step`](Self::end_step) is not, so it should change nothing that it reads.
    fn begin_step(&mut self, _: u64, _spent: f64, _: &[Self::Answer]) -> Option<Settings> {
        None
    }

    /// Follows a whole step.
    fn end_step(&mut self) {}

    /// Whether there is nothing to search for.
    fn is_finished(&self) -> bool {
        false
    }
}

/// A search that owns its [`Task`], and can be stepped, saved and resumed.
///
/// To save it, store its [`evolution`](Self::evolution)'s state, its [`settled`](Self::settled) and
/// [`unsettled`](Self::unsettled) answers, and whatever [`Task::end_step`] changes. Under a budget of work a resumed
/// search ends as an unbroken one would.
pub struct Driver<T: Task> {
    task: T,
    evolution: Evolution<T, T::Genome>,
    archive: Archive<T::Answer>,
    has_failed: bool,
}

impl<T: Task> fmt::Debug for Driver<T> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Driver").field("evolution", &self.evolution).finish_non_exhaustive()
    }
}

impl<T: Task> Driver<T> {
    /// A search from nothing, or from a `saved` state, which must have the population and islands of `settings`.
    pub fn new(
        task: T,
        settings: Settings,
        saved: Option<StateOf<T>>,
    ) -> Result<Self, EvolveError> {
        let mut evolution = saved.map_or_else(|| Evolution::new(settings), Evolution::resume)?;
        evolution.set_settings(settings)?;
        let archive = Archive { settled: Vec::new(), shown: Vec::new() };
        Ok(Self { task, evolution, archive, has_failed: false })
    }

    /// Adds answers that are known already, such as a checkpoint's.
    #[must_use]
    pub fn with_answers(mut self, settled: Vec<T::Answer>, unsettled: Vec<T::Answer>) -> Self {
        for answer in settled {
            self.task.offer(&mut self.archive.settled, answer);
        }
        self.archive.show(unsettled, |answers, answer| self.task.offer(answers, answer));
        self
    }

    /// The problem.
    pub fn task(&self) -> &T {
        &self.task
    }

    /// The population.
    pub fn evolution(&self) -> &Evolution<T, T::Genome> {
        &self.evolution
    }

    /// The generations finished.
    pub fn generations(&self) -> u64 {
        self.evolution.state().generations()
    }

    /// The best answers so far, the best first.
    pub fn answers(&self) -> &[T::Answer] {
        &self.archive.shown
    }

    /// The best answers of whole generations.
    pub fn settled(&self) -> &[T::Answer] {
        &self.archive.settled
    }

    /// The other [`answers`](Self::answers), from generations that were broken off. They steer nothing, and are
    /// dropped when a limit on work is reached, so that the search ends as an unbroken one.
    pub fn unsettled(&self) -> impl Iterator<Item = &T::Answer> {
        self.archive.unsettled()
    }

    /// Shares the work with other ranks, as [`Evolution::distribute`] does.
    #[cfg(feature = "serde")]
    pub fn distribute(&mut self, exchange: std::sync::Arc<dyn crate::Exchange>)
    where
        MemberOf<T>: serde::Serialize + serde::de::DeserializeOwned,
    {
        self.evolution.distribute(exchange);
    }

    /// Why it should go no further, if it should not. It has [failed](StopReason::Failed) if the task gave settings
    /// that were refused.
    pub fn stop_reason(&self, control: &dyn Control) -> Option<StopReason> {
        let failed = self.has_failed.then_some(StopReason::Failed);
        let finished = || self.task.is_finished().then_some(StopReason::Finished);
        failed.or_else(finished).or_else(|| self.evolution.stop_reason(control))
    }

    /// Breeds a generation, or with several islands up to the next migration, and says whether the answers have
    /// changed. It does nothing once there is a reason to stop.
    pub fn step(&mut self, control: &dyn Control) -> bool {
        if self.stop_reason(control).is_some() {
            return false;
        }
        let (generations, settled) = (self.generations(), &self.archive.settled);
        if let Some(settings) =
            self.task.begin_step(generations, control.spent(generations), settled)
            && self.evolution.set_settings(settings).is_err()
        {
            self.has_failed = true;
            return false;
        }
        let (is_whole, contenders) = self.breed(control);

        let Self { task, archive, evolution, .. } = self;
        let mut unsettled: Vec<_> = archive.unsettled().cloned().collect();
        let mut leaders = archive.settled.clone();
        for member in &contenders {
            if task.is_contender(member, &leaders)
                && let Some(answer) = task.judge(member, control)
                && task.offer(&mut leaders, answer.clone())
                && !is_whole
            {
                unsettled.push(answer);
            }
        }
        if is_whole {
            archive.settled = leaders;
            task.end_step();
        }
        if control.stop_reason(evolution.state().generations()) == Some(StopReason::Work) {
            unsettled.clear();
        }
        archive.show(unsettled, |answers, answer| task.offer(answers, answer))
    }

    /// Gives whether the step was whole, and its contenders, the fittest first.
    fn breed(&mut self, control: &dyn Control) -> (bool, Vec<MemberOf<T>>) {
        let Self { task, evolution, archive, .. } = self;
        let consider = |contenders: &mut Vec<MemberOf<T>>, member: &MemberOf<T>| {
            let place =
                contenders.partition_point(|it| it.fitness.compare(&member.fitness).is_ge());
            if place < task.most_contenders() && task.is_contender(member, &archive.settled) {
                contenders.insert(place, member.clone());
                contenders.truncate(task.most_contenders());
            }
        };
        let mut contenders = Vec::new();
        let (inspect, has_islands) = (
            |child: &MemberOf<T>| consider(&mut contenders, child),
            evolution.state().settings().islands > 1,
        );
        if !has_islands {
            return (evolution.step(task, control, inspect), contenders);
        }
        let is_whole = evolution.advance(task, control, inspect);
        if is_whole {
            // A rank sees only its own islands' children, but all hold the same members now.
            contenders.clear();
            evolution.state().members().for_each(|member| consider(&mut contenders, member));
        }
        (is_whole, contenders)
    }
}
