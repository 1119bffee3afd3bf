//! Cutting a map up, and putting two together.

use core::borrow::Borrow;
use core::cmp::Ordering;
use core::hint::select_unpredictable;
use core::ops::{Bound, RangeBounds};
use core::{iter, mem};

use super::ScapegoatMap;
use super::compare::compare;
use super::fill::Refill;
use crate::scapegoat::Side;

impl<K: Ord, V> ScapegoatMap<K, V> {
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
        let merged = iter::from_fn(|| {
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
        });
        ours.store.fill(None, merged);
    }
}

type Pair<'a, K, V> = (&'a mut K, &'a mut V);

fn swap_values<K, V>(a: Pair<K, V>, b: Pair<K, V>) {
    mem::swap(a.1, b.1);
}
