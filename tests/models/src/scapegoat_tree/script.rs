//! The operations that a script can hold.

use arbitrary::Arbitrary;

#[derive(Arbitrary, Clone, Copy, Debug)]
pub struct Setup {
    /// Keeps the tree sorted, so that searches by value apply. Otherwise any edit goes.
    pub(super) sorted: bool,
    pub(super) summary: Summarized,
    pub(super) alpha: u8,
}

#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Summarized {
    No,
    ByDigest,
    ByTally,
}

/// How a value goes in.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Way {
    Sorted,
    SortedBy,
    At,
    Before,
    After,
    Front,
    Back,
    Extend,
}

/// Numbers that name positions are taken modulo the length.
#[derive(Arbitrary, Clone, Debug)]
pub enum Edit {
    Insert(Way, u32, u8),
    Remove(u32),
    Pop(bool),
    Update(u32, u8),
    Rekey(u32, u8),
    Swap(u32, u32),
    /// Moves one value before or after another, or to an end.
    Move(Way, u32, u32),
    MoveRange(u32, u32, u32),
    /// Drains a range, and takes from the ends that the bits name.
    Drain(u32, u32, u8),
    /// Replaces a range of up to so many values with so many others.
    Splice(u32, u8, u8),
    /// Adds many values at the back.
    Grow(u8),
    /// Splits the tree and appends the tail again, or with `true`, appends the head to the tail.
    SplitAndAppend(u32, bool),
    Retain(u8),
}

#[derive(Arbitrary, Clone, Debug)]
pub enum Op {
    Edit(Edit),
    /// Enough of one edit to split or merge nodes.
    Repeat(Edit, u8),
    /// Inserts all over the tree.
    Scatter(u8),
    /// An edit in which the comparator or the summary panics after so many calls.
    Panicking(Edit, u8),
    Query(u32, u32),
    Clone,
    ClearIfZero(u8),
}
