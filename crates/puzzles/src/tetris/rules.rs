//! The board, the pieces and their order, as in Tencent's game.

use std::fmt;

use gridsmith_run::Random;
use serde::{Deserialize, Serialize};

/// The board's columns; `x` runs from the left.
pub const WIDTH: usize = 10;
/// The board's rows; `y` runs from the top.
pub const HEIGHT: usize = 20;
/// The most pieces that a sequence may have. A search takes most of a second to set up for as many.
pub const MAX_PIECES: usize = 200_000;
/// The most steps that a record may give one piece.
pub(crate) const MAX_STEPS: u32 = 100;
/// A clear scores the cells on the board times this, by its number of rows.
pub(crate) const MULTIPLIER: [u32; 5] = [0, 1, 3, 6, 10];

/// One of the seven tetrominoes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each is the letter that it looks like")]
pub enum Kind {
    I,
    L,
    J,
    T,
    O,
    S,
    Z,
}

/// For each kind and rotation, the three cells beside the centre, as `(dx, dy)`.
#[rustfmt::skip]
const ARMS: [[[(i8, i8); 3]; 4]; 7] = [
    [[(0,-2), (0,-1), (0,1)],   [(-1,0), (1,0), (2,0)],    [(0,-2), (0,-1), (0,1)],  [(-1,0), (1,0), (2,0)]],
    [[(0,-2), (0,-1), (1,0)],   [(1,0), (2,0), (0,1)],     [(-1,0), (0,1), (0,2)],   [(0,-1), (-2,0), (-1,0)]],
    [[(0,-2), (0,-1), (-1,0)],  [(0,-1), (1,0), (2,0)],    [(1,0), (0,1), (0,2)],    [(-2,0), (-1,0), (0,1)]],
    [[(-1,0), (1,0), (0,1)],    [(0,-1), (-1,0), (0,1)],   [(0,-1), (-1,0), (1,0)],  [(0,-1), (1,0), (0,1)]],
    [[(0,-1), (1,-1), (1,0)],   [(0,-1), (1,-1), (1,0)],   [(0,-1), (1,-1), (1,0)],  [(0,-1), (1,-1), (1,0)]],
    [[(0,-1), (1,-1), (-1,0)],  [(-1,-1), (-1,0), (0,1)],  [(0,-1), (1,-1), (-1,0)], [(-1,-1), (-1,0), (0,1)]],
    [[(-1,-1), (0,-1), (1,0)],  [(0,-1), (-1,0), (-1,1)],  [(-1,-1), (0,-1), (1,0)], [(0,-1), (-1,0), (-1,1)]],
];

impl Kind {
    /// All seven, in the game's order.
    pub const ALL: [Self; 7] = [Self::I, Self::L, Self::J, Self::T, Self::O, Self::S, Self::Z];

    /// Its capital letter.
    pub fn letter(self) -> char {
        b"ILJTOSZ"[self as usize].into()
    }

    /// The kind with this letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.letter() == letter.to_ascii_uppercase())
    }

    /// The most rows that it can clear.
    pub(crate) fn tallest(self) -> usize {
        match self {
            Self::I => 4,
            Self::O => 2,
            _ => 3,
        }
    }

    /// Its four cells, as `(dx, dy)` from the centre.
    pub(crate) const fn offsets(self, rotation: usize) -> [(i8, i8); 4] {
        let [a, b, c] = ARMS[self as usize][rotation % 4];
        [(0, 0), a, b, c]
    }

    /// The game's mix: 2, 3, 3, 4, 5, 6 and 6 in 29.
    fn from_draw(draw: usize) -> Self {
        match draw % 29 {
            0..=1 => Self::I,
            2..=4 => Self::L,
            5..=7 => Self::J,
            8..=11 => Self::T,
            12..=16 => Self::O,
            17..=22 => Self::S,
            _ => Self::Z,
        }
    }
}

/// Its letter.
impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(out)
    }
}

/// One step of a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// One column to the left.
    Left,
    /// One column to the right.
    Right,
    /// One row down.
    Down,
    /// To the next rotation, about the centre.
    Turn,
}

impl Step {
    pub(crate) const ALL: [Self; 4] = [Self::Turn, Self::Left, Self::Right, Self::Down];

    pub(crate) fn letter(self) -> char {
        b"LRDC"[self as usize].into()
    }
}

/// Its letter in a record.
impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(out)
    }
}

/// A piece on or above the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Piece {
    pub(crate) kind: Kind,
    pub(crate) rotation: u8,
    pub(crate) x: i8,
    pub(crate) y: i8,
}

impl Piece {
    /// The piece with this number, from 0, where it appears.
    pub(crate) fn spawn(kind: Kind, number: usize) -> Self {
        Self { kind, rotation: (number % 4) as u8, x: 4, y: 0 }
    }

    /// Which tetromino it is.
    pub fn kind(self) -> Kind {
        self.kind
    }

    /// Its cells, as `(x, y)`. Those with a negative `y` are above the board.
    pub fn cells(self) -> [(i8, i8); 4] {
        self.kind.offsets(self.rotation.into()).map(|(dx, dy)| (self.x + dx, self.y + dy))
    }

    pub(crate) fn after(self, step: Step) -> Self {
        match step {
            Step::Left => Self { x: self.x - 1, ..self },
            Step::Right => Self { x: self.x + 1, ..self },
            Step::Down => Self { y: self.y + 1, ..self },
            Step::Turn => Self { rotation: (self.rotation + 1) % 4, ..self },
        }
    }
}

/// The pieces of a game, in order. The last one ends the game and cannot score.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pieces(Vec<Kind>);

impl Pieces {
    /// A sequence of 1 to [`MAX_PIECES`] pieces, or `None` for any other number.
    pub fn new(kinds: Vec<Kind>) -> Option<Self> {
        (1..=MAX_PIECES).contains(&kinds.len()).then_some(Self(kinds))
    }

    /// The contest's 10,000.
    pub fn contest() -> Self {
        let values = std::iter::successors(Some(12358), |v| Some((v * 27073 + 17713) % 32749));
        Self(values.skip(1).take(10_000).map(Kind::from_draw).collect())
    }

    /// Independent draws from the contest's mix. `count` is brought within 1 to [`MAX_PIECES`].
    pub fn random(count: usize, random: &mut Random) -> Self {
        Self((0..count.clamp(1, MAX_PIECES)).map(|_| Kind::from_draw(random.below(29))).collect())
    }

    /// The pieces, of which there is at least one.
    pub fn kinds(&self) -> &[Kind] {
        &self.0
    }

    /// The pieces that can score: all but the last.
    pub(crate) fn scoring(&self) -> &[Kind] {
        &self.0[..self.0.len() - 1]
    }
}

/// The contest's.
impl Default for Pieces {
    fn default() -> Self {
        Self::contest()
    }
}
