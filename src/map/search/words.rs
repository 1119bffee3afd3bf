//! Searching one node's words: its integer keys, or the hints of its strings.
//!
//! No branch depends on a word, so none is mispredicted, and successive searches overlap.

use core::hint::select_unpredictable;

use crate::scapegoat::paged::SLOTS;

/// The last slot after 0 that `passes`, or 0. No slot may pass after one that fails.
///
/// Unused slots are padded with the least and greatest words, so the search needs no bounds. Each
/// step makes its comparisons side by side.
#[inline(always)]
fn last_passing(passes: impl Fn(usize) -> bool) -> usize {
    let count = |slot: usize| passes(slot) as usize;
    let slot = 8 * (count(8) + count(16) + count(24));
    let slot = slot + 2 * (count(slot + 2) + count(slot + 4) + count(slot + 6));
    slot + count(slot + 1)
}

/// The last slot whose word is not greater than `probe`, or slot 0.
#[inline(always)]
pub(super) fn last_up_to<W: Copy + Ord>(words: &[W; SLOTS], probe: W) -> usize {
    last_passing(|slot| words[slot] <= probe)
}

/// The number of words that are less than `probe`. None from slot `end` on is.
#[inline(always)]
pub(super) fn count_below<W: Copy + Ord>(words: &[W], end: usize, probe: W) -> usize {
    if let Some(words) = words.first_chunk::<SLOTS>() {
        return last_passing(|slot| words[slot - 1] < probe) + (words[SLOTS - 1] < probe) as usize;
    }
    // A small node. Written as a sum, this loop would be vectorized, at more cost than gain.
    let mut count = 0;
    for (word, passed) in words.iter().zip(1..end + 1) {
        count = select_unpredictable(*word < probe, passed, count);
    }
    count
}
