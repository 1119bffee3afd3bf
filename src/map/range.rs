//! Ranges of keys, and the neighbours of a key.

use core::borrow::Borrow;
use core::cmp::Ordering;
use core::ops::Bound::{Excluded, Included};
use core::ops::RangeBounds;

use super::search;
use super::{Range, RangeMut, ScapegoatMap};
use crate::scapegoat::paged::Walk;

impl<K: Ord, V, S> ScapegoatMap<K, V, S> {
    /// The entries whose keys are in `range`, in order. O(log n) to start.
    ///
    /// # Panics
    ///
    /// If the range starts after it ends, or excludes the same key at both ends. An empty map
    /// takes any range.
    ///
    /// # Examples
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let squares: ScapegoatMap<u32, u32> = (0..1000).map(|n| (n, n * n)).collect();
    /// let mut range = squares.range(100..200);
    /// assert_eq!(range.len(), 100);
    /// assert_eq!(range.nth(50), Some((&150, &22_500)));
    /// ```
    #[inline]
    #[track_caller]
    pub fn range<T: Ord + ?Sized, R: RangeBounds<T>>(&self, range: R) -> Range<'_, K, V>
    where
        K: Borrow<T>,
    {
        Range(Walk::between(search::key_range(&self.entries, range)))
    }

    /// The number of keys in `range`. O(log n).
    ///
    /// # Panics
    ///
    /// As [`range`](Self::range) does.
    ///
    /// # Examples
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let map = ScapegoatMap::from([(1, 'a'), (5, 'b'), (9, 'c')]);
    /// assert_eq!(map.range_count(2..=9), 2);
    /// ```
    #[track_caller]
    pub fn range_count<T: Ord + ?Sized, R: RangeBounds<T>>(&self, range: R) -> usize
    where
        K: Borrow<T>,
    {
        self.range(range).len()
    }

    /// The entry with the greatest key below `key`. O(log n).
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let map = ScapegoatMap::from([(1, 'a'), (5, 'b'), (9, 'c')]);
    /// assert_eq!(map.predecessor(&5), Some((&1, &'a')));
    /// assert_eq!(map.floor(&5), Some((&5, &'b')));
    /// assert_eq!(map.ceiling(&6), Some((&9, &'c')));
    /// assert_eq!(map.successor(&9), None);
    /// ```
    pub fn predecessor<Q: Ord + ?Sized>(&self, key: &Q) -> Option<(&K, &V)>
    where
        K: Borrow<Q>,
    {
        self.upper_bound(Excluded(key)).peek_prev()
    }

    /// The entry with the greatest key at or below `key`. O(log n).
    pub fn floor<Q: Ord + ?Sized>(&self, key: &Q) -> Option<(&K, &V)>
    where
        K: Borrow<Q>,
    {
        self.upper_bound(Included(key)).peek_prev()
    }

    /// The entry with the least key at or above `key`. O(log n).
    pub fn ceiling<Q: Ord + ?Sized>(&self, key: &Q) -> Option<(&K, &V)>
    where
        K: Borrow<Q>,
    {
        self.lower_bound(Included(key)).peek_next()
    }

    /// The entry with the least key above `key`. O(log n).
    pub fn successor<Q: Ord + ?Sized>(&self, key: &Q) -> Option<(&K, &V)>
    where
        K: Borrow<Q>,
    {
        self.lower_bound(Excluded(key)).peek_next()
    }
}

impl<K: Ord, V> ScapegoatMap<K, V> {
    /// The entries whose keys are in `range`, with their values mutable. O(log n) to start.
    ///
    /// # Panics
    ///
    /// As [`range`](Self::range) does.
    ///
    /// # Examples
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let mut stock = ScapegoatMap::from([("apple", 1), ("fig", 1), ("pear", 1)]);
    /// stock.range_mut("b".."g").for_each(|(_, count)| *count = 0);
    /// assert!(stock.into_values().eq([1, 0, 1]));
    /// ```
    #[inline]
    #[track_caller]
    pub fn range_mut<T: Ord + ?Sized, R: RangeBounds<T>>(&mut self, range: R) -> RangeMut<'_, K, V>
    where
        K: Borrow<T>,
    {
        RangeMut(
            self.entries
                .walk_mut(|entries| Walk::between(search::key_range(entries, range))),
        )
    }
}

impl<K, V, S> ScapegoatMap<K, V, S> {
    /// The number of leading keys for which `is_before` holds. It must hold for no key after one for
    /// which it fails. O(log n).
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let map = ScapegoatMap::from([(1, 'a'), (5, 'b'), (9, 'c')]);
    /// assert_eq!(map.partition_point(|key| key * key < 30), 2);
    /// ```
    pub fn partition_point(&self, is_before: impl FnMut(&K) -> bool) -> usize {
        search::bound_by(&self.entries, is_before).rank()
    }

    /// The entries whose keys `locate` finds `Equal`. It must find the keys before those `Less`, and
    /// the keys after them `Greater`. O(log n) to start.
    ///
    /// It finds a key without building one:
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let key = |name: &str, year: u32| (name.to_owned(), year);
    /// let girth = ScapegoatMap::from([(key("ash", 1990), 80), (key("ash", 2020), 190), (key("oak", 2020), 310)]);
    ///
    /// let mut one = girth.range_by(|(name, year)| (name.as_str(), *year).cmp(&("ash", 2020)));
    /// assert_eq!(one.next().map(|(_, cm)| *cm), Some(190));
    /// assert_eq!(girth.range_by(|(name, _)| name.as_str().cmp("ash")).len(), 2);
    /// ```
    pub fn range_by(&self, mut locate: impl FnMut(&K) -> Ordering) -> Range<'_, K, V> {
        let start = search::bound_by(&self.entries, |key| locate(key).is_lt());
        Range(Walk::between([
            start,
            search::bound_by(&self.entries, |key| locate(key).is_le()),
        ]))
    }
}
