//! An [`Exchange`] over MPI.

use std::sync::{Mutex, PoisonError};

use ::mpi::Threading;
use ::mpi::datatype::PartitionMut;
use ::mpi::environment::Universe;
use ::mpi::traits::{Communicator, CommunicatorCollectives};

use crate::Exchange;

/// MPI counts in 32 bits, so all ranks' messages travel in rounds of at most this many bytes together.
const ROUND: usize = 1 << 30;

/// This process as a rank of MPI's world. If any rank dies, MPI ends them all.
pub struct Mpi {
    universe: Mutex<Option<Universe>>,
    rank: usize,
    ranks: usize,
}

impl Mpi {
    /// Joins the world. A process can do this once; it gives `None` after that. It waits for all ranks, which
    /// takes some tenths of a second.
    pub fn start() -> Option<Self> {
        let (universe, _) = ::mpi::initialize_with_threading(Threading::Serialized)?;
        let (rank, ranks) = (universe.world().rank() as usize, universe.world().size() as usize);
        Some(Self { universe: Mutex::new(Some(universe)), rank, ranks })
    }

    /// Leaves the world, once all ranks do. Dropping it does the same.
    pub fn finish(&self) {
        self.universe.lock().unwrap_or_else(PoisonError::into_inner).take();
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
        let universe = self.universe.lock().unwrap_or_else(PoisonError::into_inner);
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
