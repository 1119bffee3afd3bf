//! The operations that a script is made of. Most handle many keys, so short scripts go far.

use std::ops::Bound;

use arbitrary::Arbitrary;

use super::ordered::Move;

/// The kind of entries that a script runs on.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub(crate) enum Shape {
    /// Pages of 8 runs of 8.
    Huge,
    /// The same, with keys that own memory.
    HugeOwning,
    /// Pages of 64 runs of 16.
    Medium,
    /// The longest runs and pages.
    Small,
    SmallOwning,
}

#[derive(Arbitrary, Clone, Copy, Debug)]
pub(crate) struct Span(pub(crate) Bound<u16>, pub(crate) Bound<u16>);

/// Ids from `start` in steps of `stride`, which wrap around.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub(crate) struct Series {
    pub(crate) start: u16,
    pub(crate) stride: Stride,
    pub(crate) count: u16,
}

#[derive(Arbitrary, Clone, Copy, Debug)]
pub(crate) enum Stride {
    Up,
    Down,
    Any(u16),
}

/// Skips this many entries, from the back if the flag is set, and takes one.
pub(crate) type Step = (bool, Option<u8>);

#[derive(Arbitrary, Clone, Debug)]
pub(crate) enum Op {
    Insert(Series),
    InsertByEntry(Series),
    Remove(Series),
    RemoveByEntry(Series),
    RemoveIndex(Series),
    Pop {
        last: bool,
        by_entry: bool,
        count: u16,
    },
    Look(Series),
    Range(Span, [Step; 12]),
    IndexRange(Span, [Step; 12]),
    IntoIter([Step; 12]),
    Cursor {
        bound: Bound<u16>,
        upper: bool,
        moves: [(Move, u8); 6],
    },
    ExtractIf {
        span: Span,
        keep_one_in: u8,
        limit: u16,
    },
    Retain {
        drop_one_in: u8,
        invert: bool,
    },
    /// Splits the map and keeps one half, or joins the two again in either order.
    Split {
        at: u16,
        swap: bool,
        rejoin: bool,
    },
    RemoveRange(Span),
    /// Appends a new map, or appends to it.
    Append {
        series: Series,
        to_it: bool,
    },
    Clone,
    Rebuild,
}
