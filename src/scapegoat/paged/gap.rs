//! [`Gap`] and [`GapMut`]: a position between entries, from which a tree is read or edited.

use core::marker::PhantomData;
use core::mem;

use super::client::Client;
use super::erased::{Erased, report_if_hinted};
use super::layout::Layout;
use super::spot::Spot;
use crate::scapegoat::Side;

/// A position between two entries, or at an end, of a tree that is borrowed for `'a`.
pub(crate) struct Gap<'a, K, V>(pub(super) Spot, PhantomData<&'a (K, V)>);

impl<K, V> Clone for Gap<'_, K, V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K, V> Copy for Gap<'_, K, V> {}

impl<'a, K, V> Gap<'a, K, V> {
    #[inline(always)]
    pub(super) fn new(spot: Spot) -> Self {
        Self(spot, PhantomData)
    }

    /// The number of entries before it. O(log n).
    #[inline]
    pub(crate) fn rank(self) -> usize {
        self.0.rank()
    }

    /// The next entry on `side`.
    #[inline(always)]
    pub(crate) fn peek(mut self, side: Side) -> Option<(&'a K, &'a V)> {
        self.step(side)
    }

    /// Moves over the next entry on `side`, and returns it.
    #[inline(always)]
    pub(crate) fn step(&mut self, side: Side) -> Option<(&'a K, &'a V)> {
        let entry = self.0.entry_beside(side)?;
        self.0 = entry.gap_beside(side);
        // SAFETY: it is an entry of the borrowed tree.
        Some(unsafe { entry.get() })
    }
}

/// A [`Gap`] that can edit its tree. Edits leave summaries unknown until the tree is summarized.
pub(crate) struct GapMut<'a, K, V> {
    tree: &'a mut Erased,
    pub(super) spot: Spot,
    entries: PhantomData<&'a mut (K, V)>,
}

impl<'a, K, V> GapMut<'a, K, V> {
    /// The tree's layout but for its summaries, as a constant for the commonest edits.
    const LAYOUT: &'static Layout = &Layout::of::<K, V, ()>();

    #[inline(always)]
    pub(super) fn new(tree: &'a mut Erased, spot: Spot) -> Self {
        Self {
            tree,
            spot,
            entries: PhantomData,
        }
    }

    #[inline(always)]
    pub(crate) fn as_gap(&self) -> Gap<'_, K, V> {
        Gap::new(self.spot)
    }

    #[inline(always)]
    pub(super) fn root(&self) -> super::node::Node {
        self.tree.root
    }

    /// The number of entries in the tree.
    pub(crate) fn tree_len(&self) -> usize {
        self.tree.len
    }

    /// The next entry on `side`, for as long as the tree is borrowed.
    #[inline(always)]
    pub(crate) fn into_entry(self, side: Side) -> Option<(&'a K, &'a mut V)> {
        let entry = self.spot.entry_beside(side)?;
        self.tree.touch(entry.run);
        // SAFETY: it is an entry of the tree, which stays borrowed mutably.
        Some(unsafe { entry.get_mut() })
    }

    /// The next entry on `side`.
    #[inline(always)]
    pub(crate) fn peek(&mut self, side: Side) -> Option<(&K, &mut V)> {
        GapMut::new(self.tree, self.spot).into_entry(side)
    }

    /// Moves over the next entry on `side`, and returns it.
    #[inline(always)]
    pub(crate) fn step(&mut self, side: Side) -> Option<(&K, &mut V)> {
        self.spot = self.spot.entry_beside(side)?.gap_beside(side);
        self.peek(side.opposite())
    }

    /// Notes whether this gap is at an end of the tree, for [`Paged::streak`](super::Paged::streak).
    #[inline(always)]
    pub(crate) fn note_streak(&mut self) {
        if self.tree.len > 0 {
            self.tree.root.set_streak(self.spot.end_of_tree());
        }
    }

    /// Inserts an entry, and stays before it.
    ///
    /// Like `remove`, it is inlined wherever it is optimized: a gap that passes through memory costs a third more.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn insert(&mut self, key: K, value: V, client: &mut dyn Client) {
        self.tree.open(Self::LAYOUT, &mut self.spot, client);
        // SAFETY: the slot has just been opened, and `settle` lifts a first key.
        unsafe { self.spot.put(key, value) };
        self.tree.settle(Self::LAYOUT, self.spot, client);
    }

    /// Removes and returns the next entry on `side`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn remove(&mut self, side: Side, client: &mut dyn Client) -> Option<(K, V)> {
        let entry = self.spot.entry_beside(side)?;
        self.tree.touch(entry.run);
        // SAFETY: `close` forgets the entry before it does anything that can panic.
        let taken = unsafe { entry.take() };
        self.spot = entry;
        self.tree.close(Self::LAYOUT, &mut self.spot, client);
        Some(taken)
    }

    /// Exchanges the key after the gap, if there is one, with `key`.
    pub(crate) fn swap_key(&mut self, key: &mut K, client: &mut dyn Client) {
        let Some(entry) = self.spot.entry_beside(Side::Right) else {
            return;
        };
        self.tree.touch(entry.run);
        self.tree.layout().lower_first_key(entry.run);
        // SAFETY: the run holds all its keys until `lift_first_key`.
        mem::swap(key, unsafe {
            &mut *entry.run.run_keys::<K>().add(entry.slot)
        });
        self.tree.layout().lift_first_key(entry.run, client);
        report_if_hinted(client, entry.run, entry.slot..entry.slot + 1);
    }
}
