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
        node =
            node.child(search_node(node, Keys(node.directory_keys(), reader), key, start, false).0);
    }
    if matches!(goal, Goal::Run) {
        return node.conclude(0, |_| Ordering::Greater);
    }
    let keys = Keys(node.run_keys(), reader);
    let (passed, order) = search_node(node, keys, key, start, true);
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
fn search_node(
    node: Node<'_>,
    keys: Keys,
    key: &[u8],
    start: u64,
    is_run: bool,
) -> (usize, Ordering) {
    let (hints, skip, slots) = (node.hints(), node.skip(), node.slots());
    let first = slots.start;
    let sought = if skip == 0 { start } else { hint(key, skip) };
    let mut low = words::count_below(hints, slots.end, sought).saturating_sub(first + 1);
    let ties = |passed: usize| first + passed < slots.end && hints[first + passed] == sought;
    if skip > 0 && slots.len() > 1 {
        // In a run, the key that a hit will read anyway; in a directory, one that stays in the cache.
        let sample = keys.get(
            first
                + if is_run {
                    (low + 1).min(slots.len() - 1)
                } else {
                    1
                },
        );
        let is_shared = match skip {
            _ if key.len() < skip => false,
            ..=8 => (hint(sample, 0) ^ start) >> (64 - 8 * skip) == 0,
            _ => sample[..skip] == key[..skip],
        };
        if !is_shared {
            return (
                if sample < key { slots.len() - 1 } else { 0 },
                Ordering::Less,
            );
        }
    }
    if !ties(low + 1) {
        return (low, Ordering::Less);
    }
    let mut high = low + 1;
    while ties(high + 1) {
        high += 1;
    }
    while low < high {
        let middle = (low + high).div_ceil(2);
        match compare_tied(keys.get(first + middle), key, skip + 8) {
            Ordering::Less => low = middle,
            Ordering::Equal => return (middle, Ordering::Equal),
            Ordering::Greater => high = middle - 1,
        }
    }
    (low, Ordering::Less)
}

/// The order of two keys that agree before byte `from`, once both are padded with zeros.
#[inline(always)]
fn compare_tied(a: &[u8], b: &[u8], from: usize) -> Ordering {
    let from = from.min(a.len()).min(b.len());
    a[from..].cmp(&b[from..])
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
    let shared = || {
        let (first, last) = (keys.get(later.start), keys.get(later.end - 1));
        first
            .iter()
            .zip(last)
            .take(u8::MAX.into())
            .take_while(|(a, b)| a == b)
            .count()
    };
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
