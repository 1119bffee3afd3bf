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
// and `search` answers it with the help of `table`. Where play repeats, `retrograde` takes over.
#![cfg(target_has_atomic = "64")]

mod answer;
mod driver;
mod error;
mod limits;
mod parallel;
mod retrograde;
mod score;
mod search;
mod table;
mod tuning;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::sync::atomic::AtomicBool;

pub use answer::{
    Answer, Certainty, Counts, Estimate, Line, MAX_LINE, Progress, Solution, Verdict,
};
pub use error::{SetupError, SolveError};
pub use limits::Limits;
pub use search::ply::MAX_DEPTH;
pub use table::{MAX_TABLE_SIZE, MIN_TABLE_SIZE};

use super::Game;
use driver::{Driver, Halt, deepening};
use retrograde::Tablebase;
use score::Bounds;
use search::ply::Workspace;
use search::task::{Report, Task, Watch};
use table::Table;

/// The size in bytes of [`Solver::new`]'s table: 64 MiB.
pub const DEFAULT_TABLE_SIZE: usize = 64 << 20;
/// The memory in bytes that retrograde analysis may take, unless another limit is set: 512 MiB.
pub const DEFAULT_TABLEBASE_LIMIT: usize = 512 << 20;
/// The most threads that a solver takes.
pub const MAX_THREADS: usize = 256;

/// Runs a task on several threads. Only [`Solver::set_threads`] names one, so only it needs a game
/// that threads can share.
type RunTeam<G> = fn(&Task<'_, G>, &mut Workspace<G>, &mut [Table], Watch<'_>) -> Report;
type OnRound<M> = Box<dyn FnMut(&Estimate<M>) + Send>;

/// Starts to fetch an item into the processor's cache.
#[inline(always)]
fn prefetch<T>(items: &[T], index: usize) {
    #[cfg(feature = "std")]
    prefetch_index::prefetch_index(items, index);
    #[cfg(not(feature = "std"))]
    let _ = (items, index);
}

/// Solves positions of the game `G`, and remembers what it learns for the next call.
///
/// Values and scores are for the player to move. A finished game is a valid input, and the
/// caller's position is never changed. The time can be exponential in the length of the game; the
/// memory is the table, and the children of the positions on one line for each thread.
///
/// Endless play scores 0. To solve a game in which play can repeat, the solver may build a
/// tablebase of all the positions that can follow, within a [limit](Self::set_tablebase_limit).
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
    hashed: AtomicBool,
    /// The nodes searched since the tables were empty.
    nodes: u64,
    tablebase: Tablebase,
    workspace: Workspace<G>,
    team: Option<RunTeam<G>>,
    on_progress: Option<Box<dyn FnMut(Progress) + Send>>,
    on_round: Option<OnRound<G::Move>>,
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
            hashed: AtomicBool::new(false),
            nodes: 0,
            tablebase: Tablebase::new(DEFAULT_TABLEBASE_LIMIT),
            workspace: Workspace::new(MAX_DEPTH),
            team: None,
            on_progress: None,
            on_round: None,
        })
    }

    /// Searches on this many threads, the caller's included, which share the table.
    ///
    /// Exact answers are the same as with one.
    /// Short searches, and games without a [`key`](Game::key), stay on the caller's thread.
    ///
    /// # Errors
    ///
    /// If `threads` is not from 1 to [`MAX_THREADS`], or there is no memory for their stacks and
    /// caches.
    #[cfg(feature = "std")]
    pub fn set_threads(&mut self, threads: usize) -> Result<(), SetupError>
    where
        G: Sync,
    {
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(SetupError::Threads(threads));
        }
        let more = (self.caches.len()..threads).map(|_| Table::cache(self.table.size()));
        match more.collect::<Result<Vec<_>, _>>() {
            Ok(more) if parallel::threads::have_room(threads - 1) => self.caches.extend(more),
            _ => return Err(SetupError::ThreadMemory(threads)),
        }
        self.caches.truncate(threads);
        self.team = (threads > 1).then_some(parallel::threads::run);
        Ok(())
    }

    /// Lets retrograde analysis take up to `bytes`, in place of [`DEFAULT_TABLEBASE_LIMIT`].
    ///
    /// While it runs it needs about 50 bytes for each position and 9 for each move, and a copy of
    /// the positions that wait their turn. What those own on the heap is not counted. About 40 bytes
    /// a position stay, until [`clear`](Self::clear).
    pub fn set_tablebase_limit(&mut self, bytes: usize) {
        self.tablebase.set_limit(bytes);
    }

    /// Has `report` called after each finished round of [`search`](Self::search), on the caller's
    /// thread.
    pub fn on_round(&mut self, report: impl FnMut(&Estimate<G::Move>) + Send + 'static) {
        self.on_round = Some(Box::new(report));
    }

    /// Has `report` called during long searches, on the caller's thread, about every 65,000 nodes.
    pub fn on_progress(&mut self, report: impl FnMut(Progress) + Send + 'static) {
        self.on_progress = Some(Box::new(report));
    }

    /// Forgets every position. No answer needs this; a fair timing does.
    pub fn clear(&mut self) {
        self.tables().for_each(Table::clear);
        self.rules = None;
        self.tablebase.clear();
        self.workspace.forget();
        *self.hashed.get_mut() = false;
        self.nodes = 0;
    }

    /// The final score if both sides play their best.
    ///
    /// A game without a [`key`](Game::key) takes one search. One with keys takes O(log r) for scores
    /// that range over r, each of which builds on those before.
    ///
    /// # Errors
    ///
    /// If the game breaks the contract of [`Game`]. Or if play can go on for ever or past
    /// [`MAX_DEPTH`] moves, no short forced win decides the value, and the positions have no keys
    /// or exceed the [tablebase limit](Self::set_tablebase_limit).
    pub fn value(&mut self, game: &G) -> Result<Answer<i32>, SolveError> {
        self.exactly(game, |driver| driver.value_within(game, Bounds::ALL))
    }

    /// Win, draw or loss alone, which is quicker to find than the value.
    ///
    /// # Errors
    ///
    /// As for [`value`](Self::value).
    pub fn verdict(&mut self, game: &G) -> Result<Answer<Verdict>, SolveError> {
        let signs = Bounds { low: -1, high: 1 };
        self.exactly(game, |driver| {
            driver.value_within(game, signs).map(Verdict::of)
        })
    }

    /// The value, the best move and the distance to the end.
    ///
    /// Of moves with that value it names the quickest to win or the slowest to lose, so a player who
    /// keeps taking it ends a won game. Finding that takes more searches than the value does,
    /// unless the game has [`distance_of`](Game::distance_of).
    ///
    /// # Errors
    ///
    /// As for [`value`](Self::value).
    pub fn solve(&mut self, game: &G) -> Result<Answer<Solution<G::Move>>, SolveError> {
        self.exactly(game, |driver| driver.solve_within(game, Bounds::ALL))
    }

    /// Every move that has the position's value, in the order of [`Game::moves`].
    ///
    /// # Errors
    ///
    /// As for [`value`](Self::value).
    pub fn best_moves(&mut self, game: &G) -> Result<Answer<Vec<G::Move>>, SolveError> {
        self.exactly(game, |driver| driver.best_moves(game))
    }

    /// Every legal move with its value for the player who makes it, in the order of
    /// [`Game::moves`].
    ///
    /// # Errors
    ///
    /// As for [`value`](Self::value).
    #[expect(clippy::type_complexity, reason = "an alias would hide the list")]
    pub fn move_scores(&mut self, game: &G) -> Result<Answer<Vec<(G::Move, i32)>>, SolveError> {
        self.exactly(game, |driver| driver.move_scores(game, Bounds::ALL))
    }

    /// The moves that [`solve`](Self::solve) names for both sides, from here to the end of the game.
    /// A drawn line that never ends stops with the first move that repeats a position.
    ///
    /// # Errors
    ///
    /// As for [`value`](Self::value).
    pub fn best_line(&mut self, game: &G) -> Result<Answer<Vec<G::Move>>, SolveError> {
        self.exactly(game, |driver| {
            let (solution, mut line) = (driver.solve_within(game, Bounds::ALL)?, Vec::new());
            driver.follow(game, solution, &mut line, usize::MAX)?;
            Ok(line)
        })
    }

    /// Settles every position that can follow from `game` by retrograde analysis, and gives the
    /// number of unfinished ones that the tablebase then holds.
    ///
    /// Later questions about them are lookups. The exact methods do this unasked when they meet a
    /// cycle that matters. It takes time linear in the number of moves between those positions, on
    /// one thread.
    ///
    /// # Errors
    ///
    /// If the positions exceed the [tablebase limit](Self::set_tablebase_limit), or the game breaks
    /// the contract of [`Game`].
    pub fn tabulate(&mut self, game: &G) -> Result<Answer<usize>, SolveError> {
        let Answer {
            certainty, counts, ..
        } = self.exactly(game, |driver| Ok(driver.tabulate(game)?))?;
        let result = self.tablebase.len();
        Ok(Answer {
            result,
            certainty,
            counts,
        })
    }

    /// Looks one move ahead, then two, and so on, and returns its best when a limit is reached.
    ///
    /// Positions at the horizon are scored by [`Game::heuristic`], after any
    /// [noisy moves](Game::noisy_moves). The answer is [`Certainty::Estimated`] unless the value and
    /// the move are proven first. It takes the quickest win that it sees, and the slowest loss.
    ///
    /// Without a limit of depth, it spends up to half of its time on an exact search if the end of
    /// the game seems within reach.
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
        let mut driver = Driver::new(self, game, Some(limits));
        let (estimate, exact) = deepening::deepen(&mut driver, game)?;
        Ok(driver.answer(estimate, exact))
    }

    /// A [`search`](Self::search) of a game that has come to `game` through the `earlier` positions.
    ///
    /// A move that repeats one of those, or one on the line that is searched, scores as a draw. So
    /// a player who is ahead avoids repetitions, and one who is behind seeks them. Positions are the
    /// same if their [keys](Game::key) and turns are; the key need not cover the history. No proof
    /// rests on a repetition, and no proven win runs into one.
    ///
    /// It takes O(n log n) to take in n positions. Those from before a move that cannot be undone,
    /// such as a capture, may be left out.
    ///
    /// # Errors
    ///
    /// If the game breaks the contract of [`Game`].
    pub fn search_after<'g>(
        &mut self,
        earlier: impl IntoIterator<Item = &'g G>,
        game: &'g G,
        limits: Limits<'_>,
    ) -> Result<Answer<Estimate<G::Move>>, SolveError> {
        let mut driver = Driver::new(self, game, Some(limits));
        if G::CAN_CYCLE {
            driver.draw_repetitions(earlier.into_iter());
        }
        let (estimate, exact) = deepening::deepen(&mut driver, game)?;
        Ok(driver.answer(estimate, exact))
    }

    fn tables(&mut self) -> impl Iterator<Item = &mut Table> {
        self.caches.iter_mut().chain([&mut self.table])
    }

    fn exactly<T>(
        &mut self,
        game: &G,
        find: impl FnOnce(&mut Driver<'_, G>) -> Result<T, Halt>,
    ) -> Result<Answer<T>, SolveError> {
        let mut driver = Driver::new(self, game, None);
        match find(&mut driver) {
            Ok(result) => Ok(driver.answer(result, true)),
            Err(Halt::Failed(error)) => Err(error),
            Err(Halt::Limit) => unreachable!("an exact method has no limit"),
        }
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
