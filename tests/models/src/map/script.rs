//! The operations that a script is made of. Most handle many keys, so short scripts go far.

use std::ops::Bound;

use arbitrary::Arbitrary;

use crate::ordered::Move;

/// The kind of entries that a script runs on.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Shape {
    /// Values so large that runs and pages are at their shortest.
    Huge,
    /// The same, with keys that own memory.
    HugeOwning,
    /// The longest runs and pages.
    Small,
    /// `i64`s from `MIN` to `MAX`, in pages of medium length.
    Integers,
    /// `String`s that share prefixes, in pages of medium length.
    Texts,
    /// `Vec<u8>`s that share prefixes, in long runs.
    ByteStrings,
}

#[derive(Arbitrary, Clone, Copy, Debug)]
pub struct Span(pub Bound<u16>, pub Bound<u16>);

/// Ids from `start` in steps of `stride`, which wrap around.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub struct Series {
    start: u16,
    stride: Stride,
    count: u16,
}

impl Series {
    /// The series among the ids below `limit`.
    pub fn ids(self, limit: u16) -> Vec<u16> {
        let limit = u32::from(limit);
        let stride = match self.stride {
            Stride::Up => 1,
            Stride::Down => limit - 1,
            Stride::Any(stride) => stride.into(),
        };
        // Short series are as likely as long ones.
        let count = ((u32::from(self.count) % limit) >> (self.count % 4 * 2)) + 1;
        let id = |step| ((u32::from(self.start) + step * stride) % limit) as u16;
        (0..count).map(id).collect()
    }
}

#[derive(Arbitrary, Clone, Copy, Debug)]
enum Stride {
    Up,
    Down,
    Any(u16),
}

/// Skips this many entries, from the back if the flag is set, and takes one.
pub type Step = (bool, Option<u8>);

#[derive(Arbitrary, Clone, Debug)]
pub enum Op {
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
