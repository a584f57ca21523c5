//! Simulated annealing of one layout, with a penalty on violations.

use std::fmt;

use gridsmith_grid::Tile;
use gridsmith_run::{Control, Random};

use crate::moves::{Dice, Mix, Proposer};
use crate::penalty::{Adaptation, Target};
use crate::region::geometric;
use crate::shortlist::Shortlist;
use crate::sites::Sites;
use crate::space::counts;
use crate::symmetry::Orbits;
use crate::tuned;
use crate::{CONSTRAINTS, Design, Edit, Game, Move, Part, Run, Score, Stage, Threshold};

/// The effort of one batch of moves.
const BATCH: u64 = 256;
/// The temperature falls in this many steps.
const STEPS: u64 = 64;
/// A quench takes this share of a run's effort. It ends this many times colder, and is this many times stricter.
const QUENCH_SHARE: u64 = 32;
const QUENCH_COOLING: f64 = 3.0;
const QUENCH_STRICTNESS: f64 = 4.0;
/// Copying this many tiles costs about as much as one edit.
const TILES_COPIED_PER_EDIT: usize = 2048;

/// A layout under annealing: the engine's side of it, from which a [`Game`] draws its moves.
pub struct Walk<'a, X = ()> {
    stage: Stage,
    control: &'a dyn Control,
    orbits: &'a Orbits,
    proposer: Proposer<'a>,
    layout: Vec<Part>,
    counts: [usize; 256],
    /// The edits of the move under trial.
    edits: Vec<Edit>,
    score: Score,
    /// The score at the present weights.
    penalised: f64,
    weights: [f64; CONSTRAINTS],
    target: Target,
    temperature: f64,
    /// How many tiles of the real grid one tile of a move stands for.
    multiplicity: f64,
    effort: u64,
    shortlist: Shortlist<X>,
    /// The effort before which no layout is copied to the shortlist.
    next_copy: u64,
}

impl<X> fmt::Debug for Walk<'_, X> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("Walk");
        fields.field("score", &self.score).field("temperature", &self.temperature);
        fields.field("weights", &self.weights).finish_non_exhaustive()
    }
}

/// What is left of a walk.
pub(crate) struct Outcome<X> {
    pub design: Design<X>,
    pub score: Score,
    pub shortlist: Shortlist<X>,
    /// As they were before any quench.
    pub weights: [f64; CONSTRAINTS],
    pub mix: Mix,
    pub effort: u64,
}

impl<'a, X: PartialEq> Walk<'a, X> {
    /// Where the search stands.
    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// For a long step to ask whether it should stop.
    pub fn control(&self) -> &'a dyn Control {
        self.control
    }

    /// The present layout.
    #[inline]
    pub fn layout(&self) -> &[Part] {
        &self.layout
    }

    /// The tiles at which moves are made.
    #[inline]
    pub fn tiles(&self) -> &[Tile] {
        self.proposer.tiles
    }

    /// The present temperature.
    #[inline]
    pub fn temperature(&self) -> f64 {
        self.temperature
    }

    /// Counts some effort.
    #[inline]
    pub fn spend(&mut self, effort: u64) {
        self.effort = self.effort.saturating_add(effort);
    }

    /// Draws what the next move must score, by the Metropolis rule.
    #[inline(always)]
    pub fn threshold(&self, random: &mut Random) -> Threshold {
        let allowance = self.temperature * self.multiplicity * random.exponential();
        Threshold { least: self.penalised - allowance, weights: self.weights }
    }

    /// Draws a move at or beside `centre`, for a game that judges several at once. It keeps to the free tiles, but
    /// leaves limits to the game.
    #[inline(always)]
    pub fn draw_near(&self, centre: Tile, random: &mut Random) -> Option<Move> {
        let mut dice = Dice::new(random);
        let first = self.proposer.sites.near(centre, (0, 1), |it| dice.below(it))?;
        self.proposer.propose(&self.layout, first, &mut dice).map(|(_, change)| change)
    }

    /// Makes a move that the game has judged, and has made in its own state.
    #[inline]
    pub fn play(&mut self, change: Move) {
        self.expand(change);
        self.apply();
    }

    /// Sets the score of the present layout, after a change that the game has made itself.
    #[inline(always)]
    pub fn rescore(&mut self, score: Score) {
        (self.score, self.penalised) = (score, self.weigh(&score));
    }

    #[inline(always)]
    fn weigh(&self, score: &Score) -> f64 {
        score.penalised(&self.weights) - self.target.surplus(score.value)
    }

    /// Puts forward a feasible design for the referee.
    pub fn offer(&mut self, design: Design<X>, score: Score) {
        if self.shortlist.has_room_for(&score) {
            self.shortlist.add(score, design.extra, |parts| *parts = design.parts);
        }
    }

    /// Tries a batch of moves one after another, through [`edit`](crate::Evaluator::edit).
    #[inline(always)]
    pub fn try_batch<G: Game<Extra = X>>(
        &mut self,
        game: &G,
        state: &mut G::State,
        random: &mut Random,
    ) {
        let end = self.effort.saturating_add(BATCH);
        while self.effort < end {
            let mut dice = Dice::new(random);
            let first = dice.pick(self.proposer.tiles);
            let drawn =
                first.and_then(|first| self.proposer.propose(&self.layout, first, &mut dice));
            let Some((kind, _)) =
                drawn.filter(|&(_, change)| self.expand(change) && self.is_allowed())
            else {
                // A move that is not made costs little, but a batch of nothing else must end too.
                self.effort += u64::from(dice.below(8) == 0);
                continue;
            };
            let (threshold, before) = (self.threshold(random), self.penalised);
            let mut reward = 0.0;
            let score = game.edit(state, &self.edits, &threshold);
            match score.filter(|it| self.weigh(it) >= threshold.least) {
                Some(score) => {
                    game.keep(state, &self.edits);
                    self.apply();
                    self.rescore(score);
                    self.consider(game, state);
                    // A move that changes nothing of weight is no progress, however often it is accepted.
                    reward = ((self.penalised - before).abs() / self.temperature).min(1.0);
                }
                None => game.undo(state, &self.edits),
            }
            self.proposer.mix.record(kind, reward, self.edits.len() as u64);
            self.effort += self.edits.len() as u64;
        }
    }

    /// Puts the present layout on the shortlist if it belongs there.
    #[inline(always)]
    pub fn consider<G: Game<Extra = X>>(&mut self, game: &G, state: &mut G::State) {
        if self.effort >= self.next_copy && self.shortlist.has_room_for(&self.score) {
            self.copy_to_shortlist(game, state);
        }
    }

    #[inline(never)]
    fn copy_to_shortlist<G: Game<Extra = X>>(&mut self, game: &G, state: &mut G::State) {
        if let Some(extra) = game.confirm(state) {
            self.shortlist.add(self.score, extra, |parts| parts.clone_from(&self.layout));
            self.next_copy = self.effort
                + (self.layout.len() / TILES_COPIED_PER_EDIT).pow(2).min(self.layout.len()) as u64;
        }
    }

    /// Spells out a move as edits, and says whether there are any.
    #[inline(always)]
    fn expand(&mut self, [first, second]: Move) -> bool {
        self.edits.clear();
        let mut add = |tile: Tile, new: Part| {
            let old = self.layout[tile.index()];
            if old != new {
                self.edits.push(Edit { tile, old, new });
            }
        };
        if self.orbits.largest() == 1 {
            add(first.0, first.1);
            if second.0 != first.0 {
                add(second.0, second.1);
            }
        } else {
            let (one, other) = (self.orbits.of(first.0), self.orbits.of(second.0));
            one.iter().for_each(|&tile| add(tile, first.1));
            if one.first() != other.first() {
                other.iter().for_each(|&tile| add(tile, second.1));
            }
        }
        !self.edits.is_empty()
    }

    /// Whether the edits keep to the limits, and put each part where it may stand.
    #[inline(always)]
    fn is_allowed(&self) -> bool {
        let Sites { space, has_restrictions, .. } = self.proposer.sites;
        let is_within_limit = |part: Part| {
            let count = self.counts[usize::from(part)];
            let of =
                |side: fn(&Edit) -> Part| self.edits.iter().filter(|it| side(it) == part).count();
            count + self.edits.len() <= space.most(part)
                || count + of(|it| it.new) - of(|it| it.old) <= space.most(part)
        };
        !has_restrictions
            || self
                .edits
                .iter()
                .all(|it| space.may_stand(it.new, it.tile) && is_within_limit(it.new))
    }

    #[inline(always)]
    fn apply(&mut self) {
        for &Edit { tile, old, new } in &self.edits {
            self.layout[tile.index()] = new;
            self.counts[usize::from(old)] -= 1;
            self.counts[usize::from(new)] += 1;
        }
    }

    /// Moves each weight by a factor of `step`. While the layout is hot, some violation is only noise.
    fn adapt(&mut self, adaptation: &Adaptation, step: f64, tolerance: f64) {
        let mut noise =
            (self.temperature - adaptation.cold).max(0.0) * self.multiplicity * tolerance;
        if self.target.is_set() {
            let is_passed = self.target.is_passed_by(self.score.value);
            noise = if is_passed { 0.0 } else { f64::INFINITY };
            if is_passed && self.score.is_feasible() {
                self.target.value = self.score.value;
            }
        }
        for ((weight, excess), (least, most)) in
            self.weights.iter_mut().zip(self.score.violations).zip(adaptation.bounds)
        {
            let moved = if *weight * excess > noise { *weight * step } else { *weight / step };
            *weight = moved.max(least).min(most);
        }
        self.rescore(self.score);
    }

    fn cool<G: Game<Extra = X>>(
        &mut self,
        (game, state): (&G, &mut G::State),
        (temperatures, effort): ((f64, f64), u64),
        adaptation: Option<&Adaptation>,
        random: &mut Random,
    ) {
        let (start, moving) = (self.effort, self.proposer.tiles.len().max(1) as f64);
        let rate = (tuned::WEIGHT_RATE * BATCH as f64 / moving).min(tuned::MOST_WEIGHT_RATE);
        let step = 1.0 + rate * if self.target.is_set() { tuned::TARGETED_RATE } else { 1.0 };
        let tolerance = tuned::NOISE * moving / self.orbits.largest() as f64;
        for number in 0..STEPS {
            self.temperature = geometric(temperatures, number as f64 / (STEPS - 1) as f64);
            let until =
                start.saturating_add((effort as f64 * (number + 1) as f64 / STEPS as f64) as u64);
            while self.effort < until {
                if self.control.should_stop() {
                    return;
                }
                let before = self.effort;
                game.try_moves(state, self, random);
                self.effort = self.effort.max(before + 1);
                adaptation.into_iter().for_each(|it| self.adapt(it, step, tolerance));
            }
        }
    }
}

/// Makes a run, whose design must have the symmetry of `orbits`.
pub(crate) fn anneal<G: Game>(
    (game, state): (&G, &mut G::State),
    (sites, orbits): (&Sites, &Orbits),
    run: Run<G::Extra>,
    (mix, shortlist, adaptation): (Mix, usize, Option<Adaptation>),
    random: &mut Random,
) -> Outcome<G::Extra> {
    let score = game.load(state, &run.design);
    let mut walk = Walk {
        stage: run.stage,
        control: run.control,
        orbits,
        proposer: Proposer { sites, tiles: &run.tiles, palette: &run.palette, mix },
        counts: counts(&run.design.parts),
        edits: Vec::with_capacity(2 * orbits.largest()),
        score,
        penalised: score.penalised(&run.weights) - run.target.surplus(score.value),
        weights: run.weights,
        target: run.target,
        temperature: run.temperatures.0,
        multiplicity: orbits.largest() as f64 * sites.space.copies(),
        // Loading costs less than an edit for each tile.
        effort: run.design.parts.len() as u64 / 4,
        layout: run.design.parts,
        shortlist: Shortlist::new(shortlist),
        next_copy: 0,
    };
    walk.consider(game, state);
    walk.cool((game, state), (run.temperatures, run.effort), adaptation.as_ref(), random);
    let weights = walk.weights;
    if run.quenches {
        walk.weights = weights.map(|weight| weight * QUENCH_STRICTNESS);
        walk.rescore(walk.score);
        let temperatures = (run.temperatures.1, run.temperatures.1 / QUENCH_COOLING);
        walk.cool((game, state), (temperatures, run.effort / QUENCH_SHARE), None, random);
    }
    walk.next_copy = 0;
    walk.consider(game, state);
    let extra = game.finish(state, &mut walk, random);
    let Walk { layout: parts, score, shortlist, proposer, effort, .. } = walk;
    Outcome {
        design: Design { parts, extra },
        score,
        shortlist,
        weights,
        mix: proposer.mix,
        effort,
    }
}
