//! A scenario as flat tables: its grass tiles numbered in tile order, and its parts as coefficients.

use gridsmith_grid::{CROSS, Layer, Neighbours, Offset, Size, Tile, Torus, diamond};

use super::{Economy, Kind, Outlook, Site};
use crate::reactor::rules::flag;
use crate::reactor::tuned::Tuned;
use crate::reactor::{Layout, Part, Reach, Role, Scenario};

/// A kind's numbers. Water is measured by the heat that the best generator converts with it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Traits {
    pub flags: u16,
    pub reach: u8,
    /// The heat per tick that a cell's takers must be able to bear.
    pub heat: f32,
    /// The mean power of a turbine, or of a cell whose heat is all converted.
    pub power: f32,
    /// The heat that it disposes of in a tick without water.
    pub convert: f32,
    pub max_heat: f32,
    pub transfer: f32,
    pub tank: f32,
    pub pump: f32,
    /// Heat converted per unit of water, and its reciprocal; both 0 if it makes no steam.
    pub steam: f32,
    pub thirst: f32,
    /// What the search charges for its tile.
    pub rent: f32,
}

/// For each site, the sites at some offsets from it.
#[derive(Clone, Debug, Default)]
pub struct Around {
    starts: Vec<u32>,
    sites: Vec<Site>,
}

impl Around {
    #[inline]
    pub fn of(&self, site: Site) -> &[Site] {
        let site = usize::from(site);
        &self.sites[self.starts[site] as usize..self.starts[site + 1] as usize]
    }
}

/// Everything about a scenario that the tuned tick reads.
#[derive(Clone, Debug)]
pub struct Model {
    /// The heat or power that counts as 1.
    unit: f64,
    pub economy: Economy,
    pub tuned: Tuned,
    pub isolation: f32,
    pub circulation: f32,
    /// Water is scarce at the level that just fills a generator, and ample at that of a full pipe.
    pub water_marks: (f32, f32),
    /// How much spare water matters, from 0 to 1. Where one pump feeds many tiles it is no prize, and
    /// a reward for it would outweigh the power.
    pub water_scarcity: f32,
    pub has_pumps: bool,
    /// The sites within three steps.
    pub vicinity: Around,
    shore_filler: Kind,
    tiles: Vec<Tile>,
    sites: Layer<Site>,
    cross: Vec<[Site; 4]>,
    reaches: Vec<Around>,
    traits: Box<[Traits; 256]>,
}

impl Model {
    /// Keeps far stronger parts than the rest from drowning an `f32` sum, or overflowing it.
    const LARGEST: f64 = 1e6;
    /// Water is short while a pump serves no more than this many tiles' worth of power.
    const SCARCE_PUMP: f32 = 4.0;

    pub fn new(scenario: &Scenario, unit: f64) -> Self {
        let tiles = scenario.grass().tiles().to_vec();
        let void = tiles.len() as Site;
        let mut sites = Layer::filled(scenario.size(), void);
        (0..).zip(&tiles).for_each(|(site, &tile)| sites[tile] = site);
        let beside =
            |tile| CROSS.map(|to| scenario.size().step(tile, to).map_or(void, |t| sites[t]));
        let cross = tiles.iter().copied().map(beside).chain([[void; 4]]).collect();

        let mut traits = Box::new([Traits::default(); 256]);
        for part in Part::all() {
            traits[usize::from(Kind::of(Some(part)).0)] = Self::traits_of(scenario, part, unit);
        }
        Self::shrink_stores(&mut traits[..]);
        let allowed = |role: Role| &traits[usize::from(Kind::of(scenario.parts().best(role)).0)];
        let circulation = scenario.bonus(Role::Circulator) as f32;
        let circulated = scenario.parts().best(Role::Circulator).map_or(1.0, |_| 1.0 + circulation);
        let leveller = [Role::WaterPipe, Role::ShorePump]
            .map(|role| allowed(role).tank)
            .into_iter()
            .find(|&tank| tank > 0.0);
        let ample = leveller.unwrap_or(1.0).max(1e-6);
        let scarce = (traits[usize::from(Kind::of(scenario.best_generator()).0)].tank * circulated)
            .min(0.75 * ample);
        let mut model = Self {
            water_marks: (scarce, ample),
            unit,
            economy: Economy::new(scenario, unit, Outlook::default(), Vec::new()),
            tuned: Tuned::default(),
            isolation: scenario.bonus(Role::Isolation) as f32,
            circulation,
            water_scarcity: 1.0,
            has_pumps: false,
            shore_filler: Kind::EMPTY,
            vicinity: Around::default(),
            tiles,
            sites,
            cross,
            reaches: Vec::new(),
            traits,
        };
        model.reaches = Reach::ALL.map(|reach| model.around(scenario, &reach.offsets())).into();
        model.vicinity = model.around(scenario, &diamond(3));
        model
    }

    /// Sets the scarcity of water by the pumps that will be built: by the shore, and inland.
    pub fn with_pumps(mut self, pumps: [Kind; 2]) -> Self {
        let [one, other] = pumps.map(|pump| self.traits(pump).pump);
        self.water_scarcity = (Self::SCARCE_PUMP / one.max(other)).min(1.0);
        (self.has_pumps, self.shore_filler) = (one + other > 0.0, pumps[0]);
        self
    }

    /// Takes the goal, the start and the limits of `scenario`.
    pub fn with_outlook(self, scenario: &Scenario, outlook: Outlook) -> Self {
        let origin = self.tiles.iter().map(|&tile| Kind::of(scenario.origin()[tile])).collect();
        Self { economy: Economy::new(scenario, self.unit, outlook, origin), ..self }
    }

    /// The same parts on one period of a pattern, where every tile is grass and its neighbours wrap round.
    pub fn periodic(&self, torus: Torus) -> Option<Self> {
        let [width, height, _] = torus.size().lengths();
        let size = Size::new(width, height).ok()?;
        let at = |tile: Tile, (right, down): Offset| {
            let (x, y) = size.position(tile);
            torus.wrap([x as isize + right, y as isize + down, 0]).index() as Site
        };
        let around = |offsets: &[Offset]| Around {
            starts: (0..=size.area()).map(|site| (site * offsets.len()) as u32).collect(),
            sites: size
                .tiles()
                .flat_map(|tile| offsets.iter().map(move |&to| at(tile, to)))
                .collect(),
        };
        let void = [size.area() as Site; 4];
        Some(Self {
            vicinity: around(&diamond(3)),
            tiles: size.tiles().collect(),
            sites: Layer::from_fn(size, |tile| tile.index() as Site),
            cross: size.tiles().map(|tile| CROSS.map(|to| at(tile, to))).chain([void]).collect(),
            reaches: Reach::ALL.map(|reach| around(&reach.offsets())).into(),
            economy: self.economy.clone(),
            traits: self.traits.clone(),
            ..*self
        })
    }

    pub fn with_tuned(mut self, tuned: Tuned) -> Self {
        for part in Part::all() {
            self.traits[usize::from(Kind::of(Some(part)).0)].rent = match part.role() {
                Role::ShorePump if Kind::of(Some(part)) == self.shore_filler => 0.0,
                Role::ShorePump | Role::WaterPipe => tuned.leveller_rent,
                Role::Generator => tuned.generator_rent,
                Role::Cell(_) => tuned.cell_rent,
                Role::HeatPipe | Role::Isolation | Role::Circulator => tuned.other_rent,
                _ => 0.0,
            };
        }
        Self { tuned, ..self }
    }

    fn traits_of(scenario: &Scenario, part: Part, unit: f64) -> Traits {
        let (numbers, role) = (scenario.numbers(part), part.role());
        let generator = scenario.best_generator().map(|best| scenario.numbers(best));
        let per_water = generator.map_or(0.0, |best| best.heat_per_water).max(1.0);
        let scaled = |amount: f64| (amount / unit).min(Self::LARGEST) as f32;
        // A sink settles where its loss equals what it gets, so it acts as a generator of that rate.
        let (convert, max_heat) = match role {
            Role::Sink => (numbers.sink_rate(), 0.0),
            _ => (numbers.convert, numbers.max_heat),
        };
        // Dry generators store what they cannot convert at once, and catch up while the cell rests.
        let pumps = scenario.parts().iter().any(|part| part.role().levels_water());
        let stored_ticks = generator.filter(|_| !pumps).map_or(0.0, |n| n.max_heat / n.convert);
        let burn = numbers.duty().max(1.0 - 0.5 * stored_ticks / numbers.lifetime.max(1.0));
        let steam = numbers.heat_per_water / per_water;
        Traits {
            flags: flag::of(part),
            reach: if let Role::Cell(reach) = role { reach as u8 } else { 0 },
            heat: scaled(numbers.heat * burn),
            power: scaled((numbers.heat + numbers.power) * numbers.duty()),
            convert: scaled(convert),
            max_heat: scaled(max_heat),
            transfer: scaled(numbers.transfer),
            tank: scaled(numbers.max_water * per_water),
            pump: scaled(numbers.water.min(numbers.max_water) * per_water),
            steam: steam as f32,
            thirst: if steam > 0.0 { steam.recip() as f32 } else { 0.0 },
            rent: 0.0,
        }
    }

    /// Stores far larger than any flow make no difference to a steady state, but they take long to
    /// reach it and round its violations away. A smaller store only errs on the safe side.
    fn shrink_stores(traits: &mut [Traits]) {
        const ROOMY: f32 = 500.0;
        let is_generator = |traits: &Traits| traits.flags & flag::GENERATOR != 0;
        let largest_tank = |of_generators: bool| {
            let those = traits.iter().filter(|traits| is_generator(traits) == of_generators);
            those.map(|traits| traits.tank).fold(0.0, f32::max)
        };
        let shrink = (ROOMY.max(20.0 * largest_tank(true)) / largest_tank(false)).min(1.0);
        for traits in traits {
            if is_generator(traits) {
                let per_tick = traits.convert + traits.tank * traits.steam;
                traits.max_heat = traits.max_heat.min((ROOMY / 8.0).max(50.0 * per_tick));
            } else {
                traits.tank *= shrink;
                traits.pump = traits.pump.min(traits.tank);
            }
        }
    }

    /// A table of the sites at `offsets` from each site.
    fn around(&self, scenario: &Scenario, offsets: &[Offset]) -> Around {
        let neighbours = Neighbours::new(scenario.grass(), offsets);
        let mut around = Around { starts: vec![0], sites: Vec::new() };
        for &tile in &self.tiles {
            around.sites.extend(neighbours.of(tile).iter().map(|&other| self.sites[other]));
            around.starts.push(around.sites.len() as u32);
        }
        around
    }

    /// The void, which is also the number of sites.
    #[inline]
    pub fn void(&self) -> Site {
        self.tiles.len() as Site
    }

    /// The tile of each site.
    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The steps between two sites.
    pub fn distance(&self, one: Site, other: Site) -> usize {
        self.sites.size().manhattan(self.tile(one), self.tile(other))
    }

    pub fn tile(&self, site: Site) -> Tile {
        self.tiles[usize::from(site)]
    }

    /// The site of the tile with this index, or the void.
    pub fn site(&self, index: usize) -> Site {
        self.sites.values()[index]
    }

    /// The neighbours of `site`: left, up, right, down.
    #[inline]
    pub fn cross(&self, site: Site) -> [Site; 4] {
        self.cross[usize::from(site)]
    }

    /// The sites that a cell of `kind` would reach from `site`.
    #[inline]
    pub fn reach(&self, kind: Kind, site: Site) -> &[Site] {
        self.reaches[usize::from(self.traits(kind).reach)].of(site)
    }

    #[inline]
    pub fn traits(&self, kind: Kind) -> &Traits {
        &self.traits[usize::from(kind.0)]
    }

    pub fn layout(&self, kinds: impl Iterator<Item = Kind>) -> Layout {
        let kinds: Vec<Kind> = kinds.collect();
        self.sites.map(|&site| kinds.get(usize::from(site)).and_then(|kind| kind.part()))
    }
}
