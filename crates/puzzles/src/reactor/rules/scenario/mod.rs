//! The problem: a map, the parts that may be built, and their upgrade levels.

mod money;

use gridsmith_grid::{BitLayer, CROSS, Layer, Shape, Size, Tile};

use self::money::Terms;
use super::timing::FixedTiming;
use super::{Map, Numbers, Part, PartSet, Role, Terrain, Timing, Upgrade, Upgrades};

/// What stands on each tile.
pub type Layout = Layer<Option<Part>>;

/// The parts that count toward a map's limit on cells.
pub(crate) fn count_cells(layout: &Layout) -> usize {
    layout.values().iter().flatten().filter(|part| part.role().is_cell()).count()
}

/// Why a scenario cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScenarioError {
    /// A size, a level or a number of ticks is past its limit.
    #[error("{name} is {given}, but must be from {least} to {most}")]
    OutOfRange {
        /// What the number is.
        name: &'static str,
        /// The number.
        given: u32,
        /// The least allowed.
        least: u32,
        /// The most allowed.
        most: u32,
    },
    /// What is to be kept or built breaks a rule.
    #[error(transparent)]
    Illegal(#[from] Illegal),
    /// A part cannot have a number that it was given.
    #[error("the {name} of {part} must be {allowed}")]
    Number {
        /// The part.
        part: Part,
        /// The field of [`Numbers`].
        name: &'static str,
        /// What it may be, in words.
        allowed: &'static str,
    },
    /// An area that ends at (x, y) has no tile to lock.
    #[error("there is no grass at ({0}, {1})")]
    NoGrass(usize, usize),
}

/// A rule of building that a layout breaks. Positions count from 0 at the top left.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Illegal {
    /// The layout is not of the map's size.
    #[error("the layout is {} x {}, but the map is {} x {}", layout.width(), layout.height(), map.width(), map.height())]
    Size {
        /// The layout's size.
        layout: Size,
        /// The map's size.
        map: Size,
    },
    /// The tile at (x, y) cannot be built on.
    #[error("({0}, {1}) is not grass")]
    NotGrass(usize, usize),
    /// The scenario does not allow the part at (x, y).
    #[error("{name} at ({0}, {1}) is not among the parts allowed", name = .2.name())]
    Forbidden(usize, usize, Part),
    /// The water pump at (x, y) has no water beside it.
    #[error("the water pump at ({0}, {1}) is not beside water")]
    Inland(usize, usize),
    /// The tile at (x, y) is locked to something else.
    #[error("({0}, {1}) is locked, and has been changed")]
    Locked(usize, usize),
    /// There are more cells than the map allows.
    #[error("there are {cells} cells, but the map allows {limit}")]
    TooManyCells {
        /// How many there are.
        cells: usize,
        /// How many there may be.
        limit: usize,
    },
}

/// A map with the parts that may be built on it, their numbers, and the tiles to leave as they are.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    terrain: Layer<Terrain>,
    grass: Shape,
    max_cells: Option<usize>,
    /// The parts that it was given, and those taken out since.
    listed: PartSet,
    forbidden: PartSet,
    /// What follows from those, the goal and the map.
    parts: PartSet,
    terms: Terms,
    upgrades: Upgrades,
    numbers: Vec<Numbers>,
    timing: FixedTiming,
    locked: BitLayer,
    kept: Layout,
}

impl Scenario {
    /// The most columns, and the most rows, that a map may have.
    pub const MAX_SIDE: u32 = 128;

    /// A scenario on any terrain, with no limit on cells.
    pub fn new(
        terrain: Layer<Terrain>,
        parts: PartSet,
        upgrades: Upgrades,
    ) -> Result<Self, ScenarioError> {
        let size = terrain.size();
        let sides = [("the map's width", size.width()), ("the map's height", size.height())]
            .map(|(name, side)| (name, side as u32, 1, Self::MAX_SIDE));
        let levels =
            upgrades.iter().map(|(upgrade, level)| (upgrade.id(), level, 0, Upgrades::MAX_LEVEL));
        if let Some((name, given, least, most)) =
            sides.into_iter().chain(levels).find(|&(_, given, _, most)| given > most)
        {
            return Err(ScenarioError::OutOfRange { name, given, least, most });
        }
        Ok(Self {
            grass: Shape::from_layer(&terrain, |&ground| ground == Terrain::Grass),
            terrain,
            max_cells: None,
            listed: parts,
            forbidden: PartSet::default(),
            parts,
            terms: Terms::new(&upgrades),
            numbers: Part::all().map(|part| upgrades.numbers(part)).collect(),
            upgrades,
            timing: FixedTiming::default(),
            locked: BitLayer::new(size),
            kept: Layer::filled(size, None),
        })
    }

    /// A scenario on one of the game's maps, with that map's limit on cells, its store and its rule on research centres.
    pub fn on_map(map: Map, parts: PartSet, upgrades: Upgrades) -> Result<Self, ScenarioError> {
        Self::new(map.terrain(), parts, upgrades)?.with_rules_of(map).with_max_cells(map.max_cells)
    }

    /// Sets the limit on cells, wind turbines included.
    pub fn with_max_cells(mut self, limit: Option<usize>) -> Result<Self, ScenarioError> {
        self.max_cells = limit;
        self.check(&self.kept)?;
        Ok(self)
    }

    /// Fixes parts of the [`Timing`]. The others follow from the cells of each layout.
    pub fn with_timing(
        mut self,
        prime: Option<u32>,
        ticks: Option<u32>,
        window: Option<u32>,
    ) -> Result<Self, ScenarioError> {
        self.timing = FixedTiming { prime, ticks, window }.check()?;
        Ok(self)
    }

    /// Gives `part` other numbers, in place of those of its upgrade levels. The referee, the evaluator, the bound
    /// and the search all use them.
    ///
    /// A part keeps its role: a number that is 0 for it stays 0. Any other may be changed to a value from 1e-30
    /// to 1e90, which keeps every product finite, and a lifetime is whole.
    ///
    /// ```
    /// use gridsmith_puzzles::reactor::{Part, judge, read_layout, read_scenario};
    ///
    /// let (scenario, cell) = (read_scenario("terrain = ['..']\nparts = 's1'")?, "s".parse::<Part>()?);
    /// let mut numbers = *scenario.numbers(cell);
    /// numbers.heat = 30.0;
    /// let scenario = scenario.with_numbers(cell, numbers)?;
    /// assert_eq!(judge(&scenario, &read_layout(&scenario, "s1")?)?.outcome.name(), "exploded");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_numbers(mut self, part: Part, numbers: Numbers) -> Result<Self, ScenarioError> {
        for (name, usual, given) in numbers.changes(&self.upgrades.numbers(part)) {
            let allowed = if usual == 0.0 {
                "0, as that part has no such number"
            } else if !(1e-30..=1e90).contains(&given) {
                "from 1e-30 to 1e90"
            } else if name == "lifetime" && given.fract() != 0.0 {
                "a whole number"
            } else {
                continue;
            };
            return Err(ScenarioError::Number { part, name, allowed });
        }
        self.numbers[part.index()] = numbers;
        Ok(self)
    }

    /// Takes parts out of those that may be built. Locked tiles keep what they hold.
    #[must_use]
    pub fn without(mut self, forbidden: PartSet) -> Self {
        self.forbidden = self.forbidden.with(forbidden);
        self.with_parts_settled()
    }

    /// Sets the level of one upgrade. The parts that it changes get the numbers of their new levels.
    pub fn with_level(mut self, upgrade: Upgrade, level: u32) -> Result<Self, ScenarioError> {
        if level > Upgrades::MAX_LEVEL {
            let (name, most) = (upgrade.id(), Upgrades::MAX_LEVEL);
            return Err(ScenarioError::OutOfRange { name, given: level, least: 0, most });
        }
        self.upgrades.set(upgrade, level);
        for part in Part::all().filter(|&part| upgrade.changes(part)) {
            self.numbers[part.index()] = self.upgrades.numbers(part);
        }
        self.terms.set_levels(&self.upgrades);
        Ok(self)
    }

    /// Fixes what each tile at `(x, y)` holds: any part, allowed or not, or nothing.
    pub fn with_locks(
        mut self,
        locks: impl IntoIterator<Item = ((usize, usize), Option<Part>)>,
    ) -> Result<Self, ScenarioError> {
        for ((x, y), part) in locks {
            let tile = self.size().tile(x, y).filter(|&tile| self.grass.contains(tile));
            let tile = tile.ok_or(Illegal::NotGrass(x, y))?;
            self.locked.set(tile, true);
            self.kept[tile] = part;
        }
        self.check(&self.kept)?;
        Ok(self)
    }

    /// The map's dimensions.
    pub fn size(&self) -> Size {
        self.terrain.size()
    }

    /// The map's tiles.
    pub fn terrain(&self) -> &Layer<Terrain> {
        &self.terrain
    }

    /// The tiles that can hold a part.
    pub fn grass(&self) -> &Shape {
        &self.grass
    }

    /// The limit on cells, if there is one.
    pub fn max_cells(&self) -> Option<usize> {
        self.max_cells
    }

    /// The parts that may be built.
    ///
    /// For profit or research, a scenario that is not from a save and lists no office, bank, battery or research
    /// centre may build those that the game offers by the time of its latest cell.
    pub fn parts(&self) -> PartSet {
        self.parts
    }

    /// The upgrade levels.
    pub fn upgrades(&self) -> &Upgrades {
        &self.upgrades
    }

    /// The numbers of `part`: those of its levels, unless they were [changed](Self::with_numbers).
    #[inline]
    pub fn numbers(&self, part: Part) -> &Numbers {
        &self.numbers[part.index()]
    }

    /// The allowed generator that converts the most, with a full tank if water can be brought to it. By the
    /// game's own numbers that is always the latest.
    pub(crate) fn best_generator(&self) -> Option<Part> {
        let has = |role: Role| self.parts.best(role).is_some();
        let has_water = has(Role::ShorePump) || has(Role::GroundPump) && has(Role::WaterPipe);
        let rate = |&generator: &Part| {
            let numbers = self.numbers(generator);
            let steam = if has_water { numbers.max_water * numbers.heat_per_water } else { 0.0 };
            numbers.convert + steam
        };
        let generators = self.parts.iter().filter(|part| part.role() == Role::Generator);
        generators.max_by(|one, other| rate(one).total_cmp(&rate(other)))
    }

    /// The bonus of isolation or of a circulator.
    pub(crate) fn bonus(&self, role: Role) -> f64 {
        Part::all().find(|part| part.role() == role).map_or(0.0, |part| self.numbers(part).bonus)
    }

    /// The tiles that must stay as they are.
    pub fn locked(&self) -> &BitLayer {
        &self.locked
    }

    /// The grass tiles that are not locked.
    pub fn free_tiles(&self) -> impl Iterator<Item = Tile> + '_ {
        self.grass.tiles().iter().copied().filter(|&tile| !self.locked.contains(tile))
    }

    /// A digest (FNV-1a) of all that bears on the answer. It is stored in checkpoints, so a scenario
    /// must keep its fingerprint from one release to the next.
    pub(crate) fn fingerprint(&self) -> String {
        let tiles = self.terrain.iter().flat_map(|(tile, ground)| {
            let lock =
                self.locked.contains(tile).then(|| self.kept[tile].map_or('x', Part::symbol));
            [ground.symbol()].into_iter().chain(lock)
        });
        let mut levels: Vec<String> = self
            .upgrades
            .iter()
            .map(|(upgrade, level)| format!("{}={level}", upgrade.id()))
            .collect();
        levels.sort();
        let FixedTiming { prime, ticks, window } = self.timing;
        let limits = [
            self.max_cells.map(|n| n as i64),
            prime.map(i64::from),
            ticks.map(i64::from),
            window.map(i64::from),
        ];
        let limits = limits.map(|limit| limit.unwrap_or(-1).to_string());
        let text = [
            self.size().width().to_string(),
            tiles.collect(),
            self.listed.without(self.forbidden).to_string(),
            levels.join(","),
            limits.join(","),
        ];
        let mut text = text.join(";");
        for part in Part::all() {
            for (name, _, value) in self.numbers(part).changes(&self.upgrades.numbers(part)) {
                text += &format!(";{}.{name}={:016x}", part.id(), value.to_bits());
            }
        }
        crate::genetic::fingerprint(&(text + &self.money_fingerprint()))
    }

    /// The layout that has the locked parts and nothing else.
    pub fn kept(&self) -> &Layout {
        &self.kept
    }

    /// Whether `tile` shares an edge with water.
    pub fn is_shore(&self, tile: Tile) -> bool {
        let mut beside = CROSS.iter().filter_map(|&offset| self.size().step(tile, offset));
        beside.any(|other| self.terrain[other] == Terrain::Water)
    }

    /// How long `layout` is run before it is judged.
    pub fn timing(&self, layout: &Layout) -> Timing {
        self.timing_with(layout.values().iter().flatten().copied().collect())
    }

    /// The timing of any layout that has just these kinds of part.
    pub(crate) fn timing_with(&self, present: PartSet) -> Timing {
        let cells = present.iter().filter(|part| part.role().is_cell());
        self.timing.for_lifetimes(cells.map(|cell| self.numbers(cell).lifetime))
    }

    /// Checks that `layout` may be built, and gives the first rule that it breaks.
    pub fn check(&self, layout: &Layout) -> Result<(), Illegal> {
        if layout.size() != self.size() {
            return Err(Illegal::Size { layout: layout.size(), map: self.size() });
        }
        for (tile, &held) in layout.iter() {
            let (x, y) = self.size().position(tile);
            let is_locked = self.locked.contains(tile);
            match held {
                _ if is_locked && held != self.kept[tile] => Err(Illegal::Locked(x, y)),
                Some(_) if !self.grass.contains(tile) => Err(Illegal::NotGrass(x, y)),
                Some(part) if !is_locked && !self.parts.contains(part) => {
                    Err(Illegal::Forbidden(x, y, part))
                }
                Some(part) if part.role() == Role::ShorePump && !self.is_shore(tile) => {
                    Err(Illegal::Inland(x, y))
                }
                _ => Ok(()),
            }?;
        }
        let cells = count_cells(layout);
        match self.max_cells {
            Some(limit) if cells > limit => Err(Illegal::TooManyCells { cells, limit }),
            _ => Ok(()),
        }
    }
}
