//! [`ScapegoatMap`], an ordered map with ranks, and its iterators, entries and cursors.
//!
//! This module stands in for `std::collections::btree_map`.

#[cfg(test)]
mod costs;
mod refill;
mod search;
mod validate;

// The public face, in the order in which the docs list it.
mod access;
mod entry;
mod iter;
mod range;
mod rank;

mod build;
mod bulk;
mod cursor;
mod extract;
mod summaries;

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
mod traits;

pub use batch::GetBatch;
pub use build::UnsortedError;
pub use cursor::{Cursor, CursorMut, UnorderedKeyError};
pub use entry::{Entry, OccupiedEntry, VacantEntry};
pub use extract::ExtractIf;
pub(crate) use extract::Extraction;
pub use iter::{
    IntoIter, IntoKeys, IntoValues, Iter, IterMut, Keys, Range, RangeMut, Values, ValuesMut,
};

use crate::scapegoat::paged::Paged;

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
/// | search by a closure | [`partition_point`](Self::partition_point), [`range_by`](Self::range_by) |
/// | keep sums, maxima or any summary of ranges | [`with_summary`](Self::with_summary), [`fold`](Self::fold), [`seek`](Self::seek) |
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
/// Entries lie in pages of some thousands, and the pages in a scapegoat tree. The costs given for
/// reads are worst-case, and those for edits are amortized.
///
/// # Summaries
///
/// `S` is an optional [`EntrySummary`](crate::scapegoat::EntrySummary); without one it costs nothing.
/// A map that has one never lets it go stale, so it lacks `get_mut`, `entry` and the other methods
/// that lend out values, and has [`update`](Self::update). If a summary panics, the edit has been
/// made, and reads stay right, though slower until the next edit.
///
/// # Keys
///
/// Keys need only `Ord`. If their order is inconsistent, or changes while they are in the map,
/// methods may give wrong answers or panic, but they end and stay memory-safe.
///
/// Keys and values may borrow wherever `BTreeMap`'s may:
///
/// ```
/// let mut map = regrow::ScapegoatMap::new();
/// let name = String::from("dropped before the map");
/// map.insert(name.as_str(), 1);
/// ```
#[derive(Clone)]
pub struct ScapegoatMap<K, V, S = ()> {
    entries: Paged<K, V, S>,
}

/// What `BTreeMap` refuses stays refused, although the map's destructor is not generic.
///
/// ```compile_fail,E0597
/// #[derive(PartialEq, Eq, PartialOrd, Ord)]
/// struct Loud<'a>(&'a str);
/// impl Drop for Loud<'_> {
///     fn drop(&mut self) { println!("{}", self.0) }
/// }
/// let mut map = regrow::ScapegoatMap::new();
/// let name = String::from("ash");
/// map.insert(Loud(&name), 1);
/// ```
///
/// ```compile_fail,E0597
/// struct Loud<'a>(&'a str);
/// impl Drop for Loud<'_> {
///     fn drop(&mut self) { println!("{}", self.0) }
/// }
/// let _rest;
/// let name = String::from("ash");
/// _rest = regrow::ScapegoatMap::from([(1, Loud(&name))]).into_iter();
/// ```
///
/// ```compile_fail,E0277
/// fn send(_: impl Send) {}
/// send(regrow::ScapegoatMap::from([(1, std::rc::Rc::new(1))]));
/// ```
#[cfg(doctest)]
struct Refused;
