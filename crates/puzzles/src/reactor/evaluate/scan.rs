//! The setup pass and the action pass: from a layout to what each part makes and can take.

use gridsmith_grid::{Layer, Tile};

use super::Tables;
use crate::reactor::rules::flag;
use crate::reactor::{Layout, Part, PartSet, Role, Scenario, Timing};

/// The parts of one class, in tile order.
#[derive(Clone, Debug)]
pub(super) struct PartList {
    /// Has room for every grass tile, so that the setup pass can append without a branch.
    entries: Vec<(Tile, Option<Part>)>,
    len: usize,
}

impl PartList {
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Tile, Part)> + '_ {
        self.entries[..self.len].iter().filter_map(|&(tile, part)| Some((tile, part?)))
    }
}

/// The classes of part that get a list.
#[derive(Clone, Copy, Debug)]
pub(super) enum Class {
    Cell,
    Generator,
    HeatPipe,
    /// Shore pumps and water pipes, which even out water.
    Leveller,
    GroundPump,
    /// Sinks, inlets, outlets and boiler houses.
    Drain,
    Other,
}

const CLASSES: usize = Class::Other as usize + 1;

/// Heat per tick, over the whole layout.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Totals {
    pub heat: f64,
    pub wind: f64,
    /// The most that could be converted or thrown away.
    pub capacity: f64,
}

/// A cell's mean heat, and where its takers end in [`Scan::takers`].
#[derive(Clone, Copy, Debug)]
pub(super) struct HeatSource {
    pub heat: f64,
    pub takers_end: usize,
}

/// What the two passes find in a layout.
#[derive(Clone, Debug)]
pub(super) struct Scan {
    pub flags: Layer<u16>,
    /// For a generator, the most heat that its tank can turn to steam in a tick.
    pub steam: Layer<f64>,
    pub sources: Vec<HeatSource>,
    pub takers: Vec<Tile>,
    lists: [PartList; CLASSES],
    /// The flags and the class of an empty tile, and then of each part.
    classes: [(u16, Class); Part::COUNT + 1],
    /// Those of isolation and of a circulator.
    bonuses: (f64, f64),
    /// The timing for the cells that were seen last, which seldom change.
    timing: (PartSet, Timing),
}

impl Scan {
    pub fn new(scenario: &Scenario) -> Self {
        let mut classes = [(0, Class::Other); Part::COUNT + 1];
        for part in Part::all() {
            let class = match part.role() {
                Role::Turbine | Role::Cell(_) => Class::Cell,
                Role::Generator => Class::Generator,
                Role::HeatPipe => Class::HeatPipe,
                Role::ShorePump | Role::WaterPipe => Class::Leveller,
                Role::GroundPump => Class::GroundPump,
                Role::Sink | Role::Inlet | Role::Outlet | Role::BoilerHouse => Class::Drain,
                _ => Class::Other,
            };
            classes[part.index() + 1] = (flag::of(part), class);
        }
        let list = PartList {
            entries: scenario.grass().tiles().iter().map(|&tile| (tile, None)).collect(),
            len: 0,
        };
        Self {
            flags: Layer::filled(scenario.size(), 0),
            steam: Layer::filled(scenario.size(), 0.0),
            sources: Vec::new(),
            takers: Vec::new(),
            lists: std::array::from_fn(|_| list.clone()),
            classes,
            bonuses: (scenario.bonus(Role::Isolation), scenario.bonus(Role::Circulator)),
            timing: (PartSet::default(), scenario.timing_with(PartSet::default())),
        }
    }

    #[inline]
    pub fn list(&self, class: Class) -> &PartList {
        &self.lists[class as usize]
    }

    #[inline]
    pub fn is(&self, tile: Tile, flags: u16) -> bool {
        self.flags[tile] & flags != 0
    }

    pub fn set_up(&mut self, tables: &Tables, layout: &Layout) {
        let (parts, flags) = (layout.values(), self.flags.values_mut());
        let mut lengths = [0; CLASSES];
        let entries = self.lists.each_mut().map(|list| &mut list.entries[..]);
        for &tile in tables.scenario.grass().tiles() {
            let part = parts[tile.index()];
            let (own, class) = self.classes[part.map_or(0, |part| part.index() + 1)];
            let class = class as usize;
            flags[tile.index()] = own;
            entries[class][lengths[class]] = (tile, part);
            lengths[class] += 1;
        }
        self.lists.iter_mut().zip(lengths).for_each(|(list, len)| list.len = len);
        let cells: PartSet = self.list(Class::Cell).iter().map(|(_, cell)| cell).collect();
        if cells != self.timing.0 {
            self.timing = (cells, tables.scenario.timing_with(cells));
        }
    }

    /// Gives `None` if a cell has no taker.
    pub fn act(&mut self, tables: &Tables) -> Option<Totals> {
        let Self { flags, steam, sources, takers, lists, bonuses, timing, .. } = self;
        let (isolation, circulation) = *bonuses;
        let mut totals = Totals::default();
        sources.clear();
        takers.clear();
        for (tile, cell) in lists[Class::Cell as usize].iter() {
            let numbers = tables.scenario.numbers(cell);
            let duty = timing.1.duty(numbers.lifetime);
            let Role::Cell(reach) = cell.role() else {
                totals.wind += numbers.power * duty;
                continue;
            };
            let (start, in_reach) = (takers.len(), tables.reaches[reach as usize].of(tile));
            // Every tile is written and only takers are kept, as a branch here cannot be predicted.
            takers.extend_from_slice(in_reach);
            let mut end = start;
            for &other in in_reach {
                takers[end] = other;
                end += usize::from(flags[other] & flag::TAKES != 0);
            }
            takers.truncate(end);
            if end == start {
                return None;
            }
            let beside = tables.cross[tile].iter();
            let contacts = beside.filter(|&&other| flags[other] & flag::ISOLATION != 0).count();
            let heat = numbers.heat * (1.0 + isolation * contacts as f64) * duty;
            sources.push(HeatSource { heat, takers_end: end });
            totals.heat += heat;
        }

        for (tile, generator) in lists[Class::Generator as usize].iter() {
            let numbers = tables.scenario.numbers(generator);
            let beside = tables.cross[tile].iter().fold(0, |all, &other| all | flags[other]);
            let when = |wanted: u16| [0.0, 1.0][usize::from(beside & wanted != 0)];
            let tank = numbers.max_water * (1.0 + circulation * when(flag::CIRCULATOR));
            steam[tile] = tank * numbers.heat_per_water * when(flag::LEVELS);
            totals.capacity += numbers.convert + steam[tile];
        }
        for (_, drain) in lists[Class::Drain as usize].iter() {
            totals.capacity += disposal(&tables.scenario, drain);
        }
        Some(totals)
    }
}

/// The most heat that a sink or a boiler house gets rid of in a tick.
pub(super) fn disposal(scenario: &Scenario, part: Part) -> f64 {
    let numbers = scenario.numbers(part);
    match part.role() {
        Role::Sink => numbers.sink_rate(),
        _ => numbers.batch,
    }
}
