//! A number for each position, in the order of discovery: a hash table with linear probing.
//!
//! A slot holds the low half of its key, so a lookup touches one cache line unless keys are wide.

use alloc::vec::Vec;
use core::mem;

use super::budget::Budget;
use crate::game::solver::table::Tag;
use crate::game::solver::{SolveError, prefetch};

#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Slot {
    low: u64,
    number: u32,
}

impl Slot {
    const VACANT: Self = Self {
        low: 0,
        number: u32::MAX,
    };

    #[inline]
    fn is_vacant(self) -> bool {
        self.number == u32::MAX
    }
}

#[derive(Default)]
pub(super) struct Index {
    /// A power of two of them, a third or more vacant. A position without a key has none.
    slots: Vec<Slot>,
    /// The keys' high halves by number, up to the last that is not zero.
    highs: Vec<u64>,
    len: usize,
}

impl Index {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn bytes(&self) -> usize {
        self.highs.capacity() * size_of::<u64>() + size_of_val(&self.slots[..])
    }

    #[inline]
    fn home(&self, tag: Tag) -> usize {
        tag.hash() as usize & (self.slots.len() - 1)
    }

    #[inline]
    fn tag(&self, Slot { low, number }: Slot) -> Tag {
        let high = self.highs.get(number as usize).copied().unwrap_or(0);
        Tag { low, high }
    }

    #[inline]
    pub(super) fn prefetch(&self, tag: Tag) {
        prefetch(&self.slots, self.home(tag));
    }

    /// The position's number, or else the place for its slot. The index must not be empty.
    #[inline]
    fn search(&self, tag: Tag) -> Result<u32, usize> {
        let mut at = self.home(tag);
        loop {
            match self.slots[at] {
                slot if slot.is_vacant() => return Err(at),
                slot if slot.low == tag.low && self.tag(slot) == tag => return Ok(slot.number),
                _ => at = (at + 1) & (self.slots.len() - 1),
            }
        }
    }

    #[inline]
    pub(super) fn find(&self, tag: Tag) -> Option<u32> {
        self.search(tag).ok()
    }

    /// Gives the next number to a position that is not in the index.
    #[inline]
    pub(super) fn add(&mut self, tag: Option<Tag>, budget: &mut Budget) -> Result<u32, SolveError> {
        if 3 * (self.len + 1) > 2 * self.slots.len() {
            self.double(budget)?;
        }
        let number = self.len as u32;
        if let Some(Tag { low, high }) = tag {
            if high != 0 {
                let more = self.len + 1 - self.highs.len();
                budget.reserve(&mut self.highs, more)?;
                self.highs.resize(self.len, 0);
                self.highs.push(high);
            }
            self.place(Slot { low, number });
        }
        self.len += 1;
        Ok(number)
    }

    #[cold]
    fn double(&mut self, budget: &mut Budget) -> Result<(), SolveError> {
        let larger = budget.filled(Slot::VACANT, (2 * self.slots.len()).max(8))?;
        let old = mem::replace(&mut self.slots, larger);
        old.iter()
            .filter(|slot| !slot.is_vacant())
            .for_each(|&slot| self.place(slot));
        budget.release(old);
        Ok(())
    }

    #[inline]
    fn place(&mut self, slot: Slot) {
        if let Err(at) = self.search(self.tag(slot)) {
            self.slots[at] = slot;
        }
    }

    /// Forgets the numbers from `len` on.
    pub(super) fn truncate(&mut self, len: usize) {
        // Going round from a vacant slot meets each run of slots from its start.
        let start = self
            .slots
            .iter()
            .position(|slot| slot.is_vacant())
            .unwrap_or(0);
        for at in (start..self.slots.len()).chain(0..start) {
            let slot = mem::replace(&mut self.slots[at], Slot::VACANT);
            if (slot.number as usize) < len {
                self.place(slot);
            }
        }
        self.highs.truncate(len);
        self.len = len;
    }
}
