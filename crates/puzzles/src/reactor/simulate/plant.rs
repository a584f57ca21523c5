//! A layout under the search's hands: its parts, what follows from them, and its heat and water.
//!
//! A change is drafted in place ([`Plant::place`], then [`Plant::derive`]), which costs only as much
//! as the sites that it touches. It is then undone, and may later be committed from its [`Patch`].

use smallvec::SmallVec;

use super::pools::Pools;
use super::{Kind, Ledger, Model, Site, flag};

/// What follows for one site from the layout alone.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    pub kind: Kind,
    pub flags: u16,
    /// The heat that cells give it in a tick.
    pub input: f32,
    /// The most water that it holds, with any circulator.
    pub tank: f32,
    /// The most heat that it could dispose of in a tick, given all the water that it can take.
    pub capacity: f32,
    /// The water that it pumps, if a leveller can get at it.
    pub supply: f32,
    /// For a cell: its power, the heat that each taker gets, and the takers as bits over its reach.
    pub power: f32,
    share: f32,
    takers: u32,
}

impl Spot {
    #[inline]
    pub fn is(&self, flags: u16) -> bool {
        self.flags & flags != 0
    }

    /// The heat that it cannot dispose of by itself; negative if it could take more.
    #[inline]
    pub fn excess(&self) -> f32 {
        self.input - self.capacity
    }
}

/// One site's heat and water, and what the last tick did to them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct State {
    pub heat: f32,
    pub water: f32,
    /// Heat clipped, plus heat still rising, plus water still falling.
    pub violation: f32,
    /// Heat thrown away by a sink.
    pub sunk: f32,
    /// Water from the leveller on each side, then from its own levelling.
    pub water_flux: [f32; 5],
    /// Heat from the pipe on each side, from its own mixing, and through the inlets and outlets.
    pub heat_flux: [f32; 6],
}

/// Sums over all spots, or how a change alters them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Totals {
    pub power: f32,
    pub supply: f32,
    /// The heat that cells give straight to sinks.
    pub wasted: f32,
    /// The heat of the cells that have no taker.
    pub stranded: f32,
    pub cells: i32,
}

impl Totals {
    #[inline]
    fn exchange(&mut self, old: &Spot, new: &Spot) {
        self.power += new.power - old.power;
        self.supply += new.supply - old.supply;
        let wasted = |spot: &Spot| spot.input * f32::from(u8::from(spot.is(flag::SINK)));
        self.wasted += wasted(new) - wasted(old);
        self.stranded += old.capacity.min(0.0) - new.capacity.min(0.0);
        self.cells += i32::from(new.is(flag::CELL)) - i32::from(old.is(flag::CELL));
    }
}

/// The new spots of a drafted change.
pub type Patch = Vec<(Site, Spot)>;

/// A layout with its steady state.
#[derive(Clone, Debug)]
pub struct Plant {
    /// One for each site, and one for the void.
    pub(super) spots: Vec<Spot>,
    pub states: Vec<State>,
    pub totals: Totals,
    /// By site, what it costs on top for it to overheat. See [`reweigh`](Self::reweigh).
    pub weights: Vec<f32>,
    /// A draft leaves this as it was.
    pub ledger: Ledger,
    /// The sum of the states' `sunk`.
    pub sunk: f32,
    /// The inlets and outlets.
    pub(super) ports: Vec<Site>,
    pub(super) pools: Pools,
    /// The cells that reach each site. A draft leaves this as it was.
    covering: Vec<SmallVec<[Site; 8]>>,
    /// The draft: each site that it has touched, with its old spot.
    pub(super) touched: Vec<(Site, Spot)>,
    is_touched: Vec<bool>,
    /// The cells whose heat the draft must share out again.
    stale_cells: Vec<Site>,
}

impl Plant {
    /// An empty map.
    pub fn new(model: &Model) -> Self {
        let count = usize::from(model.void()) + 1;
        Self {
            spots: vec![Spot::default(); count],
            states: vec![State::default(); count],
            totals: Totals::default(),
            weights: vec![0.0; count],
            ledger: Ledger::new(model),
            sunk: 0.0,
            ports: Vec::new(),
            pools: Pools::new(count),
            covering: vec![SmallVec::new(); count],
            touched: Vec::new(),
            is_touched: vec![false; count],
            stale_cells: Vec::new(),
        }
    }

    /// Replaces the layout and works everything out afresh. The heat and water stay.
    pub fn load(&mut self, model: &Model, kinds: impl Iterator<Item = Kind>) {
        self.covering.iter_mut().for_each(SmallVec::clear);
        self.spots.fill(Spot::default());
        self.ports.clear();
        self.totals = Totals::default();
        self.ledger = Ledger::new(model);
        self.pools.clear();
        (0..).zip(kinds).for_each(|(site, kind)| self.place(model, site, kind));
        self.derive(model);
        self.keep(model);
        self.sunk = self.states.iter().map(|state| state.sunk).sum();
    }

    #[inline]
    pub fn spot(&self, site: Site) -> &Spot {
        &self.spots[usize::from(site)]
    }

    pub fn kinds(&self) -> impl Iterator<Item = Kind> + '_ {
        self.spots[..self.spots.len() - 1].iter().map(|spot| spot.kind)
    }

    /// Its value if all its heat were converted, and all its power sold.
    pub fn potential(&self, model: &Model) -> f32 {
        model.economy.potential(self.totals.power.into(), &self.ledger.accounts) as f32
    }

    /// Its value if all the heat that sinks leave were converted.
    pub fn value(&self, model: &Model) -> f32 {
        model.economy.value((self.totals.power - self.sunk).into(), &self.ledger.accounts) as f32
    }

    /// How far it breaks the limits, or fails to pay for its cells where it must.
    pub fn money_violation(&self, model: &Model) -> f32 {
        let (economy, accounts) = (&model.economy, &self.ledger.accounts);
        (economy.excess(accounts) + economy.loss((self.totals.power - self.sunk).into(), accounts))
            as f32
    }

    /// Puts back heat and water that were copied from it.
    pub fn restore(&mut self, states: Vec<State>) {
        (self.sunk, self.states) = (states.iter().map(|state| state.sunk).sum(), states);
    }

    /// The violation of the whole map.
    pub fn violation(&self) -> f32 {
        self.states.iter().map(|state| state.violation).sum()
    }

    /// The site at which the running sum of the violation passes this share of the whole.
    pub fn site_by_violation(&self, share: f32) -> Option<Site> {
        let mut left = share * self.violation();
        let found = self.states.iter().position(|state| {
            left -= state.violation;
            left < 0.0
        });
        found.map(|site| site as Site)
    }

    /// The flags of the four neighbours, together.
    #[inline]
    pub fn beside(&self, model: &Model, site: Site) -> u16 {
        model.cross(site).iter().fold(0, |flags, &other| flags | self.spot(other).flags)
    }

    /// The heat that more could be converted with at `site`: water that its pump had no room for in the last tick, or
    /// what a generator does without any.
    #[inline]
    pub fn spare_water(&self, model: &Model, site: Site) -> f32 {
        let spot = self.spot(site);
        if spot.supply == 0.0 {
            return (model.traits(spot.kind).convert - spot.input).max(0.0);
        }
        let [west, north, east, south] = model.cross(site);
        let fluxes = [west, north, east, south, site]
            .into_iter()
            .zip(self.states[usize::from(site)].water_flux);
        let given = fluxes
            .map(|(actor, flux)| flux * f32::from(u8::from(self.spot(actor).is(flag::LEVELS))));
        (spot.supply + given.sum::<f32>()).clamp(0.0, spot.supply)
    }

    /// How the parts placed change the sum of the rents.
    #[inline]
    pub fn rent_change(&self, model: &Model) -> f32 {
        let rent = |spot: &Spot| model.traits(spot.kind).rent;
        self.touched.iter().map(|(site, old)| rent(self.spot(*site)) - rent(old)).sum()
    }

    /// How the parts placed change the supply of water and the conversion without it. It needs no [`derive`](Self::derive).
    #[inline]
    pub fn cooling_change(&self, model: &Model) -> f32 {
        let supply = |site: Site| {
            let spot = self.spot(site);
            let is_levelled = (spot.flags | self.beside(model, site)) & flag::LEVELS != 0;
            model.traits(spot.kind).pump * f32::from(u8::from(is_levelled))
        };
        let mut change = 0.0;
        for (site, old) in &self.touched {
            let new = self.spot(*site);
            change += supply(*site) - old.supply + model.traits(new.kind).convert
                - model.traits(old.kind).convert;
            if (old.flags ^ new.flags) & flag::LEVELS != 0 {
                for other in
                    model.cross(*site).into_iter().filter(|&it| !self.is_touched[usize::from(it)])
                {
                    change += supply(other) - self.spot(other).supply;
                }
            }
        }
        change
    }

    /// Whether a cell reached `site` before the draft.
    #[inline]
    pub fn is_covered(&self, site: Site) -> bool {
        !self.covering[usize::from(site)].is_empty()
    }

    #[inline]
    fn touch(&mut self, site: Site) -> &mut Spot {
        let index = usize::from(site);
        if !std::mem::replace(&mut self.is_touched[index], true) {
            self.touched.push((site, self.spots[index]));
        }
        &mut self.spots[index]
    }

    /// Adds a new part to the draft.
    #[inline]
    pub fn place(&mut self, model: &Model, site: Site, kind: Kind) {
        let spot = self.touch(site);
        (spot.kind, spot.flags) = (kind, model.traits(kind).flags);
    }

    /// Works out what follows from the parts placed, and gives the change in the totals.
    pub fn derive(&mut self, model: &Model) -> Totals {
        let placed = self.touched.len();
        self.stale_cells.clear();
        for index in 0..placed {
            let (site, old) = self.touched[index];
            if old.is(flag::BURNS) {
                self.share_out(model.reach(old.kind, site), old.takers, -old.share);
            }
            self.touch_around(model, site, old.flags);
        }
        for index in 0..self.stale_cells.len() {
            let site = self.stale_cells[index];
            if self.spot(site).is(flag::BURNS)
                && !self.touched[..placed].iter().any(|t| t.0 == site)
            {
                let cell = *self.touch(site);
                self.share_out(model.reach(cell.kind, site), cell.takers, -cell.share);
                self.light(model, site);
            }
        }
        for index in 0..placed {
            self.light(model, self.touched[index].0);
        }
        let mut change = Totals::default();
        for index in 0..self.touched.len() {
            let site = self.touched[index].0;
            self.refit(model, site);
            change.exchange(&self.touched[index].1, self.spot(site));
        }
        change
    }

    /// Finds the other sites and the cells that a new part at `site` bears on.
    #[inline]
    fn touch_around(&mut self, model: &Model, site: Site, old_flags: u16) {
        let flags = self.spot(site).flags;
        let (changed, either) = (flags ^ old_flags, flags | old_flags);
        let when = |test: bool, flags: u16| if test { flags } else { 0 };
        let affected = when(changed & flag::LEVELS != 0, flag::GENERATOR | flag::PUMP)
            | when(changed & flag::CIRCULATOR != 0, flag::GENERATOR)
            | when(changed & flag::PIPE != 0, flag::HOT)
            | when(either & flag::HOT != 0, flag::PIPE);
        let reheated = when(changed & flag::ISOLATION != 0, flag::BURNS);
        for other in model.cross(site) {
            if self.spot(other).is(affected) {
                self.touch(other);
            }
            if self.spot(other).is(reheated) && !self.stale_cells.contains(&other) {
                self.stale_cells.push(other);
            }
        }
        if changed & flag::TAKES != 0 {
            for cell in &self.covering[usize::from(site)] {
                if !self.stale_cells.contains(cell) {
                    self.stale_cells.push(*cell);
                }
            }
        }
        if changed & flag::PORT != 0 {
            // All ports are one pool, so one that the draft has left alone stands for them all.
            let stays = |port: &&Site| self.spots[usize::from(**port)].is(flag::PORT);
            if let Some(&port) = self.ports.iter().find(stays) {
                self.touch(port);
            }
        }
    }

    #[inline]
    fn share_out(&mut self, reach: &[Site], mut takers: u32, share: f32) {
        while takers != 0 {
            self.touch(reach[takers.trailing_zeros() as usize]).input += share;
            takers &= takers - 1;
        }
    }

    /// Works out the power of whatever is at `site`, and shares out its heat if it makes any.
    #[inline]
    fn light(&mut self, model: &Model, site: Site) {
        let Spot { kind, flags, .. } = *self.spot(site);
        let traits = model.traits(kind);
        let (mut boost, mut share, mut takers) = (1.0, 0.0, 0);
        if flags & flag::BURNS != 0 {
            let isolation = model.cross(site).map(|other| self.spot(other).is(flag::ISOLATION));
            boost += model.isolation * f32::from(isolation.map(u8::from).iter().sum::<u8>());
            let reach = model.reach(kind, site);
            let mut count = 0_u8;
            for (bit, &other) in reach.iter().enumerate() {
                let takes = self.spot(other).is(flag::TAKES);
                takers |= u32::from(takes) << bit;
                count += u8::from(takes);
            }
            share = traits.heat * boost / f32::from(count.max(1));
            self.share_out(reach, takers, share);
        }
        let spot = &mut self.spots[usize::from(site)];
        (spot.power, spot.share, spot.takers) = (traits.power * boost, share, takers);
    }

    /// Works out what `site` can do, given its neighbours.
    #[inline]
    fn refit(&mut self, model: &Model, site: Site) {
        let beside = self.beside(model, site);
        let spot = &mut self.spots[usize::from(site)];
        let traits = model.traits(spot.kind);
        let when = |test: bool| f32::from(u8::from(test));
        let circulated = when(spot.is(flag::GENERATOR) & (beside & flag::CIRCULATOR != 0));
        let levelled = when((spot.flags | beside) & flag::LEVELS != 0);
        // A cell with no taker is left holding its own heat, which shows as an overload.
        let stranded = when(spot.is(flag::BURNS) & (spot.takers == 0));
        spot.input *= when(spot.is(flag::TAKES));
        spot.tank = traits.tank * (1.0 + model.circulation * circulated);
        spot.capacity =
            traits.convert + levelled * spot.tank * traits.steam - stranded * spot.share;
        spot.supply = levelled * traits.pump;
    }

    /// Changes one site for good.
    pub fn set(&mut self, model: &Model, site: Site, kind: Kind) {
        self.place(model, site, kind);
        self.derive(model);
        self.keep(model);
    }

    /// Copies out the draft.
    pub fn patch(&self, patch: &mut Patch) {
        patch.clear();
        patch.extend(self.touched.iter().map(|&(site, _)| (site, *self.spot(site))));
    }

    /// Takes back the draft.
    #[inline]
    pub fn undo(&mut self) {
        for (site, old) in self.touched.drain(..) {
            self.spots[usize::from(site)] = old;
            self.is_touched[usize::from(site)] = false;
        }
    }

    /// Makes a change for good. The patch must have been drafted on the layout as it is now.
    pub fn commit(&mut self, model: &Model, patch: &Patch) {
        patch.iter().for_each(|&(site, spot)| *self.touch(site) = spot);
        self.keep(model);
    }

    fn keep(&mut self, model: &Model) {
        self.relabel_pools(model);
        for (site, old) in self.touched.drain(..) {
            let new = &self.spots[usize::from(site)];
            self.is_touched[usize::from(site)] = false;
            self.totals.exchange(&old, new);
            if old.kind == new.kind {
                continue;
            }
            self.ledger.set(model, site, new.kind);
            if old.is(flag::BURNS) {
                for &other in model.reach(old.kind, site) {
                    self.covering[usize::from(other)].retain(|cell| *cell != site);
                }
            }
            if new.is(flag::BURNS) {
                for &other in model.reach(new.kind, site) {
                    self.covering[usize::from(other)].push(site);
                }
            }
            if old.is(flag::PORT) {
                self.ports.retain(|&port| port != site);
            }
            if new.is(flag::PORT) {
                self.ports.push(site);
            }
        }
    }
}
