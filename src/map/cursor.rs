//! Cursors: positions between entries, which move both ways and can edit the map where they stand.

use core::borrow::Borrow;
use core::fmt;
use core::ops::Bound;

use super::ScapegoatMap;
use super::store::{Gap, Store};
use crate::scapegoat::Side;

/// A position between two entries of a map, or at one of its ends.
///
/// A step or a peek is amortized O(1).
pub struct Cursor<'a, K, V> {
    store: &'a Store<K, V>,
    gap: Gap,
}

/// A [`Cursor`] that can also change values, insert and remove.
///
/// An edit needs no search, but updates counts in O(log n).
pub struct CursorMut<'a, K, V> {
    store: &'a mut Store<K, V>,
    gap: Gap,
}

/// A cursor was asked to insert a key that does not belong between its neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum UnorderedKeyError {
    /// The key is not greater than the one before the cursor.
    TooSmall,
    /// The key is not less than the one after the cursor.
    TooLarge,
}

impl fmt::Display for UnorderedKeyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooSmall => "the new key is not greater than the key before the cursor",
            Self::TooLarge => "the new key is not less than the key after the cursor",
        })
    }
}

impl core::error::Error for UnorderedKeyError {}

impl<K, V> ScapegoatMap<K, V> {
    /// A cursor before the first entry of a range that starts at `bound`. O(log n).
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// use std::ops::Bound;
    ///
    /// let map = ScapegoatMap::from([(1, 'a'), (2, 'b'), (3, 'c')]);
    /// let mut cursor = map.lower_bound(Bound::Included(&2));
    /// assert_eq!(cursor.peek_prev(), Some((&1, &'a')));
    /// assert_eq!(cursor.next(), Some((&2, &'b')));
    /// assert_eq!(cursor.index(), 2);
    /// ```
    #[inline]
    pub fn lower_bound<Q: Ord + ?Sized>(&self, bound: Bound<&Q>) -> Cursor<'_, K, V>
    where
        K: Borrow<Q> + Ord,
    {
        self.cursor(self.store.bound(Side::Left, bound))
    }

    /// A cursor after the last entry of a range that ends at `bound`. O(log n).
    #[inline]
    pub fn upper_bound<Q: Ord + ?Sized>(&self, bound: Bound<&Q>) -> Cursor<'_, K, V>
    where
        K: Borrow<Q> + Ord,
    {
        self.cursor(self.store.bound(Side::Right, bound))
    }

    /// A cursor with `index` entries before it, or at the end if there are fewer. O(log n).
    #[must_use]
    pub fn cursor_at(&self, index: usize) -> Cursor<'_, K, V> {
        self.cursor(self.gap_before(index))
    }

    /// [`lower_bound`](Self::lower_bound) for editing. O(log n).
    ///
    /// ```
    /// # use regrow::map::{ScapegoatMap, UnorderedKeyError};
    /// use std::ops::Bound;
    ///
    /// let mut map = ScapegoatMap::from([(10, 'a'), (20, 'b'), (30, 'c')]);
    /// let mut cursor = map.lower_bound_mut(Bound::Included(&20));
    /// assert_eq!(cursor.remove_next(), Some((20, 'b')));
    /// cursor.insert_before(25, 'x')?;
    /// assert_eq!(cursor.insert_before(24, 'y'), Err(UnorderedKeyError::TooSmall));
    /// assert!(map.into_keys().eq([10, 25, 30]));
    /// # Ok::<(), UnorderedKeyError>(())
    /// ```
    pub fn lower_bound_mut<Q: Ord + ?Sized>(&mut self, bound: Bound<&Q>) -> CursorMut<'_, K, V>
    where
        K: Borrow<Q> + Ord,
    {
        self.cursor_mut(self.store.bound(Side::Left, bound))
    }

    /// [`upper_bound`](Self::upper_bound) for editing. O(log n).
    pub fn upper_bound_mut<Q: Ord + ?Sized>(&mut self, bound: Bound<&Q>) -> CursorMut<'_, K, V>
    where
        K: Borrow<Q> + Ord,
    {
        self.cursor_mut(self.store.bound(Side::Right, bound))
    }

    /// [`cursor_at`](Self::cursor_at) for editing. O(log n).
    pub fn cursor_at_mut(&mut self, index: usize) -> CursorMut<'_, K, V> {
        self.cursor_mut(self.gap_before(index))
    }

    #[inline]
    fn cursor(&self, gap: Gap) -> Cursor<'_, K, V> {
        let store = &self.store;
        Cursor { store, gap }
    }

    #[inline]
    fn cursor_mut(&mut self, gap: Gap) -> CursorMut<'_, K, V> {
        let store = &mut self.store;
        CursorMut { store, gap }
    }
}

impl<'a, K, V> Cursor<'a, K, V> {
    /// Steps over the next entry and returns it. At the end it stays where it is.
    #[inline]
    #[expect(
        clippy::should_implement_trait,
        reason = "std's name; `prev` undoes it"
    )]
    pub fn next(&mut self) -> Option<(&'a K, &'a V)> {
        self.gap = self.store.next(self.gap)?;
        self.peek_prev()
    }

    /// Steps back over the previous entry and returns it. At the start it stays where it is.
    #[inline]
    pub fn prev(&mut self) -> Option<(&'a K, &'a V)> {
        let entry = self.peek_prev();
        self.gap = self.store.previous(self.gap)?;
        entry
    }

    /// The entry after the cursor.
    #[inline]
    #[must_use]
    pub fn peek_next(&self) -> Option<(&'a K, &'a V)> {
        self.store.entry_after(self.gap)
    }

    /// The entry before the cursor.
    #[inline]
    #[must_use]
    pub fn peek_prev(&self) -> Option<(&'a K, &'a V)> {
        self.store.entry_before(self.gap)
    }

    /// The number of entries before the cursor. O(log n).
    #[must_use]
    pub fn index(&self) -> usize {
        self.store.rank(self.gap)
    }
}

impl<K, V> CursorMut<'_, K, V> {
    /// Steps over the next entry and returns it. At the end it stays where it is.
    #[inline]
    #[expect(clippy::should_implement_trait, reason = "its items borrow the cursor")]
    pub fn next(&mut self) -> Option<(&K, &mut V)> {
        self.gap = self.store.next(self.gap)?;
        self.peek_prev()
    }

    /// Steps back over the previous entry and returns it. At the start it stays where it is.
    #[inline]
    pub fn prev(&mut self) -> Option<(&K, &mut V)> {
        let after = self.gap;
        self.gap = self.store.previous(after)?;
        self.entry_before(after)
    }

    /// The entry after the cursor.
    #[inline]
    pub fn peek_next(&mut self) -> Option<(&K, &mut V)> {
        self.entry_before(self.store.next(self.gap)?)
    }

    /// The entry before the cursor.
    #[inline]
    pub fn peek_prev(&mut self) -> Option<(&K, &mut V)> {
        self.entry_before(self.gap)
    }

    #[inline]
    fn entry_before(&mut self, gap: Gap) -> Option<(&K, &mut V)> {
        let (key, value) = self.store.entry_before_mut(gap)?;
        Some((key, value))
    }

    /// The number of entries before the cursor. O(log n).
    #[must_use]
    pub fn index(&self) -> usize {
        self.as_cursor().index()
    }

    /// A reading cursor at the same position, which moves without moving this one.
    #[must_use]
    pub fn as_cursor(&self) -> Cursor<'_, K, V> {
        Cursor {
            store: self.store,
            gap: self.gap,
        }
    }

    /// Removes and returns the entry after the cursor.
    pub fn remove_next(&mut self) -> Option<(K, V)> {
        self.gap = self.store.next(self.gap)?;
        Some(self.store.remove(&mut self.gap))
    }

    /// Removes and returns the entry before the cursor.
    pub fn remove_prev(&mut self) -> Option<(K, V)> {
        self.store.entry_before(self.gap)?;
        Some(self.store.remove(&mut self.gap))
    }
}

impl<K: Ord, V> CursorMut<'_, K, V> {
    /// Inserts an entry, and leaves the cursor after it.
    ///
    /// # Errors
    ///
    /// If `key` is not strictly between the cursor's neighbours. The map is then unchanged.
    pub fn insert_before(&mut self, key: K, value: V) -> Result<(), UnorderedKeyError> {
        let around = self.as_cursor();
        if around.peek_prev().is_some_and(|(prev, _)| *prev >= key) {
            return Err(UnorderedKeyError::TooSmall);
        }
        if around.peek_next().is_some_and(|(next, _)| *next <= key) {
            return Err(UnorderedKeyError::TooLarge);
        }
        self.gap = self.store.insert(self.gap, key, value);
        Ok(())
    }

    /// Inserts an entry, and leaves the cursor before it.
    ///
    /// # Errors
    ///
    /// If `key` is not strictly between the cursor's neighbours. The map is then unchanged.
    pub fn insert_after(&mut self, key: K, value: V) -> Result<(), UnorderedKeyError> {
        self.insert_before(key, value)?;
        self.prev();
        Ok(())
    }
}

impl<K, V> Clone for Cursor<'_, K, V> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<K: fmt::Debug, V: fmt::Debug> fmt::Debug for Cursor<'_, K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cursor")
            .field("prev", &self.peek_prev())
            .field("next", &self.peek_next())
            .finish()
    }
}

impl<K: fmt::Debug, V: fmt::Debug> fmt::Debug for CursorMut<'_, K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("CursorMut").field(&self.as_cursor()).finish()
    }
}
