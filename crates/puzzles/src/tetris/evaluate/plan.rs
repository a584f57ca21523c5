//! When to clear: the game without its geometry, solved backwards for the sequence in use.
//!
//! It is the recurrence of the upper bound, with two changes. Each choice has a cost, which
//! stands for how hard it is on a real board. And the maximum is soft, since a count with several good
//! ways on is worth more than a count with one.

use crate::tetris::bound::{MAX_CELLS, possible_clears};
use crate::tetris::rules::{Kind, MULTIPLIER};

/// The tens of a cell count. Its units follow from the piece's number.
pub const TENS: usize = MAX_CELLS / 10 + 1;
/// In points.
const SOFTNESS: f32 = 80.0;
/// The worth of a count from which every way leads out of the top.
const HOPELESS: f32 = -3000.0;

/// What it costs, in points, to clear `rows` from a board of `cells`: full boards and triples are hard.
fn cost(cells: usize, rows: usize) -> f32 {
    match rows {
        0 => 0.5 * (cells.saturating_sub(146) as f32).powi(2),
        3 => 80.0,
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
    pub worth: f32,
    /// The next two clears on the best way.
    pub clears: [Clear; 2],
}

const END: Outlook = Outlook { worth: 0.0, clears: [Clear { wait: u8::MAX, rows: 1 }; 2] };

pub fn cells_at(number: usize, tens: usize) -> usize {
    10 * tens + 4 * number % 10
}

/// One thing that a piece might do.
#[derive(Clone, Copy)]
struct Way {
    rows: usize,
    /// The tens of the count that it leaves.
    tens: usize,
    worth: f32,
}

fn ways(kind: Kind, cells: usize, next: &[Outlook; TENS]) -> impl Iterator<Item = Way> + Clone {
    possible_clears(kind, cells).map(move |rows| {
        let tens = (cells + 4) / 10 - rows;
        let points = ((cells as u32 + 4) * MULTIPLIER[rows]) as f32;
        Way { rows, tens, worth: points - cost(cells, rows) + next[tens].worth }
    })
}

/// The outlooks before each of `pieces`, and after the last.
pub fn plan(pieces: &[Kind]) -> Vec<[Outlook; TENS]> {
    let mut plan = vec![[END; TENS]; pieces.len() + 1];
    for (number, &kind) in pieces.iter().enumerate().rev() {
        let next = &plan[number + 1];
        let mut outlooks: [Outlook; TENS] = std::array::from_fn(|tens| {
            let ways = ways(kind, cells_at(number, tens), next);
            let Some(best) = ways.clone().max_by(|a, b| a.worth.total_cmp(&b.worth)) else {
                return Outlook { worth: f32::MIN, ..END };
            };
            let [first, second] = next[best.tens].clears;
            let total: f32 = ways.map(|way| ((way.worth - best.worth) / SOFTNESS).exp()).sum();
            Outlook {
                worth: best.worth + SOFTNESS * total.ln(),
                clears: match best.rows as u8 {
                    0 => [Clear { wait: first.wait.saturating_add(1), ..first }, second],
                    rows => [Clear { wait: 0, rows }, first],
                },
            }
        });
        let best = outlooks.iter().map(|outlook| outlook.worth).fold(f32::MIN, f32::max);
        // An empty board is far behind a full one, but it is not lost.
        for (tens, outlook) in outlooks.iter_mut().enumerate() {
            let floor = HOPELESS - 1000.0 * (TENS - 1 - tens) as f32;
            outlook.worth = (outlook.worth - best).max(floor);
        }
        plan[number] = outlooks;
    }
    plan
}
