//! Runs a piece of code on a tile.

use super::memory::Memory;
use super::program::{Code, Field, Gather, Index, Network, Operation, Program};
use super::tally::{Fold, Tally};

impl Memory {
    #[inline(always)]
    pub fn run(&mut self, program: &Program, code: &Code, tile: usize) {
        for &(result, operation) in code {
            let get = |register: Index| self.registers[register as usize];
            self.registers[result as usize] = match operation {
                Operation::Add(a, b) => get(a) + get(b),
                Operation::Subtract(a, b) => get(a) - get(b),
                Operation::Multiply(a, b) => get(a) * get(b),
                Operation::Divide(a, b) => get(a) / get(b),
                Operation::Min(a, b) => get(a).min(get(b)),
                Operation::Max(a, b) => get(a).max(get(b)),
                Operation::Equal(a, b) => f64::from(get(a) == get(b)),
                Operation::Unequal(a, b) => f64::from(get(a) != get(b)),
                Operation::Less(a, b) => f64::from(get(a) < get(b)),
                Operation::AtMost(a, b) => f64::from(get(a) <= get(b)),
                Operation::Unary(operator, a) => operator.apply(get(a)),
                Operation::Binary(operator, a, b) => operator.apply(get(a), get(b)),
                Operation::Select(test, _, _) if get(test).is_nan() => f64::NAN,
                Operation::Select(test, a, b) => get(if get(test) != 0.0 { a } else { b }),
                Operation::Otherwise(a, b) => get(if get(a).is_nan() { b } else { a }),
                Operation::Position(axis) => self.position(tile, axis as usize),
                Operation::Terrain => self.terrain[tile].into(),
                Operation::Fold(fold, list) => self.fold(fold, &program.lists[list as usize]),
                Operation::Counter(field) => {
                    let Field { word, shift, mask, bias, unit } = program.fields[field as usize];
                    let count = (self.cells.get(self.cell(tile, word)) >> shift & mask) as i64;
                    count.wrapping_sub(bias) as f64 * unit
                }
                Operation::Gather(gather) => self.gather(&program.gathers[gather as usize], tile),
                Operation::Network(network, total) => {
                    let label =
                        self.cells.get(self.cell(tile, program.networks[network as usize].label));
                    self.cells.number(
                        self.record(network as usize, label) + Network::result(total as usize),
                    )
                }
                Operation::Total(total) => self.total(program, total as usize),
                Operation::Published(total) => self.cells.number(self.published + total as usize),
            };
        }
    }

    #[inline(always)]
    pub fn total(&self, program: &Program, total: usize) -> f64 {
        let fold = program.totals[total].fold;
        self.totals[total].value(fold) * if fold == Fold::Sum { self.copies } else { 1.0 }
    }

    #[inline(never)]
    fn position(&self, tile: usize, axis: usize) -> f64 {
        let size = self.stencil.size();
        size.tile_at(tile).map_or(0.0, |it| size.position(it)[axis] as f64)
    }

    #[inline(never)]
    fn fold(&self, fold: Fold, registers: &[usize]) -> f64 {
        fold.over(registers.iter().map(|&it| self.registers[it]))
    }

    #[inline(never)]
    fn gather(&self, gather: &Gather, tile: usize) -> f64 {
        if gather.is_exact {
            let mut sum = 0.0;
            self.visit(gather, tile, |term| sum += term);
            return sum;
        }
        let mut tally = Tally::new(gather.fold);
        self.visit(gather, tile, |term| tally.add(gather.fold, term));
        tally.value(gather.fold)
    }

    /// Gives each term to `add`, and NaN too if a line meets a test that has no value.
    #[inline(always)]
    fn visit(&self, gather: &Gather, tile: usize, mut add: impl FnMut(f64)) {
        let (through, steps) = gather.line.unwrap_or((0, 1));
        for (direction, &slot) in (gather.first_direction..).zip(&gather.slots) {
            let mut there = tile;
            for step in 1.. {
                there = self.stencil.ahead(there, direction);
                add(self.number(there, slot));
                if step == steps || there == self.tiles() {
                    break;
                }
                match self.number(there, through) {
                    0.0 => break,
                    passes if passes.is_nan() => return add(passes),
                    _ => {}
                }
            }
        }
    }
}
