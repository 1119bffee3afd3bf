//! The transposition table: what is known about positions, by key.
//!
//! Keys are stored and compared in full, so an entry is always a fact about the position that
//! asks for it. A bucket is one cache line, under a sequence lock: a reader that meets a writer
//! sees a miss, and a writer that meets another drops its entry, so nobody waits.
//!
//! A table starts at a few pages, which is all that a tiny game needs. It opens to a size that suits
//! the processor's cache, and grows towards its set size only when one call fills it.

use alloc::vec::Vec;
use core::hint::select_unpredictable;
use core::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use core::sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64, fence};

use crate::game::solver::SetupError;

/// The smallest table, in bytes.
pub const MIN_TABLE_SIZE: usize = size_of::<Bucket>();
/// The largest table, in bytes: 256 GiB, or 1 GiB where addresses have 32 bits.
pub const MAX_TABLE_SIZE: usize = 1 << if usize::BITS < 64 { 30 } else { 38 };

const WAYS: usize = 4;
/// The size in bytes of an empty table.
const SEED_SIZE: usize = 32 << 10;
/// The size in bytes to which a table opens, and at which a cache stays: half of a common L2 cache.
const OPEN_SIZE: usize = 512 << 10;

/// A position's key, split into the words that a bucket stores.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Tag {
    low: u64,
    high: u64,
}

impl Tag {
    #[inline(always)]
    pub(crate) fn new(key: u128) -> Self {
        let (low, high) = (key as u64, (key >> 64) as u64);
        Self { low, high }
    }

    /// Another tag for the same key. For each `salt`, no two keys share one.
    #[inline(always)]
    pub(crate) fn salted(self, salt: i64) -> Self {
        let low = self.low ^ salt.cast_unsigned().wrapping_mul(0xa076_1d64_78bd_642f);
        Self { low, ..self }
    }

    /// Spreads the key over a word, whichever of its bits vary.
    #[inline(always)]
    pub(crate) fn hash(self) -> u64 {
        let fold = |word: u64, odd: u64| {
            let product = u128::from(word) * u128::from(odd);
            product as u64 ^ (product >> 64) as u64
        };
        let high = fold(self.high, 0xd6e8_feb8_6659_fd93);
        fold(self.low ^ high, 0x9e37_79b9_7f4a_7c15).rotate_left(32)
    }

    #[inline(always)]
    fn is_wide(self) -> bool {
        self.high != 0
    }
}

/// What a search found out about a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// In points if proven, and otherwise in a limited search's finer unit.
    pub(crate) score: i32,
    /// The value is at least `score`.
    pub(crate) at_least: bool,
    /// The value is at most `score`.
    pub(crate) at_most: bool,
    /// No guess went into it.
    pub(crate) proven: bool,
    /// What it would cost to find again: a logarithm of the work if proven, else the depth.
    pub(crate) effort: u8,
    /// The place among the candidates of the move to try first.
    pub(crate) hint: u8,
}

/// The [`Entry::hint`] that names no move.
pub(crate) const NO_HINT: u8 = u8::MAX;

/// A way's flags, effort and age, packed. Zero is an empty way.
#[derive(Clone, Copy)]
struct Note(u16);

impl Note {
    /// The way holds a whole key, the low word of a wide key, or the high word after that.
    const SHAPE: u16 = 0b11;
    const WHOLE: u16 = 1;
    const LOW: u16 = 2;
    const HIGH: u16 = 3;
    const AT_LEAST: u16 = 1 << 2;
    const AT_MOST: u16 = 1 << 3;
    const PROVEN: u16 = 1 << 4;
    const EFFORT_SHIFT: u32 = 5;
    const AGE_SHIFT: u32 = 13;
    const LAST_AGE: u16 = u16::MAX >> Self::AGE_SHIFT;

    /// A note that still lacks its shape.
    #[inline(always)]
    fn new(entry: Entry, age: u16) -> Self {
        let flags = (u16::from(entry.at_least) * Self::AT_LEAST)
            | (u16::from(entry.at_most) * Self::AT_MOST)
            | (u16::from(entry.proven) * Self::PROVEN);
        Self(flags | u16::from(entry.effort) << Self::EFFORT_SHIFT | age << Self::AGE_SHIFT)
    }

    #[inline(always)]
    fn shape(self) -> u16 {
        self.0 & Self::SHAPE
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

/// Four entries, or two with wide keys.
#[derive(Default)]
#[repr(align(64))]
struct Bucket {
    keys: [AtomicU64; WAYS],
    scores: [AtomicU32; WAYS],
    notes: [AtomicU16; WAYS],
    hints: [AtomicU8; WAYS],
    /// Odd while a thread writes.
    version: AtomicU32,
}

const _: () = assert!(size_of::<Bucket>() == 64);

impl Bucket {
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
        let high = match self.note(way).shape() {
            Note::WHOLE => 0,
            Note::LOW if self.note(way | 1).shape() == Note::HIGH => self.key(way | 1),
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
        let way = (0..WAYS).fold(WAYS, pick);
        (way < WAYS && self.note(way).shape() == Note::WHOLE).then_some(way)
    }

    #[inline(always)]
    fn entry(&self, way: usize) -> Entry {
        let note = self.note(way);
        Entry {
            score: self.scores[way].load(Relaxed).cast_signed(),
            at_least: note.0 & Note::AT_LEAST != 0,
            at_most: note.0 & Note::AT_MOST != 0,
            proven: note.0 & Note::PROVEN != 0,
            effort: note.effort(),
            hint: self.hints[way].load(Relaxed),
        }
    }

    #[inline(always)]
    fn least_worth(&self, tag: Tag, age: u16) -> usize {
        let worth = |way| self.note(way).worth(age) * WAYS + way;
        let (a, b, c, d) = (worth(0), worth(1), worth(2), worth(3));
        if tag.is_wide() {
            (a.max(b).min(c.max(d)) % WAYS) & !1
        } else {
            a.min(b).min(c.min(d)) % WAYS
        }
    }

    #[inline(always)]
    fn write(&self, tag: Tag, mut entry: Entry, age: u16) {
        let way = match self.find(tag) {
            Some(way) => {
                entry.absorb(self.entry(way));
                way
            }
            None => self.least_worth(tag, age),
        };
        let note = Note::new(entry, age).0;
        self.keys[way].store(tag.low, Relaxed);
        self.scores[way].store(entry.score.cast_unsigned(), Relaxed);
        self.hints[way].store(entry.hint, Relaxed);
        if tag.is_wide() {
            self.keys[way | 1].store(tag.high, Relaxed);
            self.notes[way | 1].store(note | Note::HIGH, Relaxed);
            self.notes[way].store(note | Note::LOW, Relaxed);
        } else {
            self.notes[way].store(note | Note::WHOLE, Relaxed);
        }
    }
}

impl Entry {
    /// Keeps what still holds of the same position's `older` entry.
    #[inline(always)]
    fn absorb(&mut self, older: Self) {
        let same_search = self.proven || self.effort == older.effort;
        if same_search && (self.proven, self.score) == (older.proven, older.score) {
            self.at_least |= older.at_least;
            self.at_most |= older.at_most;
        }
        if self.hint == NO_HINT {
            self.hint = older.hint;
        }
    }
}

/// Aligned so that two threads' caches share no line.
#[repr(align(64))]
pub(crate) struct Table {
    /// A power of two of them, with room reserved for `max_buckets`.
    buckets: Vec<Bucket>,
    max_buckets: usize,
    /// Counts calls, from 1 to [`Note::LAST_AGE`] and round again.
    age: u16,
}

impl Table {
    pub(crate) fn new(bytes: usize) -> Result<Self, SetupError> {
        if !(MIN_TABLE_SIZE..=MAX_TABLE_SIZE).contains(&bytes) {
            return Err(SetupError::TableSize(bytes));
        }
        let max_buckets = 1 << (bytes / size_of::<Bucket>()).ilog2();
        let mut buckets = Vec::new();
        buckets
            .try_reserve_exact(max_buckets)
            .map_err(|_| SetupError::OutOfMemory(bytes))?;
        let mut table = Self {
            buckets,
            max_buckets,
            age: 1,
        };
        table.clear();
        Ok(table)
    }

    /// A table that never grows, to go with one of `bytes`.
    pub(crate) fn cache(bytes: usize) -> Result<Self, SetupError> {
        Self::new(bytes.min(OPEN_SIZE))
    }

    /// The most memory that the table takes, in bytes.
    pub(crate) fn size(&self) -> usize {
        self.max_buckets * size_of::<Bucket>()
    }

    pub(crate) fn clear(&mut self) {
        self.buckets.clear();
        self.grow_to(SEED_SIZE);
    }

    /// Grows to the size for a search that is not tiny, unless it is that large already.
    pub(crate) fn open(&mut self) {
        self.grow_to(OPEN_SIZE);
    }

    /// Lets the entries so far give way to those of a new call.
    pub(crate) fn age(&mut self) {
        self.age = self.age % Note::LAST_AGE + 1;
    }

    /// How many entries one call may add before it is better off with a larger table.
    pub(crate) fn room(&self) -> u64 {
        if self.buckets.len() < self.max_buckets {
            (self.buckets.len() * WAYS) as u64
        } else {
            u64::MAX
        }
    }

    pub(crate) fn double(&mut self) {
        self.grow_to(2 * size_of_val(&self.buckets[..]));
    }

    /// Grows to a power of two of `bytes`, within the reserved memory, and keeps the entries.
    fn grow_to(&mut self, bytes: usize) {
        let old_len = self.buckets.len();
        let len = (bytes / size_of::<Bucket>()).min(self.max_buckets);
        if len <= old_len {
            return;
        }
        self.buckets.resize_with(len, Bucket::default);
        // An entry stays in its bucket or moves to a new one, so none is met twice.
        for index in 0..old_len {
            let old = core::mem::take(&mut self.buckets[index]);
            for way in 0..WAYS {
                if let Some(tag) = old.tag(way) {
                    let (entry, age) = (old.entry(way), old.note(way).age());
                    self.bucket(tag).write(tag, entry, age);
                }
            }
        }
    }

    #[inline(always)]
    fn index(&self, tag: Tag) -> usize {
        tag.hash() as usize & (self.buckets.len() - 1)
    }

    #[inline(always)]
    fn bucket(&self, tag: Tag) -> &Bucket {
        &self.buckets[self.index(tag)]
    }

    /// Starts to fetch `tag`'s bucket into the cache.
    #[inline(always)]
    pub(crate) fn prefetch(&self, tag: Tag) {
        #[cfg(feature = "std")]
        prefetch_index::prefetch_index(&self.buckets, self.index(tag));
        #[cfg(not(feature = "std"))]
        let _ = tag;
    }

    #[inline(always)]
    pub(crate) fn get(&self, tag: Tag) -> Option<Entry> {
        let bucket = self.bucket(tag);
        let version = bucket.version.load(Acquire);
        let entry = bucket.entry(bucket.find(tag)?);
        fence(Acquire);
        (bucket.version.load(Relaxed) == version & !1).then_some(entry)
    }

    /// Files `entry`. `shared` says whether other threads are using the table.
    #[inline(always)]
    pub(crate) fn put(&self, tag: Tag, entry: Entry, shared: bool) {
        let bucket = self.bucket(tag);
        let version = &bucket.version;
        let even = version.load(Relaxed) & !1;
        if shared && (version.compare_exchange(even, even + 1, Acquire, Relaxed)).is_err() {
            return;
        }
        fence(Release);
        bucket.write(tag, entry, self.age);
        version.store(even.wrapping_add(2), Release);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An entry whose every field follows from its key.
    fn entry_for(key: u128) -> Entry {
        let hash = Tag::new(key).hash();
        Entry {
            score: hash as i32,
            at_least: hash >> 32 & 1 == 0,
            at_most: hash >> 33 & 1 == 0,
            proven: hash >> 34 & 1 == 0,
            effort: (hash >> 40) as u8,
            hint: (hash >> 48) as u8,
        }
    }

    /// Narrow and wide keys, made of the same few words.
    fn key(number: u128) -> u128 {
        ((number % 3) << 64) | (number / 3)
    }

    #[test]
    fn growing_keeps_every_entry_and_stops_at_the_set_size() {
        let mut table = Table::new(4 * OPEN_SIZE).unwrap();
        table.open();
        let keys = || (0..50_000).map(key);
        keys().for_each(|key| table.put(Tag::new(key), entry_for(key), false));
        let contents = |table: &Table| Vec::from_iter(keys().map(|key| table.get(Tag::new(key))));
        let before = contents(&table);
        assert!(before.iter().flatten().count() > 10_000);
        while table.room() != u64::MAX {
            table.double();
        }
        assert_eq!(size_of_val(&table.buckets[..]), 4 * OPEN_SIZE);
        assert!(contents(&table) == before);
    }

    #[test]
    fn a_cheap_entry_gives_way_first_and_an_old_one_before_that() {
        let mut table = Table::new(MIN_TABLE_SIZE).unwrap();
        let put = |table: &Table, effort: u8| {
            table.put(
                Tag::new(effort.into()),
                Entry {
                    effort,
                    ..entry_for(0)
                },
                false,
            );
        };
        let kept = |table: &Table| {
            Vec::from_iter((0..10).filter(|&key| table.get(Tag::new(key)).is_some()))
        };
        [7, 3, 9, 8, 5]
            .into_iter()
            .for_each(|effort| put(&table, effort));
        assert_eq!(kept(&table), [5, 7, 8, 9]);
        table.age();
        [1, 2].into_iter().for_each(|effort| put(&table, effort));
        assert_eq!(kept(&table), [1, 2, 8, 9]);
    }

    #[test]
    fn threads_in_one_bucket_never_read_a_mixed_entry() {
        let table = Table::new(MIN_TABLE_SIZE).unwrap();
        let hammer = |stride: u128| {
            for key in (0..300_000).map(|step| key(step * stride % 7)) {
                match table.get(Tag::new(key)) {
                    Some(entry) => assert_eq!(entry, entry_for(key)),
                    None => table.put(Tag::new(key), entry_for(key), true),
                }
            }
        };
        std::thread::scope(|scope| {
            for stride in 1..4 {
                scope.spawn(move || hammer(stride));
            }
        });
    }
}
