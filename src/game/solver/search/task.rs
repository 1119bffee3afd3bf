//! What goes into one run of the search, and what comes out.

use alloc::vec::Vec;
use core::sync::atomic::AtomicBool;

use super::Search;
use super::ply::Workspace;
use super::repetition::Occurrence;
use super::window::{Reply, Window};
use crate::game::Game;
use crate::game::solver::parallel::claims::Claims;
use crate::game::solver::table::Table;
use crate::game::solver::{Counts, Limits, SolveError};

/// The depth of a search that has no horizon.
pub(crate) const NO_HORIZON: u16 = u16::MAX;

/// What a search looks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    /// The exact points.
    Value,
    /// The exact points, and the distance to the end.
    Distance,
    /// A forced win or loss within the depth. Positions at the horizon count as draws.
    Mate,
    /// The value of plain minimax to the depth.
    FullWidth,
    /// The best move that the time allows: deeper results count, and unlikely moves get less depth.
    Selective,
}

impl Mode {
    #[inline(always)]
    pub(crate) fn uses_heuristic(self) -> bool {
        matches!(self, Self::FullWidth | Self::Selective)
    }
}

/// How the root's moves are searched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Root {
    /// In any order, for the score alone. The window must be null.
    Score,
    /// By priority alone, so that the same one of several best moves is named each time.
    FirstBest,
    /// From the candidate at this place, so that another is named only if it is better.
    Favourite(u32),
}

/// What the search is asked about an unfinished game.
#[derive(Clone, Copy)]
pub(crate) struct Question {
    pub(crate) mode: Mode,
    pub(crate) window: Window,
    pub(crate) depth: u16,
    pub(crate) root: Root,
}

/// A question, with all that the threads share while they answer it.
pub(crate) struct Task<'a, G> {
    pub(crate) game: &'a G,
    pub(crate) question: Question,
    pub(crate) table: &'a Table,
    /// How many entries each thread may add to the table before it should grow.
    pub(crate) room: u64,
    /// Raised when a key is only a hash.
    pub(crate) hashed: &'a AtomicBool,
    /// For the clock and the flag. Nodes are counted by the [`Watch`].
    pub(crate) limits: Limits<'a>,
    /// The positions played so far, sorted, if a repetition is a draw.
    pub(crate) earlier: Option<&'a [Occurrence]>,
}

/// Is told how many nodes a search has visited, and gives the count by which to be told again.
/// A count that is already reached pauses the search.
pub(crate) type Watch<'a> = &'a mut dyn FnMut(u64) -> u64;

/// What a search came to.
pub(crate) struct Report {
    pub(crate) result: Result<Reply, Stop>,
    /// The principal variation, as places among the candidates. If the search stopped early it is
    /// the best so far. It is empty if no move was above alpha, and for [`Root::Score`].
    pub(crate) line: Vec<u32>,
    pub(crate) counts: Counts,
    /// How many entries went into the table.
    pub(crate) stored: u64,
    /// How many nodes of a search with a horizon needed no guess.
    pub(crate) proofs: u64,
}

/// Why a search unwinds without a reply.
#[derive(Clone, Copy)]
pub(crate) enum Stop {
    /// The watch, the clock or the flag allows no more nodes.
    Paused,
    /// The task's room in the table is used up.
    Crowded,
    /// The table turns out to have the reply for the position at this ply.
    Overtaken(u32, Reply),
    Failed(SolveError),
}

impl<G: Game> Task<'_, G> {
    /// Searches on this thread.
    pub(crate) fn run(
        &self,
        workspace: &mut Workspace<G>,
        cache: &mut Table,
        claims: Option<&Claims>,
        watch: Watch<'_>,
    ) -> Report {
        let run = match self.question.mode {
            Mode::Value => Search::<G, false>::run,
            _ => Search::<G, true>::run,
        };
        run(self, workspace, cache, claims, watch)
    }
}
