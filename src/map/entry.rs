//! Entries: one search, and then a look at the result before deciding what to do with it.

use core::{fmt, mem};

use super::ScapegoatMap;
use super::search::{self, Search};
use crate::iterators::second_of;
use crate::scapegoat::Side;
use crate::scapegoat::paged::GapMut;

const OCCUPIED: &str = "an occupied entry's gap has an entry after it";

/// A key's place in a map, from [`ScapegoatMap::entry`].
pub enum Entry<'a, K, V> {
    /// The key is not in the map.
    Vacant(VacantEntry<'a, K, V>),
    /// The key is in the map.
    Occupied(OccupiedEntry<'a, K, V>),
}

/// The place where a key that is not in a map would go.
pub struct VacantEntry<'a, K, V> {
    gap: GapMut<'a, K, V>,
    key: K,
}

/// An entry that is in a map.
pub struct OccupiedEntry<'a, K, V> {
    /// The gap before the entry.
    gap: GapMut<'a, K, V>,
}

impl<K: Ord, V> ScapegoatMap<K, V> {
    /// The place of `key`, to read, fill, change or empty without searching again. O(log n).
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let mut counts = ScapegoatMap::new();
    /// for letter in "banana".chars() {
    ///     *counts.entry(letter).or_insert(0) += 1;
    /// }
    /// assert!(counts.into_iter().eq([('a', 3), ('b', 1), ('n', 2)]));
    /// ```
    #[inline]
    pub fn entry(&mut self, key: K) -> Entry<'_, K, V> {
        match search::find_for_insert(&mut self.entries, &key) {
            (gap, true) => Entry::Occupied(OccupiedEntry { gap }),
            (gap, false) => Entry::Vacant(VacantEntry { gap, key }),
        }
    }

    /// The entry with the least key, to change or remove. O(1).
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let mut timers = ScapegoatMap::from([(5, "due"), (50, "not yet")]);
    /// while let Some(timer) = timers.first_entry().filter(|timer| *timer.key() <= 10) {
    ///     assert_eq!(timer.remove(), "due");
    /// }
    /// assert_eq!(timers.len(), 1);
    /// ```
    #[inline]
    pub fn first_entry(&mut self) -> Option<OccupiedEntry<'_, K, V>> {
        self.end_entry(Side::Left)
    }

    /// The entry with the greatest key, to change or remove. O(1).
    #[inline]
    pub fn last_entry(&mut self) -> Option<OccupiedEntry<'_, K, V>> {
        self.end_entry(Side::Right)
    }

    #[inline]
    fn end_entry(&mut self, side: Side) -> Option<OccupiedEntry<'_, K, V>> {
        let (gap, is_found) = self.entries.gap_mut(|entries| {
            let mut gap = entries.end(side);
            if side == Side::Right {
                gap.step(Side::Left);
            }
            (gap, entries.len() > 0)
        });
        is_found.then_some(OccupiedEntry { gap })
    }
}

impl<'a, K: Ord, V> Entry<'a, K, V> {
    /// The stored key if there is one, and otherwise the key that was asked for.
    pub fn key(&self) -> &K {
        match self {
            Self::Vacant(entry) => entry.key(),
            Self::Occupied(entry) => entry.key(),
        }
    }

    /// The value, which is first set to `default` if there is none.
    #[inline]
    pub fn or_insert(self, default: V) -> &'a mut V {
        self.or_insert_with_key(|_| default)
    }

    /// The value, which is first set to `default()` if there is none.
    #[inline]
    pub fn or_insert_with<F: FnOnce() -> V>(self, default: F) -> &'a mut V {
        self.or_insert_with_key(|_| default())
    }

    /// The value, which is first set to `default(key)` if there is none.
    #[inline]
    pub fn or_insert_with_key<F: FnOnce(&K) -> V>(self, default: F) -> &'a mut V {
        match self {
            Self::Vacant(entry) => {
                let value = default(entry.key());
                entry.insert(value)
            }
            Self::Occupied(entry) => entry.into_mut(),
        }
    }

    /// The value, which is first set to `V::default()` if there is none.
    #[inline]
    pub fn or_default(self) -> &'a mut V
    where
        V: Default,
    {
        self.or_insert_with(V::default)
    }

    /// Calls `f` on the value, if there is one.
    #[inline]
    pub fn and_modify<F: FnOnce(&mut V)>(mut self, f: F) -> Self {
        if let Self::Occupied(entry) = &mut self {
            f(entry.get_mut());
        }
        self
    }

    /// Sets the value, whether or not there was one, and returns the entry.
    #[inline]
    pub fn insert_entry(self, value: V) -> OccupiedEntry<'a, K, V> {
        match self {
            Self::Vacant(entry) => entry.insert_entry(value),
            Self::Occupied(mut entry) => {
                entry.insert(value);
                entry
            }
        }
    }
}

impl<'a, K: Ord, V> VacantEntry<'a, K, V> {
    /// The key that was asked for.
    pub fn key(&self) -> &K {
        &self.key
    }

    /// Gives the key back, and leaves the map as it was.
    pub fn into_key(self) -> K {
        self.key
    }

    /// Inserts the key with `value`, and returns the value in its place. O(log n).
    #[inline]
    pub fn insert(self, value: V) -> &'a mut V {
        self.insert_entry(value).into_mut()
    }

    /// Inserts the key with `value`, and returns the new entry. O(log n).
    pub fn insert_entry(mut self, value: V) -> OccupiedEntry<'a, K, V> {
        self.gap.insert(self.key, value, &mut Search);
        OccupiedEntry { gap: self.gap }
    }
}

impl<'a, K: Ord, V> OccupiedEntry<'a, K, V> {
    /// The stored key.
    #[must_use]
    pub fn key(&self) -> &K {
        self.gap.as_gap().peek(Side::Right).expect(OCCUPIED).0
    }

    /// The value.
    #[must_use]
    pub fn get(&self) -> &V {
        self.gap.as_gap().peek(Side::Right).expect(OCCUPIED).1
    }

    /// The value, mutably, for as long as the entry is borrowed.
    pub fn get_mut(&mut self) -> &mut V {
        self.gap.peek(Side::Right).expect(OCCUPIED).1
    }

    /// The value, mutably, for as long as the map is borrowed.
    #[inline]
    #[must_use]
    pub fn into_mut(self) -> &'a mut V {
        self.gap.into_entry(Side::Right).expect(OCCUPIED).1
    }

    /// Sets the value, and returns the old one.
    pub fn insert(&mut self, value: V) -> V {
        mem::replace(self.get_mut(), value)
    }

    /// Removes the entry, and returns its value. O(log n).
    #[inline]
    pub fn remove(self) -> V {
        second_of(self.remove_entry())
    }

    /// Removes the entry, and returns its key and value. O(log n).
    #[inline]
    pub fn remove_entry(mut self) -> (K, V) {
        self.gap.remove(Side::Right, &mut Search).expect(OCCUPIED)
    }
}

impl<K: fmt::Debug + Ord, V: fmt::Debug> fmt::Debug for Entry<'_, K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entry: &dyn fmt::Debug = match self {
            Self::Vacant(entry) => entry,
            Self::Occupied(entry) => entry,
        };
        f.debug_tuple("Entry").field(entry).finish()
    }
}

impl<K: fmt::Debug + Ord, V> fmt::Debug for VacantEntry<'_, K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("VacantEntry").field(self.key()).finish()
    }
}

impl<K: fmt::Debug + Ord, V: fmt::Debug> fmt::Debug for OccupiedEntry<'_, K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OccupiedEntry")
            .field("key", self.key())
            .field("value", self.get())
            .finish()
    }
}
