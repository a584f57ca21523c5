//! The codes of Talonius's planner of 2012: seven bits for each slot, in one number in base 36.

use num_bigint::BigUint;

use super::{CodeError, Reading, Warning};
use crate::ic2::rules::Part;
use crate::ic2::rules::design::{COLUMNS, ROWS};

/// Real codes have more bits after the slots, and are this long at least.
const USUAL_LENGTH: usize = 73;

/// Talonius's number for a part, and the planner's id.
#[rustfmt::skip]
const IDS: [(u8, u8); 33] = [
    (0, 0), (1, 1), (2, 2), (3, 3), (5, 7), (6, 8), (7, 9), (8, 11), (9, 13), (10, 10), (11, 12),
    (12, 24), (13, 25), (14, 17), (15, 19), (16, 20), (17, 18), (18, 21), (19, 22), (20, 23), (21, 14),
    (22, 15), (23, 16), (32, 26), (33, 27), (34, 28), (38, 35), (39, 29), (40, 30), (41, 31), (42, 32),
    (43, 33), (44, 34),
];
/// Its parts that today's game lacks: isotope and heating cells, and plutonium.
const RETIRED: [u8; 5] = [4, 24, 35, 36, 37];
/// More numbers than this that were never parts are taken as proof of damage.
const MOST_STRAYS: usize = 4;

pub fn read(text: &str) -> Result<Reading, CodeError> {
    let number = BigUint::parse_bytes(text.as_bytes(), 36).ok_or(CodeError::Missing)?;
    let mut bits = (0..).map(|bit| u32::from(number.bit(bit)));
    let mut take =
        |count: usize| bits.by_ref().take(count).zip(0..).map(|(bit, at)| bit << at).sum::<u32>();
    let mut reading = Reading::new();
    reading.design.hull_heat = 100 * take(10);
    let mut strays = 0;
    for (column, row) in (0..COLUMNS).rev().flat_map(|x| (0..ROWS).rev().map(move |y| (x, y))) {
        // A value above 64 is the size of a stack, and the part follows it.
        let value = Some(take(7)).filter(|&value| value <= 64).unwrap_or_else(|| take(7)) as u8;
        match IDS.iter().find(|pair| pair.0 == value).and_then(|pair| Part::from_id(pair.1)) {
            Some(part) => reading.design.layout.0[row][column] = part,
            None => {
                strays += usize::from(!RETIRED.contains(&value));
                reading.warnings.push(Warning::NoEquivalent { row, column, value });
            }
        }
    }
    if strays > MOST_STRAYS {
        return Err(CodeError::Damaged("many of its slots hold no part of Talonius's planner"));
    }
    reading.warnings.extend((text.len() < USUAL_LENGTH).then_some(Warning::Short));
    Ok(reading)
}
