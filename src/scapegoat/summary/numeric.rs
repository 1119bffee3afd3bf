//! [`Sum`], [`Min`] and [`Max`].

use core::ops::Add;

use super::{EntrySummary, Summary};

/// The sum of the values, in a type that may be wider than theirs: `Sum<u64>` adds up `u32`s.
///
/// Floats are added in an order that follows the tree's shape, so the last digits can differ from
/// those of a loop. Nothing is ever subtracted, so a removed value leaves no rounding error behind.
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
}

/// Declares the summary that keeps the later of two values if `later $wins earlier`.
macro_rules! extreme {
    ($(#[$doc:meta])* $name:ident, $wins:tt) => {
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
        }
    };
}

extreme!(
    /// The least value, or `None` for no values.
    Min, <
);
extreme!(
    /// The greatest value, or `None` for no values.
    Max, >=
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
        }
    )*};
}

of_a_maps_values!(Sum, Min, Max);
