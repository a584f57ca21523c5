//! A genetic search that several workers share, as the command's ranks do.
//!
//! A worker hears no message during a call. So each step is suspended where it would wait for the other ranks, and is
//! taken up again when their messages have come. All then hold the population that one thread would have.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gridsmith_puzzles::genetic::{Exchange, GeneticSearch};
use gridsmith_puzzles::run::{Budget, Control, StopReason};

use crate::job::{Job, Plan, Status};
use crate::json::Result;

/// As in the command.
const POPULATIONS: std::ops::RangeInclusive<usize> = 2..=4096;

/// A puzzle's search, as far as it differs from the others'.
pub trait Breeding: 'static {
    type Search: GeneticSearch;

    /// The goal's figure for the best answer, if there is one.
    fn score(&self, search: &Self::Search) -> Option<f64>;

    /// What no answer can better, where that changes during a search.
    fn bound(&self, _search: &Self::Search) -> Option<u64> {
        None
    }

    /// See [`Job::answer`].
    fn answer(&self, search: &Self::Search, is_last: bool) -> Result<String>;
}

/// The population that `plan` asks for, or else the `usual` one.
pub fn population(plan: Plan, usual: usize) -> Result<usize> {
    let population = Some(plan.population.unwrap_or(usual)).filter(|it| POPULATIONS.contains(it));
    Ok(population.ok_or("the population must be from 2 to 4,096")?)
}

pub fn start<B: Breeding>(puzzle: B, mut search: B::Search, plan: Plan) -> Result<Box<dyn Job>> {
    let mailbox = Arc::new(Mailbox { plan, deadline: plan.deadline()?, mail: Mutex::default() });
    search.distribute(mailbox.clone());
    let control = Agreed { time: 0.0, work: plan.work.map_or(Budget::unlimited(), Budget::work) };
    let status = Status::default();
    let mut job = Shared { puzzle, search, mailbox, control, status, bound: None };
    job.update_status(true);
    Ok(Box::new(job))
}

#[derive(Default)]
struct Mail {
    outgoing: Option<Vec<u8>>,
    /// One message from each rank, or none.
    incoming: Vec<Vec<u8>>,
}

struct Mailbox {
    plan: Plan,
    deadline: Budget,
    mail: Mutex<Mail>,
}

impl Mailbox {
    fn mail(&self) -> MutexGuard<'_, Mail> {
        self.mail.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Exchange for Mailbox {
    fn rank(&self) -> usize {
        self.plan.rank
    }

    fn ranks(&self) -> usize {
        self.plan.ranks
    }

    fn all_gather(&self, _: &[u8]) -> Vec<Vec<u8>> {
        unreachable!("a search asks with try_all_gather")
    }

    fn try_all_gather(&self, message: &[u8]) -> Option<Vec<Vec<u8>>> {
        let mut mail = self.mail();
        mail.outgoing = mail.incoming.is_empty().then(|| message.to_vec());
        mail.outgoing.is_none().then(|| std::mem::take(&mut mail.incoming))
    }

    fn should_stop(&self) -> bool {
        self.deadline.should_stop()
    }
}

/// The budget as all ranks see it.
struct Agreed {
    /// The share of the time that is spent, by the first rank's clock.
    time: f64,
    work: Budget,
}

impl Control for Agreed {
    fn should_stop(&self) -> bool {
        self.time >= 1.0
    }

    fn spent(&self, work: u64) -> f64 {
        self.time.max(self.work.spent(work))
    }

    fn stop_reason(&self, work: u64) -> Option<StopReason> {
        self.should_stop().then_some(StopReason::Time).or(self.work.stop_reason(work))
    }
}

struct Shared<B: Breeding> {
    puzzle: B,
    search: B::Search,
    mailbox: Arc<Mailbox>,
    control: Agreed,
    status: Status,
    bound: Option<u64>,
}

impl<B: Breeding> Shared<B> {
    fn update_status(&mut self, has_new_answer: bool) {
        let Self { puzzle, search, mailbox, control, status, bound } = self;
        let earlier_bound = std::mem::replace(bound, puzzle.bound(search));
        status.is_over = search.stop_reason(control).is_some();
        status.work = search.progress().work;
        status.done = mailbox.plan.has_end().then(|| control.spent(status.work));
        status.score = puzzle.score(search);
        if status.score.is_some() && (has_new_answer || *bound != earlier_bound) {
            status.revision += 1;
        }
    }
}

impl<B: Breeding> Job for Shared<B> {
    fn step(&mut self, spent: f64, messages: Vec<Vec<u8>>) -> Result<Option<Vec<u8>>> {
        // A suspended step must find the budget as it left it.
        let is_resumed = messages.iter().any(|message| !message.is_empty());
        if is_resumed {
            self.mailbox.mail().incoming = messages;
        } else {
            self.control.time = spent.clamp(0.0, 1.0);
        }
        let has_new_answer = self.search.seek(&self.control);
        self.update_status(has_new_answer);
        // After a step that breeds nothing, such as one on a bound, the ranks must still agree on the time.
        let only_time = (!is_resumed && !self.status.is_over).then(Vec::new);
        Ok(self.mailbox.mail().outgoing.take().or(only_time))
    }

    fn status(&self) -> Status {
        self.status
    }

    fn answer(&self, is_last: bool) -> Result<String> {
        self.puzzle.answer(&self.search, is_last)
    }
}
