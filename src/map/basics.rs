//! Making a map, and finding, adding and removing one entry.

use core::borrow::Borrow;
use core::mem;

use super::store::Store;
use super::{ScapegoatMap, value_of};
use crate::scapegoat::Side;

impl<K, V> ScapegoatMap<K, V> {
    /// An empty map. It does not allocate.
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// static NONE: ScapegoatMap<u32, String> = ScapegoatMap::new();
    /// assert!(NONE.is_empty());
    /// ```
    #[must_use]
    pub const fn new() -> Self {
        Self {
            store: Store::new(),
        }
    }

    /// The number of entries. O(1).
    #[must_use]
    pub const fn len(&self) -> usize {
        self.store.len()
    }

    /// Whether the map has no entries. O(1).
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Drops every entry and frees the map's memory. O(n).
    pub fn clear(&mut self) {
        drop(mem::take(self));
    }
}

impl<K: Ord, V> ScapegoatMap<K, V> {
    /// The value for `key`, which may be any borrowed form of the key type. O(log n).
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let map = ScapegoatMap::from([(String::from("one"), 1)]);
    /// assert_eq!(map.get("one"), Some(&1));
    /// assert_eq!(map.get("two"), None);
    /// ```
    #[inline]
    pub fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        self.get_key_value(key).map(|(_, value)| value)
    }

    /// The stored key that equals `key`, and its value. O(log n).
    #[inline]
    pub fn get_key_value<Q: Ord + ?Sized>(&self, key: &Q) -> Option<(&K, &V)>
    where
        K: Borrow<Q>,
    {
        self.store.get(key)
    }

    /// The value for `key`, mutably. O(log n).
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let mut map = ScapegoatMap::from([('a', 1)]);
    /// *map.get_mut(&'a').unwrap() += 1;
    /// assert_eq!(map[&'a'], 2);
    /// ```
    #[inline]
    pub fn get_mut<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<&mut V>
    where
        K: Borrow<Q>,
    {
        let gap = self.store.find(key).ok()?;
        Some(self.store.entry_mut(gap).1)
    }

    /// Whether the map has an entry for `key`. O(log n).
    #[inline]
    pub fn contains_key<Q: Ord + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.get_key_value(key).is_some()
    }

    /// Sets the value for `key`, and returns the one that it had.
    ///
    /// If an equal key is stored already, that one stays. O(log n). Keys that arrive in ascending
    /// or descending order take one comparison each.
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let mut map = ScapegoatMap::new();
    /// assert_eq!(map.insert(7, "old"), None);
    /// assert_eq!(map.insert(7, "new"), Some("old"));
    /// ```
    #[inline]
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        match self.store.continued_streak(&key) {
            Some(Side::Left) => self.store.push(Side::Left, key, value),
            Some(Side::Right) => self.store.push(Side::Right, key, value),
            None => return self.find_and_insert(key, value),
        }
        None
    }

    #[inline]
    fn find_and_insert(&mut self, key: K, value: V) -> Option<V> {
        match self.store.find(&key) {
            Ok(gap) => {
                let value = value_of((key, value));
                Some(mem::replace(self.store.entry_mut(gap).1, value))
            }
            Err(gap) => {
                self.store.insert(gap, key, value);
                None
            }
        }
    }

    /// [`insert`](Self::insert), but an equal key is replaced too, and returned.
    pub(crate) fn replace(&mut self, key: K, value: V) -> Option<(K, V)> {
        match self.store.find(&key) {
            Ok(gap) => {
                let old = self.store.entry_mut(gap);
                Some((mem::replace(old.0, key), mem::replace(old.1, value)))
            }
            Err(gap) => {
                self.store.insert(gap, key, value);
                None
            }
        }
    }

    /// Removes the entry for `key`, and returns its value. O(log n).
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let mut map = ScapegoatMap::from([(7, "seven")]);
    /// assert_eq!(map.remove(&7), Some("seven"));
    /// assert_eq!(map.remove(&7), None);
    /// ```
    #[inline]
    pub fn remove<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        self.remove_entry(key).map(value_of)
    }

    /// Removes the entry for `key`, and returns the stored key with its value. O(log n).
    #[inline]
    pub fn remove_entry<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<(K, V)>
    where
        K: Borrow<Q>,
    {
        let mut gap = self.store.find(key).ok()?;
        Some(self.store.remove(&mut gap))
    }

    /// The entry with the least key. O(1).
    #[inline]
    pub fn first_key_value(&self) -> Option<(&K, &V)> {
        self.store.outermost(Side::Left)
    }

    /// The entry with the greatest key. O(1).
    #[inline]
    pub fn last_key_value(&self) -> Option<(&K, &V)> {
        self.store.outermost(Side::Right)
    }

    /// Removes and returns the entry with the least key. O(log n), and most calls are O(1).
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let mut jobs = ScapegoatMap::from([(2, "later"), (1, "now")]);
    /// assert_eq!(jobs.pop_first(), Some((1, "now")));
    /// ```
    #[inline]
    pub fn pop_first(&mut self) -> Option<(K, V)> {
        self.store.pop(Side::Left)
    }

    /// Removes and returns the entry with the greatest key. O(log n), and most calls are O(1).
    #[inline]
    pub fn pop_last(&mut self) -> Option<(K, V)> {
        self.store.pop(Side::Right)
    }
}
