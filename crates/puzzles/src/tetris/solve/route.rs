//! Turns the places that a search chose into steps that the game accepts, none of them blocked.

use crate::tetris::evaluate::board::{Board, FULL, Placement, SKY};
use crate::tetris::format::Record;
use crate::tetris::rules::{HEIGHT, Piece, Pieces, Step, WIDTH};

const POSES: usize = 4 * WIDTH * HEIGHT;

fn fits(board: &Board, piece: Piece) -> bool {
    piece.cells().iter().all(|&(x, y)| {
        let row = board.rows.get((y + SKY as i8) as usize).unwrap_or(&FULL);
        (0..WIDTH as i8).contains(&x) && row >> x & 1 == 0
    })
}

fn pose(piece: Piece) -> usize {
    (piece.y as usize * WIDTH + piece.x as usize) * 4 + usize::from(piece.rotation)
}

/// The fewest steps that bring `start` onto the cells of `goal`, by breadth-first search.
fn steps_between(board: &Board, start: Piece, goal: Piece) -> Option<Vec<Step>> {
    let mut came_by: [Option<(u16, Step)>; POSES] = [None; POSES];
    let (mut queue, mut next) = (vec![start], 0);
    while queue.get(next)?.cells() != goal.cells() {
        for step in Step::ALL {
            let piece = queue[next].after(step);
            let is_new = || piece != start && came_by[pose(piece)].is_none();
            if piece.y <= goal.y && fits(board, piece) && is_new() {
                came_by[pose(piece)] = Some((next as u16, step));
                queue.push(piece);
            }
        }
        next += 1;
    }
    let mut steps = Vec::new();
    while let Some((before, step)) = came_by[pose(queue[next])] {
        steps.push(step);
        next = before.into();
    }
    steps.reverse();
    Some(steps)
}

/// The record of `line`, or `None` if one of its places cannot be reached. A whole game gets its last
/// piece too, which cannot score and so stays where it appears.
pub fn record_of(pieces: &Pieces, line: &[Placement]) -> Option<Record> {
    let (mut record, mut board) = (Record::empty(), Board::EMPTY);
    for (number, (&kind, &place)) in pieces.kinds().iter().zip(line).enumerate() {
        record.push_piece(&steps_between(&board, Piece::spawn(kind, number), place.piece(kind))?);
        board.lock(kind, place);
    }
    if line.is_empty() {
        // The shortest valid record has a step.
        record.push_piece(&[Step::Down; 4]);
    } else if line.len() == pieces.scoring().len() {
        record.push_piece(&[]);
    }
    Some(record)
}
