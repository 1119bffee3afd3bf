//! The search for keys of which only the order is known.

use core::borrow::Borrow;
use core::cmp::Ordering;
use core::hint::select_unpredictable;

use super::Goal;
use crate::scapegoat::paged::{Found, NodeRef};

pub(super) fn find<'a, K: Borrow<Q>, V, Q: Ord + ?Sized>(
    node: NodeRef<'a, K, V>,
    key: &Q,
    goal: Goal,
) -> Found<'a, K, V> {
    find_by(node, goal, |stored| stored.borrow().cmp(key))
}

/// Finds the last key that `compare` does not call greater than the one sought.
#[inline(always)]
pub(super) fn find_by<'a, K, V>(
    mut node: NodeRef<'a, K, V>,
    goal: Goal,
    mut compare: impl FnMut(&K) -> Ordering,
) -> Found<'a, K, V> {
    node = node.choose_page(|first| compare(first) as i8 <= 0);
    loop {
        if node.is_run() && matches!(goal, Goal::Run) {
            return node.conclude(0, |_| Ordering::Greater);
        }
        let passed = count_passing(node.later_keys(), |stored| compare(stored) as i8 <= 0);
        if node.is_run() {
            return node.conclude(passed, |slot| compare(node.key(slot)));
        }
        node = node.child(passed);
    }
}

/// How many of the leading `items` pass.
#[inline(always)]
pub(super) fn count_passing<T>(items: &[T], mut passes: impl FnMut(&T) -> bool) -> usize {
    let len = items.len();
    if len == 0 {
        return 0;
    }
    let (mut passed, mut step) = (0, if len >= 8 { 16 } else { 4 });
    while step > 0 {
        let next = (passed + step).min(len);
        passed = select_unpredictable(passes(&items[next - 1]), next, passed);
        step /= 2;
    }
    passed
}
