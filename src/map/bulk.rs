//! Cutting a map up, and putting two together.

use core::borrow::Borrow;
use core::cmp::Ordering;
use core::hint::select_unpredictable;
use core::ops::{Bound, RangeBounds};
use core::{iter, mem};

use super::ScapegoatMap;
use super::refill::Refill;
use super::search::{self, Search};
use crate::scapegoat::paged::{Gap, Paged};
use crate::scapegoat::{EntrySummary, Side};

impl<K: Ord, V, S: EntrySummary<K, V>> ScapegoatMap<K, V, S> {
    /// Takes out the entries from `key` on, and returns them as a map.
    ///
    /// O(log n) near either end. Elsewhere it relinks every page, and a page holds thousands of entries.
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
        let entries = self.entries.split_off(
            |entries| search::bound(entries, Side::Left, Bound::Included(key)),
            &mut Search,
        );
        self.part(entries)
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
        /// Removing an entry costs about as much as cutting and joining a map of this many.
        const REMOVAL_COST: usize = 2048;
        /// Even a small map takes as long to cut and join as this many removals.
        const FEW: usize = 64;

        let [start, end] = search::key_range(&self.entries, range).map(Gap::rank);
        let (count, mut removed) = (end.saturating_sub(start), Paged::new());
        if count <= FEW + self.len() / REMOVAL_COST {
            let mut gap = self.entries.gap_at_mut(start);
            let entries = iter::from_fn(|| gap.remove(Side::Right, &mut Search));
            removed.fill(Some(count), entries.take(count), &mut Search);
        } else {
            let mut after = self
                .entries
                .split_off(|entries| entries.gap_at(end), &mut Search);
            removed = self
                .entries
                .split_off(|entries| entries.gap_at(start), &mut Search);
            self.entries.join(&mut after, &mut Search);
        }
        self.part(removed)
    }

    /// The map of `entries`, which have just left this one.
    fn part(&mut self, entries: Paged<K, V, S>) -> Self {
        let mut part = Self { entries };
        self.summarize();
        part.summarize();
        part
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

        if self.is_empty() {
            mem::swap(self, other);
        } else if other.len() <= JOIN_COST {
            self.insert_all(other, Keep::NewValue);
        } else if self.is_below(other) {
            self.entries.join(&mut other.entries, &mut Search);
        } else if other.is_below(self) {
            other.entries.join(&mut self.entries, &mut Search);
            mem::swap(self, other);
        } else if other.len() < self.len() / INSERT_COST {
            self.insert_all(other, Keep::NewValue);
        } else if self.len() < other.len() / INSERT_COST {
            other.insert_all(self, Keep::NewKey);
            mem::swap(self, other);
        } else {
            self.merge(other);
        }
        self.summarize();
    }

    /// Whether every key here is less than every key of `other`.
    fn is_below(&self, other: &Self) -> bool {
        let ends = self.last_key_value().zip(other.first_key_value());
        ends.is_none_or(|((last, _), (first, _))| last.cmp(first).is_lt())
    }

    /// Moves in the entries of `other`.
    fn insert_all(&mut self, other: &mut Self, keep: Keep) {
        // An entry leaves `other` only after its search, which may panic.
        while let Some((key, _)) = other.first_key_value() {
            let (mut gap, is_hit) = search::find_for_insert(&mut self.entries, key);
            let first = other
                .entries
                .end_mut(Side::Left)
                .remove(Side::Right, &mut Search);
            let Some((mut key, mut value)) = first else {
                return;
            };
            match keep {
                _ if !is_hit => gap.insert(key, value, &mut Search),
                Keep::NewKey => gap.swap_key(&mut key, &mut Search),
                Keep::NewValue => gap
                    .peek(Side::Right)
                    .into_iter()
                    .for_each(|old| mem::swap(old.1, &mut value)),
            }
        }
    }

    fn merge(&mut self, other: &mut Self) {
        let (mut ours, mut theirs) = (
            Refill::new(&mut self.entries),
            Refill::new(&mut other.entries),
        );
        let merged = iter::from_fn(|| {
            let (ours, theirs) = (&mut ours.old, &mut theirs.old);
            let order = match (ours.peek(), theirs.peek()) {
                (Some(ours), Some(theirs)) => {
                    let order = ours.0.cmp(theirs.0);
                    if order.is_eq() {
                        mem::swap(ours.1, theirs.1);
                    }
                    order
                }
                (Some(_), None) => Ordering::Less,
                (None, _) => Ordering::Greater,
            };
            if order.is_eq() {
                theirs.next();
            }
            select_unpredictable(order.is_le(), ours, theirs).next()
        });
        ours.entries.fill(None, merged, &mut Search);
    }
}

/// Which half of a new entry stays, where the map has an equal key already.
#[derive(Clone, Copy)]
enum Keep {
    NewKey,
    NewValue,
}
