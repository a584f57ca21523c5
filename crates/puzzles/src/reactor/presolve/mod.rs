//! What is worked out once before a search: the parts worth trying, the tuned tick's tables and the engine's space.

mod forecast;
mod islands;
mod palette;
mod starts;
mod thin;

use gridsmith_grid::{Layer3, Size3};
use gridsmith_layout::{Design, LayoutError, Space};
use gridsmith_run::Budget;
use serde::{Deserialize, Serialize};

use self::forecast::Forecast;
use self::islands::islands;
use self::palette::Palette;
use self::starts::conformed_start;
pub use self::starts::starts;
use self::thin::thinned;
use super::proofs::Proofs;
use super::simulate::{Kind, Levels, Model, Simulator, Site};
use super::tuned::Tuned;
use super::{Goal, Layout, Part, Scenario};

/// A scenario with its tables.
pub struct Reactor {
    pub scenario: Scenario,
    pub model: Model,
    pub palette: Palette,
    pub forecast: Forecast,
    /// The sites that are not locked.
    pub free: Vec<Site>,
    /// The same by island, the largest first; or none if there is only one.
    pub islands: Vec<Vec<Site>>,
    /// Whether the map is large and plain enough for a repeated pattern to be a good start.
    pub has_patterns: bool,
    pub is_shore: Vec<bool>,
    /// By site: what the player has there, if it may stay.
    pub start: Vec<Kind>,
    pub is_limited: bool,
    pub max_cells: i32,
    pub space: Space,
    pub proofs: Proofs,
    /// The worth of the player's layout, if that is an answer.
    pub floor: Option<f64>,
}

/// What a design has besides its parts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Carried {
    /// For each site, or for none if it has not been run.
    pub levels: Vec<Levels>,
    pub sunk: f32,
    /// For each site, or for none: what it costs on top for it to overheat.
    #[serde(default)]
    pub weights: Vec<f32>,
    /// What a unit of value was last worth.
    #[serde(default)]
    pub value_weight: Option<f32>,
    /// The temperature from which the whole map is being annealed, unless it is the usual one.
    #[serde(default)]
    pub hot: Option<f32>,
    /// Those of the limits on changes and on money, or 0.
    #[serde(default)]
    pub multipliers: [f64; 2],
}

/// A layout as the engine holds it, cold and dry.
pub fn design_of(layout: &Layout) -> Design<Carried> {
    layout.values().iter().map(|&part| Kind::of(part).0).collect::<Vec<_>>().into()
}

impl Reactor {
    pub fn new(scenario: Scenario, tuned: Tuned) -> Result<Self, LayoutError> {
        let size = Size3::from(scenario.size());
        let mut space = Space::new(size, Part::COUNT + 1)?;
        for tile in scenario.size().tiles() {
            if !scenario.grass().contains(tile) {
                space.block(tile);
            } else if scenario.locked().contains(tile) {
                space.lock(tile, Kind::of(scenario.kept()[tile]).0)?;
            }
        }
        let start = conformed_start(&scenario);
        let proofs = Proofs::default();
        let floor =
            proofs.prove(&scenario, start.clone(), &Budget::unlimited()).map(|it| it.worth());
        let first = if floor.is_some() { start.clone() } else { thinned(&scenario, start.clone()) };
        space.start_from(&Layer3::from_fn(size, |tile| Kind::of(first[tile]).0))?;

        let affordable = palette::affordable(&scenario);
        let palette = Palette::new(&affordable, &start);
        let forecast = Forecast::new(&affordable, &palette);
        let model = Model::new(&affordable, forecast.unit)
            .with_pumps([palette.shore_filler, palette.inland_filler])
            .with_outlook(&scenario, forecast.outlook)
            .with_tuned(tuned);
        let grass = scenario.grass().tiles();
        let free: Vec<Site> = space.free_tiles().map(|tile| model.site(tile.index())).collect();
        let needs_shore =
            palette.inland_filler == Kind::EMPTY && palette.shore_filler != Kind::EMPTY;
        Ok(Self {
            islands: islands(&model, &palette.cells, &free),
            has_patterns: free.len() >= tuned.pattern_tiles as usize
                // Where offices take most of the map, a period has no room for a cell.
                && forecast.expected > 0.5 * free.len() as f32
                && !(needs_shore || model.economy.is_limited() || scenario.max_cells().is_some())
                && scenario.goal() != Goal::Research,
            free,
            is_shore: grass.iter().map(|&it| scenario.is_shore(it)).collect(),
            start: grass.iter().map(|&it| Kind::of(start[it])).collect(),
            is_limited: model.economy.is_limited(),
            max_cells: scenario.max_cells().and_then(|n| n.try_into().ok()).unwrap_or(i32::MAX),
            floor,
            proofs,
            scenario,
            model,
            palette,
            forecast,
            space,
        })
    }

    /// The same parts and goal on `space`, if that is one period of a pattern.
    pub fn period(&self, space: &Space) -> Option<Self> {
        let model = self.model.periodic(space.torus()?)?;
        let sites = usize::from(model.void());
        Some(Self {
            scenario: self.scenario.clone(),
            palette: self.palette.clone(),
            forecast: Forecast {
                expected: self.forecast.expected / space.copies() as f32,
                ..self.forecast
            },
            free: (0..model.void()).collect(),
            islands: Vec::new(),
            is_shore: vec![false; sites],
            start: vec![Kind::EMPTY; sites],
            space: space.clone(),
            proofs: Proofs::default(),
            model,
            ..*self
        })
    }

    /// What to put on a site that nothing else needs: a pump does no harm, and may come in useful. Under a limit it
    /// would use some of that up.
    #[inline]
    pub fn filler(&self, site: Site) -> Kind {
        match self.is_shore[usize::from(site)] {
            _ if self.is_limited => Kind::EMPTY,
            true => self.palette.shore_filler,
            false => self.palette.inland_filler,
        }
    }

    pub fn kinds(&self, design: &Design<Carried>) -> impl Iterator<Item = Kind> {
        self.model.tiles().iter().map(|tile| Kind(design.parts[tile.index()]))
    }

    pub fn put(&self, simulator: &mut Simulator, design: &Design<Carried>) {
        simulator.set_weights(&design.extra.weights);
        simulator.load(&self.model, self.kinds(design), &design.extra.levels);
    }

    /// The design that `simulator` holds.
    pub fn take(&self, simulator: &Simulator) -> Design<Carried> {
        let mut design = design_of(&self.model.layout(simulator.plant.kinds()));
        (design.extra.levels, design.extra.sunk) = (simulator.levels(), simulator.plant.sunk);
        design
    }
}
