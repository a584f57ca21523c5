//! Tetris. Its beam needs shared memory to use several cores, so one worker plays.

use std::time::Duration;

use gridsmith_puzzles::run::{Budget, Control, Random, StopReason};
use gridsmith_puzzles::scene::Scene;
use gridsmith_puzzles::tetris::{
    self, Kind, Options, Pieces, Replay, Search, Submission, bound, judge, read_pieces, report,
};
use gridsmith_puzzles::text::tidy;
use serde::{Deserialize, Serialize};

use crate::job::{Job, MEMORY, Plan, Status};
use crate::json::{Result, reply, to_json, unknown};
use crate::puzzle::{Example, Puzzle};
use crate::report::Report;

/// How long a step goes on placing pieces.
const SLICE: Duration = Duration::from_millis(50);

pub struct Tetris;

#[derive(Serialize, Deserialize)]
pub struct Input {
    pieces: Option<String>,
    record: String,
}

impl Input {
    fn pieces(&self) -> Result<Pieces> {
        let read = |letters: &String| read_pieces(&tidy(letters));
        Ok(self.pieces.as_ref().map_or_else(|| Ok(Pieces::contest()), read)?)
    }
}

#[derive(Serialize)]
struct Played {
    report: Report,
    board: String,
    pieces: usize,
}

#[derive(Serialize)]
struct Frame {
    board: String,
    score: u64,
    lines: usize,
}

/// A letter for each cell, with the piece in play in lower case.
fn board(game: &tetris::Report) -> String {
    let mut rows = game.board.map(|row| row.map(|cell| cell.map_or('.', Kind::letter)));
    if let Some(piece) = game.piece {
        for (x, y) in piece.cells().into_iter().filter(|&(_, y)| y >= 0) {
            rows[y as usize][x as usize] = piece.kind().letter().to_ascii_lowercase();
        }
    }
    String::from_iter(rows.as_flattened())
}

fn playback(input: Input) -> Result<Vec<Frame>> {
    let (pieces, record) = (input.pieces()?, Submission::read(&input.record).record?);
    let frame = |game: &tetris::Report| Frame {
        board: board(game),
        score: game.score,
        lines: game.lines(),
    };
    let (mut replay, mut frames) = (Replay::new(&pieces, &record), Vec::new());
    let mut before = replay.report().clone();
    while replay.advance() {
        if replay.report().locked > before.locked {
            frames.push(frame(&before));
        }
        before.clone_from(replay.report());
    }
    frames.push(frame(&before));
    Ok(frames)
}

/// The end of the game that `record` plays, and the report on it.
fn replayed(pieces: &Pieces, record: &str) -> (tetris::Report, gridsmith_puzzles::report::Report) {
    if record.trim().is_empty() {
        return (Default::default(), report::game(&Default::default(), bound(pieces)));
    }
    let submission = Submission::read(record);
    let game = submission.record.as_ref().map(|record| judge(pieces, record));
    (game.unwrap_or_default(), report::check(pieces, &submission, "The record"))
}

impl Puzzle for Tetris {
    type Input = Input;

    const MEBIBYTES: usize = 64;

    fn examples() -> Result<Vec<Example<Input>>> {
        let input = |pieces| Input { pieces, record: String::new() };
        let short = Pieces::random(500, &mut Random::new(1)).to_string();
        Ok(vec![
            Example::new("A short game", "500 pieces in the contest's mix.", input(Some(short))),
            Example::new(
                "The contest",
                "The 10,000 pieces of Tencent's contest of 2021.",
                input(None),
            ),
        ])
    }

    fn check(input: Input) -> Result<impl Serialize> {
        let pieces = input.pieces()?;
        let (game, report) = replayed(&pieces, &input.record);
        Ok(Played { report: report.into(), board: board(&game), pieces: pieces.kinds().len() })
    }

    fn solve(input: Input, plan: Plan) -> Result<Box<dyn Job>> {
        let (pieces, mut options) = (input.pieces()?, Options::default().with_memory(MEMORY));
        options.effort = plan.work.map(|width| width.clamp(1, MEMORY) as usize);
        if options.bytes(&pieces) > MEMORY {
            return Err("a beam so wide needs more memory than a page has".into());
        }
        let has_end = plan.has_end();
        Ok(Box::new(Playing {
            search: Search::new(pieces, options),
            budget: plan.deadline()?,
            has_end,
        }))
    }

    fn scene(input: Input, answer: Option<&str>) -> Result<Scene> {
        Ok(replayed(&input.pieces()?, answer.unwrap_or(&input.record)).1.scene)
    }

    fn call_own(method: &str, argument: &[u8]) -> Result<String> {
        if method == "playback" { reply(argument, playback) } else { Err(unknown(method)) }
    }
}

struct Playing {
    search: Search<'static>,
    budget: Budget,
    /// Without an end, it plays game after game with a wider beam.
    has_end: bool,
}

impl Job for Playing {
    fn step(&mut self, _: f64, _: Vec<Vec<u8>>) -> Result<Option<Vec<u8>>> {
        let slice = Budget::time(SLICE);
        while self.search.step(&self.budget) && !slice.should_stop() {}
        Ok(None)
    }

    fn status(&self) -> Status {
        let (placed, score) = (self.search.placed(), self.search.progress().best);
        Status {
            is_over: self.search.stop_reason(&self.budget).is_some(),
            revision: score as u64,
            work: placed as u64,
            done: self.has_end.then(|| placed as f64 / self.search.pieces().kinds().len() as f64),
            score: Some(score),
        }
    }

    fn answer(&self, is_last: bool) -> Result<String> {
        let (pieces, best) = (self.search.pieces(), self.search.best()?);
        let was_stopped = self.search.stop_reason(&self.budget) != Some(StopReason::DeadEnd);
        let report = if is_last {
            report::solve(pieces, &best, was_stopped)
        } else {
            report::progress(pieces, &best)
        };
        to_json(Played {
            report: report.into(),
            board: board(&best.report),
            pieces: pieces.kinds().len(),
        })
    }
}
