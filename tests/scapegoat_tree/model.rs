//! A `ScapegoatTree` beside a `Vec` of ids and values. The fuzz target shares it.

use std::cell::Cell;
use std::cmp::Ordering;
use std::fmt::Debug;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use arbitrary::Arbitrary;
use regrow::scapegoat::{Alpha, Summary};
use regrow::{NodeId, ScapegoatTree};

thread_local!(static FUSE: Cell<Option<u8>> = const { Cell::new(None) });

/// The payload of a planned panic.
struct Blown;

/// Panics when the fuse has burnt down, and from then on. It skips the hook, which aborts a fuzzer.
fn burn() {
    match FUSE.get() {
        Some(0) => resume_unwind(Box::new(Blown)),
        left => FUSE.set(left.map(|calls| calls - 1)),
    }
}

/// Ordered by `key` alone, so that `serial` shows the order among equals.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Value {
    key: u8,
    serial: u32,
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
    fn parts(&self) -> (u8, u32) {
        (self.key, self.serial)
    }

    fn probe(key: u8) -> Self {
        Self { key, serial: 0 }
    }
}

/// A length and a polynomial hash, which changes with the order of the values.
#[derive(Clone, Debug, PartialEq)]
struct Digest {
    len: usize,
    hash: u64,
}

impl Summary<Value> for Digest {
    fn empty() -> Self {
        Self { len: 0, hash: 0 }
    }

    fn of(value: &Value) -> Self {
        let hash = u64::from(value.serial) << 8 | u64::from(value.key);
        Self { len: 1, hash }
    }

    fn combine(&self, next: &Self) -> Self {
        burn();
        let shifted = self
            .hash
            .wrapping_mul(0x0100_0193_u64.wrapping_pow(next.len as u32));
        Self {
            len: self.len + next.len,
            hash: shifted.wrapping_add(next.hash),
        }
    }
}

#[derive(Arbitrary, Clone, Copy, Debug)]
pub(crate) struct Setup {
    /// Keeps the tree sorted, so that searches by value apply. Otherwise any edit goes.
    sorted: bool,
    summarized: bool,
    alpha: u8,
}

/// How a value goes in.
#[derive(Arbitrary, Clone, Copy, Debug)]
pub(crate) enum Way {
    Sorted,
    SortedBy,
    At,
    Before,
    After,
    Front,
    Back,
    Extend,
}

/// Numbers that name positions are taken modulo the length.
#[derive(Arbitrary, Clone, Debug)]
pub(crate) enum Edit {
    Insert(Way, u16, u8),
    Remove(u16),
    Pop(bool),
    Update(u16, u8),
    Rekey(u16, u8),
    Swap(u16, u16),
}

#[derive(Arbitrary, Clone, Debug)]
pub(crate) enum Op {
    Edit(Edit),
    /// Enough of one edit to force rebuilds.
    Repeat(Edit, u8),
    /// Inserts all over the tree.
    Scatter(u8),
    /// An edit in which the comparator or the summary panics after so many calls.
    Panicking(Edit, u8),
    /// Drains a range, and takes from the ends that the bits name.
    Drain(u16, u16, u8),
    Retain(u8),
    Query(u16, u16),
    Clone,
    ClearIfZero(u8),
}

pub(crate) fn run(setup: Setup, ops: &[Op]) {
    if setup.summarized {
        let pair = Pair::<Digest>::run(setup, ops, Pair::seek);
        pair.finish();
    } else {
        let mut pair = Pair::<()>::run(setup, ops, |_, _| {});
        assert!(
            pair.tree
                .iter_mut()
                .map(|value| value.parts())
                .eq(parts(&pair.model))
        );
        pair.finish();
    }
}

fn parts(entries: &[(NodeId, Value)]) -> impl DoubleEndedIterator<Item = (u8, u32)> {
    entries.iter().map(|entry| entry.1.parts())
}

struct Pair<S> {
    tree: ScapegoatTree<Value, S>,
    model: Vec<(NodeId, Value)>,
    dead: Vec<NodeId>,
    sorted: bool,
    serial: u32,
}

impl Pair<Digest> {
    fn seek(&self, count: usize) {
        let len = self.model.len();
        let front = (count < len).then(|| (self.model[count].0, self.summary(0..count)));
        assert_eq!(self.tree.seek(|run| run.len > count), front);
        let back = (count < len).then(|| {
            (
                self.model[len - 1 - count].0,
                self.summary(len - count..len),
            )
        });
        assert_eq!(self.tree.seek_back(|run| run.len > count), back);
        assert_eq!(
            self.tree.seek(|_| true).map(|found| found.0),
            self.tree.first()
        );
    }
}

impl<S: Summary<Value> + PartialEq + Debug> Pair<S> {
    fn run(setup: Setup, ops: &[Op], seek: fn(&Self, usize)) -> Self {
        let (top, bottom) = [(2, 3), (501, 1000), (3, 5), (9, 10)][usize::from(setup.alpha % 4)];
        let mut pair = Self {
            tree: ScapegoatTree::with_alpha(Alpha::new(top, bottom).unwrap()),
            model: Vec::new(),
            dead: vec![ScapegoatTree::new().push_back(())],
            sorted: setup.sorted,
            serial: 0,
        };
        for op in ops.iter().take(100) {
            pair.apply(op, seek);
            pair.compare();
        }
        pair
    }

    fn finish(self) {
        assert!(
            self.tree
                .into_iter()
                .map(|value| value.parts())
                .eq(parts(&self.model))
        );
    }

    fn summary(&self, range: Range<usize>) -> S {
        let values = self.model[range].iter();
        values.fold(S::empty(), |run, entry| run.combine(&S::of(&entry.1)))
    }

    fn index(&self, pick: u16) -> Option<usize> {
        usize::from(pick).checked_rem(self.model.len())
    }

    fn range(&self, a: u16, b: u16) -> Range<usize> {
        let [a, b] = [a, b].map(|pick| usize::from(pick) % (self.model.len() + 1));
        a.min(b)..a.max(b)
    }

    fn below(&self, key: u8) -> usize {
        self.model.iter().filter(|entry| entry.1.key < key).count()
    }

    fn up_to(&self, key: u8) -> usize {
        self.model.iter().filter(|entry| entry.1.key <= key).count()
    }

    fn id_at(&self, index: usize) -> Option<NodeId> {
        self.model.get(index).map(|entry| entry.0)
    }

    fn insert(&mut self, way: Way, pick: u16, key: u8) {
        let (len, gap) = (self.model.len(), self.range(pick, pick).start);
        let index = match way {
            Way::Sorted | Way::SortedBy if self.sorted => self.up_to(key),
            Way::Front => 0,
            Way::Back | Way::Extend => len,
            _ => gap,
        };
        let neighbour = self.model.get(index.min(len.saturating_sub(1)));
        let key = match (way, neighbour) {
            (Way::Sorted | Way::SortedBy, _) => key,
            (_, Some(neighbour)) if self.sorted => neighbour.1.key,
            _ => key,
        };
        self.serial += 1;
        let value = Value {
            key,
            serial: self.serial,
        };
        let id = match way {
            Way::Sorted if self.sorted => self.tree.insert(value),
            Way::SortedBy if self.sorted => self.tree.insert_by(value, Value::cmp),
            Way::Before if index < len => {
                self.tree.insert_before(self.model[index].0, value).unwrap()
            }
            Way::After if index > 0 => self
                .tree
                .insert_after(self.model[index - 1].0, value)
                .unwrap(),
            Way::Front => self.tree.push_front(value),
            Way::Back => self.tree.push_back(value),
            Way::Extend => {
                self.tree.extend([value]);
                self.tree.last().unwrap()
            }
            _ => self.tree.insert_at(index, value).unwrap(),
        };
        self.model.insert(index, (id, value));
    }

    fn forget(&mut self, index: usize) -> (u8, u32) {
        let (id, value) = self.model.remove(index);
        self.dead.push(id);
        value.parts()
    }

    /// Edits the tree first, so that a panic leaves the model as it was.
    fn edit(&mut self, edit: &Edit) -> Option<()> {
        match *edit {
            Edit::Insert(way, pick, key) if self.model.len() < 1000 => {
                self.insert(way, pick, key % 64)
            }
            Edit::Remove(pick) => {
                let index = self.index(pick)?;
                let removed = self.tree.remove(self.model[index].0).unwrap();
                assert_eq!(removed.parts(), self.forget(index));
            }
            Edit::Pop(back) => {
                let popped = if back {
                    self.tree.pop_back()
                } else {
                    self.tree.pop_front()
                };
                let last = self.model.len().checked_sub(1);
                let expected = last.map(|last| self.forget(if back { last } else { 0 }));
                assert_eq!(popped.map(|value| value.parts()), expected);
            }
            Edit::Update(pick, key) if !self.sorted => {
                let index = self.index(pick)?;
                let (id, value) = &mut self.model[index];
                let old = self
                    .tree
                    .update(*id, |value| std::mem::replace(&mut value.key, key));
                assert_eq!(old, Ok(std::mem::replace(&mut value.key, key)));
            }
            Edit::Rekey(pick, key) if self.sorted => {
                let (index, key) = (self.index(pick)?, key % 64);
                self.tree
                    .rekey(self.model[index].0, |value| value.key = key)
                    .unwrap();
                let (id, value) = self.model.remove(index);
                self.model
                    .insert(self.up_to(key), (id, Value { key, ..value }));
            }
            Edit::Swap(a, distance) if !self.sorted => {
                let (a, b) = (
                    self.index(a)?,
                    self.index(a.wrapping_add(distance % 8 * (distance >> 13)))?,
                );
                self.tree.swap(self.model[a].0, self.model[b].0).unwrap();
                self.model.swap(a, b);
            }
            _ => {}
        }
        Some(())
    }

    /// An edit that panics may have happened or not, but no value that the tree held is gone.
    fn edit_with_panic(&mut self, edit: &Edit, calls: u8) {
        FUSE.set(Some(calls % 32));
        let outcome = catch_unwind(AssertUnwindSafe(|| self.edit(edit)));
        FUSE.set(None);
        let Err(payload) = outcome else { return };
        if !payload.is::<Blown>() {
            resume_unwind(payload);
        }
        for (id, value) in &self.model {
            assert_eq!(self.tree[*id].serial, value.serial);
        }
        let may_add = usize::from(matches!(edit, Edit::Insert(..)));
        assert!(self.tree.len() <= self.model.len() + may_add);
        if !matches!(edit, Edit::Remove(_) | Edit::Pop(_)) {
            self.model = self
                .tree
                .iter()
                .with_ids()
                .map(|(id, value)| (id, *value))
                .collect();
            self.sorted &= self.model.is_sorted_by_key(|entry| entry.1.key);
        }
    }

    fn apply(&mut self, op: &Op, seek: fn(&Self, usize)) {
        match *op {
            Op::Edit(ref edit) => _ = self.edit(edit),
            Op::Repeat(ref edit, times) => {
                for _ in 0..times % 64 {
                    self.edit(edit);
                    self.check_height();
                }
            }
            Op::Scatter(seed) => {
                let mut rng = fastrand::Rng::with_seed(seed.into());
                for _ in 0..seed % 64 {
                    self.edit(&Edit::Insert(Way::Sorted, rng.u16(..), rng.u8(..)));
                }
            }
            Op::Panicking(ref edit, calls) => self.edit_with_panic(edit, calls),
            Op::Drain(a, b, ends) => {
                let range = self.range(a, b);
                self.dead
                    .extend(self.model[range.clone()].iter().map(|entry| entry.0));
                let mut ours = self.tree.drain(range.clone());
                let mut theirs = self.model.drain(range).map(|entry| entry.1);
                for back in (0..8).map(|bit| ends >> bit & 1 == 1) {
                    assert_eq!(ours.len(), theirs.len());
                    let taken = if back {
                        [ours.next_back(), theirs.next_back()]
                    } else {
                        [ours.next(), theirs.next()]
                    };
                    let [ours, theirs] = taken.map(|value| value.map(|value| value.parts()));
                    assert_eq!(ours, theirs);
                }
            }
            Op::Retain(every) => {
                let keep = |value: &Value| !value.serial.is_multiple_of(u32::from(every % 8) + 2);
                self.tree.retain(keep);
                self.dead.extend(
                    self.model
                        .extract_if(.., |entry| !keep(&entry.1))
                        .map(|entry| entry.0),
                );
            }
            Op::Query(a, b) => {
                self.query_indices(self.range(a, b));
                seek(self, self.range(a, a).start);
                if self.sorted {
                    self.query_values(a as u8 % 66, b as u8 % 66);
                }
            }
            Op::Clone => self.tree = self.tree.clone(),
            Op::ClearIfZero(0) => {
                self.tree.clear();
                self.dead.extend(self.model.drain(..).map(|entry| entry.0));
            }
            Op::ClearIfZero(_) => {}
        }
    }

    fn query_indices(&self, range: Range<usize>) {
        let (tree, len) = (&self.tree, self.model.len());
        assert_eq!(tree.fold(range.clone()), self.summary(range.clone()));
        let (mut ours, mut theirs) = (
            tree.range(range.clone()).map(Value::parts),
            parts(&self.model[range.clone()]),
        );
        assert_eq!(ours.len(), range.len());
        for _ in 0..=range.len() / 2 {
            assert_eq!(
                [ours.next(), ours.next_back()],
                [theirs.next(), theirs.next_back()]
            );
        }
        let (mut ours, mut theirs) = (tree.range(range.clone()), self.model[range.clone()].iter());
        for skip in [range.len() / 3, 1, range.len() / 2, usize::MAX] {
            let got = [ours.nth(skip), ours.nth_back(skip / 2), ours.clone().last()];
            let want = [
                theirs.nth(skip),
                theirs.nth_back(skip / 2),
                theirs.as_slice().last(),
            ];
            assert_eq!(
                got.map(|value| value.map(Value::parts)),
                want.map(|entry| entry.map(|entry| entry.1.parts()))
            );
            assert_eq!(ours.clone().count(), theirs.len());
        }
        if let Some(id) = self.id_at(range.start) {
            assert_eq!(tree.prefix(id), Some(self.summary(0..range.start)));
            assert_eq!(tree.suffix(id), Some(self.summary(range.start + 1..len)));
            assert_eq!(tree.next(id), self.id_at(range.start + 1));
            assert_eq!(tree.prev(id), self.id_at(range.start.wrapping_sub(1)));
        }
    }

    fn query_values(&self, low: u8, high: u8) {
        let (tree, from, to) = (&self.tree, Value::probe(low), Value::probe(high));
        let (below, up_to) = (self.below(low), self.up_to(low));
        assert_eq!(tree.partition_point(|value| value.key < low), below);
        assert_eq!(tree.lower_bound(&from), self.id_at(below));
        assert_eq!(tree.upper_bound(&from), self.id_at(up_to));
        assert_eq!(
            tree.find(&from),
            self.id_at(below).filter(|_| up_to > below)
        );

        let (open, closed) = (
            below..self.below(high).max(below),
            below..self.up_to(high).max(below),
        );
        assert!(
            tree.range_values(from..to)
                .map(Value::parts)
                .eq(parts(&self.model[open.clone()]))
        );
        assert!(
            tree.range_values(from..=to)
                .rev()
                .map(Value::parts)
                .eq(parts(&self.model[closed.clone()]).rev())
        );
        assert_eq!(tree.fold_values(from..to), self.summary(open));
        assert_eq!(tree.fold_values(from..=to), self.summary(closed));
        assert_eq!(
            tree.range_by(|value| value.key.cmp(&low)).len(),
            up_to - below
        );
        assert_eq!(
            tree.fold_by(|value| value.key.cmp(&low)),
            self.summary(below..up_to)
        );
    }

    fn check_height(&self) {
        let (top, bottom) = self.tree.alpha().fraction();
        let limit = (self.model.len().max(1) as f64).log(f64::from(bottom) / f64::from(top)) + 2.0;
        assert!(self.tree.height() as f64 <= limit);
    }

    fn compare(&mut self) {
        let (tree, len) = (&self.tree, self.model.len());
        assert_eq!(tree.validate(), Ok(()));
        self.check_height();
        assert_eq!((tree.len(), tree.is_empty()), (len, len == 0));
        assert!(tree.iter().map(Value::parts).eq(parts(&self.model)));
        assert_eq!(
            [tree.first(), tree.last()],
            [self.id_at(0), self.id_at(len.wrapping_sub(1))]
        );
        assert_eq!(tree.summary(), self.summary(0..len));
        for (index, &(id, value)) in self.model.iter().enumerate() {
            assert_eq!((tree.rank(id), tree.select(index)), (Some(index), Some(id)));
            assert_eq!(tree.get(id).map(Value::parts), Some(value.parts()));
        }
        assert_eq!(tree.select(len), None);

        let (tree, value) = (&mut self.tree, Value::probe(0));
        assert!(tree.insert_at(len + 1, value).is_err());
        for &id in self.dead.iter().rev().take(3).chain(&self.dead[..1]) {
            assert!(!tree.contains(id) && tree.get(id).is_none() && tree.rank(id).is_none());
            assert!(tree.remove(id).is_none() && tree.prefix(id).is_none());
            assert!(
                tree.insert_before(id, value).is_err() && tree.insert_after(id, value).is_err()
            );
            assert!(tree.update(id, |_| ()).is_err() && tree.rekey(id, |_| ()).is_err());
            assert!(tree.swap(tree.first().unwrap_or(id), id).is_err());
        }
    }
}
