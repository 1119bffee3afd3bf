//! Cursors: positions between values, which move both ways and can edit the set where they stand.

use core::borrow::Borrow;
use core::fmt;
use core::ops::Bound;

use super::{ScapegoatSet, UnorderedKeyError, key};
use crate::map;

/// A position between two values of a set, or at one of its ends.
///
/// A step or a peek is amortized O(1).
pub struct Cursor<'a, T>(map::Cursor<'a, T, ()>);

/// A [`Cursor`] that can also insert and remove.
///
/// An edit needs no search, but updates counts in O(log n).
pub struct CursorMut<'a, T>(map::CursorMut<'a, T, ()>);

impl<T> ScapegoatSet<T> {
    /// A cursor before the first value of a range that starts at `bound`. O(log n).
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// use std::ops::Bound;
    ///
    /// let set = ScapegoatSet::from([1, 2, 3]);
    /// let mut cursor = set.lower_bound(Bound::Excluded(&1));
    /// assert_eq!(cursor.peek_prev(), Some(&1));
    /// assert_eq!(cursor.next(), Some(&2));
    /// assert_eq!(cursor.index(), 2);
    /// ```
    #[inline]
    pub fn lower_bound<Q: Ord + ?Sized>(&self, bound: Bound<&Q>) -> Cursor<'_, T>
    where
        T: Borrow<Q> + Ord,
    {
        Cursor(self.map.lower_bound(bound))
    }

    /// A cursor after the last value of a range that ends at `bound`. O(log n).
    #[inline]
    pub fn upper_bound<Q: Ord + ?Sized>(&self, bound: Bound<&Q>) -> Cursor<'_, T>
    where
        T: Borrow<Q> + Ord,
    {
        Cursor(self.map.upper_bound(bound))
    }

    /// A cursor with `index` values before it, or at the end if there are fewer. O(log n).
    #[must_use]
    pub fn cursor_at(&self, index: usize) -> Cursor<'_, T> {
        Cursor(self.map.cursor_at(index))
    }

    /// [`lower_bound`](Self::lower_bound) for editing. O(log n).
    ///
    /// ```
    /// # use regrow::set::{ScapegoatSet, UnorderedKeyError};
    /// use std::ops::Bound;
    ///
    /// let mut set = ScapegoatSet::from([10, 20, 30]);
    /// let mut cursor = set.lower_bound_mut(Bound::Included(&20));
    /// assert_eq!(cursor.remove_next(), Some(20));
    /// cursor.insert_after(25)?;
    /// assert_eq!(cursor.insert_after(26), Err(UnorderedKeyError::TooLarge));
    /// assert_eq!(set, [10, 25, 30].into());
    /// # Ok::<(), UnorderedKeyError>(())
    /// ```
    pub fn lower_bound_mut<Q: Ord + ?Sized>(&mut self, bound: Bound<&Q>) -> CursorMut<'_, T>
    where
        T: Borrow<Q> + Ord,
    {
        CursorMut(self.map.lower_bound_mut(bound))
    }

    /// [`upper_bound`](Self::upper_bound) for editing. O(log n).
    pub fn upper_bound_mut<Q: Ord + ?Sized>(&mut self, bound: Bound<&Q>) -> CursorMut<'_, T>
    where
        T: Borrow<Q> + Ord,
    {
        CursorMut(self.map.upper_bound_mut(bound))
    }

    /// [`cursor_at`](Self::cursor_at) for editing. O(log n).
    pub fn cursor_at_mut(&mut self, index: usize) -> CursorMut<'_, T> {
        CursorMut(self.map.cursor_at_mut(index))
    }
}

impl<'a, T> Cursor<'a, T> {
    /// Steps over the next value and returns it. At the end it stays where it is.
    #[inline]
    #[expect(
        clippy::should_implement_trait,
        reason = "std's name; `prev` undoes it"
    )]
    pub fn next(&mut self) -> Option<&'a T> {
        self.0.next().map(key)
    }

    /// Steps back over the previous value and returns it. At the start it stays where it is.
    #[inline]
    pub fn prev(&mut self) -> Option<&'a T> {
        self.0.prev().map(key)
    }

    /// The value after the cursor.
    #[inline]
    #[must_use]
    pub fn peek_next(&self) -> Option<&'a T> {
        self.0.peek_next().map(key)
    }

    /// The value before the cursor.
    #[inline]
    #[must_use]
    pub fn peek_prev(&self) -> Option<&'a T> {
        self.0.peek_prev().map(key)
    }

    /// The number of values before the cursor. O(log n).
    #[must_use]
    pub fn index(&self) -> usize {
        self.0.index()
    }
}

impl<T> CursorMut<'_, T> {
    /// Steps over the next value and returns it. At the end it stays where it is.
    #[inline]
    #[expect(clippy::should_implement_trait, reason = "its items borrow the cursor")]
    pub fn next(&mut self) -> Option<&T> {
        self.0.next().map(key)
    }

    /// Steps back over the previous value and returns it. At the start it stays where it is.
    #[inline]
    pub fn prev(&mut self) -> Option<&T> {
        self.0.prev().map(key)
    }

    /// The value after the cursor.
    #[inline]
    #[must_use]
    pub fn peek_next(&self) -> Option<&T> {
        self.as_cursor().peek_next()
    }

    /// The value before the cursor.
    #[inline]
    #[must_use]
    pub fn peek_prev(&self) -> Option<&T> {
        self.as_cursor().peek_prev()
    }

    /// The number of values before the cursor. O(log n).
    #[must_use]
    pub fn index(&self) -> usize {
        self.0.index()
    }

    /// A reading cursor at the same position, which moves without moving this one.
    #[must_use]
    pub fn as_cursor(&self) -> Cursor<'_, T> {
        Cursor(self.0.as_cursor())
    }

    /// Removes and returns the value after the cursor.
    pub fn remove_next(&mut self) -> Option<T> {
        self.0.remove_next().map(key)
    }

    /// Removes and returns the value before the cursor.
    pub fn remove_prev(&mut self) -> Option<T> {
        self.0.remove_prev().map(key)
    }
}

impl<T: Ord> CursorMut<'_, T> {
    /// Inserts `value`, and leaves the cursor after it.
    ///
    /// # Errors
    ///
    /// If `value` is not strictly between the cursor's neighbours. The set is then unchanged.
    pub fn insert_before(&mut self, value: T) -> Result<(), UnorderedKeyError> {
        self.0.insert_before(value, ())
    }

    /// Inserts `value`, and leaves the cursor before it.
    ///
    /// # Errors
    ///
    /// As [`insert_before`](Self::insert_before).
    pub fn insert_after(&mut self, value: T) -> Result<(), UnorderedKeyError> {
        self.0.insert_after(value, ())
    }
}

impl<T> Clone for Cursor<'_, T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: fmt::Debug> fmt::Debug for Cursor<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cursor")
            .field("prev", &self.peek_prev())
            .field("next", &self.peek_next())
            .finish()
    }
}

impl<T: fmt::Debug> fmt::Debug for CursorMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("CursorMut").field(&self.as_cursor()).finish()
    }
}
