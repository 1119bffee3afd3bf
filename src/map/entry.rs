//! Entries: one search, and then a look at the result before deciding what to do with it.

use core::{fmt, mem};

use super::store::{Gap, Store};
use super::{ScapegoatMap, value_of};
use crate::scapegoat::Side;

/// A key's place in a map, from [`ScapegoatMap::entry`].
pub enum Entry<'a, K, V> {
    /// The key is not in the map.
    Vacant(VacantEntry<'a, K, V>),
    /// The key is in the map.
    Occupied(OccupiedEntry<'a, K, V>),
}

/// The place where a key that is not in a map would go.
pub struct VacantEntry<'a, K, V> {
    store: &'a mut Store<K, V>,
    gap: Gap,
    key: K,
}

/// An entry that is in a map.
pub struct OccupiedEntry<'a, K, V> {
    store: &'a mut Store<K, V>,
    /// The gap after the entry.
    gap: Gap,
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
        let store = &mut self.store;
        match store.find_near_streak(&key) {
            Ok(gap) => Entry::Occupied(OccupiedEntry { store, gap }),
            Err(gap) => Entry::Vacant(VacantEntry { store, gap, key }),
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
        let store = &mut self.store;
        let gap = store.end_entry(side)?;
        Some(OccupiedEntry { store, gap })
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
    #[inline]
    pub fn insert_entry(self, value: V) -> OccupiedEntry<'a, K, V> {
        let store = self.store;
        let gap = store.insert(self.gap, self.key, value);
        OccupiedEntry { store, gap }
    }
}

impl<'a, K: Ord, V> OccupiedEntry<'a, K, V> {
    /// The stored key.
    #[must_use]
    pub fn key(&self) -> &K {
        self.store.entry(self.gap).0
    }

    /// The value.
    #[must_use]
    pub fn get(&self) -> &V {
        self.store.entry(self.gap).1
    }

    /// The value, mutably, for as long as the entry is borrowed.
    pub fn get_mut(&mut self) -> &mut V {
        self.store.entry_mut(self.gap).1
    }

    /// The value, mutably, for as long as the map is borrowed.
    #[inline]
    #[must_use]
    pub fn into_mut(self) -> &'a mut V {
        self.store.entry_mut(self.gap).1
    }

    /// Sets the value, and returns the old one.
    pub fn insert(&mut self, value: V) -> V {
        mem::replace(self.get_mut(), value)
    }

    /// Removes the entry, and returns its value. O(log n).
    #[inline]
    pub fn remove(self) -> V {
        value_of(self.remove_entry())
    }

    /// Removes the entry, and returns its key and value. O(log n).
    #[inline]
    pub fn remove_entry(mut self) -> (K, V) {
        let popped = if self.gap == Gap::in_front(1) {
            self.store.pop(Side::Left)
        } else if self.gap == self.store.end(Side::Right) {
            self.store.pop(Side::Right)
        } else {
            return self.store.remove(&mut self.gap);
        };
        popped.expect("the entry is in the map")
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
