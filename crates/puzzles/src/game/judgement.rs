//! The referee's word on a layout: its score and totals, and each rule that it breaks.

use gridsmith_grid::Tile;
use gridsmith_layout::Axis;
use gridsmith_run::{Budget, Control};

use super::format::Layout;
use super::problem::Problem;
use super::referee::Referee;
use super::request::ProblemError;
use super::rules::document::Named;
use super::rules::limits::TILES;
use super::rules::model::Formula;
use crate::figures::{figure, grouped};

/// What the referee makes of a layout.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Judgement {
    /// The value of the goal. There is one exactly if the layout is valid, which is if it has no faults.
    pub score: Option<f64>,
    /// In the file's order. One that has no value is NaN.
    pub totals: Vec<(String, f64)>,
    /// All that makes it invalid.
    pub faults: Vec<Fault>,
}

/// One thing that makes a layout invalid.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// Which kind of rule it breaks.
    pub kind: FaultKind,
    /// The same for a player, without the tiles.
    pub message: String,
    /// Where, if that can be told.
    pub tiles: Vec<Tile>,
}

/// The kinds of [`Fault`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// A formula has no value, as after a division by zero.
    NoValue,
    /// The constraint of this name is broken.
    Constraint(String),
    /// A part stands where it may not.
    Misplaced,
    /// There are too many of a part.
    OverLimit,
    /// A locked tile has been changed.
    Lock,
    /// The layout is not its own mirror image.
    Mirror,
}

impl Problem {
    /// The referee. It fails only if `layout` is for another grid or another game.
    pub fn judge(&self, layout: &Layout) -> Result<Judgement, ProblemError> {
        let judged = self.judge_parts(&self.parts_of(layout)?, &Budget::unlimited());
        Ok(judged.expect("nothing stops it"))
    }

    /// Gives `None` if it has taken long and `control` says to stop.
    pub(super) fn judge_parts(&self, parts: &[u8], control: &dyn Control) -> Option<Judgement> {
        let model = &self.model;
        let mut referee = Referee::new(model, &self.site, parts).with_control(control);
        referee.fill();
        let totals = model
            .totals
            .iter()
            .enumerate()
            .map(|(at, it)| (it.name.clone(), referee.total(at)))
            .collect();
        let score = referee.on_grid(&model.goal.item);
        let mut faults = broken(&mut referee, &model.constraints);
        faults.extend(self.misplaced(&mut referee, parts));
        faults.extend(self.over_limits(parts));
        faults.extend(self.against_request(parts));
        if referee.is_stopped {
            return None;
        }
        if let Some(lack) = referee.no_value {
            let (line, column) = self.rules.line_and_column(lack.at);
            let message = format!(
                "The formula at line {line}, column {column} has no value, as {}",
                lack.cause
            );
            faults.insert(
                0,
                Fault { kind: FaultKind::NoValue, message, tiles: Vec::from_iter(lack.tile) },
            );
        }
        // Adding 0 turns -0 into 0.
        Some(Judgement { score: faults.is_empty().then_some(score + 0.0), totals, faults })
    }

    fn fault(
        &self,
        kind: FaultKind,
        message: String,
        mut is_at: impl FnMut(Tile) -> bool,
    ) -> Option<Fault> {
        let tiles: Vec<Tile> = self.site.size.tiles().filter(|&it| is_at(it)).collect();
        (!tiles.is_empty()).then_some(Fault { kind, message, tiles })
    }

    fn kind_on(&self, parts: &[u8], tile: Tile) -> usize {
        self.model.parts[usize::from(parts[tile.index()])].kind
    }

    fn misplaced(&self, referee: &mut Referee, parts: &[u8]) -> Vec<Fault> {
        let message = "A part stands where nothing can be built".into();
        let is_on_rock = |tile: Tile| parts[tile.index()] != 0 && !self.is_buildable(tile);
        let mut faults = Vec::from_iter(self.fault(FaultKind::Misplaced, message, is_on_rock));
        for (kind, (place, named)) in
            self.model.places.iter().zip(&self.document().kinds).enumerate()
        {
            let Some(place) = place else { continue };
            let message = format!("The \"where\" of {} does not hold", named.label());
            let is_barred =
                |tile| self.kind_on(parts, tile) == kind && referee.on_tile(place, tile) == 0.0;
            faults.extend(self.fault(FaultKind::Misplaced, message, is_barred));
        }
        faults
    }

    fn over_limits(&self, parts: &[u8]) -> Vec<Fault> {
        let (mut counts, kinds) = (vec![0; self.model.parts.len()], &self.document().kinds);
        parts.iter().for_each(|&part| counts[usize::from(part)] += 1);
        let over = |kind: usize| {
            let turns = (0..=u8::MAX)
                .zip(&counts)
                .filter(|it| self.model.parts[usize::from(it.0)].kind == kind);
            let (count, label) = (turns.clone().map(|it| it.1).sum::<usize>(), kinds[kind].label());
            let message = match self.model.limits[kind].filter(|&most| count > most) {
                Some(most) => format!(
                    "There are {} of {label}, but the limit is {}",
                    grouped(count),
                    grouped(most)
                ),
                None if turns.clone().any(|(part, &count)| count > self.space().most(part)) => {
                    format!("It has {label}, which is not to be built")
                }
                None => return None,
            };
            Some(Fault { kind: FaultKind::OverLimit, message, tiles: Vec::new() })
        };
        (1..kinds.len()).filter_map(over).collect()
    }

    fn against_request(&self, parts: &[u8]) -> Vec<Fault> {
        let (size, space) = (self.site.size, self.space());
        let is_changed =
            |tile: Tile| self.locks[tile.index()].is_some_and(|it| it != parts[tile.index()]);
        let differs = |tile: Tile, axis: Axis| {
            let (mut position, axis) = (size.position(tile), axis as usize);
            position[axis] = size.lengths()[axis] - 1 - position[axis];
            let image = size.tile(position).filter(|&it| space.is_free(it) && space.is_free(tile));
            image.is_some_and(|it| parts[it.index()] != parts[tile.index()])
        };
        let is_unlike = |tile| self.mirrors.iter().any(|&axis| differs(tile, axis));
        let lock = self.fault(FaultKind::Lock, "A locked tile has been changed".into(), is_changed);
        lock.into_iter()
            .chain(self.fault(
                FaultKind::Mirror,
                "It is not its own mirror image".into(),
                is_unlike,
            ))
            .collect()
    }
}

/// Their tiles are sought only until they would fill the largest grid.
fn broken(referee: &mut Referee, constraints: &[Named<Formula>]) -> Vec<Fault> {
    let (mut faults, mut located) = (Vec::new(), 0);
    for Named { name, item: formula, .. } in constraints {
        if referee.on_grid(formula) != 0.0 {
            continue;
        }
        let mut message = format!("The constraint {name:?} is broken");
        if let Some((a, comparison, b)) = referee.comparison(formula) {
            message += &format!(": {} is not {comparison} {}", figure(a), figure(b));
        }
        let tiles =
            (located < TILES).then(|| referee.offenders(formula)).flatten().unwrap_or_default();
        located += tiles.len();
        faults.push(Fault { kind: FaultKind::Constraint(name.clone()), message, tiles });
    }
    faults
}
