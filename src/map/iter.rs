//! The map's iterators. Each is a walk or a drain, and a choice of what to yield.

use core::fmt;

use super::ScapegoatMap;
use crate::iterators::{first_of, forward_iterator, second_of};
use crate::scapegoat::paged::{Drain, Paged, Walk, WalkMut};

/// Declares an iterator that yields `$pick` of each entry of `$source`.
///
/// `Debug` needs the types after `showing`.
macro_rules! iterator {
    (
        $(#[$doc:meta])*
        $name:ident<$($a:lifetime)?>($source:ident) -> $item:ty, |$entry:pat_param| $pick:expr,
        showing $($shown:ident)+ $(, $ascending:ident)?
    ) => {
        $(#[$doc])*
        #[must_use = "iterators are lazy and do nothing unless consumed"]
        pub struct $name<$($a,)? K, V>(pub(super) $source<$($a,)? K, V>);

        forward_iterator!(impl[$($a,)? K, V] $name<$($a,)? K, V> => $item, |$entry| $pick $(, $ascending)?);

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
                f.debug_list().entries(self.0.remaining().map(|$entry| $pick)).finish()
            }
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
    IntoKeys<>(Drain) -> K, |entry| first_of(entry), showing K, ascending
}
iterator! {
    /// The owned values of a map, from [`ScapegoatMap::into_values`].
    IntoValues<>(Drain) -> V, |entry| second_of(entry), showing V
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

impl<K, V, S> ScapegoatMap<K, V, S> {
    /// The entries in order of key.
    ///
    /// Like every borrowing iterator of the map, it takes amortized O(1) a step from either end,
    /// and gives its length or skips with `nth` in O(log n).
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let map = ScapegoatMap::from([(2, 'b'), (1, 'a')]);
    /// assert!(map.iter().eq([(&1, &'a'), (&2, &'b')]));
    /// ```
    #[inline]
    pub fn iter(&self) -> Iter<'_, K, V> {
        Iter(self.entries.walk())
    }

    /// The keys in order.
    #[inline]
    pub fn keys(&self) -> Keys<'_, K, V> {
        Keys(self.entries.walk())
    }

    /// The values in order of key.
    #[inline]
    pub fn values(&self) -> Values<'_, K, V> {
        Values(self.entries.walk())
    }

    /// Takes the map apart for its keys, in order.
    #[inline]
    pub fn into_keys(self) -> IntoKeys<K, V> {
        IntoKeys(self.entries.into_drain())
    }

    /// Takes the map apart for its values, in order of key.
    #[inline]
    pub fn into_values(self) -> IntoValues<K, V> {
        IntoValues(self.entries.into_drain())
    }
}

impl<K, V> ScapegoatMap<K, V> {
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
        IterMut(self.entries.walk_mut(Paged::walk))
    }

    /// The values in order of key, mutably.
    #[inline]
    pub fn values_mut(&mut self) -> ValuesMut<'_, K, V> {
        ValuesMut(self.entries.walk_mut(Paged::walk))
    }
}

impl<K, V, S> IntoIterator for ScapegoatMap<K, V, S> {
    type Item = (K, V);
    type IntoIter = IntoIter<K, V>;

    #[inline]
    fn into_iter(self) -> IntoIter<K, V> {
        IntoIter(self.entries.into_drain())
    }
}

impl<'a, K, V, S> IntoIterator for &'a ScapegoatMap<K, V, S> {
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
