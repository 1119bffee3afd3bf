//! The constants that trade one cost for another. None of them changes an exact answer.
//!
//! `cargo bench -p races --bench solver` shows what a change does. A node is a position whose moves
//! are looked at, and a depth is the number of moves left to the horizon.

use core::ops::Range;

// The transposition table.

/// The size in bytes of an empty table.
pub(crate) const SEED_SIZE: usize = 32 << 10;
/// The size in bytes to which a table opens, and at which a cache stays: half of a common L2 cache.
pub(crate) const OPEN_SIZE: usize = 512 << 10;
/// A game that takes fewer nodes is solved before the tables would have been opened.
pub(crate) const TINY_NODES: u64 = 2048;
/// From this many nodes on, a result is worth a trip to the shared table.
pub(crate) const COSTLY_NODES: u64 = 128;
/// A cache's entries give way to new ones each time that this many have been stored.
pub(crate) const CACHE_LIFE: u64 = 1 << 14;
/// From this depth on, a batch looks all its children up before it searches any.
pub(crate) const LOOK_AHEAD_DEPTH: u16 = 5;
/// Up to this depth, the first of few moves to cut off is a worse bet than the game's own order.
pub(crate) const HINTLESS_DEPTH: u16 = 2;

// Threads, clocks and reports.

/// A search that takes fewer nodes is over before another thread would have started.
pub(crate) const SOLO_NODES: u64 = 2048;
/// At most this many nodes pass between looks at the node budget and at the other threads' results.
pub(crate) const POLL_NODES: u64 = 256;
/// The clock is read after every node, unless nodes are so quick that several fit in this time.
#[cfg(feature = "std")]
pub(crate) const CLOCK_PERIOD: core::time::Duration = core::time::Duration::from_micros(8);
/// At most this many nodes pass between looks at the clock.
#[cfg(feature = "std")]
pub(crate) const CLOCK_NODES: u64 = 16;
/// How many nodes pass between reports of progress.
pub(crate) const PROGRESS_NODES: u64 = 1 << 16;

// Move ordering.

/// Up to this many moves count as few, and are all played before any is searched.
pub(crate) const FEW_MOVES: usize = 8;
/// The depths at which a killer move goes before the game's own order, with few moves and with many.
pub(crate) const KILLER_DEPTHS: [Range<u16>; 2] = [2..3, 1..5];
/// On the frontier, moves are ranked once this many fail before a cutoff on average if they are not.
pub(crate) const WASTED_MOVES: u64 = 8;
/// One such position in this many goes unranked all the same.
pub(crate) const WASTE_SAMPLING: u64 = 16;
/// How many moves of each player the history heuristic follows.
pub(crate) const HISTORY_MOVES: usize = 12;
/// Each cutoff takes one part in this many off the history's counts.
pub(crate) const HISTORY_DECAY: u32 = 64;

// Closing in on a value.

/// After this many null windows, MTD(f) leaves a wide range of values to one real window.
pub(crate) const MTD_PASSES: u32 = 4;
/// A range of more points than this counts as wide.
pub(crate) const MTD_RANGE: i64 = 256;
/// With few moves and with many, how many plies apart the rounds are that only order moves.
pub(crate) const ROUND_STRIDES: [u8; 2] = [6, 2];
/// An aspiration window starts this many times narrower than the last round's error, in a
/// full-width search and in a selective one, whose scores move when it is repeated.
pub(crate) const ASPIRATION_DIVISORS: [i64; 2] = [8, 2];
/// Rounds up to this depth are too short to repay an aspiration window.
pub(crate) const FULL_WINDOW_DEPTH: u8 = 2;

// Selective search, in games with noisy moves.

/// How many noisy moves the quiescence search follows beyond the horizon.
pub(crate) const QUIESCENCE_PLIES: u32 = 32;
/// Futility pruning applies up to this depth.
pub(crate) const FUTILITY_DEPTH: u16 = 4;
/// The futility margin for each ply is the mean gain of a noisy move, divided by this.
pub(crate) const FUTILITY_DIVISOR: i64 = 3;
/// About how many noisy moves that mean covers.
pub(crate) const GAIN_SAMPLES: i64 = 1024;

/// By how many plies to reduce a quiet move that `tried` others have gone before.
#[inline]
pub(crate) fn late_move_reduction(depth: u16, tried: usize) -> u16 {
    if depth < 3 || tried < 2 {
        return 0;
    }
    let plies = (depth.ilog2() * tried.ilog2()).div_ceil(3);
    (plies as u16).min(depth - 2)
}

// The search for a short forced win, beside an exact search.

/// The exact search minds no repetition on a shorter line, which mate distance pruning may end.
pub(crate) const CYCLE_PLIES: u32 = 16;
/// How many moves ahead the search for a forced win looks.
pub(crate) const MATE_DEPTH: u16 = 64;
/// It first runs when the exact search has taken this many nodes, and again at each fourfold count.
pub(crate) const MATE_START_NODES: u64 = 1 << 16;
/// It gets one node for this many of the exact search's, or this many positions that retrograde
/// analysis has found.
pub(crate) const MATE_SHARE: u64 = 64;
/// Its nodes before retrograde analysis starts.
pub(crate) const MATE_FIRST_NODES: u64 = 1 << 11;
/// Its nodes when all else has failed.
pub(crate) const MATE_LAST_NODES: u64 = 1 << 20;

// Retrograde analysis.

/// How many positions have their moves played before any of the children is looked up.
pub(crate) const EXPANSION_BATCH: usize = 8;

// Exact solving within a limited search.

/// Once the value is proven, the search for the distance and the move gets this many nodes at least.
pub(crate) const FINISH_NODES: u64 = 1 << 14;
/// Rounds run for this many nodes before an exact search is tried.
pub(crate) const EXACT_START_NODES: u64 = 1 << 16;
/// It is tried only if one in this many of the last round's nodes needed no guess.
pub(crate) const EXACT_PROOF_SHARE: u64 = 16;
/// A proven principal variation is extended with one node for this many that the proof took.
pub(crate) const LINE_SHARE: u64 = 64;
