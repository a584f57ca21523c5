//! What a player is told of a game of Tetris.

use gridsmith_run::Budget;
use serde_json::{Value, json};

use super::bound::bound;
use super::evaluate::weights::Weights;
use super::format::{InvalidRecord, Submission};
use super::referee::{self, End, judge};
use super::rules::Pieces;
use super::scene::scene;
use super::solve::{Answer, Options};
use crate::figures::{counted, grouped};
use crate::report::{Figure, Report, Score};
use crate::scene::Scene;

/// A game as it stands, against the [`bound`] of its pieces, and how it ended if it has.
pub fn game(game: &referee::Report, bound: u64) -> Report {
    let mut report = scored(game, bound);
    report.sentences.extend(game.end.map(|end| ending(end).into()));
    report
}

/// Replays a record. The verdict is whether the game accepts it. `name` is what to call its file.
pub fn check(pieces: &Pieces, submission: &Submission, name: &str) -> Report {
    let mut report = match &submission.record {
        Ok(record) => replayed(&judge(pieces, record), bound(pieces), submission.claimed),
        Err(fault) => refused(fault, bound(pieces), name),
    };
    if let Some(claimed) = submission.claimed {
        report.json["claimed"] = json!(claimed);
    }
    report.warnings.extend(submission.warnings.iter().map(|it| format!("{name}: {it}")));
    report
}

/// A search's answer. The verdict is whether it scores, or else plays all the pieces. If it does not play them
/// all, `was_stopped` tells a search that was stopped from one that reached the top.
pub fn solve(pieces: &Pieces, answer: &Answer, was_stopped: bool) -> Report {
    let mut report = progress(pieces, answer);
    let is_whole = answer.record.pieces() == pieces.kinds().len();
    let early_end = if was_stopped {
        "The search was stopped before the last piece; the record is valid as far as it goes."
    } else {
        "The stack reached the top before the last piece; the record ends there."
    };
    report.sentences.extend((!is_whole).then(|| early_end.into()));
    report.verdict = (answer.report.score > 0 || is_whole).into();
    report
}

/// The best game of a search that is still under way.
pub fn progress(pieces: &Pieces, answer: &Answer) -> Report {
    let mut report = scored(&answer.report, bound(pieces));
    report.json["record"] = json!(answer.record);
    report.answer = Some(format!("{}\n", answer.record));
    report
}

/// The referee's score for a record's file, if the game accepts it. The longer game wins a tie.
pub fn score(pieces: &Pieces, file: &[u8]) -> Option<Score> {
    let game = judge(pieces, &Submission::from_bytes(file).ok()?.record.ok()?);
    Some([game.score as f64, game.locked as f64])
}

/// What a file of weights scores in the contest's game, with a beam narrow enough to take under a second.
pub fn score_weights(file: &[u8]) -> Option<Score> {
    let weights = Weights::from_bytes(file).ok()?;
    let options = Options::default().with_weights(&weights).with_effort(8);
    let game = super::solve::solve(&Pieces::contest(), options, &Budget::unlimited()).ok()?.report;
    Some([game.score as f64, game.locked as f64])
}

fn scored(game: &referee::Report, bound: u64) -> Report {
    let percent = 100.0 * game.score as f64 / bound as f64;
    let share = if bound == 0 { String::new() } else { format!("{percent:.1}% of ") };
    let clears = game.clears.map(|count| count.to_string()).join(", ");
    let mut report = Report::new(true, scene(game), fields(game, bound));
    report.figures = vec![
        Figure::new("Score", game.score as f64, ""),
        Figure::new("Bound", bound as f64, ""),
        Figure::new("Pieces", game.locked as f64, ""),
        Figure::new("Rows cleared", game.lines() as f64, ""),
    ];
    report.sentences = vec![
        format!("Score {}: {share}the bound, {}.", grouped(game.score), grouped(bound)),
        format!("{}; clears of 1 to 4 rows: {clears}.", counted(game.locked, "piece")),
    ];
    report
}

fn replayed(played: &referee::Report, bound: u64, claimed: Option<u64>) -> Report {
    let mut report = game(played, bound);
    if played.blocked > 0 {
        let count = grouped(played.blocked);
        report.sentences.push(format!("Steps skipped because they were blocked: {count}."));
    }
    if let Some(claimed) = claimed.filter(|&claimed| claimed != played.score) {
        let [claimed, score] = [claimed, played.score].map(grouped);
        report.sentences.push(format!("The file claims {claimed}, but the true score is {score}."));
    }
    report
}

fn refused(fault: &InvalidRecord, bound: u64, name: &str) -> Report {
    let mut json = fields(&referee::Report::default(), bound);
    json["valid"] = json!(false);
    json["end"] = json!("invalid");
    json["error"] = json!(fault.rule);
    json["fault"] = json!({
        "token": fault.token,
        "number": fault.number,
        "line": fault.line,
        "column": fault.column,
        "rule": fault.rule.to_string(),
    });
    let mut report = Report::new(false, Scene::default(), json);
    report.sentences.push(format!("The game refuses this record. {name}: {fault}."));
    report
}

fn fields(game: &referee::Report, bound: u64) -> Value {
    let rows = game.board.map(|row| String::from_iter(row.map(|cell| cell.map_or('.', |_| '#'))));
    json!({
        "valid": true,
        "error": null,
        "end": game.end,
        "score": game.score,
        "bound": bound,
        "spawned": game.spawned,
        "locked": game.locked,
        "lines": game.lines(),
        "clears": game.clears,
        "blocked": game.blocked,
        "board": rows,
    })
}

fn ending(end: End) -> &'static str {
    match end {
        End::RecordEnd => "The record ends before the game does.",
        End::TopOut => "The game ends with a piece locked in the top row.",
        End::SpawnBlocked => "The game ends with no room for a new piece.",
        End::PieceLimit => "The game is played to its last piece.",
    }
}
