//! The transposition table: what is known about positions, by key.
//!
//! Keys are stored and compared in full, so an entry is always a fact about the position that
//! asks for it.
//!
//! A table starts at a few pages, which is all that a tiny game needs. It opens to a size that suits
//! the processor's cache, and grows towards its set size only when one call fills it.

mod bucket;
mod tag;

use alloc::vec::Vec;

pub(crate) use bucket::{Entry, NO_HINT};
pub(crate) use tag::Tag;

use crate::game::solver::tuning::{OPEN_SIZE, SEED_SIZE};
use crate::game::solver::{SetupError, prefetch};
use bucket::{Bucket, LAST_AGE, WAYS};

/// The smallest table, in bytes.
pub const MIN_TABLE_SIZE: usize = size_of::<Bucket>();
/// The largest table, in bytes: 256 GiB, or 1 GiB where addresses have 32 bits.
pub const MAX_TABLE_SIZE: usize = 1 << if usize::BITS < 64 { 30 } else { 38 };

/// Aligned so that two threads' caches share no line.
#[repr(align(64))]
pub(crate) struct Table {
    /// A power of two of them, with room reserved for `max_buckets`.
    buckets: Vec<Bucket>,
    max_buckets: usize,
    /// Counts calls, from 1 to [`LAST_AGE`] and round again.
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
        self.age = self.age % LAST_AGE + 1;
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
            for (tag, entry, age) in old.contents() {
                self.bucket(tag).put(tag, entry, age, false);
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
        prefetch(&self.buckets, self.index(tag));
    }

    #[inline(always)]
    pub(crate) fn get(&self, tag: Tag) -> Option<Entry> {
        self.bucket(tag).get(tag)
    }

    /// Stores `entry`. `shared` says whether other threads are using the table.
    #[inline(always)]
    pub(crate) fn put(&self, tag: Tag, entry: Entry, shared: bool) {
        self.bucket(tag).put(tag, entry, self.age, shared);
    }

    /// Drops the entries that rest on no guess, in O(size).
    pub(crate) fn forget_proofs(&mut self) {
        self.buckets.iter_mut().for_each(Bucket::forget_proofs);
    }
}

#[cfg(all(test, not(loom)))]
mod tests {
    use super::*;

    /// An entry whose every field follows from its key.
    fn entry_for(key: u128) -> Entry {
        let hash = Tag::new(key).hash();
        let bit = |place: u32| hash >> place & 1 == 0;
        Entry {
            grains: i64::from(hash as i32 >> if bit(56) { 0 } else { 12 }) * 256,
            distance: if bit(57) { 0 } else { (hash >> 44) as u32 },
            at_least: bit(32),
            at_most: bit(33) || !bit(32),
            proven: bit(34),
            full_width: bit(35),
            effort: (hash >> 40) as u8,
            hint: (hash >> 48) as u8,
        }
    }

    /// Narrow and wide keys, made of the same few words.
    fn key(number: u128) -> u128 {
        ((number % 3) << 64) | (number / 3)
    }

    #[test]
    fn an_entry_of_either_width_replaces_one_of_the_other() {
        let table = Table::new(MIN_TABLE_SIZE).unwrap();
        for (number, tag) in (0..3000).map(|number| (number, Tag::new(key(3 + number / 5 % 9)))) {
            let entry = Entry {
                hint: 0,
                ..entry_for(number)
            };
            table.put(tag, entry, false);
            assert!(table.get(tag).is_none_or(|found| found == entry));
            assert!(
                table.buckets[0]
                    .contents()
                    .any(|(at, found, _)| (at, found) == (tag, entry))
            );
        }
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
                    grains: 0,
                    distance: 0,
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
