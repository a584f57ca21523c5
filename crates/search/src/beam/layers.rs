//! A beam under way.
//!
//! Most children lose, so a child is stored as its move and its rank. The winners are played a second
//! time when they are expanded, which costs less than keeping every state.

use std::cmp::Reverse;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use gridsmith_run::{Control, Progress, StopReason};

use super::Beam;
use super::history::History;
use super::select::Selector;
use crate::incumbent::Incumbent;
use crate::pace::Pace;
use crate::problem::replay;
use crate::retreat::Retreat;
use crate::{Problem, Search, workers};

const USUAL_WIDTH: usize = 1000;
/// A budget narrows the beam no further, since a step's fixed cost would then be most of it.
const LEAST_WIDTH: usize = 8;
/// Fewer members are not worth waking a thread for.
const LEAST_BATCH: usize = 24;
/// How many members are expanded between two questions whether to stop.
const PATIENCE: usize = 1024;

/// A child that was ranked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidate<M> {
    /// Its parent's place in [`BeamSearch::parents`].
    pub parent: u32,
    /// The move from there.
    pub choice: M,
    /// Its [rank](Problem::rank).
    pub rank: i32,
    pub(super) key: u64,
    /// Apart from the key, since an `Option` would take another word.
    pub(super) has_key: bool,
    pub(super) family: u8,
}

/// One thread's share of a step.
struct Batch<'a, P: Problem> {
    states: &'a mut [P::State],
    children: &'a mut Vec<Candidate<P::Move>>,
    goal: Option<usize>,
    /// The first of its best children that are ends. Those are not among `children`.
    end: Option<Candidate<P::Move>>,
    is_whole: bool,
}

/// A [`Beam`] under way. Beyond [`Search`], it shows its last step, for those who learn from it.
///
/// `H` holds the problem: a reference, or the pointer that [`Beam::start_owning`] was given.
pub struct BeamSearch<'a, P: Problem, H = &'a P> {
    settings: Beam,
    problem: H,
    borrow: PhantomData<&'a ()>,
    parents: Vec<P::State>,
    candidates: Vec<Candidate<P::Move>>,
    /// The members, as numbers of candidates. When it is empty, the one parent is the one member.
    kept: Vec<u32>,
    history: History<P::Move>,
    spare_states: Vec<P::State>,
    spare_children: Vec<Vec<Candidate<P::Move>>>,
    estimates: Vec<i32>,
    selector: Selector,
    pace: Pace,
    retreat: Retreat<P::Move>,
    incumbent: Incumbent<P::Move>,
    work: u64,
    /// Whether no member can move, and it will not back out.
    is_exhausted: bool,
}

impl<P: Problem, H: Deref<Target = P> + Sync> BeamSearch<'_, P, H> {
    pub(super) fn new(settings: Beam, problem: H) -> Self {
        Self {
            settings,
            parents: vec![problem.start()],
            problem,
            borrow: PhantomData,
            candidates: Vec::new(),
            kept: Vec::new(),
            history: History::new(Vec::new()),
            spare_states: Vec::new(),
            spare_children: Vec::new(),
            estimates: Vec::new(),
            selector: Selector::default(),
            pace: Pace::default(),
            retreat: Retreat::new(settings.retreats, settings.retreat_work),
            incumbent: Incumbent::new(),
            work: 0,
            is_exhausted: false,
        }
    }

    /// The states that the last step expanded.
    pub fn parents(&self) -> &[P::State] {
        &self.parents
    }

    /// The children that the last step ranked, in the order of their parents, but for [ends](Problem::is_end).
    pub fn candidates(&self) -> &[Candidate<P::Move>] {
        &self.candidates
    }

    /// The places in [`candidates`](Self::candidates) of those that the last step kept. They are the
    /// next step's parents, in this order.
    pub fn kept(&self) -> &[u32] {
        &self.kept
    }

    fn size(&self) -> usize {
        self.kept.len().max(1)
    }

    /// A member's state and rank. The first member's rank is taken as 0 if it is alone at the start.
    fn member(&self, index: usize) -> (P::State, i32) {
        match self.kept.get(index).map(|&number| &self.candidates[number as usize]) {
            Some(it) => (self.problem.play(&self.parents[it.parent as usize], it.choice), it.rank),
            None => (self.parents[0].clone(), 0),
        }
    }

    fn next_width(&mut self, spent: f64) -> usize {
        let Beam { width, max_width, .. } = self.settings;
        let depth = self.history.depth();
        let allowance = self.pace.allowance(spent, depth, self.problem.depth());
        self.pace.record(spent, self.size() as f64);
        let by_budget = allowance.map_or(USUAL_WIDTH, |width| (width as usize).max(LEAST_WIDTH));
        let usual = width.unwrap_or(by_budget.min(max_width));
        let widened = usual.saturating_mul(2_usize.saturating_pow(self.retreat.attempt_at(depth)));
        widened.min(max_width.max(usual))
    }

    /// The least estimate (a parent's rank plus a move's promise) that makes the shortlist. It comes from
    /// an even sample of the members, so that the threads need not agree on it.
    fn threshold(&mut self, width: usize) -> i32 {
        let Some(factor) = self.settings.shortlist else { return i32::MIN };
        let (size, wanted) = (self.size(), factor * width as f64);
        let mut estimates = std::mem::take(&mut self.estimates);
        estimates.clear();
        let samples = size.min(8 + size.isqrt());
        for sample in 0..samples {
            let (state, rank) = self.member((2 * sample + 1) * size / (2 * samples));
            self.problem.moves(&state, |_, promise| estimates.push(rank.saturating_add(promise)));
        }
        let quota = (wanted * samples as f64 / size as f64) as usize;
        let threshold = if quota < estimates.len() {
            *estimates.select_nth_unstable_by_key(quota, |&estimate| Reverse(estimate)).1
        } else {
            i32::MIN
        };
        self.estimates = estimates;
        threshold
    }

    fn expand_batch(
        &self,
        first: usize,
        batch: &mut Batch<P>,
        threshold: i32,
        control: &dyn Control,
    ) {
        let problem = &*self.problem;
        let Batch { states, children, goal, end, is_whole } = batch;
        children.clear();
        for (index, slot) in (first..).zip(states.iter_mut()) {
            if index % PATIENCE == PATIENCE - 1 && control.should_stop() {
                return;
            }
            let (state, parent_rank) = self.member(index);
            problem.moves(&state, |choice, promise| {
                if parent_rank.saturating_add(promise) >= threshold {
                    let child = problem.play(&state, choice);
                    let (rank, key) = (problem.rank(&child), problem.key(&child));
                    let family = problem.family(&child);
                    let (parent, has_key, key) = (index as u32, key.is_some(), key.unwrap_or(0));
                    let candidate = Candidate { parent, choice, rank, key, has_key, family };
                    if problem.is_goal(&child) {
                        goal.get_or_insert(children.len());
                    } else if problem.is_end(&child) {
                        *end = end.filter(|best| best.rank >= rank).or(Some(candidate));
                        return;
                    }
                    children.push(candidate);
                }
            });
            *slot = state;
        }
        *is_whole = true;
    }

    /// Ranks the members' children, and makes them the candidates.
    fn expand(&mut self, threshold: i32, control: &dyn Control) -> Expansion {
        let size = self.size();
        let length = size.div_ceil(4 * workers::threads()).max(LEAST_BATCH);
        let mut states = std::mem::take(&mut self.spare_states);
        let mut children = std::mem::take(&mut self.spare_children);
        states.resize(size, self.parents[0].clone());
        children.resize_with(children.len().max(size.div_ceil(length)), Vec::new);
        let mut batches: Vec<Batch<P>> = (states.chunks_mut(length).zip(&mut children))
            .map(|(states, children)| Batch {
                states,
                children,
                goal: None,
                end: None,
                is_whole: false,
            })
            .collect();
        workers::for_each(&mut batches, |number, batch| {
            self.expand_batch(number * length, batch, threshold, control);
        });
        let is_whole = batches.iter().all(|batch| batch.is_whole);
        let end = batches.iter().filter_map(|batch| batch.end).min_by_key(|end| Reverse(end.rank));
        if let Some(end) = end.filter(|end| is_whole && self.incumbent.is_beaten_by(end.rank)) {
            let mut line = self.history.line(end.parent as usize);
            line.push(end.choice);
            self.incumbent.replace(end.rank, line);
        }
        let expansion = if !is_whole {
            Expansion::Stopped
        } else if batches.iter().all(|batch| batch.children.is_empty()) {
            Expansion::DeadEnd
        } else {
            self.candidates.clear();
            let mut goal = None;
            for batch in batches {
                goal = goal.or(batch.goal.map(|place| self.candidates.len() + place));
                self.candidates.append(batch.children);
            }
            std::mem::swap(&mut self.parents, &mut states);
            Expansion::Done { goal }
        };
        (self.spare_states, self.spare_children) = (states, children);
        expansion
    }

    /// Starts again from an earlier state of the best line.
    fn back_out(&mut self) {
        let mut line = self.history.line(0);
        let Some(attempt) = self.retreat.dead_end(&line) else {
            return self.is_exhausted = true;
        };
        line.truncate(line.len().saturating_sub(32 * attempt as usize));
        self.parents = vec![replay(&*self.problem, &line)];
        self.history = History::new(line);
        self.candidates.clear();
        self.kept.clear();
    }
}

impl<P: Problem, H> fmt::Debug for BeamSearch<'_, P, H> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("BeamSearch");
        fields.field("settings", &self.settings).field("depth", &self.history.depth());
        fields.field("work", &self.work).finish_non_exhaustive()
    }
}

enum Expansion {
    Done { goal: Option<usize> },
    DeadEnd,
    Stopped,
}

impl<P: Problem, H: Deref<Target = P> + Sync> Search<P> for BeamSearch<'_, P, H> {
    fn step(&mut self, control: &dyn Control) -> bool {
        if self.stop_reason(control).is_some() {
            return false;
        }
        let width = self.next_width(control.spent(self.work));
        let threshold = self.threshold(width);
        match self.expand(threshold, control) {
            Expansion::Stopped => return false,
            Expansion::DeadEnd if self.incumbent.line().is_some() => {
                self.is_exhausted = true;
                return true;
            }
            Expansion::DeadEnd => {
                self.back_out();
                return true;
            }
            Expansion::Done { goal: Some(goal) } => self.kept = vec![goal as u32],
            Expansion::Done { goal: None } => {
                let family_limit = ((self.settings.family_share * width as f64) as usize).max(1);
                self.selector.select(&self.candidates, width, family_limit, &mut self.kept);
            }
        }
        self.work += self.candidates.len() as u64;
        let members = self.kept.iter().map(|&number| &self.candidates[number as usize]);
        self.history.push(members.map(|member| (member.parent, member.choice)).collect());
        self.is_exhausted = self.retreat.charge(self.depth(), self.candidates.len() as u64);
        true
    }

    fn stop_reason(&self, control: &dyn Control) -> Option<StopReason> {
        let leader = self.leader();
        if self.problem.is_goal(&leader) {
            Some(StopReason::Target)
        } else if self.depth() >= self.problem.depth() || self.problem.is_end(&leader) {
            Some(StopReason::Finished)
        } else if self.is_exhausted {
            Some(self.incumbent.line().map_or(StopReason::DeadEnd, |_| StopReason::Finished))
        } else {
            control.stop_reason(self.work)
        }
    }

    fn line(&self) -> Vec<P::Move> {
        let (leader, rank) = self.member(0);
        let is_best = self.depth() >= self.problem.depth() && self.incumbent.is_beaten_by(rank);
        if is_best || self.problem.is_goal(&leader) {
            return self.history.line(0);
        }
        self.incumbent
            .line()
            .map_or_else(|| self.retreat.longer_of(self.history.line(0)), Vec::from)
    }

    fn end_state(&self) -> P::State {
        replay(&*self.problem, &self.line())
    }

    fn depth(&self) -> usize {
        self.history.depth()
    }

    fn leader(&self) -> P::State {
        self.member(0).0
    }

    fn progress(&self) -> Progress {
        // A sample keeps a report cheap however wide the beam is.
        let sample = (0..self.size()).step_by(self.size().div_ceil(16));
        let scores = sample.clone().map(|index| self.problem.score(&self.member(index).0));
        let mean = scores.sum::<f64>() / sample.len() as f64;
        Progress::new(self.work, self.problem.score(&self.leader()), mean)
    }
}
