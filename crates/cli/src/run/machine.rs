//! What the machine offers, or the container within it.

use std::fs::read_to_string;

/// The memory to assume where the system does not say.
const USUAL_MEMORY: u64 = 4 << 30;

/// The cores, within any limit on CPU time or affinity.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The memory in bytes. It is what is installed and allowed, not what is free, so that it stays the same.
pub fn memory() -> u64 {
    let number = |text: &str| text.split_whitespace().find_map(|word| word.parse::<u64>().ok());
    let line_of = |path: &str, start: &str| {
        number(read_to_string(path).ok()?.lines().find(|line| line.starts_with(start))?)
    };
    let groups = read_to_string("/proc/self/cgroup").unwrap_or_default();
    let own = groups.lines().filter_map(|line| line.splitn(3, ':').nth(2));
    let limits = own
        .chain(["/"])
        .flat_map(|group| std::path::Path::new(group).ancestors())
        .flat_map(|group| {
            let group = group.display();
            [
                format!("/sys/fs/cgroup{group}/memory.max"),
                format!("/sys/fs/cgroup/memory{group}/memory.limit_in_bytes"),
            ]
        });
    let installed =
        line_of("/proc/meminfo", "MemTotal").map_or(USUAL_MEMORY, |kibibytes| kibibytes << 10);
    let address_space = line_of("/proc/self/limits", "Max address space");
    limits
        .filter_map(|path| number(&read_to_string(path).ok()?))
        .chain(address_space)
        .fold(installed, u64::min)
}
