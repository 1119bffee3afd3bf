//! What goes into one run of the search, and what comes out.

use super::level::Level;
use super::question::{Best, Question, Reply};
use super::search::Search;
use super::table::Table;
use super::team::Team;
use super::{Counts, SolveError};
use crate::game::Game;

/// What a search makes of the depth in its question.
#[derive(Clone, Copy)]
pub(super) enum Mode {
    /// Nothing.
    Exact,
    /// It guesses the value there.
    Limited,
    /// The game must be won by then: see [`race`](super::race).
    Race,
}

/// A question about an unfinished game, to be answered by looking at its moves.
pub(super) struct Job<'a, G> {
    pub(super) game: &'a G,
    pub(super) question: Question,
    pub(super) mode: Mode,
    pub(super) table: &'a Table,
    /// How many entries each thread may add to the table before it should grow.
    pub(super) room: u64,
}

/// Is told how many nodes a search has visited, and gives the count by which to be told again.
/// A count that is already reached pauses the search.
pub(super) type Watch<'a> = &'a mut dyn FnMut(u64) -> u64;

/// What a search came to.
pub(super) struct Report {
    pub(super) result: Result<Best, Stop>,
    pub(super) counts: Counts,
    /// How many entries went into the table.
    pub(super) stored: u64,
    /// Whether a key was only a hash.
    pub(super) hashed: bool,
}

/// Why a search unwinds without a reply.
#[derive(Clone, Copy)]
pub(super) enum Stop {
    /// The watch allows no more nodes.
    Paused,
    /// The job's room is used up.
    Crowded,
    /// The table turns out to have the reply for the position at this ply.
    Overtaken(usize, Reply),
    Failed(SolveError),
}

impl<G: Game> Job<'_, G> {
    /// Searches on this thread.
    pub(super) fn run(
        &self,
        levels: &mut [Level<G>],
        cache: &mut Table,
        team: Option<&Team>,
        watch: Watch<'_>,
    ) -> Report {
        let run = match self.mode {
            Mode::Exact => Search::<false, false>::run,
            // Other games never race, and need not have it compiled.
            Mode::Race if G::CAN_CYCLE => Search::<true, true>::run,
            Mode::Race | Mode::Limited => Search::<true, false>::run,
        };
        run(self, levels, cache, team, watch)
    }
}
