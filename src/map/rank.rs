//! Entries by index: an entry's index, or rank, is the number of entries before it.

use core::borrow::Borrow;
use core::ops::{Bound, RangeBounds};

use super::search::{self, Goal, Search};
use super::{Range, RangeMut, ScapegoatMap};
use crate::scapegoat::paged::{Paged, Walk};
use crate::scapegoat::{EntrySummary, Side};

impl<K, V, S> ScapegoatMap<K, V, S> {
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
        search::find(self.entries.root(), key, Goal::Key)
            .gap(false)
            .rank()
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
        let found = search::find(self.entries.root(), key, Goal::Key);
        found.is_hit().then(|| found.gap(false).rank())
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
        self.entries.gap_at(index).peek(Side::Right)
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
        Range(walk_indices(&self.entries, range))
    }
}

impl<K, V, S: EntrySummary<K, V>> ScapegoatMap<K, V, S> {
    /// Removes and returns the entry at `index`. O(log n).
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let mut map = ScapegoatMap::from([(10, 'a'), (20, 'b')]);
    /// assert_eq!(map.remove_index(1), Some((20, 'b')));
    /// assert_eq!(map.remove_index(1), None);
    /// ```
    pub fn remove_index(&mut self, index: usize) -> Option<(K, V)> {
        let entry = self
            .entries
            .gap_at_mut(index)
            .remove(Side::Right, &mut Search);
        self.summarize();
        entry
    }
}

impl<K, V> ScapegoatMap<K, V> {
    /// The entry at `index`, with its value mutable. O(log n).
    #[inline]
    pub fn select_mut(&mut self, index: usize) -> Option<(&K, &mut V)> {
        self.entries.gap_at_mut(index).into_entry(Side::Right)
    }

    /// [`index_range`](Self::index_range) with the values mutable. O(log n) to start.
    pub fn index_range_mut<R: RangeBounds<usize>>(&mut self, range: R) -> RangeMut<'_, K, V> {
        RangeMut(
            self.entries
                .walk_mut(|entries| walk_indices(entries, range)),
        )
    }
}

fn walk_indices<K, V, S>(
    entries: &Paged<K, V, S>,
    indices: impl RangeBounds<usize>,
) -> Walk<'_, K, V> {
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
    Walk::between([entries.gap_at(start), entries.gap_at(end.max(start))])
}
