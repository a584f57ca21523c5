//! One layout under a program, kept up to date by change propagation.
//!
//! A tile is evaluated when its part changes, or something that its routine reads. Each result that differs from the
//! last one then has its effect on other tiles. No value depends on itself, so this settles, and in any order.

use std::fmt;

use gridsmith_layout::{Edit, LayoutError, Score, Space};

use super::memory::{Cells, Memory, Queue};
use super::networks::Networks;
use super::program::{Effect, Network, Program, Watch};
use super::tally::Tally;
use crate::game::rules::site::Ground;

/// One thread's work space for a [`Problem`](crate::game::Problem) as an evaluator. It allocates nothing once it is warm.
pub struct State {
    memory: Memory,
    networks: Networks,
    /// The cells before any tile has been evaluated.
    blank: Vec<u64>,
    /// The totals as of the last edits that were kept.
    kept: Vec<Tally>,
}

impl fmt::Debug for State {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("State").finish_non_exhaustive()
    }
}

impl State {
    /// One period of a pattern has no terrain.
    pub(in crate::game) fn new(
        program: &Program,
        space: &Space,
        ground: &[Ground],
    ) -> Result<Self, LayoutError> {
        let (tiles, row) = (space.size().volume(), program.effects.len());
        let parts =
            space.size().tiles().map(|it| if space.is_blocked(it) { program.blocked() } else { 0 });
        let terrain = |ground: &Ground| if let Ground::Terrain(it) = ground { it + 1 } else { 0 };
        let mut end = (tiles + 1) * row;
        let records = |network: &Network| {
            let (first, length) = (end, network.record_length());
            end += (tiles + 1) * length;
            (first, length)
        };
        let records = program.networks.iter().map(records).collect();
        let mut memory = Memory {
            stencil: space.stencil(&program.offsets)?,
            parts: parts.chain([program.outside()]).map(|it| it as u8).collect(),
            terrain: if space.torus().is_some() {
                vec![0; tiles]
            } else {
                ground.iter().map(terrain).collect()
            },
            records,
            published: end,
            cells: Cells::new(Vec::new()),
            row,
            registers: program.registers.clone(),
            totals: Vec::new(),
            copies: space.copies(),
            queue: Queue::new(tiles),
            work: 0,
        };
        let blank = blank(program, &memory, end + program.totals.len());
        memory.cells = Cells::new(blank.clone());
        Ok(Self { memory, networks: Networks::new(tiles), blank, kept: Vec::new() })
    }

    /// About how many steps it has taken.
    #[inline(always)]
    pub(in crate::game) fn work(&self) -> usize {
        self.memory.work
    }

    #[inline(always)]
    pub(in crate::game) fn reset_work(&mut self) {
        self.memory.work = 0;
    }

    pub(in crate::game) fn load(&mut self, program: &Program, layout: &[u8]) -> Score {
        let memory = &mut self.memory;
        memory.cells.reset(&self.blank);
        memory.totals = program.totals.iter().map(|it| Tally::new(it.fold)).collect();
        (0..program.totals.len()).for_each(|total| self.recount(program, total));
        let memory = &mut self.memory;
        for (tile, &part) in layout.iter().enumerate() {
            if usize::from(memory.parts[tile]) != program.blocked() {
                memory.parts[tile] = part;
                memory.queue.push_if(tile, true);
            }
        }
        self.propagate::<false>(program);
        let score = self.score(program);
        self.kept.clone_from(&self.memory.totals);
        self.keep(program);
        score
    }

    #[inline]
    pub(in crate::game) fn edit(&mut self, program: &Program, edits: &[Edit]) -> Score {
        for &Edit { tile, new, .. } in edits {
            self.memory.parts[tile.index()] = new;
            self.memory.queue.push_if(tile.index(), true);
        }
        for &Edit { tile, old, new } in edits {
            let writes = &program.routines[usize::from(new)].writes;
            for &slot in program.routines[usize::from(old)].slots.iter().filter(|&&it| !writes[it])
            {
                self.write(program, tile.index(), slot, 0);
            }
        }
        self.propagate::<true>(program);
        self.score(program)
    }

    #[inline]
    pub(in crate::game) fn undo(&mut self, edits: &[Edit]) {
        edits.iter().for_each(|it| self.memory.parts[it.tile.index()] = it.old);
        self.memory.cells.undo();
        self.memory.totals.copy_from_slice(&self.kept);
    }

    #[inline]
    pub(in crate::game) fn keep(&mut self, program: &Program) {
        self.memory.cells.keep();
        self.memory
            .totals
            .iter_mut()
            .zip(&program.totals)
            .for_each(|(tally, it)| tally.tidy(it.fold));
        self.kept.copy_from_slice(&self.memory.totals);
    }

    /// Whether the last edits have changed any total but those that only count parts or add up their prices.
    pub(in crate::game) fn has_had_effect(&self, program: &Program) -> bool {
        let pairs = self.memory.totals.iter().zip(&self.kept).zip(&program.totals);
        pairs
            .filter(|it| !it.1.is_inventory)
            .any(|((new, old), it)| new.value(it.fold) != old.value(it.fold))
    }

    #[inline(always)]
    fn propagate<const CAN_UNDO: bool>(&mut self, program: &Program) {
        loop {
            while let Some(tile) = self.memory.queue.pop() {
                self.evaluate(program, tile);
                if !CAN_UNDO {
                    self.memory.cells.keep();
                }
            }
            if !self.networks.is_settled() {
                self.networks.settle(program, &mut self.memory);
            } else if program.published.is_empty() || !self.publish(program) {
                return;
            }
        }
    }

    /// Says whether any total that tiles read has changed, and if so queues all those tiles.
    #[inline(never)]
    fn publish(&mut self, program: &Program) -> bool {
        let mut has_changed = false;
        for &total in &program.published {
            if self.memory.totals[total].is_stale() {
                self.recount(program, total);
            }
            let memory = &mut self.memory;
            let new = memory.total(program, total).to_bits();
            has_changed |= memory.cells.set(memory.published + total, new) != new;
        }
        if has_changed {
            let memory = &mut self.memory;
            memory.work += memory.tiles();
            for tile in 0..memory.tiles() {
                memory
                    .queue
                    .push_if(tile, program.routines[usize::from(memory.parts[tile])].reads_totals);
            }
        }
        has_changed
    }

    #[inline(always)]
    fn evaluate(&mut self, program: &Program, tile: usize) {
        let routine = &program.routines[usize::from(self.memory.parts[tile])];
        self.memory.work += routine.work;
        self.memory.run(program, &routine.code, tile);
        for push in &routine.pushes {
            let amounts = push.addends.iter().map(|it| {
                (((self.memory.registers[it.register] * it.scale) as i64) << it.shift) as u64
            });
            self.write(program, tile, push.slot, amounts.fold(push.constant, u64::wrapping_add));
        }
        for &(slot, register) in &routine.outputs {
            self.write(program, tile, slot, self.memory.registers[register].to_bits());
        }
    }

    #[inline(always)]
    fn write(&mut self, program: &Program, tile: usize, slot: usize, new: u64) {
        let memory = &mut self.memory;
        let cell = memory.cell(tile, slot);
        if memory.cells.get(cell) == new {
            return;
        }
        let old = memory.cells.set(cell, new);
        match &program.effects[slot] {
            Effect::None => {}
            Effect::Push { word, directions } => {
                let (change, readers) = (new.wrapping_sub(old), &program.readers[*word]);
                memory.work += directions.len();
                for there in memory.stencil.all_ahead(tile, directions.clone()) {
                    let cell = there * memory.row + word;
                    let after = memory.cells.get(cell).wrapping_add(change);
                    let flipped = memory.cells.set(cell, after) ^ after;
                    memory
                        .queue
                        .push_if(there, flipped & readers[usize::from(memory.parts[there])] != 0);
                }
            }
            Effect::Layer(watches) => watches.iter().for_each(|it| wake(program, memory, it, tile)),
            Effect::Total(total, fold) => {
                memory.totals[*total].replace(*fold, f64::from_bits(old), f64::from_bits(new));
            }
            Effect::Role(network) => {
                self.networks.change_role(program, memory, *network, tile, f64::from_bits(old))
            }
            &Effect::NetworkTerm(network, total) => {
                self.networks.change_term(
                    program,
                    memory,
                    (network, total),
                    tile,
                    f64::from_bits(old),
                );
            }
        }
    }

    #[inline(always)]
    fn score(&mut self, program: &Program) -> Score {
        for total in 0..self.memory.totals.len() {
            if self.memory.totals[total].is_stale() {
                self.recount(program, total);
            }
        }
        self.memory.run(program, &program.score, 0);
        let registers = &self.memory.registers;
        let violations = program.violations.iter().enumerate();
        violations.fold(Score::new(registers[program.value]), |score, (number, &register)| {
            score.with_violation(number, registers[register])
        })
    }

    #[cold]
    fn recount(&mut self, program: &Program, total: usize) {
        let (memory, plan) = (&mut self.memory, program.totals[total]);
        let term = |index: usize| match plan.network {
            Some(network) => {
                memory.cells.number(memory.record(network, index as u64 + 1) + plan.place)
            }
            None => memory.number(index, plan.place),
        };
        memory.totals[total] = Tally::of(plan.fold, (0..memory.tiles()).map(term));
        memory.work += memory.tiles();
    }
}

/// Queues the tiles that may have gathered from `tile`. One whose line no longer gets here is queued by what stops it.
#[inline(always)]
fn wake(program: &Program, memory: &mut Memory, watch: &Watch, tile: usize) {
    let (through, steps) = watch.line.unwrap_or((0, 1));
    memory.work += watch.directions.len();
    for direction in watch.directions.clone() {
        let mut there = tile;
        for step in 1.. {
            there = memory.stencil.behind(there, direction);
            memory.queue.push_if(
                there,
                program.watchers[usize::from(memory.parts[there])] & watch.bit != 0,
            );
            if step == steps || there == memory.tiles() || memory.number(there, through) == 0.0 {
                break;
            }
        }
    }
}

/// The cells before any tile is evaluated. They have all that comes from blocked tiles and from beyond the edge.
fn blank(program: &Program, memory: &Memory, length: usize) -> Vec<u64> {
    let mut cells = vec![0; length];
    let mut add = |cell: usize, amount: u64| cells[cell] = amount.wrapping_add(cells[cell]);
    for (tile, &part) in memory.parts.iter().enumerate() {
        if usize::from(part) >= program.outside() {
            for &(slot, register) in &program.routines[usize::from(part)].outputs {
                add(memory.cell(tile, slot), program.registers[register].to_bits());
            }
            continue;
        }
        program
            .fields
            .iter()
            .for_each(|it| add(memory.cell(tile, it.word), (it.bias as u64) << it.shift));
        for source in [program.outside(), program.blocked()] {
            for push in &program.routines[source].pushes {
                let Effect::Push { word, directions } = &program.effects[push.slot] else {
                    continue;
                };
                let all = memory.stencil.all_behind(tile, directions.clone());
                let count = all.filter(|&it| usize::from(memory.parts[it]) == source).count();
                add(memory.cell(tile, *word), push.constant.wrapping_mul(count as u64));
            }
        }
    }
    for (number, network) in program.networks.iter().enumerate() {
        for (total, it) in network.totals.iter().enumerate() {
            add(memory.record(number, 0) + Network::result(total), it.fold.over([]).to_bits());
        }
        for total in network.terms.iter().map(|it| program.totals[it.0]) {
            let labels = 1..=memory.tiles() as u64;
            labels.for_each(|it| {
                add(memory.record(number, it) + total.place, total.fold.identity().to_bits())
            });
        }
    }
    cells
}
