//! Adding values.

use core::cmp::Ordering;
use core::fmt;

use super::balance::Shape;
use super::{Entry, ScapegoatTree, Summary};
use crate::arena::Key;
use crate::scapegoat::Side;
use crate::scapegoat::binary::Place;
use crate::{IdError, NodeId};

/// An insert named an index past the end of a [`ScapegoatTree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutOfRange {
    /// The index asked for.
    pub index: usize,
    /// The tree's length.
    pub len: usize,
}

impl fmt::Display for OutOfRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { index, len } = self;
        write!(f, "index {index} is past the end of a tree of {len} values")
    }
}

impl core::error::Error for OutOfRange {}

impl<T, S: Summary<T>> ScapegoatTree<T, S> {
    /// Adds `value` to a sorted tree, after any equal values. O(log n).
    pub fn insert(&mut self, value: T) -> NodeId
    where
        T: Ord,
    {
        let gap = self.boundary(|_, stored| *stored <= value).gap;
        self.insert_into(gap, value)
    }

    /// Adds `value` to a tree sorted by `compare`, after any equal values. O(log n).
    ///
    /// ```
    /// let mut tree = regrow::ScapegoatTree::new();
    /// for reading in [2.5, -1.0, 0.25] {
    ///     tree.insert_by(reading, f64::total_cmp);
    /// }
    /// assert!(tree.iter().eq(&[-1.0, 0.25, 2.5]));
    /// ```
    pub fn insert_by(&mut self, value: T, compare: impl FnMut(&T, &T) -> Ordering) -> NodeId {
        let gap = self.sorted_gap(&value, compare);
        self.insert_into(gap, value)
    }

    /// Adds `value` at `index`, and moves what follows one place on. O(log n).
    ///
    /// # Errors
    /// If `index` is greater than the length.
    pub fn insert_at(&mut self, index: usize, value: T) -> Result<NodeId, OutOfRange> {
        let len = self.len;
        if index > len {
            return Err(OutOfRange { index, len });
        }
        Ok(self.insert_into(self.boundary(|here, _| here < index).gap, value))
    }

    /// Adds `value` just before `id`. O(log n).
    ///
    /// # Errors
    /// If the id is stale or foreign.
    pub fn insert_before(&mut self, id: NodeId, value: T) -> Result<NodeId, IdError> {
        let gap = self.tree.gap_beside(self.tree.arena.check(id)?, Side::Left);
        Ok(self.insert_into(gap, value))
    }

    /// Adds `value` just after `id`. O(log n).
    ///
    /// # Errors
    /// If the id is stale or foreign.
    pub fn insert_after(&mut self, id: NodeId, value: T) -> Result<NodeId, IdError> {
        let gap = self
            .tree
            .gap_beside(self.tree.arena.check(id)?, Side::Right);
        Ok(self.insert_into(gap, value))
    }

    /// Adds `value` at the front. O(log n).
    pub fn push_front(&mut self, value: T) -> NodeId {
        self.insert_into((self.ends[0], Side::Left), value)
    }

    /// Adds `value` at the back. O(log n); a run of them takes O(1) each without a summary.
    pub fn push_back(&mut self, value: T) -> NodeId {
        self.insert_into((self.ends[1], Side::Right), value)
    }

    /// The gap after the values that `compare` finds less than or equal to `value`.
    #[inline]
    pub(super) fn sorted_gap(
        &self,
        value: &T,
        mut compare: impl FnMut(&T, &T) -> Ordering,
    ) -> Place {
        self.boundary(|_, stored| compare(stored, value).is_le())
            .gap
    }

    /// Stores `value` in a node that is not yet linked.
    #[inline]
    pub(super) fn allocate(&mut self, value: T) -> Key {
        self.tree.allocate(Entry {
            value,
            shape: Shape::default(),
            summary: S::empty(),
        })
    }

    #[inline(always)]
    fn insert_into(&mut self, gap: Place, value: T) -> NodeId {
        self.edit(|this| {
            let key = this.allocate(value);
            this.link(key, gap);
            this.settle(key);
            this.tree.arena.id(key)
        })
    }
}
