//! A design and some moves on it, played on an evaluator as a search would play them.

use gridsmith_grid::Tile;
use gridsmith_run::Random;
use proptest::prelude::{Strategy, any};

use super::strategies::any_part;
use crate::{CONSTRAINTS, Design, Edit, Game, Part, Score, Space, Threshold};

/// What becomes of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// Its threshold only just accepts it, and it is kept.
    Kept,
    /// Its threshold only just accepts it, but it is undone.
    Undone,
    /// Its threshold accepts nothing, so the evaluator may give up early. It is undone.
    Refused,
}

/// One move of a [`Case`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// The parts that it sets. Mirror images follow them, and what is over a limit is left out.
    pub changes: Vec<(Tile, Part)>,
    /// What becomes of it.
    pub fate: Fate,
}

/// What the harness tries on a [`Game`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Case<X = ()> {
    /// What is loaded.
    pub design: Design<X>,
    /// The moves that follow.
    pub steps: Vec<Step>,
}

/// Moves of up to three tiles. Half of them keep to a tile and those after it, so that their effects overlap.
pub(super) fn any_step(space: &Space) -> impl Strategy<Value = Step> {
    let free = Vec::from_iter(space.free_tiles());
    let changes = any::<u64>().no_shrink().prop_map(move |seed| {
        let random = &mut Random::new(seed);
        let first = random.below(free.len().max(1));
        let spread = if random.chance(0.5) { 3 } else { free.len().max(1) };
        let count = 1 + random.below(3);
        let mut change = || {
            let tile = *free.iter().cycle().nth(first + random.below(spread))?;
            Some((tile, any_part(space, tile, random)))
        };
        Vec::from_iter((0..count).filter_map(|_| change()))
    });
    let fate = proptest::sample::select(&[Fate::Undone, Fate::Refused, Fate::Kept][..]);
    // A move shrinks by losing changes.
    let is_made = [proptest::bool::weighted(1.0); 3];
    (changes, is_made, fate).prop_map(|(changes, is_made, fate)| {
        let changes = changes.into_iter().zip(is_made).filter(|it| it.1).map(|it| it.0).collect();
        Step { changes, fate }
    })
}

/// How far two sums may differ by rounding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tolerance(pub f64);

impl Tolerance {
    fn around(self, figure: f64) -> f64 {
        self.0 * figure.abs().max(1.0)
    }

    pub fn allows(self, one: f64, other: f64) -> bool {
        one == other || (one - other).abs() <= self.around(one.abs().min(other.abs()))
    }

    fn allows_scores(self, one: &Score, other: &Score) -> bool {
        let figures = |it: &Score| [it.value, it.tie_break].into_iter().chain(it.violations);
        !one.is_valid() && !other.is_valid()
            || figures(one).zip(figures(other)).all(|(one, other)| self.allows(one, other))
    }

    /// The highest threshold that has to accept `score`.
    fn threshold_under(self, score: &Score) -> Threshold {
        let weights = [1.0; CONSTRAINTS];
        let slack: f64 =
            score.violations.iter().chain([&score.value]).map(|&it| self.around(it)).sum();
        Threshold::new(score.penalised(&weights) - slack, weights)
    }
}

/// Plays `case`, and holds the score after each edit against that of a state that has held nothing else. Each design
/// that it meets goes to `judge`, with that score.
pub(super) fn replay<G: Game>(
    game: &G,
    case: &Case<G::Extra>,
    tolerance: Tolerance,
    mut judge: impl FnMut(&Design<G::Extra>, &Score) -> Result<(), String>,
) -> Result<(), String> {
    let space = game.space();
    let new_state = || game.state(space).map_err(|error| error.to_string());
    let from_nothing = |design: &Design<_>| new_state().map(|mut it| game.load(&mut it, design));
    let compare = |when: &str, found: Option<Score>, expected: Score| match found {
        Some(found) if tolerance.allows_scores(&found, &expected) => Ok(()),
        Some(found) => Err(format!("{when} gives {found:?}, but a new state gives {expected:?}")),
        None => Err(format!("{when} is given up, but its threshold accepts its {expected:?}")),
    };
    if !space.allows(&case.design.parts) {
        return Err("the space does not allow the layout".into());
    }

    let (mut state, mut design) = (new_state()?, case.design.clone());
    let first = game.load(&mut state, &design);
    judge(&design, &first)?;
    for (number, Step { changes, fate }) in (1..).zip(&case.steps) {
        let mut next = design.clone();
        changes.iter().for_each(|&(tile, part)| next.parts[tile.index()] = part);
        next.parts = space.conformed(&next.parts);
        let edit = |tile: Tile| Edit {
            tile,
            old: design.parts[tile.index()],
            new: next.parts[tile.index()],
        };
        let edits = Vec::from_iter(space.free_tiles().map(edit).filter(|it| it.old != it.new));
        if edits.is_empty() {
            continue;
        }
        if *fate == Fate::Refused {
            game.edit(&mut state, &edits, &Threshold::new(f64::MAX, [1.0; CONSTRAINTS]));
            game.undo(&mut state, &edits);
            continue;
        }
        let expected = from_nothing(&next)?;
        let found = game.edit(&mut state, &edits, &tolerance.threshold_under(&expected));
        // No search keeps a move that has no score, if the evaluator has given it up.
        let is_given_up = found.is_none() && !expected.is_valid();
        if !is_given_up {
            compare(&format!("move {number}"), found, expected)?;
        }
        judge(&next, &expected)?;
        if *fate == Fate::Kept && !is_given_up {
            game.keep(&mut state, &edits);
            design = next;
        } else {
            game.undo(&mut state, &edits);
        }
    }
    compare("loading the design again", Some(game.load(&mut state, &case.design)), first)
}
