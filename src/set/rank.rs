//! Values by index: a value's index, or rank, is the number of values below it.

use core::borrow::Borrow;
use core::ops::RangeBounds;

use super::{Range, ScapegoatSet, key};

impl<T> ScapegoatSet<T> {
    /// The number of values below `value`, which need not be in the set. O(log n).
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// let set = ScapegoatSet::from([10, 20, 30]);
    /// assert_eq!((set.rank(&20), set.index_of(&20)), (1, Some(1)));
    /// assert_eq!((set.rank(&25), set.index_of(&25)), (2, None));
    /// ```
    #[inline]
    pub fn rank<Q: Ord + ?Sized>(&self, value: &Q) -> usize
    where
        T: Borrow<Q> + Ord,
    {
        self.map.rank(value)
    }

    /// The index of `value`, if it is in the set. O(log n).
    pub fn index_of<Q: Ord + ?Sized>(&self, value: &Q) -> Option<usize>
    where
        T: Borrow<Q> + Ord,
    {
        self.map.index_of(value)
    }

    /// The value at `index`, counting from 0. O(log n).
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// let set = ScapegoatSet::from([10, 20, 30]);
    /// let median = set.select(set.len() / 2);
    /// assert_eq!(median, Some(&20));
    /// ```
    #[inline]
    #[must_use]
    pub fn select(&self, index: usize) -> Option<&T> {
        self.map.select(index).map(key)
    }

    /// Removes and returns the value at `index`. O(log n).
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// let mut set = ScapegoatSet::from([10, 20]);
    /// assert_eq!(set.remove_index(1), Some(20));
    /// assert_eq!(set.remove_index(1), None);
    /// ```
    pub fn remove_index(&mut self, index: usize) -> Option<T> {
        self.map.remove_index(index).map(key)
    }

    /// The values whose indices are in `range`. O(log n) to start.
    ///
    /// Indices past the end are left out, and a range that starts after it ends is empty.
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// let set: ScapegoatSet<u32> = (100..125).collect();
    /// assert!(set.index_range(20..30).copied().eq(120..125));
    /// ```
    pub fn index_range<R: RangeBounds<usize>>(&self, range: R) -> Range<'_, T> {
        Range(self.map.index_range(range))
    }
}
