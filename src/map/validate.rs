//! The checker of the map's invariants, for tests and fuzzing.

use super::ScapegoatMap;
use super::summaries::OnDemand;
use crate::scapegoat::EntrySummary;

impl<K: Ord, V, S: EntrySummary<K, V> + PartialEq> ScapegoatMap<K, V, S> {
    /// Checks the structure, the summaries and the order, and that a search finds each key.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), &'static str> {
        self.entries.validate()?;
        self.entries.validate_summaries::<OnDemand>()?;
        if !self.keys().is_sorted_by(|a, b| a.cmp(b).is_lt()) {
            return Err("keys are out of order");
        }
        // Only hints can go wrong while the keys are right.
        let is_lost = |(index, key)| self.index_of(key) != Some(index);
        if super::search::has_hints(self.entries.root()) && self.keys().enumerate().any(is_lost) {
            return Err("a search misses a key");
        }
        Ok(())
    }
}
