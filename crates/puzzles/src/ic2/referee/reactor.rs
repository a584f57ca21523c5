//! A reactor's state, and one tick of it.

use crate::ic2::rules::design::{Design, NEIGHBOURS, Pulse, SLOTS, Side};
use crate::ic2::rules::{BASE_HULL, Numbers, Pack, Role, Rules};

const PLANNER_SPLIT: [Side; 4] = [Side::Down, Side::Up, Side::Left, Side::Right];
const USUAL_ORDER: [Side; 4] = [Side::Left, Side::Right, Side::Up, Side::Down];
/// A breeder rod gains one more for each this much heat in the hull.
const BREEDING_STEP: i64 = 3000;

/// What one slot has done since its totals were reset.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub heat_made: i64,
    pub energy: f64,
    pub vented: i64,
    pub bred: i64,
}

#[derive(Clone)]
pub struct Slot<'a> {
    pub numbers: &'a Numbers,
    pub heat: i64,
    pub wear: i64,
    pub is_broken: bool,
    pub totals: Totals,
}

#[derive(Clone)]
pub struct Reactor<'a> {
    pub rules: Rules,
    pub slots: Vec<Slot<'a>>,
    pub hull: i64,
    pub capacity: i64,
    pub is_on: bool,
    /// The EU made, and the heat vented, in the last tick.
    pub energy: f64,
    pub vented: i64,
    is_fluid: bool,
    /// Whether rods and reflectors wear out.
    has_wear: bool,
}

impl<'a> Reactor<'a> {
    pub fn new(design: &Design, pack: &'a Pack, rules: Rules, has_wear: bool) -> Self {
        let slot = |index: usize| {
            let numbers = &pack.under(rules)[design.layout[index]];
            let heat =
                Some(design.slots[index].heat.into()).filter(|&heat| heat < numbers.capacity);
            Slot {
                numbers,
                heat: heat.unwrap_or(0),
                wear: 0,
                is_broken: false,
                totals: Totals::default(),
            }
        };
        Self {
            rules,
            slots: (0..SLOTS).map(slot).collect(),
            hull: design.hull_heat.into(),
            capacity: pack.hull_capacity(design.layout.parts(), rules),
            is_on: true,
            energy: 0.0,
            vented: 0,
            is_fluid: design.is_fluid,
            has_wear,
        }
    }

    /// The last tick's output, in EU/t or HU/t.
    pub fn output(&self) -> f64 {
        if self.is_fluid { 2.0 * self.vented as f64 } else { self.energy / 20.0 }
    }

    pub fn tick(&mut self) {
        (self.energy, self.vented) = (0.0, 0);
        // The game counts the plating afresh in each tick, as it comes to it.
        let mut capacity = if self.rules == Rules::Game { BASE_HULL } else { self.capacity };
        for slot in 0..SLOTS {
            let numbers = self.slots[slot].numbers;
            match (numbers.role, self.rules) {
                _ if self.slots[slot].is_broken => {}
                (Role::Rod(_), Rules::Planner) if self.is_on => self.planner_rod(slot),
                (Role::Rod(_), Rules::Game) if self.is_on => self.game_rod(slot, capacity),
                (Role::Reflector, Rules::Planner) if self.is_on => {
                    self.wear(slot, self.around(slot).map(|it| it.numbers.cells).sum());
                }
                (Role::Vent, _) => self.vent(slot),
                (Role::ComponentVent, _) => self.component_vent(slot),
                (Role::Exchanger, _) => self.exchange(slot, capacity),
                (Role::Plating, Rules::Game) => capacity += numbers.game_hull,
                _ => {}
            }
        }
        if self.is_on {
            (0..SLOTS).for_each(|slot| self.make_energy(slot));
        }
    }

    /// Switches on or off by the clock and the hull's heat, at the end of `tick`.
    pub fn follow(&mut self, pulse: Pulse, tick: u64) {
        let period = u64::from(pulse.on) + u64::from(pulse.off);
        let is_due = tick.checked_rem(period).is_some_and(|phase| phase < pulse.on.into());
        let is_cool = if self.is_on {
            self.hull < pulse.suspend.into()
        } else {
            self.hull <= pulse.resume.into()
        };
        self.is_on = is_due && is_cool;
    }

    fn around(&self, slot: usize) -> impl Iterator<Item = &Slot<'a>> {
        NEIGHBOURS[slot].iter().flatten().map(|&other| &self.slots[other])
    }

    /// The neighbours that are whole rods or reflectors.
    fn reflecting(&self, slot: usize) -> usize {
        self.around(slot).filter(|it| it.numbers.reflects() && !it.is_broken).count()
    }

    /// The neighbours that can take heat, in `order`.
    fn stores(&self, slot: usize, order: [Side; 4]) -> smallvec::SmallVec<[usize; 4]> {
        let takes_heat = |&other: &usize| {
            let Slot { numbers, heat, is_broken, .. } = self.slots[other];
            let is_full = self.rules == Rules::Game
                && numbers.role == Role::Condensator
                && heat >= numbers.capacity;
            numbers.is_store() && !is_broken && !is_full
        };
        order
            .into_iter()
            .filter_map(|side| NEIGHBOURS[slot][side as usize])
            .filter(takes_heat)
            .collect()
    }

    fn wear(&mut self, slot: usize, amount: i64) {
        let slot = &mut self.slots[slot];
        if self.has_wear && slot.numbers.wears() {
            slot.wear += amount;
            slot.is_broken = slot.wear >= slot.numbers.life;
        }
    }

    /// Changes a store's heat by `amount`, and returns what it hands back.
    fn give(&mut self, slot: usize, amount: i64) -> i64 {
        let store = &mut self.slots[slot];
        let (capacity, total) = (store.numbers.capacity, store.heat + amount);
        let is_condensator = store.numbers.role == Role::Condensator;
        let back;
        (store.heat, back) = match self.rules {
            _ if store.is_broken || is_condensator && amount < 0 => return amount,
            Rules::Planner if is_condensator => {
                let taken = amount.min(capacity - amount);
                (store.heat + taken, amount - taken)
            }
            Rules::Game if is_condensator => (total.min(capacity), (total - capacity).max(0)),
            _ if total > capacity => (capacity, capacity - total + 1),
            _ => (total.max(0), total.min(0)),
        };
        store.is_broken = match self.rules {
            Rules::Planner => store.heat >= capacity,
            Rules::Game => total > capacity && !is_condensator,
        };
        back
    }

    /// Whether a rod's heat is doubled just now.
    fn is_doubled(&self, rod: &Numbers, capacity: i64) -> bool {
        self.is_fluid && rod.slope > 0.0 && 2 * self.hull > capacity
    }

    fn planner_rod(&mut self, slot: usize) {
        let rod = self.slots[slot].numbers;
        let heat = rod.heat_made(self.reflecting(slot), self.is_doubled(rod, self.capacity));
        self.slots[slot].totals.heat_made += heat;
        let stores = self.stores(slot, PLANNER_SPLIT);
        let Some(&first) = stores.first() else { return self.hull += heat };
        for &store in &stores {
            self.give(store, heat / stores.len() as i64);
        }
        self.give(first, heat % stores.len() as i64);
    }

    fn game_rod(&mut self, slot: usize, capacity: i64) {
        let rod = self.slots[slot].numbers;
        for _ in 0..rod.cells {
            let mut left = rod.cell_heat(self.reflecting(slot), self.is_doubled(rod, capacity));
            self.slots[slot].totals.heat_made += left;
            for &other in NEIGHBOURS[slot].iter().flatten() {
                match self.slots[other].numbers.role {
                    Role::Reflector if !self.slots[other].is_broken => self.wear(other, 1),
                    Role::Breeder if rod.is_gregtech_rod => self.breed(other, 1),
                    _ => {}
                }
            }
            let stores = self.stores(slot, USUAL_ORDER);
            for (done, &store) in stores.iter().enumerate() {
                let share = left / (stores.len() - done) as i64;
                left += self.give(store, share) - share;
            }
            self.hull += left.max(0);
        }
    }

    fn count_vented(&mut self, slot: usize, heat: i64) {
        self.vented += heat;
        self.slots[slot].totals.vented += heat;
    }

    fn vent(&mut self, slot: usize) {
        let numbers = self.slots[slot].numbers;
        if numbers.draw > 0 {
            let drawn = numbers.draw.min(self.hull);
            self.hull -= drawn;
            self.give(slot, drawn);
        }
        let shed = numbers.vent.min(self.slots[slot].heat);
        self.count_vented(slot, shed);
        self.give(slot, -shed);
    }

    fn component_vent(&mut self, slot: usize) {
        for store in self.stores(slot, USUAL_ORDER) {
            if self.slots[store].numbers.role != Role::Condensator {
                let shed = self.slots[slot].numbers.cooling.min(self.slots[store].heat);
                self.count_vented(slot, shed);
                self.give(store, -shed);
            }
        }
    }

    fn exchange(&mut self, slot: usize, hull_capacity: i64) {
        let Slot { numbers: &Numbers { capacity, side, core, .. }, heat, .. } = self.slots[slot];
        let percent = |heat: i64, capacity: i64| heat as f64 * 100.0 / capacity as f64;
        let mine = percent(heat, capacity);
        let amount = |heat: i64, capacity: i64, limit: i64, rounding: f64| {
            let theirs = percent(heat, capacity);
            let size = match theirs + mine / 2.0 {
                ..0.25 => 1,
                ..0.5 => side / 8,
                ..0.75 => side / 4,
                ..1.0 => side / 2,
                level => limit.min((capacity as f64 / 100.0 * level + rounding) as i64),
            };
            size * tenths(mine).cmp(&tenths(theirs)) as i64
        };
        let mut change = 0;
        for store in self.stores(slot, USUAL_ORDER).into_iter().filter(|_| side > 0) {
            let Slot { numbers, heat, .. } = self.slots[store];
            let looks_empty = self.rules == Rules::Game && numbers.role == Role::Condensator;
            let sent = amount(if looks_empty { 0 } else { heat }, numbers.capacity, side, 0.0);
            change += self.give(store, sent) - sent;
        }
        if core > 0 {
            let sent = amount(self.hull, hull_capacity, core, 0.5);
            self.hull += sent;
            if self.rules == Rules::Planner {
                self.hull = self.hull.max(0);
            }
            change -= sent;
        }
        self.give(slot, change);
    }

    fn make_energy(&mut self, slot: usize) {
        let rod = self.slots[slot].numbers;
        if rod.role == Role::Breeder {
            let rods = self.around(slot).filter(|it| !it.is_broken && !it.numbers.is_gregtech_rod);
            self.breed(slot, rods.map(|it| it.numbers.cells).sum());
        }
        if !rod.is_rod() || self.slots[slot].is_broken {
            return;
        }
        let hull_share = self.hull as f64 / self.capacity as f64;
        let mut reflected = self.reflecting(slot);
        for &other in NEIGHBOURS[slot].iter().flatten() {
            // GregTech's rods keep the pulses that they receive, and earn by them at their own rate.
            let Slot { numbers: receiver, is_broken, .. } = self.slots[other];
            if receiver.is_gregtech_rod && !is_broken {
                reflected -= 1;
                self.count_energy(other, rod.cells as f64 * receiver.pulse_energy(hull_share));
            }
        }
        self.count_energy(slot, rod.energy_made(reflected, hull_share));
        self.wear(slot, 1);
    }

    fn count_energy(&mut self, slot: usize, energy: f64) {
        self.energy += energy;
        self.slots[slot].totals.energy += energy;
    }

    fn breed(&mut self, breeder: usize, pulses: i64) {
        self.slots[breeder].totals.bred += pulses * (1 + self.hull.max(0) / BREEDING_STEP);
    }
}

/// `floor(percent * 10 + 0.5)`.
fn tenths(percent: f64) -> i64 {
    let scaled = percent * 10.0 + 0.5;
    if scaled >= 0.0 { scaled as i64 } else { scaled.floor() as i64 }
}
