//! Conversions to and from std's set.

use alloc::collections::BTreeSet;

use super::ScapegoatSet;
use crate::map::ScapegoatMap;

impl<T> From<BTreeSet<T>> for ScapegoatSet<T> {
    /// O(n), and compares nothing.
    fn from(set: BTreeSet<T>) -> Self {
        let map = ScapegoatMap::from_ascending(set.into_iter().map(|value| (value, ())));
        Self { map }
    }
}

impl<T: Ord> From<ScapegoatSet<T>> for BTreeSet<T> {
    /// O(n).
    fn from(set: ScapegoatSet<T>) -> Self {
        set.into_iter().collect()
    }
}
