//! A value and summaries that show any change of order, and that panic on cue.

use std::cell::Cell;
use std::cmp::Ordering;
use std::panic::resume_unwind;

use regrow::scapegoat::Summary;

thread_local!(pub(super) static FUSE: Cell<Option<u8>> = const { Cell::new(None) });

/// The payload of a planned panic.
pub(super) struct Blown;

/// Panics when the fuse has burnt down, and from then on. It skips the hook, which aborts a fuzzer.
pub(super) fn burn() {
    match FUSE.get() {
        Some(0) => resume_unwind(Box::new(Blown)),
        left => FUSE.set(left.map(|calls| calls - 1)),
    }
}

/// Ordered by `key` alone, so that `serial` shows the order among equals.
#[derive(Clone, Copy, Debug)]
pub(super) struct Value {
    pub(super) key: u8,
    pub(super) serial: u32,
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        burn();
        self.key.cmp(&other.key)
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Value {}

impl Value {
    pub(super) fn parts(&self) -> (u8, u32) {
        (self.key, self.serial)
    }

    pub(super) fn probe(key: u8) -> Self {
        Self { key, serial: 0 }
    }
}

/// A length, the greatest key, and a polynomial hash, which changes with the order of the values.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Digest {
    len: usize,
    greatest: u8,
    hash: u64,
    /// The hash's base to the power of `len`.
    shift: u64,
    /// Memory of its own, so that a sanitizer sees a summary that is leaked or dropped twice.
    owned: Option<Box<u8>>,
}

impl Summary<Value> for Digest {
    fn empty() -> Self {
        Self {
            len: 0,
            greatest: 0,
            hash: 0,
            shift: 1,
            owned: None,
        }
    }

    fn of(value: &Value) -> Self {
        burn();
        Self {
            len: 1,
            greatest: value.key,
            hash: u64::from(value.serial) << 8 | u64::from(value.key),
            shift: 0x0100_0193,
            owned: (value.key.is_multiple_of(8)).then(|| Box::new(value.key)),
        }
    }

    fn combine(&self, next: &Self) -> Self {
        burn();
        Self {
            len: self.len + next.len,
            greatest: self.greatest.max(next.greatest),
            hash: self.hash.wrapping_mul(next.shift).wrapping_add(next.hash),
            shift: self.shift.wrapping_mul(next.shift),
            owned: self.owned.as_ref().or(next.owned.as_ref()).cloned(),
        }
    }
}

/// A length, the greatest key, and a sum of serials. Unlike a [`Digest`], it can often be adjusted.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Tally {
    len: usize,
    greatest: u8,
    serials: u64,
}

impl Summary<Value> for Tally {
    fn empty() -> Self {
        Self {
            len: 0,
            greatest: 0,
            serials: 0,
        }
    }

    fn of(value: &Value) -> Self {
        burn();
        Self {
            len: 1,
            greatest: value.key,
            serials: value.serial.into(),
        }
    }

    fn combine(&self, next: &Self) -> Self {
        burn();
        Self {
            len: self.len + next.len,
            greatest: self.greatest.max(next.greatest),
            serials: self.serials + next.serials,
        }
    }

    fn adjust(&self, removed: &Self, added: &Self) -> Option<Self> {
        burn();
        (removed.greatest < self.greatest).then(|| Self {
            len: self.len - removed.len + added.len,
            greatest: self.greatest.max(added.greatest),
            serials: self.serials - removed.serials + added.serials,
        })
    }
}

/// What the searches by summary look at.
pub(super) trait Searchable {
    fn len_and_greatest(&self) -> (usize, u8);
}

impl Searchable for Digest {
    fn len_and_greatest(&self) -> (usize, u8) {
        (self.len, self.greatest)
    }
}

impl Searchable for Tally {
    fn len_and_greatest(&self) -> (usize, u8) {
        (self.len, self.greatest)
    }
}
