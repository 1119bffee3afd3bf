//! The search for string keys, by hints.
//!
//! A key's hint is eight of its bytes as a big-endian number, padded with zeros. They are the bytes
//! after the node's `skip`: a prefix that all its keys share, the first perhaps excepted. Hints are
//! then in the order of their keys, and a search reads a string only where hints tie, and to check
//! that the key sought has the prefix too.

use core::cmp::Ordering;
use core::ops::Range;

use super::kinds::{self, Reader};
use super::lanes::{self, Lane};
use super::{Goal, ordered};
use crate::scapegoat::paged::{Found, NodeMut, NodeRef, SLOTS};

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

/// The order of two keys that agree before byte `from`, but for padding. Most differ within a word
/// or two, where calling `memcmp` costs more than comparing.
#[inline(always)]
fn compare_from(a: &[u8], b: &[u8], mut from: usize, until: usize) -> Ordering {
    while from < until {
        let unwanted = 8 * (from + 8).saturating_sub(until);
        let (a, b) = (hint(a, from) >> unwanted, hint(b, from) >> unwanted);
        if a != b {
            return a.cmp(&b);
        }
        from += 8;
    }
    Ordering::Equal
}

#[inline(always)]
fn compare(a: &[u8], b: &[u8], from: usize) -> Ordering {
    compare_from(a, b, from, a.len().min(b.len())).then(a.len().cmp(&b.len()))
}

/// # Safety
/// `node` is of a string kind.
pub(super) unsafe fn find<'a>(node: Node<'a>, key: &[u8], goal: Goal) -> Found<'a, usize, ()> {
    #[cfg(target_arch = "x86_64")]
    if lanes::has_vectors() {
        #[target_feature(enable = "avx2,bmi1,bmi2")]
        fn with_vectors<'a>(node: Node<'a>, key: &[u8], goal: Goal) -> Found<'a, usize, ()> {
            descend::<true>(node, key, goal)
        }
        // SAFETY: the processor has those features.
        return unsafe { with_vectors(node, key, goal) };
    }
    descend::<false>(node, key, goal)
}

#[inline(always)]
fn descend<'a, const VECTORS: bool>(
    mut node: Node<'a>,
    key: &[u8],
    goal: Goal,
) -> Found<'a, usize, ()> {
    let reader = kinds::reader(node.kind());
    node =
        node.choose_page_by(|page| compare(Keys(page.key_column(), reader).get(0), key, 0).is_le());
    loop {
        if node.is_run() && matches!(goal, Goal::Run) {
            return node.conclude(0, |_| Ordering::Greater);
        }
        let keys = Keys(node.key_column(), reader);
        let (passed, order) = search_node::<VECTORS>(node, keys, key);
        if node.is_run() {
            return node.conclude(passed, |slot| {
                if passed > 0 {
                    order
                } else {
                    compare(keys.get(slot), key, 0)
                }
            });
        }
        node = node.child(passed);
    }
}

/// How many keys of a node, the first apart, are not greater than `key`; and if any, whether the
/// last of those is less or equal.
#[inline(always)]
fn search_node<const VECTORS: bool>(node: Node<'_>, keys: Keys, key: &[u8]) -> (usize, Ordering) {
    let (hints, skip, slots) = (node.hints(), node.skip(), node.slots());
    let (first, later) = (slots.start, slots.start + 1..slots.end);
    if later.is_empty() {
        return (0, Ordering::Less);
    }
    let sought = hint(key, skip);
    let count_up_to = |most: u64| match hints.first_chunk::<SLOTS>() {
        // SAFETY: `VECTORS` is set only where the processor has them.
        Some(hints) if VECTORS => unsafe {
            let hints = &*(&raw const *hints).cast::<[i64; SLOTS]>();
            lanes::count_passing(
                i64::greater(hints, i64::MIN, most as i64 ^ i64::MIN),
                slots.clone(),
            )
        },
        _ => ordered::count_passing(&hints[later.clone()], |&hint| hint <= most),
    };
    let mut high = count_up_to(sought);
    if skip > 0 {
        // In a run, the key that a hit will read anyway; in a directory, one that stays in the cache.
        let sample = keys.get(first + if node.is_run() { high.max(1) } else { 1 });
        match compare_from(sample, key, 0, skip).then(skip.cmp(&key.len().min(skip))) {
            Ordering::Less => return (later.len(), Ordering::Less),
            Ordering::Greater => return (0, Ordering::Less),
            Ordering::Equal => {}
        }
    }
    let ties = |passed: usize| passed > 0 && hints[first + passed] == sought;
    if !ties(high) {
        return (high, Ordering::Less);
    }
    let mut low = if ties(high - 1) {
        sought.checked_sub(1).map_or(0, count_up_to)
    } else {
        high - 1
    };
    while low < high {
        let middle = (low + high).div_ceil(2);
        match compare(keys.get(first + middle), key, skip + 8) {
            Ordering::Less => low = middle,
            Ordering::Equal => return (middle, Ordering::Equal),
            Ordering::Greater => high = middle - 1,
        }
    }
    (low, Ordering::Less)
}

/// Gives hints to the keys that have come to `new` slots, and to all if the shared prefix changes.
///
/// That prefix shrinks when it must. It grows only to break ties, since each search has to check it.
pub(super) fn set_hints(mut node: NodeMut<'_>, new: Range<usize>) {
    let keys = Keys(node.key_column(), kinds::reader(node.kind()));
    let (later, old_skip) = (node.slots().start + 1..node.slots().end, node.skip());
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
            assert_eq!(compare(a, b, 0), a.cmp(b), "{a:?} and {b:?}");
        }
    }

    #[test]
    #[cfg(not(unoptimized))]
    fn the_search_without_vectors_finds_the_same() {
        let keys = keys();
        let map =
            crate::ScapegoatMap::from_iter(keys.iter().step_by(3).map(|key| (key.clone(), ())));
        for key in &keys {
            // SAFETY: the map's keys are strings.
            let found = descend::<false>(unsafe { map.entries.root().cast() }, key, Goal::Key);
            assert_eq!(
                (found.gap(false).rank(), found.is_hit()),
                (map.rank(key), map.contains_key(key))
            );
        }
    }
}
