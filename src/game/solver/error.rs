//! Why the solver refuses a setting or a game.

use alloc::vec::Vec;
use core::fmt;

use super::{MAX_DEPTH, MAX_TABLE_SIZE, MAX_THREADS, MIN_TABLE_SIZE};
use crate::game::Key;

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
    /// A line of play that matters comes back to a position that it has been through.
    Cycle,
    /// A line of play that matters is longer than [`MAX_DEPTH`] moves. A cycle in a game without
    /// keys shows up as this too.
    TooDeep,
    /// A position has no outcome, and no move or no candidate.
    NoMoves,
    /// An outcome is `i32::MIN`, which cannot be negated for the opponent.
    ScoreOutOfRange,
    /// The game's hooks contradict its rules: no move has the value that they led to.
    Inconsistent,
}

impl SolveError {
    /// The error for a line that reached [`MAX_DEPTH`], from its positions' keys.
    pub(super) fn for_endless_line(keys: impl Iterator<Item = Option<Key>>) -> Self {
        let mut keys: Vec<Key> = keys.flatten().collect();
        keys.sort_unstable();
        if keys.array_windows().any(|[a, b]| a == b) {
            Self::Cycle
        } else {
            Self::TooDeep
        }
    }
}

impl fmt::Display for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ADVICE: &str = "so it cannot be solved exactly; a limited search can play it";
        match self {
            Self::Cycle => write!(f, "the game repeats a position, {ADVICE}"),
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
