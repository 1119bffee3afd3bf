//! How threads on one question keep out of each other's way.
//!
//! Each searches the whole tree, through the shared table. It puts off the moves that another has
//! claimed and comes back to them last, when they are solved or need help.

use core::sync::atomic::AtomicU64;
use core::sync::atomic::Ordering::Relaxed;

use crate::game::solver::table::Tag;

/// Which positions some thread is searching. A lost or false claim only changes the order of work.
pub(crate) struct Team {
    claims: [AtomicU64; 1024],
}

impl Team {
    #[cfg(feature = "std")]
    pub(crate) fn new() -> Self {
        let claims = [const { AtomicU64::new(0) }; _];
        Self { claims }
    }

    #[inline]
    fn slot(&self, tag: Tag) -> &AtomicU64 {
        &self.claims[tag.hash() as usize % self.claims.len()]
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
