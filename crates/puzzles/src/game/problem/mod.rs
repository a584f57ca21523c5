//! Rules and a request together: compiled, on a grid, with what may be built where.

pub mod choices;
mod ground;

use std::fmt;

use gridsmith_grid::{Layer3, Tile};
use gridsmith_layout::{Axis, Design, Edit, Evaluator, LayoutError, Score, Space, Threshold};

use super::evaluate::{Program, State, compile};
use super::format::{Layout, LayoutFault, Rules};
use super::referee::Referee;
use super::request::{ProblemError, Request};
use super::rules::document::Document;
use super::rules::model::Model;
use super::rules::names::Choices;
use super::rules::resolve::resolve;
use super::rules::site::{Ground, Site};

/// A game on one grid, ready to search or to check.
#[derive(Clone)]
pub struct Problem {
    pub(super) rules: Rules,
    pub(super) choices: Choices,
    pub(super) model: Model,
    pub(super) program: Program,
    pub(super) map: Layout,
    /// Whether there may be terrain under a layout's parts that is not known.
    pub(super) is_terrain_guessed: bool,
    pub(super) site: Site,
    /// By tile.
    pub(super) locks: Vec<Option<u8>>,
    pub(super) mirrors: Vec<Axis>,
    space: Space,
}

impl fmt::Debug for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Problem")
            .field("rules", &self.rules)
            .field("size", &self.site.size)
            .finish_non_exhaustive()
    }
}

impl Rules {
    /// The map that a [`Problem`] for `request` is played on. It compiles nothing.
    pub fn ground(&self, request: &Request) -> Result<Layout, ProblemError> {
        Ok(ground::map(self, request)?.0)
    }
}

impl Problem {
    /// Checks and compiles `rules` for what a player asks.
    pub fn new(rules: &Rules, request: &Request) -> Result<Self, ProblemError> {
        let (document, (map, is_terrain_guessed)) =
            (rules.document(), ground::map(rules, request)?);
        let site = ground::site(document, &map);
        let choices = choices::choices(document, request, site.size.lengths())?;
        let mut model = resolve(document, &choices).map_err(|it| rules.locate(it))?;
        let start =
            request.start.as_ref().map(|it| ground::parts(document, &site, it)).transpose()?;
        let locks = ground::locks(document, &site, request, &map, start.as_deref())?;
        let limits = limits(document, &mut model, request, &locks, start.as_deref())?;

        // A check runs the program on parts that are over their limit too.
        let mut is_usable: Vec<bool> = limits.iter().map(|&it| it > 0).collect();
        start.iter().flatten().for_each(|&part| is_usable[usize::from(part)] = true);
        let program =
            compile(&model, &is_usable, site.size.volume()).map_err(|it| rules.locate(it))?;
        let space = Space::new(site.size, model.parts.len()).or(Err(LayoutFault::Size))?;
        let (rules, mirrors) = (rules.clone(), request.mirrors.clone());
        let mut problem = Self {
            rules,
            choices,
            model,
            program,
            map,
            is_terrain_guessed,
            site,
            locks,
            mirrors,
            space,
        };
        problem.restrict(&limits, start).expect("the parts and the tiles are the game's own");
        Ok(problem)
    }

    fn restrict(&mut self, limits: &[usize], start: Option<Vec<u8>>) -> Result<(), LayoutError> {
        let Self { rules, model, site, locks, mirrors, space, .. } = self;
        for (tile, &lock) in site.size.tiles().zip(&*locks) {
            if site.ground[tile.index()] == Ground::Blocked {
                space.block(tile);
            } else if lock.is_some() || !ground::is_buildable(rules.document(), site, tile) {
                space.lock(tile, lock.unwrap_or(0))?;
            }
        }
        let nothing = vec![0; locks.len()];
        let mut referee = Referee::new(model, site, &nothing);
        for (kind, place) in model.places.iter().enumerate() {
            let Some(place) = place.as_ref().filter(|it| !model.depends_on_parts(it)) else {
                continue;
            };
            let is_allowed: Vec<bool> =
                site.size.tiles().map(|it| referee.on_tile(place, it).abs() > 0.0).collect();
            for (part, _) in (0..=u8::MAX).zip(&model.parts).filter(|it| it.1.kind == kind) {
                space.confine(part, |tile| is_allowed[tile.index()])?;
            }
        }
        (0..=u8::MAX).zip(limits).skip(1).try_for_each(|(part, &most)| space.limit(part, most))?;
        mirrors.iter().for_each(|&axis| space.mirror(axis));
        start.map_or(Ok(()), |it| space.start_from(&Layer3::from_values(site.size, it)?))
    }

    /// What may be built where. Part 0 is none, and the others follow in the file's order, one for each symbol.
    pub fn space(&self) -> &Space {
        &self.space
    }

    pub(super) fn document(&self) -> &Document {
        self.rules.document()
    }

    pub(super) fn parts_of(&self, layout: &Layout) -> Result<Vec<u8>, ProblemError> {
        ground::parts(self.document(), &self.site, layout)
    }

    /// The map, with `parts` on it.
    pub(super) fn layout_of(&self, parts: &[u8]) -> Layout {
        Layout::new(Layer3::from_fn(self.site.size, |tile| match parts[tile.index()] {
            0 if self.locks[tile.index()].is_none()
                || self.site.ground[tile.index()] != Ground::Plain =>
            {
                self.map.symbols[tile]
            }
            part => self.model.parts[usize::from(part)].symbol,
        }))
    }

    pub(super) fn is_buildable(&self, tile: Tile) -> bool {
        ground::is_buildable(self.document(), &self.site, tile)
    }

    pub(super) fn tile_name(&self, tile: Tile) -> String {
        self.site.name(tile, self.document().has_levels)
    }

    /// What a score is multiplied by, so that more is better.
    pub(super) fn sign(&self) -> f64 {
        if self.model.is_minimised { -1.0 } else { 1.0 }
    }
}

/// Sets the limit of each kind, and gives that of each part. A player owns the optional parts that they have built.
fn limits(
    document: &Document,
    model: &mut Model,
    request: &Request,
    locks: &[Option<u8>],
    start: Option<&[u8]>,
) -> Result<Vec<usize>, ProblemError> {
    let (mut locked, mut built) = (vec![0; model.parts.len()], vec![0; model.parts.len()]);
    for (tile, lock) in locks.iter().enumerate() {
        lock.iter().for_each(|&part| locked[usize::from(part)] += 1);
        built[usize::from(lock.or(start.map(|it| it[tile])).unwrap_or(0))] += 1;
    }
    let Model { parts, limits, .. } = model;
    let of_kind = |counts: &[usize], kind| {
        counts.iter().zip(&*parts).filter(|it| it.1.kind == kind).map(|it| it.0).sum()
    };
    for (kind, _) in document.kinds.iter().enumerate().filter(|it| it.1.item.is_optional) {
        limits[kind] = Some(limits[kind].unwrap_or(usize::MAX).min(of_kind(&built, kind)));
    }
    for (name, most) in &request.own {
        choices::built_parts(document, name)?
            .into_iter()
            .for_each(|it| limits[parts[it].kind] = Some(*most));
    }
    for (kind, limit) in limits.iter().enumerate() {
        if let Some(most) = limit.filter(|&most| of_kind(&locked, kind) > most) {
            return Err(ProblemError::OverLimit(
                document.kinds[kind].label(),
                of_kind(&locked, kind),
                most,
            ));
        }
    }
    let mut by_part: Vec<usize> =
        parts.iter().map(|it| limits[it.kind].unwrap_or(usize::MAX)).collect();
    for name in &request.without {
        choices::built_parts(document, name)?.into_iter().for_each(|it| by_part[it] = locked[it]);
    }
    Ok(by_part)
}

/// A score is negated if the goal is to be minimised. Only the parts that the [space](Problem::space) allows are
/// compiled.
impl Evaluator for Problem {
    type State = State;
    type Extra = ();

    fn state(&self, space: &Space) -> Result<State, LayoutError> {
        State::new(&self.program, space, &self.site.ground)
    }

    fn load(&self, state: &mut State, design: &Design) -> Score {
        state.load(&self.program, &design.parts)
    }

    #[inline]
    fn edit(&self, state: &mut State, edits: &[Edit], _: &Threshold) -> Option<Score> {
        Some(state.edit(&self.program, edits))
    }

    #[inline]
    fn undo(&self, state: &mut State, edits: &[Edit]) {
        state.undo(edits);
    }

    #[inline]
    fn keep(&self, state: &mut State, _: &[Edit]) {
        state.keep(&self.program);
    }
}
