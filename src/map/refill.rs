//! Rewriting a whole map in one pass, without losing entries to a panic.

use super::search::Search;
use crate::scapegoat::paged::{Drain, Paged};

/// A map that has been emptied into `old`. When this is dropped, what is left there goes back in,
/// after whatever has been added meanwhile.
pub(super) struct Refill<'a, K, V, S> {
    pub(super) entries: &'a mut Paged<K, V, S>,
    pub(super) old: Drain<K, V>,
}

impl<'a, K, V, S> Refill<'a, K, V, S> {
    pub(super) fn new(entries: &'a mut Paged<K, V, S>) -> Self {
        let old = entries.take().into_drain();
        Self { entries, old }
    }
}

impl<K, V, S> Drop for Refill<'_, K, V, S> {
    fn drop(&mut self) {
        for (key, value) in &mut self.old {
            self.entries
                .end_mut(crate::scapegoat::Side::Right)
                .insert(key, value, &mut Search);
        }
    }
}
