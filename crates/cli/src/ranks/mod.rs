//! This process as one rank of `--mode distributed`.
//!
//! All ranks run the same command on the same inputs, and hold the same search. Rank 0, the leader, reads
//! every file for them all, and is the only one that writes or prints.

mod environment;
mod launch;

use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow, ensure};
use gridsmith_evolve::Exchange;
#[cfg(feature = "mpi")]
use gridsmith_evolve::Mpi;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::launch::is_told_to_stop;
use crate::machine;
use crate::options::{Breed, Mode};
use crate::terminal::{Status, tell};

/// A rank's last message, which is unlike any other.
const FINISHED: &[u8] = b"this rank has finished";
const FAILED: &[u8] = b"this rank has failed";

#[cfg(feature = "mpi")]
static WORLD: OnceLock<Arc<Mpi>> = OnceLock::new();
/// The same world, for all that needs no MPI, and how many of its ranks share this machine.
static RANKS: OnceLock<(Arc<dyn Exchange>, usize)> = OnceLock::new();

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
    #[cfg(feature = "mpi")]
    if let Some(world) = Mpi::start().map(Arc::new) {
        RANKS.get_or_init(|| (world.clone(), world.local_ranks()));
        WORLD.get_or_init(|| world);
    }
    let ranks = exchange().ok_or(anyhow!("cannot start MPI with support for threads"))?.ranks();
    environment::check_all_joined(ranks)?;
    ensure!(
        breed.ranks.is_none_or(|it| it == ranks),
        "--ranks differs from the {ranks} that were started"
    );
    Ok(None)
}

pub fn exchange() -> Option<Arc<dyn Exchange>> {
    RANKS.get().map(|(world, _)| world.clone())
}

pub fn is_leader() -> bool {
    exchange().is_none_or(|world| world.rank() == 0)
}

/// The ranks that share this machine.
pub fn neighbours() -> usize {
    RANKS.get().map_or(1, |(_, local)| *local)
}

/// The CPUs that a launcher has set aside for this rank alone, if it has.
pub fn own_cpus() -> Option<usize> {
    RANKS.get().and_then(|_| environment::own_cpus())
}

/// Does `work` on the leader alone, and gives every rank its result.
pub fn share<T: Serialize + DeserializeOwned>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let Some(world) = exchange() else { return work() };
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
    let Some(world) = exchange() else {
        complain();
        return status as u8;
    };
    let messages = world.all_gather(if result.is_ok() { FINISHED } else { FAILED });
    if messages.iter().any(|message| message != FINISHED && message != FAILED) {
        // The others are still searching, and would wait for this rank's next message.
        complain();
        launch::leave_code(Status::Refused as u8);
        abort();
    }
    let speaker = messages.iter().position(|message| message == FAILED).unwrap_or(0);
    let is_passed_on = world.rank() != speaker || {
        complain();
        launch::leave_code(status as u8)
    };
    #[cfg(feature = "mpi")]
    WORLD.get().inspect(|world| world.finish());
    if is_passed_on { 0 } else { status as u8 }
}

fn abort() {
    #[cfg(feature = "mpi")]
    WORLD.get().inspect(|world| world.abort(Status::Refused as i32));
}

/// Ends all ranks if it is dropped in a panic. Not every launcher does so when one of them dies.
pub struct AbortOnPanic;

impl Drop for AbortOnPanic {
    fn drop(&mut self) {
        std::thread::panicking().then(abort);
    }
}
