//! Runs a script on two `ScapegoatSet`s and two `BTreeSet`s, and compares every result.
//!
//! Edits go to the first set of the two. The second is the other operand.

use crate::ordered;

use std::collections::BTreeSet;
use std::mem;
use std::ops::Bound::{self, Excluded, Included, Unbounded};
use std::ops::RangeBounds;

use arbitrary::Arbitrary;
use regrow::set::{ScapegoatSet, UnorderedKeyError};

use ordered::{Key, Move, Stamped};

trait Value: Key {
    /// The number of ids in use.
    const IDS: u16;
}

/// So large that a hundred fill several pages.
type Padded = Stamped<4096>;

impl Value for Padded {
    const IDS: u16 = 300;
}

impl Value for u16 {
    const IDS: u16 = 50_000;
}

impl Value for Box<str> {
    const IDS: u16 = 600;
}

impl Key for u16 {
    fn new(id: u16, _: u32) -> Self {
        id
    }

    fn parts(&self) -> (u16, u32) {
        (*self, 0)
    }
}

impl Key for Box<str> {
    fn new(id: u16, _: u32) -> Self {
        format!("{id:010}").into()
    }

    fn parts(&self) -> (u16, u32) {
        (self.parse().unwrap(), 0)
    }
}

/// The kind of values that a script runs on.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub enum Shape {
    Padded,
    Integer,
    Text,
}

/// Ids from `start` in steps of `stride`, which wrap around.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub struct Series {
    start: u16,
    stride: Option<i8>,
    count: u16,
}

type Span = (Bound<u16>, Bound<u16>);

/// Skips to take from the front, or from the back if negative.
type Skips = [i8; 6];

#[derive(Arbitrary, Clone, Debug)]
pub enum Op {
    Insert(Series),
    Replace(Series),
    Extend(Series),
    Collect(Series),
    Remove(Series),
    Take(Series),
    RemoveIndex(u16),
    Pop(i8),
    Look(Series),
    Iterate(Span, Skips),
    Cursor(Bound<u16>, [Move; 12]),
    ExtractIf(Span, u8),
    Retain(u8),
    /// These three set the second set, to a part of the first or to all of it.
    SplitOff(u16),
    RemoveRange(Span),
    Copy,
    Append,
    Swap,
    Clear,
}

#[inline]
pub fn run(shape: Shape, script: &[Op]) {
    match shape {
        Shape::Padded => run_on::<Padded>(script),
        Shape::Integer => run_on::<u16>(script),
        Shape::Text => run_on::<Box<str>>(script),
    }
}

fn run_on<T: Value>(script: &[Op]) {
    let (mut first, mut second) = (Pair::<T>::new(), Pair::new());
    for (stamp, op) in (0..).zip(script) {
        first.apply(op, stamp, &mut second);
        first.check();
        second.check();
        first.combine(&second);
    }
}

/// Asserts that two sequences, or options, hold the very same values.
#[track_caller]
fn same<'a, T: Value + 'a>(
    got: impl IntoIterator<Item = &'a T>,
    want: impl IntoIterator<Item = &'a T>,
) {
    let got = Vec::from_iter(got.into_iter().map(T::parts));
    assert_eq!(got, Vec::from_iter(want.into_iter().map(T::parts)));
}

/// Checks the values of a lazy operation, its size hints on the way, and the set made of it.
fn check_operation<'a, T: Value + 'a>(
    mut lazy: impl Iterator<Item = &'a T> + Clone,
    made: ScapegoatSet<T>,
    want: impl Iterator<Item = &'a T>,
) {
    let want = Vec::from_iter(want);
    assert_eq!(made.validate(), Ok(()));
    same(&made, want.iter().copied());
    same(lazy.clone().min(), want.first().copied());
    for taken in 0..want.len() + 2 {
        let (least, most) = lazy.size_hint();
        assert!((least..=most.unwrap()).contains(&want.len().saturating_sub(taken)));
        if taken == want.len() / 2 {
            same(lazy.clone(), want[taken..].iter().copied());
        }
        let next = want.get(taken).map(|value| value.parts());
        assert_eq!(lazy.next().map(T::parts), next);
    }
}

/// Takes `skips` from both ends of each iterator, and then folds the rest.
fn check_walk<'a, T: Value + 'a, I: DoubleEndedIterator + ExactSizeIterator>(
    mut ours: I,
    parts: fn(I::Item) -> (u16, u32),
    want: impl Iterator<Item = &'a T>,
    skips: Skips,
) {
    let mut want = Vec::from_iter(want.map(T::parts)).into_iter();
    for skip in skips {
        assert_eq!(ours.len(), want.len());
        let far = usize::from(skip.unsigned_abs()) * want.len() / 300;
        let (got, want) = match (skip < 0, skip % 2 == 0) {
            (false, true) => (ours.next(), want.next()),
            (true, true) => (ours.next_back(), want.next_back()),
            (false, false) => (ours.nth(far), want.nth(far)),
            (true, false) => (ours.nth_back(far), want.nth_back(far)),
        };
        assert_eq!(got.map(parts), want);
    }
    match skips[0] < 0 {
        true => (ours.rev()).for_each(|item| assert_eq!(Some(parts(item)), want.next_back())),
        false => ours.for_each(|item| assert_eq!(Some(parts(item)), want.next())),
    }
    assert_eq!(want.len(), 0);
}

impl Series {
    fn values<T: Value>(self, stamp: u32) -> impl Iterator<Item = T> {
        // Short series are as likely as long ones.
        let count = (self.count % T::IDS) >> (self.count % 4 * 3);
        (0..=i32::from(count)).map(move |step| {
            let id = i32::from(self.start) + step * i32::from(self.stride.unwrap_or(1));
            T::new(id.rem_euclid(T::IDS.into()) as u16, stamp)
        })
    }
}

/// The span as a range that `BTreeSet` accepts.
fn bounds<T: Value>((start, end): Span) -> (Bound<T>, Bound<T>) {
    let value = |id| T::new(id % T::IDS, 0);
    match (start.map(value), end.map(value)) {
        (Excluded(a), Excluded(b)) if a == b => (Included(a), Excluded(b)),
        (Included(a) | Excluded(a), Included(b) | Excluded(b)) if a > b => bounds((end, start)),
        range => range,
    }
}

struct Pair<T> {
    ours: ScapegoatSet<T>,
    model: BTreeSet<T>,
}

impl<T: Value> Pair<T> {
    fn new() -> Self {
        let (ours, model) = Default::default();
        Self { ours, model }
    }

    fn check(&self) {
        let Self { ours, model } = self;
        assert_eq!(ours.validate(), Ok(()));
        assert_eq!(ours.len(), model.len());
        assert_eq!(ours.is_empty(), model.is_empty());
        same(ours, model);
        same(ours.first(), model.first());
        same(ours.last(), model.last());
    }

    fn combine(&self, other: &Self) {
        let (a, b, x, y) = (&self.ours, &other.ours, &self.model, &other.model);
        check_operation(a.union(b), a | b, x.union(y));
        check_operation(a.difference(b), a - b, x.difference(y));
        check_operation(a.symmetric_difference(b), a ^ b, x.symmetric_difference(y));
        // `BTreeSet` takes these from either set, depending on their sizes.
        let shared = x.iter().filter(|value| y.contains(value));
        check_operation(a.intersection(b), a & b, shared);
        assert_eq!(
            [a.is_disjoint(b), a.is_subset(b), a.is_superset(b), a == b],
            [x.is_disjoint(y), x.is_subset(y), x.is_superset(y), x == y]
        );
        assert_eq!((a.cmp(b), a.partial_cmp(b)), (x.cmp(y), x.partial_cmp(y)));
    }

    fn apply(&mut self, op: &Op, stamp: u32, second: &mut Self) {
        let Self { ours, model } = self;
        let multiple =
            |of: u8| move |value: &T| value.parts().0.is_multiple_of(u16::from(of % 40) + 1);
        match *op {
            Op::Insert(series) => series.values(stamp).for_each(|value: T| {
                assert_eq!(ours.insert(value.clone()), model.insert(value));
            }),
            Op::Replace(series) => series.values(stamp).for_each(|value: T| {
                same(&ours.replace(value.clone()), &model.replace(value));
            }),
            Op::Extend(series) => {
                ours.extend(series.values::<T>(stamp));
                model.extend(series.values::<T>(stamp));
            }
            Op::Collect(series) => {
                *ours = series.values(stamp).collect();
                *model = series.values(stamp).collect();
            }
            Op::Remove(series) => series.values(stamp).for_each(|value: T| {
                assert_eq!(ours.remove(&value), model.remove(&value));
            }),
            Op::Take(series) => series.values(stamp).for_each(|value: T| {
                same(&ours.take(&value), &model.take(&value));
            }),
            Op::RemoveIndex(index) => {
                let index = usize::from(index) % (model.len() + 1);
                let want = model.iter().nth(index).cloned();
                same(&ours.remove_index(index), &want);
                want.map(|value| model.remove(&value));
            }
            Op::Pop(count) => {
                (0..count).for_each(|_| same(&ours.pop_first(), &model.pop_first()));
                (count..0).for_each(|_| same(&ours.pop_last(), &model.pop_last()));
            }
            Op::Look(series) => self.look(&Vec::from_iter(series.values(stamp).take(500))),
            Op::Iterate(span, skips) => self.iterate(span, skips),
            Op::Cursor(bound, moves) => self.cursor(bound, &moves, stamp),
            Op::ExtractIf(span, step) => {
                let (range, limit) = (bounds::<T>(span), usize::from(step));
                let got = ours.extract_if(range.clone(), multiple(step)).take(limit);
                let want = model.extract_if(range, multiple(step)).take(limit);
                same(&Vec::from_iter(got), &Vec::from_iter(want));
            }
            Op::Retain(step) => {
                ours.retain(multiple(step));
                model.retain(multiple(step));
            }
            Op::SplitOff(id) => {
                let value = T::new(id % T::IDS, stamp);
                (second.ours, second.model) = (ours.split_off(&value), model.split_off(&value));
            }
            Op::RemoveRange(span) => {
                second.ours = ours.remove_range(bounds::<T>(span));
                second.model = model.extract_if(bounds::<T>(span), |_| true).collect();
            }
            Op::Copy => {
                second.ours = ScapegoatSet::from_sorted_iter(ours.clone()).unwrap();
                second.model = model.clone();
            }
            Op::Append => {
                ours.append(&mut second.ours);
                model.append(&mut second.model);
            }
            Op::Swap => mem::swap(self, second),
            Op::Clear => {
                ours.clear();
                model.clear();
            }
        }
    }

    fn look(&self, values: &[T]) {
        let Self { ours, model } = self;
        let all = Vec::from_iter(model);
        let batch = ours.get_batch(values);
        assert_eq!(batch.len(), values.len());
        for (value, found) in values.iter().zip(batch) {
            let (want, below) = (model.get(value), all.partition_point(|v| *v < value));
            same(found, want);
            same(ours.get(value), want);
            assert_eq!(ours.contains(value), want.is_some());
            assert_eq!(ours.rank(value), below);
            assert_eq!(ours.index_of(value), want.map(|_| below));
            same(ours.select(below), all.get(below).copied());
            same(ours.predecessor(value), model.range(..value).next_back());
            same(ours.floor(value), model.range(..=value).next_back());
            same(ours.ceiling(value), model.range(value..).next());
            let above = model.range((Excluded(value), Unbounded)).next();
            same(ours.successor(value), above);
        }
    }

    fn iterate(&self, span: Span, skips: Skips) {
        let Self { ours, model } = self;
        check_walk(ours.iter(), T::parts, model.iter(), skips);
        check_walk(ours.clone().into_iter(), |v| v.parts(), model.iter(), skips);

        let want = model.range(bounds::<T>(span));
        assert_eq!(ours.range_count(bounds::<T>(span)), want.clone().count());
        check_walk(ours.range(bounds::<T>(span)), T::parts, want, skips);

        let index = |id| usize::from(id) % (model.len() + 3);
        let indices = (span.0.map(index), span.1.map(index));
        let want = (0..).zip(model).filter(|(at, _)| indices.contains(at));
        let want = want.map(|(_, value)| value);
        check_walk(ours.index_range(indices), T::parts, want, skips);
    }

    /// The model of a cursor is the values before it, and those after it in reverse.
    fn cursor(&mut self, bound: Bound<u16>, moves: &[Move], stamp: u32) {
        let Self { ours, model } = self;
        let bound = bound.map(|id| T::new(id % T::IDS, stamp));
        let bound = bound.as_ref();
        let end = model.range((Unbounded, bound)).count();
        assert_eq!(ours.upper_bound(bound).index(), end);
        assert_eq!(ours.upper_bound_mut(bound).index(), end);
        assert_eq!(ours.cursor_at(end).index(), end);
        assert_eq!(ours.cursor_at_mut(end).index(), end);

        let mut after = Vec::from_iter(model.range((bound, Unbounded)).rev().cloned());
        let mut before = Vec::from_iter(model.iter().take(model.len() - after.len()).cloned());
        assert_eq!(ours.lower_bound(bound).index(), before.len());
        let mut cursor = ours.lower_bound_mut(bound);
        for &step in moves {
            assert_eq!(cursor.index(), before.len());
            same(cursor.peek_prev(), before.last());
            same(cursor.peek_next(), after.last());
            same(cursor.as_cursor().prev(), before.last());
            same(cursor.as_cursor().clone().next(), after.last());
            match step {
                Move::Next => {
                    same(cursor.next(), after.last());
                    before.extend(after.pop());
                }
                Move::Prev => {
                    same(cursor.prev(), before.last());
                    after.extend(before.pop());
                }
                Move::RemoveNext => same(&cursor.remove_next(), &after.pop()),
                Move::RemovePrev => same(&cursor.remove_prev(), &before.pop()),
                Move::Insert(is_after, distance) => {
                    let id = before.last().map_or(0, |value| value.parts().0);
                    let value = T::new((id + u16::from(distance % 4)) % T::IDS, stamp);
                    let want = match (before.last(), after.last()) {
                        (Some(prev), _) if *prev >= value => Err(UnorderedKeyError::TooSmall),
                        (_, Some(next)) if *next <= value => Err(UnorderedKeyError::TooLarge),
                        _ => Ok(()),
                    };
                    let (got, side) = match is_after {
                        false => (cursor.insert_before(value.clone()), &mut before),
                        true => (cursor.insert_after(value.clone()), &mut after),
                    };
                    assert_eq!(got, want);
                    side.extend(want.map(|()| value));
                }
            }
        }
        *model = before.into_iter().chain(after).collect();
    }
}
