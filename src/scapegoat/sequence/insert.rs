//! Adding values.

use core::cmp::Ordering;
use core::fmt;

use super::{ScapegoatTree, Summary};
use crate::scapegoat::Side;
use crate::{IdError, NodeId};

/// An insert named an index past the end of a [`ScapegoatTree`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct IndexError {
    /// The index asked for.
    pub index: usize,
    /// The tree's length.
    pub len: usize,
}

impl fmt::Display for IndexError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { index, len } = self;
        write!(f, "index {index} is past the end of a tree of {len} values")
    }
}

impl core::error::Error for IndexError {}

impl<T, S: Summary<T>> ScapegoatTree<T, S> {
    /// Adds `value` to a sorted tree, after any equal values. O(log n). Values that arrive in
    /// order, or nearly, take only a few comparisons each.
    pub fn insert(&mut self, value: T) -> NodeId
    where
        T: Ord,
    {
        self.insert_sorted(value, T::le)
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
    pub fn insert_by(&mut self, value: T, mut compare: impl FnMut(&T, &T) -> Ordering) -> NodeId {
        self.insert_sorted(value, |stored, value| compare(stored, value).is_le())
    }

    /// Adds `value` at `index`, and moves what follows one place on. O(log n).
    ///
    /// # Errors
    /// If `index` is greater than the length.
    pub fn insert_at(&mut self, index: usize, value: T) -> Result<NodeId, IndexError> {
        let len = self.len();
        if index > len {
            return Err(IndexError { index, len });
        }
        let link = self.values.insert(value, |values, _| values.at(index));
        Ok(self.values.arena().new_id(link))
    }

    /// Adds `value` just before `id`. O(log n).
    ///
    /// # Errors
    /// If the id is stale or foreign.
    pub fn insert_before(&mut self, id: NodeId, value: T) -> Result<NodeId, IdError> {
        self.insert_beside(id, Side::Left, value)
    }

    /// Adds `value` just after `id`. O(log n).
    ///
    /// # Errors
    /// If the id is stale or foreign.
    pub fn insert_after(&mut self, id: NodeId, value: T) -> Result<NodeId, IdError> {
        self.insert_beside(id, Side::Right, value)
    }

    /// Adds `value` at the front. O(log n), and O(1) without a summary.
    pub fn push_front(&mut self, value: T) -> NodeId {
        self.push(Side::Left, value)
    }

    /// Adds `value` at the back. O(log n), and O(1) without a summary.
    pub fn push_back(&mut self, value: T) -> NodeId {
        self.push(Side::Right, value)
    }

    #[inline]
    fn push(&mut self, end: Side, value: T) -> NodeId {
        let link = self.values.insert(value, |values, _| values.end(end));
        self.values.arena().new_id(link)
    }

    #[inline]
    fn insert_beside(&mut self, id: NodeId, side: Side, value: T) -> Result<NodeId, IdError> {
        let anchor = self.check(id)?;
        let link = self
            .values
            .insert(value, |values, _| values.beside(anchor, side));
        Ok(self.values.arena().new_id(link))
    }

    /// Adds `value` after the values for which `is_before`, given each and the new one, holds.
    #[inline]
    fn insert_sorted(&mut self, value: T, mut is_before: impl FnMut(&T, &T) -> bool) -> NodeId {
        // Timers and logs mostly append, and what comes late is seldom very late.
        let link = self.values.insert(value, |values, value| {
            values.partition_from_back(|stored| is_before(stored, value))
        });
        self.values.arena().new_id(link)
    }
}
