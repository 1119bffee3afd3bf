//! The search for keys of which only the order is known.
//!
//! It scans a node in strides of four, and then one key at a time. That takes fewer comparisons than std's
//! plain scan. Unlike a binary search, it lets the processor guess ahead and load the next keys,
//! which matters when they lie behind pointers.

use core::borrow::Borrow;
use core::cmp::Ordering::{self, Equal, Greater, Less};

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
        let (passed, order) = scan(node.later_keys(), &mut compare);
        if node.is_run() {
            return node.conclude(passed, |slot| {
                if passed > 0 {
                    order
                } else {
                    compare(node.key(slot))
                }
            });
        }
        node = node.child(passed);
    }
}

/// How many of `keys` are not greater than the one sought, and how the last of those compares.
#[inline(always)]
fn scan<K>(keys: &[K], compare: &mut impl FnMut(&K) -> Ordering) -> (usize, Ordering) {
    let mut rest = keys;
    let mut order = Less;
    while let [_, _, _, fourth, after @ ..] = rest {
        order = compare(fourth);
        if order as i8 >= 0 {
            break;
        }
        rest = after;
    }
    let mut passed = keys.len() - rest.len();
    if order as i8 == 0 {
        return (passed + 4, Equal);
    }
    let end = passed + 3;
    while let [next, after @ ..] = rest
        && passed < end
    {
        order = compare(next);
        if order as i8 >= 0 {
            return if order as i8 == 0 {
                (passed + 1, Equal)
            } else {
                (passed, Less)
            };
        }
        (passed, rest) = (passed + 1, after);
    }
    (passed, Less)
}
