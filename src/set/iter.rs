//! The iterators over one set. Each passes every call on to an iterator of the map.

use core::convert::identity;
use core::fmt;
use core::iter::FusedIterator;

use super::{ScapegoatSet, key};
use crate::map;

/// Makes `$name`, which wraps an iterator of the map, yield `$pick` of each of that one's items.
macro_rules! forward_iterator {
    ($name:ident<$($a:lifetime)?> -> $item:ty, $pick:ident) => {
        impl<$($a,)? T> Iterator for $name<$($a,)? T> {
            type Item = $item;

            #[inline(always)]
            fn next(&mut self) -> Option<$item> {
                self.0.next().map($pick)
            }

            #[inline]
            fn nth(&mut self, skip: usize) -> Option<$item> {
                self.0.nth(skip).map($pick)
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                self.0.size_hint()
            }

            #[inline]
            fn fold<B, F: FnMut(B, $item) -> B>(self, state: B, f: F) -> B {
                self.0.map($pick).fold(state, f)
            }

            fn count(self) -> usize {
                self.len()
            }

            fn last(mut self) -> Option<$item> {
                self.next_back()
            }

            fn min(mut self) -> Option<$item> {
                self.next()
            }

            fn max(self) -> Option<$item> {
                self.last()
            }
        }

        impl<$($a,)? T> DoubleEndedIterator for $name<$($a,)? T> {
            #[inline(always)]
            fn next_back(&mut self) -> Option<$item> {
                self.0.next_back().map($pick)
            }

            #[inline]
            fn nth_back(&mut self, skip: usize) -> Option<$item> {
                self.0.nth_back(skip).map($pick)
            }

            #[inline]
            fn rfold<B, F: FnMut(B, $item) -> B>(self, state: B, f: F) -> B {
                self.0.map($pick).rfold(state, f)
            }
        }

        impl<$($a,)? T> ExactSizeIterator for $name<$($a,)? T> {}

        impl<$($a,)? T> FusedIterator for $name<$($a,)? T> {}

        impl<$($a,)? T> Default for $name<$($a,)? T> {
            fn default() -> Self {
                Self(Default::default())
            }
        }
    };
}

/// The values of a set, from [`ScapegoatSet::iter`].
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Iter<'a, T>(map::Keys<'a, T, ()>);

/// Some of a set's values, from [`ScapegoatSet::range`] or [`ScapegoatSet::index_range`].
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Range<'a, T>(pub(super) map::Range<'a, T, ()>);

/// The owned values of a set, from its [`IntoIterator`].
#[derive(Debug)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct IntoIter<T>(map::IntoKeys<T, ()>);

forward_iterator!(Iter<'a> -> &'a T, identity);
forward_iterator!(Range<'a> -> &'a T, key);
forward_iterator!(IntoIter<> -> T, identity);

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
        let values = fmt::from_fn(|f| f.debug_list().entries(self.clone()).finish());
        f.debug_tuple("Range").field(&values).finish()
    }
}

impl<T> ScapegoatSet<T> {
    /// The values in ascending order.
    ///
    /// Like a range, it takes amortized O(1) a step from either end, knows its length, and skips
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
