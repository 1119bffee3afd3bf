//! The stamps of the ids in a side table's array.

use alloc::vec::Vec;

use crate::arena::Stamp;

/// A stamp for each slot. It allocates nothing while they are all the same.
#[derive(Clone)]
pub(super) struct SlotStamps {
    /// The stamp of every slot past the end of `by_slot`.
    first: Stamp,
    by_slot: Vec<Stamp>,
}

impl SlotStamps {
    /// Gives every slot the stamp `first`.
    pub(super) const fn new(first: Stamp) -> Self {
        let by_slot = Vec::new();
        Self { first, by_slot }
    }

    /// The stamp that every slot began with.
    #[inline]
    pub(super) fn first(&self) -> Stamp {
        self.first
    }

    #[inline]
    pub(super) fn get(&self, slot: usize) -> Stamp {
        self.by_slot.get(slot).copied().unwrap_or(self.first)
    }

    #[inline]
    pub(super) fn set(&mut self, slot: usize, stamp: Stamp) {
        if let Some(entry) = self.by_slot.get_mut(slot) {
            *entry = stamp;
        } else if stamp != self.first {
            self.by_slot.resize(slot + 1, self.first);
            self.by_slot[slot] = stamp;
        }
    }
}
