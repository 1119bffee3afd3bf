//! The map's iterators. Each is a walk or a drain, and a choice of what to yield.

use core::fmt;
use core::iter::FusedIterator;

use super::drain::Drain;
use super::walk::{Walk, WalkMut};
use super::{ScapegoatMap, key_of, value_of};
use crate::scapegoat::Side;

/// Defines an iterator that draws entries from `$source` and yields `$pick` of each.
///
/// `Debug` needs the types after `showing`. `ascending` marks items that come out in order.
macro_rules! iterator {
    (
        $(#[$doc:meta])*
        $name:ident<$($a:lifetime)?>($source:ident) -> $item:ty, |$entry:pat_param| $pick:expr,
        showing $($shown:ident)+ $(, $ascending:ident)?
    ) => {
        $(#[$doc])*
        #[must_use = "iterators are lazy and do nothing unless consumed"]
        pub struct $name<$($a,)? K, V>($source<$($a,)? K, V>);

        impl<$($a,)? K, V> Iterator for $name<$($a,)? K, V> {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                self.0.take(Side::Left).map(|$entry| $pick)
            }

            #[inline]
            fn nth(&mut self, skip: usize) -> Option<$item> {
                self.0.skip(Side::Left, skip);
                self.next()
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                (self.0.len(), Some(self.0.len()))
            }

            #[inline]
            fn fold<B, F: FnMut(B, $item) -> B>(self, state: B, mut f: F) -> B {
                self.0.fold(Side::Left, state, |state, $entry| f(state, $pick))
            }

            fn count(self) -> usize {
                self.0.len()
            }

            fn last(mut self) -> Option<$item> {
                key_of((self.next_back(), self))
            }

            $(iterator!($ascending);)?
        }

        impl<$($a,)? K, V> DoubleEndedIterator for $name<$($a,)? K, V> {
            #[inline]
            fn next_back(&mut self) -> Option<$item> {
                self.0.take(Side::Right).map(|$entry| $pick)
            }

            #[inline]
            fn nth_back(&mut self, skip: usize) -> Option<$item> {
                self.0.skip(Side::Right, skip);
                self.next_back()
            }

            #[inline]
            fn rfold<B, F: FnMut(B, $item) -> B>(self, state: B, mut f: F) -> B {
                self.0.fold(Side::Right, state, |state, $entry| f(state, $pick))
            }
        }

        impl<$($a,)? K, V> ExactSizeIterator for $name<$($a,)? K, V> {}

        impl<$($a,)? K, V> FusedIterator for $name<$($a,)? K, V> {}

        impl<$($a,)? K, V> Default for $name<$($a,)? K, V> {
            fn default() -> Self {
                Self($source::default())
            }
        }

        impl<$($a,)? K, V> fmt::Debug for $name<$($a,)? K, V>
        where
            $($shown: fmt::Debug),+
        {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let items = self.0.peek().map(|$entry| $pick);
                f.debug_list().entries(items).finish()
            }
        }
    };
    (ascending) => {
        fn min(mut self) -> Option<Self::Item> {
            key_of((self.next(), self))
        }

        fn max(self) -> Option<Self::Item> {
            self.last()
        }
    };
}

iterator! {
    /// The entries of a map, from [`ScapegoatMap::iter`].
    Iter<'a>(Walk) -> (&'a K, &'a V), |entry| entry, showing K V, ascending
}
iterator! {
    /// The keys of a map, from [`ScapegoatMap::keys`].
    Keys<'a>(Walk) -> &'a K, |(key, _)| key, showing K, ascending
}
iterator! {
    /// The values of a map, from [`ScapegoatMap::values`].
    Values<'a>(Walk) -> &'a V, |(_, value)| value, showing V
}
iterator! {
    /// Some of a map's entries, from [`ScapegoatMap::range`] or [`ScapegoatMap::index_range`].
    Range<'a>(Walk) -> (&'a K, &'a V), |entry| entry, showing K V, ascending
}
iterator! {
    /// The entries of a map with mutable values, from [`ScapegoatMap::iter_mut`].
    IterMut<'a>(WalkMut) -> (&'a K, &'a mut V), |entry| entry, showing K V, ascending
}
iterator! {
    /// The mutable values of a map, from [`ScapegoatMap::values_mut`].
    ValuesMut<'a>(WalkMut) -> &'a mut V, |(_, value)| value, showing V
}
iterator! {
    /// Some of a map's entries with mutable values, from [`ScapegoatMap::range_mut`] or
    /// [`ScapegoatMap::index_range_mut`].
    RangeMut<'a>(WalkMut) -> (&'a K, &'a mut V), |entry| entry, showing K V, ascending
}
iterator! {
    /// The owned entries of a map, from its [`IntoIterator`].
    IntoIter<>(Drain) -> (K, V), |entry| entry, showing K V
}
iterator! {
    /// The owned keys of a map, from [`ScapegoatMap::into_keys`].
    IntoKeys<>(Drain) -> K, |entry| key_of(entry), showing K, ascending
}
iterator! {
    /// The owned values of a map, from [`ScapegoatMap::into_values`].
    IntoValues<>(Drain) -> V, |entry| value_of(entry), showing V
}

/// Deriving `Clone` would ask it of the keys and values.
macro_rules! cloneable {
    ($($name:ident),+) => {$(
        impl<K, V> Clone for $name<'_, K, V> {
            fn clone(&self) -> Self {
                Self(self.0.clone())
            }
        }
    )+};
}

cloneable!(Iter, Keys, Values, Range);

impl<'a, K, V> Range<'a, K, V> {
    #[inline]
    pub(super) fn new(walk: Walk<'a, K, V>) -> Self {
        Self(walk)
    }
}

impl<'a, K, V> RangeMut<'a, K, V> {
    #[inline]
    pub(super) fn new(walk: WalkMut<'a, K, V>) -> Self {
        Self(walk)
    }
}

impl<K, V> ScapegoatMap<K, V> {
    /// The entries in order of key.
    ///
    /// Like every borrowing iterator of the map, it takes amortized O(1) a step from either end,
    /// knows its length, and skips with `nth` in O(log n).
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let map = ScapegoatMap::from([(2, 'b'), (1, 'a')]);
    /// assert!(map.iter().eq([(&1, &'a'), (&2, &'b')]));
    /// ```
    #[inline]
    pub fn iter(&self) -> Iter<'_, K, V> {
        Iter(Walk::all(&self.store))
    }

    /// The entries in order of key, with their values mutable.
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let mut map = ScapegoatMap::from([(1, 10), (2, 20)]);
    /// for (key, value) in map.iter_mut() {
    ///     *value += key;
    /// }
    /// assert!(map.into_values().eq([11, 22]));
    /// ```
    #[inline]
    pub fn iter_mut(&mut self) -> IterMut<'_, K, V> {
        IterMut(WalkMut::all(&mut self.store))
    }

    /// The keys in order.
    #[inline]
    pub fn keys(&self) -> Keys<'_, K, V> {
        Keys(Walk::all(&self.store))
    }

    /// The values in order of key.
    #[inline]
    pub fn values(&self) -> Values<'_, K, V> {
        Values(Walk::all(&self.store))
    }

    /// The values in order of key, mutably.
    #[inline]
    pub fn values_mut(&mut self) -> ValuesMut<'_, K, V> {
        ValuesMut(WalkMut::all(&mut self.store))
    }

    /// Takes the map apart for its keys, in order.
    #[inline]
    pub fn into_keys(mut self) -> IntoKeys<K, V> {
        IntoKeys(Drain::new(&mut self.store))
    }

    /// Takes the map apart for its values, in order of key.
    #[inline]
    pub fn into_values(mut self) -> IntoValues<K, V> {
        IntoValues(Drain::new(&mut self.store))
    }
}

impl<K, V> IntoIterator for ScapegoatMap<K, V> {
    type Item = (K, V);
    type IntoIter = IntoIter<K, V>;

    #[inline]
    fn into_iter(mut self) -> IntoIter<K, V> {
        IntoIter(Drain::new(&mut self.store))
    }
}

impl<'a, K, V> IntoIterator for &'a ScapegoatMap<K, V> {
    type Item = (&'a K, &'a V);
    type IntoIter = Iter<'a, K, V>;

    #[inline]
    fn into_iter(self) -> Iter<'a, K, V> {
        self.iter()
    }
}

impl<'a, K, V> IntoIterator for &'a mut ScapegoatMap<K, V> {
    type Item = (&'a K, &'a mut V);
    type IntoIter = IterMut<'a, K, V>;

    #[inline]
    fn into_iter(self) -> IterMut<'a, K, V> {
        self.iter_mut()
    }
}
