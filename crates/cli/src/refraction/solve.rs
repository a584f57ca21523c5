//! `refraction solve`.

use std::fs::File;
use std::io::BufReader;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use gridsmith_puzzles::refraction::report::{self, Form, Listing};
use gridsmith_puzzles::refraction::{Options, solve_each, write_dot};

use super::task::{TaskOptions, inputs};
use crate::options::{Run, Show};
use crate::report::Report;
use crate::run::{Session, Stream};
use crate::verb::{Needs, Verb};

#[derive(Args)]
pub struct Solve {
    /// One or more files of clingo facts, or - for standard input
    #[arg(required = true)]
    mission: Vec<PathBuf>,
    /// List this many different embeddings, or with 0 all; pictures show the first
    #[arg(short = 'n', long, value_name = "N", default_value_t = 1)]
    models: usize,
    #[command(flatten)]
    task: TaskOptions,
    #[command(flatten)]
    run: Run,
    /// Write the layout for Graphviz's `neato`
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    dot: Option<PathBuf>,
    #[command(flatten)]
    show: Show,
}

impl Verb for Solve {
    fn needs(&self) -> Needs<'_> {
        inputs(&self.mission).output(&self.dot).run(&self.run).show(&self.show)
    }

    fn run(&self) -> Result<Report> {
        let task = &self.task.read(&self.mission)?;
        let models = if self.models == 0 { usize::MAX } else { self.models };
        let options = Options::default().with_seed(self.run.seed).with_models(models);
        let session = Session::start(&self.run, None, Box::new(|_| None))?;
        let mut printed = Listing::new(task, if self.show.json { Form::Json } else { Form::Text });
        let mut saved = Listing::new(task, Form::File);
        let (mut stream, mut first) = (Stream::new(self.run.out.as_deref()), None);
        let summary = solve_each(task, options, &session, |embedding| {
            stream.save(|| saved.add(&embedding));
            stream.print(&session, &printed.add(&embedding));
            first.get_or_insert(embedding);
            if stream.is_open() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        stream.save(|| saved.end(&summary));

        let told = report::streamed(task, &summary, first.as_ref(), Some(session.seconds()));
        let mut report = Report::from(told).continuing(printed.end(&summary));
        if let Some(first) = &first {
            report.attach(&self.dot, || write_dot(task, &first.layout));
        }
        // Each embedding is as good as the next, so the better file is the one with more.
        let score = |models: usize| (models > 0).then_some([models as f64, 0.0]);
        let score_of =
            |path: &Path| score(Listing::count_saved(task, BufReader::new(File::open(path).ok()?)));
        Ok(stream.finish(session, report, score(summary.models()), score_of))
    }
}
