//! Making a set, and finding, adding and removing one value.

use core::borrow::Borrow;

use super::{ScapegoatSet, key};
use crate::map::ScapegoatMap;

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
