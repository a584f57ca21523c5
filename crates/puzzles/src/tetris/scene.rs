//! A game as a picture.

use super::referee::Report;
use super::rules::Kind;
use crate::scene::{Colour, Scene, Square};

const EMPTY: Colour = Colour(0x26, 0x2a, 0x33);

fn colour(kind: Kind) -> Colour {
    match kind {
        Kind::I => Colour(0x4f, 0xd6, 0xe8),
        Kind::L => Colour(0xf5, 0xa2, 0x42),
        Kind::J => Colour(0x6f, 0x9b, 0xf5),
        Kind::T => Colour(0xc0, 0x84, 0xf0),
        Kind::O => Colour(0xf2, 0xdc, 0x55),
        Kind::S => Colour(0x74, 0xd6, 0x72),
        Kind::Z => Colour(0xf2, 0x73, 0x73),
    }
}

/// The board, with each cell in its piece's colour and the piece in play lettered. It has no captions.
pub fn scene(report: &Report) -> Scene {
    let square = |cell: &Option<Kind>| {
        cell.map_or(Square::ground(EMPTY, '.'), |kind| Square::ground(colour(kind), '#'))
    };
    let mut rows: Vec<Vec<Square>> =
        report.board.iter().map(|row| row.iter().map(square).collect()).collect();
    if let Some(piece) = report.piece {
        for (x, y) in piece.cells().into_iter().filter(|&(_, y)| y >= 0) {
            rows[y as usize][x as usize] =
                Square::lettered(colour(piece.kind()), piece.kind().letter());
        }
    }
    Scene::new(rows)
}
