//! The search for string keys, by hints.
//!
//! A key's hint is eight of its bytes as a big-endian number, padded with zeros. They are the bytes
//! after the node's `skip`: a prefix that all its keys share, the first perhaps excepted. Hints are
//! then in the order of their keys, and a search reads a string only where hints tie, and to check
//! that the key sought has the prefix too.

use core::cmp::Ordering;
use core::ops::Range;

use super::kinds::{self, Reader};
use super::{Goal, words};
use crate::scapegoat::paged::{Found, NodeMut, NodeRef};

/// A node of strings. Every kind of string is aligned as a `usize` is.
type Node<'a> = NodeRef<'a, usize, ()>;

/// The keys of one node.
#[derive(Clone, Copy)]
struct Keys(*const usize, Reader);

impl Keys {
    /// The key in a used slot. The first has only a copy, which reads the same.
    #[inline(always)]
    fn get(&self, slot: usize) -> &[u8] {
        // SAFETY: the reader is the one for the node's kind.
        unsafe { (self.1)(self.0.cast(), slot) }
    }
}

#[inline(always)]
fn hint(key: &[u8], skip: usize) -> u64 {
    let len = key.len();
    let (word, start) = if len >= 8 {
        let start = skip.min(len - 8);
        (
            key[start..]
                .first_chunk()
                .map_or(0, |&word| u64::from_be_bytes(word)),
            start,
        )
    } else if let (Some(&front), Some(&back)) = (key.first_chunk(), key.last_chunk()) {
        let [front, back] = [front, back].map(|half| u64::from(u32::from_be_bytes(half)));
        (front << 32 | back << (64 - 8 * len), 0)
    } else if len > 0 {
        let byte = |at: usize| u64::from(key[at]) << (56 - 8 * at);
        (byte(0) | byte(len / 2) | byte(len - 1), 0)
    } else {
        (0, 0)
    };
    word.unbounded_shl(8 * (skip - start) as u32)
}

/// The order of two keys. Most differ within a word, where calling `memcmp` costs more than it does.
#[inline(always)]
fn compare(a: &[u8], b: &[u8]) -> Ordering {
    match (a.first_chunk(), b.first_chunk()) {
        (Some(&a), Some(&b)) if a != b => u64::from_be_bytes(a).cmp(&u64::from_be_bytes(b)),
        _ => a.cmp(b),
    }
}

/// # Safety
/// `node` is of a string kind.
pub(super) unsafe fn find<'a>(mut node: Node<'a>, key: &[u8], goal: Goal) -> Found<'a, usize, ()> {
    let (reader, start) = (kinds::reader(node.kind()), hint(key, 0));
    node = node
        .choose_page_by(|page| compare(Keys(page.directory_keys(), reader).get(0), key).is_le());
    while !node.is_run() {
        node = node.child(search_node(node, Keys(node.directory_keys(), reader), key, start).0);
    }
    if matches!(goal, Goal::Run) {
        return node.conclude(0, |_| Ordering::Greater);
    }
    node.prefetch_hinted();
    let keys = Keys(node.run_keys(), reader);
    let (passed, order) = search_node(node, keys, key, start);
    node.conclude(passed, |slot| {
        if passed > 0 {
            order
        } else {
            compare(keys.get(slot), key)
        }
    })
}

/// How many keys of a node, the first apart, are not greater than `key`; and if any, whether the
/// last of those is less or equal. `start` is the key's hint with nothing skipped.
#[inline(always)]
fn search_node(node: Node<'_>, keys: Keys, key: &[u8], start: u64) -> (usize, Ordering) {
    let (hints, skip, slots) = (node.hints(), node.skip(), node.slots());
    let (first, end) = (slots.start, slots.end);
    let sought = if skip == 0 { start } else { hint(key, skip) };
    // The answer is one of slots `low..=high`, if `key` has the shared prefix.
    let below = words::count_below(hints, end, sought).max(first + 1) - 1;
    let (mut low, mut high) = (below, below);
    let ties = |slot: usize| slot < end && hints[slot] == sought;
    if ties(low + 1) {
        high += 1;
        if ties(high + 1) {
            high = sought
                .checked_add(1)
                .map_or(end, |next| words::count_below(hints, end, next))
                - 1;
        }
    }
    let last_tie = high;
    while low < high {
        let middle = low.midpoint(high + 1);
        match keys.get(middle).cmp(key) {
            Ordering::Less => low = middle,
            Ordering::Equal => return (middle - first, Ordering::Equal),
            Ordering::Greater => high = middle - 1,
        }
    }
    // A key that lies between two others has the prefix that they share.
    if skip > 0 && first + 1 < end && (low == below || low == last_tie) {
        let sample = keys.get(if last_tie > below {
            last_tie
        } else {
            first + 1
        });
        if key.len() < skip || !start_alike(sample, key, skip, start) {
            low = if sample < key { end - 1 } else { first };
        }
    }
    (low - first, Ordering::Less)
}

/// Whether two keys agree in their first `len` bytes, which both have. `start` is `key`'s first hint.
#[inline(always)]
fn start_alike(other: &[u8], key: &[u8], len: usize, start: u64) -> bool {
    match len {
        1..=8 => (hint(other, 0) ^ start) >> (64 - 8 * len) == 0,
        _ => other[..len] == key[..len],
    }
}

/// The length of the prefix that two keys share, as far as a node can skip it.
fn shared_prefix(a: &[u8], b: &[u8]) -> usize {
    let most = a.len().min(b.len()).min(u8::MAX.into());
    let mut shared = 0;
    while shared < most {
        match hint(a, shared) ^ hint(b, shared) {
            0 => shared += 8,
            difference => return most.min(shared + difference.leading_zeros() as usize / 8),
        }
    }
    most
}

/// Gives hints to the keys that have come to `new` slots, and to all if the shared prefix changes.
///
/// That prefix shrinks when it must. It grows only to break ties, since each search has to check it.
pub(super) fn set_hints(mut node: NodeMut<'_>, new: Range<usize>) {
    let keys = Keys(node.key_column(), kinds::reader(node.kind()));
    let slots = node.slots();
    if new.len() == 1 && new.start > slots.start && node.is_run() && node.skip() == 0 {
        node.hints_mut()[new.start] = hint(keys.get(new.start), 0);
        return;
    }
    let (later, old_skip) = (node.slots().start + 1..node.slots().end, node.skip());
    // The first key need not have the prefix, so it gets the least hint.
    if let Some(first) = node.slots().next() {
        node.hints_mut()[first] = 0;
    }
    if later.is_empty() {
        return;
    }
    let shared = || shared_prefix(keys.get(later.start), keys.get(later.end - 1));
    let write = |node: &mut NodeMut<'_>, slots: Range<usize>, skip: usize| {
        node.set_skip(skip as u8);
        let hints = node.hints_mut();
        slots.for_each(|slot| hints[slot] = hint(keys.get(slot), skip));
    };
    let is_inner = later.start < new.start && new.end < later.end;
    if old_skip > 0 && !is_inner && shared() < old_skip {
        return write(&mut node, later.clone(), shared());
    }
    write(&mut node, new.start.max(later.start)..new.end, old_skip);
    // After one insert in a run, ties can wait for the run's next split.
    let is_due = !node.is_run() || !matches!(new.len(), 1 | 2);
    if is_due
        && node.hints_mut()[later.clone()]
            .windows(2)
            .any(|pair| pair[0] == pair[1])
        && shared() > old_skip
    {
        write(&mut node, later.clone(), shared());
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use super::*;

    /// Each length, with one byte lowered or raised at each place.
    fn keys() -> Vec<Vec<u8>> {
        let vary = |len| {
            (0..=len).flat_map(move |at| {
                [0, 255].map(|byte| (0..len).map(|i| if i == at { byte } else { 1 }).collect())
            })
        };
        (0..=18).flat_map(vary).collect()
    }

    #[test]
    fn a_hint_is_eight_bytes_padded_with_zeros() {
        for (key, skip) in keys()
            .iter()
            .flat_map(|key| (0..20).map(move |skip| (key, skip)))
        {
            let bytes = core::array::from_fn(|at| key.get(skip + at).copied().unwrap_or(0));
            assert_eq!(
                hint(key, skip),
                u64::from_be_bytes(bytes),
                "{key:?} from {skip}"
            );
        }
    }

    #[test]
    fn bytes_are_ordered_as_by_their_ord() {
        let keys = keys();
        for (a, b) in keys.iter().flat_map(|a| keys.iter().map(move |b| (a, b))) {
            assert_eq!(compare(a, b), a.cmp(b), "{a:?} and {b:?}");
        }
    }
}
