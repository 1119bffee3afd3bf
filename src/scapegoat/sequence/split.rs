//! Moving values between trees, and replacing a range.

use alloc::vec::Vec;
use core::ops::{RangeBounds, RangeFrom};

use super::search::checked_range;
use super::{IntoIter, ScapegoatTree, Summary};
use crate::NodeId;

impl<T, S: Summary<T>> ScapegoatTree<T, S> {
    /// Moves the values from index `at` on to a new tree with the same alpha. That costs O(1) for
    /// each value moved, beside what [`move_range`](Self::move_range) costs.
    ///
    /// An id belongs to one tree, so those values get new ids, which
    /// [`split_off_with`](Self::split_off_with) reports. To discard a prefix and keep the ids of the
    /// rest, use [`drain`](Self::drain).
    ///
    /// # Panics
    /// If `at` is greater than the length.
    #[must_use = "use `drain` to discard values"]
    #[track_caller]
    pub fn split_off(&mut self, at: usize) -> Self {
        let values = self.values.split_off(checked_range(at.., self.len()).start);
        Self { values }
    }

    /// [`split_off`](Self::split_off), which then calls `moved` with each moved value's old id and
    /// its new one, in order.
    ///
    /// # Panics
    /// If `at` is greater than the length.
    ///
    /// # Examples
    /// ```
    /// let mut queue = regrow::ScapegoatTree::<_>::from(["ash", "elm", "oak"]);
    /// let mut oak = queue.last().unwrap();
    /// let later = queue.split_off_with(1, |old, new| if old == oak { oak = new });
    /// assert_eq!((later.rank(oak), queue.len()), (Some(1), 1));
    /// ```
    #[must_use = "use `drain` to discard values"]
    #[track_caller]
    pub fn split_off_with(&mut self, at: usize, moved: impl FnMut(NodeId, NodeId)) -> Self {
        let old_ids = self.ids(at..);
        let tail = self.split_off(at);
        tail.report(0.., old_ids, moved);
        tail
    }

    /// Moves every value of `other` to the back, and leaves `other` empty. That costs O(1) for each
    /// value moved, beside what [`move_range`](Self::move_range) costs.
    ///
    /// Those values get new ids, which [`append_with`](Self::append_with) reports.
    pub fn append(&mut self, other: &mut Self) {
        self.values.append(&mut other.values);
    }

    /// [`append`](Self::append), which then calls `moved` with each moved value's old id and its
    /// new one, in order.
    pub fn append_with(&mut self, other: &mut Self, moved: impl FnMut(NodeId, NodeId)) {
        let (joint, old_ids) = (self.len(), other.ids(0..));
        self.append(other);
        self.report(joint.., old_ids, moved);
    }

    /// Replaces the values at the indices in `range` with `values`, at once, and returns the old
    /// ones. That costs O(1) for each value, beside what [`move_range`](Self::move_range) costs.
    ///
    /// # Panics
    /// If the range is backwards or reaches past the end, as slicing does.
    ///
    /// # Examples
    /// The new values start where the range did, so [`range`](Self::range) gives their ids.
    /// ```
    /// let mut tree = regrow::ScapegoatTree::<_>::from([1, 2, 3, 4]);
    /// assert!(tree.splice(1..3, [7, 8, 9]).eq([2, 3]));
    /// let ids: Vec<_> = tree.range(1..4).with_ids().map(|(id, _)| id).collect();
    /// assert_eq!(tree[ids[2]], 9);
    /// ```
    #[track_caller]
    pub fn splice(
        &mut self,
        range: impl RangeBounds<usize>,
        values: impl IntoIterator<Item = T>,
    ) -> IntoIter<T> {
        let range = checked_range(range, self.len());
        self.values.insert_many(range.end, values.into_iter());
        IntoIter(self.take_range(range))
    }

    #[track_caller]
    fn ids(&self, indices: RangeFrom<usize>) -> Vec<NodeId> {
        self.range(indices).with_ids().map(|(id, _)| id).collect()
    }

    fn report(
        &self,
        indices: RangeFrom<usize>,
        old_ids: Vec<NodeId>,
        mut moved: impl FnMut(NodeId, NodeId),
    ) {
        for (old, (new, _)) in old_ids.into_iter().zip(self.range(indices).with_ids()) {
            moved(old, new);
        }
    }
}
