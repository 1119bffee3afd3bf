//! [`ScapegoatSet`], an ordered set with ranks, and its iterators and cursors.
//!
//! This module stands in for `std::collections::btree_set`. The set is a [`ScapegoatMap`] whose
//! values have no size; only the operations on two sets have logic of their own.

mod batch;
mod bulk;
mod cursor;
mod extract;
mod filter;
mod iter;
mod merge;
mod operators;
mod range;
mod rank;
#[cfg(feature = "serde")]
mod serde;

use core::borrow::Borrow;
use core::fmt;

pub use crate::map::{UnorderedKeyError, UnsortedError};
pub use batch::GetBatch;
pub use cursor::{Cursor, CursorMut};
pub use extract::ExtractIf;
pub use filter::{Difference, Intersection};
pub use iter::{IntoIter, Iter, Range};
pub use merge::{SymmetricDifference, Union};

use crate::map::ScapegoatMap;

/// An ordered set that can replace `BTreeSet`, and also finds values by their index.
///
/// It has every stable method, trait and operator of `BTreeSet`. On top of those:
///
/// | to | use |
/// |---|---|
/// | go from a value to its index and back | [`rank`](Self::rank), [`select`](Self::select) |
/// | count the values in a range | [`range_count`](Self::range_count) |
/// | iterate or remove by index | [`index_range`](Self::index_range), [`remove_index`](Self::remove_index) |
/// | find a value's neighbours | [`predecessor`](Self::predecessor), [`successor`](Self::successor), [`floor`](Self::floor), [`ceiling`](Self::ceiling) |
/// | walk and edit from a position | [`lower_bound`](Self::lower_bound), [`lower_bound_mut`](Self::lower_bound_mut) |
/// | cut out a range | [`remove_range`](Self::remove_range) |
/// | build from sorted input | [`from_sorted_iter`](Self::from_sorted_iter) |
/// | look up many values at once | [`get_batch`](Self::get_batch) |
///
/// ```
/// use regrow::ScapegoatSet;
///
/// let primes = ScapegoatSet::from([2, 3, 5, 7, 11, 13]);
/// assert!(primes.contains(&7));
/// assert_eq!(primes.rank(&10), 4);
/// assert_eq!(primes.select(4), Some(&11));
///
/// let teens: ScapegoatSet<_> = (13..20).collect();
/// assert_eq!(&primes & &teens, ScapegoatSet::from([13]));
/// ```
///
/// Its [costs](ScapegoatMap#costs) are those of the map, and its values are held to the rules for
/// the map's [keys](ScapegoatMap#keys). In particular, and unlike with `BTreeSet`, whatever they
/// borrow must be declared before the set:
///
/// ```compile_fail,E0597
/// let mut set = regrow::ScapegoatSet::new();
/// let name = String::from("dropped before the set");
/// set.insert(name.as_str());
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScapegoatSet<T> {
    map: ScapegoatMap<T, ()>,
}

/// The set's value in an entry of its map.
#[inline(always)]
fn key<K, V>((key, _): (K, V)) -> K {
    key
}

impl<T> ScapegoatSet<T> {
    /// An empty set. It does not allocate.
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// static NONE: ScapegoatSet<String> = ScapegoatSet::new();
    /// assert!(NONE.is_empty());
    /// ```
    #[must_use]
    pub const fn new() -> Self {
        let map = ScapegoatMap::new();
        Self { map }
    }

    /// The number of values. O(1).
    #[must_use]
    pub const fn len(&self) -> usize {
        self.map.len()
    }

    /// Whether the set has no values. O(1).
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.map.is_empty()
    }

    /// Drops every value and frees the set's memory. O(n).
    pub fn clear(&mut self) {
        self.map.clear();
    }
}

impl<T: Ord> ScapegoatSet<T> {
    /// Whether the set has `value`, which may be any borrowed form of its type. O(log n).
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// let set = ScapegoatSet::from([String::from("one")]);
    /// assert!(set.contains("one"));
    /// assert!(!set.contains("two"));
    /// ```
    #[inline]
    pub fn contains<Q: Ord + ?Sized>(&self, value: &Q) -> bool
    where
        T: Borrow<Q>,
    {
        self.get(value).is_some()
    }

    /// The stored value that equals `value`. O(log n).
    #[inline]
    pub fn get<Q: Ord + ?Sized>(&self, value: &Q) -> Option<&T>
    where
        T: Borrow<Q>,
    {
        self.map.get_key_value(value).map(key)
    }

    /// Adds `value`, and returns whether it is new.
    ///
    /// If an equal value is stored already, that one stays. O(log n), and O(1) for values that
    /// arrive in ascending or descending order.
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// let mut set = ScapegoatSet::new();
    /// assert!(set.insert(7));
    /// assert!(!set.insert(7));
    /// ```
    #[inline]
    pub fn insert(&mut self, value: T) -> bool {
        self.map.insert(value, ()).is_none()
    }

    /// Adds `value` in place of an equal one, and returns that one. O(log n).
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// let mut buffers = ScapegoatSet::from([Vec::<u8>::new()]);
    /// let old = buffers.replace(Vec::with_capacity(100)).unwrap();
    /// assert_eq!(old.capacity(), 0);
    /// assert!(buffers.first().unwrap().capacity() >= 100);
    /// ```
    #[inline]
    pub fn replace(&mut self, value: T) -> Option<T> {
        self.map.replace(value, ()).map(key)
    }

    /// Removes `value`, and returns whether it was there. O(log n).
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// let mut set = ScapegoatSet::from([7]);
    /// assert!(set.remove(&7));
    /// assert!(!set.remove(&7));
    /// ```
    #[inline]
    pub fn remove<Q: Ord + ?Sized>(&mut self, value: &Q) -> bool
    where
        T: Borrow<Q>,
    {
        self.take(value).is_some()
    }

    /// Removes and returns the stored value that equals `value`. O(log n).
    #[inline]
    pub fn take<Q: Ord + ?Sized>(&mut self, value: &Q) -> Option<T>
    where
        T: Borrow<Q>,
    {
        self.map.remove_entry(value).map(key)
    }

    /// The least value. O(1).
    #[inline]
    #[must_use]
    pub fn first(&self) -> Option<&T> {
        self.map.first_key_value().map(key)
    }

    /// The greatest value. O(1).
    #[inline]
    #[must_use]
    pub fn last(&self) -> Option<&T> {
        self.map.last_key_value().map(key)
    }

    /// Removes and returns the least value. O(log n), and most calls are O(1).
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// let mut set = ScapegoatSet::from([2, 3, 1]);
    /// assert_eq!(set.pop_first(), Some(1));
    /// assert_eq!(set.pop_last(), Some(3));
    /// ```
    #[inline]
    pub fn pop_first(&mut self) -> Option<T> {
        self.map.pop_first().map(key)
    }

    /// Removes and returns the greatest value. O(log n), and most calls are O(1).
    #[inline]
    pub fn pop_last(&mut self) -> Option<T> {
        self.map.pop_last().map(key)
    }

    /// Checks the invariants of the set's map. O(n).
    ///
    /// # Errors
    ///
    /// With the first broken invariant.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), &'static str> {
        self.map.validate()
    }
}

impl<T> Default for ScapegoatSet<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: fmt::Debug> fmt::Debug for ScapegoatSet<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self).finish()
    }
}
