//! `refraction solve`.

use std::io::BufReader;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use gridsmith_puzzles::refraction::report::{self, Form, Listing};
use gridsmith_puzzles::refraction::{Options, solve_each, write_dot};

use super::task::TaskOptions;
use crate::files::answer::Referee;
use crate::options::{Run, Show};
use crate::report::Report;
use crate::run::{Session, Stream};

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

impl Solve {
    pub fn run(&self) -> Result<Report> {
        let task = &self.task.read(&self.mission)?;
        let models = if self.models == 0 { usize::MAX } else { self.models };
        let options = Options::default().with_seed(self.run.seed).with_models(models);
        // Each embedding is as good as the next, so the better file is the one with more.
        let score = |models: usize| (models > 0).then_some([models as f64, 0.0]);
        let referee: Referee =
            Box::new(move |file| score(Listing::count_saved(task, BufReader::new(file))));
        let session = Session::start(&self.run, None, referee)?;
        let mut printed =
            Listing::new(task, if self.show.print.json { Form::Json } else { Form::Text });
        let mut saved = Listing::new(task, Form::File);
        let (mut stream, mut first) = (Stream::new(self.run.out.as_deref()), None);
        let summary = solve_each(task, options, &session, |embedding| {
            stream.save(|| saved.add(&embedding));
            let is_wanted = stream.print(&session, &printed.add(&embedding));
            first.get_or_insert(embedding);
            if is_wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })?;
        stream.save(|| saved.end(&summary));

        let told = report::streamed(task, &summary, first.as_ref(), Some(session.seconds()));
        let mut report = Report { text: printed.end(&summary), is_continued: true, ..told.into() };
        if let Some(first) = &first {
            report.attach(&self.dot, || write_dot(task, &first.layout));
        }
        Ok(stream.finish(session, report, score(summary.models())))
    }
}
