//! What the machine offers, or the container within it.

use std::fs::read_to_string;
use std::path::Path;

use anyhow::{Result, ensure};
use gridsmith_puzzles::figures::grouped;
use sysinfo::{MemoryRefreshKind, System};

/// The threads that can run at once, within any limit on CPU time or affinity.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The same, counting the hardware threads of one core as one.
pub fn physical_cores() -> usize {
    num_cpus::get_physical().min(cores())
}

/// The memory in bytes. It is what is installed and allowed, not what is free, so that it stays the same.
pub fn memory() -> u64 {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    // It is 0 where the system does not say.
    let installed = Some(system.total_memory()).filter(|&bytes| bytes > 0);
    let limits = installed.into_iter().chain(control_group_limits());
    #[cfg(unix)]
    let limits = limits.chain(rlimit::Resource::AS.get_soft());
    limits.min().unwrap_or(u64::MAX)
}

/// Refuses a `thing` that needs more bytes than there are.
pub fn ensure_fits(thing: &str, needed: u64, memory: u64) -> Result<()> {
    let [wanted, there] = [needed, memory].map(|bytes| grouped(bytes >> 20));
    ensure!(needed <= memory, "this {thing} needs {wanted} MB, and there are {there}");
    Ok(())
}

/// The limits of this process's control groups and of all above them, on Linux. sysinfo 0.38 reads only the
/// topmost, and so misses those that Slurm and systemd set.
fn control_group_limits() -> Vec<u64> {
    let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
    let own = groups.lines().filter_map(|line| line.splitn(3, ':').nth(2));
    let files = own.flat_map(|group| Path::new(group).ancestors()).flat_map(|group| {
        let group = group.display();
        [
            format!("/sys/fs/cgroup{group}/memory.max"),
            format!("/sys/fs/cgroup/memory{group}/memory.limit_in_bytes"),
        ]
    });
    files.filter_map(|path| read_to_string(path).ok()?.trim().parse().ok()).collect()
}
