//! Tells a checkpoint's problem from any other.

/// FNV-1a of a text that describes a problem. Checkpoints store it, so it must never change.
pub(crate) fn fingerprint(description: &str) -> String {
    let step = |digest: u64, byte: u8| (digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", description.bytes().fold(0xcbf2_9ce4_8422_2325, step))
}
