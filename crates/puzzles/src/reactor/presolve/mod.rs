//! What is worked out once before a search: the parts worth trying, the tuned tick's tables and the engine's space.

mod palette;

use gridsmith_grid::Size3;
use gridsmith_layout::{Design, LayoutError, Space};
use serde::{Deserialize, Serialize};

use self::palette::Palette;
use super::rules::scenario::count_cells;
use super::simulate::{Kind, Levels, Model, Simulator, Site};
use super::{Layout, Part, Role, Scenario};

/// Good layouts reach about this share of the counting bound.
const LIKELY_SHARE: f64 = 0.7;

/// A scenario with its tables.
pub struct Reactor {
    pub scenario: Scenario,
    pub model: Model,
    pub palette: Palette,
    /// The sites that are not locked.
    pub free: Vec<Site>,
    pub is_shore: Vec<bool>,
    pub max_cells: i32,
    pub space: Space,
}

/// What a design has besides its parts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Carried {
    /// For each site, or for none if it has not been run.
    pub levels: Vec<Levels>,
    pub sunk: f32,
    /// The power that the whole map is being annealed for.
    pub target: f32,
    /// Added to the weight of power. It grows while cells are missing and shrinks while none is, so that the
    /// worst-placed cell can always just leave and come back elsewhere.
    pub power_bonus: f32,
}

/// A layout as the engine holds it, cold and dry.
pub fn design_of(layout: &Layout) -> Design<Carried> {
    layout.values().iter().map(|&part| Kind::of(part).0).collect::<Vec<_>>().into()
}

/// The locked parts, and as many wind turbines as may be built: the least that an answer should be.
pub fn with_turbines(scenario: &Scenario) -> Layout {
    let mut layout = scenario.kept().clone();
    let room = scenario.max_cells().map_or(usize::MAX, |limit| limit - count_cells(&layout));
    let turbine = scenario.parts().best(Role::Turbine);
    scenario.free_tiles().take(room).for_each(|tile| layout[tile] = turbine);
    layout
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

    pub fn kinds(&self, design: &Design<Carried>) -> impl Iterator<Item = Kind> {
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
