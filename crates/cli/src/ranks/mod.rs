//! This process as one rank of `--mode distributed`.
//!
//! All ranks run the same command on the same inputs, and hold the same search. Rank 0, the leader, reads
//! every file for them all, and is the only one that writes or prints.

mod budget;
mod launch;

use std::sync::{Arc, OnceLock};

use anyhow::{Result, anyhow, ensure};
use gridsmith_evolve::Exchange;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::budget::SharedBudget;
use crate::options::{Breed, Mode};
use crate::report::Status;
use crate::run::machine;

/// One of these is set in a process that `mpirun`, `mpiexec` or `srun` has started.
const SIGNS_OF_A_LAUNCHER: [&str; 3] = ["OMPI_COMM_WORLD_SIZE", "PMIX_RANK", "PMI_RANK"];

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

        pub fn finish(&self) {}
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
    if !SIGNS_OF_A_LAUNCHER.iter().any(|name| std::env::var_os(name).is_some()) {
        return launch::launch(breed.ranks.unwrap_or_else(machine::cores)).map(Some);
    }
    let world = World::start().ok_or(anyhow!("cannot start MPI"))?;
    let ranks = WORLD.get_or_init(|| Arc::new(world)).ranks();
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

/// The ranks that share this machine, as far as their launcher says.
pub fn neighbours() -> usize {
    let names = ["OMPI_COMM_WORLD_LOCAL_SIZE", "MPI_LOCALNRANKS"]
        .into_iter()
        .filter(|_| WORLD.get().is_some());
    names.filter_map(|name| std::env::var(name).ok()?.parse().ok()).fold(1, usize::max)
}

/// Does `work` on the leader alone, and gives every rank its result.
pub fn share<T: Serialize + DeserializeOwned>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let Some(world) = WORLD.get() else { return work() };
    let result = is_leader().then(|| work().map_err(|error| format!("{error:#}")));
    let messages = world.all_gather(&postcard::to_stdvec(&result).unwrap_or_default());
    let result: Option<Result<T, String>> = postcard::from_bytes(&messages[0])?;
    result.ok_or(anyhow!("the leader has sent nothing"))?.map_err(|message| anyhow!(message))
}

/// Leaves the world, and gives the exit code for this process. After a failure the other ranks may still
/// be waiting, so it leaves without a word, and their launcher ends them.
pub fn leave(status: Status) -> u8 {
    let Some(world) = WORLD.get() else { return status as u8 };
    let is_passed_on = !is_leader() || launch::leave_code(status as u8);
    if status == Status::Refused {
        return status as u8;
    }
    world.finish();
    if is_passed_on { 0 } else { status as u8 }
}
