//! `reactor advise`.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use gridsmith_puzzles::reactor::report::advised;
use gridsmith_puzzles::reactor::{AdviceOptions, Adviser, Save};
use gridsmith_run::Control;

use super::source::Sell;
use crate::files::input::{self, Limit};
use crate::machine;
use crate::options::{Run, Show, count_up_to, duration};
use crate::report::Report;
use crate::run::Session;

#[derive(Args)]
pub struct Advise {
    /// The text in the game's settings dialog, or - for standard input
    #[arg(long, value_name = "FILE")]
    save: PathBuf,
    #[command(flatten)]
    selling: Sell,
    /// Build over research centres, and with --sell hand over batteries, which are otherwise kept
    #[arg(long)]
    clear_buildings: bool,
    /// Give the best list that can be found in this long: 90, 30s, 5m or 2h
    #[arg(long, value_parser = duration, default_value = "60s")]
    time: Duration,
    /// Fixes every random choice
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many threads to use [default: all that the machine offers]
    #[arg(long, value_name = "N", value_parser = count_up_to(1024))]
    threads: Option<usize>,
    #[command(flatten)]
    _show: Show,
}

impl Advise {
    pub fn run(&self) -> Result<Report> {
        let Self { time, seed, threads, .. } = *self;
        let options = AdviceOptions::new(threads.unwrap_or_else(machine::cores))
            .with_selling(self.selling.sell)
            .with_clears_buildings(self.clear_buildings)
            .with_seed(seed);
        let mut adviser = input::read(&self.save, Limit::Pasted, |text| {
            let save = Save::read(text)?;
            ensure!(!save.owned().is_empty(), "the save owns no map");
            Ok(Adviser::new(save, options)?)
        })?;
        let run = Run { time: Some(time), seed, threads, ..Run::default() };
        let session = Session::start(&run, None, Box::new(|_| None))?;
        while adviser.stop_reason(&session).is_none() {
            if adviser.step(&session) {
                session.improved([], || advised(&adviser).into_picture());
            }
            session.report(adviser.progress());
        }
        Ok(session.finish(advised(&adviser)))
    }
}
