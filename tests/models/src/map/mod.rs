//! Runs a script of operations on a `ScapegoatMap` and on a `BTreeMap`, and compares every result.
//!
//! The sizes of runs and pages follow the size of an entry, so a script on 4 KiB values splits
//! and merges pages within a few dozen keys.

mod keys;
use crate::ordered;
mod script;
pub mod searches;
pub mod summaries;

use std::collections::BTreeMap;
use std::ops::Bound::{self, Excluded, Included, Unbounded};

use regrow::map::{Entry, ScapegoatMap, UnorderedKeyError};

use keys::{BYTE_STRINGS, INTEGERS, TEXTS};
use ordered::Move;
pub use ordered::{Key, Stamped};
pub use script::{Op, Shape};
use script::{Series, Span, Step};

#[derive(Clone)]
struct Value<const PAD: usize>(u32, [u8; PAD]);

#[inline]
pub fn run(shape: Shape, script: &[Op]) {
    match shape {
        Shape::Huge => run_on::<Stamped, 4096>(700, script),
        Shape::HugeOwning => run_on::<Box<Stamped>, 4096>(200, script),
        Shape::Small => run_on::<Stamped, 0>(50_000, script),
        Shape::Integers => run_on::<i64, 1000>(INTEGERS.len() as u16, script),
        Shape::Texts => run_on::<String, 1000>(TEXTS.len() as u16, script),
        Shape::ByteStrings => run_on::<Vec<u8>, 0>(BYTE_STRINGS.len() as u16, script),
    }
}

/// Runs `script` with the ids below `ids`.
fn run_on<K: Key, const PAD: usize>(ids: u16, script: &[Op]) {
    let mut pair = Pair::<K, PAD>::new(ids, 0);
    for op in script {
        pair.apply(op);
        pair.check();
    }
}

/// An entry as the two maps are compared on it: id, stamp and value.
type Seen = (u16, u32, u32);

fn seen<K: Key, const PAD: usize>((key, value): (&K, &Value<PAD>)) -> Seen {
    expected((key, &value.0))
}

fn seen_mut<K: Key, const PAD: usize>((key, value): (&K, &mut Value<PAD>)) -> Seen {
    seen((key, value))
}

fn seen_owned<K: Key, const PAD: usize>((key, value): (K, Value<PAD>)) -> Seen {
    seen((&key, &value))
}

fn expected<K: Key>((key, value): (&K, &u32)) -> Seen {
    let (id, stamp) = key.parts();
    (id, stamp, *value)
}

fn expected_owned<K: Key>((key, value): (K, u32)) -> Seen {
    expected((&key, &value))
}

/// Takes `steps` from both ends of `ours`, then the rest by a fold, and compares with `all`.
fn check_walk<I>(mut ours: I, see: impl Fn(I::Item) -> Seen, all: &[Seen], steps: &[Step])
where
    I: DoubleEndedIterator + ExactSizeIterator,
{
    let mut theirs = all.iter().copied();
    for &(back, skip) in steps {
        assert_eq!(ours.len(), theirs.len());
        let skip = skip.map(|skip| usize::from(skip).pow(2) * all.len() / 100_000);
        let (got, want) = match (back, skip) {
            (false, None) => (ours.next(), theirs.next()),
            (true, None) => (ours.next_back(), theirs.next_back()),
            (false, Some(skip)) => (ours.nth(skip), theirs.nth(skip)),
            (true, Some(skip)) => (ours.nth_back(skip), theirs.nth_back(skip)),
        };
        assert_eq!(got.map(&see), want);
    }
    if steps[0].0 {
        ours.rev()
            .for_each(|item| assert_eq!(Some(see(item)), theirs.next_back()));
    } else {
        ours.for_each(|item| assert_eq!(Some(see(item)), theirs.next()));
    }
    assert_eq!(theirs.len(), 0);
}

struct Pair<K, const PAD: usize> {
    ours: ScapegoatMap<K, Value<PAD>>,
    model: BTreeMap<K, u32>,
    ids: u16,
    /// The source of stamps and values, all different.
    clock: u32,
}

impl<K: Key, const PAD: usize> Pair<K, PAD> {
    fn new(ids: u16, clock: u32) -> Self {
        let (ours, model) = (ScapegoatMap::new(), BTreeMap::new());
        Self {
            ours,
            model,
            ids,
            clock,
        }
    }

    /// Checks two maps that were cut from these, and makes a pair of them.
    fn beside(&self, ours: ScapegoatMap<K, Value<PAD>>, model: BTreeMap<K, u32>) -> Self {
        let other = Self {
            ours,
            model,
            ..*self
        };
        other.check();
        other
    }

    fn check(&self) {
        assert_eq!(self.ours.validate(), Ok(()));
        assert_eq!(self.ours.len(), self.model.len());
        assert!(
            self.ours
                .iter()
                .map(seen)
                .eq(self.model.iter().map(expected))
        );
        let ends = [self.ours.first_key_value(), self.ours.last_key_value()];
        let want = [self.model.first_key_value(), self.model.last_key_value()];
        assert_eq!(
            ends.map(|end| end.map(seen)),
            want.map(|end| end.map(expected))
        );
    }

    fn key(&self, id: u16) -> K {
        K::new(id % self.ids, self.clock)
    }

    fn keys(&self, series: Series) -> Vec<K> {
        let ids = series.ids(self.ids).into_iter();
        ids.map(|id| self.key(id)).collect()
    }

    fn value(&mut self) -> Value<PAD> {
        self.clock += 1;
        Value(self.clock, [0; PAD])
    }

    /// The span as a range that `BTreeMap` accepts.
    fn range(&self, span: Span) -> (Bound<K>, Bound<K>) {
        match (span.0.map(|id| self.key(id)), span.1.map(|id| self.key(id))) {
            (Excluded(a), Excluded(b)) if a == b => (Included(a), Excluded(b)),
            (Included(a) | Excluded(a), Included(b) | Excluded(b)) if a > b => {
                self.range(Span(span.1, span.0))
            }
            range => range,
        }
    }

    fn entries(&self) -> Vec<Seen> {
        self.model.iter().map(expected).collect()
    }

    fn apply(&mut self, op: &Op) {
        match *op {
            Op::Insert(series) => self.insert(series),
            Op::InsertByEntry(series) => {
                for key in self.keys(series) {
                    let value = self.value();
                    self.model.insert(key.clone(), value.0);
                    let entry = self.ours.entry(key.clone()).insert_entry(value);
                    let want = self.model.get_key_value(&key).map(expected);
                    assert_eq!(Some(seen((entry.key(), entry.get()))), want);
                }
            }
            Op::Remove(series) => {
                for key in self.keys(series) {
                    let want = self.model.remove_entry(&key).map(expected_owned);
                    assert_eq!(self.ours.remove_entry(&key).map(seen_owned), want);
                }
            }
            Op::RemoveByEntry(series) => {
                for key in self.keys(series) {
                    let want = self.model.remove_entry(&key).map(expected_owned);
                    match self.ours.entry(key) {
                        Entry::Occupied(entry) => {
                            assert_eq!(Some(seen_owned(entry.remove_entry())), want);
                        }
                        Entry::Vacant(_) => assert_eq!(None, want),
                    }
                }
            }
            Op::RemoveIndex(series) => {
                for key in self.keys(series).into_iter().take(20) {
                    let index = usize::from(key.parts().0) % (self.model.len() + 1);
                    let key = self.model.keys().nth(index).cloned();
                    let want = key.and_then(|key| self.model.remove_entry(&key));
                    let got = self.ours.remove_index(index);
                    assert_eq!(got.map(seen_owned), want.map(expected_owned));
                }
            }
            Op::Pop {
                last,
                by_entry,
                count,
            } => {
                for _ in 0..count % self.ids / 2 {
                    self.pop(last, by_entry);
                }
            }
            Op::Look(series) => self.look(&self.keys(series)),
            Op::Range(span, steps) => {
                let range = self.range(span);
                let all: Vec<Seen> = self.model.range(range.clone()).map(expected).collect();
                assert_eq!(self.ours.range_count(range.clone()), all.len());
                check_walk(self.ours.range(range.clone()), seen, &all, &steps);
                check_walk(self.ours.range_mut(range.clone()), seen_mut, &all, &steps);
                // All the references are alive at once.
                let lent: Vec<_> = self.ours.range_mut(range.clone()).collect();
                lent.into_iter().for_each(|(_, value)| value.0 ^= 1);
                self.model
                    .range_mut(range)
                    .for_each(|(_, value)| *value ^= 1);
            }
            Op::IndexRange(span, steps) => {
                let index = |id| usize::from(id) % (self.model.len() + 3);
                let range = (span.0.map(index), span.1.map(index));
                let inside = |(index, _): &_| std::ops::RangeBounds::contains(&range, index);
                let all = self.entries().into_iter().enumerate().filter(inside);
                let all: Vec<Seen> = all.map(|(_, entry)| entry).collect();
                check_walk(self.ours.index_range(range), seen, &all, &steps);
                check_walk(self.ours.index_range_mut(range), seen_mut, &all, &steps);
            }
            Op::IntoIter(steps) => {
                let all = self.entries();
                check_walk(self.ours.iter(), seen, &all, &steps);
                check_walk(self.ours.iter_mut(), seen_mut, &all, &steps);
                check_walk(self.ours.clone().into_iter(), seen_owned, &all, &steps);
            }
            Op::Cursor {
                bound,
                upper,
                moves,
            } => self.cursor(bound, upper, &moves),
            Op::ExtractIf {
                span,
                keep_one_in,
                limit,
            } => {
                // Unlike `range`, `extract_if` takes bounds that are the wrong way round.
                let range = (span.0.map(|id| self.key(id)), span.1.map(|id| self.key(id)));
                let pick = |key: &K, value: &mut u32| {
                    *value ^= 1;
                    !key.parts()
                        .0
                        .is_multiple_of(u16::from(keep_one_in % 16) + 2)
                };
                let limit = usize::from(limit % self.ids);
                let want = self.model.extract_if(range.clone(), pick).take(limit);
                let got = self
                    .ours
                    .extract_if(range, |key, value| pick(key, &mut value.0));
                assert!(got.take(limit).map(seen_owned).eq(want.map(expected_owned)));
            }
            Op::Retain {
                drop_one_in,
                invert,
            } => {
                let keep = |key: &K| {
                    !key.parts()
                        .0
                        .is_multiple_of(u16::from(drop_one_in % 16) + 1)
                };
                // Each value shows that it was visited once.
                let visit = |key: &K, value: &mut u32| {
                    *value ^= 1;
                    keep(key) != invert
                };
                self.ours.retain(|key, value| visit(key, &mut value.0));
                self.model.retain(visit);
            }
            Op::Split { at, swap, rejoin } => {
                let key = self.key(at);
                let halves = (self.ours.split_off(&key), self.model.split_off(&key));
                let mut other = self.beside(halves.0, halves.1);
                self.check();
                if swap {
                    std::mem::swap(self, &mut other);
                }
                if rejoin {
                    self.append(other);
                }
            }
            Op::RemoveRange(span) => {
                let range = self.range(span);
                let ours = self.ours.remove_range(range.clone());
                let model = self.model.extract_if(range, |_, _| true).collect();
                self.beside(ours, model);
            }
            Op::Append { series, to_it } => {
                let mut other = Self::new(self.ids, self.clock);
                other.insert(series);
                self.clock = other.clock;
                if to_it {
                    std::mem::swap(self, &mut other);
                }
                self.append(other);
            }
            Op::Clone => self.ours = self.ours.clone(),
            Op::Rebuild => {
                let entries = std::mem::take(&mut self.ours);
                self.ours = ScapegoatMap::from_sorted_iter(entries).unwrap();
            }
        }
    }

    fn insert(&mut self, series: Series) {
        for key in self.keys(series) {
            let value = self.value();
            let want = self.model.insert(key.clone(), value.0);
            assert_eq!(self.ours.insert(key, value).map(|old| old.0), want);
        }
    }

    fn append(&mut self, mut other: Self) {
        self.ours.append(&mut other.ours);
        self.model.append(&mut other.model);
        other.check();
    }

    fn pop(&mut self, last: bool, by_entry: bool) {
        let got = match (last, by_entry) {
            (false, false) => self.ours.pop_first(),
            (true, false) => self.ours.pop_last(),
            (false, true) => self.ours.first_entry().map(|entry| entry.remove_entry()),
            (true, true) => self.ours.last_entry().map(|entry| entry.remove_entry()),
        };
        let want = if last {
            self.model.pop_last()
        } else {
            self.model.pop_first()
        };
        assert_eq!(got.map(seen_owned), want.map(expected_owned));
    }

    fn look(&mut self, keys: &[K]) {
        let all = self.entries();
        let batch = self
            .ours
            .get_batch(keys)
            .map(|value| value.map(|value| value.0));
        assert_eq!(batch.len(), keys.len());
        assert!(batch.eq(keys.iter().map(|key| self.model.get(key).copied())));
        for key in keys.iter().take(2000) {
            let (id, _) = key.parts();
            let below = all.partition_point(|entry| entry.0 < id);
            let want = self.model.get_key_value(key).map(expected);
            let through = below + usize::from(want.is_some());
            let at = |index: usize| all.get(index).copied();
            let map = &mut self.ours;
            assert_eq!(map.get_key_value(key).map(seen), want);
            assert_eq!(
                map.get_mut(key).map(|value| value.0),
                want.map(|entry| entry.2)
            );
            assert_eq!(map.contains_key(key), want.is_some());
            assert_eq!(map.rank(key), below);
            assert_eq!(map.index_of(key), want.map(|_| below));
            assert_eq!(map.select(below).map(seen), at(below));
            assert_eq!(map.select_mut(below).map(seen_mut), at(below));
            assert_eq!(map.predecessor(key).map(seen), at(below.wrapping_sub(1)));
            assert_eq!(map.floor(key).map(seen), at(through.wrapping_sub(1)));
            assert_eq!(map.ceiling(key).map(seen), at(below));
            assert_eq!(map.successor(key).map(seen), at(through));
        }
    }

    /// The model of a cursor is an index into a sorted vector.
    fn cursor(&mut self, bound: Bound<u16>, upper: bool, moves: &[(Move, u8)]) {
        let mut all = self.entries();
        let value = self.value();
        let bound = bound.map(|id| self.key(id));
        let (mut index, mut cursor) = if upper {
            let index = self.model.range((Unbounded, bound.as_ref())).count();
            (index, self.ours.upper_bound_mut(bound.as_ref()))
        } else {
            let index = all.len() - self.model.range((bound.as_ref(), Unbounded)).count();
            (index, self.ours.lower_bound_mut(bound.as_ref()))
        };
        let repeated = |&(step, times): &(Move, u8)| std::iter::repeat_n(step, (times % 80).into());
        for step in moves.iter().flat_map(repeated) {
            let (prev, next) = (all[..index].last().copied(), all.get(index).copied());
            assert_eq!(cursor.index(), index);
            assert_eq!(cursor.peek_prev().map(seen_mut), prev);
            assert_eq!(cursor.peek_next().map(seen_mut), next);
            assert_eq!(cursor.as_cursor().prev().map(seen), prev);
            assert_eq!(cursor.as_cursor().next().map(seen), next);
            match step {
                Move::Next => {
                    assert_eq!(cursor.next().map(seen_mut), next);
                    index += usize::from(next.is_some());
                }
                Move::Prev => {
                    assert_eq!(cursor.prev().map(seen_mut), prev);
                    index -= usize::from(prev.is_some());
                }
                Move::RemoveNext => {
                    assert_eq!(cursor.remove_next().map(seen_owned), next);
                    next.map(|_| all.remove(index));
                }
                Move::RemovePrev => {
                    assert_eq!(cursor.remove_prev().map(seen_owned), prev);
                    index -= usize::from(prev.is_some());
                    prev.map(|_| all.remove(index));
                }
                Move::Insert(after, distance) => {
                    let id = prev.map_or(0, |prev| prev.0) + u16::from(distance % 4);
                    let key = K::new(id % self.ids, value.0);
                    let new = seen((&key, &value));
                    let want = match (prev, next) {
                        (Some(prev), _) if prev.0 >= new.0 => Err(UnorderedKeyError::TooSmall),
                        (_, Some(next)) if next.0 <= new.0 => Err(UnorderedKeyError::TooLarge),
                        _ => Ok(()),
                    };
                    let got = match after {
                        true => cursor.insert_after(key, value.clone()),
                        false => cursor.insert_before(key, value.clone()),
                    };
                    assert_eq!(got, want);
                    if want.is_ok() {
                        all.insert(index, new);
                        index += usize::from(!after);
                    }
                }
            }
        }
        let entry = |(id, stamp, value)| (K::new(id, stamp), value);
        self.model = all.into_iter().map(entry).collect();
    }
}
