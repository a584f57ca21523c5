//! The one way to run a genetic search: from a checkpoint if there is one, saving as it goes.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use gridsmith_puzzles::genetic::GeneticSearch;
use gridsmith_run::{Control, StopReason};

use super::session::Session;
use super::throttle::Throttle;
use crate::files::answer::referee;
use crate::files::checkpoint;
use crate::options::{Breed, Mode, Run};
use crate::report::Report;
use crate::{machine, ranks};
use gridsmith_puzzles::figures::counted;
use gridsmith_puzzles::report::Score;
use gridsmith_puzzles::text::decode;
use serde::Serialize;

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(2);

/// A puzzle's `solve`, as far as it differs from the others'.
pub trait Breeding: Sync {
    type Search: GeneticSearch<Options: Serialize>;

    /// The options that suit a machine with these cores and bytes, before any flags.
    fn fitted(&self, cores: usize, memory: u64) -> Options<Self>;

    fn with_flags(&self, options: Options<Self>) -> Options<Self>;

    /// The flags that give `options`.
    fn flags(options: Options<Self>) -> String;

    /// The bytes that the population needs, and those that each thread does, where they can be many.
    fn bytes(&self, _options: Options<Self>) -> [u64; 2] {
        [0; 2]
    }

    fn start(&self, options: Options<Self>) -> Result<Self::Search>;

    fn resume(&self, saved: <Self::Search as GeneticSearch>::Checkpoint) -> Result<Self::Search>;

    /// Gives the session the best answer, if there is one.
    fn publish(&self, search: &Self::Search, session: &Session);

    /// The referee's score for a text such as `--out` gets, if it is an answer to this problem.
    fn score(&self, text: &str) -> Option<Score>;

    /// Runs the search to its end.
    fn breed<'a>(
        &'a self,
        run: &'a Run,
        breed: &'a Breed,
    ) -> Result<FinishedRun<'a, Self::Search>> {
        let (cores, memory) = ranks::share(|| Ok((machine::cores(), machine::memory())))?;
        let saved = breed.checkpoint.as_deref().map(|path| {
            let context =
                || format!("cannot carry on from {}, which is left as it is", path.display());
            let saved = checkpoint::read(path, Self::Search::PUZZLE).with_context(context)?;
            saved.map(|saved| resume(self, saved).with_context(context)).transpose()
        });
        let saved = saved.transpose()?.flatten();
        let is_resumed = saved.is_some();
        let mut search = saved.map_or_else(|| start(self, cores, memory), Ok)?;

        let affordable = memory / 3 / self.bytes(search.options())[1].max(1);
        let session = Session::open(
            run,
            breed.generations,
            referee(|file| self.score(&decode(file).ok()?)),
            threads(run, breed, affordable)?,
            breed.checkpoint.as_deref(),
            is_resumed,
        )?;
        let reason = search_and_save(self, &mut search, &session);
        Ok(FinishedRun { flags: Self::flags(search.options()), search, reason, session })
    }
}

type Options<B> = <<B as Breeding>::Search as GeneticSearch>::Options;

fn start<B: Breeding + ?Sized>(puzzle: &B, cores: usize, memory: u64) -> Result<B::Search> {
    let options = puzzle.with_flags(puzzle.fitted(cores, memory));
    let [needed, _] = puzzle.bytes(options);
    machine::ensure_fits("population", needed, memory)?;
    puzzle.start(options)
}

fn resume<B: Breeding + ?Sized>(
    puzzle: &B,
    saved: <B::Search as GeneticSearch>::Checkpoint,
) -> Result<B::Search> {
    let search = puzzle.resume(saved)?;
    let options = search.options();
    ensure!(puzzle.with_flags(options) == options, "it was made with {}", B::flags(options));
    Ok(search)
}

fn threads(run: &Run, breed: &Breed, affordable: u64) -> Result<usize> {
    let is_sequential = breed.mode == Mode::Sequential;
    let (cores, neighbours) = (machine::cores(), ranks::neighbours());
    let own = ranks::own_cpus().map_or(cores / neighbours, |own| own.min(cores));
    let fitting = (own as u64).min(affordable / neighbours as u64).max(1) as usize;
    let threads = run.threads.unwrap_or(if is_sequential { 1 } else { fitting });
    ensure!(!is_sequential || threads == 1, "--mode sequential runs on one thread, not {threads}");
    Ok(threads)
}

fn search_and_save<B: Breeding + ?Sized>(
    puzzle: &B,
    search: &mut B::Search,
    session: &Session,
) -> StopReason {
    let mut saving = Throttle::every(CHECKPOINT_INTERVAL);
    session.shared.iter().for_each(|shared| search.distribute(shared.exchange()));
    session.agree();
    puzzle.publish(search, session);
    loop {
        if let Some(reason) = search.stop_reason(session) {
            session.save(search);
            return reason;
        }
        if search.seek(session) {
            puzzle.publish(search, session);
            // A resumed run writes its checkpoint's answer to --out, so the two are kept close.
            saving.if_cheap(|| session.save(search));
        }
        session.agree();
        session.report(search.progress());
        saving.if_due(|| session.save(search));
    }
}

/// A genetic search that has ended.
pub struct FinishedRun<'a, S> {
    pub search: S,
    pub reason: StopReason,
    session: Session<'a>,
    flags: String,
}

impl<S: GeneticSearch<Options: Serialize>> FinishedRun<'_, S> {
    /// As [`Session::finish`], with how the search went and how to repeat it.
    pub fn finish(self, report: impl Into<Report>) -> Report {
        let (Self { search, session, flags, .. }, mut report) = (self, report.into());
        let (options, work) = (serde_json::json!(search.options()), search.progress().work);
        for name in ["islands", "population"].into_iter().filter(|it| options.get(it).is_some()) {
            report.json[name] = options[name].clone();
        }
        report.json["generations"] = work.into();
        let ranks =
            ranks::exchange().map_or(String::new(), |it| counted(it.ranks(), "rank") + " of ");
        let threads = counted(rayon::current_num_threads(), "thread");
        let (seconds, work) = (session.seconds(), counted(work, "generation"));
        report.scene.captions.push(format!("{seconds:.1} s, {work} on {ranks}{threads}; {flags}."));
        session.finish(report)
    }
}
