//! Round trips with symmetric distances, by iterated 3-opt.
//!
//! The descent tries only edges to near neighbours, and only from towns whose edges have changed (the neighbour lists
//! and "don't look" bits of Bentley, 1992). A *kick* is a double bridge within a short stretch, and is undone
//! unless the descent that follows makes up for it (Martin, Otto and Felten, 1991).

use gridsmith_run::{Control, Random};

use super::{Encoding, Permutations};
use crate::EvolveError;
use crate::error::require;

/// The nearest towns that each may be joined to by a move.
const NEIGHBOURS: usize = 10;
/// The most towns in each of the three runs that a kick reorders.
const LONGEST_KICKED_RUN: usize = 30;
/// The most towns in the run that a child takes from its mate.
const LONGEST_INHERITED_RUN: usize = 50;
/// A child has one kick for each so many towns.
const TOWNS_PER_KICK: usize = 2;
/// A smaller gain than this share of the distances involved may be a rounding error.
const LEAST_GAIN: f64 = 1e-12;

pub(crate) struct Tours<D> {
    orders: Permutations,
    distance: D,
    /// By town, nearest first, with their distances.
    neighbours: Vec<Vec<(usize, f64)>>,
    /// The least distance, or 0. A sum with such terms is less exact than its size suggests.
    most_negative: f64,
}

/// Each town of a tour, and the one after it.
pub(crate) fn legs(tour: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    tour.iter().copied().zip(tour.iter().copied().cycle().skip(1))
}

impl<D: Fn(usize, usize) -> f64> Tours<D> {
    pub fn new(towns: usize, distance: D) -> Result<Self, EvolveError> {
        let nearest = |town: usize| {
            let others = (0..towns).filter(|&other| other != town);
            let mut others = Vec::from_iter(others.map(|other| (other, distance(town, other))));
            for &(other, there) in &others {
                require(there.is_finite(), "a distance", there, "finite")?;
                let back = distance(other, town);
                let is_symmetric = (there - back).abs() <= 1e-6 * there.abs();
                require(is_symmetric, "a distance back", back, "the same as the distance there")?;
            }
            // Ties go round, so that the towns of one spot do not all choose the same few.
            let rank = |it: &(usize, f64)| (it.1, it.0.wrapping_sub(town));
            let order = |a: &_, b: &_| rank(a).partial_cmp(&rank(b)).expect("both are finite");
            if others.len() > NEIGHBOURS {
                others.select_nth_unstable_by(NEIGHBOURS, order);
                others = others[..NEIGHBOURS].to_vec();
            }
            others.sort_unstable_by(order);
            others.iter_mut().for_each(|it| it.1 = distance(town.min(it.0), town.max(it.0)));
            Ok(others)
        };
        let neighbours = (0..towns).map(nearest).collect::<Result<Vec<Vec<_>>, _>>()?;
        let most_negative = neighbours.iter().flatten().map(|it| it.1).fold(0.0, f64::min);
        Ok(Self { orders: Permutations::new(towns), distance, neighbours, most_negative })
    }

    /// Exactly the same both ways, or a descent might never end.
    #[inline]
    fn between(&self, a: usize, b: usize) -> f64 {
        (self.distance)(a.min(b), a.max(b))
    }
}

fn places(tour: &[usize]) -> Vec<usize> {
    let mut places = vec![0; tour.len()];
    tour.iter().enumerate().for_each(|(place, &town)| places[town] = place);
    places
}

impl<D: Fn(usize, usize) -> f64 + Sync> Encoding for Tours<D> {
    type Genome = Vec<usize>;

    fn random(&self, random: &mut Random) -> Vec<usize> {
        self.orders.random(random)
    }

    /// A run of the mate's towns is visited as the mate does, from where its first town is.
    fn cross(&self, tour: &mut Vec<usize>, mate: &Vec<usize>, random: &mut Random) {
        let length = random.below(mate.len().min(LONGEST_INHERITED_RUN) + 1);
        let run = mate.iter().cycle().skip(random.below(mate.len().max(1))).take(length);
        let run = Vec::from_iter(run.copied());
        let start = tour.iter().position(|town| Some(town) == run.first()).unwrap_or(0);
        tour.rotate_left(start);
        tour.splice(0..0, run);
        self.conform(tour);
    }

    /// The kicks of [`improve`](Self::improve) take its place.
    fn mutate(&self, _: &mut Vec<usize>, _: &mut Random) {}

    fn improve(&self, tour: &mut Vec<usize>, random: &mut Random, control: &dyn Control) -> bool {
        // A repair may have left anything.
        self.conform(tour);
        let towns = tour.len();
        if towns < 4 {
            return false;
        }
        let mut search = Search {
            tours: self,
            places: places(tour),
            active: tour.clone(),
            is_active: vec![true; towns],
            order: tour,
            exchanges: Vec::new(),
            gain: 0.0,
        };
        search.descend();
        for _ in (0..towns / TOWNS_PER_KICK).take_while(|it| it % 16 > 0 || !control.should_stop())
        {
            search.try_kick(random);
        }
        true
    }

    fn conform(&self, tour: &mut Vec<usize>) {
        self.orders.conform(tour);
    }

    /// The legs of one that the other lacks.
    fn distance(&self, a: &Vec<usize>, b: &Vec<usize>) -> u64 {
        let places = places(b);
        let is_shared = |&(from, to): &(usize, usize)| {
            let gap = places.get(from).zip(places.get(to)).map(|(from, to)| from.abs_diff(*to));
            gap.is_some_and(|gap| gap == 1 || gap + 1 == b.len())
        };
        legs(a).filter(|leg| !is_shared(leg)).count() as u64
    }

    // No key: a child is a copy of its parent until it has been improved.
}

/// One tour while it is improved.
struct Search<'a, D> {
    tours: &'a Tours<D>,
    order: &'a mut [usize],
    /// By town, its place in `order`.
    places: Vec<usize>,
    /// The towns to look for a move from.
    active: Vec<usize>,
    is_active: Vec<bool>,
    /// The exchanges since the last kick began, and how much shorter they have made the tour.
    exchanges: Vec<[usize; 4]>,
    gain: f64,
}

impl<D: Fn(usize, usize) -> f64> Search<'_, D> {
    /// The town so many `steps` on, which are fewer than the towns.
    #[inline]
    fn ahead(&self, town: usize, steps: usize) -> usize {
        let place = self.places[town] + steps;
        self.order[if place < self.order.len() { place } else { place - self.order.len() }]
    }

    #[inline]
    fn next(&self, town: usize, is_forward: bool) -> usize {
        self.ahead(town, if is_forward { 1 } else { self.order.len() - 1 })
    }

    /// The steps forward from `from` to `to`.
    #[inline]
    fn steps(&self, from: usize, to: usize) -> usize {
        let (from, to) = (self.places[from], self.places[to]);
        if from <= to { to - from } else { to + self.order.len() - from }
    }

    /// Replaces the legs `a`-`b` and `c`-`d`, which run the same way, by `a`-`c` and `b`-`d`.
    fn reconnect(&mut self, [a, b, c, d]: [usize; 4]) {
        let [a, b, c, d] = if self.next(a, true) == b { [a, b, c, d] } else { [b, a, d, c] };
        // Reversing either side gives the same round trip.
        let (towns, inside) = (self.order.len(), self.steps(b, c) + 1);
        let (first, last) = if 2 * inside <= towns { (b, c) } else { (d, a) };
        let (mut low, mut high) = (self.places[first], self.places[last]);
        for _ in 0..inside.min(towns - inside) / 2 {
            self.order.swap(low, high);
            self.places[self.order[low]] = low;
            self.places[self.order[high]] = high;
            low = if low + 1 == towns { 0 } else { low + 1 };
            high = high.checked_sub(1).unwrap_or(towns - 1);
        }
    }

    /// The 2-opt move: [`reconnect`](Self::reconnect), with its records.
    fn exchange(&mut self, ends @ [a, b, c, d]: [usize; 4]) {
        let between = |from, to| self.tours.between(from, to);
        self.gain += between(a, b) + between(c, d) - between(a, c) - between(b, d);
        self.reconnect(ends);
        self.exchanges.push(ends);
        for town in ends {
            if !std::mem::replace(&mut self.is_active[town], true) {
                self.active.push(town);
            }
        }
    }

    /// Turns `before, b0 .. b1, c0 .. c1, after` into `before, c0 .. c1, b0 .. b1, after`.
    fn swap_runs(&mut self, [before, b0, b1, c0, c1, after]: [usize; 6]) {
        self.exchange([before, b0, c1, after]);
        self.exchange([before, c1, c0, b1]);
        self.exchange([c1, b1, b0, after]);
    }

    fn try_kick(&mut self, random: &mut Random) {
        let longest = LONGEST_KICKED_RUN.min((self.order.len() - 1) / 3);
        let before = random.below(self.order.len());
        let mut last = before;
        let [(b0, b1), (c0, c1), (d0, d1)] = [(); 3].map(|()| {
            let first = self.ahead(last, 1);
            last = self.ahead(first, random.below(longest));
            (first, last)
        });
        let after = self.ahead(d1, 1);
        self.exchanges.clear();
        self.gain = 0.0;
        self.swap_runs([before, b0, b1, c0, c1, d0]);
        self.swap_runs([before, c0, b1, d0, d1, after]);
        self.descend();
        if self.gain < 0.0 {
            while let Some([a, b, c, d]) = self.exchanges.pop() {
                self.reconnect([a, c, b, d]);
            }
        }
    }

    fn descend(&mut self) {
        while let Some(town) = self.active.pop() {
            self.is_active[town] = false;
            if !self.improve_from(town, true) {
                self.improve_from(town, false);
            }
        }
    }

    /// Makes the first move that it finds which replaces the leg from `t1`. In Lin and Kernighan's notation,
    /// the legs `t1`-`t2`, `t3`-`t4` and `t5`-`t6` go, and `t2`-`t3`, `t4`-`t5` and `t6`-`t1` come.
    fn improve_from(&mut self, t1: usize, way: bool) -> bool {
        let (tours, t2) = (self.tours, self.next(t1, way));
        let pays = |removed: f64, added: f64| {
            removed - added > LEAST_GAIN * (removed.abs() - tours.most_negative)
        };
        let first = tours.between(t1, t2);
        for &(t3, added) in tours.neighbours[t2].iter().take_while(|it| it.1 < first) {
            for is_two_opt in [true, false] {
                let t4 = self.next(t3, way != is_two_opt);
                let removed = first + tours.between(t3, t4);
                if t4 == t2 {
                    continue;
                } else if is_two_opt && pays(removed, added + tours.between(t4, t1)) {
                    self.exchange([t2, t1, t3, t4]);
                    return true;
                }
                let near = tours.neighbours[t4].iter().take_while(|it| added + it.1 < removed);
                for &(t5, second) in near.filter(|it| it.0 != t1 && it.0 != t3) {
                    let (from, to) = if way { (t2, t3) } else { (t3, t2) };
                    let is_inside = self.steps(from, t5) <= self.steps(from, to);
                    let t6 = self.next(t5, way == is_inside);
                    if !is_inside && !is_two_opt {
                        continue;
                    }
                    let added = added + second + tours.between(t6, t1);
                    if !pays(removed + tours.between(t5, t6), added) {
                        continue;
                    } else if is_two_opt {
                        self.exchange([t2, t1, t3, t4]);
                        self.exchange([t4, t1, t5, t6]);
                    } else {
                        self.swap_runs([t1, t2, t5, t6, t3, t4]);
                    }
                    return true;
                }
            }
        }
        false
    }
}
