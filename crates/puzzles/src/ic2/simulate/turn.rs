//! What each part does in a tick, with its neighbours and its numbers worked out beforehand.

use smallvec::SmallVec;

use crate::ic2::rules::design::{Design, NEIGHBOURS, SLOTS, Side};
use crate::ic2::rules::{BASE_HULL, Pack, Role, Rules};

type Stores = SmallVec<[usize; 4]>;

pub enum Turn {
    /// What each store gets, or the hull if there is none: as it is, and doubled once the hull passes `hot`.
    Rod {
        shares: SmallVec<[(usize, [i64; 2]); 4]>,
        heat: [i64; 2],
        hot: i64,
    },
    Vent {
        slot: usize,
        draw: i64,
        vent: i64,
    },
    Cool {
        stores: Stores,
        cooling: i64,
    },
    Exchange {
        slot: usize,
        stores: Stores,
        side: i64,
        core: i64,
        hull_capacity: f64,
    },
}

pub fn compile(design: &Design, pack: &Pack, rules: Rules) -> Vec<Turn> {
    let numbers = |slot: usize| &pack.under(rules)[design.layout[slot]];
    let is_game = rules == Rules::Game;
    let mut capacity =
        if is_game { BASE_HULL } else { pack.hull_capacity(design.layout.parts(), rules) };
    let mut turns = Vec::new();
    for (slot, around) in NEIGHBOURS.iter().enumerate() {
        let own = numbers(slot);
        let order = match own.role {
            Role::Rod(_) if !is_game => [Side::Down, Side::Up, Side::Left, Side::Right],
            _ => [Side::Left, Side::Right, Side::Up, Side::Down],
        };
        let beside = order.into_iter().filter_map(|side| around[side as usize]);
        let stores: Stores = beside.clone().filter(|&other| numbers(other).is_store()).collect();
        match own.role {
            Role::Rod(_) => {
                // The game takes a rod's cells one by one.
                let cells = if is_game { own.cells } else { 1 };
                let reflecting = beside.filter(|&it| numbers(it).reflects()).count();
                let heat = [false, true].map(|is_doubled| match rules {
                    Rules::Planner => own.heat_made(reflecting, is_doubled),
                    Rules::Game => own.cell_heat(reflecting, is_doubled),
                });
                let ways = stores.len() as i64;
                let share = |rank: i64, heat: i64| match rules {
                    Rules::Planner => heat / ways + if rank == 0 { heat % ways } else { 0 },
                    Rules::Game => (heat + rank) / ways,
                };
                let shares =
                    (0..).zip(&stores).map(|(rank, &to)| (to, heat.map(|it| share(rank, it))));
                let hot = if design.is_fluid && own.slope > 0.0 { capacity / 2 } else { i64::MAX };
                turns.extend((0..cells).map(|_| Turn::Rod {
                    shares: shares.clone().collect(),
                    heat,
                    hot,
                }));
            }
            Role::Vent => turns.push(Turn::Vent { slot, draw: own.draw, vent: own.vent }),
            Role::ComponentVent => turns.push(Turn::Cool { stores, cooling: own.cooling }),
            Role::Exchanger => {
                let stores = if own.side > 0 { stores } else { Stores::new() };
                let (side, core, hull_capacity) = (own.side, own.core, capacity as f64);
                turns.push(Turn::Exchange { slot, stores, side, core, hull_capacity });
            }
            Role::Plating if is_game => capacity += own.game_hull,
            _ => {}
        }
    }
    turns
}

pub struct Heats {
    pub stores: [i64; SLOTS],
    pub hull: i64,
    /// Once it is set, the heats mean nothing.
    pub is_broken: bool,
    capacities: [f64; SLOTS],
    /// The most that each store can hold without breaking.
    limits: [i64; SLOTS],
    coldest_hull: i64,
}

/// What an exchanger that is `mine` percent full sends to something that holds `heat`.
#[inline]
fn exchanged(mine: f64, (heat, capacity): (i64, f64), side: i64, limit: i64, rounding: f64) -> i64 {
    let theirs = heat as f64 * 100.0 / capacity;
    let level = theirs + mine / 2.0;
    let size = if level >= 1.0 {
        limit.min((capacity / 100.0 * level + rounding) as i64)
    } else {
        [1, side / 8, side / 4, side / 2][(4.0 * level) as usize % 4]
    };
    // Only the hull, under the game's rules, can be below 0.
    let (mine, theirs) = (mine * 10.0 + 0.5, theirs * 10.0 + 0.5);
    size * (mine as i64 - theirs as i64 + i64::from(theirs < 0.0)).signum()
}

impl Heats {
    pub fn of(design: &Design, pack: &Pack, rules: Rules) -> Self {
        let capacities: [i64; SLOTS] =
            std::array::from_fn(|slot| pack[design.layout[slot]].capacity);
        let start =
            |slot: usize| Some(design.slots[slot].heat.into()).filter(|&it| it < capacities[slot]);
        let is_planner = rules == Rules::Planner;
        Self {
            stores: std::array::from_fn(|slot| start(slot).unwrap_or(0)),
            hull: design.hull_heat.into(),
            is_broken: false,
            capacities: capacities.map(|capacity| capacity as f64),
            limits: capacities.map(|capacity| capacity - i64::from(is_planner)),
            coldest_hull: if is_planner { 0 } else { i64::MIN },
        }
    }

    /// Changes a store's heat, and gives the change that there was heat for.
    #[inline]
    fn add(&mut self, slot: usize, amount: i64) -> i64 {
        let before = self.stores[slot];
        self.stores[slot] = (before + amount).max(0);
        self.is_broken |= self.stores[slot] > self.limits[slot];
        self.stores[slot] - before
    }

    #[inline]
    pub fn take(&mut self, turn: &Turn) {
        match *turn {
            Turn::Rod { ref shares, heat, hot } => {
                let is_hot = usize::from(self.hull > hot);
                for &(slot, share) in shares {
                    self.add(slot, share[is_hot]);
                }
                self.hull += if shares.is_empty() { heat[is_hot] } else { 0 };
            }
            Turn::Vent { slot, draw, vent } => {
                let drawn = if draw > 0 { draw.min(self.hull) } else { 0 };
                self.hull -= drawn;
                self.add(slot, drawn);
                self.stores[slot] = (self.stores[slot] - vent).max(0);
            }
            Turn::Cool { ref stores, cooling } => {
                stores
                    .iter()
                    .for_each(|&slot| self.stores[slot] = (self.stores[slot] - cooling).max(0));
            }
            Turn::Exchange { slot, ref stores, side, core, hull_capacity } => {
                let (mine, mut sent) =
                    (self.stores[slot] as f64 * 100.0 / self.capacities[slot], 0);
                for &other in stores {
                    let theirs = (self.stores[other], self.capacities[other]);
                    sent += self.add(other, exchanged(mine, theirs, side, side, 0.0));
                }
                if core > 0 {
                    let to_hull = exchanged(mine, (self.hull, hull_capacity), side, core, 0.5);
                    (self.hull, sent) =
                        ((self.hull + to_hull).max(self.coldest_hull), sent + to_hull);
                }
                self.add(slot, -sent);
            }
        }
    }
}
