//! Puts the outcome of one lane of a window back into the plant.

use super::lanes::Pack;
use super::slots::Actor;
use super::{Model, Plant, Window};

impl<P: Pack> Window<P> {
    /// Makes the heat and water of `lane` the plant's own.
    pub fn scatter(&self, model: &Model, plant: &mut Plant, lane: usize) {
        let get = |pack: &P| pack.as_ref()[lane];
        self.sites.iter().for_each(|&(site, _)| plant.states[usize::from(site)].violation = 0.0);
        for tank in &self.tanks[1..] {
            let state = &mut plant.states[usize::from(tank.site)];
            state.water = get(&tank.water);
            state.violation += (get(&tank.before) - state.water).max(0.0);
        }
        for store in &self.stores[1..] {
            let state = &mut plant.states[usize::from(store.site)];
            plant.sunk += get(&store.sunk) - state.sunk;
            (state.heat, state.sunk) = (get(&store.heat), get(&store.sunk));
            state.violation += get(&store.violation);
        }
        // Each member keeps an actor's flux under the side on which it sees that actor.
        let sides = |actor: &Actor<P>| {
            let [west, north, east, south] = model.cross(actor.site);
            [(west, 2), (north, 3), (east, 0), (south, 1), (actor.site, 4)]
        };
        for leveller in &self.levellers {
            for ((site, side), flux) in sides(leveller).into_iter().zip(&leveller.flux) {
                plant.states[usize::from(site)].water_flux[side] = get(flux);
            }
        }
        for pipe in &self.pipes {
            for ((site, side), flux) in sides(pipe).into_iter().zip(&pipe.flux) {
                plant.states[usize::from(site)].heat_flux[side] = get(flux);
            }
        }
        for port in &self.ports {
            let site = self.stores[usize::from(port.store)].site;
            plant.states[usize::from(site)].heat_flux[5] = get(&port.flux);
        }
    }
}
