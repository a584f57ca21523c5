//! Connected components with their totals, under tiles that join and leave.
//!
//! A tile that joins merges its neighbours' networks into the largest. One that leaves starts a breadth-first search
//! from all its neighbours at once, which ends when all but one have met or run out. So both cost about as much as
//! the smaller pieces. All that lasts is in the memory's cells, and is undone with them.
//!
//! Record 0 is that of a tile in no network. Its first two cells head the list of free records, and count the records
//! that have ever been used.

use super::memory::Memory;
use super::program::{Network, NetworkTotal, Program};
use super::tally::Tally;

/// Work space for searches.
#[derive(Default)]
pub struct Networks {
    /// Networks, each with a tile of a record that has changed.
    changed: Vec<(usize, usize)>,
    /// The tiles that a search has found, and by tile one more than the number of the front that found it.
    found: Vec<usize>,
    fronts: Vec<usize>,
    /// By front: one that it has met, or itself; and how many of its tiles are still to be expanded.
    merged: Vec<usize>,
    pending: Vec<usize>,
    /// The tiles that a split has cut off.
    piece: Vec<usize>,
}

/// One network of a program.
struct Editor<'a> {
    program: &'a Program,
    number: usize,
    plan: &'a Network,
    memory: &'a mut Memory,
    scratch: &'a mut Networks,
}

/// Roles are 0, 1 and 2.
fn are_joined(one: f64, other: f64) -> bool {
    one * other >= 2.0
}

impl Networks {
    pub fn new(tiles: usize) -> Self {
        Self { fronts: vec![0; tiles + 1], ..Self::default() }
    }

    fn editor<'a>(
        &'a mut self,
        program: &'a Program,
        memory: &'a mut Memory,
        number: usize,
    ) -> Editor<'a> {
        Editor { program, number, plan: &program.networks[number], memory, scratch: self }
    }

    /// Follows a change to the role of `tile`, which has been written.
    #[inline(never)]
    pub fn change_role(
        &mut self,
        program: &Program,
        memory: &mut Memory,
        number: usize,
        tile: usize,
        old: f64,
    ) {
        let mut editor = self.editor(program, memory, number);
        let new = editor.role(tile);
        // A member that becomes a hub loses no link.
        if new < old {
            editor.leave(tile, old);
        }
        if new != 0.0 {
            editor.join(tile);
        }
    }

    /// The same for one of its terms.
    #[inline(never)]
    pub fn change_term(
        &mut self,
        program: &Program,
        memory: &mut Memory,
        (number, total): (usize, usize),
        tile: usize,
        old: f64,
    ) {
        let mut editor = self.editor(program, memory, number);
        let (label, NetworkTotal { fold, slot, .. }) =
            (editor.label(tile), editor.plan.totals[total]);
        if label != 0 {
            let new = editor.memory.number(tile, slot);
            editor.update(label, total, |tally| tally.replace(fold, old, new));
            editor.touch(tile);
        }
    }

    #[inline(always)]
    pub fn is_settled(&self) -> bool {
        self.changed.is_empty()
    }

    /// Works out the results of the networks that have changed, and queues the tiles that read them.
    #[inline(never)]
    pub fn settle(&mut self, program: &Program, memory: &mut Memory) {
        while let Some((number, tile)) = self.changed.pop() {
            self.editor(program, memory, number).publish(tile);
        }
    }

    fn root(&mut self, mut front: usize) -> usize {
        while self.merged[front] != front {
            self.merged[front] = self.merged[self.merged[front]];
            front = self.merged[front];
        }
        front
    }

    fn forget_fronts(&mut self) {
        self.found.iter().for_each(|&tile| self.fronts[tile] = 0);
    }
}

impl Editor<'_> {
    #[inline(always)]
    fn label(&self, tile: usize) -> u64 {
        self.memory.cells.get(self.memory.cell(tile, self.plan.label))
    }

    #[inline(always)]
    fn role(&self, tile: usize) -> f64 {
        self.memory.number(tile, self.plan.role)
    }

    #[inline(always)]
    fn get(&self, label: u64, place: usize) -> u64 {
        self.memory.cells.get(self.memory.record(self.number, label) + place)
    }

    #[inline(always)]
    fn set(&mut self, label: u64, place: usize, new: u64) -> u64 {
        let old = self.get(label, place);
        if old != new {
            self.memory.cells.set(self.memory.record(self.number, label) + place, new);
        }
        old
    }

    #[inline(always)]
    fn tally_cell(&self, label: u64, total: usize) -> usize {
        self.memory.record(self.number, label) + Network::result(total) + 1
    }

    #[inline(always)]
    fn tally(&self, label: u64, total: usize) -> Tally {
        Tally::from_cells(self.memory.cells.array(self.tally_cell(label, total)))
    }

    #[inline(always)]
    fn update(&mut self, label: u64, total: usize, change: impl FnOnce(&mut Tally)) {
        let first = self.tally_cell(label, total);
        let old = self.memory.cells.array(first);
        let mut tally = Tally::from_cells(old);
        change(&mut tally);
        tally.tidy(self.plan.totals[total].fold);
        for (place, new) in tally.to_cells().into_iter().enumerate() {
            if new != old[place] {
                self.memory.cells.set(first + place, new);
            }
        }
    }

    /// Notes that the network of `tile` has changed.
    #[inline(always)]
    fn touch(&mut self, tile: usize) {
        self.set(self.label(tile), Network::IS_CHANGED, 1);
        self.scratch.changed.push((self.number, tile));
    }

    fn wake(&mut self, tile: usize) {
        let reads =
            self.program.watchers[usize::from(self.memory.parts[tile])] & self.plan.bit != 0;
        self.memory.queue.push_if(tile, reads);
    }

    fn set_term(&mut self, label: u64, term: usize, new: f64) {
        let total = self.plan.terms[term].0;
        let old = f64::from_bits(self.set(label, self.plan.term(term), new.to_bits()));
        if old.to_bits() != new.to_bits() {
            self.memory.totals[total].replace(self.program.totals[total].fold, old, new);
        }
    }

    fn allocate(&mut self) -> u64 {
        let mut label = self.get(0, Network::SIZE);
        if label == 0 {
            label = self.get(0, Network::IS_CHANGED) + 1;
            self.set(0, Network::IS_CHANGED, label);
        } else {
            let next = self.set(label, Network::SIZE, 0);
            self.set(0, Network::SIZE, next);
        }
        for (total, it) in self.plan.totals.iter().enumerate() {
            self.update(label, total, |tally| *tally = Tally::new(it.fold));
        }
        label
    }

    fn free(&mut self, label: u64) {
        for (term, &(total, _)) in self.plan.terms.iter().enumerate() {
            self.set_term(label, term, self.program.totals[total].fold.identity());
        }
        let next = self.set(0, Network::SIZE, label);
        self.set(label, Network::SIZE, next);
    }

    /// Moves `tiles` from one record to another. Either may be 0.
    fn relabel(&mut self, tiles: &[usize], from: u64, to: u64) {
        for &tile in tiles {
            self.memory.cells.set(self.memory.cell(tile, self.plan.label), to);
            if self.plan.bit != 0 {
                self.wake(tile);
            }
        }
        let left = if from == 0 { 0 } else { self.get(from, Network::SIZE) - tiles.len() as u64 };
        for (total, &NetworkTotal { fold, slot, .. }) in self.plan.totals.iter().enumerate() {
            let terms = tiles.iter().map(|&tile| self.memory.number(tile, slot));
            if terms.clone().all(|it| it == fold.identity()) {
                continue;
            }
            let (mut old, mut new) = (self.tally(from, total), self.tally(to, total));
            for term in terms {
                old.remove(fold, term);
                new.add(fold, term);
            }
            for (label, changed, is_kept) in [(from, old, left > 0), (to, new, to != 0)] {
                if is_kept {
                    self.update(label, total, |tally| *tally = changed);
                }
            }
        }
        if to != 0 {
            self.set(to, Network::SIZE, self.get(to, Network::SIZE) + tiles.len() as u64);
        }
        match (from, left) {
            (0, _) => {}
            (_, 0) => self.free(from),
            _ => _ = self.set(from, Network::SIZE, left),
        }
    }

    /// The tiles that have the label of `first`. The caller gives the list back to the scratch.
    fn members(&mut self, first: usize) -> Vec<usize> {
        let (label, mut next) = (self.label(first), 0);
        let size = self.get(label, Network::SIZE) as usize;
        self.scratch.found.clear();
        self.scratch.found.push(first);
        self.scratch.fronts[first] = 1;
        while let Some(&tile) =
            self.scratch.found.get(next).filter(|_| self.scratch.found.len() < size)
        {
            next += 1;
            for there in self.memory.stencil.all_ahead(tile, self.plan.directions.clone()) {
                if self.label(there) == label
                    && std::mem::replace(&mut self.scratch.fronts[there], 1) == 0
                {
                    self.scratch.found.push(there);
                }
            }
        }
        self.memory.work += next * self.plan.directions.len();
        self.scratch.forget_fronts();
        std::mem::take(&mut self.scratch.found)
    }

    fn join(&mut self, tile: usize) {
        let role = self.role(tile);
        let joined = |this: &Self, direction| {
            let there = this.memory.stencil.ahead(tile, direction);
            (there, if are_joined(role, this.role(there)) { this.label(there) } else { 0 })
        };
        let labels =
            self.plan.directions.clone().map(|it| joined(self, it).1).chain([self.label(tile)]);
        let largest =
            labels.filter(|&it| it != 0).max_by_key(|&label| self.get(label, Network::SIZE));
        let label = largest.unwrap_or_else(|| self.allocate());
        for direction in self.plan.directions.clone() {
            let (there, other) = joined(self, direction);
            if other != 0 {
                self.merge(there, label);
            }
        }
        self.merge(tile, label);
        self.touch(tile);
    }

    /// Moves `tile` to a record, with all of its network if it has one.
    #[inline]
    fn merge(&mut self, tile: usize, to: u64) {
        match self.label(tile) {
            from if from == to => {}
            from if from == 0 || self.get(from, Network::SIZE) == 1 => {
                self.relabel(&[tile], from, to)
            }
            from => {
                let members = self.members(tile);
                self.relabel(&members, from, to);
                self.scratch.found = members;
            }
        }
    }

    fn leave(&mut self, tile: usize, role: f64) {
        let label = self.label(tile);
        self.relabel(&[tile], label, 0);
        self.scratch.found.clear();
        for there in self.memory.stencil.all_ahead(tile, self.plan.directions.clone()) {
            if there != tile
                && are_joined(role, self.role(there))
                && self.scratch.fronts[there] == 0
            {
                self.scratch.found.push(there);
                self.scratch.fronts[there] = self.scratch.found.len();
            }
        }
        let fronts = self.scratch.found.len();
        if fronts > 1 {
            self.split(label);
        }
        self.scratch.forget_fronts();
        (0..fronts).for_each(|front| self.touch(self.scratch.found[front]));
    }

    /// Gives a record of its own to each piece of a network but the last. Each piece has some of the tiles `found`.
    fn split(&mut self, label: u64) {
        let (mut open, mut next) = (self.scratch.found.len(), 0);
        self.scratch.merged.clear();
        self.scratch.merged.extend(0..open);
        self.scratch.pending.clear();
        self.scratch.pending.resize(open, 1);
        while open > 1 {
            let tile = self.scratch.found[next];
            let (front, role) = (self.scratch.root(self.scratch.fronts[tile] - 1), self.role(tile));
            next += 1;
            for there in self.memory.stencil.all_ahead(tile, self.plan.directions.clone()) {
                if self.label(there) != label || !are_joined(role, self.role(there)) {
                    continue;
                }
                let scratch = &mut *self.scratch;
                match scratch.fronts[there].checked_sub(1).map(|it| scratch.root(it)) {
                    None => {
                        scratch.fronts[there] = front + 1;
                        scratch.found.push(there);
                        scratch.pending[front] += 1;
                    }
                    Some(other) if other != front => {
                        scratch.merged[other] = front;
                        scratch.pending[front] += scratch.pending[other];
                        open -= 1;
                    }
                    Some(_) => {}
                }
            }
            self.scratch.pending[front] -= 1;
            if self.scratch.pending[front] == 0 && open > 1 {
                open -= 1;
                self.detach(front, label);
            }
        }
        self.memory.work += next * self.plan.directions.len();
    }

    fn detach(&mut self, front: usize, label: u64) {
        let mut piece = std::mem::take(&mut self.scratch.piece);
        piece.clear();
        for place in 0..self.scratch.found.len() {
            let tile = self.scratch.found[place];
            if self.scratch.root(self.scratch.fronts[tile] - 1) == front {
                piece.push(tile);
            }
        }
        let new = self.allocate();
        self.relabel(&piece, label, new);
        self.scratch.piece = piece;
    }

    fn publish(&mut self, tile: usize) {
        let label = self.label(tile);
        if label == 0 || self.set(label, Network::IS_CHANGED, 0) == 0 {
            return;
        }
        let mut is_news = false;
        for (total, &NetworkTotal { fold, slot, is_any }) in self.plan.totals.iter().enumerate() {
            if self.tally(label, total).is_stale() {
                let members = self.members(tile);
                let fresh = Tally::of(fold, members.iter().map(|&it| self.memory.number(it, slot)));
                self.update(label, total, |tally| *tally = fresh);
                self.scratch.found = members;
            }
            let value = self.tally(label, total).value(fold);
            let result = if is_any && value > 0.0 { 1.0 } else { value }.to_bits();
            is_news |= self.set(label, Network::result(total), result) != result;
        }
        if is_news && self.plan.bit != 0 {
            let members = self.members(tile);
            members.iter().for_each(|&it| self.wake(it));
            self.scratch.found = members;
        }
        self.memory.run(self.program, &self.plan.code, tile);
        for (term, &(_, register)) in self.plan.terms.iter().enumerate() {
            self.set_term(label, term, self.memory.registers[register]);
        }
    }
}
