//! Adding values.

use core::cmp::Ordering;
use core::fmt;
use core::mem::ManuallyDrop;

use super::balance::Shape;
use super::{Entry, ScapegoatTree, Summary};
use crate::arena::{Link, nil, pick};
use crate::scapegoat::Side;
use crate::scapegoat::binary::Anchor;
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

/// How far down a node still to be added has been counted. A panic takes the count back.
struct Counted<'a, T, S> {
    owner: &'a mut ScapegoatTree<T, S>,
    place: Anchor,
}

impl<T, S> Drop for Counted<'_, T, S> {
    #[inline]
    fn drop(&mut self) {
        self.owner.recount(self.place, -1);
    }
}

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
        let len = self.len;
        if index > len {
            return Err(IndexError { index, len });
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

    /// Adds `value` after the values for which `is_before`, given each and the new one, holds.
    #[inline]
    fn insert_sorted(&mut self, value: T, mut is_before: impl FnMut(&T, &T) -> bool) -> NodeId {
        // Timers and logs mostly append, which takes one comparison this way.
        let last = self.node(self.ends[1]);
        if last.is_none_or(|last| is_before(&last.value.value, &value)) {
            self.appending = true;
            return self.push_back(value);
        }
        self.edit(|this| {
            let summary = S::empty();
            let top = this.search_start(|stored| is_before(stored, &value));
            let gap = this.count_down(top, |stored| is_before(stored, &value));
            let key = this.allocate(value, summary);
            this.link_counted(key, gap);
            this.settle_new(key);
            this.tree.arena.id(key)
        })
    }

    /// A subtree in which `is_before` stops holding, and which no node above counts.
    ///
    /// Among appends, a value that is late is seldom very late, so it is sought from the back.
    #[inline]
    fn search_start(&mut self, mut is_before: impl FnMut(&T) -> bool) -> Link {
        if self.appending {
            let mut top = self.ends[1];
            let mut above = self.tree.arena[top].parent;
            while let Some(node) = self.node(above) {
                if is_before(&node.value.value) {
                    return top;
                }
                (top, above) = (above, node.parent);
            }
            self.appending = false;
        }
        self.tree.root
    }

    /// Finds where `is_before` stops holding below `key`, and on the way counts a new node there.
    #[inline]
    fn count_down(&mut self, mut key: Link, mut is_before: impl FnMut(&T) -> bool) -> Anchor {
        let mut counted = Counted {
            owner: self,
            place: (nil(), Side::Left),
        };
        while let Some(node) = counted.owner.tree.arena.get_mut(key) {
            let go_right = is_before(&node.value.value);
            node.value.shape.before += u32::from(!go_right);
            counted.place = (key, Side::right_if(go_right));
            key = pick(node.children, go_right);
        }
        ManuallyDrop::new(counted).place
    }

    /// Stores `value` in a node that is not yet linked.
    #[inline]
    pub(super) fn allocate(&mut self, value: T, summary: S) -> Link {
        self.tree.allocate(Entry {
            value,
            shape: Shape::default(),
            summary,
        })
    }

    #[inline(always)]
    fn insert_into(&mut self, gap: Anchor, value: T) -> NodeId {
        self.edit(|this| {
            let key = this.allocate(value, S::empty());
            this.link(key, gap);
            this.settle_new(key);
            this.tree.arena.id(key)
        })
    }
}
