//! Overload: the heat that could not be converted even if it moved freely along the pipes.
//!
//! It needs no tick, so it turns away most bad changes before they cost a lane. A pool is a set of
//! sites joined by heat pipes; all inlets and outlets count as joined. A draft touches a site of
//! every pool that it alters, splits or merges.

use super::{Model, Plant, Site, flag};

/// An excess below this is rounding.
pub(super) const ROUNDING: f32 = 1e-4;

/// How much heat some pools cannot convert.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Overload {
    pub heat: f32,
    /// How many pools are overloaded.
    pub pools: i32,
    /// The sum of their weights. That of a pool is the greatest among its sites.
    pub weight: f32,
}

impl Overload {
    #[inline]
    fn add(&mut self, (excess, weight): (f32, f32), sign: i8) {
        let sign = sign * i8::from(excess > ROUNDING);
        self.heat += excess * f32::from(sign);
        self.pools += i32::from(sign);
        self.weight += weight * f32::from(sign);
    }
}

#[derive(Clone, Debug)]
pub(super) struct Pools {
    /// Each site's pool, named by one of its sites.
    pool_of: Vec<Site>,
    /// Each pool's excess and weight, under its name.
    excess: Vec<f32>,
    weights: Vec<f32>,
    total: Overload,
    /// A site or pool has been seen in the current pass if it holds `pass`.
    seen: Vec<u32>,
    pass: u32,
    members: Vec<Site>,
}

impl Pools {
    pub fn new(count: usize) -> Self {
        Self {
            pool_of: (0..count as Site).collect(),
            excess: vec![0.0; count],
            weights: vec![0.0; count],
            total: Overload::default(),
            seen: vec![0; count],
            pass: 0,
            members: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        (0..).zip(&mut self.pool_of).for_each(|(site, pool)| *pool = site);
        self.excess.fill(0.0);
        self.seen.fill(0);
        (self.total, self.pass) = (Overload::default(), 0);
    }

    #[inline]
    fn first_sight(&mut self, site: Site) -> bool {
        std::mem::replace(&mut self.seen[usize::from(site)], self.pass) != self.pass
    }
}

impl Plant {
    /// The overload of the whole layout.
    pub fn overload(&self) -> Overload {
        self.pools.total
    }

    /// The excess of the pool that `site` was in before the draft.
    pub fn pool_excess(&self, site: Site) -> f32 {
        self.pools.excess[usize::from(self.pools.pool_of[usize::from(site)])]
    }

    /// Minus the overload, and the sum of the excess, of the old pools that the draft touches.
    #[inline]
    fn without_old_pools(&mut self) -> (Overload, f32) {
        let (mut change, mut sum) = (Overload::default(), 0.0);
        self.pools.pass += 1;
        for &(site, _) in &self.touched {
            let pool = self.pools.pool_of[usize::from(site)];
            let is_new = f32::from(u8::from(self.pools.first_sight(pool)));
            let excess = self.pools.excess[usize::from(pool)] * is_new;
            change.add((excess, self.pools.weights[usize::from(pool)]), -1);
            sum += excess;
        }
        (change, sum)
    }

    /// The draft's change in overload if all the piped sites that it touches were one pool, which
    /// errs on the low side; and whether there are any such sites.
    pub fn overload_change_at_best(&mut self, model: &Model) -> (Overload, bool) {
        let (mut change, mut merged) = self.without_old_pools();
        let mut any_piped = false;
        for (site, old) in &self.touched {
            let new = self.spot(*site);
            let beside_pipe = new.is(flag::HOT) & (self.beside(model, *site) & flag::PIPE != 0);
            let piped = beside_pipe | new.is(flag::PIPE | flag::PORT);
            let pooled = new.excess() * f32::from(u8::from(piped));
            change.add((new.excess() - pooled, self.weights[usize::from(*site)]), 1);
            merged += pooled - old.excess();
            any_piped |= piped;
        }
        change.add((merged, 0.0), 1);
        (change, any_piped)
    }

    /// The draft's change in overload.
    pub fn overload_change(&mut self, model: &Model) -> Overload {
        self.flood_touched::<false>(model)
    }

    pub(super) fn reweigh_pools(&mut self) {
        self.pools.weights.fill(0.0);
        for (&pool, &weight) in self.pools.pool_of.iter().zip(&self.weights) {
            let heaviest = &mut self.pools.weights[usize::from(pool)];
            *heaviest = heaviest.max(weight);
        }
    }

    pub(super) fn relabel_pools(&mut self, model: &Model) {
        let change = self.flood_touched::<true>(model);
        self.pools.total.heat += change.heat;
        self.pools.total.pools += change.pools;
    }

    #[inline]
    fn flood_touched<const RELABEL: bool>(&mut self, model: &Model) -> Overload {
        let (mut change, _) = self.without_old_pools();
        self.pools.pass += 1;
        for index in 0..self.touched.len() {
            let start = self.touched[index].0;
            if self.pools.first_sight(start) {
                let excess = self.flood(model, start);
                let weights = self.pools.members.iter().map(|&it| self.weights[usize::from(it)]);
                let weight =
                    if RELABEL || excess > ROUNDING { weights.fold(0.0, f32::max) } else { 0.0 };
                change.add((excess, weight), 1);
                if RELABEL {
                    let Pools { pool_of, members, .. } = &mut self.pools;
                    members.iter().for_each(|&member| pool_of[usize::from(member)] = start);
                    self.pools.excess[usize::from(start)] = excess;
                    self.pools.weights[usize::from(start)] = weight;
                }
            }
        }
        change
    }

    /// Collects the pool of `start` in `members`, and gives its excess.
    #[inline]
    fn flood(&mut self, model: &Model, start: Site) -> f32 {
        let Self { pools, spots, ports, touched, .. } = self;
        let (mut excess, mut next, mut ports_joined) = (0.0, 0, false);
        pools.members.clear();
        pools.members.push(start);
        while let Some(&site) = pools.members.get(next) {
            let spot = &spots[usize::from(site)];
            excess += spot.excess();
            next += 1;
            let mut join = |other: Site, wanted: u16| {
                if spots[usize::from(other)].is(wanted) && pools.first_sight(other) {
                    pools.members.push(other);
                }
            };
            if spot.is(flag::HOT) {
                let wanted = if spot.is(flag::PIPE) { flag::HOT } else { flag::PIPE };
                model.cross(site).into_iter().for_each(|other| join(other, wanted));
            }
            if spot.is(flag::PORT) && !std::mem::replace(&mut ports_joined, true) {
                let drafted = touched.iter().map(|(site, _)| site);
                ports.iter().chain(drafted).for_each(|&other| join(other, flag::PORT));
            }
        }
        excess
    }
}
