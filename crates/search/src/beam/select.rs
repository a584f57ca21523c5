//! Picks the next layer: best first, no key twice, and no family over its share while others wait.

use super::Candidate;

#[derive(Default)]
pub(super) struct Selector {
    /// Rank, reversed, in the high half and the candidate's number in the low: a total order.
    order: Vec<u64>,
    /// An open-addressed set of the keys met. 0 is an empty slot.
    seen: Vec<u64>,
    waiting: Vec<u32>,
}

impl Selector {
    /// Fills `kept` with the numbers of at most `width` candidates, of which the first is the best.
    pub fn select<M>(
        &mut self,
        candidates: &[Candidate<M>],
        width: usize,
        family_limit: usize,
        kept: &mut Vec<u32>,
    ) {
        let Self { order, seen, waiting } = self;
        let reversed = |rank: i32| u64::from(i32::MAX.abs_diff(rank));
        order.clear();
        order.extend((0..).zip(candidates).map(|(number, it)| reversed(it.rank) << 32 | number));
        let slots = (2 * candidates.len()).next_power_of_two().max(2);
        seen.clear();
        seen.resize(slots, 0);
        kept.clear();
        waiting.clear();
        let mut families = [0; 256];
        // Only as much is sorted as is likely to be needed.
        let mut rest = &mut order[..];
        while kept.len() < width && !rest.is_empty() {
            let count = ((width - kept.len()).saturating_add(width / 4 + 8)).min(rest.len());
            rest.select_nth_unstable(count - 1);
            let (batch, later) = rest.split_at_mut(count);
            batch.sort_unstable();
            for number in batch.iter().map(|&entry| entry as u32) {
                let candidate = &candidates[number as usize];
                if kept.len() < width && (!candidate.has_key || insert(seen, candidate.key)) {
                    let size = &mut families[usize::from(candidate.family)];
                    *size += 1;
                    if *size <= family_limit { &mut *kept } else { &mut *waiting }.push(number);
                }
            }
            rest = later;
        }
        kept.extend(waiting.iter().take(width - kept.len()));
    }
}

/// Whether `key` is new to the set, whose length is a power of two and which has room.
fn insert(set: &mut [u64], key: u64) -> bool {
    // The product is one to one, and spreads keys that are small numbers.
    let mixed = (!key).wrapping_mul(0x9E37_79B9_7F4A_7C15).max(1);
    let mut slot = (mixed >> (64 - set.len().trailing_zeros())) as usize;
    while set[slot] != 0 {
        if set[slot] == mixed {
            return false;
        }
        slot = (slot + 1) & (set.len() - 1);
    }
    set[slot] = mixed;
    true
}
