//! The iterators over one set. Each passes every call on to an iterator of the map.

use core::fmt;

use super::ScapegoatSet;
use crate::iterators::forward_iterator;
use crate::map;

/// The values of a set, from [`ScapegoatSet::iter`].
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Iter<'a, T>(pub(super) map::Keys<'a, T, ()>);

/// Some of a set's values, from [`ScapegoatSet::range`] or [`ScapegoatSet::index_range`].
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Range<'a, T>(pub(super) map::Range<'a, T, ()>);

/// The owned values of a set, from its [`IntoIterator`].
#[derive(Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct IntoIter<T>(map::IntoKeys<T, ()>);

forward_iterator!(impl['a, T] Iter<'a, T> => &'a T, |value| value, ascending);
forward_iterator!(impl['a, T] Range<'a, T> => &'a T, |(value, _)| value, ascending);
forward_iterator!(impl[T] IntoIter<T> => T, |value| value, ascending);

impl<T> Default for Iter<'_, T> {
    fn default() -> Self {
        Self(map::Keys::default())
    }
}

impl<T> Default for Range<'_, T> {
    fn default() -> Self {
        Self(map::Range::default())
    }
}

impl<T> Default for IntoIter<T> {
    fn default() -> Self {
        Self(map::IntoKeys::default())
    }
}

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Clone for Range<'_, T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: fmt::Debug> fmt::Debug for Iter<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Iter").field(&self.0).finish()
    }
}

impl<T: fmt::Debug> fmt::Debug for Range<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let values = alloc::vec::Vec::from_iter(self.clone());
        f.debug_tuple("Range").field(&values).finish()
    }
}

impl<T> ScapegoatSet<T> {
    /// The values in ascending order.
    ///
    /// Like a range, it takes amortized O(1) a step from either end, and gives its length or skips
    /// with `nth` in O(log n).
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// assert!(ScapegoatSet::from([3, 1, 2]).iter().eq(&[1, 2, 3]));
    /// ```
    #[inline]
    pub fn iter(&self) -> Iter<'_, T> {
        Iter(self.map.keys())
    }
}

impl<T> IntoIterator for ScapegoatSet<T> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    #[inline]
    fn into_iter(self) -> IntoIter<T> {
        IntoIter(self.map.into_keys())
    }
}

impl<'a, T> IntoIterator for &'a ScapegoatSet<T> {
    type Item = &'a T;
    type IntoIter = Iter<'a, T>;

    #[inline]
    fn into_iter(self) -> Iter<'a, T> {
        self.iter()
    }
}
