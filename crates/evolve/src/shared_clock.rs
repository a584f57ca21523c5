//! A limit on time, and a stop flag, that all ranks agree on.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use gridsmith_run::{Budget, Control, StopFlag, StopReason};

use crate::Exchange;

/// A [`Control`] for a distributed run.
///
/// Each rank has its own clock and its own signals, but all must make the same decisions. So between steps they
/// [pool](Self::agree) what they know, and within a step the search sees only that.
pub struct SharedClock {
    rank: Arc<Rank>,
    stop: StopFlag,
    is_stopped: AtomicBool,
    /// The bits of the share of the time that is spent.
    spent: AtomicU64,
}

/// An exchange that counts its traffic, and drops a step when this rank's own budget ends.
struct Rank {
    world: Arc<dyn Exchange>,
    budget: Budget,
    traffic: [AtomicU64; 2],
}

impl SharedClock {
    /// It ends `time` from now, or once any rank's `stop` is raised, and then it raises all the others.
    pub fn new(world: Arc<dyn Exchange>, time: Option<Duration>, stop: StopFlag) -> Self {
        let budget = time.map_or(Budget::unlimited(), Budget::time).with_stop_flag(stop.clone());
        let rank = Arc::new(Rank { world, budget, traffic: Default::default() });
        Self { rank, stop, is_stopped: false.into(), spent: 0.into() }
    }

    /// What to distribute the search over.
    pub fn exchange(&self) -> Arc<dyn Exchange> {
        self.rank.clone()
    }

    /// Every rank calls this before each step. It costs one short message.
    pub fn agree(&self) {
        let Rank { world, budget, .. } = &*self.rank;
        // For numbers that are not negative, the order of the bytes is that of the numbers.
        let mine = [&budget.spent(0).to_be_bytes()[..], &[self.stop.is_raised().into()]].concat();
        let all = world.all_gather(&mine);
        let latest = all.iter().filter_map(|message| message.first_chunk()).max();
        let spent = latest.map_or(1.0, |&bytes| f64::from_be_bytes(bytes));
        let is_interrupted = all.iter().any(|message| message.last() == Some(&1));
        if is_interrupted {
            self.stop.raise();
        }
        self.spent.store(spent.to_bits(), Relaxed);
        self.is_stopped.store(is_interrupted || spent >= 1.0, Relaxed);
    }

    /// The messages that the search has sent from this rank, and their bytes.
    pub fn traffic(&self) -> [u64; 2] {
        self.rank.traffic.each_ref().map(|count| count.load(Relaxed))
    }
}

impl fmt::Debug for SharedClock {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("SharedClock").field("budget", &self.rank.budget).finish_non_exhaustive()
    }
}

impl Control for SharedClock {
    fn should_stop(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }

    fn spent(&self, _work: u64) -> f64 {
        f64::from_bits(self.spent.load(Relaxed))
    }

    fn stop_reason(&self, _work: u64) -> Option<StopReason> {
        let reason = if self.stop.is_raised() { StopReason::Interrupted } else { StopReason::Time };
        self.should_stop().then_some(reason)
    }
}

impl Exchange for Rank {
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

#[cfg(test)]
mod tests {
    use super::*;

    /// A world whose other rank has spent this share of its time, and has or has not been told to stop.
    struct Other(f64, bool);

    impl Exchange for Other {
        fn rank(&self) -> usize {
            0
        }

        fn ranks(&self) -> usize {
            2
        }

        fn all_gather(&self, mine: &[u8]) -> Vec<Vec<u8>> {
            vec![mine.into(), [&self.0.to_be_bytes()[..], &[self.1.into()]].concat()]
        }
    }

    #[test]
    fn the_latest_clock_and_any_stop_flag_count_once_they_are_agreed() {
        for (spent, is_stopped, reason) in [
            (0.5, false, None),
            (1.0, false, Some(StopReason::Time)),
            (0.25, true, Some(StopReason::Interrupted)),
        ] {
            let clock = SharedClock::new(Arc::new(Other(spent, is_stopped)), None, StopFlag::new());
            assert_eq!((clock.spent(0), clock.stop_reason(0)), (0.0, None));
            clock.agree();
            assert_eq!((clock.spent(0), clock.stop_reason(0)), (spent, reason));
        }
    }
}
