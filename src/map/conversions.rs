//! Conversions to and from std's map.

use alloc::collections::BTreeMap;

use super::ScapegoatMap;

impl<K, V> From<BTreeMap<K, V>> for ScapegoatMap<K, V> {
    /// O(n), and compares nothing.
    fn from(map: BTreeMap<K, V>) -> Self {
        Self::from_ascending(map.into_iter())
    }
}

impl<K: Ord, V, S> From<ScapegoatMap<K, V, S>> for BTreeMap<K, V> {
    /// O(n).
    fn from(map: ScapegoatMap<K, V, S>) -> Self {
        map.into_iter().collect()
    }
}
