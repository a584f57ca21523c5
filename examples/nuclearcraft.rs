//! The fission reactor of NuclearCraft 1.12.2, with passive coolers. `docs/new-puzzle.md` walks through this file.
//! The rules and numbers are those of the mod (tomdodd4598/NuclearCraft) and of two packs.
//!
//!     cargo run --release --example nuclearcraft -- [7x7x7 [POWER HEAT [default|e2e|po3 [power|cells [SECONDS]]]]]

use std::error::Error;
use std::time::Duration;

use gridsmith_layout::run::Budget;
use gridsmith_layout::{Layouts, LocalRules, View};

const AIR: u8 = b'.';
const CELL: u8 = b'C';
const MODERATOR: u8 = b'M';
const PACKS: [&str; 3] = ["default", "e2e", "po3"];

/// Each cooler's symbol, and the heat that it takes away in each pack.
const COOLERS: [(u8, [f64; 3]); 15] = [
    (b'w', [60.0, 20.0, 40.0]),    // water
    (b'r', [90.0, 80.0, 160.0]),   // redstone
    (b'q', [90.0, 80.0, 160.0]),   // quartz
    (b'g', [120.0, 120.0, 240.0]), // gold
    (b's', [130.0, 120.0, 240.0]), // glowstone
    (b'l', [120.0, 100.0, 200.0]), // lapis
    (b'd', [150.0, 120.0, 240.0]), // diamond
    (b'h', [140.0, 120.0, 240.0]), // helium
    (b'e', [120.0, 140.0, 280.0]), // enderium
    (b'c', [160.0, 140.0, 800.0]), // cryotheum
    (b'i', [80.0, 60.0, 120.0]),   // iron
    (b'm', [160.0, 140.0, 280.0]), // emerald
    (b'o', [80.0, 60.0, 120.0]),   // copper
    (b't', [120.0, 80.0, 160.0]),  // tin
    (b'a', [110.0, 100.0, 200.0]), // magnesium
];

pub(crate) struct Fission {
    fuel_power: f64,
    fuel_heat: f64,
    /// By symbol.
    cooling: [f64; 256],
}

impl Fission {
    pub(crate) fn new(fuel_power: f64, fuel_heat: f64, pack: usize) -> Self {
        let mut cooling = [0.0; 256];
        COOLERS.iter().for_each(|(symbol, rates)| cooling[usize::from(*symbol)] = rates[pack]);
        Self { fuel_power, fuel_heat, cooling }
    }
}

impl LocalRules for Fission {
    type Part = u8;
    /// Whether the block works.
    type Value = bool;
    /// The power, the heat less the cooling, and the cells.
    type Totals = [f64; 3];

    fn parts(&self) -> Vec<u8> {
        [AIR, CELL, MODERATOR].into_iter().chain(COOLERS.map(|cooler| cooler.0)).collect()
    }

    /// A cell sees another through at most four moderators.
    fn sight(&self) -> usize {
        5
    }

    fn evaluate(&self, block: &View<Self>) -> (bool, [f64; 3]) {
        let sides = block.sides();
        let count = |part| sides.iter().filter(|side| side.is(part)).count();
        if block.part() == CELL {
            let is_link =
                |&side: &usize| block.line(side).find(|&it| it != MODERATOR) == Some(CELL);
            let (m, k) = (1.0 + (0..6).filter(is_link).count() as f64, count(MODERATOR) as f64);
            let heat = self.fuel_heat * (m * (m + 1.0) / 2.0 + m * k / 3.0);
            return (true, [self.fuel_power * m * (1.0 + k / 6.0), heat, 1.0]);
        }
        let works_on = |side: usize, part| sides[side].is(part) && sides[side].value();
        let working = |part| (0..6).filter(|&side| works_on(side, part)).count();
        let is_casing = |side: usize| sides[side].part().is_none();
        let has_casing = || (0..6).any(is_casing);
        let works = match block.part() {
            MODERATOR | b'r' => count(CELL) > 0,
            b'w' => count(CELL) > 0 || working(MODERATOR) > 0,
            b'q' => working(MODERATOR) > 0,
            b'g' => working(b'w') > 0 && working(b'r') > 0,
            b's' => working(MODERATOR) >= 2,
            b'l' => count(CELL) > 0 && has_casing(),
            b'd' => working(b'w') > 0 && working(b'q') > 0,
            b'h' => has_casing() && working(b'r') == 1,
            b'e' => (0..3).all(|axis| is_casing(2 * axis) != is_casing(2 * axis + 1)),
            b'c' => count(CELL) >= 2,
            b'i' => working(b'g') > 0,
            b'm' => count(CELL) > 0 && working(MODERATOR) > 0,
            b'o' => working(b's') > 0,
            b't' => (0..3).any(|axis| works_on(2 * axis, b'l') && works_on(2 * axis + 1, b'l')),
            b'a' => has_casing() && working(MODERATOR) > 0,
            _ => false,
        };
        (works, [0.0, -self.cooling[usize::from(block.part())] * f64::from(works), 0.0])
    }
}

/// The reactors of a size that do not overheat. Heat comes in thirds, so its sum is allowed some rounding.
pub(crate) fn reactors(size: [usize; 3], rules: Fission) -> Layouts<Fission> {
    Layouts::new(size, rules).subject_to(|[_, net_heat, _]| net_heat - 1e-6)
}

pub(crate) fn main() -> Result<(), Box<dyn Error>> {
    let argument = |place, usual: &str| std::env::args().nth(place).unwrap_or(usual.into());
    let size = argument(1, "7x7x7").split('x').map(str::parse).collect::<Result<Vec<_>, _>>()?;
    let size = size.try_into().map_err(|_| "a size has three numbers, as in 7x7x7")?;
    let pack = PACKS.iter().position(|&it| it == argument(4, "default")).ok_or("no such pack")?;
    let rules = Fission::new(argument(2, "120").parse()?, argument(3, "50").parse()?, pack);
    let is_breeder = argument(5, "power") == "cells";
    let budget = Budget::time(Duration::try_from_secs_f64(argument(6, "3").parse()?)?);

    let best = reactors(size, rules)
        .maximise(move |[power, _, cells]| if is_breeder { cells } else { power })
        .solve(&budget)?;

    let [power, net_heat, cells] = best.totals;
    println!("{}\n", best.layout.map(|&symbol| char::from(symbol)));
    println!(
        "{power:.0} RF/t from {cells} cells, with {:.0} H/t of cooling to spare",
        net_heat.abs()
    );
    Ok(())
}
