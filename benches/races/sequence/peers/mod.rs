//! The glue that each peer needs to answer the races' questions.

pub(crate) mod augmented;
pub(crate) mod content;
pub(crate) mod generic;
pub(crate) mod ours;

use std::ops::{AddAssign, Range, SubAssign};

/// A sequence of numbers with handles and a sum.
pub(crate) trait Sequence: Default {
    type Id: Copy;

    fn insert_at(&mut self, index: usize, value: u64) -> Self::Id;
    fn remove(&mut self, id: Self::Id) -> u64;
    fn get(&self, id: Self::Id) -> u64;
    fn rank(&self, id: Self::Id) -> usize;
    /// The value at `index`.
    fn select(&self, index: usize) -> u64;
    /// The sum of a range that ends before the last value.
    fn range_sum(&self, range: Range<usize>) -> u64;
    /// The sum of all values, by visiting each.
    fn iterate(&self) -> u64;
}

/// What the peers keep for a subtree, and the change in it that they pass up after an edit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Totals {
    count: i64,
    sum: i64,
}

impl Totals {
    fn of(value: u64) -> Self {
        let sum = value as i64;
        Self { count: 1, sum }
    }
}

impl AddAssign for Totals {
    fn add_assign(&mut self, other: Self) {
        self.count += other.count;
        self.sum += other.sum;
    }
}

impl SubAssign for Totals {
    fn sub_assign(&mut self, other: Self) {
        self.count -= other.count;
        self.sum -= other.sum;
    }
}
