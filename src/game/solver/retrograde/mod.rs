//! Retrograde analysis: solving every reachable position by working back from the ends of the game.
//!
//! [`explore`] lists the positions and the moves between them, and [`propagate`] settles them. The
//! results stay in a [`Tablebase`], and a later analysis stops at the positions that it holds.

mod budget;
mod explore;
mod index;
mod propagate;

use alloc::vec::Vec;
use core::sync::atomic::AtomicBool;

pub(crate) use explore::Analysis;

use crate::game::Game;
use crate::game::solver::score::Fate;
use crate::game::solver::table::Tag;
use index::Index;

/// The fates of unfinished positions. With each position it holds all that can follow.
pub(crate) struct Tablebase {
    index: Index,
    /// By the index's numbers.
    fates: Vec<Fate>,
    /// In bytes, for the tablebase and an analysis together.
    limit: usize,
}

impl Tablebase {
    pub(crate) fn new(limit: usize) -> Self {
        let (index, fates) = (Index::default(), Vec::new());
        Self {
            index,
            fates,
            limit,
        }
    }

    pub(crate) fn set_limit(&mut self, limit: usize) {
        self.limit = limit;
        if self.bytes() > limit {
            self.clear();
        }
    }

    pub(crate) fn clear(&mut self) {
        *self = Self::new(self.limit);
    }

    pub(crate) fn len(&self) -> usize {
        self.fates.len()
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.fates.is_empty()
    }

    fn bytes(&self) -> usize {
        self.index.bytes() + self.fates.capacity() * size_of::<Fate>()
    }

    #[inline]
    pub(crate) fn get<G: Game>(&self, game: &G, hashed: &AtomicBool) -> Option<Fate> {
        if self.is_empty() {
            return None;
        }
        let number = self.index.find(Tag::of(game, hashed)?)?;
        Some(self.fates[number as usize])
    }
}
