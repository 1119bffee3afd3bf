//! A map with a summary, against folds over a `BTreeMap`.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use regrow::ScapegoatMap;
use regrow::scapegoat::EntrySummary;

thread_local!(static CALLS_UNTIL_PANIC: Cell<Option<u8>> = const { Cell::new(None) });

/// A hash that tells every order of entries apart, their count, and their greatest value.
///
/// The count is boxed, so that a summary that is leaked or dropped twice shows under a sanitizer.
#[derive(Clone, Debug, PartialEq)]
struct Digest {
    hash: u64,
    scale: u64,
    count: Box<usize>,
    greatest: u8,
}

impl EntrySummary<u32, u8> for Digest {
    fn empty() -> Self {
        Self {
            hash: 0,
            scale: 1,
            count: Box::new(0),
            greatest: 0,
        }
    }

    fn of(key: &u32, value: &u8) -> Self {
        let hash = u64::from(*key) << 8 | u64::from(*value);
        Self {
            hash,
            scale: 0x9e37_79b9_7f4a_7c15,
            count: Box::new(1),
            greatest: *value,
        }
    }

    fn combine(&self, next: &Self) -> Self {
        match CALLS_UNTIL_PANIC.take() {
            Some(0) => resume_unwind(Box::new(())),
            calls => CALLS_UNTIL_PANIC.set(calls.map(|calls| calls - 1)),
        }
        Self {
            hash: self.hash.wrapping_mul(next.scale).wrapping_add(next.hash),
            scale: self.scale.wrapping_mul(next.scale),
            count: Box::new(*self.count + *next.count),
            greatest: self.greatest.max(next.greatest),
        }
    }
}

fn digest<'a>(entries: impl Iterator<Item = (&'a u32, &'a u8)>) -> Digest {
    entries.fold(Digest::empty(), |sum, (key, value)| {
        sum.combine(&Digest::of(key, value))
    })
}

/// Keys are given as fractions of the key space, in 65,536ths.
#[derive(arbitrary::Arbitrary, Clone, Debug)]
pub enum Step {
    Insert {
        from: u16,
        count: u8,
        value: u8,
    },
    Remove {
        from: u16,
        count: u8,
    },
    Update(u16, u8),
    Pop {
        first: u8,
        last: u8,
    },
    RemoveIndex(u16),
    Retain(u8),
    /// Removes a range, and perhaps appends it again.
    Cut(u16, u16, bool),
    SplitAndJoin(u16, bool),
    Clone,
    /// An insert whose summary panics after so many calls.
    Panic(u16, u8),
    Read(u16, u16),
}

/// Runs `script` on a map that starts with half of `keys` keys.
#[inline]
pub fn run(keys: u32, script: &[Step]) {
    let key = |fraction: u16| ((u64::from(fraction) * u64::from(keys)) >> 16) as u32;
    let mut model: BTreeMap<_, _> = (0..keys)
        .step_by(2)
        .map(|key| (key, (key % 199) as u8))
        .collect();
    let mut map = ScapegoatMap::from(model.clone()).summarized::<Digest>();
    for step in script {
        match *step {
            Step::Insert { from, count, value } => {
                for key in (key(from)..).take(count.into()) {
                    assert_eq!(map.insert(key, value), model.insert(key, value));
                }
            }
            Step::Remove { from, count } => {
                for key in (key(from)..).take(count.into()) {
                    assert_eq!(map.remove(&key), model.remove(&key));
                }
            }
            Step::Update(at, new) => {
                let change = |value: &mut u8| std::mem::replace(value, new);
                assert_eq!(
                    map.update(&key(at), change),
                    model.get_mut(&key(at)).map(change)
                );
            }
            Step::Pop { first, last } => {
                (0..first).for_each(|_| assert_eq!(map.pop_first(), model.pop_first()));
                (0..last).for_each(|_| assert_eq!(map.pop_last(), model.pop_last()));
            }
            Step::RemoveIndex(index) => {
                let index = key(index) as usize / 2;
                let key = model.keys().nth(index).copied();
                assert_eq!(
                    map.remove_index(index),
                    key.and_then(|key| model.remove_entry(&key))
                );
            }
            Step::Retain(period) => {
                let keep = |key: &u32, value: &mut u8| {
                    *value ^= 1;
                    !key.is_multiple_of(3 + 16 * u32::from(period))
                };
                map.retain(keep);
                model.retain(keep);
            }
            Step::Cut(a, b, paste) => {
                let range = key(a.min(b))..key(a.max(b));
                let mut cut = map.remove_range(range.clone());
                assert_eq!(cut.summary(), digest(model.range(range.clone())));
                match paste {
                    true => map.append(&mut cut),
                    false => model.retain(|key, _| !range.contains(key)),
                }
            }
            Step::SplitAndJoin(at, backwards) => {
                let mut high = map.split_off(&key(at));
                assert_eq!(high.summary(), digest(model.range(key(at)..)));
                assert_eq!(map.summary(), digest(model.range(..key(at))));
                if backwards {
                    std::mem::swap(&mut map, &mut high);
                }
                map.append(&mut high);
            }
            Step::Clone => map = map.clone(),
            Step::Panic(at, calls) => {
                CALLS_UNTIL_PANIC.set(Some(calls));
                drop(catch_unwind(AssertUnwindSafe(|| {
                    map.insert(key(at), calls)
                })));
                CALLS_UNTIL_PANIC.set(None);
                model.insert(key(at), calls);
                read(&map, &model, key(at / 2), key(at) + 1);
            }
            Step::Read(a, b) => read(&map, &model, key(a.min(b)), key(a.max(b))),
        }
        assert_eq!(map.validate(), Ok(()));
        assert_eq!(map.summary(), digest(model.iter()));
    }
    assert!(map.iter().eq(&model));
}

fn read(map: &ScapegoatMap<u32, u8, Digest>, model: &BTreeMap<u32, u8>, low: u32, high: u32) {
    assert_eq!(map.fold(low..high), digest(model.range(low..high)));
    let count = low as usize / 2;
    let sought = model
        .iter()
        .nth(count)
        .map(|entry| (entry, digest(model.iter().take(count))));
    assert_eq!(map.seek(|sum| *sum.count > count), sought);
    let after = || digest(model.iter().skip(model.len() - count));
    let sought = model.iter().nth_back(count).map(|entry| (entry, after()));
    assert_eq!(map.seek_back(|sum| *sum.count > count), sought);
    let least = 190 + (high % 20) as u8;
    let matches = model.iter().filter(|entry| *entry.1 >= least);
    assert!(map.matching(|sum| sum.greatest >= least).eq(matches));
    assert_eq!(
        map.partition_point(|&key| key < high),
        model.range(..high).count()
    );
    let locate = |key: &u32| (*key >= high).cmp(&(*key < low));
    assert!(map.range_by(locate).eq(model.range(low..high)));
}
