//! One alpha-beta solver for every [`Game`], exact by default.
//!
//! ```
//! use regrow::game::Game;
//! use regrow::game::games::ConnectFour;
//! use regrow::game::solver::{Certainty, Solver};
//!
//! let game = ConnectFour::default().with_moves("3344")?;
//! let mut solver = Solver::new();
//!
//! let answer = solver.solve(&game)?;
//! assert_eq!(answer.result.value, 18); // a win with 17 stones to spare
//! assert_eq!(answer.certainty, Certainty::Proven);
//!
//! let line = solver.best_line(&game)?.result;
//! let end = line.into_iter().fold(game, |now, best| now.after(best));
//! assert_eq!(end.outcome(), Some(-18)); // for the loser, whose turn it would be
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// From the top down: `driver` turns a query into questions, `parallel` shares one among threads,
// and `search` answers it with the help of `table`.
#![cfg(target_has_atomic = "64")]

mod answer;
mod driver;
mod error;
mod limits;
mod parallel;
mod search;
mod table;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

pub use answer::{Answer, Certainty, Counts, Estimate, Progress, Solution, Verdict};
pub use error::{SetupError, SolveError};
pub use limits::Limits;
pub use search::ply::MAX_DEPTH;
pub use table::{MAX_TABLE_SIZE, MIN_TABLE_SIZE};

use super::Game;
use driver::{Call, deepening};
use search::ply::Level;
use search::task::{Job, Report, Watch};
use table::Table;

/// The size in bytes of [`Solver::new`]'s table: 64 MiB.
pub const DEFAULT_TABLE_SIZE: usize = 64 << 20;
/// The most threads that a solver takes.
pub const MAX_THREADS: usize = 256;

/// Runs a job on several threads. Only [`Solver::set_threads`] names one, so only it needs a game
/// that threads can share.
type RunTeam<G> = fn(&Job<'_, G>, &mut [Level<G>], &mut [Table], Watch<'_>) -> Report;

/// Solves positions of the game `G`, and remembers what it learns for the next call.
///
/// Values and scores are for the player to move. A finished game is a valid input, and the
/// caller's position is never changed. The time can be exponential in the length of the game; the
/// memory is the table, and the children of the positions on one line for each thread.
///
/// ```
/// use regrow::game::games::TicTacToe;
/// use regrow::game::solver::{Solver, Verdict};
///
/// let mut solver = Solver::new();
/// assert_eq!(solver.verdict(&TicTacToe::default())?.result, Verdict::Draw);
///
/// let game = TicTacToe::default().with_board("XX_OO_X__")?;
/// assert_eq!(solver.solve(&game)?.result.best_move, Some(6));
/// assert_eq!(solver.move_scores(&game)?.result, [(3, 0), (6, 1), (8, -1), (9, -1)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solver<G: Game> {
    table: Table,
    /// One for each thread, the caller's first.
    caches: Vec<Table>,
    /// A position with the rules that the table's keys belong to.
    rules: Option<G>,
    /// Whether any entry may rest on a hash.
    hashed: bool,
    /// The nodes searched since the tables were empty.
    nodes: u64,
    levels: Vec<Level<G>>,
    team: Option<RunTeam<G>>,
    on_progress: Option<Box<dyn FnMut(Progress) + Send>>,
}

impl<G: Game> Solver<G> {
    /// A solver with one thread and a table of [`DEFAULT_TABLE_SIZE`].
    ///
    /// # Panics
    ///
    /// If that much memory cannot be reserved.
    #[must_use]
    pub fn new() -> Self {
        Self::with_table_size(DEFAULT_TABLE_SIZE).unwrap_or_else(|error| panic!("{error}"))
    }

    /// A solver whose table takes at most `bytes`, rounded down to a power of two.
    ///
    /// The memory is reserved now, but touched only as searches need it. Each thread also has a
    /// cache of that size or 512 KiB, whichever is less. The size changes how long an exact answer
    /// takes, and never what it is.
    ///
    /// # Errors
    ///
    /// If the size is not from [`MIN_TABLE_SIZE`] to [`MAX_TABLE_SIZE`], or cannot be reserved.
    pub fn with_table_size(bytes: usize) -> Result<Self, SetupError> {
        Ok(Self {
            table: Table::new(bytes)?,
            caches: alloc::vec![Table::cache(bytes)?],
            rules: None,
            hashed: false,
            nodes: 0,
            levels: search::ply::levels(),
            team: None,
            on_progress: None,
        })
    }

    /// Searches on this many threads, the caller's included, which share the table.
    ///
    /// Exact values are the same as with one, though another of several best moves may be named.
    /// Short searches, and games without a [`key`](Game::key), stay on the caller's thread.
    ///
    /// # Errors
    ///
    /// If `threads` is not from 1 to [`MAX_THREADS`], or there is no memory for their caches.
    #[cfg(feature = "std")]
    pub fn set_threads(&mut self, threads: usize) -> Result<(), SetupError>
    where
        G: Sync,
    {
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(SetupError::Threads(threads));
        }
        let more = (self.caches.len()..threads).map(|_| Table::cache(self.table.size()));
        self.caches.extend(more.collect::<Result<Vec<_>, _>>()?);
        self.caches.truncate(threads);
        self.team = (threads > 1).then_some(parallel::threads::run);
        Ok(())
    }

    /// Has `report` called during long searches, on the caller's thread, about every 65,000 nodes.
    pub fn on_progress(&mut self, report: impl FnMut(Progress) + Send + 'static) {
        self.on_progress = Some(Box::new(report));
    }

    /// Forgets every position, in O(threads). No answer needs this; a fair timing does.
    pub fn clear(&mut self) {
        self.tables().for_each(Table::clear);
        self.rules = None;
        self.hashed = false;
        self.nodes = 0;
    }

    /// The final score if both sides play their best.
    ///
    /// It takes O(log r) searches for scores that range over r. In a game with a
    /// [`key`](Game::key), each builds on those before.
    ///
    /// # Errors
    ///
    /// If the game cycles, runs past [`MAX_DEPTH`] moves, or breaks the contract of [`Game`].
    pub fn value(&mut self, game: &G) -> Result<Answer<i32>, SolveError> {
        self.exactly(game, |call| call.value(game))
    }

    /// Win, draw or loss alone, which is quicker to find than the value.
    ///
    /// # Errors
    ///
    /// As for [`value`](Self::value).
    pub fn verdict(&mut self, game: &G) -> Result<Answer<Verdict>, SolveError> {
        self.exactly(game, |call| call.value_within(game, -1, 1).map(Verdict::of))
    }

    /// The value, and a move that has it. To play a game that cycles, use [`search`](Self::search),
    /// whose move also brings a win nearer.
    ///
    /// # Errors
    ///
    /// As for [`value`](Self::value).
    pub fn solve(&mut self, game: &G) -> Result<Answer<Solution<G::Move>>, SolveError> {
        self.exactly(game, |call| {
            let value = call.value(game)?;
            let best_move = call.best_move(game, value)?;
            Ok(Solution { value, best_move })
        })
    }

    /// Every move that has the position's value, in the order of [`Game::moves`].
    ///
    /// # Errors
    ///
    /// As for [`value`](Self::value).
    pub fn best_moves(&mut self, game: &G) -> Result<Answer<Vec<G::Move>>, SolveError> {
        self.exactly(game, |call| call.best_moves(game))
    }

    /// Every legal move with its value for the player who makes it, in the order of
    /// [`Game::moves`].
    ///
    /// # Errors
    ///
    /// As for [`value`](Self::value).
    #[expect(clippy::type_complexity, reason = "an alias would hide the list")]
    pub fn move_scores(&mut self, game: &G) -> Result<Answer<Vec<(G::Move, i32)>>, SolveError> {
        self.exactly(game, |call| call.move_scores(game, -i32::MAX, i32::MAX))
    }

    /// Best moves for both sides, from here to the end of the game.
    ///
    /// # Errors
    ///
    /// As for [`value`](Self::value).
    pub fn best_line(&mut self, game: &G) -> Result<Answer<Vec<G::Move>>, SolveError> {
        self.exactly(game, |call| call.best_line(game))
    }

    /// Looks one move ahead, then two, and so on, and returns its best when a limit is reached.
    ///
    /// Positions at the horizon are scored by [`Game::heuristic`], so this also plays games that
    /// cycle. The answer is [`Certainty::Estimated`] unless the search came to an end first.
    ///
    /// In a game that [can cycle](Game::CAN_CYCLE), a win within the limits is played by the
    /// quickest way, so a player who keeps taking the best move ends the game.
    ///
    /// ```
    /// use regrow::game::games::ConnectFour;
    /// use regrow::game::solver::{Certainty, Limits, Solver};
    ///
    /// let answer = Solver::new().search(&ConnectFour::default(), Limits::new().depth(8))?;
    /// assert_eq!((answer.result.depth, answer.certainty), (8, Certainty::Estimated));
    /// assert!(answer.result.best_move.is_some());
    /// # Ok::<(), regrow::game::solver::SolveError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the game breaks the contract of [`Game`].
    pub fn search(
        &mut self,
        game: &G,
        limits: Limits<'_>,
    ) -> Result<Answer<Estimate<G::Move>>, SolveError> {
        let mut call = Call::new(self, game, Some(limits));
        let (estimate, exact) = deepening::deepen(&mut call, game, limits)?;
        Ok(call.answer(estimate, exact))
    }

    fn tables(&mut self) -> impl Iterator<Item = &mut Table> {
        self.caches.iter_mut().chain([&mut self.table])
    }

    fn exactly<T>(
        &mut self,
        game: &G,
        find: impl FnOnce(&mut Call<'_, G>) -> Result<T, SolveError>,
    ) -> Result<Answer<T>, SolveError> {
        let mut call = Call::new(self, game, None);
        let result = find(&mut call)?;
        Ok(call.answer(result, true))
    }
}

impl<G: Game> Default for Solver<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> fmt::Debug for Solver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("table_size", &self.table.size())
            .field("threads", &self.caches.len())
            .finish_non_exhaustive()
    }
}

#[cfg(all(doctest, feature = "std"))]
#[doc = include_str!("../../../docs/solver.md")]
struct Manual;
