//! [`ScapegoatMap`], an ordered map with ranks, and its iterators, entries and cursors.
//!
//! This module stands in for `std::collections::btree_map`.

// The storage, from the bottom up.
mod page;
mod pages;
mod prefetch;
mod run;
mod starts;
mod store;

// What is done to the storage.
mod bisect;
mod compare;
#[cfg(test)]
mod costs;
mod drain;
mod edit;
mod fill;
mod search;
mod splice;
mod validate;
mod walk;

// The public face, in the order in which the docs list it.
mod basics;
mod entry;
mod iter;
mod range;
mod rank;

mod build;
mod bulk;
mod cursor;
mod extract;

mod batch;
#[cfg(feature = "serde")]
mod serde;
mod traits;

pub use batch::GetBatch;
pub use build::UnsortedError;
pub(crate) use compare::compare;
pub use cursor::{Cursor, CursorMut, UnorderedKeyError};
pub use entry::{Entry, OccupiedEntry, VacantEntry};
pub use extract::ExtractIf;
pub(crate) use extract::Extraction;
pub use iter::{
    IntoIter, IntoKeys, IntoValues, Iter, IterMut, Keys, Range, RangeMut, Values, ValuesMut,
};

use store::Store;

/// One half of a pair, once the other has been dropped.
///
/// A destructor that panics after a function has built its result leaks that result.
#[inline]
fn value_of<K, V>((key, value): (K, V)) -> V {
    drop(key);
    value
}

#[inline]
fn key_of<K, V>((key, value): (K, V)) -> K {
    value_of((value, key))
}

/// An ordered map that can replace `BTreeMap`, and also finds entries by their index.
///
/// It has every stable method and trait of `BTreeMap`, with the same results. On top of those:
///
/// | to | use |
/// |---|---|
/// | go from a key to its index and back | [`rank`](Self::rank), [`select`](Self::select) |
/// | count the keys in a range | [`range_count`](Self::range_count) |
/// | iterate or remove by index | [`index_range`](Self::index_range), [`remove_index`](Self::remove_index) |
/// | find a key's neighbours | [`predecessor`](Self::predecessor), [`successor`](Self::successor), [`floor`](Self::floor), [`ceiling`](Self::ceiling) |
/// | walk and edit from a position | [`lower_bound`](Self::lower_bound), [`lower_bound_mut`](Self::lower_bound_mut) |
/// | cut out a range | [`remove_range`](Self::remove_range) |
/// | build from sorted input | [`from_sorted_iter`](Self::from_sorted_iter) |
/// | look up many keys at once | [`get_batch`](Self::get_batch) |
///
/// ```
/// use regrow::ScapegoatMap;
///
/// let mut heights = ScapegoatMap::from([(8849, "Everest"), (4806, "Mont Blanc")]);
/// heights.insert(5895, "Kilimanjaro");
///
/// assert_eq!(heights.get(&4806), Some(&"Mont Blanc"));
/// assert_eq!(heights.rank(&6000), 2);
/// assert_eq!(heights.select(1), Some((&5895, &"Kilimanjaro")));
/// ```
///
/// # Costs
///
/// The map is a [`ScapegoatTree`](crate::ScapegoatTree) whose nodes are pages of some
/// thousands of sorted entries. The costs given for reads are worst-case, and those for edits are
/// amortized.
///
/// # Keys
///
/// Keys need only `Ord`. If their order is inconsistent, or changes while they are in the map,
/// methods may give wrong answers or panic, but they end and stay memory-safe.
///
/// Unlike with `BTreeMap`, whatever keys and values borrow must be declared before the map. So
/// this does not compile:
///
/// ```compile_fail,E0597
/// let mut map = regrow::ScapegoatMap::new();
/// let name = String::from("dropped before the map");
/// map.insert(name.as_str(), 1);
/// ```
#[derive(Clone)]
pub struct ScapegoatMap<K, V> {
    store: Store<K, V>,
}
