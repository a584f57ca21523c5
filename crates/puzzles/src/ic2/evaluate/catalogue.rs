//! All that the fast path needs to know about each part, as tables.

use crate::ic2::rules::{Numbers, Pack, Part, Role, Rules};

/// Output is counted in whole numbers of this many to the EU/t or HU/t.
pub const OUTPUT_UNIT: f64 = 1e5;

/// The bit fields of the `u32` that summarises a slot's neighbours.
pub mod around {
    /// Rods and reflectors: three bits.
    pub const REFLECTING: u32 = 0;
    /// One bit for each side that has a store: left, right, up, down.
    pub const STORES: u32 = 3;
    /// Stores that can be cooled: three bits.
    pub const COOLABLE: u32 = 7;
    /// Breeder rods: three bits.
    pub const BREEDERS: u32 = 10;
    /// The cooling that component vents offer: the high half.
    pub const COOLING: u32 = 16;
}

/// Which sets of slots a part belongs to.
pub mod class {
    pub const ROD: usize = 0;
    pub const STORE: usize = 1;
    pub const DRAWS: usize = 2;
    pub const SIDE_EXCHANGER: usize = 3;
    pub const HULL_EXCHANGER: usize = 4;
    pub const COUNT: usize = 5;
}

/// One part's row of the tables.
#[derive(Clone, Copy, Default)]
pub struct Traits {
    /// What it adds to the summary of its neighbour on each side.
    pub marks: [u32; 4],
    /// All ones for each class that it is in.
    pub classes: [u64; class::COUNT],
    /// A rod's output and heat, by the number of rods and reflectors beside it.
    pub output: [i64; 8],
    pub heat: [i64; 8],
    /// What a GregTech rod earns by one pulse that it receives.
    pub per_pulse: i64,
    /// The heat that it gets rid of by itself.
    pub sheds: i64,
    pub is_coolable: bool,
    pub is_breeder: bool,
    pub cooling: i64,
    pub draw: f32,
    pub side: u16,
    /// The most that it exchanges with the hull in a tick.
    pub core: f32,
    pub cells: i64,
    pub hull: i64,
    pub cost: i64,
}

/// How a reactor is run, as far as it bears on the tables.
#[derive(Clone, Copy)]
pub struct Conditions<'a> {
    pub pack: &'a Pack,
    /// The first gives the numbers. With two, a store is taken to get the larger of its shares.
    pub rules: &'a [Rules],
    pub is_fluid: bool,
    /// The hull's heat, as a share of its capacity.
    pub hull_share: f64,
}

#[derive(Clone)]
pub struct Catalogue {
    /// Longer than there are parts, so that any byte is in bounds.
    pub traits: Box<[Traits; 256]>,
    /// By part, reflecting neighbours and sides with stores, the heat for each side.
    shares: Vec<[[[f32; 4]; 16]; 5]>,
    /// Whether a pulse between two rods earns at the receiver's rate, and not at the sender's.
    pub credits_receiver: bool,
}

/// A rod's `heat` by side, where `stores` has a bit for each side that has a store.
fn split(heat: i64, cells: i64, stores: usize, rules: Rules) -> [i64; 4] {
    let (mut shares, count) = ([0; 4], i64::from(stores.count_ones()));
    let has_store = |side: &usize| stores >> side & 1 == 1;
    match rules {
        Rules::Planner => {
            for (rank, side) in [3, 2, 0, 1].into_iter().filter(has_store).enumerate() {
                shares[side] = heat / count + if rank == 0 { heat % count } else { 0 };
            }
        }
        Rules::Game => {
            let each = heat / cells.max(1);
            for (rank, side) in (0..).zip((0..4).filter(has_store)) {
                shares[side] = cells * (each / count + i64::from(rank >= count - each % count));
            }
        }
    }
    shares
}

impl Conditions<'_> {
    fn heat_made(self, rod: &Numbers, reflecting: usize) -> i64 {
        rod.heat_made(reflecting, self.is_fluid && rod.slope > 0.0 && self.hull_share > 0.5)
    }
}

impl Traits {
    fn of(numbers: &Numbers, conditions: Conditions) -> Self {
        let heat = std::array::from_fn(|reflecting| conditions.heat_made(numbers, reflecting));
        let has_planner = conditions.rules.contains(&Rules::Planner);
        let output = |reflecting: usize| {
            let energy = numbers.energy_made(reflecting, conditions.hull_share) / 20.0;
            (OUTPUT_UNIT * if conditions.is_fluid { 2.0 * heat[reflecting] as f64 } else { energy })
                as i64
        };
        let is_breeder = numbers.role == Role::Breeder;
        // Its neighbour on the left has it on the right, and so on.
        let mark = |side: usize| {
            u32::from(numbers.reflects()) << around::REFLECTING
                | u32::from(numbers.is_store()) << (around::STORES + (side as u32 ^ 1))
                | u32::from(numbers.can_be_cooled()) << around::COOLABLE
                | u32::from(is_breeder) << around::BREEDERS
                | (numbers.cooling as u32) << around::COOLING
        };
        let classes = [
            numbers.is_rod(),
            numbers.is_store(),
            numbers.draw > 0,
            numbers.side > 0,
            numbers.core > 0,
        ];
        // In a cool reactor an exchanger moves half its side rate, even to the hull, and at least 1.
        let core = if numbers.core > 0 { numbers.core.max(numbers.side / 2) } else { 0 };
        Self {
            marks: std::array::from_fn(mark),
            classes: classes.map(|is_member| u64::from(is_member).wrapping_neg()),
            output: std::array::from_fn(output),
            heat,
            per_pulse: (OUTPUT_UNIT * numbers.pulse_energy(conditions.hull_share) / 20.0) as i64,
            // It sheds no more than it can hold, and the planner breaks a store that is full.
            sheds: numbers.vent.min(numbers.capacity - i64::from(has_planner)).max(0),
            is_coolable: numbers.can_be_cooled(),
            is_breeder,
            cooling: numbers.cooling,
            draw: numbers.draw as f32,
            side: numbers.side as u16,
            core: core as f32,
            cells: numbers.cells,
            hull: if has_planner { numbers.hull } else { numbers.game_hull },
            cost: 0,
        }
    }
}

impl Catalogue {
    pub fn new(conditions: Conditions) -> Self {
        let mut traits = Box::new([Traits::default(); 256]);
        let pack = conditions.pack.under(conditions.rules[0]);
        Part::all().for_each(|part| traits[part.index()] = Traits::of(&pack[part], conditions));
        let shares_of = |part: Part, reflecting: usize, stores: usize| {
            let splits = conditions.rules.iter().map(|&rules| {
                let rod = &conditions.pack.under(rules)[part];
                split(conditions.heat_made(rod, reflecting), rod.cells, stores, rules)
            });
            std::array::from_fn(|side| splits.clone().map(|it| it[side]).max().unwrap_or(0) as f32)
        };
        let table = |part| {
            std::array::from_fn(|reflecting| {
                std::array::from_fn(|it| shares_of(part, reflecting, it))
            })
        };
        let credits_receiver =
            !conditions.is_fluid && Part::all().any(|it| pack[it].is_gregtech_rod);
        Self { shares: Part::all().map(table).collect(), traits, credits_receiver }
    }

    #[inline(always)]
    pub fn of(&self, part: Part) -> &Traits {
        &self.traits[part.index()]
    }

    /// What a rod gives each side, where `summary` sums up its neighbours.
    #[inline(always)]
    pub fn shares(&self, part: Part, summary: u32) -> &[f32; 4] {
        &self.shares[part.index()][(summary >> around::REFLECTING & 7) as usize]
            [(summary >> around::STORES & 15) as usize]
    }
}
