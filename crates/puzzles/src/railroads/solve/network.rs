//! The tuned genome: the ports in use in each cell.

use gridsmith_evolve::operators::Region;
use gridsmith_evolve::{Context, Genome, Minimise};
use gridsmith_paths::Ports;
use gridsmith_run::Random;
use serde::{Deserialize, Serialize};

use super::problem::Problem;
use super::scratch::{Neighbourhood, Scratch};
use super::task::{Cost, Railroads, Solution};
use crate::railroads::parameters::local_search::{
    MOVE_NOISE, PLATEAU_CELLS, REPAIR_NOISE, SINGLE_CELL_CHANCE, WORK_PER_CELL, WORK_PER_CHILD,
};
use crate::railroads::parameters::population::{CLEAR_CHANCE, SPLICE_CHANCE, WAIVE_CHANCE};
use crate::railroads::rules::Grid;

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

type Cx<'a> = Context<'a, Railroads<Network>, Scratch>;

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

    fn store(&mut self, scratch: &Scratch) {
        let forest = &scratch.forest;
        let entries = forest
            .nodes
            .iter()
            .map(|node| 16 * node.cell + u32::from(forest.used[node.cell as usize].bits()));
        self.used.clear();
        self.used.extend(entries.filter(|entry| entry % 16 != 0));
        self.excess = forest.excess;
    }
}

impl Genome<Railroads<Self>> for Network {
    type Fitness = Cost;
    type Scratch = Scratch;

    fn scratch(problem: &Railroads<Self>) -> Scratch {
        Scratch::new(problem)
    }

    fn random(cx: &mut Cx) -> Self {
        let trains =
            (0..cx.problem.keys.len() as u32).filter(|_| cx.problem.stranded_penalty.is_some());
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
        let is_splice = random.chance(SPLICE_CHANCE);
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

    /// Clears a rectangle, or changes whether a train is served.
    fn mutate(&mut self, cx: &mut Cx) {
        if cx.problem.stranded_penalty.is_some()
            && !cx.problem.keys.is_empty()
            && cx.random.chance(WAIVE_CHANCE)
        {
            for _ in 0..=reach(cx.problem.keys.len().min(8), cx.random) {
                let train = cx.random.below(cx.problem.keys.len()) as u32;
                match self.waived.binary_search(&train) {
                    Ok(position) => drop(self.waived.remove(position)),
                    Err(position) => self.waived.insert(position, train),
                }
            }
        }
        if cx.random.chance(CLEAR_CHANCE) {
            // The fewer the trains, the further apart their ends, and the larger the rectangle has to be.
            let scale = (cx.problem.keys.len() / 8).isqrt().max(1);
            let (region, width) = (any_region(cx.problem, scale, cx.random), cx.problem.width());
            self.used.retain(|&entry| {
                !region.contains((entry as usize / 16 % width, entry as usize / 16 / width))
            });
        }
    }

    fn repair(&mut self, cx: &mut Cx) {
        let (problem, scratch) = (&**cx.problem, &mut *cx.scratch);
        scratch.work = 0;
        scratch.forest.load(problem, self.used.iter().copied().map(unpack), &self.waived);
        let noise = REPAIR_NOISE[cx.random.below(4)];
        self.is_whole = scratch.reconnect(problem, noise, cx.random, cx.control);
    }

    /// Large-neighbourhood search, which accepts moves that cost nothing more. It goes on from the forest
    /// that the repair has left in the scratch.
    fn improve(&mut self, cx: &mut Cx) {
        let (problem, scratch, random) = (&**cx.problem, &mut *cx.scratch, &mut *cx.random);
        let cells = scratch.forest.nodes.len();
        let effort = scratch.work + WORK_PER_CHILD + WORK_PER_CELL * cells as u64;
        let spacing = (problem.world.size().area() / problem.keys.len().max(1)).isqrt();
        while self.is_whole
            && scratch.work < effort
            && scratch.forest.excess > 0
            && !cx.control.should_stop()
        {
            let (before, nodes) = (scratch.forest.excess, &scratch.forest.nodes);
            let centre = nodes[random.below(nodes.len())].cell as usize;
            let most = if random.chance(SINGLE_CELL_CHANCE) { 0 } else { spacing * 2 / 3 + 1 };
            let neighbourhood =
                Neighbourhood { centre, reach: (reach(most, random), reach(most, random)) };
            let noise = MOVE_NOISE[random.below(4)];
            scratch.work += 50;
            if scratch.try_move(problem, neighbourhood, before, noise, random, cx.control) {
                if scratch.forest.excess < before || random.chance(PLATEAU_CELLS / cells as f64) {
                    scratch.reindex(problem);
                    self.is_whole = scratch.reconnect(problem, noise, random, cx.control);
                } else {
                    scratch.undo(before);
                }
            }
        }
        self.store(scratch);
        self.used.sort_unstable();
    }

    fn fitness(&self, cx: &mut Cx) -> Cost {
        let penalties =
            cx.problem.stranded_penalty.unwrap_or(0).saturating_mul(self.waived.len() as u64);
        Minimise(if self.is_whole {
            penalties.saturating_add(cx.problem.tariff.floor + self.excess)
        } else {
            u64::MAX
        })
    }

    fn distance(&self, other: &Self, _: &Railroads<Self>) -> u64 {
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
