//! [`Client`]: what the core asks of the collection that stands on it, and tells it.

use core::any::TypeId;
use core::marker::PhantomData;
use core::ops::Range;
use core::slice;

use super::node::{Kind, Node};
use crate::scapegoat::Alpha;

/// The map or the sequence, as an edit of the core sees it. No method may panic.
pub(crate) trait Client {
    /// The kind of a tree that outgrows a small run, and has keys of this type and size.
    fn kind(&self, _key: TypeId, _size: usize) -> Kind {
        Kind::OPAQUE
    }

    /// The keys in `slots` have come to this node from elsewhere. With no slots, keys have left it.
    ///
    /// In a hinted tree these are the keys that need a hint. In any other they include every key
    /// that `fill` adds and every key that moves between runs, but not one that a gap inserts.
    fn keys_moved(&mut self, node: NodeMut<'_>, slots: Range<usize>);

    /// How strictly a new tree of pages is to be balanced.
    fn alpha(&self) -> Alpha;

    /// A subtree of this many pages has been rebuilt.
    fn rebuilt(&mut self, _pages: usize) {}
}

/// A node whose keys have changed, as [`Client::keys_moved`] gets it.
pub(crate) struct NodeMut<'a>(pub(super) Node, PhantomData<&'a mut ()>);

impl NodeMut<'_> {
    #[inline(always)]
    pub(super) fn new(node: Node) -> Self {
        Self(node, PhantomData)
    }

    #[inline(always)]
    pub(crate) fn kind(&self) -> Kind {
        self.0.kind()
    }

    /// The slots that are in use.
    #[inline(always)]
    pub(crate) fn slots(&self) -> Range<usize> {
        self.0.slots()
    }

    /// The address of slot 0's key, if keys are aligned as a `K` is.
    #[inline(always)]
    pub(crate) fn key_column<K>(&self) -> *const K {
        self.0.keys()
    }

    /// How many leading bytes of each key its hint leaves out.
    #[inline(always)]
    pub(crate) fn skip(&self) -> usize {
        self.0.skip()
    }

    #[inline(always)]
    pub(crate) fn is_run(&self) -> bool {
        self.0.is_run()
    }

    #[inline(always)]
    pub(crate) fn is_hinted(&self) -> bool {
        self.0.is_hinted()
    }

    /// The hint of each slot, used or not, or none if the tree is not hinted.
    #[inline(always)]
    pub(crate) fn hints_mut(&mut self) -> &mut [u64] {
        if self.0.is_hinted() {
            // SAFETY: all of a hinted node's hints are initialized, and the tree is borrowed mutably.
            unsafe { slice::from_raw_parts_mut(self.0.hints(), self.0.capacity()) }
        } else {
            &mut []
        }
    }

    pub(crate) fn set_skip(&mut self, skip: u8) {
        self.0.set_skip(skip.into());
    }
}
