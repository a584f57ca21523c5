//! One search under the command's control: the clock, signals, threads, the log and the live view.

use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use gridsmith_evolve::Exchange;
use gridsmith_puzzles::scene::Scene;
use gridsmith_run::{Budget, Control, Progress, StopFlag};

use crate::chore::Chore;
use crate::live::Live;
use crate::options::{Breed, Mode, Run, Show};
use crate::ranks::Ranks;
use crate::report::{Report, Status, counted};
use crate::{cluster, machine, output};

const DEFAULT_TIME: Duration = Duration::from_secs(10);
const LOG_INTERVAL: Duration = Duration::from_millis(50);
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(3);

/// A flag that Ctrl-C and SIGTERM raise, in place of ending the process.
pub fn catch_signals() -> Result<StopFlag> {
    let interrupt = StopFlag::default();
    let flag = interrupt.clone();
    ctrlc::set_handler(move || flag.raise())?;
    Ok(interrupt)
}

/// What changes as the search goes on.
struct Books {
    log: Option<File>,
    /// When the next line of the log is due, from the start.
    next_line: Duration,
    checkpoint: Chore,
    unlogged: Option<(Duration, Progress)>,
    /// The first file that could not be written. The search goes on, so that its answer is not lost.
    failure: Option<anyhow::Error>,
}

pub struct Session<'a> {
    run: &'a Run,
    start: Instant,
    clock: Budget,
    work: Budget,
    ranks: Option<Arc<Ranks>>,
    interrupt: StopFlag,
    live: Live,
    books: Mutex<Books>,
}

impl<'a> Session<'a> {
    /// Starts the clock and the threads, and takes over Ctrl-C. A process can do this once.
    ///
    /// A limit on `work` takes the place of the default time.
    pub fn start(run: &'a Run, work: Option<u64>) -> Result<Self> {
        Self::on_threads(run, work, run.threads.unwrap_or_else(machine::cores))
    }

    /// The same for a genetic search, each of whose threads needs `bytes_per_thread`.
    pub fn breed(run: &'a Run, breed: &Breed, bytes_per_thread: u64) -> Result<Self> {
        let is_sequential = breed.mode == Mode::Sequential;
        let affordable = machine::memory() / 3 / bytes_per_thread.max(1);
        let fitting = (machine::cores().min(affordable as usize) / cluster::neighbours()).max(1);
        let threads = run.threads.unwrap_or(if is_sequential { 1 } else { fitting });
        ensure!(
            !is_sequential || threads == 1,
            "--mode sequential runs on one thread, not {threads}"
        );
        Self::on_threads(run, breed.generations, threads)
    }

    fn on_threads(run: &'a Run, work: Option<u64>, threads: usize) -> Result<Self> {
        rayon::ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build_global()?;

        let interrupt = catch_signals()?;
        let time = run.time.or(work.is_none().then_some(DEFAULT_TIME));
        let clock = time.map_or(Budget::default(), Budget::time).with_stop_flag(interrupt.clone());
        let ranks =
            cluster::exchange().map(|world| Ranks::new(world, clock.clone(), interrupt.clone()));
        let log = run.log.as_deref().filter(|_| cluster::is_leader()).map(|path| {
            let with_header =
                |mut file: File| writeln!(file, "seconds,work,best,mean").map(|()| file);
            File::create(path).and_then(with_header).with_context(|| output::cannot_write(path))
        });
        Ok(Self {
            run,
            start: Instant::now(),
            clock,
            work: work.map_or(Budget::default(), Budget::work),
            ranks: ranks.map(Arc::new),
            interrupt,
            books: Mutex::new(Books {
                log: log.transpose()?,
                next_line: Duration::ZERO,
                checkpoint: Chore::every(CHECKPOINT_INTERVAL),
                unlogged: None,
                failure: None,
            }),
            live: Live::new(),
        })
    }

    fn books(&self) -> MutexGuard<'_, Books> {
        self.books.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The other ranks, if there are any.
    pub fn exchange(&self) -> Option<Arc<dyn Exchange>> {
        self.ranks.clone().map(|ranks| ranks as _)
    }

    /// Between two steps, lets all ranks come to one view of the budget.
    pub fn agree(&self) {
        self.ranks.iter().for_each(|ranks| ranks.agree());
    }

    /// Such as "2 threads".
    pub fn workers(&self) -> String {
        let ranks = self.ranks.as_ref().map(|ranks| counted(ranks.ranks(), "rank") + " of ");
        ranks.unwrap_or_default() + &counted(rayon::current_num_threads(), "thread")
    }

    pub fn seconds(&self) -> f64 {
        self.start.elapsed().as_secs_f64()
    }

    /// Remembers a failure to write, to report at the end.
    pub fn note(&self, written: Result<()>) {
        if let Err(error) = written {
            self.books().failure.get_or_insert(error);
        }
    }

    /// Saves and shows a new best answer.
    pub fn improved(&self, answer: &str, scene: impl FnOnce() -> Scene) {
        if let Some(path) = &self.run.out {
            self.note(output::replace(path, answer.as_bytes()));
        }
        self.live.show(scene);
    }

    /// Whether anybody would see an answer before the end.
    pub fn is_watched(&self) -> bool {
        cluster::is_leader() && (self.run.out.is_some() || self.live.is_visible())
    }

    /// Moves the progress bar, for a search that knows better than its budget how far it is.
    pub fn set_done(&self, share: f64) {
        self.live.set_spent(share);
    }

    /// Calls `save` if a checkpoint is due.
    pub fn checkpoint_if_due(&self, path: &Path, save: impl FnOnce(&Path) -> Result<()>) {
        let mut chore = self.books().checkpoint;
        chore.if_due(|| self.note(save(path)));
        self.books().checkpoint = chore;
    }

    fn write_log(&self) {
        let mut books = self.books();
        if let (Some((time, Progress { work, best, mean, .. })), Some(log)) =
            (books.unlogged.take(), &mut books.log)
        {
            let written = log
                .write_all(format!("{:.3},{work},{best},{mean}\n", time.as_secs_f64()).as_bytes());
            books.next_line = time + LOG_INTERVAL;
            drop(books);
            self.note(written.context("cannot write the log"));
        }
    }

    /// Takes the live view away, so that something else can be printed.
    pub fn clear(&self) {
        self.live.clear();
    }

    /// Delivers the result, and only then any failure to write a file on the way.
    pub fn finish(self, mut report: Report, show: &Show) -> Result<Status> {
        self.live.clear();
        self.write_log();
        if self.interrupt.is_raised() {
            report.status = Status::Interrupted;
            report.scene.captions.push("Interrupted: this is the best so far.".into());
        }
        report.json["threads"] = rayon::current_num_threads().into();
        if let Some(ranks) = &self.ranks {
            report.json["ranks"] = ranks.ranks().into();
            [report.json["messages"], report.json["message_bytes"]] =
                ranks.traffic().map(Into::into);
        }
        let status = report.deliver(show)?;
        self.books().failure.take().map_or(Ok(status), Err)
    }
}

impl Control for Session<'_> {
    fn should_stop(&self) -> bool {
        self.ranks.as_ref().map_or_else(|| self.clock.should_stop(), |ranks| ranks.is_stopped())
    }

    fn spent(&self, work: u64) -> f64 {
        let time =
            self.ranks.as_ref().map_or_else(|| self.clock.spent(0), |ranks| ranks.time_spent());
        time.max(self.work.spent(work))
    }

    fn report(&self, progress: Progress) {
        self.live.set_spent(self.spent(progress.work));
        let now = self.start.elapsed();
        self.books().unlogged = Some((now, progress));
        if now >= self.books().next_line {
            self.write_log();
        }
    }
}
