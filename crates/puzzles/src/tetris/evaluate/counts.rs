//! The value of each number of cells, by dynamic programming over the game without its geometry.
//!
//! It is the recurrence of the upper bound, with two changes. Each choice has a cost, which
//! stands for how hard it is on a real board. And the maximum is soft, since a count with several good
//! ways on is worth more than a count with one.

use crate::tetris::bound::{MAX_CELLS, possible_clears};
use crate::tetris::parameters::value::{
    COUNT_FLOOR, COUNT_FLOOR_STEP, COUNT_TEMPERATURE, CROWDED, CROWDING_PENALTY, TRIPLE_PENALTY,
};
use crate::tetris::rules::{Kind, MULTIPLIER};

/// The tens of a cell count. Its units follow from the piece's number.
pub const TENS: usize = MAX_CELLS / 10 + 1;

/// What it costs, in points, to clear `rows` from a board of `cells`: full boards and triples are hard.
fn cost(cells: usize, rows: usize) -> f32 {
    match rows {
        0 => CROWDING_PENALTY * (cells.saturating_sub(CROWDED) as f32).powi(2),
        3 => TRIPLE_PENALTY,
        _ => 0.0,
    }
}

#[derive(Clone, Copy)]
pub struct Clear {
    /// The pieces between the clear before, or now, and this one.
    pub wait: u8,
    pub rows: u8,
}

/// How things look from one count before one piece.
#[derive(Clone, Copy)]
pub struct Outlook {
    /// The points to come, less those of the best count.
    pub value: f32,
    /// The next two clears on the best way.
    pub clears: [Clear; 2],
}

const END: Outlook = Outlook { value: 0.0, clears: [Clear { wait: u8::MAX, rows: 1 }; 2] };

pub fn cells_at(number: usize, tens: usize) -> usize {
    10 * tens + 4 * number % 10
}

/// One thing that a piece might do.
#[derive(Clone, Copy)]
struct Transition {
    rows: usize,
    /// The tens of the count that it leaves.
    tens: usize,
    value: f32,
}

fn transitions(
    kind: Kind,
    cells: usize,
    next: &[Outlook; TENS],
) -> impl Iterator<Item = Transition> + Clone {
    possible_clears(kind, cells).map(move |rows| {
        let tens = (cells + 4) / 10 - rows;
        let points = ((cells as u32 + 4) * MULTIPLIER[rows]) as f32;
        Transition { rows, tens, value: points - cost(cells, rows) + next[tens].value }
    })
}

/// The outlooks before each of `pieces`, and after the last.
pub fn outlooks(pieces: &[Kind]) -> Vec<[Outlook; TENS]> {
    let mut table = vec![[END; TENS]; pieces.len() + 1];
    for (number, &kind) in pieces.iter().enumerate().rev() {
        let next = &table[number + 1];
        let mut outlooks: [Outlook; TENS] = std::array::from_fn(|tens| {
            let choices = transitions(kind, cells_at(number, tens), next);
            let Some(best) = choices.clone().max_by(|a, b| a.value.total_cmp(&b.value)) else {
                return Outlook { value: f32::MIN, ..END };
            };
            let [first, second] = next[best.tens].clears;
            let total: f32 =
                choices.map(|it| ((it.value - best.value) / COUNT_TEMPERATURE).exp()).sum();
            Outlook {
                value: best.value + COUNT_TEMPERATURE * total.ln(),
                clears: match best.rows as u8 {
                    0 => [Clear { wait: first.wait.saturating_add(1), ..first }, second],
                    rows => [Clear { wait: 0, rows }, first],
                },
            }
        });
        let best = outlooks.iter().map(|outlook| outlook.value).fold(f32::MIN, f32::max);
        // The floor falls with the count, so that a board that is far behind still gains by filling up.
        for (tens, outlook) in outlooks.iter_mut().enumerate() {
            let floor = COUNT_FLOOR - COUNT_FLOOR_STEP * (TENS - 1 - tens) as f32;
            outlook.value = (outlook.value - best).max(floor);
        }
        table[number] = outlooks;
    }
    table
}
