//! The setup pass and the action pass: from a layout to what each part makes and can take.

use gridsmith_grid::{Layer, Tile};

use super::Tables;
use crate::reactor::rules::flag;
use crate::reactor::{Layout, Part, PartSet, Role, Scenario, Timing};

/// The parts of one sort, in tile order.
#[derive(Clone, Debug)]
pub(super) struct Roster {
    /// Has room for every grass tile, so that the setup pass can append without a branch.
    entries: Vec<(Tile, Option<Part>)>,
    len: usize,
}

impl Roster {
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Tile, Part)> + '_ {
        self.entries[..self.len].iter().filter_map(|&(tile, part)| Some((tile, part?)))
    }
}

/// The sorts of part that get a roster.
#[derive(Clone, Copy, Debug)]
pub(super) enum Sort {
    Cell,
    Generator,
    HeatPipe,
    Leveller,
    GroundPump,
    /// Sinks, inlets, outlets and boiler houses.
    Drain,
    Idle,
}

const SORTS: usize = Sort::Idle as usize + 1;

/// Heat per tick, over the whole layout.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Totals {
    pub heat: f64,
    pub wind: f64,
    /// The most that could be converted or thrown away.
    pub capacity: f64,
}

/// A cell's mean heat, and where its takers end in [`Survey::takers`].
#[derive(Clone, Copy, Debug)]
pub(super) struct Burner {
    pub heat: f64,
    pub takers_end: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Survey {
    pub flags: Layer<u16>,
    /// For a generator, the most heat that its tank can turn to steam in a tick.
    pub steam: Layer<f64>,
    pub burners: Vec<Burner>,
    pub takers: Vec<Tile>,
    rosters: [Roster; SORTS],
    /// By part, after an entry for an empty tile.
    sorts: [(u16, Sort); Part::COUNT + 1],
    bonuses: (f64, f64),
    /// The timing for the cells that were seen last, which seldom change.
    timing: (PartSet, Timing),
}

impl Survey {
    pub fn new(scenario: &Scenario) -> Self {
        let mut sorts = [(0, Sort::Idle); Part::COUNT + 1];
        for part in Part::all() {
            let sort = match part.role() {
                Role::Turbine | Role::Cell(_) => Sort::Cell,
                Role::Generator => Sort::Generator,
                Role::HeatPipe => Sort::HeatPipe,
                Role::ShorePump | Role::WaterPipe => Sort::Leveller,
                Role::GroundPump => Sort::GroundPump,
                Role::Sink | Role::Inlet | Role::Outlet | Role::BoilerHouse => Sort::Drain,
                _ => Sort::Idle,
            };
            sorts[part.index() + 1] = (flag::of(part), sort);
        }
        let roster = Roster {
            entries: scenario.grass().tiles().iter().map(|&tile| (tile, None)).collect(),
            len: 0,
        };
        Self {
            flags: Layer::filled(scenario.size(), 0),
            steam: Layer::filled(scenario.size(), 0.0),
            burners: Vec::new(),
            takers: Vec::new(),
            rosters: std::array::from_fn(|_| roster.clone()),
            sorts,
            bonuses: (scenario.bonus(Role::Isolation), scenario.bonus(Role::Circulator)),
            timing: (PartSet::default(), scenario.timing_with(PartSet::default())),
        }
    }

    #[inline]
    pub fn roster(&self, sort: Sort) -> &Roster {
        &self.rosters[sort as usize]
    }

    #[inline]
    pub fn is(&self, tile: Tile, flags: u16) -> bool {
        self.flags[tile] & flags != 0
    }

    pub fn set_up(&mut self, tables: &Tables, layout: &Layout) {
        let (parts, flags) = (layout.values(), self.flags.values_mut());
        let mut lengths = [0; SORTS];
        let entries = self.rosters.each_mut().map(|roster| &mut roster.entries[..]);
        for &tile in tables.scenario.grass().tiles() {
            let part = parts[tile.index()];
            let (own, sort) = self.sorts[part.map_or(0, |part| part.index() + 1)];
            let sort = sort as usize;
            flags[tile.index()] = own;
            entries[sort][lengths[sort]] = (tile, part);
            lengths[sort] += 1;
        }
        self.rosters.iter_mut().zip(lengths).for_each(|(roster, len)| roster.len = len);
        let cells: PartSet = self.roster(Sort::Cell).iter().map(|(_, cell)| cell).collect();
        if cells != self.timing.0 {
            self.timing = (cells, tables.scenario.timing_with(cells));
        }
    }

    /// Gives `None` if a cell has no taker.
    pub fn act(&mut self, tables: &Tables) -> Option<Totals> {
        let Self { flags, steam, burners, takers, rosters, bonuses, timing, .. } = self;
        let (isolation, circulation) = *bonuses;
        let mut totals = Totals::default();
        burners.clear();
        takers.clear();
        for (tile, cell) in rosters[Sort::Cell as usize].iter() {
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
            burners.push(Burner { heat, takers_end: end });
            totals.heat += heat;
        }

        for (tile, generator) in rosters[Sort::Generator as usize].iter() {
            let numbers = tables.scenario.numbers(generator);
            let beside = tables.cross[tile].iter().fold(0, |all, &other| all | flags[other]);
            let when = |wanted: u16| [0.0, 1.0][usize::from(beside & wanted != 0)];
            let tank = numbers.max_water * (1.0 + circulation * when(flag::CIRCULATOR));
            steam[tile] = tank * numbers.heat_per_water * when(flag::LEVELS);
            totals.capacity += numbers.convert + steam[tile];
        }
        for (_, drain) in rosters[Sort::Drain as usize].iter() {
            totals.capacity += disposal(tables.scenario, drain);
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
