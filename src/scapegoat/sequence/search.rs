//! Finding a place: by index, by id, by value or by closure.

use core::borrow::Borrow;
use core::cmp::Ordering;
use core::ops::{Bound, Range, RangeBounds};

use super::ScapegoatTree;
use crate::NodeId;
use crate::scapegoat::Side;
use crate::scapegoat::paged::Position;

/// Whether `value` comes before all of `range`.
#[inline]
fn is_before<Q: Ord + ?Sized>(value: &Q, range: &impl RangeBounds<Q>) -> bool {
    !(range.start_bound(), Bound::Unbounded).contains(value)
}

/// Whether `value` comes after all of `range`.
#[inline]
fn is_after<Q: Ord + ?Sized>(value: &Q, range: &impl RangeBounds<Q>) -> bool {
    !(Bound::Unbounded, range.end_bound()).contains(value)
}

/// The indices in `range`. Panics, in the words of slicing, if they are not all below `len`.
#[inline]
#[track_caller]
pub(super) fn checked_range(range: impl RangeBounds<usize>, len: usize) -> Range<usize> {
    let (start, end) = (range.start_bound().cloned(), range.end_bound().cloned());
    if let (Bound::Included(start), Bound::Excluded(end)) = (start, end)
        && start <= end
        && end <= len
    {
        return start..end;
    }
    let units = &[(); usize::MAX][..len];
    let count = units[(start, end)].len();
    let start = len - units[(start, Bound::Unbounded)].len();
    start..start + count
}

impl<T, S> ScapegoatTree<T, S> {
    /// The index of `id`, counted from 0, or `None` for a stale or foreign id. O(log n).
    #[inline]
    #[must_use]
    pub fn rank(&self, id: NodeId) -> Option<usize> {
        Some(self.values.beside(self.check(id).ok()?, Side::Left).rank())
    }

    /// The id of the value at `index`, counted from 0. O(log n).
    #[inline]
    #[must_use]
    pub fn select(&self, index: usize) -> Option<NodeId> {
        self.values.select(index).map(|link| self.id(link))
    }

    /// The number of leading values for which `is_before` holds. It must hold for no value after
    /// one for which it fails. O(log n).
    #[must_use]
    pub fn partition_point(&self, is_before: impl FnMut(&T) -> bool) -> usize {
        self.values.partition(is_before).rank()
    }

    /// The first value equal to `target`, in a sorted tree. O(log n).
    #[must_use]
    pub fn find<Q: Ord + ?Sized>(&self, target: &Q) -> Option<NodeId>
    where
        T: Borrow<Q>,
    {
        self.find_by(|value| value.borrow().cmp(target))
    }

    /// The first value not less than `target`, in a sorted tree. O(log n).
    ///
    /// ```
    /// let tree = regrow::ScapegoatTree::<_>::from([10, 20, 20, 30]);
    /// assert_eq!(tree.lower_bound(&20), tree.select(1));
    /// assert_eq!(tree.upper_bound(&20), tree.select(3));
    /// assert_eq!(tree.upper_bound(&30), None);
    /// ```
    #[must_use]
    pub fn lower_bound<Q: Ord + ?Sized>(&self, target: &Q) -> Option<NodeId>
    where
        T: Borrow<Q>,
    {
        self.lower_bound_by(|value| value.borrow().cmp(target))
    }

    /// The first value greater than `target`, in a sorted tree, as in C++. O(log n).
    #[must_use]
    pub fn upper_bound<Q: Ord + ?Sized>(&self, target: &Q) -> Option<NodeId>
    where
        T: Borrow<Q>,
    {
        self.upper_bound_by(|value| value.borrow().cmp(target))
    }

    /// The first value that `compare` finds `Equal` to the target. As in
    /// [`slice::binary_search_by`], it tells how a value compares with the target. O(log n).
    #[must_use]
    pub fn find_by(&self, mut compare: impl FnMut(&T) -> Ordering) -> Option<NodeId> {
        let first = self.lower_bound_by(&mut compare)?;
        compare(&self[first]).is_eq().then_some(first)
    }

    /// The first value that `compare` does not find `Less` than the target. O(log n).
    #[must_use]
    pub fn lower_bound_by(&self, mut compare: impl FnMut(&T) -> Ordering) -> Option<NodeId> {
        self.id_beside(
            self.values.partition(|value| compare(value).is_lt()),
            Side::Right,
        )
    }

    /// The first value that `compare` finds `Greater` than the target. O(log n).
    #[must_use]
    pub fn upper_bound_by(&self, mut compare: impl FnMut(&T) -> Ordering) -> Option<NodeId> {
        self.id_beside(
            self.values.partition(|value| compare(value).is_le()),
            Side::Right,
        )
    }

    /// The positions around the values that lie in `range`.
    #[inline]
    pub(super) fn around_values<Q: Ord + ?Sized>(&self, range: impl RangeBounds<Q>) -> Bounds<'_, S>
    where
        T: Borrow<Q>,
    {
        Bounds::new(self.values.partitions(|end, value| match end {
            0 => is_before(value.borrow(), &range),
            _ => !is_after(value.borrow(), &range),
        }))
    }

    /// The positions around the values that `locate` finds `Equal`.
    #[inline]
    pub(super) fn around_equal(&self, mut locate: impl FnMut(&T) -> Ordering) -> Bounds<'_, S> {
        Bounds::new(self.values.partitions(|end, value| match end {
            0 => locate(value).is_lt(),
            _ => locate(value).is_le(),
        }))
    }

    /// The positions around the values at the indices in `range`.
    #[inline]
    #[track_caller]
    pub(super) fn around_indices(&self, range: impl RangeBounds<usize>) -> Bounds<'_, S> {
        let range = checked_range(range, self.len());
        let (start, end) = (self.values.at(range.start), self.values.at(range.end));
        Bounds {
            start,
            end,
            len: range.len(),
        }
    }
}

/// Two positions, of which `start` is not the later, and the number of values between them.
pub(super) struct Bounds<'a, S> {
    pub(super) start: Position<'a, S>,
    pub(super) end: Position<'a, S>,
    pub(super) len: usize,
}

impl<'a, S> Bounds<'a, S> {
    /// A backward range is empty.
    #[inline]
    fn new([start, end]: [Position<'a, S>; 2]) -> Self {
        let len = end.rank().saturating_sub(start.rank());
        let end = if len == 0 { start } else { end };
        Self { start, end, len }
    }
}
