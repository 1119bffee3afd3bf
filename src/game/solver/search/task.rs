//! What goes into one run of the search, and what comes out.

use crate::game::Game;
use crate::game::solver::parallel::claims::Team;
use crate::game::solver::search::Search;
use crate::game::solver::search::ply::Level;
use crate::game::solver::search::question::{Best, Question, Reply};
use crate::game::solver::table::Table;
use crate::game::solver::{Counts, SolveError};

/// What a search makes of the depth in its question.
#[derive(Clone, Copy)]
pub(crate) enum Mode {
    /// Nothing.
    Exact,
    /// It guesses the value there.
    Limited,
    /// The game must be won by then: see [`distance`](super::distance).
    Race,
}

/// A question about an unfinished game, to be answered by looking at its moves.
pub(crate) struct Job<'a, G> {
    pub(crate) game: &'a G,
    pub(crate) question: Question,
    pub(crate) mode: Mode,
    pub(crate) table: &'a Table,
    /// How many entries each thread may add to the table before it should grow.
    pub(crate) room: u64,
}

/// Is told how many nodes a search has visited, and gives the count by which to be told again.
/// A count that is already reached pauses the search.
pub(crate) type Watch<'a> = &'a mut dyn FnMut(u64) -> u64;

/// What a search came to.
pub(crate) struct Report {
    pub(crate) result: Result<Best, Stop>,
    pub(crate) counts: Counts,
    /// How many entries went into the table.
    pub(crate) stored: u64,
    /// Whether a key was only a hash.
    pub(crate) hashed: bool,
}

/// Why a search unwinds without a reply.
#[derive(Clone, Copy)]
pub(crate) enum Stop {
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
    pub(crate) fn run(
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
