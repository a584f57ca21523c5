//! The one way to run a genetic search: from a checkpoint if there is one, saving as it goes.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use gridsmith_evolve::Exchange;
use gridsmith_run::{Control, Progress};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::checkpoint;
use crate::options::Breed;
use crate::session::Session;

/// What each genetic puzzle's search can do.
pub trait Breeder {
    /// Its name in a checkpoint.
    const PUZZLE: &str;
    type Checkpoint: Serialize + DeserializeOwned;

    fn checkpoint(&self) -> Self::Checkpoint;
    fn is_over(&self, control: &dyn Control) -> bool;
    /// Says whether there is a new answer.
    fn step(&mut self, control: &dyn Control) -> bool;
    fn progress(&self) -> Progress;
    fn distribute(&mut self, exchange: Arc<dyn Exchange>);
}

/// Implements [`Breeder`] for a puzzle's `Search`, whose methods have the same names.
macro_rules! breeder {
    ($puzzle:ident) => {
        impl crate::breeding::Breeder for gridsmith_puzzles::$puzzle::Search<'_> {
            const PUZZLE: &'static str = stringify!($puzzle);
            type Checkpoint = gridsmith_puzzles::$puzzle::Checkpoint;

            fn checkpoint(&self) -> Self::Checkpoint {
                self.checkpoint()
            }

            fn is_over(&self, control: &dyn gridsmith_run::Control) -> bool {
                self.is_over(control)
            }

            fn step(&mut self, control: &dyn gridsmith_run::Control) -> bool {
                self.step(control)
            }

            fn progress(&self) -> gridsmith_run::Progress {
                self.progress()
            }

            fn distribute(&mut self, exchange: Arc<dyn Exchange>) {
                self.distribute(exchange);
            }
        }
    };
}

breeder!(reactor);
breeder!(ic2);
breeder!(railroads);

/// The search that `--checkpoint` holds, if there is one.
///
/// `flags` gives the flags that a search was made with, and those that it would have now.
pub fn resume<S: Breeder, E: Into<anyhow::Error>>(
    breed: &Breed,
    resume: impl FnOnce(S::Checkpoint) -> Result<S, E>,
    flags: impl FnOnce(&S) -> [String; 2],
) -> Result<Option<S>> {
    let Some(path) = &breed.checkpoint else { return Ok(None) };
    let read = || {
        let Some(saved) = checkpoint::read(path, S::PUZZLE)? else { return Ok(None) };
        let search = resume(saved).map_err(Into::into)?;
        let [then, now] = flags(&search);
        ensure!(then == now, "it was made with {then}");
        Ok(Some(search))
    };
    read()
        .with_context(|| format!("cannot carry on from {}, which is left as it is", path.display()))
}

/// Runs `search` to its end. It calls `publish` at the start, and after each new answer.
pub fn run<S: Breeder>(search: &mut S, session: &Session, breed: &Breed, publish: impl Fn(&S)) {
    let save = |search: &S, path: &Path| checkpoint::write(path, S::PUZZLE, search.checkpoint());
    session.exchange().into_iter().for_each(|exchange| search.distribute(exchange));
    session.agree();
    publish(search);
    while !search.is_over(session) {
        if search.step(session) {
            publish(search);
        }
        session.agree();
        session.report(search.progress());
        if let Some(path) = &breed.checkpoint {
            session.checkpoint_if_due(path, |path| save(search, path));
        }
    }
    if let Some(path) = &breed.checkpoint {
        session.note(save(search, path));
    }
}
