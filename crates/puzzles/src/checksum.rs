//! The hash that stored files carry.

/// FNV-1a in 64 bits, in O(bytes). It tells damage and mix-ups, not forgery. Checkpoints and files of weights
/// store it, so it never changes.
///
/// ```
/// assert_eq!(gridsmith_puzzles::checksum(b"a"), 0xaf63_dc4c_8601_ec8c);
/// ```
pub fn checksum(bytes: &[u8]) -> u64 {
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, step)
}
