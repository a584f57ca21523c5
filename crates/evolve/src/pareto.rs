//! The order of NSGA-II: by front, and within a front the least crowded first.
//!
//! One point *dominates* another if it is no worse in any objective and better in one. The first front is
//! the points that none dominates, the second those that only the first does, and so on. They are found as in
//! Zhang, Tian, Cheng and Jin's efficient non-dominated sort (2015): in lexicographic order a point can be
//! dominated only by earlier ones, and its front is found by bisection. For n points that takes O(n log n)
//! with two objectives, and O(m n²) at worst with m.

use std::cmp::Ordering;

use crate::Fitness;

/// The objectives of some fitnesses.
pub(crate) struct Points {
    values: Vec<f64>,
    /// Point `i` owns `values[starts[i]..starts[i + 1]]`, which is empty if it is invalid.
    starts: Vec<usize>,
}

fn dominates(a: &[f64], b: &[f64]) -> bool {
    a.iter().zip(b).all(|(a, b)| a >= b) && a != b
}

impl Points {
    pub fn new<'a, F: Fitness + 'a>(fitnesses: impl Iterator<Item = &'a F>) -> Self {
        let (mut values, mut starts) = (Vec::new(), vec![0]);
        for fitness in fitnesses {
            let start = values.len();
            fitness.objectives(&mut values);
            if !fitness.is_valid() || values[start..].iter().any(|value| value.is_nan()) {
                values.truncate(start);
            }
            starts.push(values.len());
        }
        Self { values, starts }
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn get(&self, point: usize) -> &[f64] {
        &self.values[self.starts[point]..self.starts[point + 1]]
    }

    pub fn is_no_worse(&self, point: usize, than: usize) -> bool {
        let (own, other) = (self.get(point), self.get(than));
        !own.is_empty() && (own == other || dominates(own, other))
    }

    /// The valid points by front, each in falling lexicographic order.
    pub fn fronts(&self) -> Vec<Vec<usize>> {
        let mut order: Vec<usize> =
            (0..self.len()).filter(|&it| !self.get(it).is_empty()).collect();
        order.sort_by(|&a, &b| self.get(b).partial_cmp(self.get(a)).unwrap_or(Ordering::Equal));
        let mut fronts: Vec<Vec<usize>> = Vec::new();
        for point in order {
            let own = self.get(point);
            // With two objectives, a front's last point is its best in the second.
            let rivals = if own.len() <= 2 { 1 } else { usize::MAX };
            let place = fronts.partition_point(|front| {
                front.iter().rev().take(rivals).any(|&other| dominates(self.get(other), own))
            });
            match fronts.get_mut(place) {
                Some(front) => front.push(point),
                None => fronts.push(vec![point]),
            }
        }
        fronts
    }

    /// Each point's place in the whole order. Invalid points come last.
    pub fn places(&self) -> Vec<usize> {
        let (mut places, mut distances) = (vec![usize::MAX; self.len()], vec![0.0; self.len()]);
        let mut next = 0;
        for mut front in self.fronts() {
            self.measure_crowding(&front, &mut distances);
            front.sort_by(|&a, &b| distances[b].total_cmp(&distances[a]));
            for point in front {
                (places[point], next) = (next, next + 1);
            }
        }
        places
    }

    /// The crowding distance: the gaps between a point's neighbours, as shares of the front's extent.
    fn measure_crowding(&self, front: &[usize], distances: &mut [f64]) {
        let mut line = front.to_vec();
        for objective in 0..front.iter().map(|&it| self.get(it).len()).min().unwrap_or(0) {
            let value = |point: usize| self.get(point)[objective];
            line.sort_by(|&a, &b| value(b).total_cmp(&value(a)));
            let (first, last) = (line[0], line[line.len() - 1]);
            let extent = value(first) - value(last);
            (distances[first], distances[last]) = (f64::INFINITY, f64::INFINITY);
            for three in line.windows(3).filter(|_| extent.is_normal()) {
                distances[three[1]] += (value(three[0]) - value(three[2])) / extent;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use gridsmith_run::Random;

    use super::*;

    fn peel<const M: usize>(random: &mut Random) {
        let all: Vec<[usize; M]> =
            (0..60).map(|_| std::array::from_fn(|_| random.below(6))).collect();
        let beats = |a: usize, b: usize| all[a] != all[b] && (0..M).all(|i| all[a][i] >= all[b][i]);
        let mut left: Vec<usize> = (0..all.len()).collect();
        for mut front in Points::new(all.iter()).fronts() {
            let expected: Vec<usize>;
            (expected, left) = left.iter().partition(|&&b| !left.iter().any(|&a| beats(a, b)));
            front.sort_unstable();
            assert_eq!(front, expected);
        }
        assert!(left.is_empty());
    }

    #[test]
    fn fronts_are_those_of_the_definition() {
        let random = &mut Random::new(1);
        for _ in 0..50 {
            [peel::<1>, peel::<2>, peel::<3>, peel::<5>].iter().for_each(|peel| peel(random));
        }
    }

    #[test]
    fn ends_come_first_then_the_least_crowded_then_later_fronts() {
        let all = [Some((1, 9)), None, Some((0, 0)), Some((10, 0)), Some((2, 8)), Some((0, 10))];
        assert_eq!(Points::new(all.iter()).places(), [3, usize::MAX, 4, 0, 2, 1]);
    }
}
