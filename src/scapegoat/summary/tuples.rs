//! A tuple of summaries is a summary. The empty tuple is no summary, at no cost in time or space.

use super::{EntrySummary, Summary};

macro_rules! tuple {
    ($($part:ident $index:tt),*) => {
        #[allow(unused_variables, clippy::unused_unit, reason = "the empty tuple")]
        impl<T, $($part: Summary<T>),*> Summary<T> for ($($part,)*) {
            #[inline]
            fn empty() -> Self {
                ($($part::empty(),)*)
            }

            #[inline]
            fn of(value: &T) -> Self {
                ($($part::of(value),)*)
            }

            #[inline]
            fn combine(&self, next: &Self) -> Self {
                ($(self.$index.combine(&next.$index),)*)
            }

            #[inline]
            fn adjust(&self, removed: &Self, added: &Self) -> Option<Self> {
                Some(($(self.$index.adjust(&removed.$index, &added.$index)?,)*))
            }
        }

        #[allow(unused_variables, clippy::unused_unit, reason = "the empty tuple")]
        impl<K, V, $($part: EntrySummary<K, V>),*> EntrySummary<K, V> for ($($part,)*) {
            #[inline]
            fn empty() -> Self {
                ($($part::empty(),)*)
            }

            #[inline]
            fn of(key: &K, value: &V) -> Self {
                ($($part::of(key, value),)*)
            }

            #[inline]
            fn combine(&self, next: &Self) -> Self {
                ($(self.$index.combine(&next.$index),)*)
            }

            #[inline]
            fn adjust(&self, removed: &Self, added: &Self) -> Option<Self> {
                Some(($(self.$index.adjust(&removed.$index, &added.$index)?,)*))
            }
        }
    };
}

tuple!();
tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
tuple!(A 0, B 1, C 2, D 3);
