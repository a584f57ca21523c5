//! An [`Exchange`] over MPI.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};

use ::mpi::Threading;
use ::mpi::datatype::PartitionMut;
use ::mpi::environment::Universe;
use ::mpi::traits::{Communicator, CommunicatorCollectives};

use crate::Exchange;

/// MPI counts in 32 bits, so all ranks' messages travel in rounds of at most this many bytes together.
const ROUND: usize = 1 << 30;
/// Rust's own exit code after a panic.
const PANICKED: i32 = 101;

/// This process as a rank of MPI's world.
///
/// If it is dropped in a panic, it [aborts](Self::abort) all ranks, which would otherwise wait for this one for ever.
pub struct Mpi {
    universe: Mutex<Option<Universe>>,
    /// The one thread that may call MPI, if the library does not let threads take turns.
    only_thread: Option<ThreadId>,
    rank: usize,
    ranks: usize,
    local_ranks: usize,
}

impl Mpi {
    /// Joins the world. A process can do this once; it gives `None` after that. It waits for all ranks, which
    /// takes some tenths of a second.
    ///
    /// It also gives `None` if the MPI library allows no threads at all. If that grants only
    /// `MPI_THREAD_FUNNELED`, a search must be stepped on the thread that calls this, or it panics.
    pub fn start() -> Option<Self> {
        let (universe, granted) = ::mpi::initialize_with_threading(Threading::Serialized)?;
        let only_thread = match granted {
            Threading::Single => return None,
            Threading::Funneled => Some(thread::current().id()),
            Threading::Serialized | Threading::Multiple => None,
        };
        let world = universe.world();
        let local_ranks = world.split_shared(0).size() as usize;
        let (rank, ranks) = (world.rank() as usize, world.size() as usize);
        Some(Self { universe: Mutex::new(Some(universe)), only_thread, rank, ranks, local_ranks })
    }

    /// How many of the ranks run on this machine, this one included.
    pub fn local_ranks(&self) -> usize {
        self.local_ranks
    }

    /// Leaves the world, once all ranks do. Dropping it does the same.
    pub fn finish(&self) {
        self.universe().take();
    }

    /// Ends the processes of all ranks with the exit `code`, by `MPI_Abort`. It is for a failure that the others
    /// cannot know of. It returns only if this rank has already left the world.
    pub fn abort(&self, code: i32) {
        if let Some(universe) = &*self.universe() {
            universe.world().abort(code);
        }
    }

    fn universe(&self) -> MutexGuard<'_, Option<Universe>> {
        self.universe.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Mpi {
    fn drop(&mut self) {
        if thread::panicking() {
            self.abort(PANICKED);
        }
    }
}

impl std::fmt::Debug for Mpi {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Mpi(rank {} of {})", self.rank, self.ranks)
    }
}

impl Exchange for Mpi {
    fn rank(&self) -> usize {
        self.rank
    }

    fn ranks(&self) -> usize {
        self.ranks
    }

    fn all_gather(&self, message: &[u8]) -> Vec<Vec<u8>> {
        assert!(
            self.only_thread.is_none_or(|only| only == thread::current().id()),
            "this MPI library must be called from the thread that started it"
        );
        let universe = self.universe();
        let mut messages = vec![Vec::new(); self.ranks];
        let Some(world) = universe.as_ref().map(Universe::world) else { return messages };
        let (mut lengths, most) = (vec![0_u64; self.ranks], ROUND / self.ranks);
        world.all_gather_into(&(message.len() as u64), &mut lengths[..]);
        for start in (0..lengths.iter().max().map_or(0, |&it| it as usize)).step_by(most) {
            let counts: Vec<i32> = lengths
                .iter()
                .map(|&it| (it as usize).saturating_sub(start).min(most) as i32)
                .collect();
            let offsets: Vec<i32> = counts
                .iter()
                .scan(0, |end, count| Some(std::mem::replace(end, *end + count)))
                .collect();
            let mut all = vec![0_u8; counts.iter().sum::<i32>() as usize];
            let mine = &message[start.min(message.len())..][..counts[self.rank] as usize];
            world.all_gather_varcount_into(
                mine,
                &mut PartitionMut::new(&mut all[..], &counts[..], &offsets[..]),
            );
            for (message, (&offset, &count)) in messages.iter_mut().zip(offsets.iter().zip(&counts))
            {
                message.extend(&all[offset as usize..][..count as usize]);
            }
        }
        messages
    }
}
