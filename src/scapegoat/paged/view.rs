//! What a client sees of a node: enough to steer a descent by keys, and to keep hints.

use core::cmp::Ordering;
use core::hint::select_unpredictable;
use core::marker::PhantomData;
use core::ops::Range;
use core::slice;

use super::gap::Gap;
use super::node::{Kind, Node, SLOTS};
use super::prefetch;
use super::spot::Spot;
use crate::scapegoat::Side;

/// A node of a tree that is borrowed for `'a`. Only the root of an empty tree has no keys.
///
/// A directory's keys are the first keys of its children.
pub(crate) struct NodeRef<'a, K, V>(pub(super) Node, PhantomData<&'a (K, V)>);

impl<K, V> Clone for NodeRef<'_, K, V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K, V> Copy for NodeRef<'_, K, V> {}

/// Where a search has ended: the gap before the key sought, or where that key would go.
pub(crate) struct Found<'a, K, V> {
    run: Node,
    /// Twice the slot, and one more for a hit. In one word, the result is returned in registers.
    place: usize,
    tree: PhantomData<&'a (K, V)>,
}

impl<'a, K, V> NodeRef<'a, K, V> {
    #[inline(always)]
    pub(super) fn new(node: Node) -> Self {
        Self(node, PhantomData)
    }

    /// # Safety
    /// Keys and values are read through the result only if they are of the new types.
    #[inline(always)]
    pub(crate) unsafe fn cast<L, W>(self) -> NodeRef<'a, L, W> {
        NodeRef(self.0, PhantomData)
    }

    #[inline(always)]
    pub(crate) fn kind(self) -> Kind {
        self.0.kind()
    }

    #[inline(always)]
    pub(crate) fn is_run(self) -> bool {
        self.0.is_run()
    }

    /// The number of pages under this node, which is one for any but a tree of pages.
    #[inline(always)]
    pub(crate) fn page_count(self) -> usize {
        if self.0.is_pages() {
            self.0.pages().len()
        } else {
            1
        }
    }

    /// The levels of directories in this node, which is not a tree of pages.
    #[inline(always)]
    pub(crate) fn height(self) -> usize {
        self.0.height()
    }

    #[inline(always)]
    pub(crate) fn capacity(self) -> usize {
        self.0.capacity()
    }

    /// The slots that are in use.
    #[inline(always)]
    pub(crate) fn slots(self) -> Range<usize> {
        self.0.slots()
    }

    /// Every key but the first, which a search need not look at to choose a slot.
    #[inline(always)]
    pub(crate) fn later_keys(self) -> &'a [K] {
        let (second, end) = (self.0.start() + 1, self.0.end());
        if end <= second {
            return &[];
        }
        // SAFETY: a node owns the keys in its used slots after the first.
        unsafe {
            &*core::ptr::slice_from_raw_parts(self.0.keys::<K>().wrapping_add(second), end - second)
        }
    }

    /// The address of the key in slot 0 of a run. The first used slot has a bitwise copy of its key,
    /// which stays equal to it unless the key has interior mutability.
    #[inline(always)]
    pub(crate) fn run_keys(self) -> *const K {
        self.0.run_keys()
    }

    /// [`run_keys`](Self::run_keys) for a directory.
    #[inline(always)]
    pub(crate) fn directory_keys(self) -> *const K {
        self.0.directory_keys()
    }

    /// The hint of each slot, used or not, or none if the tree is not hinted. They are [padded](super::padding).
    #[inline(always)]
    pub(crate) fn hints(self) -> &'a [u64] {
        if self.0.is_hinted() {
            // SAFETY: all of a hinted node's hints are initialized.
            unsafe { slice::from_raw_parts(self.0.hints(), self.capacity()) }
        } else {
            &[]
        }
    }

    /// How many leading bytes of each key its hint leaves out.
    #[inline(always)]
    pub(crate) fn skip(self) -> usize {
        self.0.skip()
    }

    /// The key in a used slot of a run.
    #[inline(always)]
    pub(crate) fn key(self, slot: usize) -> &'a K {
        assert!(self.0.is_run() && self.0.start() <= slot && slot < self.0.end());
        // SAFETY: it is an entry of the borrowed tree.
        unsafe { &*Spot { run: self.0, slot }.key() }
    }

    /// From the root, the last page whose first key `reaches` accepts, or else the first page.
    /// Any other node is returned as it is.
    #[inline(always)]
    pub(crate) fn choose_page(self, mut reaches: impl FnMut(&'a K) -> bool) -> Self {
        // SAFETY: the top directory of a page owns its first key.
        self.choose_page_by(|page| reaches(unsafe { &*page.0.directory_keys::<K>() }))
    }

    /// [`choose_page`](Self::choose_page) by each page's top directory.
    #[inline(always)]
    pub(crate) fn choose_page_by(self, mut reaches: impl FnMut(Self) -> bool) -> Self {
        if !self.0.is_pages() {
            return self;
        }
        let (mut next, mut found) = (Some(self.0.pages().root().value), None);
        while let Some(page) = next {
            let ([left, right], is_reached) = (page.branches(), reaches(Self::new(page)));
            found = select_unpredictable(is_reached, next, found);
            next = select_unpredictable(is_reached, right, left);
        }
        Self::new(match found {
            Some(page) => page,
            None => self.0.end_page(Side::Left),
        })
    }

    /// A directory's child that has `passed` others before it.
    #[inline(always)]
    pub(crate) fn child(self, passed: usize) -> Self {
        assert!(!self.0.is_run() && passed < self.0.end());
        Self::new(self.0.child(passed))
    }

    /// # Safety
    /// This is a directory, and `slot` is in use.
    #[inline(always)]
    pub(crate) unsafe fn child_unchecked(self, slot: usize) -> Self {
        Self::new(self.0.child(slot))
    }

    /// Whether this is a tree's only run, and has no more than a few slots.
    #[inline(always)]
    pub(crate) fn is_small(self) -> bool {
        self.0.is_small()
    }

    /// Ends a search at the first key of a [small](Self::is_small) run that is not `Less`.
    #[inline(always)]
    pub(crate) fn scan_small(self, mut compare: impl FnMut(&K) -> Ordering) -> Found<'a, K, V> {
        assert!(self.is_small());
        let (mut slot, end, keys) = (self.0.start(), self.0.end(), self.0.run_keys::<K>());
        let mut is_hit = false;
        while slot < end {
            // SAFETY: a root run owns the keys in all its used slots.
            match compare(unsafe { &*keys.wrapping_add(slot) }) {
                Ordering::Less => slot += 1,
                order => {
                    is_hit = order as i8 == 0;
                    break;
                }
            }
        }
        // SAFETY: the slot is in use, or without a hit just after the last.
        unsafe { self.found_unchecked(slot, is_hit) }
    }

    /// Ends a search at the gap before `slot`.
    ///
    /// # Safety
    /// This is a run, and that slot is in use or, without a hit, just after the last.
    #[inline(always)]
    pub(crate) unsafe fn found_unchecked(self, slot: usize, is_hit: bool) -> Found<'a, K, V> {
        Found {
            run: self.0,
            place: 2 * slot + is_hit as usize,
            tree: PhantomData,
        }
    }

    /// Ends a search at the entry of this run that has `passed` others before it. `compare` gets
    /// that entry's slot, and tells how its key compares with the one sought.
    #[inline(always)]
    pub(crate) fn conclude(
        self,
        passed: usize,
        compare: impl FnOnce(usize) -> Ordering,
    ) -> Found<'a, K, V> {
        assert!(self.0.is_run());
        let slot = self.0.start() + passed;
        let (slot, order) = if slot < self.0.end() {
            (slot, compare(slot) as i8)
        } else {
            (self.0.end(), 1)
        };
        Found {
            run: self.0,
            place: 2 * slot + (1 - order) as usize,
            tree: PhantomData,
        }
    }

    /// Starts to load this run's hints and most of its keys, so that their cache misses overlap.
    #[inline(always)]
    pub(crate) fn prefetch_hinted(self) {
        prefetch::lines::<14>(self.0.at(0).wrapping_sub(SLOTS * size_of::<u64>()));
    }

    /// Starts to load this node.
    #[inline(always)]
    pub(crate) fn prefetch(self) {
        prefetch::lines::<9>(self.0.at(0));
    }
}

impl<'a, K, V> Found<'a, K, V> {
    /// # Safety
    /// These are the types of the tree's keys and values.
    #[inline(always)]
    pub(crate) unsafe fn cast<L, W>(self) -> Found<'a, L, W> {
        Found {
            run: self.run,
            place: self.place,
            tree: PhantomData,
        }
    }

    #[inline(always)]
    fn spot(&self) -> Spot {
        Spot {
            run: self.run,
            slot: self.place >> 1,
        }
    }

    #[inline(always)]
    pub(crate) fn is_hit(&self) -> bool {
        self.place & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn entry(&self) -> Option<(&'a K, &'a V)> {
        if self.is_hit() {
            // SAFETY: a hit is a used slot.
            Some(unsafe { self.spot().get() })
        } else {
            None
        }
    }

    /// The gap before the key, or the gap after it if `is_past`.
    #[inline(always)]
    pub(crate) fn gap(&self, is_past: bool) -> Gap<'a, K, V> {
        let mut spot = self.spot();
        spot.slot += (self.is_hit() & is_past) as usize;
        Gap::new(spot)
    }

    /// The run in which the search ended.
    #[inline(always)]
    pub(crate) fn run(&self) -> NodeRef<'a, K, V> {
        NodeRef::new(self.run)
    }
}
