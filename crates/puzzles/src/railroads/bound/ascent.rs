//! Wong's dual ascent (1984) on a directed form of the problem.
//!
//! A tree costs at least what its dearest train does alone, so charging a share `b` of that for starting
//! the tree at that train's origin raises the optimum by at most a factor `1 + b`. With that charge, every
//! end needs a way from a root. A used cell makes one *choice*: an entry, or none at a root, and a set of
//! exits. The *cut* of an end is the choices that would extend the set of states from which it can be
//! reached for nothing. One of those must be made, so their least slack can be taken from all of them and
//! added to the bound. The smallest cut goes first.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use gridsmith_paths::Side;
use gridsmith_run::Control;

use super::instance::Instance;
use crate::railroads::parameters::bounds::MAX_ASCENT_VISITS;

/// Slack is counted in twentieths of a step.
const SLACK_PER_STEP: u32 = 20;
/// Among the exits that a cell needs: the end itself, which every choice there reaches.
const ITSELF: u8 = 16;

/// A cell's choices and flags, and its place in the lists of a search.
pub const BYTES_PER_CELL: u64 = (4 * size_of::<Choices<u16>>() + size_of::<Cell>() + 16) as u64;

/// A guess at the nanoseconds that one ascent takes.
pub fn time(cells: u64, trains: usize) -> u64 {
    (cells * (400 + 70 * trains as u64) + 20_000 * trains as u64).min(3_000_000_000)
}

/// The slack of each set of exits, after one entry or at one root.
#[derive(Clone, Copy)]
struct Choices<T> {
    slack: [T; 16],
    /// The exits of all choices without slack, and [`ITSELF`] if there is any.
    free: u8,
}

impl<T: Copy + Ord + Default + std::ops::Sub<Output = T>> Choices<T> {
    fn new(slack: [T; 16]) -> Self {
        let mut choices = Self { slack, free: 0 };
        choices.pay(15 | ITSELF, T::default());
        choices
    }

    fn in_cut(needed: u8) -> impl Iterator<Item = usize> {
        (0..16).filter(move |&exits| (exits as u8 | ITSELF) & needed != 0)
    }

    fn least(&self, needed: u8) -> Option<T> {
        Self::in_cut(needed).map(|exits| self.slack[exits]).min()
    }

    fn pay(&mut self, needed: u8, amount: T) {
        for exits in Self::in_cut(needed) {
            self.slack[exits] = self.slack[exits] - amount;
            self.free |= if self.slack[exits] == T::default() { exits as u8 | ITSELF } else { 0 };
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Cell {
    /// The exits that lead into the set under way, and the entries that are in it.
    needed: u8,
    inside: u8,
    /// By entry, a copy of [`Choices::free`], which keeps the search within a small array.
    free: [u8; 4],
    has_roots: bool,
}

struct Ascent<'a> {
    instance: &'a Instance,
    cells: Vec<Cell>,
    /// By cell and entry. A set of exits that holds the entry stands for the set without it.
    choices: Vec<[Choices<u16>; 4]>,
    /// By origin: each train's number and choices. Earlier trains are dearer, and may serve the later.
    roots: HashMap<usize, Vec<(usize, Choices<u32>)>>,
    touched: Vec<usize>,
    stack: Vec<usize>,
}

impl<'a> Ascent<'a> {
    fn new(instance: &'a Instance, share: u32) -> Self {
        let area = instance.world.size().area();
        let entries = |costs: &[u16; 16]| {
            [0, 1, 2, 3].map(|entry| {
                Choices::new(std::array::from_fn(|it| {
                    SLACK_PER_STEP as u16 * costs[it | 1 << entry]
                }))
            })
        };
        let by_tile = instance.costs.each_ref().map(entries);
        let tiles = instance.world.tiles().values().iter();
        let choices: Vec<_> =
            tiles.map(|track| by_tile[usize::from(track.ports().bits())]).collect();
        let mut cells: Vec<Cell> = (0..area)
            .map(|it| Cell { free: choices[it].map(|it| it.free), ..Cell::default() })
            .collect();
        let mut roots: HashMap<usize, Vec<_>> = HashMap::new();
        for (number, &(train, alone)) in instance.trains.iter().enumerate() {
            let cell = train.origin.index();
            let slack = instance
                .costs_at(cell)
                .map(|cost| SLACK_PER_STEP * u32::from(cost) + share * alone);
            roots.entry(cell).or_default().push((number, Choices::new(slack)));
            cells[cell].has_roots = true;
        }
        Self { instance, cells, choices, roots, touched: Vec::new(), stack: Vec::new() }
    }

    /// The entries of a touched cell that are in the cut.
    fn open_entries(&self, cell: usize) -> impl Iterator<Item = (usize, u8)> + use<> {
        let (Cell { needed, inside, .. }, inward) =
            (self.cells[cell], self.instance.inward.values()[cell]);
        let entries =
            inward.sides().map(|side| side as usize).filter(move |entry| inside >> entry & 1 == 0);
        entries.map(move |entry| (entry, needed & !(1 << entry))).filter(|it| it.1 != 0)
    }

    /// Finds the set of `end`, and the size of its cut; or `None` if a root of `train` reaches it.
    fn explore(&mut self, train: usize, end: usize) -> Option<usize> {
        let width = self.instance.world.size().width();
        self.touched
            .drain(..)
            .for_each(|it| (self.cells[it].needed, self.cells[it].inside) = (0, 0));
        self.stack.clear();
        self.cells[end].needed = ITSELF;
        self.touched.push(end);
        self.stack.push(end);
        while let Some(cell) = self.stack.pop() {
            let Cell { needed, free, has_roots, .. } = self.cells[cell];
            if has_roots
                && self.roots[&cell]
                    .iter()
                    .any(|(root, it)| *root <= train && it.free & needed != 0)
            {
                return None;
            }
            for (entry, _) in
                self.open_entries(cell).filter(|&(entry, needed)| free[entry] & needed != 0)
            {
                self.cells[cell].inside |= 1 << entry;
                let before = Side::ALL[entry].across(cell, width);
                if self.cells[before].needed == 0 {
                    self.touched.push(before);
                }
                self.cells[before].needed |= 1 << (entry ^ 2);
                self.stack.push(before);
            }
        }
        Some(self.touched.iter().map(|&cell| self.open_entries(cell).count()).sum())
    }

    /// Takes the least slack from the cut that was last explored.
    fn raise(&mut self, train: usize) -> Option<u32> {
        let least = self.touched.iter().flat_map(|&cell| {
            let Cell { needed, has_roots, .. } = self.cells[cell];
            let entries = self.open_entries(cell).filter_map({
                let choices = &self.choices[cell];
                move |(entry, needed)| choices[entry].least(needed).map(u32::from)
            });
            let roots = has_roots.then(|| &self.roots[&cell]).into_iter().flatten();
            entries.chain(
                roots.filter(|root| root.0 <= train).filter_map(move |root| root.1.least(needed)),
            )
        });
        let amount = least.min()?;
        for &cell in &self.touched {
            for (entry, needed) in self.open_entries(cell) {
                self.choices[cell][entry].pay(needed, amount as u16);
                self.cells[cell].free[entry] = self.choices[cell][entry].free;
            }
            let Cell { needed, has_roots, .. } = self.cells[cell];
            let roots =
                has_roots.then(|| self.roots.get_mut(&cell)).flatten().into_iter().flatten();
            roots.filter(|root| root.0 <= train).for_each(|root| root.1.pay(needed, amount));
        }
        Some(amount)
    }
}

/// The bound when starting a tree costs `share` twentieths of its train's own cost.
pub fn bound(instance: &Instance, share: u32, control: &dyn Control) -> u64 {
    let mut ascent = Ascent::new(instance, share);
    let ends = instance.trains.iter().enumerate().flat_map(|(number, (train, _))| {
        [train.origin, train.destination].map(|end| Reverse((0, number, end.index())))
    });
    let (mut queue, mut total, mut visits) = (ends.collect::<BinaryHeap<_>>(), 0, 0);
    while let Some(Reverse((_, train, end))) = queue.pop() {
        let size = ascent.explore(train, end);
        visits += ascent.touched.len() as u64;
        if visits > MAX_ASCENT_VISITS || control.should_stop() {
            break;
        }
        let Some(size) = size else { continue };
        // A cut that has grown well past the next smallest waits for its turn.
        if queue.peek().is_none_or(|next| 4 * size <= 5 * next.0.0 + 8) {
            let Some(amount) = ascent.raise(train) else { continue };
            total += u64::from(amount);
        }
        queue.push(Reverse((size, train, end)));
    }
    total.div_ceil((SLACK_PER_STEP + share).into())
}
