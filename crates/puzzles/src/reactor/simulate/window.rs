//! Gathers the sites around some changes into dense arrays, one change to a lane.
//!
//! Lane 0 is the layout as it is. The window grows from the changed sites along pipes and levellers.
//! One that lies outside does not act: the sites at the rim get what it gave them in its last tick.

use super::lanes::Pack;
use super::plant::Spot;
use super::slots::{Actor, Port, Slot, Store, Tank, mixing_of};
use super::{Model, Patch, Plant, Site, flag};

/// How far a window reaches, as a budget that each step along a pipe or a leveller uses up.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub budget: u8,
    pub heat_step: u8,
    pub water_step: u8,
}

/// What the window knows of a site while it grows.
#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    /// The flags that it has in some lane but not in lane 0.
    drafted: u16,
    tank: Slot,
    store: Slot,
    is_in: bool,
    /// `PIPE`, `LEVELS` and `PORT`, for the things that it does inside the window.
    acts: u16,
}

/// The work space of the tuned tick.
#[derive(Clone, Debug)]
pub struct Window<P> {
    pub(super) tanks: Vec<Tank<P>>,
    pub(super) stores: Vec<Store<P>>,
    pub(super) levellers: Vec<Actor<P>>,
    pub(super) pipes: Vec<Actor<P>>,
    pub(super) ports: Vec<Port<P>>,
    pub(super) water_marks: (f32, f32),
    pub(super) full_violation: f32,
    marks: Vec<Mark>,
    /// The sites in the window, each with the budget left there.
    pub(super) sites: Vec<(Site, u8)>,
    /// The sites that act, as bits, which puts them in tile order.
    actors: Vec<u64>,
}

impl<P: Pack> Window<P> {
    pub fn new(model: &Model) -> Self {
        let count = usize::from(model.void()) + 1;
        Self {
            tanks: Vec::new(),
            stores: Vec::new(),
            levellers: Vec::new(),
            pipes: Vec::new(),
            ports: Vec::new(),
            water_marks: model.water_marks,
            full_violation: model.tuned.full_violation,
            marks: vec![Mark::default(); count],
            sites: Vec::new(),
            actors: vec![0; count.div_ceil(64)],
        }
    }

    /// The effort of one tick, in units of about three nanoseconds.
    pub fn effort(&self) -> u64 {
        (3 * self.tanks.len()
            + 8 * self.stores.len()
            + 20 * self.levellers.len()
            + 80 * self.pipes.len()) as u64
    }

    /// Gathers the whole map, unchanged.
    pub fn gather_all(&mut self, model: &Model, plant: &Plant) {
        self.clear();
        (0..model.void()).for_each(|site| self.include(site, 1));
        self.grow(model, plant, Extent { budget: 1, heat_step: 1, water_step: 1 });
        self.fill(model, plant);
    }

    /// Gathers the sites around `patches`, with patch `i` in lane `i + 1`.
    #[inline(always)]
    pub fn gather(&mut self, model: &Model, plant: &Plant, patches: &[Patch], extent: Extent) {
        self.clear();
        let differs = |site: Site, new: &Spot| {
            let old = plant.spot(site);
            (old.kind != new.kind) | (old.tank != new.tank) | ((old.input - new.input).abs() > 1e-4)
        };
        for (site, new) in patches.iter().flatten().filter(|(site, new)| differs(*site, new)) {
            self.include(*site, extent.budget);
            self.marks[usize::from(*site)].drafted |= new.flags;
        }
        self.grow(model, plant, extent);
        self.fill(model, plant);
        for (lane, patch) in (1..).zip(patches) {
            for (site, new) in patch.iter().filter(|(site, new)| differs(*site, new)) {
                self.alter(model, plant, lane, *site, new);
            }
        }
    }

    #[inline(always)]
    fn clear(&mut self) {
        for (site, _) in self.sites.drain(..) {
            self.marks[usize::from(site)] = Mark::default();
        }
    }

    #[inline(always)]
    fn include(&mut self, site: Site, budget: u8) {
        if !std::mem::replace(&mut self.marks[usize::from(site)].is_in, true) {
            self.sites.push((site, budget));
        }
    }

    #[inline(always)]
    fn flags(&self, plant: &Plant, site: Site) -> u16 {
        plant.spot(site).flags | self.marks[usize::from(site)].drafted
    }

    /// Brings in the actors beside each site that has budget left, and then their members.
    #[inline(always)]
    fn grow(&mut self, model: &Model, plant: &Plant, extent: Extent) {
        let seeds = self.sites.len();
        let (mut next, mut has_ports) = (0, false);
        while let Some(&(site, budget)) = self.sites.get(next) {
            let flags = self.flags(plant, site);
            for (holds, acts, step) in [
                (flag::HOT, flag::PIPE, extent.heat_step),
                (flag::WET, flag::LEVELS, extent.water_step),
            ] {
                if let Some(left) = budget.checked_sub(step).filter(|_| flags & holds != 0) {
                    let [west, north, east, south] = model.cross(site);
                    for actor in [site, west, north, east, south] {
                        if self.flags(plant, actor) & !self.marks[usize::from(actor)].acts & acts
                            != 0
                        {
                            self.activate(model, plant, actor, (holds, acts), left);
                        }
                    }
                }
            }
            // An outlet that merely lies in the window still gets what it got before.
            let alters_ports = if next < seeds { flag::PORT } else { flag::INLET };
            if flags & alters_ports != 0 && !std::mem::replace(&mut has_ports, true) {
                plant.ports.iter().for_each(|&port| self.include(port, extent.budget));
            }
            next += 1;
        }
        if has_ports {
            for &(site, _) in &self.sites {
                self.marks[usize::from(site)].acts |= flag::PORT;
            }
        }
    }

    #[inline(always)]
    fn activate(
        &mut self,
        model: &Model,
        plant: &Plant,
        actor: Site,
        (holds, acts): (u16, u16),
        left: u8,
    ) {
        self.marks[usize::from(actor)].acts |= acts;
        self.actors[usize::from(actor) / 64] |= 1 << (actor % 64);
        self.include(actor, left);
        for member in model.cross(actor) {
            if self.flags(plant, member) & holds != 0 {
                self.include(member, left);
            }
        }
    }

    /// Fills every lane with the layout as it is.
    #[inline(always)]
    fn fill(&mut self, model: &Model, plant: &Plant) {
        self.tanks.clear();
        self.stores.clear();
        self.ports.clear();
        self.add_tank(model, plant, model.void());
        self.add_store(model, plant, model.void());
        for index in 0..self.sites.len() {
            let site = self.sites[index].0;
            let flags = self.flags(plant, site);
            if flags & flag::WET != 0 {
                self.add_tank(model, plant, site);
            }
            if flags & flag::HOT != 0 {
                self.add_store(model, plant, site);
            }
        }
        self.levellers.clear();
        self.pipes.clear();
        for word in 0..self.actors.len() {
            let mut bits = std::mem::take(&mut self.actors[word]);
            while bits != 0 {
                self.add_actor(model, plant, (word * 64) as Site + bits.trailing_zeros() as Site);
                bits &= bits - 1;
            }
        }
    }

    /// What `site` got from the actors of one sort that stay outside, and whether there are any.
    #[inline(always)]
    fn outside(
        &self,
        model: &Model,
        plant: &Plant,
        site: Site,
        acts: u16,
        flux: &[f32],
    ) -> (f32, bool) {
        let [west, north, east, south] = model.cross(site);
        let (mut inflow, mut on_rim) = (0.0, false);
        for (actor, flux) in [west, north, east, south, site].into_iter().zip(flux) {
            let is_outside = plant.spot(actor).is(acts & !self.marks[usize::from(actor)].acts);
            inflow += flux * f32::from(u8::from(is_outside));
            on_rim |= is_outside;
        }
        (inflow, on_rim)
    }

    #[inline(always)]
    fn add_tank(&mut self, model: &Model, plant: &Plant, site: Site) {
        let (spot, state) = (plant.spot(site), &plant.states[usize::from(site)]);
        let (inflow, on_rim) = self.outside(model, plant, site, flag::LEVELS, &state.water_flux);
        self.marks[usize::from(site)].tank = self.tanks.len() as Slot;
        let water = P::splat(state.water.min(spot.tank));
        self.tanks.push(Tank {
            water,
            before: water,
            size: P::splat(spot.tank),
            pump: P::splat(model.traits(spot.kind).pump),
            levels: P::splat(f32::from(u8::from(spot.is(flag::LEVELS)))),
            inflow,
            on_rim,
            site,
        });
    }

    #[inline(always)]
    fn add_store(&mut self, model: &Model, plant: &Plant, site: Site) {
        let (spot, state) = (plant.spot(site), &plant.states[usize::from(site)]);
        let traits = model.traits(spot.kind);
        let (mut inflow, on_rim) = self.outside(model, plant, site, flag::PIPE, &state.heat_flux);
        let store = self.stores.len() as Slot;
        if self.flags(plant, site) & self.marks[usize::from(site)].acts & flag::PORT != 0 {
            self.ports.push(Port {
                transfer: P::splat(traits.transfer),
                flux: P::splat(0.0),
                store,
            });
        } else if spot.is(flag::PORT) {
            inflow += state.heat_flux[5];
        }
        let mark = &mut self.marks[usize::from(site)];
        mark.store = store;
        let heat = P::splat(state.heat.min(traits.max_heat));
        self.stores.push(Store {
            heat,
            before: heat,
            input: P::splat(spot.input),
            convert: P::splat(traits.convert),
            max_heat: P::splat(traits.max_heat),
            steam: P::splat(traits.steam),
            thirst: P::splat(traits.thirst),
            mixing: P::splat(mixing_of(spot)),
            violation: P::splat(0.0),
            sunk: P::splat(0.0),
            weight: plant.weights[usize::from(site)],
            inflow,
            tank: mark.tank,
            on_rim,
            site,
        });
    }

    #[inline(always)]
    fn add_actor(&mut self, model: &Model, plant: &Plant, site: Site) {
        let [west, north, east, south] = model.cross(site);
        let sites = [west, north, east, south, site];
        let marks = sites.map(|member| self.marks[usize::from(member)]);
        let zero = P::splat(0.0);
        let actor = |members, is_uneven| Actor {
            terms: [zero; 6],
            flux: [zero; 5],
            members,
            is_uneven,
            site,
        };
        if marks[4].acts & flag::LEVELS != 0 {
            self.levellers.push(actor(marks.map(|mark| mark.tank), false));
        }
        if marks[4].acts & flag::PIPE != 0 {
            let flags = sites.iter().fold(0, |flags, &member| flags | self.flags(plant, member));
            self.pipes
                .push(actor(marks.map(|mark| mark.store), flags & (flag::SINK | flag::PORT) != 0));
        }
    }

    /// Gives one lane a new spot at `site`.
    #[inline(always)]
    fn alter(&mut self, model: &Model, plant: &Plant, lane: usize, site: Site, new: &Spot) {
        let (mark, traits) = (self.marks[usize::from(site)], model.traits(new.kind));
        let is_new_part = plant.spot(site).kind != new.kind;
        let set = |pack: &mut P, value: f32| pack.as_mut()[lane] = value;
        // A new part starts level with its like nearby, so that filling it does not pass for a violation.
        let typical = |like: u16, unlike: u16, amount: fn(&super::plant::State) -> f32| {
            let [west, north, east, south] = model.cross(site);
            let (mut sum, mut count) = (0.0, 1e-6);
            for other in [west, north, east, south, site] {
                let spot = plant.spot(other);
                let weight = f32::from(u8::from(spot.is(like) & !spot.is(unlike)));
                sum += weight * amount(&plant.states[usize::from(other)]);
                count += weight;
            }
            sum / count
        };
        if mark.tank != 0 {
            let tank = &mut self.tanks[usize::from(mark.tank)];
            let water = match is_new_part {
                true => typical(flag::WET, flag::GENERATOR, |state| state.water),
                false => tank.water.as_ref()[0],
            };
            set(&mut tank.water, water.min(new.tank));
            set(&mut tank.before, water.min(new.tank));
            set(&mut tank.size, new.tank);
            set(&mut tank.pump, traits.pump);
            set(&mut tank.levels, f32::from(u8::from(new.is(flag::LEVELS))));
        }
        if mark.store != 0 {
            let store = &mut self.stores[usize::from(mark.store)];
            set(&mut store.input, new.input);
            if is_new_part {
                let is_mixed = new.is(flag::GIVES)
                    && (new.flags | plant.beside(model, site)) & flag::PIPE != 0;
                let heat = if is_mixed { typical(flag::GIVES, 0, |state| state.heat) } else { 0.0 };
                set(&mut store.heat, heat.min(traits.max_heat));
                set(&mut store.before, heat.min(traits.max_heat));
                set(&mut store.convert, traits.convert);
                set(&mut store.max_heat, traits.max_heat);
                set(&mut store.steam, traits.steam);
                set(&mut store.thirst, traits.thirst);
                set(&mut store.mixing, mixing_of(new));
                if let Some(port) = self.ports.iter_mut().find(|port| port.store == mark.store) {
                    set(&mut port.transfer, traits.transfer);
                }
            }
        }
    }
}
