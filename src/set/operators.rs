//! `|`, `&`, `-` and `^`, which clone the values of a lazy operation into a new set.

use core::ops::{BitAnd, BitOr, BitXor, Sub};

use super::ScapegoatSet;
use crate::ScapegoatMap;

macro_rules! operator {
    ($(#[$doc:meta])* $trait:ident::$method:ident is $lazy:ident) => {
        impl<T: Ord + Clone> $trait<&ScapegoatSet<T>> for &ScapegoatSet<T> {
            type Output = ScapegoatSet<T>;

            #[doc = concat!("The [`", stringify!($lazy), "`](ScapegoatSet::", stringify!($lazy), ")")]
            /// as a new set, at the same cost.
            ///
            /// ```
            /// # use regrow::ScapegoatSet;
            /// let (a, b) = (ScapegoatSet::from([1, 2]), ScapegoatSet::from([2, 3]));
            $(#[$doc])*
            /// ```
            fn $method(self, rhs: &ScapegoatSet<T>) -> ScapegoatSet<T> {
                let entries = self.$lazy(rhs).map(|value| (value.clone(), ()));
                ScapegoatSet { map: ScapegoatMap::from_ascending(entries) }
            }
        }
    };
}

operator! {
    /// assert_eq!(&a | &b, [1, 2, 3].into());
    BitOr::bitor is union
}
operator! {
    /// assert_eq!(&a & &b, [2].into());
    BitAnd::bitand is intersection
}
operator! {
    /// assert_eq!(&a - &b, [1].into());
    Sub::sub is difference
}
operator! {
    /// assert_eq!(&a ^ &b, [1, 3].into());
    BitXor::bitxor is symmetric_difference
}
