//! This process as one rank of `--mode distributed`.
//!
//! All ranks run the same command on the same inputs, and hold the same search. Rank 0, the leader, reads
//! every file for them all, and is the only one that writes or prints.

mod budget;
mod environment;
mod launch;

use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow, ensure};
use gridsmith_evolve::Exchange;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::budget::SharedBudget;
use crate::options::{Breed, Mode};
use crate::report::{Status, tell};
use crate::run::machine;

/// A rank's last message, which is unlike any other.
const FINISHED: &[u8] = b"this rank has finished";
const FAILED: &[u8] = b"this rank has failed";

#[cfg(feature = "mpi")]
type World = gridsmith_evolve::Mpi;
#[cfg(not(feature = "mpi"))]
type World = absent::World;

#[cfg(not(feature = "mpi"))]
mod absent {
    /// Without MPI there is no world to join.
    pub enum World {}

    impl World {
        pub fn start() -> Option<Self> {
            None
        }

        pub fn local_ranks(&self) -> usize {
            match *self {}
        }

        pub fn finish(&self) {}

        pub fn abort(&self, _code: i32) {}
    }

    impl super::Exchange for World {
        fn rank(&self) -> usize {
            match *self {}
        }

        fn ranks(&self) -> usize {
            match *self {}
        }

        fn all_gather(&self, _: &[u8]) -> Vec<Vec<u8>> {
            match *self {}
        }
    }
}

static WORLD: OnceLock<Arc<World>> = OnceLock::new();

/// Acts on `--mode`. If this process only had to launch the ranks, it gives the status that they ended with.
pub fn join(breed: &Breed) -> Result<Option<Status>> {
    if breed.mode != Mode::Distributed {
        ensure!(breed.ranks.is_none(), "--ranks is for --mode distributed");
        return Ok(None);
    }
    ensure!(
        cfg!(feature = "mpi"),
        "this build has no MPI. Install Open MPI and libclang (on Debian: apt-get install libopenmpi-dev \
         openmpi-bin libclang-dev), and build again with --features mpi"
    );
    if !environment::offers_mpi() {
        environment::check_all_joined(1)?;
        return launch::launch(breed.ranks.unwrap_or_else(machine::physical_cores)).map(Some);
    }
    let world = World::start().ok_or(anyhow!("cannot start MPI with support for threads"))?;
    let ranks = WORLD.get_or_init(|| Arc::new(world)).ranks();
    environment::check_all_joined(ranks)?;
    ensure!(
        breed.ranks.is_none_or(|it| it == ranks),
        "--ranks differs from the {ranks} that were started"
    );
    Ok(None)
}

pub fn exchange() -> Option<Arc<dyn Exchange>> {
    WORLD.get().map(|world| Arc::clone(world) as _)
}

pub fn is_leader() -> bool {
    WORLD.get().is_none_or(|world| world.rank() == 0)
}

/// The ranks that share this machine.
pub fn neighbours() -> usize {
    WORLD.get().map_or(1, |world| world.local_ranks())
}

/// The CPUs that a launcher has set aside for this rank alone, if it has.
pub fn own_cpus() -> Option<usize> {
    WORLD.get().and_then(|_| environment::own_cpus())
}

/// Does `work` on the leader alone, and gives every rank its result.
pub fn share<T: Serialize + DeserializeOwned>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let Some(world) = WORLD.get() else { return work() };
    let result = is_leader().then(|| work().map_err(|error| format!("{error:#}")));
    let messages = world.all_gather(&postcard::to_stdvec(&result).unwrap_or_default());
    let result: Option<Result<T, String>> = postcard::from_bytes(&messages[0])?;
    result.ok_or(anyhow!("the leader has sent nothing"))?.map_err(|message| anyhow!(message))
}

/// Reports any failure, once for all ranks, leaves the world, and gives the exit code for this process.
pub fn leave(result: Result<Status>) -> u8 {
    let complain = || {
        result.as_ref().inspect_err(|error| tell("error", &format!("{error:#}"))).ok();
    };
    let status = result.as_ref().map_or(Status::Refused, |&status| status);
    let Some(world) = WORLD.get() else {
        complain();
        return status as u8;
    };
    let messages = world.all_gather(if result.is_ok() { FINISHED } else { FAILED });
    if messages.iter().any(|message| message != FINISHED && message != FAILED) {
        // The others are still searching, and would wait for this rank's next message.
        complain();
        launch::leave_code(Status::Refused as u8);
        world.abort(Status::Refused as i32);
    }
    let speaker = messages.iter().position(|message| message == FAILED).unwrap_or(0);
    let is_passed_on = world.rank() != speaker || {
        complain();
        launch::leave_code(status as u8)
    };
    world.finish();
    if is_passed_on { 0 } else { status as u8 }
}

/// Ends all ranks if it is dropped in a panic. Not every launcher does so when one of them dies.
pub struct AbortOnPanic;

impl Drop for AbortOnPanic {
    fn drop(&mut self) {
        if let Some(world) = WORLD.get().filter(|_| std::thread::panicking()) {
            world.abort(Status::Refused as i32);
        }
    }
}
