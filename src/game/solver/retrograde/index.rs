//! A number for each position, in the order of discovery: a hash table with linear probing.

use alloc::vec::Vec;
use core::mem;

use super::budget::Budget;
use crate::game::solver::SolveError;
use crate::game::solver::table::Tag;

const VACANT: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Index {
    /// By number. A position without a key has a number and no slot, and its tag means nothing.
    tags: Vec<Tag>,
    /// Numbers, by hash. There is a power of two of them, and at least half are vacant.
    slots: Vec<u32>,
}

impl Index {
    pub(super) fn len(&self) -> usize {
        self.tags.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.tags.capacity() * size_of::<Tag>() + size_of_val(&self.slots[..])
    }

    #[inline]
    fn home(&self, tag: Tag) -> usize {
        tag.hash() as usize & (self.slots.len() - 1)
    }

    #[inline]
    pub(super) fn prefetch(&self, tag: Tag) {
        #[cfg(feature = "std")]
        prefetch_index::prefetch_index(&self.slots, self.home(tag));
        #[cfg(not(feature = "std"))]
        let _ = tag;
    }

    /// The position's number, or else the slot for it. Some room must have been reserved.
    #[inline]
    pub(super) fn find(&self, tag: Tag) -> Result<u32, usize> {
        let mut slot = self.home(tag);
        loop {
            match self.slots[slot] {
                VACANT => return Err(slot),
                number if self.tags[number as usize] == tag => return Ok(number),
                _ => slot = (slot + 1) & (self.slots.len() - 1),
            }
        }
    }

    /// The position's number, and whether it is new. Room for it must have been reserved.
    #[inline]
    pub(super) fn number(&mut self, tag: Option<Tag>) -> (u32, bool) {
        let new = self.tags.len() as u32;
        match tag.map(|tag| self.find(tag)) {
            Some(Ok(number)) => return (number, false),
            Some(Err(slot)) => self.slots[slot] = new,
            None => {}
        }
        self.tags.push(tag.unwrap_or(Tag::new(0)));
        (new, true)
    }

    #[inline]
    pub(super) fn reserve(&mut self, more: usize, budget: &mut Budget) -> Result<(), SolveError> {
        budget.reserve(&mut self.tags, more)?;
        let wanted = 2 * (self.tags.len() + more);
        if wanted > self.slots.len() {
            let larger = budget.filled(VACANT, wanted.next_power_of_two())?;
            let old = mem::replace(&mut self.slots, larger);
            old.iter()
                .filter(|&&number| number != VACANT)
                .for_each(|&number| self.place(number));
            budget.release(old);
        }
        Ok(())
    }

    fn place(&mut self, number: u32) {
        if let Err(slot) = self.find(self.tags[number as usize]) {
            self.slots[slot] = number;
        }
    }

    /// Forgets the numbers from `len` on.
    pub(super) fn truncate(&mut self, len: usize) {
        // Going round from a vacant slot meets each run of slots from its start.
        let start = self
            .slots
            .iter()
            .position(|&number| number == VACANT)
            .unwrap_or(0);
        for slot in (start..self.slots.len()).chain(0..start) {
            let number = mem::replace(&mut self.slots[slot], VACANT);
            if (number as usize) < len {
                self.place(number);
            }
        }
        self.tags.truncate(len);
        self.tags.shrink_to_fit();
    }
}
