//! Many entries at once: building a map, cutting one up, and putting two together.

use alloc::vec::Vec;
use core::borrow::Borrow;
use core::cmp::Ordering;
use core::hint::select_unpredictable;
use core::ops::{Bound, RangeBounds};
use core::{fmt, iter, mem};

use super::ScapegoatMap;
use super::compare::compare;
use super::fill::Refill;
use super::page::LONGEST_RUN;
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

impl<K, V> ScapegoatMap<K, V> {
    /// A map of `entries`, whose keys are known to be strictly ascending.
    #[inline]
    pub(crate) fn from_ascending(entries: impl Iterator<Item = (K, V)>) -> Self {
        let mut map = Self::new();
        map.store.fill(entries.size_hint().1, entries);
        map
    }
}

impl<K: Ord, V> ScapegoatMap<K, V> {
    /// Builds a map from entries whose keys are strictly ascending. O(n), with no buffer.
    ///
    /// # Errors
    ///
    /// At the first key that is not greater than the one before it.
    ///
    /// # Examples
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
        let (map, stray) = Self::from_ascending_start(&mut entries.into_iter());
        let index = map.len();
        match stray.zip(map.last_key_value()) {
            None => Ok(map),
            Some(((key, _), (last, _))) if key == *last => Err(UnsortedError::Duplicate { index }),
            Some(_) => Err(UnsortedError::Descending { index }),
        }
    }

    /// A map of `entries` for as long as their keys ascend, and the entry with which that ended.
    #[inline]
    fn from_ascending_start(entries: &mut impl Iterator<Item = (K, V)>) -> (Self, Option<(K, V)>) {
        let (mut map, most) = (Self::new(), entries.size_hint().1);
        let (mut next, mut stray) = (entries.next(), None);
        let ascending = iter::from_fn(|| {
            let entry = next.take()?;
            match entries.next() {
                Some(after) if compare(&entry.0, &after.0).is_lt() => next = Some(after),
                other => stray = other,
            }
            Some(entry)
        });
        map.store.fill(most, ascending);
        (map, stray)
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
    /// # Examples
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
    /// Otherwise this takes the lesser of O(m log n) and O(n + m), for m entries in the smaller.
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
        const INSERT_COST: usize = 12;
        /// A join costs about as much as this many inserts.
        const JOIN_COST: usize = 8;

        if other.len() <= JOIN_COST {
            self.insert_all(other, swap_values);
        } else if self.is_below(other) {
            self.store.join(&mut other.store);
        } else if other.is_below(self) {
            other.store.join(&mut self.store);
            mem::swap(self, other);
        } else if other.len() < self.len() / INSERT_COST {
            self.insert_all(other, swap_values);
        } else if self.len() < other.len() / INSERT_COST {
            other.insert_all(self, |theirs, ours| mem::swap(theirs.0, ours.0));
            mem::swap(self, other);
        } else {
            self.merge(other);
        }
    }

    /// Whether every key here is less than every key of `other`.
    fn is_below(&self, other: &Self) -> bool {
        let ends = self.last_key_value().zip(other.first_key_value());
        ends.is_none_or(|((last, _), (first, _))| last.cmp(first).is_lt())
    }

    /// Moves in the entries of `other`. Of two with equal keys, `settle` sees the one that stays
    /// and then the one that is dropped.
    fn insert_all(&mut self, other: &mut Self, settle: impl Fn(Pair<K, V>, Pair<K, V>)) {
        // An entry leaves `other` only after its search, which may panic.
        while let Some(next) = other.first_entry() {
            let found = self.store.find(next.key());
            let (mut key, mut value) = next.remove_entry();
            match found {
                Ok(gap) => settle(self.store.entry_mut(gap), (&mut key, &mut value)),
                Err(gap) => _ = self.store.insert(gap, key, value),
            }
        }
    }

    fn merge(&mut self, other: &mut Self) {
        let (mut ours, mut theirs) = (Refill::new(&mut self.store), Refill::new(&mut other.store));
        ours.store.fill(
            None,
            iter::from_fn(|| {
                let (ours, theirs) = (ours.old.end(Side::Left), theirs.old.end(Side::Left));
                let order = match (ours.keys().first(), theirs.keys().first()) {
                    (Some(ours), Some(theirs)) => compare(ours, theirs),
                    (Some(_), None) => Ordering::Less,
                    (None, _) => Ordering::Greater,
                };
                if order.is_eq() {
                    swap_values(ours.entry_mut(0), theirs.entry_mut(0));
                    theirs.pop(Side::Left);
                }
                select_unpredictable(order.is_le(), ours, theirs).pop(Side::Left)
            }),
        );
    }
}

type Pair<'a, K, V> = (&'a mut K, &'a mut V);

fn swap_values<K, V>(a: Pair<K, V>, b: Pair<K, V>) {
    mem::swap(a.1, b.1);
}

impl<K: Ord, V> FromIterator<(K, V)> for ScapegoatMap<K, V> {
    /// Of entries with equal keys, the last is kept. O(n log n), and O(n) for sorted input.
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut entries = entries.into_iter();
        // A few entries are sorted sooner than a false start is undone.
        let mut entries = if entries
            .size_hint()
            .1
            .is_some_and(|most| most <= LONGEST_RUN)
        {
            Vec::from_iter(entries)
        } else {
            let (map, stray) = Self::from_ascending_start(&mut entries);
            if stray.is_none() {
                return map;
            }
            // Collected first, so that a vector's buffer is reused.
            let mut rest = Vec::from_iter(entries);
            rest.splice(..0, map.into_iter().chain(stray));
            rest
        };
        entries.sort_by(|a, b| compare(&a.0, &b.0));
        let (mut map, most) = (Self::new(), Some(entries.len()));
        let mut entries = entries.into_iter();
        let last_of_equals = iter::from_fn(|| {
            loop {
                let entry = entries.next()?;
                if entries
                    .as_slice()
                    .first()
                    .is_none_or(|next| next.0 != entry.0)
                {
                    return Some(entry);
                }
            }
        });
        map.store.fill(most, last_of_equals);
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
