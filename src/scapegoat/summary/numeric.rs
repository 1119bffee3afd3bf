//! [`Sum`], [`Min`] and [`Max`].

use core::cmp::Ordering;
use core::ops::Add;

use super::{EntrySummary, Summary};
use crate::scapegoat::paged::exchange_in_sum;

/// The sum of the values, in a type that may be wider than theirs: `Sum<u64>` adds up `u32`s.
///
/// Floats are added in an order that follows the tree's shape, so the last digits can differ from
/// those of a loop. They are never subtracted, so a removed value leaves no rounding error behind.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sum<N>(pub N);

impl<T: Clone, N: Clone + Default + From<T> + Add<Output = N>> Summary<T> for Sum<N> {
    #[inline]
    fn empty() -> Self {
        Self(N::default())
    }

    #[inline]
    fn of(value: &T) -> Self {
        Self(value.clone().into())
    }

    #[inline]
    fn combine(&self, next: &Self) -> Self {
        Self(self.0.clone() + next.0.clone())
    }

    #[inline]
    fn adjust(&self, removed: &Self, added: &Self) -> Option<Self> {
        exchange_in_sum(&self.0, &removed.0, &added.0).map(Self)
    }
}

/// Declares the summary that keeps the later of two values if `later $wins earlier`. A value that
/// is `$loser` than another never wins.
macro_rules! extreme {
    ($(#[$doc:meta])* $name:ident, $wins:tt, $loser:ident) => {
        $(#[$doc])*
        ///
        /// It works on floats, and passes over a NaN as [`f64::max`] does. Any two other values
        /// must be comparable.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name<T>(pub Option<T>);

        impl<T> Default for $name<T> {
            fn default() -> Self {
                Self(None)
            }
        }

        impl<T: Clone + PartialOrd> Summary<T> for $name<T> {
            #[inline]
            fn empty() -> Self {
                Self(None)
            }

            #[inline]
            fn of(value: &T) -> Self {
                Self(value.partial_cmp(value).map(|_| value.clone()))
            }

            #[inline]
            fn combine(&self, next: &Self) -> Self {
                Self(match (&self.0, &next.0) {
                    (Some(earlier), Some(later)) => {
                        Some(if later $wins earlier { later } else { earlier }.clone())
                    }
                    (only, None) | (None, only) => only.clone(),
                })
            }

            #[inline]
            fn adjust(&self, removed: &Self, added: &Self) -> Option<Self> {
                // Which of two equal values wins depends on their places, so a tie is not known.
                let best = self.0.as_ref()?;
                let loses = |other: &T| other.partial_cmp(best) == Some(Ordering::$loser);
                let wins = |other: &T| best.partial_cmp(other) == Some(Ordering::$loser);
                if !removed.0.as_ref().is_none_or(loses) {
                    None
                } else if added.0.as_ref().is_none_or(loses) {
                    Some(self.clone())
                } else {
                    added.0.as_ref().is_some_and(wins).then(|| added.clone())
                }
            }
        }
    };
}

extreme!(
    /// The least value, or `None` for no values.
    Min, <, Greater
);
extreme!(
    /// The greatest value, or `None` for no values.
    Max, >=, Less
);

macro_rules! of_a_maps_values {
    ($($name:ident),*) => {$(
        /// Summarizes the map's values, and ignores its keys.
        impl<K, V, N> EntrySummary<K, V> for $name<N>
        where
            Self: Summary<V>,
        {
            #[inline]
            fn empty() -> Self {
                Summary::empty()
            }

            #[inline]
            fn of(_: &K, value: &V) -> Self {
                Summary::of(value)
            }

            #[inline]
            fn combine(&self, next: &Self) -> Self {
                Summary::combine(self, next)
            }

            #[inline]
            fn adjust(&self, removed: &Self, added: &Self) -> Option<Self> {
                Summary::adjust(self, removed, added)
            }
        }
    )*};
}

of_a_maps_values!(Sum, Min, Max);
