//! A budget that all ranks agree on.
//!
//! Each rank has its own clock and its own signals, but all must make the same decisions. So between steps
//! they pool what they know, and within a step the search sees only that.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use gridsmith_evolve::Exchange;
use gridsmith_run::{Budget, Control, StopFlag};

pub struct SharedBudget {
    world: Arc<dyn Exchange>,
    /// This rank's own.
    budget: Budget,
    interrupt: StopFlag,
    is_stopped: AtomicBool,
    /// The bits of the share of the time that is spent.
    time_spent: AtomicU64,
    /// The messages that the search has sent from this rank, and their bytes.
    traffic: [AtomicU64; 2],
}

impl SharedBudget {
    pub fn new(world: Arc<dyn Exchange>, budget: Budget, interrupt: StopFlag) -> Self {
        Self {
            world,
            budget,
            interrupt,
            is_stopped: false.into(),
            time_spent: 0.into(),
            traffic: [0.into(), 0.into()],
        }
    }

    /// Every rank calls this between two steps.
    pub fn agree(&self) {
        let is_interrupted = self.interrupt.is_raised() || super::launch::is_told_to_stop();
        // For numbers that are not negative, the order of the bytes is that of the numbers.
        let mine = [&self.budget.spent(0).to_be_bytes()[..], &[is_interrupted.into()]].concat();
        let all = self.world.all_gather(&mine);
        let latest = all.iter().filter_map(|message| message.first_chunk()).max();
        let spent = latest.map_or(1.0, |&bytes| f64::from_be_bytes(bytes));
        let is_interrupted = all.iter().any(|message| message.last() == Some(&1));
        if is_interrupted {
            self.interrupt.raise();
        }
        self.time_spent.store(spent.to_bits(), Relaxed);
        self.is_stopped.store(is_interrupted || spent >= 1.0, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }

    pub fn time_spent(&self) -> f64 {
        f64::from_bits(self.time_spent.load(Relaxed))
    }

    pub fn traffic(&self) -> [u64; 2] {
        self.traffic.each_ref().map(|count| count.load(Relaxed))
    }
}

impl Exchange for SharedBudget {
    fn rank(&self) -> usize {
        self.world.rank()
    }

    fn ranks(&self) -> usize {
        self.world.ranks()
    }

    fn all_gather(&self, message: &[u8]) -> Vec<Vec<u8>> {
        self.traffic[0].fetch_add(1, Relaxed);
        self.traffic[1].fetch_add(message.len() as u64, Relaxed);
        self.world.all_gather(message)
    }

    fn should_stop(&self) -> bool {
        self.budget.should_stop()
    }
}
