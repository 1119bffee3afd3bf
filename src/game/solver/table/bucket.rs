//! One cache line of the table, under a sequence lock.
//!
//! A reader that meets a writer sees a miss, and a writer that meets another drops its entry, so
//! nobody waits. A bucket has four ways. Most entries take one. A *wide* entry, whose key or score
//! needs more bits, takes an even way for the low halves and the next for the high halves.

use core::hint::select_unpredictable;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
#[cfg(not(all(test, loom)))]
use core::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64, fence};

#[cfg(all(test, loom))]
use loom::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64, fence};

use super::Tag;
use crate::game::solver::score::GRAINS_PER_POINT;

pub(super) const WAYS: usize = 4;
pub(super) const LAST_AGE: u16 = u16::MAX >> Note::AGE_SHIFT;
/// The [`Entry::hint`] that names no move.
pub(crate) const NO_HINT: u8 = u8::MAX;
/// A wide entry's score has the distance in this many low bits.
const DISTANCE_BITS: u32 = 24;

/// What a search found out about a position. It has at least one of the two bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// The score in 256ths of a point. A proven one is a whole number of points.
    pub(crate) grains: i64,
    /// The moves from this position to the end, or zero if the score does not say.
    pub(crate) distance: u32,
    /// The value is at least the score.
    pub(crate) at_least: bool,
    /// The value is at most the score.
    pub(crate) at_most: bool,
    /// No guess went into it.
    pub(crate) proven: bool,
    /// It holds for plain minimax to the depth in `effort`.
    pub(crate) full_width: bool,
    /// The depth of the search. A proof that is not `full_width` has a logarithm of its nodes.
    pub(crate) effort: u8,
    /// The place among the candidates of the move to try first.
    pub(crate) hint: u8,
}

impl Entry {
    /// Keeps what still holds of the same position's `older` entry.
    #[inline(always)]
    fn absorb(&mut self, older: Self) {
        let claim = |entry: &Self| (entry.grains, entry.distance, entry.proven, entry.full_width);
        let same_depth = (self.proven && !self.full_width) || self.effort == older.effort;
        if same_depth && claim(self) == claim(&older) {
            self.at_least |= older.at_least;
            self.at_most |= older.at_most;
        }
        if self.hint == NO_HINT {
            self.hint = older.hint;
        }
    }

    /// The score as one way holds it, if it fits: in points if proven, and otherwise in grains.
    #[inline(always)]
    fn narrow_score(self) -> Option<i32> {
        match (self.distance, self.proven) {
            (0, true) => Some((self.grains >> GRAINS_PER_POINT.ilog2()) as i32),
            (0, false) => self.grains.try_into().ok(),
            _ => None,
        }
    }
}

/// A way's flags, effort and age, packed. Zero is an empty way, and the second way of a wide entry
/// has [`WIDE`](Self::WIDE) but neither bound.
#[derive(Clone, Copy)]
struct Note(u16);

impl Note {
    const WIDE: u16 = 1;
    const AT_LEAST: u16 = 1 << 1;
    const AT_MOST: u16 = 1 << 2;
    const BOUNDS: u16 = Self::AT_LEAST | Self::AT_MOST;
    const PROVEN: u16 = 1 << 3;
    const FULL_WIDTH: u16 = 1 << 4;
    const EFFORT_SHIFT: u32 = 5;
    const AGE_SHIFT: u32 = 13;

    /// The note of a narrow entry.
    #[inline(always)]
    fn new(entry: Entry, age: u16) -> Self {
        let flags = (u16::from(entry.at_least) * Self::AT_LEAST)
            | (u16::from(entry.at_most) * Self::AT_MOST)
            | (u16::from(entry.proven) * Self::PROVEN)
            | (u16::from(entry.full_width) * Self::FULL_WIDTH);
        Self(flags | u16::from(entry.effort) << Self::EFFORT_SHIFT | age << Self::AGE_SHIFT)
    }

    #[inline(always)]
    fn has(self, any_of: u16) -> bool {
        self.0 & any_of != 0
    }

    #[inline(always)]
    fn is_second_half(self) -> bool {
        self.0 & (Self::WIDE | Self::BOUNDS) == Self::WIDE
    }

    #[inline(always)]
    fn effort(self) -> u8 {
        (self.0 >> Self::EFFORT_SHIFT) as u8
    }

    #[inline(always)]
    fn age(self) -> u16 {
        self.0 >> Self::AGE_SHIFT
    }

    /// The way that is worth least is overwritten: one of an earlier call, or else a cheap one.
    #[inline(always)]
    fn worth(self, age: u16) -> usize {
        usize::from(self.age() == age) << u8::BITS | usize::from(self.effort())
    }
}

#[derive(Default)]
#[repr(align(64))]
pub(super) struct Bucket {
    keys: [AtomicU64; WAYS],
    scores: [AtomicU32; WAYS],
    notes: [AtomicU16; WAYS],
    hints: [AtomicU8; WAYS],
    /// Odd while a thread writes.
    version: AtomicU32,
}

#[cfg(not(all(test, loom)))]
const _: () = assert!(size_of::<Bucket>() == 64);

impl Bucket {
    #[inline(always)]
    pub(super) fn get(&self, tag: Tag) -> Option<Entry> {
        let version = self.version.load(Acquire);
        let entry = self.entry(self.find(tag)?);
        // If a load above saw part of a write, the load below sees that write's lock.
        fence(Acquire);
        (self.version.load(Relaxed) == version & !1).then_some(entry)
    }

    /// Stores `entry`. `shared` says whether other threads are using the bucket.
    #[inline(always)]
    pub(super) fn put(&self, tag: Tag, entry: Entry, age: u16, shared: bool) {
        let version = &self.version;
        let even = version.load(Relaxed) & !1;
        if shared && (version.compare_exchange(even, even + 1, Acquire, Relaxed)).is_err() {
            return;
        }
        // Pairs with the fence in `get`.
        fence(Release);
        self.write(tag, entry, age);
        version.store(even.wrapping_add(2), Release);
    }

    /// Every entry, with its tag and age. No other thread may be writing.
    pub(super) fn contents(&self) -> impl Iterator<Item = (Tag, Entry, u16)> {
        (0..WAYS).filter_map(|way| Some((self.tag(way)?, self.entry(way), self.note(way).age())))
    }

    pub(super) fn forget_proofs(&mut self) {
        for way in (0..WAYS).filter(|&way| self.note(way).has(Note::PROVEN)) {
            self.notes[way].store(0, Relaxed);
        }
    }

    #[inline(always)]
    fn key(&self, way: usize) -> u64 {
        self.keys[way].load(Relaxed)
    }

    #[inline(always)]
    fn note(&self, way: usize) -> Note {
        Note(self.notes[way].load(Relaxed))
    }

    /// The key of the entry that starts at `way`.
    #[inline(always)]
    fn tag(&self, way: usize) -> Option<Tag> {
        let note = self.note(way);
        let high = match (note.has(Note::BOUNDS), note.has(Note::WIDE)) {
            (true, false) => 0,
            (true, true) if self.note(way | 1).is_second_half() => self.key(way | 1),
            _ => return None,
        };
        let low = self.key(way);
        Some(Tag { low, high })
    }

    #[inline(always)]
    fn find(&self, tag: Tag) -> Option<usize> {
        if tag.is_wide() {
            return [0, 2].into_iter().find(|&way| self.tag(way) == Some(tag));
        }
        let pick = |found, way| select_unpredictable(self.key(way) == tag.low, way, found);
        let way = (0..WAYS).rev().fold(WAYS, pick);
        (way < WAYS && self.tag(way).is_some_and(|found| !found.is_wide())).then_some(way)
    }

    #[inline(always)]
    fn entry(&self, way: usize) -> Entry {
        let (note, low) = (self.note(way), self.scores[way].load(Relaxed));
        let proven = note.has(Note::PROVEN);
        let (grains, distance) = if note.has(Note::WIDE) {
            let high = self.scores[way | 1].load(Relaxed);
            let word = i64::from(high) << u32::BITS | i64::from(low);
            (word >> DISTANCE_BITS, low % (1 << DISTANCE_BITS))
        } else {
            let unit = if proven { GRAINS_PER_POINT } else { 1 };
            (i64::from(low.cast_signed()) * unit, 0)
        };
        Entry {
            grains,
            distance,
            at_least: note.has(Note::AT_LEAST),
            at_most: note.has(Note::AT_MOST),
            proven,
            full_width: note.has(Note::FULL_WIDTH),
            effort: note.effort(),
            hint: self.hints[way].load(Relaxed),
        }
    }

    #[inline(always)]
    fn least_worth(&self, is_wide: bool, age: u16) -> usize {
        let worth = |way| self.note(way).worth(age) * WAYS + way;
        let (a, b, c, d) = (worth(0), worth(1), worth(2), worth(3));
        if is_wide {
            a.max(b).min(c.max(d)) % WAYS
        } else {
            a.min(b).min(c.min(d)) % WAYS
        }
    }

    #[inline(always)]
    fn write(&self, tag: Tag, mut entry: Entry, age: u16) {
        let narrow_score = entry.narrow_score().filter(|_| !tag.is_wide());
        let mut way = match self.find(tag) {
            Some(way) => {
                entry.absorb(self.entry(way));
                way
            }
            None => self.least_worth(narrow_score.is_none(), age),
        };
        let mut note = Note::new(entry, age).0;
        let score = if let Some(score) = narrow_score {
            score.cast_unsigned()
        } else {
            let word = entry.grains << DISTANCE_BITS | i64::from(entry.distance);
            (way, note) = (way & !1, note | Note::WIDE);
            self.keys[way | 1].store(tag.high, Relaxed);
            self.scores[way | 1].store((word >> u32::BITS) as u32, Relaxed);
            self.notes[way | 1].store(note & !Note::BOUNDS, Relaxed);
            word as u32
        };
        self.keys[way].store(tag.low, Relaxed);
        self.scores[way].store(score, Relaxed);
        self.hints[way].store(entry.hint, Relaxed);
        self.notes[way].store(note, Relaxed);
    }
}

/// Run by `RUSTFLAGS="--cfg loom" cargo test --lib loom`.
#[cfg(all(test, loom))]
mod loom_tests {
    use loom::sync::Arc;
    use loom::thread;

    use super::*;

    /// Entries with different numbers differ in every word that they store.
    fn numbered(number: u8) -> Entry {
        Entry {
            grains: number.into(),
            distance: 0,
            at_least: true,
            at_most: false,
            proven: false,
            full_width: false,
            effort: number,
            hint: number,
        }
    }

    /// Races `other` against a write that replaces entry 1 with entry 2.
    fn race(other: fn(&Bucket, Tag)) {
        let mut model = loom::model::Builder::new();
        // One switch of threads puts the rival anywhere within the write. More would take minutes.
        model.preemption_bound = Some(1);
        model.check(move || {
            let (bucket, tag) = (Arc::new(Bucket::default()), Tag::new(7));
            bucket.put(tag, numbered(1), 1, false);
            let shared = Arc::clone(&bucket);
            // The writer stays on this thread. Loom runs that one first, and can then offer the other
            // thread every stale value.
            let rival = thread::spawn(move || other(&shared, tag));
            bucket.put(tag, numbered(2), 1, true);
            rival.join().unwrap();
            let last = bucket.get(tag).expect("the lock is free again");
            assert!(last == numbered(last.hint) && last.hint > 1);
        });
    }

    #[test]
    fn a_reader_sees_a_whole_entry_or_none() {
        race(|bucket, tag| {
            if let Some(entry) = bucket.get(tag) {
                assert_eq!(entry, numbered(entry.hint));
            }
        });
    }

    #[test]
    fn two_writers_leave_a_whole_entry() {
        race(|bucket, tag| bucket.put(tag, numbered(3), 1, true));
    }
}
