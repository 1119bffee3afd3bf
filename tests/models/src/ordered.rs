//! What the models of the map and the set share: keys that are equal and yet can be told apart,
//! and the moves of a cursor.

use std::cmp::Ordering;
use std::fmt::Debug;

use arbitrary::Arbitrary;

/// A key made of an id, which orders it, and a stamp, which tells equal keys apart.
pub trait Key: Ord + Clone + Debug {
    fn new(id: u16, stamp: u32) -> Self;
    fn parts(&self) -> (u16, u32);
}

#[derive(Clone, Debug)]
pub struct Stamped<const PAD: usize = 0>(
    u16,
    u32,
    #[allow(dead_code, reason = "only its size counts")] [u8; PAD],
);

impl<const PAD: usize> Ord for Stamped<PAD> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<const PAD: usize> PartialOrd for Stamped<PAD> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<const PAD: usize> PartialEq for Stamped<PAD> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<const PAD: usize> Eq for Stamped<PAD> {}

impl<const PAD: usize> Key for Stamped<PAD> {
    fn new(id: u16, stamp: u32) -> Self {
        Self(id, stamp, [0; _])
    }

    fn parts(&self) -> (u16, u32) {
        (self.0, self.1)
    }
}

/// A key that owns memory: it is searched another way, and a sanitizer sees its leaks.
impl Key for Box<Stamped> {
    fn new(id: u16, stamp: u32) -> Self {
        Box::new(Stamped::new(id, stamp))
    }

    fn parts(&self) -> (u16, u32) {
        (self.0, self.1)
    }
}

#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Move {
    Next,
    Prev,
    RemoveNext,
    RemovePrev,
    /// Inserts an id this far from the one before the cursor, after the cursor if the flag is set.
    Insert(bool, u8),
}
