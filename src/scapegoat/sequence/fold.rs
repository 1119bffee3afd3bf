//! Reading summaries: of everything, of a range, and on one side of an id.

use core::borrow::Borrow;
use core::cmp::Ordering;
use core::ops::RangeBounds;

use super::search::Bounds;
use super::{ScapegoatTree, Summary};
use crate::NodeId;
use crate::scapegoat::Side;

impl<T, S: Summary<T>> ScapegoatTree<T, S> {
    /// The summary of all values. O(1).
    #[must_use]
    pub fn summary(&self) -> S {
        self.values.summary()
    }

    /// The summary of the values at the indices in `range`. O(log n).
    ///
    /// # Panics
    /// If the range is backwards or reaches past the end, as slicing does.
    ///
    /// # Examples
    /// ```
    /// use regrow::ScapegoatTree;
    /// use regrow::scapegoat::{Max, Sum};
    ///
    /// let rain = ScapegoatTree::<u32, (Sum<u32>, Max<u32>)>::from([4, 0, 11, 2, 7]);
    /// assert_eq!(rain.fold(1..4), (Sum(13), Max(Some(11))));
    /// ```
    #[must_use]
    #[track_caller]
    pub fn fold(&self, range: impl RangeBounds<usize>) -> S {
        self.fold_within(self.around_indices(range))
    }

    /// The summary of the values that lie in `range`, in a sorted tree. O(log n).
    #[must_use]
    pub fn fold_values<Q: Ord + ?Sized>(&self, range: impl RangeBounds<Q>) -> S
    where
        T: Borrow<Q>,
    {
        self.fold_within(self.around_values(range))
    }

    /// The summary of the values that `locate` finds `Equal`. It must find the values before them
    /// `Less`, and those after them `Greater`. O(log n).
    #[must_use]
    pub fn fold_by(&self, locate: impl Fn(&T) -> Ordering) -> S {
        self.fold_within(self.around_equal(locate))
    }

    /// The summary of the values before `id`, or `None` for a stale or foreign id. O(log n).
    #[must_use]
    pub fn prefix(&self, id: NodeId) -> Option<S> {
        let end = self.values.beside(self.check(id).ok()?, Side::Left);
        Some(self.values.fold(self.values.end(Side::Left), end))
    }

    /// The summary of the values after `id`, or `None` for a stale or foreign id. O(log n).
    #[must_use]
    pub fn suffix(&self, id: NodeId) -> Option<S> {
        let start = self.values.beside(self.check(id).ok()?, Side::Right);
        Some(self.values.fold(start, self.values.end(Side::Right)))
    }

    #[inline]
    fn fold_within(&self, bounds: Bounds<'_, S>) -> S {
        self.values.fold(bounds.start, bounds.end)
    }
}
