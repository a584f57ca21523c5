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

    /// Whether this rank wants to drop the step under way. The others learn of it at their next message.
    fn should_stop(&self) -> bool {
        false
    }
}
