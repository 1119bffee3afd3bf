//! Taking values out.

use alloc::vec::{self, Vec};
use core::fmt;
use core::iter::FusedIterator;
use core::mem::{self, needs_drop};
use core::ops::{Range, RangeBounds};

use super::search::checked_range;
use super::{ScapegoatTree, Summary};
use crate::NodeId;
use crate::scapegoat::Side;

impl<T, S: Summary<T>> ScapegoatTree<T, S> {
    /// Removes the value of `id`, or gives `None` for a stale or foreign id. O(log n).
    pub fn remove(&mut self, id: NodeId) -> Option<T> {
        Some(self.values.remove(self.check(id).ok()?))
    }

    /// Removes the first value. O(log n).
    pub fn pop_front(&mut self) -> Option<T> {
        self.values.pop(Side::Left)
    }

    /// Removes the last value. O(log n).
    pub fn pop_back(&mut self) -> Option<T> {
        self.values.pop(Side::Right)
    }

    /// Removes the values at the indices in `range`, and yields them. That costs O(1) for
    /// each value, beside what [`move_range`](Self::move_range) costs.
    ///
    /// Dropping the iterator removes those that it has not yielded.
    ///
    /// # Panics
    /// If the range is backwards or reaches past the end, as slicing does.
    #[track_caller]
    pub fn drain(&mut self, range: impl RangeBounds<usize>) -> Drain<'_, T, S> {
        Drain {
            pending: checked_range(range, self.len()),
            removed: vec::IntoIter::default(),
            owner: self,
        }
    }

    /// Keeps only the values that `keep` accepts, asked in order. Their ids stay valid. O(n).
    pub fn retain(&mut self, keep: impl FnMut(&T) -> bool) {
        self.values.retain(keep);
    }

    pub(super) fn take_range(&mut self, range: Range<usize>) -> vec::IntoIter<T> {
        let mut removed = Vec::with_capacity(range.len());
        self.values.remove_range(range, |value| removed.push(value));
        removed.into_iter()
    }
}

/// The values on their way out of a tree, from [`ScapegoatTree::drain`].
pub struct Drain<'a, T, S: Summary<T> = ()> {
    owner: &'a mut ScapegoatTree<T, S>,
    /// The whole range until a value is asked for, so that one that is only dropped is not copied.
    pending: Range<usize>,
    removed: vec::IntoIter<T>,
}

impl<T, S: Summary<T>> Drain<'_, T, S> {
    #[inline]
    fn removed(&mut self) -> &mut vec::IntoIter<T> {
        if !self.pending.is_empty() {
            self.removed = self.owner.take_range(mem::take(&mut self.pending));
        }
        &mut self.removed
    }
}

impl<T, S: Summary<T>> Iterator for Drain<'_, T, S> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.removed().next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.pending.len() + self.removed.len();
        (len, Some(len))
    }
}

impl<T, S: Summary<T>> DoubleEndedIterator for Drain<'_, T, S> {
    #[inline]
    fn next_back(&mut self) -> Option<T> {
        self.removed().next_back()
    }
}

impl<T, S: Summary<T>> ExactSizeIterator for Drain<'_, T, S> {}
impl<T, S: Summary<T>> FusedIterator for Drain<'_, T, S> {}

impl<T, S: Summary<T>> Drop for Drain<'_, T, S> {
    fn drop(&mut self) {
        if needs_drop::<T>() {
            // A destructor may panic, so they all run once the tree is whole again.
            self.removed();
        } else if !self.pending.is_empty() {
            self.owner.values.remove_range(self.pending.clone(), drop);
        }
    }
}

impl<T: fmt::Debug, S: Summary<T>> fmt::Debug for Drain<'_, T, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pending = self.owner.range(self.pending.clone());
        f.debug_list()
            .entries(pending)
            .entries(self.removed.as_slice())
            .finish()
    }
}
