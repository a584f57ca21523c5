//! Local rules as a game: incremental evaluation by change propagation, and the plain referee.

use std::fmt;

use gridsmith_grid::Layer3;
use gridsmith_run::Control;

use super::view::{AROUND_PARTS, AROUND_VALUES, Layers, SIDE_VALUES, directions, line_bit};
use super::{Evaluated, LocalRules};
use crate::{Design, Edit, Evaluator, Game, LayoutError, Patience, Rank, Score, Space, Threshold};

/// Values that build on one another settle in a few rounds. After this many evaluations of each tile, and one more for
/// each step across the grid, they are taken to go round in a circle.
const MOST_ROUNDS: usize = 64;

pub(super) type Formula<T> = Box<dyn Fn(T) -> f64 + Send + Sync>;

/// A [`Game`] that is made of local rules, a goal and constraints. [`Layouts::game`](crate::Layouts::game) makes one.
pub struct Local<R: LocalRules> {
    pub(super) rules: R,
    pub(super) parts: Vec<R::Part>,
    pub(super) space: Space,
    pub(super) goal: Formula<R::Totals>,
    pub(super) constraints: Vec<Formula<R::Totals>>,
}

/// One thread's layout under [`Local`] rules. It allocates nothing once it is warm.
pub struct LocalState<R: LocalRules> {
    layers: Layers<R>,
    /// For each tile, what its rule last read, and what it adds to the totals.
    reads: Vec<u64>,
    shares: Vec<R::Totals>,
    totals: R::Totals,
    copies: f64,
    most_evaluations: usize,
    /// Whether the values failed to settle, so that only a fresh start can be trusted.
    is_unsettled: bool,
    /// The tiles that are to be evaluated, and those that have been since the last edit.
    queue: Vec<u32>,
    is_queued: Vec<bool>,
    /// What an undo puts back.
    log: Vec<(u32, R::Value, R::Totals, u64)>,
    before: (R::Totals, bool),
}

impl<R: LocalRules> LocalState<R> {
    #[inline(always)]
    fn enqueue(&mut self, index: usize) {
        if !std::mem::replace(&mut self.is_queued[index], true) {
            self.queue.push(index as u32);
        }
    }

    /// Queues the tiles that have `index` in one of `directions`, and whose reads have that direction's `bit`.
    #[inline(always)]
    fn enqueue_readers(
        &mut self,
        index: usize,
        directions: std::ops::Range<usize>,
        bit: impl Fn(usize) -> u64,
    ) {
        // Which tiles have read it is hard to predict, so they are first gathered without a branch.
        for first in directions.clone().step_by(64) {
            let readers =
                self.layers.stencil.all_behind(index, first..directions.end.min(first + 64));
            let has_read = |(at, reader): (usize, usize)| {
                u64::from(self.reads[reader] & bit(first + at) != 0) << at
            };
            let mut found = readers.enumerate().map(has_read).fold(0, |all, one| all | one);
            while found != 0 {
                self.enqueue(
                    self.layers.stencil.behind(index, first + found.trailing_zeros() as usize),
                );
                found &= found - 1;
            }
        }
    }

    #[inline(always)]
    fn around(&self) -> std::ops::Range<usize> {
        self.layers.lines..self.layers.stencil.directions()
    }

    /// Evaluates the queued tiles, and the readers of each value that changes.
    #[inline(always)]
    fn propagate(&mut self, rules: &R) {
        let mut next = 0;
        while let Some(&tile) = self.queue.get(next).filter(|_| next < self.most_evaluations) {
            let index = tile as usize;
            next += 1;
            self.is_queued[index] = false;
            let (value, share, reads) = self.layers.evaluate(rules, index);
            let old_value = std::mem::replace(&mut self.layers.values[index], value);
            let old_share = std::mem::replace(&mut self.shares[index], share);
            self.log.push((
                tile,
                old_value,
                old_share,
                std::mem::replace(&mut self.reads[index], reads),
            ));
            let changes = share.as_ref().iter().zip(old_share.as_ref()).map(|(new, old)| new - old);
            self.totals
                .as_mut()
                .iter_mut()
                .zip(changes)
                .for_each(|(total, change)| *total += change);
            if value != old_value {
                self.enqueue_readers(index, 0..6, |side| 1 << (SIDE_VALUES + side));
                self.enqueue_readers(index, self.around(), |_| AROUND_VALUES);
            }
        }
        // A sum that has held an infinity cannot be mended by taking it out again.
        self.is_unsettled =
            next < self.queue.len() || !self.totals.as_ref().iter().all(|it| it.is_finite());
        self.queue[next..].iter().for_each(|&tile| self.is_queued[tile as usize] = false);
        self.queue.clear();
    }

    /// Forgets every value, and queues every tile.
    #[cold]
    fn start_afresh(&mut self) {
        self.totals = R::Totals::default();
        for index in 0..self.shares.len() {
            let value = std::mem::take(&mut self.layers.values[index]);
            let (share, reads) =
                (std::mem::take(&mut self.shares[index]), std::mem::take(&mut self.reads[index]));
            self.log.push((index as u32, value, share, reads));
            self.enqueue(index);
        }
    }
}

impl<R: LocalRules> Local<R> {
    #[inline(always)]
    fn score(&self, totals: R::Totals) -> Score {
        let constraints = self.constraints.iter().enumerate();
        constraints.fold(Score::new((self.goal)(totals)), |score, (number, constraint)| {
            score.with_violation(number, constraint(totals))
        })
    }

    #[inline(always)]
    fn score_of(&self, state: &LocalState<R>) -> Score {
        let mut totals = state.totals;
        totals.as_mut().iter_mut().for_each(|total| *total *= state.copies);
        if state.is_unsettled { Score::INVALID } else { self.score(totals) }
    }

    fn layers(&self, space: &Space) -> Result<Layers<R>, LayoutError> {
        let longest = self.space.size().lengths().into_iter().max().unwrap_or(1);
        let (offsets, lines) = directions(&self.rules, longest);
        let parts = space
            .size()
            .tiles()
            .map(|tile| Some(self.parts[0]).filter(|_| !space.is_blocked(tile)));
        Ok(Layers {
            stencil: space.stencil(&offsets)?,
            lines,
            parts: parts.chain([None]).collect(),
            values: vec![R::Value::default(); space.size().volume() + 1],
        })
    }

    fn place(&self, layers: &mut Layers<R>, layout: &[crate::Part]) {
        for (place, &part) in layers.parts.iter_mut().zip(layout) {
            *place = place.and(self.parts.get(usize::from(part)).copied());
        }
    }

    fn most_rounds(&self) -> usize {
        MOST_ROUNDS + self.space.size().lengths().iter().sum::<usize>()
    }

    /// The plain referee: it evaluates every tile, again and again until no value changes. The score is
    /// [invalid](Score::INVALID) if that never happens. Locks and limits are not checked.
    pub fn judge(
        &self,
        layout: &[crate::Part],
    ) -> Result<Evaluated<R::Part, R::Totals>, LayoutError> {
        let known = layout.iter().map(|&part| self.parts.get(usize::from(part)).copied());
        let parts = known.collect::<Option<_>>().ok_or(LayoutError::UnknownPart)?;
        let (parts, mut layers) =
            (Layer3::from_values(self.space.size(), parts)?, self.layers(&self.space)?);
        self.place(&mut layers, layout);
        for _ in 0..self.most_rounds() {
            let (mut totals, mut has_changed) = (R::Totals::default(), false);
            for index in 0..layout.len() {
                let (value, share, _) = layers.evaluate(&self.rules, index);
                has_changed |= std::mem::replace(&mut layers.values[index], value) != value;
                totals.as_mut().iter_mut().zip(share.as_ref()).for_each(|(total, it)| *total += it);
            }
            if !has_changed {
                let is_finite = totals.as_ref().iter().all(|it| it.is_finite());
                let score = if is_finite { self.score(totals) } else { Score::INVALID };
                return Ok(Evaluated { layout: parts, totals, score });
            }
        }
        Ok(Evaluated { layout: parts, totals: R::Totals::default(), score: Score::INVALID })
    }
}

impl<R: LocalRules> Evaluator for Local<R> {
    type State = LocalState<R>;
    type Extra = ();

    fn state(&self, space: &Space) -> Result<LocalState<R>, LayoutError> {
        let tiles = space.size().volume();
        Ok(LocalState {
            layers: self.layers(space)?,
            reads: vec![0; tiles + 1],
            shares: vec![R::Totals::default(); tiles],
            totals: R::Totals::default(),
            copies: space.copies(),
            most_evaluations: self.most_rounds().saturating_mul(tiles),
            is_unsettled: false,
            queue: Vec::new(),
            is_queued: vec![false; tiles],
            log: Vec::new(),
            before: Default::default(),
        })
    }

    fn load(&self, state: &mut LocalState<R>, design: &Design) -> Score {
        self.place(&mut state.layers, &design.parts);
        state.start_afresh();
        state.propagate(&self.rules);
        state.log.clear();
        self.score_of(state)
    }

    #[inline]
    fn edit(&self, state: &mut LocalState<R>, edits: &[Edit], _: &Threshold) -> Option<Score> {
        state.before = (state.totals, state.is_unsettled);
        for &Edit { tile, new, .. } in edits {
            state.layers.parts[tile.index()] = Some(self.parts[usize::from(new)]);
            state.enqueue(tile.index());
            state.enqueue_readers(tile.index(), 0..state.layers.lines, line_bit);
            state.enqueue_readers(tile.index(), state.around(), |_| AROUND_PARTS);
        }
        if state.is_unsettled {
            state.start_afresh();
        }
        state.propagate(&self.rules);
        Some(self.score_of(state))
    }

    #[inline]
    fn undo(&self, state: &mut LocalState<R>, edits: &[Edit]) {
        for &Edit { tile, old, .. } in edits {
            state.layers.parts[tile.index()] = Some(self.parts[usize::from(old)]);
        }
        while let Some((tile, value, share, reads)) = state.log.pop() {
            let index = tile as usize;
            state.layers.values[index] = value;
            state.shares[index] = share;
            state.reads[index] = reads;
        }
        (state.totals, state.is_unsettled) = state.before;
    }

    #[inline]
    fn keep(&self, state: &mut LocalState<R>, _: &[Edit]) {
        state.log.clear();
    }
}

impl<R: LocalRules> Game for Local<R> {
    type Answer = Evaluated<R::Part, R::Totals>;

    fn space(&self) -> &Space {
        &self.space
    }

    fn referee(
        &self,
        design: &Design,
        _: Patience,
        _: &dyn Control,
    ) -> Option<(Self::Answer, Rank)> {
        let judged = self.judge(&design.parts).ok().filter(|it| it.score.is_feasible())?;
        let rank = judged.score.value.into();
        Some((judged, rank))
    }

    fn has_patterns(&self) -> bool {
        true
    }
}

impl<R: LocalRules> fmt::Debug for Local<R> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Local").field("size", &self.space.size()).finish_non_exhaustive()
    }
}

impl<R: LocalRules> fmt::Debug for LocalState<R> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("LocalState")
            .field("totals", &self.totals.as_ref())
            .finish_non_exhaustive()
    }
}
