//! One search under the command's control: the clock, signals, threads, the log and the live view.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Error, Result};
use gridsmith_evolve::SharedClock;
use gridsmith_puzzles::genetic::GeneticSearch;
use gridsmith_puzzles::scene::Scene;
use gridsmith_run::{Budget, Control, Progress, StopFlag, StopReason};

use super::live::Live;
use super::log::Log;
use crate::files::answer::{AnswerFile, Referee};
use crate::files::checkpoint;
use crate::options::Run;
use crate::report::{Report, warn};
use crate::terminal::Status;
use crate::{machine, ranks, signals};

const DEFAULT_TIME: Duration = Duration::from_secs(10);

pub struct Session<'a> {
    seed: u64,
    out: Option<Mutex<AnswerFile<'a>>>,
    checkpoint: Option<&'a Path>,
    start: Instant,
    clock: Arc<dyn Control + Send>,
    work: Budget,
    /// The same clock, if there are other ranks.
    pub(super) shared: Option<Arc<SharedClock>>,
    interrupt: StopFlag,
    pub(super) live: Live,
    log: Option<Mutex<Log<'a>>>,
    /// The files whose last write has failed. The search goes on, so that its answer is not lost.
    failures: Mutex<BTreeMap<PathBuf, Error>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<'a> Session<'a> {
    /// Starts the clock and the threads, and takes over Ctrl-C. A process can do this once.
    ///
    /// A limit on `work` takes the place of the default time. The `referee` tells whether `--out` already has a
    /// better answer.
    pub fn start(run: &'a Run, work: Option<u64>, referee: Referee<'a>) -> Result<Self> {
        Self::open(run, work, referee, run.threads.unwrap_or_else(machine::cores), None, false)
    }

    pub(super) fn open(
        run: &'a Run,
        work: Option<u64>,
        referee: Referee<'a>,
        threads: usize,
        checkpoint: Option<&'a Path>,
        is_resumed: bool,
    ) -> Result<Self> {
        rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global()?;
        let interrupt = signals::catch_signals()?;
        let [out, log, checkpoint] = [run.out.as_deref(), run.log.as_deref(), checkpoint]
            .map(|path| path.filter(|_| ranks::is_leader()));
        let out = out.map(|path| Mutex::new(AnswerFile::open(path, referee)));
        let log = log.map(|path| Log::open(path, is_resumed)).transpose()?;
        let time = run.time.or(work.is_none().then_some(DEFAULT_TIME));
        let own = time.map_or(Budget::unlimited(), Budget::time).with_stop_flag(interrupt.clone());
        let shared =
            ranks::exchange().map(|it| Arc::new(SharedClock::new(it, time, interrupt.clone())));
        Ok(Self {
            seed: run.seed,
            out,
            checkpoint,
            start: Instant::now(),
            clock: shared.clone().map_or(Arc::new(own) as _, |shared| shared as _),
            work: work.map_or(Budget::unlimited(), Budget::work),
            shared,
            interrupt,
            log: log.map(Mutex::new),
            failures: Mutex::default(),
            live: Live::new(),
        })
    }

    /// Between two steps, lets all ranks come to one view of the budget.
    pub(super) fn agree(&self) {
        if let Some(shared) = &self.shared {
            ranks::is_told_to_stop().then(|| self.interrupt.raise());
            shared.agree();
        }
    }

    pub fn seconds(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }

    /// Warns of a failure to write `path`, and keeps it for the end unless a later write succeeds.
    fn note(&self, path: &Path, written: Result<()>) {
        let mut failures = lock(&self.failures);
        match written {
            Ok(()) => drop(failures.remove(path)),
            Err(error) if failures.contains_key(path) => drop(error),
            Err(error) => {
                self.live.suspend(|| warn(format!("{error:#}; the search goes on")));
                failures.insert(path.into(), error);
            }
        }
    }

    /// Saves and shows a new best answer.
    pub fn improved(&self, answer: impl AsRef<[u8]>, scene: impl FnOnce() -> Scene) {
        if let Some(mut out) = self.out.as_ref().map(lock) {
            self.note(out.path, out.update(answer.as_ref()));
        }
        self.live.show(scene);
    }

    /// Saves the search, if there is a place for it.
    pub(super) fn save<S: GeneticSearch>(&self, search: &S) {
        if let Some(path) = self.checkpoint {
            self.note(path, checkpoint::write(path, S::PUZZLE, search.checkpoint()));
        }
    }

    /// Whether anybody would see an answer before the end.
    pub fn is_watched(&self) -> bool {
        self.out.is_some() || self.live.is_visible()
    }

    /// Moves the progress bar, for a search that knows better than its budget how far it is.
    pub fn set_done(&self, share: f64) {
        self.live.set_spent(share);
    }

    /// `--out`, for a caller that finishes it by itself.
    pub(super) fn take_out(&mut self) -> Option<AnswerFile<'a>> {
        self.out.take().map(|out| out.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// Adds what every search reports, and has its answer saved in `--out`.
    pub fn finish(self, report: impl Into<Report>) -> Report {
        drop(self.live);
        let mut report = report.into();
        let mut failures = std::mem::take(&mut *lock(&self.failures));
        if let Some(mut log) = self.log.as_ref().map(lock) {
            failures.extend(log.flush().err().map(|error| (log.path.into(), error)));
        }
        match (self.out.as_ref().map(lock), report.answer.take()) {
            (Some(out), Some(answer)) => {
                failures.remove(out.path);
                out.finish(&answer, &mut report);
            }
            (Some(out), None) if out.path.is_file() => {
                report.scene.captions.push(format!("{} is left as it was.", out.path.display()));
            }
            _ => {}
        }
        report.failures.extend(failures.into_values());
        if self.interrupt.is_raised() {
            report.status = Status::Interrupted;
            report.scene.captions.push("Interrupted: this is the best so far.".into());
        }
        let json = &mut report.json;
        (json["seconds"], json["seed"]) =
            (self.start.elapsed().as_secs_f64().into(), self.seed.into());
        json["threads"] = rayon::current_num_threads().into();
        if let Some(shared) = &self.shared {
            json["ranks"] = shared.exchange().ranks().into();
            [json["messages"], json["message_bytes"]] = shared.traffic().map(Into::into);
        }
        report
    }
}

impl Control for Session<'_> {
    fn should_stop(&self) -> bool {
        self.clock.should_stop()
    }

    fn spent(&self, work: u64) -> f64 {
        self.clock.spent(0).max(self.work.spent(work))
    }

    fn stop_reason(&self, work: u64) -> Option<StopReason> {
        self.clock.stop_reason(work).or_else(|| self.work.stop_reason(work))
    }

    fn report(&self, progress: Progress) {
        self.live.set_spent(self.spent(progress.work));
        // A log that has lost a line stays a failure.
        if let Some(mut log) = self.log.as_ref().map(lock)
            && let Err(error) = log.add(self.seconds(), progress)
        {
            self.note(log.path, Err(error));
        }
    }
}
