//! Many entries at once: building a map, cutting one up, and putting two together.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::cmp::Ordering;
use core::ops::{Bound, RangeBounds};
use core::{fmt, mem};

use super::ScapegoatMap;
use super::store::Store;
use crate::scapegoat::Side;

/// The keys given to [`ScapegoatMap::from_sorted_iter`] were not strictly ascending.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UnsortedError {
    /// A key equals the one before it.
    Duplicate {
        /// The position of the second of the two in the input, from 0.
        index: usize,
    },
    /// A key is less than the one before it.
    Descending {
        /// The position of the second of the two in the input, from 0.
        index: usize,
    },
}

impl fmt::Display for UnsortedError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (index, fault) = match self {
            Self::Duplicate { index } => (index, "equals"),
            Self::Descending { index } => (index, "is less than"),
        };
        write!(f, "the key at index {index} {fault} the one before it")
    }
}

impl core::error::Error for UnsortedError {}

/// A merge in progress. When it ends, even by a panic, what is merged goes back before the rest.
struct Merge<'a, K, V> {
    merged: Store<K, V>,
    rest: &'a mut Store<K, V>,
}

impl<K, V> Drop for Merge<'_, K, V> {
    fn drop(&mut self) {
        self.merged.join(self.rest);
        mem::swap(&mut self.merged, self.rest);
    }
}

impl<K: Ord, V> ScapegoatMap<K, V> {
    /// Builds a map from entries whose keys are strictly ascending. O(n), with no buffer.
    ///
    /// # Errors
    ///
    /// At the first key that is not greater than the one before it.
    ///
    /// ```
    /// # use regrow::map::{ScapegoatMap, UnsortedError};
    /// let map = ScapegoatMap::from_sorted_iter([(1, 'a'), (2, 'b')])?;
    /// assert_eq!(map.len(), 2);
    ///
    /// let unsorted = ScapegoatMap::from_sorted_iter([(2, 'b'), (1, 'a')]);
    /// assert_eq!(unsorted, Err(UnsortedError::Descending { index: 1 }));
    /// # Ok::<(), UnsortedError>(())
    /// ```
    pub fn from_sorted_iter<I>(entries: I) -> Result<Self, UnsortedError>
    where
        I: IntoIterator<Item = (K, V)>,
    {
        let mut map = Self::new();
        for (index, (key, value)) in entries.into_iter().enumerate() {
            match map.last_key_value().map(|(last, _)| key.cmp(last)) {
                Some(Ordering::Less) => return Err(UnsortedError::Descending { index }),
                Some(Ordering::Equal) => return Err(UnsortedError::Duplicate { index }),
                _ => map.push_last(key, value),
            }
        }
        Ok(map)
    }

    /// Takes out the entries from `key` on, and returns them as a map.
    ///
    /// O(log n) for each page of the smaller part; a page holds thousands of small entries.
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let mut low = ScapegoatMap::from([(1, 'a'), (2, 'b'), (3, 'c')]);
    /// let high = low.split_off(&2);
    /// assert!(low.into_keys().eq([1]));
    /// assert!(high.into_keys().eq([2, 3]));
    /// ```
    pub fn split_off<Q: Ord + ?Sized>(&mut self, key: &Q) -> Self
    where
        K: Borrow<Q>,
    {
        let gap = self.store.bound(Side::Left, Bound::Included(key));
        let store = self.store.split_off(gap);
        Self { store }
    }

    /// Takes out the k entries whose keys are in `range`, and returns them as a map.
    ///
    /// O(k log n) at most. A long range moves as whole pages, at the cost of two splits.
    ///
    /// # Panics
    ///
    /// As [`range`](Self::range) does.
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let mut map: ScapegoatMap<u32, ()> = (0..6).map(|key| (key, ())).collect();
    /// assert!(map.remove_range(1..4).into_keys().eq([1, 2, 3]));
    /// assert!(map.into_keys().eq([0, 4, 5]));
    /// ```
    #[track_caller]
    pub fn remove_range<T: Ord + ?Sized, R: RangeBounds<T>>(&mut self, range: R) -> Self
    where
        K: Borrow<T>,
    {
        let gaps = self.store.key_range(range);
        let store = self.store.cut_out(gaps);
        Self { store }
    }

    /// Moves every entry of `other` into this map.
    ///
    /// Where both have a key, the key from this map stays and takes the value from `other`. If a
    /// comparison panics, each entry is still in one of the two maps.
    ///
    /// Maps that do not overlap are joined at the cost of [`split_off`](Self::split_off).
    /// Otherwise this takes the lesser of O(m log n) and O(n + m), for m entries in `other`.
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let mut map = ScapegoatMap::from([(1, "old"), (2, "old")]);
    /// let mut other = ScapegoatMap::from([(2, "new"), (3, "new")]);
    /// map.append(&mut other);
    /// assert!(map.into_values().eq(["old", "new", "new"]));
    /// assert!(other.is_empty());
    /// ```
    pub fn append(&mut self, other: &mut Self) {
        /// An insert costs about as much as merging this many entries.
        const INSERT_COST: usize = 4;
        /// A join costs about as much as this many inserts.
        const JOIN_COST: usize = 8;

        if other.len() <= JOIN_COST {
            self.insert_all(other);
        } else if self.is_below(other) {
            self.store.join(&mut other.store);
        } else if other.is_below(self) {
            other.store.join(&mut self.store);
            mem::swap(self, other);
        } else if other.len() < self.len() / INSERT_COST {
            self.insert_all(other);
        } else {
            self.merge(other);
        }
    }

    /// Whether every key here is less than every key of `other`.
    fn is_below(&self, other: &Self) -> bool {
        let ends = self.last_key_value().zip(other.first_key_value());
        ends.is_none_or(|((last, _), (first, _))| last.cmp(first).is_lt())
    }

    fn insert_all(&mut self, other: &mut Self) {
        // An entry leaves `other` only after its search, which may panic.
        while let Some(next) = other.first_entry() {
            let found = self.store.find(next.key());
            let (key, value) = next.remove_entry();
            match found {
                Ok(gap) => *self.store.entry_mut(gap).1 = value,
                Err(gap) => _ = self.store.insert(gap, key, value),
            }
        }
    }

    fn merge(&mut self, other: &mut Self) {
        let mut merge = Merge {
            merged: Store::new(),
            rest: &mut self.store,
        };
        let (ours, theirs) = (&mut *merge.rest, &mut other.store);
        while let Some((our_key, _)) = ours.outermost(Side::Left)
            && let Some((their_key, _)) = theirs.outermost(Side::Left)
        {
            let order = our_key.cmp(their_key);
            let source = if order.is_le() {
                &mut *ours
            } else {
                &mut *theirs
            };
            let (key, value) = source.pop(Side::Left).expect("it has a first key");
            merge.merged.push(Side::Right, key, value);
            if order.is_eq() {
                let (_equal_key, value) = theirs.pop(Side::Left).expect("it has a first key");
                let last = merge.merged.end(Side::Right);
                *merge.merged.entry_mut(last).1 = value;
            }
        }
        ours.join(theirs);
    }
}

impl<K: Ord, V> FromIterator<(K, V)> for ScapegoatMap<K, V> {
    /// Of entries with equal keys, the last is kept. O(n log n), and O(n) for sorted input.
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut entries = Vec::from_iter(entries);
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        let mut map = Self::new();
        let mut entries = entries.into_iter();
        while let Some((key, value)) = entries.next() {
            if entries.as_slice().first().is_none_or(|next| next.0 != key) {
                map.push_last(key, value);
            }
        }
        map
    }
}

impl<K: Ord, V, const N: usize> From<[(K, V); N]> for ScapegoatMap<K, V> {
    /// Of entries with equal keys, the last is kept.
    fn from(entries: [(K, V); N]) -> Self {
        Self::from_iter(entries)
    }
}

impl<K: Ord, V> Extend<(K, V)> for ScapegoatMap<K, V> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) {
        entries.into_iter().for_each(|(key, value)| {
            self.insert(key, value);
        });
    }
}

impl<'a, K: Ord + Copy, V: Copy> Extend<(&'a K, &'a V)> for ScapegoatMap<K, V> {
    fn extend<I: IntoIterator<Item = (&'a K, &'a V)>>(&mut self, entries: I) {
        self.extend(entries.into_iter().map(|(&key, &value)| (key, value)));
    }
}
