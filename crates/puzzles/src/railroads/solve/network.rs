//! The tuned genome: the ports in use in each cell.

use gridsmith_evolve::operators::Region;
use gridsmith_evolve::{Context, Genome, Minimise};
use gridsmith_paths::Ports;
use gridsmith_run::Random;
use serde::{Deserialize, Serialize};

use super::problem::Problem;
use super::workshop::{Window, Workshop};
use super::{Cost, Solution};
use crate::railroads::rules::Grid;

/// The work that one child's changes may take, in the workshop's unit, and more for each cell in use.
pub const EFFORT: (u64, u64) = (24_000, 14);
/// Changes that gain nothing are all kept in a forest up to this size. Beyond it the survey that each
/// needs would take most of the time.
const FREE_DRIFT: f64 = 1500.0;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Network {
    /// 16 times the cell plus its ports, in order, for each cell that has some.
    used: Vec<u32>,
    /// The trains that are left stranded on purpose, in order.
    waived: Vec<u32>,
    excess: u64,
    /// Whether its repair was finished.
    is_whole: bool,
}

type Cx<'a, 'b> = Context<'a, Problem<'b>, Workshop>;

fn unpack(entry: u32) -> (usize, Ports) {
    (entry as usize / 16, Ports::from_bits(entry as u8))
}

/// A reach from 0 to `most`, with small ones far likelier.
fn reach(most: usize, random: &mut Random) -> usize {
    ((most + 2) as f64).powf(random.unit()) as usize - 1
}

fn any_region(problem: &Problem, scale: usize, random: &mut Random) -> Region {
    let (width, height) = (problem.world.size().width(), problem.world.size().height());
    let (centre, most) = ((random.below(width), random.below(height)), width.max(height) / scale);
    Region::around((width, height), centre, (1 + reach(most, random), 1 + reach(most, random)))
}

impl Network {
    /// For each cell that either has, both entries; a missing one has no ports.
    fn beside<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (u32, u32)> + 'a {
        let (mut mine, mut theirs) = (self.used.iter().peekable(), other.used.iter().peekable());
        std::iter::from_fn(move || {
            let cell =
                mine.peek().into_iter().chain(theirs.peek()).map(|entry| **entry / 16).min()?;
            let [a, b] =
                [&mut mine, &mut theirs].map(|it| it.next_if(|entry| **entry / 16 == cell));
            Some((*a.unwrap_or(&(16 * cell)), *b.unwrap_or(&(16 * cell))))
        })
    }

    fn store(&mut self, shop: &Workshop) {
        let forest = &shop.forest;
        let entries = forest
            .nodes
            .iter()
            .map(|node| 16 * node.cell + u32::from(forest.used[node.cell as usize].bits()));
        self.used.clear();
        self.used.extend(entries.filter(|entry| entry % 16 != 0));
        self.excess = forest.excess;
    }
}

impl<'b> Genome<Problem<'b>> for Network {
    type Fitness = Cost;
    type Scratch = Workshop;

    fn scratch(problem: &Problem) -> Workshop {
        Workshop::new(problem)
    }

    fn random(cx: &mut Cx) -> Self {
        let trains = (0..cx.problem.keys.len() as u32).filter(|_| cx.problem.fine.is_some());
        let share = cx.random.below(3) as f64 / 2.0;
        Self { waived: trains.filter(|_| cx.random.chance(share)).collect(), ..Self::default() }
    }

    /// Keeps what the two have in common, or takes a rectangle from the mate.
    fn cross(&mut self, mate: &Self, cx: &mut Cx) {
        let (width, height) = (cx.problem.world.size().width(), cx.problem.world.size().height());
        let random = &mut *cx.random;
        let centre = (random.below(width), random.below(height));
        let region = Region::around(
            (width, height),
            centre,
            (2 + random.below(width / 3), 2 + random.below(height / 3)),
        );
        let is_splice = random.chance(0.7);
        let pick = |(mine, theirs): (u32, u32)| {
            let cell = mine as usize / 16;
            let is_inside = region.contains((cell % width, cell / width));
            if !is_inside {
                mine
            } else if is_splice {
                theirs
            } else {
                mine & theirs
            }
        };
        self.used = self.beside(mate).map(pick).filter(|entry| entry % 16 != 0).collect();
    }

    /// Clears a window, or changes whether a train is served.
    fn mutate(&mut self, cx: &mut Cx) {
        if cx.problem.fine.is_some() && !cx.problem.keys.is_empty() && cx.random.chance(0.5) {
            for _ in 0..=reach(cx.problem.keys.len().min(8), cx.random) {
                let train = cx.random.below(cx.problem.keys.len()) as u32;
                match self.waived.binary_search(&train) {
                    Ok(place) => drop(self.waived.remove(place)),
                    Err(place) => self.waived.insert(place, train),
                }
            }
        }
        if cx.random.chance(0.35) {
            // The fewer the trains, the further apart their ends, and the larger a window has to be.
            let scale = (cx.problem.keys.len() / 8).isqrt().max(1);
            let (region, width) = (any_region(cx.problem, scale, cx.random), cx.problem.width());
            self.used.retain(|&entry| {
                !region.contains((entry as usize / 16 % width, entry as usize / 16 / width))
            });
        }
    }

    fn repair(&mut self, cx: &mut Cx) {
        let (problem, shop) = (cx.problem, &mut *cx.scratch);
        shop.work = 0;
        shop.forest.load(problem, self.used.iter().copied().map(unpack), &self.waived);
        let noise = [1, 3, 7, 15][cx.random.below(4)];
        self.is_whole = shop.mend(problem, noise, cx.random, cx.control);
    }

    /// Clears and mends small windows, and keeps the changes that cost nothing. It goes on from the forest
    /// that the repair has left in the workshop.
    fn improve(&mut self, cx: &mut Cx) {
        let (problem, shop, random) = (cx.problem, &mut *cx.scratch, &mut *cx.random);
        let cells = shop.forest.nodes.len();
        let effort = shop.work + EFFORT.0 + EFFORT.1 * cells as u64;
        let spacing = (problem.world.size().area() / problem.keys.len().max(1)).isqrt();
        while self.is_whole
            && shop.work < effort
            && shop.forest.excess > 0
            && !cx.control.should_stop()
        {
            let (before, nodes) = (shop.forest.excess, &shop.forest.nodes);
            let centre = nodes[random.below(nodes.len())].cell as usize;
            let most = if random.chance(0.35) { 0 } else { spacing * 2 / 3 + 1 };
            let window = Window { centre, reach: (reach(most, random), reach(most, random)) };
            let noise = [1, 1, 3, 7][random.below(4)];
            shop.work += 50;
            if shop.try_change(problem, window, before, noise, random, cx.control) {
                if shop.forest.excess < before || random.chance(FREE_DRIFT / cells as f64) {
                    shop.survey(problem);
                    self.is_whole = shop.mend(problem, noise, random, cx.control);
                } else {
                    shop.take_back(before);
                }
            }
        }
        self.store(shop);
        self.used.sort_unstable();
    }

    fn fitness(&self, cx: &mut Cx) -> Cost {
        let fines = cx.problem.fine.unwrap_or(0).saturating_mul(self.waived.len() as u64);
        Minimise(if self.is_whole {
            fines.saturating_add(cx.problem.tariff.floor + self.excess)
        } else {
            u64::MAX
        })
    }

    fn distance(&self, other: &Self, _: &Problem) -> u64 {
        self.beside(other).filter(|(mine, theirs)| mine != theirs).count() as u64
    }
}

impl Solution for Network {
    fn grid(&self, problem: &Problem) -> Grid {
        problem.grid(self.used.iter().copied().map(unpack))
    }

    fn fits(&self, problem: &Problem) -> bool {
        let is_in_order = self.used.is_sorted_by(|a, b| a / 16 < b / 16) && self.waived.is_sorted();
        is_in_order && self.used.last().is_none_or(|&last| unpack(last).0 < problem.starts.len())
    }
}
