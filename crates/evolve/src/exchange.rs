//! How the processes of a distributed run reach one another.

/// Joins several processes, the *ranks*, that share one run. `Evolution::distribute` takes one, with the
/// feature `serde`.
pub trait Exchange: Send + Sync {
    /// This process's number, from 0.
    fn rank(&self) -> usize;

    /// How many processes there are.
    fn ranks(&self) -> usize;

    /// Sends `message` to all ranks, and returns the messages of all, in their order. Every rank calls it
    /// equally often. If a rank has died, it must end the process and not wait for ever.
    fn all_gather(&self, message: &[u8]) -> Vec<Vec<u8>>;

    /// The same for a rank that cannot wait within a call, such as a browser's worker.
    ///
    /// `None` *suspends* the step: it returns as if broken off, but keeps what it has bred. Once the messages are
    /// there, repeat the call that was suspended, with a control that gives the same answers. It then breeds nothing
    /// again, asks here once more, and goes on.
    fn try_all_gather(&self, message: &[u8]) -> Option<Vec<Vec<u8>>> {
        Some(self.all_gather(message))
    }

    /// Whether this rank wants to drop the step under way. The others learn of it at their next message.
    fn should_stop(&self) -> bool {
        false
    }
}
