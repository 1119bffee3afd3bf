//! What the races share: inputs, and timing two rivals on them.

use std::time::Duration;

use support::{race, shuffled};

pub(crate) const BUDGET: Duration = Duration::from_millis(200);

/// Races two jobs of `count` operations on inputs that `draw` makes from a seed.
///
/// Each round has a new seed, or the branch predictor would learn a small input.
pub(crate) fn duel<I>(
    count: usize,
    draw: impl Fn(u64) -> I,
    ours: impl Fn(I) -> Duration,
    theirs: impl Fn(I) -> Duration,
) -> [f64; 2] {
    let (mut our_inputs, mut their_inputs) = ((1..).map(&draw), (1..).map(&draw));
    let mut ours = || ours(our_inputs.next().unwrap());
    let mut theirs = || theirs(their_inputs.next().unwrap());
    race(BUDGET, [&mut ours, &mut theirs]).map(|seconds| seconds / count as f64)
}

pub(crate) fn keys(len: usize, seed: u64) -> Vec<u64> {
    shuffled(len, seed)
        .into_iter()
        .map(|key| key as u64)
        .collect()
}

/// Ascending, but in a scrambled order within each block of 16.
pub(crate) fn nearly_ascending(key: u64) -> u64 {
    key ^ (key >> 4).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 60
}

/// A table's cell: how many times faster we are, and our time.
pub(crate) fn cell([ours, theirs]: [f64; 2]) -> String {
    let time = match ours * 1e9 {
        nanoseconds @ ..10.0 => format!("{nanoseconds:.1} ns"),
        nanoseconds @ ..1e4 => format!("{nanoseconds:.0} ns"),
        nanoseconds @ ..1e7 => format!("{:.0} µs", nanoseconds / 1e3),
        nanoseconds => format!("{:.0} ms", nanoseconds / 1e6),
    };
    format!("{:.2}x ({time})", theirs / ours)
}
