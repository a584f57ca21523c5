//! `tetris check`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridsmith_puzzles::tetris::{self, End, bound, judge};
use serde_json::{Value, json};

use super::{Sequence, in_words, read_record, refusal, scene};
use crate::options::Show;
use crate::report::Report;
use crate::verb::{Needs, Verb};
use crate::words::grouped;

#[derive(Args)]
pub struct Check {
    /// A file of tokens such as N,C1,L1,D18, or - for standard input
    record: PathBuf,
    #[command(flatten)]
    pieces: Sequence,
    #[command(flatten)]
    show: Show,
}

impl Verb for Check {
    fn needs(&self) -> Needs<'_> {
        Needs::default().input(&*self.record).input(self.pieces.path.as_deref()).show(&self.show)
    }

    fn run(&self) -> Result<Report> {
        let pieces = self.pieces.read()?;
        let bound = bound(&pieces);
        let submission = read_record(&self.record)?;
        let mut report = match submission.record {
            Ok(record) => {
                let game = judge(&pieces, &record);
                let mut scene = scene(&game, bound);
                scene.captions.extend(game.end.map(|end| in_words(end).into()));
                if game.blocked > 0 {
                    let count = grouped(game.blocked);
                    scene
                        .captions
                        .push(format!("Steps skipped because they were blocked: {count}."));
                }
                if let Some(claimed) = submission.claimed.filter(|&it| it != game.score) {
                    let [claimed, score] = [claimed, game.score].map(grouped);
                    scene
                        .captions
                        .push(format!("The file claims {claimed}, but the true score is {score}."));
                }
                Report::new(true, scene, fields(&game, bound))
            }
            Err(fault) => {
                let mut json = fields(&tetris::Report::default(), bound);
                json["error"] = json!(fault.rule.name());
                json["fault"] = json!({
                    "token": fault.token,
                    "number": fault.number,
                    "line": fault.line,
                    "column": fault.column,
                    "rule": fault.rule.to_string(),
                });
                Report::words(false, [refusal(&self.record, &fault)], json)
            }
        };
        if let Some(claimed) = submission.claimed {
            report.json["claimed"] = json!(claimed);
        }
        Ok(report)
    }
}

/// A game that has no end stands for an invalid record.
pub fn fields(game: &tetris::Report, bound: u64) -> Value {
    let rows = game.board.map(|row| String::from_iter(row.map(|cell| cell.map_or('.', |_| '#'))));
    json!({
        "valid": game.end.is_some(),
        "error": null,
        "end": game.end.map_or("invalid", End::name),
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
