//! How threads on one question keep out of each other's way, after the ABDADA scheme.
//!
//! Each searches the whole tree, through the shared table. It puts off the moves that another has
//! claimed and comes back to them last, when they are solved or need help.

use core::sync::atomic::AtomicU64;
use core::sync::atomic::Ordering::Relaxed;

use crate::game::solver::table::Tag;

/// Which positions some thread is searching. A lost or false claim only changes the order of work.
pub(crate) struct Claims {
    slots: [AtomicU64; 1024],
}

impl Claims {
    #[cfg(feature = "std")]
    pub(crate) fn new() -> Self {
        let slots = [const { AtomicU64::new(0) }; _];
        Self { slots }
    }

    #[inline]
    fn slot(&self, tag: Tag) -> &AtomicU64 {
        &self.slots[tag.hash() as usize % self.slots.len()]
    }

    pub(crate) fn claim(&self, tag: Option<Tag>) {
        if let Some(tag) = tag {
            self.slot(tag).store(tag.hash(), Relaxed);
        }
    }

    pub(crate) fn release(&self, tag: Option<Tag>) {
        if let Some(tag) = tag {
            self.slot(tag).store(0, Relaxed);
        }
    }

    #[inline]
    pub(crate) fn is_claimed(&self, tag: Option<Tag>) -> bool {
        tag.is_some_and(|tag| self.slot(tag).load(Relaxed) == tag.hash())
    }
}
