//! Permutations that descend to a local optimum, by moves whose change in cost the user gives.

use gridsmith_run::{Control, Random};

use super::{Encoding, PermutationCrossover, PermutationMutation, Permutations};

/// A smaller gain than this share of the greatest so far may be a rounding error.
const LEAST_GAIN: f64 = 1e-12;
/// A descent needs about ten rounds of all its moves. This ends one whose changes do not add up.
const MOST_ROUNDS: usize = 200;

struct LocalSearch<C, M> {
    orders: Permutations,
    change: C,
    make_move: M,
}

impl Permutations {
    /// Improves each child by 2-opt, for costs that depend on which genes are neighbours. Use it with
    /// [`Settings::memetic`](crate::Settings::memetic). If the cost is just a sum of symmetric distances,
    /// [`Objective::tour`](crate::Objective::tour) is simpler and much faster.
    ///
    /// `change(genes, first, last)` is the rise in cost if `genes[first..=last]` were reversed. It is asked some
    /// times for each pair with `first < last`, for each child. Only the fitness ranks the children, so it may be an
    /// estimate.
    pub fn with_two_opt(
        self,
        change: impl Fn(&[usize], usize, usize) -> f64 + Sync,
    ) -> impl Encoding<Genome = Vec<usize>> {
        // A reversal would just be undone.
        let orders = self.with_mutation(PermutationMutation::Shift);
        let make_move = |genes: &mut [usize], first, last| genes[first..=last].reverse();
        LocalSearch { orders, change, make_move }
    }

    /// As [`with_two_opt`](Self::with_two_opt), but by swaps, for costs that depend on where each gene is. It sets
    /// the operators that suit such an assignment.
    ///
    /// `change(genes, first, last)` is the rise in cost if `genes[first]` and `genes[last]` were swapped.
    pub fn with_swap_search(
        self,
        change: impl Fn(&[usize], usize, usize) -> f64 + Sync,
    ) -> impl Encoding<Genome = Vec<usize>> {
        let orders = self.with_crossover(PermutationCrossover::PartiallyMapped);
        let orders = orders.with_mutation(PermutationMutation::Swap);
        LocalSearch { orders, change, make_move: <[usize]>::swap }
    }
}

impl<C, M> Encoding for LocalSearch<C, M>
where
    C: Fn(&[usize], usize, usize) -> f64 + Sync,
    M: Fn(&mut [usize], usize, usize) + Sync,
{
    type Genome = Vec<usize>;

    fn random(&self, random: &mut Random) -> Vec<usize> {
        self.orders.random(random)
    }

    fn cross(&self, genes: &mut Vec<usize>, mate: &Vec<usize>, random: &mut Random) {
        self.orders.cross(genes, mate, random);
    }

    fn mutate(&self, genes: &mut Vec<usize>, random: &mut Random) {
        self.orders.mutate(genes, random);
    }

    /// Makes each move that gains as it meets it, until it has met all in vain.
    fn improve(&self, genes: &mut Vec<usize>, random: &mut Random, control: &dyn Control) -> bool {
        let (length, mut greatest_gain) = (genes.len(), 0.0);
        let rows = (0..length).cycle().skip(random.below(length.max(1)));
        let mut idle_rows = 0;
        for (count, first) in rows.take(MOST_ROUNDS * length).enumerate() {
            if idle_rows == length || count % 16 == 0 && control.should_stop() {
                break;
            }
            idle_rows += 1;
            for last in first + 1..length {
                let gain = -(self.change)(genes, first, last);
                if gain > LEAST_GAIN * greatest_gain {
                    (self.make_move)(genes, first, last);
                    idle_rows = 0;
                    greatest_gain = gain.max(greatest_gain);
                }
            }
        }
        greatest_gain > 0.0
    }

    fn conform(&self, genes: &mut Vec<usize>) {
        self.orders.conform(genes);
    }

    fn distance(&self, a: &Vec<usize>, b: &Vec<usize>) -> u64 {
        self.orders.distance(a, b)
    }

    fn key(&self, genes: &Vec<usize>) -> Option<u64> {
        self.orders.key(genes)
    }
}
