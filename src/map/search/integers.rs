//! The search for integer keys, which are their own [words](super::words).

use super::{Goal, words};
use crate::scapegoat::paged::{Found, Kind, NodeRef, SLOTS};

/// Defines `find`, which hands over to a function for the key's width. Those are not generic, and so
/// are compiled once, in this crate.
macro_rules! widths {
    ($($name:ident: $unsigned:ty, $signed:ty;)+) => {
        /// # Safety
        /// `node` is of an integer kind, and `key` points to a key.
        #[inline(always)]
        pub(super) unsafe fn find<'a, K, V>(node: NodeRef<'a, K, V>, key: *const K, goal: Goal) -> Found<'a, K, V> {
            $(if const { size_of::<K>() == size_of::<$unsigned>() } {
                // SAFETY: the keys are integers of this width.
                return unsafe { $name(node.cast(), *key.cast(), goal).cast() };
            })+
            unreachable!("every integer has one of those widths")
        }

        $(unsafe fn $name(node: NodeRef<'_, $unsigned, ()>, key: $unsigned, goal: Goal) -> Found<'_, $unsigned, ()> {
            // SAFETY: the keys are integers of this width, and signed if their kind says so.
            unsafe {
                match node.kind().0 & Kind::SIGNED {
                    0 => descend(node, key, <$unsigned>::MAX, goal),
                    _ => descend(node.cast(), key as $signed, <$signed>::MAX, goal).cast(),
                }
            }
        })+
    };
}

widths! {
    find_8: u8, i8;
    find_16: u16, i16;
    find_32: u32, i32;
    find_64: u64, i64;
    find_128: u128, i128;
}

/// # Safety
/// `node` is of an integer kind, whose type is `W` with the greatest value `max`.
#[inline(always)]
unsafe fn descend<W: Copy + Ord>(
    mut node: NodeRef<'_, W, ()>,
    key: W,
    max: W,
    goal: Goal,
) -> Found<'_, W, ()> {
    // The greatest key would pass the padding too.
    if key == max {
        return find_greatest(node, key, goal);
    }
    // So many runs are seldom in the cache, and loading all of one at once then saves a wait.
    let is_large = node.page_count() > 24;
    node = node.choose_page(|&first| first <= key);
    // SAFETY: these nodes are padded, with words that `key` does not pass after the used slots.
    unsafe {
        for _ in 0..node.height() {
            node = node.child_unchecked(words::last_up_to(
                &*node.directory_keys().cast::<[W; SLOTS]>(),
                key,
            ));
        }
        if matches!(goal, Goal::Run) {
            return node.found_unchecked(node.slots().start, false);
        }
        if is_large {
            node.prefetch();
        }
        let keys = core::slice::from_raw_parts(node.run_keys(), node.capacity());
        // Padding before the used slots can be passed, or be equal to the key.
        let slot = words::count_below(keys, node.slots().end, key).max(node.slots().start);
        node.found_unchecked(
            slot,
            slot < node.slots().end && *keys.get_unchecked(slot) == key,
        )
    }
}

#[cold]
#[inline(never)]
fn find_greatest<W: Ord>(node: NodeRef<'_, W, ()>, key: W, goal: Goal) -> Found<'_, W, ()> {
    super::ordered::find(node, &key, goal)
}
