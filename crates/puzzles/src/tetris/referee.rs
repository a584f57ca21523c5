//! The plain replayer: a table of cells, and one step at a time.

use std::fmt;

use serde::Serialize;

use super::format::Record;
use super::rules::{HEIGHT, Kind, MULTIPLIER, Piece, Pieces, Step, WIDTH};
use crate::figures::counted;

/// The board, top row first. A cell holds the kind of piece that it came from.
pub type Cells = [[Option<Kind>; WIDTH]; HEIGHT];

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum End {
    /// The record has no more pieces.
    RecordEnd,
    /// A piece locked with a cell in the top row.
    TopOut,
    /// A new piece did not fit.
    SpawnBlocked,
    /// The sequence's last piece locked.
    PieceLimit,
}

impl End {
    /// Its name in JSON, such as `top_out`.
    pub fn name(self) -> &'static str {
        match self {
            Self::RecordEnd => "record_end",
            Self::TopOut => "top_out",
            Self::SpawnBlocked => "spawn_blocked",
            Self::PieceLimit => "piece_limit",
        }
    }
}

/// Its [name](End::name).
impl fmt::Display for End {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name().fmt(out)
    }
}

/// How a game stands. The default is a game that has not begun.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Why it ended, once it has.
    pub end: Option<End>,
    /// The points so far.
    pub score: u64,
    /// Pieces that appeared, counting one that did not fit.
    pub spawned: usize,
    /// Pieces locked, counting one whose lock ended the game.
    pub locked: usize,
    /// The numbers of clears of 1, 2, 3 and 4 rows.
    pub clears: [usize; 4],
    /// Steps that were skipped because the piece would not have fitted.
    pub blocked: usize,
    /// The locked cells.
    pub board: Cells,
    /// The piece in play.
    pub piece: Option<Piece>,
}

impl Report {
    /// The rows removed.
    pub fn lines(&self) -> usize {
        (1..).zip(self.clears).map(|(rows, count)| rows * count).sum()
    }

    fn fits(&self, piece: Piece) -> bool {
        piece.cells().iter().all(|&(x, y)| {
            (0..WIDTH as i8).contains(&x)
                && y < HEIGHT as i8
                && (y < 0 || self.board[y as usize][x as usize].is_none())
        })
    }
}

/// Such as `60 points from 6 pieces`.
impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} from {}", counted(self.score, "point"), counted(self.locked, "piece"))
    }
}

/// A record being played.
#[derive(Clone, Debug)]
pub struct Replay<'a> {
    pieces: &'a Pieces,
    record: &'a Record,
    /// What the piece in play has still to do, last first.
    steps: Vec<Step>,
    report: Report,
}

impl<'a> Replay<'a> {
    /// The game before its first piece.
    pub fn new(pieces: &'a Pieces, record: &'a Record) -> Self {
        Self { pieces, record, steps: Vec::new(), report: Report::default() }
    }

    /// How the game stands.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Spawns a piece, moves it one step or locks it. Returns false if the game was already over.
    pub fn advance(&mut self) -> bool {
        if self.report.end.is_some() {
            return false;
        }
        match (self.report.piece, self.steps.pop()) {
            (None, _) => self.spawn(),
            (Some(piece), None) => self.lock(piece),
            (Some(piece), Some(step)) if self.report.fits(piece.after(step)) => {
                self.report.piece = Some(piece.after(step));
            }
            (Some(_), Some(_)) => self.report.blocked += 1,
        }
        true
    }

    fn spawn(&mut self) {
        let (number, report) = (self.report.spawned, &mut self.report);
        if number == self.record.pieces() {
            report.end = Some(End::RecordEnd);
            return;
        }
        report.spawned += 1;
        let piece = Piece::spawn(self.pieces.kinds()[number], number);
        if report.fits(piece) {
            report.piece = Some(piece);
            self.steps.extend(self.record.steps(number));
            self.steps.reverse();
        } else {
            report.end = Some(End::SpawnBlocked);
        }
    }

    fn lock(&mut self, piece: Piece) {
        let report = &mut self.report;
        for (x, y) in piece.cells().into_iter().filter(|&(_, y)| y >= 0) {
            report.board[y as usize][x as usize] = Some(piece.kind());
        }
        report.piece = None;
        report.locked += 1;
        if report.locked == self.pieces.kinds().len() {
            report.end = Some(End::PieceLimit);
        } else if report.board[0].iter().any(Option::is_some) {
            report.end = Some(End::TopOut);
        } else {
            let cells = report.board.as_flattened().iter().flatten().count() as u64;
            let mut rows = 0;
            for y in 0..HEIGHT {
                if report.board[y].iter().all(Option::is_some) {
                    report.board[..=y].rotate_right(1);
                    report.board[0] = [None; WIDTH];
                    rows += 1;
                }
            }
            if rows > 0 {
                report.score += cells * u64::from(MULTIPLIER[rows]);
                report.clears[rows - 1] += 1;
            }
        }
    }
}

/// Plays `record` to its end.
pub fn judge(pieces: &Pieces, record: &Record) -> Report {
    let mut replay = Replay::new(pieces, record);
    while replay.advance() {}
    replay.report
}
