//! Making a map from many entries.

use alloc::vec::Vec;
use core::{fmt, iter};

use super::ScapegoatMap;
use super::search::Search;
use crate::scapegoat::EntrySummary;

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
        map.entries
            .fill(entries.size_hint().1, entries, &mut Search);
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
                Some(after) if entry.0.cmp(&after.0).is_lt() => next = Some(after),
                other => stray = other,
            }
            Some(entry)
        });
        map.entries.fill(most, ascending, &mut Search);
        (map, stray)
    }
}

impl<K: Ord, V> FromIterator<(K, V)> for ScapegoatMap<K, V> {
    /// Of entries with equal keys, the last is kept. O(n log n), and O(n) for sorted input.
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self::from_unsorted(Vec::from_iter(entries))
    }
}

impl<K: Ord, V> ScapegoatMap<K, V> {
    /// The part of `from_iter` that is compiled once for a type of map, and not for each iterator.
    fn from_unsorted(mut entries: Vec<(K, V)>) -> Self {
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        let (mut map, most) = (Self::new(), Some(entries.len()));
        let mut entries = entries.into_iter();
        let last_of_equals = iter::from_fn(|| {
            loop {
                let entry = entries.next()?;
                let next = entries.as_slice().first();
                if next.is_none_or(|next| next.0 != entry.0) {
                    return Some(entry);
                }
            }
        });
        map.entries.fill(most, last_of_equals, &mut Search);
        map
    }
}

impl<K: Ord, V, const N: usize> From<[(K, V); N]> for ScapegoatMap<K, V> {
    /// Of entries with equal keys, the last is kept.
    fn from(entries: [(K, V); N]) -> Self {
        Self::from_iter(entries)
    }
}

impl<K: Ord, V, S: EntrySummary<K, V>> Extend<(K, V)> for ScapegoatMap<K, V, S> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) {
        entries.into_iter().for_each(|(key, value)| {
            self.insert(key, value);
        });
    }
}

impl<'a, K: Ord + Copy, V: Copy, S: EntrySummary<K, V>> Extend<(&'a K, &'a V)>
    for ScapegoatMap<K, V, S>
{
    fn extend<I: IntoIterator<Item = (&'a K, &'a V)>>(&mut self, entries: I) {
        self.extend(entries.into_iter().map(|(&key, &value)| (key, value)));
    }
}
