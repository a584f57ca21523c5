//! Reactor Idle as a game of `gridsmith-layout`, with the tuned tick as its evaluator.
//!
//! A design carries its heat and water along, so that a change needs a few ticks and not a whole run. Its value is its
//! power, and its violation the heat that it cannot convert, both in units of one tile's share of the power.

use gridsmith_grid::{Size3, Tile};
use gridsmith_layout::{
    Design, Edit, Evaluator, Game, LayoutError, MoveKind, Operator, Patience, Rank, Run, Score,
    Space, Stage, Threshold, Tuning, Walk,
};
use gridsmith_run::{Control, Random};

use super::palette::Palette;
use super::runs::{self, Carried, MILLION, State};
use super::{Answer, tidy::tidy};
use crate::reactor::simulate::{Kind, Model, Simulator, Site};
use crate::reactor::{Estimate, Layout, Part, Scenario};

/// Good layouts reach about this share of the counting bound.
const LIKELY_SHARE: f64 = 0.7;

pub struct Reactor {
    pub scenario: Scenario,
    pub model: Model,
    pub palette: Palette,
    /// The sites that are not locked.
    pub free: Vec<Site>,
    pub is_shore: Vec<bool>,
    pub max_cells: i32,
    space: Space,
}

/// A layout as the engine holds it, cold and dry.
pub fn design_of(layout: &Layout) -> Design<Carried> {
    layout.values().iter().map(|&part| Kind::of(part).0).collect::<Vec<_>>().into()
}

impl Reactor {
    pub fn new(scenario: Scenario) -> Result<Self, LayoutError> {
        let mut space = Space::new(Size3::from(scenario.size()), Part::COUNT + 1)?;
        for tile in scenario.size().tiles() {
            if !scenario.grass().contains(tile) {
                space.block(tile);
            } else if scenario.locked().contains(tile) {
                space.lock(tile, Kind::of(scenario.kept()[tile]).0)?;
            }
        }
        let palette = Palette::new(&scenario);
        let unit = LIKELY_SHARE * palette.bound / space.free_tiles().count().max(1) as f64;
        let model = Model::new(&scenario, if unit > 0.0 { unit } else { 1.0 })
            .with_pumps([palette.shore_filler, palette.inland_filler]);
        Ok(Self {
            free: space.free_tiles().map(|tile| model.site(tile.index())).collect(),
            is_shore: scenario.grass().tiles().iter().map(|&it| scenario.is_shore(it)).collect(),
            max_cells: scenario.max_cells().and_then(|n| n.try_into().ok()).unwrap_or(i32::MAX),
            scenario,
            model,
            palette,
            space,
        })
    }

    /// What to put on a site that nothing else needs: a pump does no harm, and may come in useful.
    #[inline]
    pub fn filler(&self, site: Site) -> Kind {
        let Palette { shore_filler, inland_filler, .. } = self.palette;
        if self.is_shore[usize::from(site)] { shore_filler } else { inland_filler }
    }

    fn kinds(&self, design: &Design<Carried>) -> impl Iterator<Item = Kind> {
        self.scenario.grass().tiles().iter().map(|tile| Kind(design.parts[tile.index()]))
    }

    pub fn put(&self, simulator: &mut Simulator, design: &Design<Carried>) {
        simulator.load(&self.model, self.kinds(design), &design.extra.levels);
    }

    /// The design that `simulator` holds.
    pub fn take(&self, simulator: &Simulator) -> Design<Carried> {
        let mut design = design_of(&self.model.layout(simulator.plant.kinds()));
        (design.extra.levels, design.extra.sunk) = (simulator.levels(), simulator.plant.sunk);
        design
    }
}

/// Single edits are scored by their pools, which is a bound. The search itself judges its moves in batches.
impl Evaluator for Reactor {
    type State = State;
    type Extra = Carried;

    fn state(&self, _: &Space) -> Result<State, LayoutError> {
        Ok(State::new(self))
    }

    fn load(&self, State { simulator, .. }: &mut State, design: &Design<Carried>) -> Score {
        self.put(simulator, design);
        let sunk = if design.extra.levels.is_empty() {
            simulator.measure(&self.model).sunk
        } else {
            design.extra.sunk
        };
        let plant = &simulator.plant;
        Score::new((plant.totals.power - sunk).into())
            .with_violation(0, plant.overload().heat.into())
    }

    fn edit(&self, state: &mut State, edits: &[Edit], _: &Threshold) -> Option<Score> {
        let (model, plant) = (&self.model, &mut state.simulator.plant);
        edits.iter().for_each(|it| plant.set(model, model.site(it.tile.index()), Kind(it.new)));
        Some(
            Score::new((plant.totals.power - plant.sunk).into())
                .with_violation(0, plant.overload().heat.into()),
        )
    }

    fn undo(&self, state: &mut State, edits: &[Edit]) {
        let (model, plant) = (&self.model, &mut state.simulator.plant);
        edits.iter().for_each(|it| plant.set(model, model.site(it.tile.index()), Kind(it.old)));
    }
}

impl Game for Reactor {
    type Answer = Answer;

    fn space(&self) -> &Space {
        &self.space
    }

    fn referee(
        &self,
        design: &Design<Carried>,
        _: Patience,
        control: &dyn Control,
    ) -> Option<(Answer, Rank)> {
        let layout = self.model.layout(self.kinds(design));
        let Estimate::Accept(_) = crate::reactor::Evaluator::new(&self.scenario).evaluate(&layout)
        else {
            return None;
        };
        let answer = Answer::prove(&self.scenario, layout, control)?;
        let rank = answer.power().into();
        Some((answer, rank))
    }

    fn tuning(&self) -> Tuning {
        let (mut tuning, tiles) = (Tuning::new(&self.space), self.free.len() as f64);
        tuning.slice = (MILLION * (tiles / 80.0).max(6.0)) as u64;
        tuning.first_epoch = 0.75 * MILLION * tiles;
        tuning.longest_epoch = 75.0 * MILLION * tiles;
        tuning.growth = 6.0;
        (tuning.probing, tuning.annealing) = (0.0, 0.55);
        tuning.culls = 8;
        tuning.operators = vec![(Operator::Reheat, 5.0), (Operator::Splice, 1.0)];
        tuning.radius = (2.0, 6.0);
        tuning.moves = Some(vec![
            (MoveKind::Set, 27.0),
            (MoveKind::SetTwo, 15.0),
            (MoveKind::Push, 15.0),
            (MoveKind::SwapNear, 43.0),
        ]);
        tuning.calibrates = false;
        tuning
    }

    fn fits(&self, carried: &Carried) -> bool {
        [0, self.model.void().into()].contains(&carried.levels.len())
    }

    fn prune(&self, design: &mut Design<Carried>) -> bool {
        let mut layout = self.model.layout(self.kinds(design));
        tidy(&self.scenario, &mut layout);
        design.parts = design_of(&layout).parts;
        true
    }

    fn rank(&self, score: &Score, stage: &Stage) -> Rank {
        runs::rank(score, stage)
    }

    fn focus(
        &self,
        state: &mut State,
        design: &Design<Carried>,
        random: &mut Random,
    ) -> Option<Tile> {
        state.focus(self, design, random)
    }

    fn splice(&self, design: &mut Design<Carried>, donor: &Design<Carried>, tiles: &[Tile]) {
        for tile in tiles {
            design.parts[tile.index()] = donor.parts[tile.index()];
            let site = usize::from(self.model.site(tile.index()));
            if let Some((own, &given)) =
                design.extra.levels.get_mut(site).zip(donor.extra.levels.get(site))
            {
                *own = given;
            }
        }
    }

    fn prepare(&self, state: &mut State, run: &mut Run<Carried>, random: &mut Random) {
        state.prepare(self, run, random);
    }

    fn try_moves(&self, state: &mut State, walk: &mut Walk<Carried>, random: &mut Random) {
        state.try_moves(self, walk, random);
    }

    /// Pools cannot show that a layout is stable, so designs are offered only after they have been ticked.
    fn confirm(&self, _: &mut State) -> Option<Carried> {
        None
    }

    fn finish(&self, state: &mut State, walk: &mut Walk<Carried>, _: &mut Random) -> Carried {
        state.finish(self, walk)
    }
}
