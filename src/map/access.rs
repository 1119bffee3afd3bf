//! Making a map, and finding, adding and removing one entry.

use core::borrow::Borrow;
use core::mem;

use super::ScapegoatMap;
use super::search::{self, Goal, Search};
use crate::iterators::second_of;
use crate::scapegoat::paged::{GapMut, Paged};
use crate::scapegoat::{EntrySummary, Side};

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
            entries: Paged::new(),
        }
    }
}

impl<K, V, S> ScapegoatMap<K, V, S> {
    /// The number of entries. O(1).
    #[must_use]
    pub const fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether the map has no entries. O(1).
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Drops every entry and frees the map's memory. O(n).
    pub fn clear(&mut self) {
        drop(self.entries.take());
    }
}

impl<K: Ord, V, S> ScapegoatMap<K, V, S> {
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
        Some(search::find(self.entries.root(), key, Goal::Key).entry()?.1)
    }

    /// The stored key that equals `key`, and its value. O(log n).
    #[inline]
    pub fn get_key_value<Q: Ord + ?Sized>(&self, key: &Q) -> Option<(&K, &V)>
    where
        K: Borrow<Q>,
    {
        search::find(self.entries.root(), key, Goal::Key).entry()
    }

    /// Whether the map has an entry for `key`. O(log n).
    #[inline]
    pub fn contains_key<Q: Ord + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        search::find(self.entries.root(), key, Goal::Key).is_hit()
    }

    /// The entry with the least key. O(1).
    #[inline]
    pub fn first_key_value(&self) -> Option<(&K, &V)> {
        self.entries.end(Side::Left).peek(Side::Right)
    }

    /// The entry with the greatest key. O(1).
    #[inline]
    pub fn last_key_value(&self) -> Option<(&K, &V)> {
        self.entries.end(Side::Right).peek(Side::Left)
    }
}

impl<K: Ord, V> ScapegoatMap<K, V> {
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
        Some(self.find_mut(key)?.into_entry(Side::Right)?.1)
    }

    /// [`insert`](Self::insert), but an equal key is replaced too, and returned.
    pub(crate) fn replace(&mut self, mut key: K, value: V) -> Option<(K, V)> {
        let (mut gap, is_hit) = search::find_for_insert(&mut self.entries, &key);
        if !is_hit {
            gap.insert(key, value, &mut Search);
            return None;
        }
        gap.swap_key(&mut key, &mut Search);
        Some((key, mem::replace(gap.into_entry(Side::Right)?.1, value)))
    }
}

impl<K: Ord, V, S: EntrySummary<K, V>> ScapegoatMap<K, V, S> {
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
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        if const { size_of::<S>() > 0 } {
            let old = self.entries.put::<super::summaries::OnDemand>(
                (key, value),
                search::find_for_insert,
                &mut Search,
            );
            return old.map(second_of);
        }
        let (mut gap, is_hit) = search::find_for_insert(&mut self.entries, &key);
        let old = if is_hit {
            let value = second_of((key, value));
            Some(mem::replace(gap.into_entry(Side::Right)?.1, value))
        } else {
            gap.insert(key, value, &mut Search);
            None
        };
        self.summarize();
        old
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
        self.remove_entry(key).map(second_of)
    }

    /// Removes the entry for `key`, and returns the stored key with its value. O(log n).
    pub fn remove_entry<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<(K, V)>
    where
        K: Borrow<Q>,
    {
        let entry = self.find_mut(key)?.remove(Side::Right, &mut Search);
        self.summarize();
        entry
    }

    /// Removes and returns the entry with the least key. O(log n), and O(1) without a summary.
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let mut jobs = ScapegoatMap::from([(2, "later"), (1, "now")]);
    /// assert_eq!(jobs.pop_first(), Some((1, "now")));
    /// ```
    #[inline]
    pub fn pop_first(&mut self) -> Option<(K, V)> {
        self.pop(Side::Left)
    }

    /// Removes and returns the entry with the greatest key. O(log n), and O(1) without a summary.
    #[inline]
    pub fn pop_last(&mut self) -> Option<(K, V)> {
        self.pop(Side::Right)
    }

    #[inline(always)]
    fn pop(&mut self, end: Side) -> Option<(K, V)> {
        let entry = self
            .entries
            .end_mut(end)
            .remove(end.opposite(), &mut Search);
        self.summarize();
        entry
    }
}

impl<K, V, S> ScapegoatMap<K, V, S> {
    /// The gap before the entry for `key`, if there is one.
    #[inline(always)]
    pub(super) fn find_mut<Q: Ord + ?Sized>(&mut self, key: &Q) -> Option<GapMut<'_, K, V>>
    where
        K: Borrow<Q>,
    {
        let (gap, is_hit) = self.entries.gap_mut(|entries| {
            let found = search::find(entries.root(), key, Goal::Key);
            (found.gap(false), found.is_hit())
        });
        if is_hit { Some(gap) } else { None }
    }
}
