//! Cursors: positions between entries, which move both ways and can edit the map where they stand.

use core::borrow::Borrow;
use core::fmt;
use core::ops::Bound;

use super::ScapegoatMap;
use super::search::{self, Search};
use crate::scapegoat::Side;
use crate::scapegoat::paged::{Gap, GapMut};

/// A position between two entries of a map, or at one of its ends.
///
/// A step or a peek is amortized O(1).
pub struct Cursor<'a, K, V> {
    gap: Gap<'a, K, V>,
}

/// A [`Cursor`] that can also change values, insert and remove.
///
/// An edit needs no search, but updates counts in O(log n).
pub struct CursorMut<'a, K, V> {
    gap: GapMut<'a, K, V>,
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

impl<K, V, S> ScapegoatMap<K, V, S> {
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
        Cursor {
            gap: search::bound(&self.entries, Side::Left, bound),
        }
    }

    /// A cursor after the last entry of a range that ends at `bound`. O(log n).
    #[inline]
    pub fn upper_bound<Q: Ord + ?Sized>(&self, bound: Bound<&Q>) -> Cursor<'_, K, V>
    where
        K: Borrow<Q> + Ord,
    {
        Cursor {
            gap: search::bound(&self.entries, Side::Right, bound),
        }
    }

    /// A cursor with `index` entries before it, or at the end if there are fewer. O(log n).
    #[must_use]
    pub fn cursor_at(&self, index: usize) -> Cursor<'_, K, V> {
        Cursor {
            gap: self.entries.gap_at(index),
        }
    }
}

impl<K, V> ScapegoatMap<K, V> {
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
        self.bound_mut(Side::Left, bound)
    }

    /// [`upper_bound`](Self::upper_bound) for editing. O(log n).
    pub fn upper_bound_mut<Q: Ord + ?Sized>(&mut self, bound: Bound<&Q>) -> CursorMut<'_, K, V>
    where
        K: Borrow<Q> + Ord,
    {
        self.bound_mut(Side::Right, bound)
    }

    /// [`cursor_at`](Self::cursor_at) for editing. O(log n).
    pub fn cursor_at_mut(&mut self, index: usize) -> CursorMut<'_, K, V> {
        CursorMut {
            gap: self.entries.gap_at_mut(index),
        }
    }

    #[inline]
    fn bound_mut<Q: Ord + ?Sized>(&mut self, side: Side, bound: Bound<&Q>) -> CursorMut<'_, K, V>
    where
        K: Borrow<Q>,
    {
        let (gap, ()) = self
            .entries
            .gap_mut(|entries| (search::bound(entries, side, bound), ()));
        CursorMut { gap }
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
        self.gap.step(Side::Right)
    }

    /// Steps back over the previous entry and returns it. At the start it stays where it is.
    #[inline]
    pub fn prev(&mut self) -> Option<(&'a K, &'a V)> {
        self.gap.step(Side::Left)
    }

    /// The entry after the cursor.
    #[inline]
    #[must_use]
    pub fn peek_next(&self) -> Option<(&'a K, &'a V)> {
        self.gap.peek(Side::Right)
    }

    /// The entry before the cursor.
    #[inline]
    #[must_use]
    pub fn peek_prev(&self) -> Option<(&'a K, &'a V)> {
        self.gap.peek(Side::Left)
    }

    /// The number of entries before the cursor. O(log n).
    #[must_use]
    pub fn index(&self) -> usize {
        self.gap.rank()
    }
}

impl<K, V> CursorMut<'_, K, V> {
    /// Steps over the next entry and returns it. At the end it stays where it is.
    #[inline]
    #[expect(clippy::should_implement_trait, reason = "its items borrow the cursor")]
    pub fn next(&mut self) -> Option<(&K, &mut V)> {
        self.gap.step(Side::Right)
    }

    /// Steps back over the previous entry and returns it. At the start it stays where it is.
    #[inline]
    pub fn prev(&mut self) -> Option<(&K, &mut V)> {
        self.gap.step(Side::Left)
    }

    /// The entry after the cursor.
    #[inline]
    pub fn peek_next(&mut self) -> Option<(&K, &mut V)> {
        self.gap.peek(Side::Right)
    }

    /// The entry before the cursor.
    #[inline]
    pub fn peek_prev(&mut self) -> Option<(&K, &mut V)> {
        self.gap.peek(Side::Left)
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
            gap: self.gap.as_gap(),
        }
    }

    /// Removes and returns the entry after the cursor.
    pub fn remove_next(&mut self) -> Option<(K, V)> {
        self.gap.remove(Side::Right, &mut Search)
    }

    /// Removes and returns the entry before the cursor.
    pub fn remove_prev(&mut self) -> Option<(K, V)> {
        self.gap.remove(Side::Left, &mut Search)
    }
}

impl<K: Ord, V> CursorMut<'_, K, V> {
    /// Inserts an entry, and leaves the cursor after it.
    ///
    /// # Errors
    ///
    /// If `key` is not strictly between the cursor's neighbours. The map is then unchanged.
    pub fn insert_before(&mut self, key: K, value: V) -> Result<(), UnorderedKeyError> {
        self.insert_after(key, value)?;
        self.next();
        Ok(())
    }

    /// Inserts an entry, and leaves the cursor before it.
    ///
    /// # Errors
    ///
    /// If `key` is not strictly between the cursor's neighbours. The map is then unchanged.
    pub fn insert_after(&mut self, key: K, value: V) -> Result<(), UnorderedKeyError> {
        let around = self.as_cursor();
        if around
            .peek_prev()
            .is_some_and(|(prev, _)| prev.cmp(&key).is_ge())
        {
            return Err(UnorderedKeyError::TooSmall);
        }
        if around
            .peek_next()
            .is_some_and(|(next, _)| next.cmp(&key).is_le())
        {
            return Err(UnorderedKeyError::TooLarge);
        }
        self.gap.insert(key, value, &mut Search);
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
