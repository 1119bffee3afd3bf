//! The search for keys of which only the order is known.
//!
//! It scans a node in strides, and then one key at a time. That takes fewer comparisons than std's
//! plain scan. Unlike a binary search, it lets the processor guess ahead and load the next keys,
//! which matters when they lie behind pointers.

use core::borrow::Borrow;
use core::cmp::Ordering::{self, Equal, Greater, Less};
use core::mem::needs_drop;

use super::Goal;
use crate::scapegoat::paged::{Found, NodeRef};

pub(super) fn find<'a, K: Borrow<Q>, V, Q: Ord + ?Sized>(
    node: NodeRef<'a, K, V>,
    key: &Q,
    goal: Goal,
) -> Found<'a, K, V> {
    find_by(node, goal, |stored| stored.borrow().cmp(key))
}

/// Finds the key that `compare` calls equal to the one sought, or where that would be.
#[inline(always)]
pub(super) fn find_by<'a, K, V>(
    mut node: NodeRef<'a, K, V>,
    goal: Goal,
    mut compare: impl FnMut(&K) -> Ordering,
) -> Found<'a, K, V> {
    node = node.choose_page(|first| compare(first) as i8 <= 0);
    loop {
        if node.is_run() && matches!(goal, Goal::Run) {
            return node.conclude(0, |_| Greater);
        }
        let (passed, order) = if const { needs_drop::<K>() || size_of::<K>() > 16 } {
            scan_costly(node.later_keys(), &mut compare)
        } else {
            (scan_cheap(node.later_keys(), &mut compare), None)
        };
        if node.is_run() {
            return node.conclude(passed, |slot| match order {
                Some(order) => order,
                None => compare(node.key(slot)),
            });
        }
        node = node.child(passed);
    }
}

/// How many of `keys` are not greater than the one sought.
///
/// After the strides it counts without a branch: short keys compare faster than that mispredicts.
#[inline(always)]
fn scan_cheap<K>(keys: &[K], compare: &mut impl FnMut(&K) -> Ordering) -> usize {
    let mut rest = keys;
    while let [_, _, third, after @ ..] = rest
        && compare(third) as i8 <= 0
    {
        rest = after;
    }
    let passed = keys.len() - rest.len();
    let [first, ..] = rest else { return passed };
    let second = &rest[(rest.len() > 1) as usize];
    let more = (compare(first) as i8 <= 0) as usize + (compare(second) as i8 <= 0) as usize;
    if more > rest.len() {
        keys.len()
    } else {
        passed + more
    }
}

/// [`scan_cheap`] with fewer comparisons, for keys that are long or own memory. It also tells how the last of
/// those keys compares, if there is one.
#[inline(always)]
fn scan_costly<K>(
    keys: &[K],
    compare: &mut impl FnMut(&K) -> Ordering,
) -> (usize, Option<Ordering>) {
    let mut rest = keys;
    while let [_, _, _, fourth, after @ ..] = rest {
        match compare(fourth) {
            Less => rest = after,
            Equal => return (keys.len() - after.len(), Some(Equal)),
            Greater => break,
        }
    }
    let mut passed = keys.len() - rest.len();
    let end = passed + if rest.len() < 3 { rest.len() } else { 3 };
    while passed < end {
        match compare(&keys[passed]) {
            Less => passed += 1,
            Equal => return (passed + 1, Some(Equal)),
            Greater => break,
        }
    }
    (passed, if passed > 0 { Some(Less) } else { None })
}
