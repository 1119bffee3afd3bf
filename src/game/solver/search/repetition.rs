//! Draws by repetition, for a search that is given the positions played so far.
//!
//! Such a draw depends on the way to a position, which its key does not tell. So it counts as a
//! guess, and no proof ever rests on it.

use alloc::vec::Vec;
use core::sync::atomic::AtomicBool;

use crate::game::solver::table::Tag;
use crate::game::{Game, Player};

/// A position as the rule sees it: its mirror image, or the other player's turn, is another one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Occurrence(Tag, Player);

impl Occurrence {
    #[inline]
    pub(crate) fn of<G: Game>(game: &G, hashed: &AtomicBool) -> Option<Self> {
        Some(Self(Tag::of_key(game.key()?, hashed), game.turn()))
    }
}

pub(super) struct Repetitions<'a> {
    /// The positions before the root, sorted.
    earlier: &'a [Occurrence],
    /// The positions from the root on, by ply.
    line: Vec<Option<Occurrence>>,
}

impl<'a> Repetitions<'a> {
    pub(super) fn new(earlier: &'a [Occurrence], root: Option<Occurrence>) -> Self {
        let line = alloc::vec![root];
        Self { earlier, line }
    }

    /// Makes `position` the line's one at `ply`, and says whether it has occurred before.
    #[inline]
    pub(super) fn enter(&mut self, position: Option<Occurrence>, ply: u32) -> bool {
        self.line.truncate(ply as usize);
        let repeats = position.is_some_and(|known| {
            self.line.contains(&position) || self.earlier.binary_search(&known).is_ok()
        });
        self.line.push(position);
        repeats
    }
}
