//! The game's tick on a window, with no branch on what a lane holds.
//!
//! Everything here is inlined into its caller, which is compiled once for each instruction set.

use super::lanes::{Pack, Vector};
use super::slots::{Actor, Store, Tank, mixing};
use super::window::Window;
use crate::reactor::rules::MIXING_ROUNDS;

/// How to run a window.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub ticks: u32,
    /// Between ticks, heat and water move on by this share of their last change, to settle sooner.
    pub push: f32,
    /// At the rim they move back by this share, as the rest of the map would make them.
    pub pull: f32,
    /// Cells give this many times their heat.
    pub stress: f32,
}

/// What the last tick did in each lane, summed over the window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Readings<P> {
    pub clipped: P,
    pub heat_risen: P,
    pub heat_fallen: P,
    pub water_risen: P,
    pub water_fallen: P,
    /// The same two, with each tank weighted by how low it stands, from 0 to 1.
    pub scarce_risen: P,
    pub scarce_fallen: P,
    pub sunk: P,
    /// The weights that the overheating stores bear.
    pub weight: P,
}

/// Heat below this is dropped, as it would only decay into slow subnormal numbers.
const TRACE: f32 = 1e-12;

#[derive(Clone, Copy)]
struct Kernel<V: Vector> {
    token: V::Token,
}

impl<P: Pack> Window<P> {
    /// Runs `pace.ticks` ticks, at least one, from where the last run ended.
    #[inline(always)]
    pub fn run<V: Vector<Pack = P>>(&mut self, token: V::Token, pace: Pace) -> Readings<P> {
        let kernel = Kernel::<V> { token };
        for leveller in &mut self.levellers {
            kernel.prepare_leveller(leveller, &self.tanks);
        }
        for pipe in &mut self.pipes {
            kernel.prepare_pipe(pipe, &self.stores);
        }
        for tick in 1..pace.ticks {
            // The first tick's change is mostly new parts finding their level: no trend to follow.
            let push = if tick > 2 { pace.push } else { 0.0 };
            kernel.tick::<false>(self, push, pace);
        }
        kernel.tick::<true>(self, pace.push, pace)
    }
}

impl<V: Vector> Kernel<V> {
    #[inline(always)]
    fn all(self, value: f32) -> V {
        V::all(self.token, value)
    }

    #[inline(always)]
    fn load(self, pack: &V::Pack) -> V {
        V::load(self.token, pack)
    }

    /// 1 in the lanes whose mixing code is `least` or more, and 0 in the rest.
    #[inline(always)]
    fn at_least(self, code: V, least: f32) -> V {
        code.above(self.all(least - 0.5), self.all(1.0), self.all(0.0))
    }

    #[inline(always)]
    fn exactly(self, code: V, wanted: f32) -> V {
        self.at_least(code, wanted) - self.at_least(code, wanted + 1.0)
    }

    /// The terms are the sums of the one to four smallest tanks, then whether the lane levels.
    #[inline(always)]
    fn prepare_leveller(self, leveller: &mut Actor<V::Pack>, tanks: &[Tank<V::Pack>]) {
        let mut sizes = [self.all(0.0); 5];
        for (size, &member) in sizes.iter_mut().zip(&leveller.members) {
            *size = self.load(&tanks[usize::from(member)].size);
        }
        for (a, b) in [(0, 3), (1, 4), (0, 2), (1, 3), (0, 1), (2, 4), (1, 2), (3, 4), (2, 3)] {
            (sizes[a], sizes[b]) = (sizes[a].least(sizes[b]), sizes[a].most(sizes[b]));
        }
        let mut sum = self.all(0.0);
        for (term, &size) in leveller.terms.iter_mut().zip(&sizes[..4]) {
            sum = sum + size;
            *term = sum.pack();
        }
        leveller.terms[4] = tanks[usize::from(leveller.members[4])].levels;
        leveller.flux = [self.all(0.0).pack(); 5];
    }

    /// The terms are whether the pipe draws on each member, then 1 over the size of its group.
    #[inline(always)]
    fn prepare_pipe(self, pipe: &mut Actor<V::Pack>, stores: &[Store<V::Pack>]) {
        let own_code = self.load(&stores[usize::from(pipe.members[4])].mixing);
        let acts = self.at_least(own_code, mixing::PIPE);
        let mut count = self.all(0.0);
        for (term, &member) in pipe.terms.iter_mut().zip(&pipe.members) {
            let code = self.load(&stores[usize::from(member)].mixing);
            *term = (acts * self.at_least(code, mixing::OUTLET)).pack();
            count = count + self.at_least(code, mixing::SINK);
        }
        pipe.terms[5] = (self.all(1.0) / count.most(self.all(1.0))).pack();
        pipe.flux = [self.all(0.0).pack(); 5];
    }

    #[inline(always)]
    fn tick<const LAST: bool>(
        self,
        window: &mut Window<V::Pack>,
        push: f32,
        pace: Pace,
    ) -> Readings<V::Pack> {
        let zero = self.all(0.0);
        // By `on_rim`: how far to move on, and how much of that the next push forgets.
        let moves = [(push, f32::from(u8::from(LAST))), (-pace.pull, 1.0)];
        for tank in &mut window.tanks {
            let size = self.load(&tank.size);
            let how = moves[usize::from(tank.on_rim)];
            let water = self.push_on(&tank.water, &mut tank.before, size, how);
            let pumped = (water + self.load(&tank.pump)).least(size);
            tank.water = (pumped + self.all(tank.inflow)).most(zero).least(size).pack();
        }
        for leveller in &mut window.levellers {
            self.level::<LAST>(leveller, &mut window.tanks);
        }
        for leveller in window.levellers.iter_mut().rev() {
            self.level::<LAST>(leveller, &mut window.tanks);
        }

        for store in &mut window.stores {
            let how = moves[usize::from(store.on_rim)];
            let heat =
                self.push_on(&store.heat, &mut store.before, self.load(&store.max_heat), how);
            let gained =
                self.load(&store.input) * self.all(pace.stress) + self.all(store.inflow - TRACE);
            store.heat = (heat + gained).most(zero).pack();
        }
        if !window.ports.is_empty() {
            self.send_heat(window);
        }
        for _ in 0..MIXING_ROUNDS {
            for pipe in &mut window.pipes {
                self.mix::<LAST>(pipe, &mut window.stores);
            }
            for pipe in window.pipes.iter_mut().rev() {
                self.mix::<LAST>(pipe, &mut window.stores);
            }
        }
        self.convert::<LAST>(window)
    }

    #[inline(always)]
    fn push_on(
        self,
        amount: &V::Pack,
        before: &mut V::Pack,
        most: V,
        (push, forget): (f32, f32),
    ) -> V {
        let amount = self.load(amount);
        let step = self.all(push) * (amount - self.load(before));
        let pushed = (amount + step).most(self.all(0.0)).least(most);
        *before = (amount + self.all(forget) * (pushed - amount)).pack();
        pushed
    }

    /// The game's rounds of spilling end at the largest of five levels: the total, less the `k`
    /// smallest tanks, shared among the rest. A dry neighbour is a tank of size 0.
    #[inline(always)]
    fn level<const LAST: bool>(self, leveller: &mut Actor<V::Pack>, tanks: &mut [Tank<V::Pack>]) {
        let zero = self.all(0.0);
        let mut old = [zero; 5];
        for (water, &member) in old.iter_mut().zip(&leveller.members) {
            *water = self.load(&tanks[usize::from(member)].water);
        }
        let total = (old[0] + old[1]) + (old[2] + old[3]) + old[4];
        let [one, two, three, four, acts, _] = &leveller.terms;
        let few_full = (total * self.all(0.2)).most((total - self.load(one)) * self.all(0.25));
        let more_full = ((total - self.load(two)) * self.all(1.0 / 3.0))
            .most((total - self.load(three)) * self.all(0.5));
        let level = few_full.most(total - self.load(four)).most(more_full);
        let acts = self.load(acts);
        for ((&member, flux), old) in leveller.members.iter().zip(&mut leveller.flux).zip(old) {
            let tank = &mut tanks[usize::from(member)];
            let new = acts.above(zero, level.least(self.load(&tank.size)), old);
            tank.water = new.pack();
            if LAST {
                *flux = (self.load(flux) + (new - old)).pack();
            }
        }
    }

    #[inline(always)]
    fn send_heat(self, window: &mut Window<V::Pack>) {
        let (mut outlets, mut total) = (self.all(0.0), self.all(0.0));
        for port in &window.ports {
            let code = self.load(&window.stores[usize::from(port.store)].mixing);
            outlets = outlets + self.exactly(code, mixing::OUTLET);
        }
        let is_open = outlets.least(self.all(1.0));
        for port in &mut window.ports {
            let heat = self.load(&window.stores[usize::from(port.store)].heat);
            let sent = heat.least(self.load(&port.transfer)) * is_open;
            port.flux = sent.pack();
            total = total + sent;
        }
        let share = total / outlets.most(self.all(1.0));
        for port in &mut window.ports {
            let store = &mut window.stores[usize::from(port.store)];
            let is_outlet = self.exactly(self.load(&store.mixing), mixing::OUTLET);
            let flux = share * is_outlet - self.load(&port.flux);
            port.flux = flux.pack();
            store.heat = (self.load(&store.heat) + flux).pack();
        }
    }

    #[inline(always)]
    fn mix<const LAST: bool>(self, pipe: &mut Actor<V::Pack>, stores: &mut [Store<V::Pack>]) {
        let zero = self.all(0.0);
        let mut old = [zero; 5];
        for (heat, &member) in old.iter_mut().zip(&pipe.members) {
            *heat = self.load(&stores[usize::from(member)].heat);
        }
        let mut new = old;
        if pipe.is_uneven {
            new = self.mix_unevenly(pipe, stores, old);
        } else {
            let share =
                ((old[0] + old[1]) + (old[2] + old[3]) + old[4]) * self.load(&pipe.terms[5]);
            for (new, draws) in new.iter_mut().zip(&pipe.terms) {
                *new = self.load(draws).above(zero, share, *new);
            }
        }
        for (index, &member) in pipe.members.iter().enumerate() {
            stores[usize::from(member)].heat = new[index].pack();
            if LAST {
                pipe.flux[index] =
                    (self.load(&pipe.flux[index]) + (new[index] - old[index])).pack();
            }
        }
    }

    /// Sinks and inlets take a share and give nothing; an outlet below the mean keeps what it has.
    #[inline(always)]
    fn mix_unevenly(self, pipe: &Actor<V::Pack>, stores: &[Store<V::Pack>], old: [V; 5]) -> [V; 5] {
        let (zero, one) = (self.all(0.0), self.all(1.0));
        let (acts, inverse) = (self.load(&pipe.terms[4]), self.load(&pipe.terms[5]));
        let (mut draws, mut in_group) = ([acts; 5], [acts; 5]);
        let mut sum = old[4] * acts;
        for side in 0..4 {
            draws[side] = self.load(&pipe.terms[side]);
            sum = sum + draws[side] * old[side];
        }
        let mean = sum * inverse;
        let (mut sum, mut count) = (old[4] * acts, one);
        for side in 0..4 {
            let code = self.load(&stores[usize::from(pipe.members[side])].mixing);
            let stays_out = mean.above(old[side], draws[side], zero);
            let stays_out = code.above(self.all(mixing::OUTLET), zero, stays_out);
            draws[side] = draws[side] - stays_out;
            in_group[side] = code.least(acts) - stays_out;
            sum = sum + draws[side] * old[side];
            count = count + in_group[side];
        }
        let share = sum / count;
        let mut new = old;
        for side in 0..5 {
            new[side] = (old[side] - draws[side] * old[side]) + in_group[side] * share;
        }
        new
    }

    #[inline(always)]
    fn convert<const LAST: bool>(self, window: &mut Window<V::Pack>) -> Readings<V::Pack> {
        let zero = self.all(0.0);
        let [mut clipped, mut heat_risen, mut heat_fallen, mut sunk, mut weight] = [zero; 5];
        for store in &mut window.stores {
            let tank = &mut window.tanks[usize::from(store.tank)];
            let (heat, water) = (self.load(&store.heat), self.load(&tank.water));
            let dry = heat.least(self.load(&store.convert));
            let steam = (heat - dry).least(water * self.load(&store.steam));
            tank.water = (water - steam * self.load(&store.thirst)).pack();
            let left = heat - dry - steam;
            let kept = left.least(self.load(&store.max_heat));
            store.heat = kept.pack();
            if LAST {
                let change = kept - self.load(&store.before);
                let (over, risen) = (left - kept, change.most(zero));
                let lost = dry * self.exactly(self.load(&store.mixing), mixing::SINK);
                (store.violation, store.sunk) = ((over + risen).pack(), lost.pack());
                weight = weight
                    + (over + risen).least(self.all(window.full_violation))
                        * self.all(store.weight);
                (clipped, sunk) = (clipped + over, sunk + lost);
                (heat_risen, heat_fallen) = (heat_risen + risen, heat_fallen + (risen - change));
            }
        }
        let [mut water_risen, mut water_fallen, mut scarce_risen, mut scarce_fallen] = [zero; 4];
        let (ample, slope) = (
            self.all(window.water_marks.1),
            self.all(1.0 / (window.water_marks.1 - window.water_marks.0)),
        );
        if LAST {
            for tank in &window.tanks {
                let change = self.load(&tank.water) - self.load(&tank.before);
                let risen = change.most(zero);
                let scarcity =
                    ((ample - self.load(&tank.before)) * slope).most(zero).least(self.all(1.0));
                scarce_risen = scarce_risen + scarcity * risen;
                scarce_fallen = scarce_fallen + scarcity * (risen - change);
                (water_risen, water_fallen) =
                    (water_risen + risen, water_fallen + (risen - change));
            }
        }
        Readings {
            clipped: clipped.pack(),
            heat_risen: heat_risen.pack(),
            heat_fallen: heat_fallen.pack(),
            water_risen: water_risen.pack(),
            water_fallen: water_fallen.pack(),
            scarce_risen: scarce_risen.pack(),
            scarce_fallen: scarce_fallen.pack(),
            sunk: sunk.pack(),
            weight: (weight * self.all(1.0 / window.full_violation)).pack(),
        }
    }
}
