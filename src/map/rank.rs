//! Entries by index: an entry's index, or rank, is the number of entries before it.

use core::borrow::Borrow;
use core::ops::{self, Bound, RangeBounds};

use super::store::Gap;
use super::walk::{Walk, WalkMut};
use super::{Range, RangeMut, ScapegoatMap};

impl<K, V> ScapegoatMap<K, V> {
    /// The number of keys below `key`, which need not be in the map. O(log n).
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let map = ScapegoatMap::from([(10, 'a'), (20, 'b'), (30, 'c')]);
    /// assert_eq!(map.rank(&20), 1);
    /// assert_eq!(map.rank(&25), 2);
    /// ```
    #[inline]
    pub fn rank<Q: Ord + ?Sized>(&self, key: &Q) -> usize
    where
        K: Borrow<Q> + Ord,
    {
        self.store.count_below(key)
    }

    /// The index of `key`, if it is in the map. O(log n).
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let map = ScapegoatMap::from([(10, 'a'), (20, 'b')]);
    /// assert_eq!(map.index_of(&20), Some(1));
    /// assert_eq!(map.index_of(&25), None);
    /// ```
    pub fn index_of<Q: Ord + ?Sized>(&self, key: &Q) -> Option<usize>
    where
        K: Borrow<Q> + Ord,
    {
        Some(self.store.rank(self.store.find(key).ok()?) - 1)
    }

    /// The entry at `index`, counting from 0. O(log n).
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let map = ScapegoatMap::from([(10, 'a'), (20, 'b'), (30, 'c')]);
    /// let median = map.select(map.len() / 2);
    /// assert_eq!(median, Some((&20, &'b')));
    /// ```
    #[inline]
    #[must_use]
    pub fn select(&self, index: usize) -> Option<(&K, &V)> {
        (index < self.len()).then(|| self.store.select(index))
    }

    /// The entry at `index`, with its value mutable. O(log n).
    #[inline]
    pub fn select_mut(&mut self, index: usize) -> Option<(&K, &mut V)> {
        let (key, value) = self.store.entry_mut(self.gap_after(index)?);
        Some((key, value))
    }

    /// Removes and returns the entry at `index`. O(log n).
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let mut map = ScapegoatMap::from([(10, 'a'), (20, 'b')]);
    /// assert_eq!(map.remove_index(1), Some((20, 'b')));
    /// assert_eq!(map.remove_index(1), None);
    /// ```
    pub fn remove_index(&mut self, index: usize) -> Option<(K, V)> {
        let mut gap = self.gap_after(index)?;
        Some(self.store.remove(&mut gap))
    }

    /// The entries whose indices are in `range`. O(log n) to start.
    ///
    /// Indices past the end are left out, and a range that starts after it ends is empty.
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let map: ScapegoatMap<u32, ()> = (100..125).map(|key| (key, ())).collect();
    /// let third_page = map.index_range(20..30).map(|(key, _)| *key);
    /// assert!(third_page.eq(120..125));
    /// ```
    pub fn index_range<R: RangeBounds<usize>>(&self, range: R) -> Range<'_, K, V> {
        Range::new(Walk::new(&self.store, self.gaps_around(range)))
    }

    /// [`index_range`](Self::index_range) with the values mutable. O(log n) to start.
    pub fn index_range_mut<R: RangeBounds<usize>>(&mut self, range: R) -> RangeMut<'_, K, V> {
        let gaps = self.gaps_around(range);
        RangeMut::new(WalkMut::new(&mut self.store, gaps))
    }

    #[inline]
    fn gap_after(&self, index: usize) -> Option<Gap> {
        (index < self.len()).then(|| self.store.gap_at(index + 1))
    }

    /// The gap before the entry at `index`, or the last gap if there is no such entry.
    pub(super) fn gap_before(&self, index: usize) -> Gap {
        self.store.gap_at(index.min(self.len()))
    }

    fn gaps_around(&self, indices: impl RangeBounds<usize>) -> ops::Range<Gap> {
        let start = match indices.start_bound() {
            Bound::Included(&index) => index,
            Bound::Excluded(&index) => index.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match indices.end_bound() {
            Bound::Included(&index) => index.saturating_add(1),
            Bound::Excluded(&index) => index,
            Bound::Unbounded => usize::MAX,
        };
        self.gap_before(start)..self.gap_before(end)
    }
}
