//! What all threads of a search share.

use fearless_simd::Level;
use gridsmith_evolve::operators::Region;
use gridsmith_grid::diamond;
use gridsmith_run::Random;

use super::campaign::draw;
use super::palette::Palette;
use crate::reactor::Scenario;
use crate::reactor::simulate::{Around, Kind, Model, Site};

/// Good layouts reach about this share of the counting bound.
const LIKELY_SHARE: f64 = 0.7;

/// Water is short while a pump serves no more than this many tiles' worth of power.
const SCARCE_PUMP: f32 = 4.0;
/// The range of half a region's side.
const RADIUS: (f32, f32) = (2.0, 6.0);

pub struct Problem<'a> {
    pub scenario: &'a Scenario,
    pub model: Model,
    pub palette: Palette,
    pub level: Level,
    /// The sites that are not locked.
    pub free: Vec<Site>,
    is_free: Vec<bool>,
    is_shore: Vec<bool>,
    /// The sites within one, two and three steps.
    pub near: [Around; 3],
    pub max_cells: i32,
    /// How much spare water matters, from 0 to 1. Where one pump feeds many tiles it is no prize, and
    /// a reward for it would outweigh the power.
    pub thrift: f32,
}

impl<'a> Problem<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let palette = Palette::new(scenario);
        let is_free = |tile| !scenario.locked().contains(tile);
        let tiles = scenario.grass().tiles().iter().copied();
        let free: Vec<Site> = (0..)
            .zip(tiles.clone())
            .filter(|&(_, tile)| is_free(tile))
            .map(|(site, _)| site)
            .collect();
        let unit = LIKELY_SHARE * palette.bound / free.len().max(1) as f64;
        let model = Model::new(scenario, if unit > 0.0 { unit } else { 1.0 });
        let pumps =
            [palette.shore_filler, palette.inland_filler].map(|pump| model.traits(pump).pump);
        let strongest_pump = pumps[0].max(pumps[1]);
        Self {
            scenario,
            palette,
            level: Level::new(),
            free,
            is_free: tiles.clone().map(is_free).chain([false]).collect(),
            is_shore: tiles.map(|tile| scenario.is_shore(tile)).collect(),
            near: [1, 2, 3].map(|radius| model.around(scenario, &diamond(radius))),
            max_cells: scenario.max_cells().and_then(|n| n.try_into().ok()).unwrap_or(i32::MAX),
            thrift: (SCARCE_PUMP / strongest_pump).min(1.0),
            model,
        }
    }

    #[inline]
    pub fn is_free(&self, site: Site) -> bool {
        self.is_free[usize::from(site)]
    }

    #[inline]
    pub fn is_shore(&self, site: Site) -> bool {
        self.is_shore[usize::from(site)]
    }

    /// A rectangle of random size around `site`.
    pub fn region_around(&self, site: Site, random: &mut Random) -> Region {
        let size = self.scenario.size();
        let radius = draw(RADIUS, random);
        let mut reach = || (radius * draw((0.8, 1.25), random)).round() as usize;
        Region::around(
            (size.width(), size.height()),
            size.position(self.model.tile(site)),
            (reach(), reach()),
        )
    }

    pub fn free_sites_in(&self, region: Region) -> impl Iterator<Item = Site> + '_ {
        region.indices().map(|index| self.model.site(index)).filter(|&site| self.is_free(site))
    }

    /// What to put on a site that nothing else needs: a pump does no harm, and may come in useful.
    #[inline]
    pub fn filler(&self, site: Site) -> Kind {
        if self.is_shore(site) { self.palette.shore_filler } else { self.palette.inland_filler }
    }
}
