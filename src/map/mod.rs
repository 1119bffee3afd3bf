//! [`ScapegoatMap`], an ordered map with ranks, and its iterators, entries and cursors.
//!
//! This module stands in for `std::collections::btree_map`.

// The storage, from the bottom up.
mod page;
mod pages;
mod prefetch;
mod run;
mod starts;
mod store;

// What is done to the storage.
mod bisect;
mod compare;
mod drain;
mod edit;
mod fill;
mod search;
mod splice;
mod validate;
mod walk;

// The public face.
mod batch;
mod bulk;
mod cursor;
mod entry;
mod extract;
mod iter;
mod range;
mod rank;
#[cfg(feature = "serde")]
mod serde;
mod traits;

use core::borrow::Borrow;
use core::mem;

pub use batch::GetBatch;
pub use bulk::UnsortedError;
pub(crate) use compare::compare;
pub use cursor::{Cursor, CursorMut, UnorderedKeyError};
pub use entry::{Entry, OccupiedEntry, VacantEntry};
pub use extract::ExtractIf;
pub(crate) use extract::Extraction;
pub use iter::{
    IntoIter, IntoKeys, IntoValues, Iter, IterMut, Keys, Range, RangeMut, Values, ValuesMut,
};

use crate::scapegoat::Side;
use store::Store;

/// One half of a pair, once the other has been dropped.
///
/// A destructor that panics after a function has built its result leaks that result.
#[inline]
fn value_of<K, V>((key, value): (K, V)) -> V {
    drop(key);
    value
}

#[inline]
fn key_of<K, V>((key, value): (K, V)) -> K {
    value_of((value, key))
}

/// An ordered map that can replace `BTreeMap`, and also finds entries by their index.
///
/// It has every stable method and trait of `BTreeMap`, with the same results. On top of those:
///
/// | to | use |
/// |---|---|
/// | go from a key to its index and back | [`rank`](Self::rank), [`select`](Self::select) |
/// | count the keys in a range | [`range_count`](Self::range_count) |
/// | iterate or remove by index | [`index_range`](Self::index_range), [`remove_index`](Self::remove_index) |
/// | find a key's neighbours | [`predecessor`](Self::predecessor), [`successor`](Self::successor), [`floor`](Self::floor), [`ceiling`](Self::ceiling) |
/// | walk and edit from a position | [`lower_bound`](Self::lower_bound), [`lower_bound_mut`](Self::lower_bound_mut) |
/// | cut out a range | [`remove_range`](Self::remove_range) |
/// | build from sorted input | [`from_sorted_iter`](Self::from_sorted_iter) |
/// | look up many keys at once | [`get_batch`](Self::get_batch) |
///
/// ```
/// use regrow::ScapegoatMap;
///
/// let mut heights = ScapegoatMap::from([(8849, "Everest"), (4806, "Mont Blanc")]);
/// heights.insert(5895, "Kilimanjaro");
///
/// assert_eq!(heights.get(&4806), Some(&"Mont Blanc"));
/// assert_eq!(heights.rank(&6000), 2);
/// assert_eq!(heights.select(1), Some((&5895, &"Kilimanjaro")));
/// ```
///
/// # Costs
///
/// The map is a [`ScapegoatTree`](crate::ScapegoatTree) whose nodes are pages of some
/// thousands of sorted entries. The costs given for reads are worst-case, and those for edits are
/// amortised.
///
/// # Keys
///
/// Keys need only `Ord`. If their order is inconsistent, or changes while they are in the map,
/// methods may give wrong answers or panic, but they end and stay memory-safe.
///
/// Unlike with `BTreeMap`, whatever keys and values borrow must be declared before the map:
///
/// ```compile_fail,E0597
/// let mut map = regrow::ScapegoatMap::new();
/// let name = String::from("dropped before the map");
/// map.insert(name.as_str(), 1);
/// ```
#[derive(Clone)]
pub struct ScapegoatMap<K, V> {
    store: Store<K, V>,
}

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
