//! Why the solver refuses a setting or a game.

use core::fmt;

use super::{MAX_DEPTH, MAX_TABLE_SIZE, MAX_THREADS, MIN_TABLE_SIZE};

/// Why a [`Solver`](super::Solver) cannot be set up as asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetupError {
    /// This many bytes are not from [`MIN_TABLE_SIZE`] to [`MAX_TABLE_SIZE`].
    TableSize(usize),
    /// The system would not reserve this many bytes.
    OutOfMemory(usize),
    /// This many threads are not from 1 to [`MAX_THREADS`].
    Threads(usize),
    /// The system would not reserve the stacks and caches of this many threads.
    ThreadMemory(usize),
}

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TableSize(bytes) => write!(
                f,
                "a table takes from {MIN_TABLE_SIZE} bytes to {} GiB, not {bytes} bytes",
                MAX_TABLE_SIZE >> 30
            ),
            Self::OutOfMemory(bytes) => {
                write!(f, "there is not enough memory for a table of {bytes} bytes")
            }
            Self::ThreadMemory(threads) => {
                write!(
                    f,
                    "there is not enough memory for the stacks and caches of {threads} threads"
                )
            }
            Self::Threads(threads) => {
                write!(
                    f,
                    "a solver takes 1 to {MAX_THREADS} threads, not {threads}"
                )
            }
        }
    }
}

impl core::error::Error for SetupError {}

/// Why a game cannot be solved. The solver stays fit for use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SolveError {
    /// A line of play comes back to a position, though [`CAN_CYCLE`](crate::game::Game::CAN_CYCLE)
    /// says that none does.
    Cycle,
    /// A line of play that matters is longer than [`MAX_DEPTH`] moves, and the game has no keys or
    /// says that it cannot cycle. A cycle in a game without keys shows up as this.
    TooDeep,
    /// Play can go on for ever or for more than [`MAX_DEPTH`] moves, no short forced win decides the
    /// matter, and the reachable positions need more than this many bytes, which is the
    /// [tablebase limit](super::Solver::set_tablebase_limit).
    TooLarge(usize),
    /// The system ran out of memory before the tablebase reached its limit.
    OutOfMemory,
    /// A position has no outcome, and no move or no candidate.
    NoMoves,
    /// An outcome is `i32::MIN`, which cannot be negated for the opponent.
    ScoreOutOfRange,
    /// The game's hooks contradict its rules: no move has the value that they led to.
    Inconsistent,
}

impl fmt::Display for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ADVICE: &str = "so it cannot be solved exactly; a limited search can play it";
        match self {
            Self::Cycle => {
                f.write_str("the game repeats a position, though its CAN_CYCLE is false")
            }
            Self::TooLarge(bytes) => {
                let (size, unit) = match bytes % (1 << 20) {
                    0 => (bytes >> 20, "MiB"),
                    _ => (*bytes, "bytes"),
                };
                write!(
                    f,
                    "the game's positions exceed the tablebase limit of {size} {unit}, {ADVICE}"
                )
            }
            Self::OutOfMemory => f.write_str("there is not enough memory for the game's tablebase"),
            Self::TooDeep => write!(f, "the game runs past {MAX_DEPTH} moves, {ADVICE}"),
            Self::NoMoves => f.write_str("a position has no outcome, but no move to search either"),
            Self::ScoreOutOfRange => f.write_str("an outcome is i32::MIN, which has no negation"),
            Self::Inconsistent => f.write_str(
                "no move has the position's value: check the game's keys, bounds and candidates",
            ),
        }
    }
}

impl core::error::Error for SolveError {}
