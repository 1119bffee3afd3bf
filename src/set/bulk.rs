//! Many values at once: building a set, cutting one up, and putting two together.

use core::borrow::Borrow;
use core::ops::RangeBounds;

use super::{ScapegoatSet, UnsortedError};
use crate::map::ScapegoatMap;

fn entries<T>(values: impl IntoIterator<Item = T>) -> impl Iterator<Item = (T, ())> {
    values.into_iter().map(|value| (value, ()))
}

impl<T: Ord> ScapegoatSet<T> {
    /// Builds a set from values that are strictly ascending. O(n), with no buffer.
    ///
    /// # Errors
    ///
    /// At the first value that is not greater than the one before it.
    ///
    /// # Examples
    ///
    /// ```
    /// # use regrow::set::{ScapegoatSet, UnsortedError};
    /// assert_eq!(ScapegoatSet::from_sorted_iter(0..100)?.len(), 100);
    ///
    /// let repeated = ScapegoatSet::from_sorted_iter([1, 2, 2]);
    /// assert_eq!(repeated, Err(UnsortedError::Duplicate { index: 2 }));
    /// # Ok::<(), UnsortedError>(())
    /// ```
    pub fn from_sorted_iter<I: IntoIterator<Item = T>>(values: I) -> Result<Self, UnsortedError> {
        ScapegoatMap::from_sorted_iter(entries(values)).map(|map| Self { map })
    }

    /// Takes out the values from `value` on, and returns them as a set.
    ///
    /// O(log n) for each page of the smaller part; a page holds thousands of small values.
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// let mut low = ScapegoatSet::from([1, 2, 3]);
    /// let high = low.split_off(&2);
    /// assert_eq!((low, high), ([1].into(), [2, 3].into()));
    /// ```
    pub fn split_off<Q: Ord + ?Sized>(&mut self, value: &Q) -> Self
    where
        T: Borrow<Q>,
    {
        let map = self.map.split_off(value);
        Self { map }
    }

    /// Takes out the k values in `range`, and returns them as a set.
    ///
    /// O(k log n) at most. A long range moves as whole pages, at the cost of two splits.
    ///
    /// # Panics
    ///
    /// As [`range`](Self::range) does.
    ///
    /// # Examples
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// let mut set: ScapegoatSet<u32> = (0..6).collect();
    /// assert_eq!(set.remove_range(1..4), [1, 2, 3].into());
    /// assert_eq!(set, [0, 4, 5].into());
    /// ```
    #[track_caller]
    pub fn remove_range<K: Ord + ?Sized, R: RangeBounds<K>>(&mut self, range: R) -> Self
    where
        T: Borrow<K>,
    {
        let map = self.map.remove_range(range);
        Self { map }
    }

    /// Moves every value of `other` into this set. Of two equal values, this set's stays.
    ///
    /// It costs what [`ScapegoatMap::append`] does.
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// let (mut set, mut other) = (ScapegoatSet::from([1, 2]), ScapegoatSet::from([2, 3]));
    /// set.append(&mut other);
    /// assert_eq!(set, [1, 2, 3].into());
    /// assert!(other.is_empty());
    /// ```
    pub fn append(&mut self, other: &mut Self) {
        self.map.append(&mut other.map);
    }
}

impl<T: Ord> FromIterator<T> for ScapegoatSet<T> {
    /// Of equal values, the last is kept. O(n log n), and O(n) for sorted input.
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let map = entries(values).collect();
        Self { map }
    }
}

impl<T: Ord, const N: usize> From<[T; N]> for ScapegoatSet<T> {
    /// Of equal values, the last is kept.
    fn from(values: [T; N]) -> Self {
        Self::from_iter(values)
    }
}

impl<T: Ord> Extend<T> for ScapegoatSet<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, values: I) {
        self.map.extend(entries(values));
    }
}

impl<'a, T: Ord + Copy + 'a> Extend<&'a T> for ScapegoatSet<T> {
    fn extend<I: IntoIterator<Item = &'a T>>(&mut self, values: I) {
        self.extend(values.into_iter().copied());
    }
}
