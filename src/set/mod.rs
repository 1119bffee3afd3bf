//! [`ScapegoatSet`], an ordered set with ranks, and its iterators and cursors.
//!
//! This module stands in for `std::collections::btree_set`. The set is a [`ScapegoatMap`] whose
//! values have no size; only the operations on two sets have logic of their own.

// In the order in which the docs list them.
mod access;
mod iter;
mod range;
mod rank;

mod filter;
mod merge;
mod operators;

mod bulk;
mod cursor;
mod extract;

#[cfg(feature = "arbitrary")]
mod arbitrary;
mod batch;
mod conversions;
#[cfg(feature = "quickcheck")]
mod quickcheck;
#[cfg(feature = "rayon")]
mod rayon;
#[cfg(feature = "serde")]
mod serde;

use core::fmt;

pub use crate::map::{UnorderedKeyError, UnsortedError};
pub use batch::GetBatch;
pub use cursor::{Cursor, CursorMut};
pub use extract::ExtractIf;
pub use filter::{Difference, Intersection};
pub use iter::{IntoIter, Iter, Range};
pub use merge::{SymmetricDifference, Union};

use crate::map::ScapegoatMap;

/// An ordered set that can replace `BTreeSet`, and also finds values by their index.
///
/// It has every stable method, trait and operator of `BTreeSet`. On top of those:
///
/// | to | use |
/// |---|---|
/// | go from a value to its index and back | [`rank`](Self::rank), [`select`](Self::select) |
/// | count the values in a range | [`range_count`](Self::range_count) |
/// | iterate or remove by index | [`index_range`](Self::index_range), [`remove_index`](Self::remove_index) |
/// | find a value's neighbours | [`predecessor`](Self::predecessor), [`successor`](Self::successor), [`floor`](Self::floor), [`ceiling`](Self::ceiling) |
/// | walk and edit from a position | [`lower_bound`](Self::lower_bound), [`lower_bound_mut`](Self::lower_bound_mut) |
/// | cut out a range | [`remove_range`](Self::remove_range) |
/// | build from sorted input | [`from_sorted_iter`](Self::from_sorted_iter) |
/// | search by a closure | [`partition_point`](Self::partition_point), [`range_by`](Self::range_by) |
/// | look up many values at once | [`get_batch`](Self::get_batch) |
///
/// ```
/// use regrow::ScapegoatSet;
///
/// let primes = ScapegoatSet::from([2, 3, 5, 7, 11, 13]);
/// assert!(primes.contains(&7));
/// assert_eq!(primes.rank(&10), 4);
/// assert_eq!(primes.select(4), Some(&11));
///
/// let teens: ScapegoatSet<_> = (13..20).collect();
/// assert_eq!(&primes & &teens, ScapegoatSet::from([13]));
/// ```
///
/// Its [costs](ScapegoatMap#costs) are those of the map, and its values are held to the rules for
/// the map's [keys](ScapegoatMap#keys).
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ScapegoatSet<T> {
    map: ScapegoatMap<T, ()>,
}

/// The set's value in an entry of its map.
#[inline(always)]
fn key<K, V>((key, _): (K, V)) -> K {
    key
}

impl<T> Default for ScapegoatSet<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: fmt::Debug> fmt::Debug for ScapegoatSet<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self).finish()
    }
}
