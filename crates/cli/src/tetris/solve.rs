//! `tetris solve`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use gridsmith_puzzles::tetris::{self, Options, Weights, report, solve_watched};
use gridsmith_run::Control;

use super::source::Sequence;
use crate::files::answer::referee;
use crate::files::input::{self, Limit};
use crate::machine;
use crate::options::{Run, Show, count_up_to};
use crate::report::Report;
use crate::run::{Session, Throttle};

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pieces: Sequence,
    /// The algorithm
    #[arg(long, value_enum, default_value_t = Method::Beam, ignore_case = true)]
    method: Method,
    /// For the beam: keep this many boards, however long it takes [default: fits --time]
    #[arg(long, value_name = "N", value_parser = count_up_to(1 << 22))]
    width: Option<usize>,
    /// For look-ahead: look at this many pieces, however long it takes [default: fits --time]
    #[arg(long, value_name = "N", value_parser = count_up_to(64))]
    depth: Option<usize>,
    /// For Monte Carlo: make this many for each piece, however long it takes [default: fits --time]
    #[arg(long, value_name = "N", value_parser = count_up_to(1 << 24))]
    play_outs: Option<usize>,
    /// A value function from `tetris tune` [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    #[command(flatten)]
    run: Run,
    #[command(flatten)]
    _show: Show,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Method {
    /// The best place for each piece by itself; it seldom finishes the game
    Greedy,
    /// A depth-first search over the best three places, afresh for each piece
    #[value(name = "lookahead", alias = "look-ahead")]
    LookAhead,
    /// Randomised play-outs, of which the best is followed
    MonteCarlo,
    /// Many boards side by side
    Beam,
}

impl Solve {
    pub fn run(&self) -> Result<Report> {
        let run = &self.run;
        let mut options = self.options()?;
        let pieces = self.pieces.read()?;
        let read_weights =
            |path| input::read_bytes(path, Limit::Made, |bytes| Ok(Weights::from_bytes(&bytes)?));
        let weights = self.weights.as_deref().map(read_weights).transpose()?;
        options.weights = weights.as_ref();
        let memory = machine::memory();
        machine::ensure_fits("search", options.bytes(&pieces), memory)?;
        options.memory = Some(memory);

        let referee = referee(|file| report::score(&pieces, file));
        let session = Session::start(run, options.effort.map(|_| u64::MAX), referee)?;
        let count = pieces.kinds().len() as f64;
        let mut throttle = Throttle::every(Duration::from_millis(500));
        let answer = solve_watched(&pieces, options, &session, |search| {
            session.set_done(search.placed() as f64 / count);
            if session.is_watched() {
                throttle.if_due(|| {
                    // If the referee refuses this, it refuses the last answer too, and that is reported.
                    let Ok(answer) = search.answer() else { return };
                    let mut report = report::progress(&pieces, &answer);
                    session.improved(report.answer.take().unwrap_or_default(), || {
                        report.into_picture()
                    });
                });
            }
        })?;

        let mut report = report::solve(&pieces, &answer, session.should_stop());
        report.sentences.push(format!("{:.1} s.", session.seconds()));
        let mut report = Report::from(report);
        let place = if run.out.is_none() { &mut report.text } else { &mut report.if_unsaved };
        *place = format!("{}\n\n", answer.record);
        Ok(session.finish(report))
    }

    fn options<'a>(&self) -> Result<Options<'a>> {
        let mut options = Options::default();
        options.seed = self.run.seed;
        options.method = match self.method {
            Method::Greedy => tetris::Method::Greedy,
            Method::LookAhead => tetris::Method::LookAhead,
            Method::MonteCarlo => tetris::Method::MonteCarlo,
            Method::Beam => tetris::Method::Beam,
        };
        for (effort, method, usage) in [
            (self.width, Method::Beam, "--width is for --method beam"),
            (self.depth, Method::LookAhead, "--depth is for --method lookahead"),
            (self.play_outs, Method::MonteCarlo, "--play-outs is for --method monte-carlo"),
        ] {
            match effort {
                Some(_) if method != self.method => bail!(usage),
                _ => options.effort = options.effort.or(effort),
            }
        }
        Ok(options)
    }
}
