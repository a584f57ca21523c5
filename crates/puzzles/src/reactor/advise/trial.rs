//! One search of one map, within a stretch of the adviser's budget.

use std::ops::Range;

use gridsmith_run::Control;

use crate::reactor::{Answer, GeneticSearch, Goal, Options, Scenario, Search, judge};

/// The generations that stand for the whole budget, if the control has no limit.
const USUAL_WORK: f64 = 4000.0;
/// A step goes on for this share of the budget, so that searches seldom wait for each other, but for no more than
/// so many generations.
const STEP: f64 = 0.004;
const MOST_GENERATIONS: u64 = 16;
/// A search that starts late still gets this many.
const FEWEST_GENERATIONS: f64 = 2.0;

/// The share of the adviser's budget that is spent after `work` generations.
pub fn share_spent(control: &dyn Control, work: u64) -> f64 {
    let spent = control.spent(work);
    if spent > 0.0 { spent } else { work as f64 / USUAL_WORK }
}

/// What a trial is about, as indices into the ledger.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Subject {
    pub holding: usize,
    pub offer: Option<usize>,
}

/// The layout that a trial starts from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Start {
    /// The player's.
    Own,
    /// The best that needs no purchase.
    Best,
    /// The best with this offer.
    Offer(usize),
}

/// A trial that is yet to start.
#[derive(Clone, Copy, Debug)]
pub struct Job {
    pub subject: Subject,
    pub start: Start,
    /// Its claim on the budget, in tiles. With none, the start is only judged.
    pub weight: f64,
}

/// What a trial has found.
#[derive(Debug, Default)]
pub struct Findings {
    /// The best layout with the offer, if there is one.
    pub with: Option<Answer>,
    /// A layout that needs no purchase.
    pub without: Option<Answer>,
    /// The profit of the player's own layout, if that was the start and is stable.
    pub own_profit: Option<f64>,
}

/// Shows a search its own stretch of the adviser's budget as the whole.
struct Pace<'a> {
    control: &'a dyn Control,
    stretch: Range<f64>,
    /// The adviser's work and the search's, when the step began.
    work: u64,
    generations: u64,
    /// How many searches are adding to the adviser's work.
    abreast: u64,
}

impl Pace<'_> {
    fn now(&self, generations: u64) -> f64 {
        let since = generations.saturating_sub(self.generations).saturating_mul(self.abreast);
        share_spent(self.control, self.work.saturating_add(since))
    }
}

impl Control for Pace<'_> {
    fn should_stop(&self) -> bool {
        self.control.should_stop()
    }

    fn spent(&self, generations: u64) -> f64 {
        let (now, Range { start, end }) = (self.now(generations), self.stretch.clone());
        let by_stretch = if now >= end { 1.0 } else { ((now - start) / (end - start)).max(0.0) };
        by_stretch.min(generations as f64 / FEWEST_GENERATIONS)
    }
}

/// What a trial is given.
#[derive(Debug)]
pub struct Brief {
    /// With the purchase, if there is one, and with the start.
    pub scenario: Scenario,
    /// The same without the purchase, if there is one and the map is owned.
    pub baseline: Option<Scenario>,
    /// With none, the start is only judged.
    pub seed: Option<u64>,
    /// Whether the start is the player's own layout, and has not been judged.
    pub is_first: bool,
    pub stretch: Range<f64>,
}

#[derive(Debug)]
pub struct Trial {
    pub job: Job,
    brief: Brief,
    /// It is made in the first step, on that step's thread.
    search: Option<Search<'static>>,
    findings: Findings,
    is_over: bool,
}

impl Trial {
    pub fn new(job: Job, brief: Brief) -> Self {
        Self { job, brief, search: None, findings: Findings::default(), is_over: false }
    }

    /// The share of the adviser's budget at which it ends.
    pub fn end(&self) -> f64 {
        self.brief.stretch.end
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    pub fn take_findings(&mut self) -> Findings {
        std::mem::take(&mut self.findings)
    }

    /// Takes one step, when the adviser has done `work`, and gives the generations bred.
    pub fn advance(&mut self, control: &dyn Control, work: u64, abreast: u64) -> u64 {
        let Brief { scenario, seed, stretch, .. } = &self.brief;
        if self.search.is_none() {
            if self.brief.is_first {
                let run = judge(&scenario.unrestricted(), scenario.origin()).ok();
                self.findings.own_profit = run.and_then(|run| run.worth(Goal::Profit));
            }
            self.search = seed.and_then(|seed| {
                let options = Options::default().with_seed(seed).with_population(2);
                Search::owning(scenario.clone(), options).ok()
            });
        }
        let Some(search) = &mut self.search else {
            let start = scenario.start().cloned();
            self.conclude(start.and_then(|it| Answer::prove(scenario, it, control)), control);
            return 0;
        };

        let generations = search.progress().work;
        let pace = Pace { control, stretch: stretch.clone(), work, generations, abreast };
        let pause = pace.now(generations) + STEP;
        let mut calls = 0;
        while calls < MOST_GENERATIONS
            && search.stop_reason(&pace).is_none()
            && pace.now(search.progress().work) < pause
        {
            search.seek(&pace);
            calls += 1;
        }
        let (bred, best) = (search.progress().work - generations, search.best().cloned());
        if search.stop_reason(&pace).is_some() {
            self.conclude(best, control);
        } else if self.job.subject.offer.is_none() {
            self.findings.without = best;
        }
        bred
    }

    /// A purchase's layout is given up only now, together with its profit without the purchase. A search that was
    /// merely lucky would otherwise look like a gain.
    fn conclude(&mut self, best: Option<Answer>, control: &dyn Control) {
        self.is_over = true;
        if self.job.subject.offer.is_none() {
            self.findings.without = best;
            return;
        }
        let new =
            best.as_ref().map(Answer::layout).filter(|&it| Some(it) != self.brief.scenario.start());
        let pair = self.brief.baseline.as_ref().zip(new);
        self.findings.without = pair.and_then(|(it, new)| Answer::prove(it, new.clone(), control));
        self.findings.with = best;
    }
}
