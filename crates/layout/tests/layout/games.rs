//! Small games to search.

use gridsmith_layout::grid::{Layer3, Offset3};
use gridsmith_layout::{Layouts, LocalRules, Options, View};

/// Cane `c` grows beside water `w`. A stone `s` does nothing.
pub struct Farm;

impl LocalRules for Farm {
    type Part = char;
    type Value = ();
    type Totals = [f64; 1];

    fn parts(&self) -> Vec<char> {
        vec!['.', 'w', 'c', 's']
    }

    fn evaluate(&self, tile: &View<Self>) -> ((), [f64; 1]) {
        ((), [f64::from(tile.part() == 'c' && tile.sides().iter().any(|side| side.is('w')))])
    }
}

/// Uses every way of looking. A source `S` is stronger for each other that it sees through glass `g`, and makes heat.
/// A relay `r` has the strength of the sources beside it, a dish `d` gathers that of the relays at its offsets, and a
/// fan `f` cools if it is beside a dish that has any.
pub struct Works {
    /// What the power is counted in.
    pub unit: f64,
}

impl LocalRules for Works {
    type Part = char;
    type Value = u32;
    /// The power, and the heat less the cooling.
    type Totals = [f64; 2];

    fn parts(&self) -> Vec<char> {
        vec!['.', 'S', 'g', 'r', 'd', 'f']
    }

    fn sight(&self) -> usize {
        11
    }

    fn offsets(&self) -> Vec<Offset3> {
        vec![[2, 0, 0], [-1, 1, 0], [0, -2, 1], [1, 1, 0]]
    }

    fn evaluate(&self, tile: &View<Self>) -> (u32, [f64; 2]) {
        let beside = |part| tile.sides().iter().filter(|it| it.is(part)).map(|it| it.value()).sum();
        match tile.part() {
            'S' => {
                let sees = |&side: &usize| tile.line(side).find(|&it| it != 'g') == Some('S');
                let strength = 1 + (0..6).filter(sees).count() as u32;
                (strength, [self.unit * f64::from(strength), f64::from(strength * strength)])
            }
            'r' => (beside('S'), [0.0; 2]),
            'd' => {
                let gathered = tile.around().filter(|it| it.is('r')).map(|it| it.value()).sum();
                (gathered, [self.unit * f64::from(gathered) / 4.0, 0.0])
            }
            'f' => (0, [0.0, -5.0 * f64::from(beside('d') > 0)]),
            _ => (0, [0.0; 2]),
        }
    }
}

pub fn options() -> Options {
    Options::default().with_population(2)
}

pub fn farm(width: usize, height: usize) -> Layouts<Farm> {
    Layouts::new([width, height, 1], Farm).with_options(options())
}

pub fn works(size: [usize; 3], unit: f64) -> Layouts<Works> {
    Layouts::new(size, Works { unit }).subject_to(|[_, heat]| heat).with_options(options())
}

pub fn count(layout: &Layer3<char>, part: char) -> usize {
    layout.values().iter().filter(|&&it| it == part).count()
}
