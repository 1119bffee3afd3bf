//! The search for integer keys. It has no branch that depends on a key, so searches overlap.

use core::cmp::Ordering;

use super::lanes::{self, Lane};
use super::{Goal, kinds, ordered};
use crate::scapegoat::paged::{Found, NodeRef, SLOTS};

/// # Safety
/// `node` is of an integer kind, and `key` points to a key.
#[inline(always)]
pub(super) unsafe fn find<'a, K, V>(
    node: NodeRef<'a, K, V>,
    key: *const K,
    goal: Goal,
) -> Found<'a, K, V> {
    // SAFETY: only a processor with vectors gives a map that kind, and the lanes are of `K`'s size.
    unsafe {
        if const { size_of::<K>() == 8 } {
            find_64(node.cast(), *key.cast(), goal).cast()
        } else if const { size_of::<K>() == 4 } {
            find_32(node.cast(), *key.cast(), goal).cast()
        } else {
            find_16(node.cast(), *key.cast(), goal).cast()
        }
    }
}

/// Defines functions that are not generic, and so are compiled once, in this crate.
macro_rules! entry_points {
    ($($name:ident: $lane:ty),+) => {$(
        #[cfg_attr(target_arch = "x86_64", target_feature(enable = "avx2,bmi1,bmi2"))]
        unsafe fn $name(node: NodeRef<'_, $lane, ()>, key: $lane, goal: Goal) -> Found<'_, $lane, ()> {
            // SAFETY: as for `find`.
            unsafe { descend(node, key, goal) }
        }
    )+};
}

entry_points!(find_16: i16, find_32: i32, find_64: i64);

#[inline(always)]
unsafe fn descend<L: Lane>(mut node: NodeRef<'_, L, ()>, key: L, goal: Goal) -> Found<'_, L, ()> {
    let flip = if node.kind() == kinds::SIGNED {
        L::default()
    } else {
        L::MIN
    };
    let probe = key ^ flip;
    // SAFETY: a node of this kind with `SLOTS` slots has all their keys initialized.
    let greater =
        |node: NodeRef<'_, L, ()>| unsafe { L::greater(&*node.key_column().cast(), flip, probe) };
    node = node.choose_page(|&first| first ^ flip <= probe);
    while !node.is_run() {
        node = node.child(lanes::count_passing(greater(node), 0..node.slots().end));
    }
    if matches!(goal, Goal::Run) {
        return node.conclude(0, |_| Ordering::Greater);
    }
    let passed = match node.capacity() {
        SLOTS => lanes::count_passing(greater(node), node.slots()),
        _ => ordered::count_passing(node.later_keys(), |&stored| stored ^ flip <= probe),
    };
    // SAFETY: the slot is in use, and a copy of an integer is as good as the original.
    node.conclude(passed, |slot| {
        (unsafe { *node.key_column().add(slot) } ^ flip).cmp(&probe)
    })
}
