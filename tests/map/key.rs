//! Keys that are equal and yet can be told apart.

use std::cmp::Ordering;
use std::fmt::Debug;

/// A key made of an id, which orders it, and a stamp, which tells equal keys apart.
pub(crate) trait Key: Ord + Clone + Debug {
    fn new(id: u16, stamp: u32) -> Self;
    fn parts(&self) -> (u16, u32);
}

#[derive(Clone, Debug)]
pub(crate) struct Stamped(u16, u32);

impl Ord for Stamped {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl PartialOrd for Stamped {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Stamped {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Stamped {}

impl Key for Stamped {
    fn new(id: u16, stamp: u32) -> Self {
        Self(id, stamp)
    }

    fn parts(&self) -> (u16, u32) {
        (self.0, self.1)
    }
}

/// A key that owns memory: it is searched another way, and a sanitizer sees its leaks.
impl Key for Box<Stamped> {
    fn new(id: u16, stamp: u32) -> Self {
        Box::new(Stamped(id, stamp))
    }

    fn parts(&self) -> (u16, u32) {
        (self.0, self.1)
    }
}
