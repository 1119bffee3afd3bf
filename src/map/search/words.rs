//! Searching one node's words: its integer keys, or the hints of its strings.
//!
//! No branch depends on a word, so none is mispredicted, and successive searches overlap.

use core::ops::Range;

use crate::scapegoat::paged::SLOTS;

/// The last slot whose word is not greater than `probe`, or slot 0.
///
/// Unused slots are padded with the least and greatest words, so the search needs no bounds. Each
/// step makes its comparisons side by side.
#[inline(always)]
pub(super) fn last_up_to<W: Copy + Ord>(words: &[W; SLOTS], probe: W) -> usize {
    let passes = |slot: usize| (words[slot] <= probe) as usize;
    let slot = 8 * (passes(8) + passes(16) + passes(24));
    let slot = slot + 2 * (passes(slot + 2) + passes(slot + 4) + passes(slot + 6));
    slot + passes(slot + 1)
}

/// How many words in `slots`, the first apart, are not greater than `probe`.
#[inline(always)]
pub(super) fn count_up_to<W: Copy + Ord>(words: &[W], slots: Range<usize>, probe: W) -> usize {
    if let Some(words) = words.first_chunk() {
        return last_up_to(words, probe).min(slots.end.wrapping_sub(1)).saturating_sub(slots.start);
    }
    // A small node. The loop is kept from being vectorized, which would cost more than it saves.
    let mut passed = 0;
    for slot in slots.start + 1..slots.end {
        passed = core::hint::select_unpredictable(words[slot] <= probe, slot - slots.start, passed);
    }
    passed
}
