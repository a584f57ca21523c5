//! The hash that stored files carry.

use std::io;

/// FNV-1a in 64 bits, in O(bytes). It tells damage and mix-ups, not forgery. Checkpoints and files of weights
/// store it, so it never changes.
///
/// ```
/// assert_eq!(gridsmith_puzzles::checksum(b"a"), 0xaf63_dc4c_8601_ec8c);
/// ```
pub fn checksum(bytes: &[u8]) -> u64 {
    Checksum::of(bytes).hash
}

/// The [`checksum`] and the length of all that has been written to it.
pub(crate) struct Checksum {
    pub hash: u64,
    pub bytes: u64,
}

impl Checksum {
    pub fn new() -> Self {
        Self { hash: 0xcbf2_9ce4_8422_2325, bytes: 0 }
    }

    pub fn of(bytes: &[u8]) -> Self {
        let mut checksum = Self::new();
        checksum.add(bytes);
        checksum
    }

    fn add(&mut self, bytes: &[u8]) {
        let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        self.hash = bytes.iter().fold(self.hash, step);
        self.bytes += bytes.len() as u64;
    }
}

impl io::Write for Checksum {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
