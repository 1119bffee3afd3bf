//! [`Spot`]: a position in a tree, and the moves from one to another.

use core::hint::assert_unchecked;
use core::mem::transmute;
use core::ptr::NonNull;

use super::node::{Node, PAGE_HEIGHT};
use crate::scapegoat::Side;

/// A slot of a run. As a gap between entries, it is the one before that slot.
///
/// The gap between two runs has two spots: the end of the one, and the start of the other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Spot {
    pub(super) run: Node,
    pub(super) slot: usize,
}

impl Node {
    /// The gap at one end of this run.
    #[inline(always)]
    pub(super) fn edge(self, side: Side) -> Spot {
        let slot = match side {
            Side::Left => self.start(),
            Side::Right => self.end(),
        };
        Spot { run: self, slot }
    }

    /// The first or last run under this node.
    #[inline]
    pub(super) fn outermost_run(mut self, side: Side) -> Node {
        if self.is_pages() {
            self = self.end_page(side);
        }
        while !self.is_run() {
            self = self.child(match side {
                Side::Left => 0,
                Side::Right => self.end() - 1,
            });
        }
        self
    }

    /// The next node on `side` that has the same parent, be that a directory or the tree of pages.
    #[inline]
    pub(super) fn sibling(self, side: Side) -> Option<Node> {
        let parent = self.parent()?;
        if parent.is_pages() {
            let link = parent.pages().neighbour(self.link(), side)?;
            return Some(parent.pages().item(link).value);
        }
        let slot = match side {
            Side::Left => self.index().wrapping_sub(1),
            Side::Right => self.index() + 1,
        };
        if slot < parent.end() {
            Some(parent.child(slot))
        } else {
            None
        }
    }

    /// The next run on `side` of this one.
    pub(super) fn next_run(mut self, side: Side) -> Option<Node> {
        loop {
            match self.sibling(side) {
                Some(sibling) => return Some(sibling.outermost_run(side.opposite())),
                None => self = self.directory_above()?,
            }
        }
    }

    /// Whether no run lies on `side` of this one.
    pub(super) fn is_outermost(mut self, side: Side) -> bool {
        while let Some(parent) = self.directory_above() {
            let outermost = if matches!(side, Side::Left) {
                0
            } else {
                parent.end() - 1
            };
            if self.index() != outermost {
                return false;
            }
            self = parent;
        }
        self.parent()
            .is_none_or(|root| root.pages().end(side) == self.link())
    }

    /// The directory and slot that own this node's first key, unless the node does: see the
    /// [module's](super) invariants.
    #[inline(always)]
    pub(super) fn first_key_owner(self) -> Option<(Node, usize)> {
        const { assert!(PAGE_HEIGHT == 2) };
        let parent = self.directory_above()?;
        match parent.directory_above() {
            Some(top) if self.index() == 0 => Some((top, parent.index())),
            _ => Some((parent, self.index())),
        }
    }

    pub(super) fn root(mut self) -> Node {
        while let Some(parent) = self.parent() {
            self = parent;
        }
        self
    }
}

impl Spot {
    /// The number of entries before this gap.
    #[inline]
    pub(super) fn rank(self) -> usize {
        self.run.rank() + self.slot - self.run.start()
    }

    /// The end of the tree at which this gap lies, if it does.
    #[inline(always)]
    pub(super) fn end_of_tree(self) -> Option<Side> {
        let side = match self.slot {
            slot if slot == self.run.end() => Side::Right,
            slot if slot == self.run.start() => Side::Left,
            _ => return None,
        };
        if self.run.is_outermost(side) {
            Some(side)
        } else {
            None
        }
    }

    /// The entry next to this gap on `side`.
    #[inline(always)]
    pub(super) fn entry_beside(mut self, side: Side) -> Option<Spot> {
        if self.slot == self.run.edge(side).slot {
            self = self.run.next_run(side)?.edge(side.opposite());
        }
        self.slot -= matches!(side, Side::Left) as usize;
        Some(self)
    }

    /// The gap on `side` of this entry.
    #[inline(always)]
    pub(super) fn gap_beside(mut self, side: Side) -> Spot {
        self.slot += matches!(side, Side::Right) as usize;
        self
    }

    /// The key of this entry, where its owner has it.
    #[inline(always)]
    pub(super) fn key<K>(self) -> *mut K {
        if self.slot == self.run.start()
            && let Some((owner, slot)) = self.run.first_key_owner()
        {
            return owner.directory_keys::<K>().wrapping_add(slot);
        }
        self.run.run_keys::<K>().wrapping_add(self.slot)
    }

    #[inline(always)]
    pub(super) fn value<K, V>(self) -> *mut V {
        self.run.values::<K, V>().wrapping_add(self.slot)
    }

    /// Where the key and value of this entry are, in a run of this `capacity`.
    #[inline(always)]
    pub(super) fn addresses<K, V>(self, capacity: usize) -> (NonNull<K>, NonNull<V>) {
        let (key, value) = (
            self.key::<K>(),
            self.run
                .values_after::<K, V>(capacity)
                .wrapping_add(self.slot),
        );
        // SAFETY: both lie in nodes. Told so, the optimizer drops its tests for an `Option`'s `None`.
        unsafe {
            if !cfg!(unoptimized) {
                assert_unchecked(!key.is_null() && !value.is_null());
            }
            (
                transmute::<*mut K, NonNull<K>>(key),
                transmute::<*mut V, NonNull<V>>(value),
            )
        }
    }

    /// # Safety
    /// This is an entry of these types, and nothing changes it during `'a`.
    #[inline(always)]
    pub(super) unsafe fn get<'a, K, V>(self) -> (&'a K, &'a V) {
        let (key, value) = self.addresses(self.run.capacity());
        // SAFETY: as the caller promises.
        unsafe { (key.as_ref(), value.as_ref()) }
    }

    /// # Safety
    /// This is an entry of these types, and nothing else reaches its value during `'a`.
    #[inline(always)]
    pub(super) unsafe fn get_mut<'a, K, V>(self) -> (&'a K, &'a mut V) {
        let (key, mut value) = self.addresses(self.run.capacity());
        // SAFETY: as the caller promises.
        unsafe { (key.as_ref(), value.as_mut()) }
    }

    /// # Safety
    /// This is an entry of these types, and it is never read or dropped again.
    #[inline(always)]
    pub(super) unsafe fn take<K, V>(self) -> (K, V) {
        // SAFETY: as the caller promises.
        unsafe { (self.key::<K>().read(), self.value::<K, V>().read()) }
    }

    /// # Safety
    /// This is an empty slot for these types. If it is its run's first, the key is lifted next.
    #[inline(always)]
    pub(super) unsafe fn put<K, V>(self, key: K, value: V) {
        // SAFETY: as the caller promises.
        unsafe {
            self.run.run_keys::<K>().wrapping_add(self.slot).write(key);
            self.value::<K, V>().write(value);
        }
    }
}
