//! Ranges of values, and the neighbours of a value.

use core::borrow::Borrow;
use core::ops::RangeBounds;

use super::{Range, ScapegoatSet, key};

impl<T: Ord> ScapegoatSet<T> {
    /// The values in `range`, in order. O(log n) to start.
    ///
    /// # Panics
    ///
    /// If the range starts after it ends, or excludes the same value at both ends. An empty set
    /// takes any range.
    ///
    /// # Examples
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// let squares: ScapegoatSet<u32> = (0..1000).map(|n| n * n).collect();
    /// let mut four_digits = squares.range(1000..10_000);
    /// assert_eq!(four_digits.len(), 68);
    /// assert_eq!(four_digits.next_back(), Some(&9801));
    /// ```
    #[inline]
    #[track_caller]
    pub fn range<K: Ord + ?Sized, R: RangeBounds<K>>(&self, range: R) -> Range<'_, T>
    where
        T: Borrow<K>,
    {
        Range(self.map.range(range))
    }

    /// The number of values in `range`. O(log n).
    ///
    /// # Panics
    ///
    /// As [`range`](Self::range) does.
    ///
    /// # Examples
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// assert_eq!(ScapegoatSet::from([1, 5, 9]).range_count(2..=9), 2);
    /// ```
    #[track_caller]
    pub fn range_count<K: Ord + ?Sized, R: RangeBounds<K>>(&self, range: R) -> usize
    where
        T: Borrow<K>,
    {
        self.map.range_count(range)
    }

    /// The greatest value below `value`. O(log n).
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// let set = ScapegoatSet::from([1, 5, 9]);
    /// assert_eq!(set.predecessor(&5), Some(&1));
    /// assert_eq!(set.floor(&5), Some(&5));
    /// assert_eq!(set.ceiling(&6), Some(&9));
    /// assert_eq!(set.successor(&9), None);
    /// ```
    pub fn predecessor<Q: Ord + ?Sized>(&self, value: &Q) -> Option<&T>
    where
        T: Borrow<Q>,
    {
        self.map.predecessor(value).map(key)
    }

    /// The greatest value at or below `value`. O(log n).
    pub fn floor<Q: Ord + ?Sized>(&self, value: &Q) -> Option<&T>
    where
        T: Borrow<Q>,
    {
        self.map.floor(value).map(key)
    }

    /// The least value at or above `value`. O(log n).
    pub fn ceiling<Q: Ord + ?Sized>(&self, value: &Q) -> Option<&T>
    where
        T: Borrow<Q>,
    {
        self.map.ceiling(value).map(key)
    }

    /// The least value above `value`. O(log n).
    pub fn successor<Q: Ord + ?Sized>(&self, value: &Q) -> Option<&T>
    where
        T: Borrow<Q>,
    {
        self.map.successor(value).map(key)
    }
}

impl<T> ScapegoatSet<T> {
    /// The number of leading values for which `is_before` holds. It must hold for no value after one
    /// for which it fails. O(log n).
    pub fn partition_point(&self, is_before: impl FnMut(&T) -> bool) -> usize {
        self.map.partition_point(is_before)
    }

    /// The values that `locate` finds `Equal`. It must find the values before those `Less`, and the
    /// values after them `Greater`. O(log n) to start.
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// let edges = ScapegoatSet::from([(1, 2), (2, 1), (2, 3), (3, 1)]);
    /// assert!(edges.range_by(|(from, _)| from.cmp(&2)).eq(&[(2, 1), (2, 3)]));
    /// ```
    pub fn range_by(&self, locate: impl FnMut(&T) -> core::cmp::Ordering) -> Range<'_, T> {
        Range(self.map.range_by(locate))
    }
}
