//! Every edit, made to the tree and then to the `Vec`.

use std::fmt::Debug;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use regrow::scapegoat::Summary;

use super::script::{Edit, Way};
use super::values::{Blown, FUSE, Value, burn};
use super::{Pair, parts};

impl<S: Summary<Value> + PartialEq + Debug> Pair<S> {
    fn forget(&mut self, index: usize) -> (u8, u32) {
        let (id, value) = self.model.remove(index);
        self.dead.push(id);
        value.parts()
    }

    /// Edits the tree first, so that a panic leaves the model as it was.
    pub(super) fn edit(&mut self, edit: &Edit) -> Option<()> {
        let has_room = self.model.len() < 1000 * self.scale;
        match *edit {
            Edit::Insert(way, pick, key) if has_room => self.insert(way, pick, key % 64),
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
                let old = self.tree.update(*id, |value| {
                    let old = std::mem::replace(&mut value.key, key);
                    burn();
                    old
                });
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
                    self.index(a.wrapping_add(distance % 8 * (distance >> 29).pow(2)))?,
                );
                self.tree.swap(self.model[a].0, self.model[b].0).unwrap();
                self.model.swap(a, b);
            }
            Edit::Move(way, a, b) if !self.sorted => {
                self.move_one(way, self.index(a)?, self.index(b)?)
            }
            Edit::MoveRange(a, b, to) if !self.sorted => {
                let range = self.range(a, b);
                let to = to as usize % (self.model.len() - range.len() + 1);
                self.tree.move_range(range.clone(), to);
                let moved = Vec::from_iter(self.model.drain(range));
                self.model.splice(to..to, moved);
            }
            Edit::Drain(a, b, ends) => self.drain(self.range(a, b), ends),
            Edit::Splice(start, removed, added) if has_room => {
                let start = self.range(start, start).start;
                let end = self.model.len().min(start + self.scaled(removed));
                let values = self.values_for(start, self.scaled(added));
                let ours = self.tree.splice(start..end, values.iter().copied());
                assert!(
                    ours.map(|value| value.parts())
                        .eq(parts(&self.model[start..end]))
                );
                self.adopt(start..end, values);
            }
            Edit::Grow(count) if has_room => {
                let len = self.model.len();
                let values = self.values_for(len, usize::from(count) * self.scale);
                self.tree.extend(values.iter().inspect(|_| burn()));
                self.adopt(len..len, values);
            }
            Edit::SplitAndAppend(at, rotate) => {
                self.split_and_append(self.range(at, at).start, rotate && !self.sorted);
            }
            Edit::Retain(every) => {
                let keep = |value: &Value| !value.serial.is_multiple_of(u32::from(every % 8) + 2);
                self.tree.retain(|value| {
                    burn();
                    keep(value)
                });
                let removed = self.model.extract_if(.., |entry| !keep(&entry.1));
                self.dead.extend(removed.map(|entry| entry.0));
            }
            _ => {}
        }
        Some(())
    }

    /// An edit that panics may have happened or not, but no value that the tree held is gone.
    pub(super) fn edit_with_panic(&mut self, edit: &Edit, calls: u8) {
        // The tail of a split would be lost with this model's own stack frame.
        if matches!(edit, Edit::SplitAndAppend(..)) {
            return;
        }
        FUSE.set(Some(calls >> (calls % 8)));
        let outcome = catch_unwind(AssertUnwindSafe(|| self.edit(edit)));
        FUSE.set(None);
        let Err(payload) = outcome else { return };
        if !payload.is::<Blown>() {
            resume_unwind(payload);
        }
        for (id, value) in &self.model {
            assert_eq!(self.tree[*id].serial, value.serial);
        }
        let may_add = match edit {
            Edit::Remove(_) | Edit::Pop(_) | Edit::Drain(..) | Edit::Retain(_) => return,
            Edit::Insert(..) => 1,
            Edit::Splice(_, _, count) | Edit::Grow(count) => usize::from(*count) * self.scale,
            _ => 0,
        };
        assert!(self.tree.len() <= self.model.len() + may_add);
        let entries = self.tree.iter().with_ids();
        self.model = entries.map(|(id, value)| (id, *value)).collect();
        self.sorted &= self.model.is_sorted_by_key(|entry| entry.1.key);
    }

    fn insert(&mut self, way: Way, pick: u32, key: u8) {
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
        let value = self.new_value(key);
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

    fn new_value(&mut self, key: u8) -> Value {
        self.serial += 1;
        let serial = self.serial;
        Value { key, serial }
    }

    /// A count that is mostly small.
    fn scaled(&self, count: u8) -> usize {
        usize::from(count >> (count % 8)) * self.scale
    }

    /// New values that can stand at `index`.
    fn values_for(&mut self, index: usize, count: usize) -> Vec<Value> {
        let previous = self.model[..index].last().map_or(0, |entry| entry.1.key);
        let mut rng = fastrand::Rng::with_seed(self.serial.into());
        let mut value = |_| self.new_value(if self.sorted { previous } else { rng.u8(..64) });
        (0..count).map(&mut value).collect()
    }

    /// Replaces `range` of the model with `values`, under the ids that the tree gave them.
    fn adopt(&mut self, range: Range<usize>, values: Vec<Value>) {
        let added = self.tree.range(range.start..range.start + values.len());
        let ids = added.with_ids().map(|(id, _)| id);
        let removed = self.model.splice(range, ids.zip(values));
        self.dead.extend(removed.map(|entry| entry.0));
    }

    fn move_one(&mut self, way: Way, from: usize, beside: usize) {
        let (id, anchor) = (self.model[from].0, self.model[beside].0);
        let (outcome, gap) = match way {
            Way::Front => (self.tree.move_to_front(id), 0),
            Way::Back => (self.tree.move_to_back(id), self.model.len()),
            Way::Before | Way::At | Way::Sorted => (self.tree.move_before(id, anchor), beside),
            _ => (self.tree.move_after(id, anchor), beside + 1),
        };
        outcome.unwrap();
        let entry = self.model.remove(from);
        self.model.insert(gap - usize::from(from < gap), entry);
    }

    fn drain(&mut self, range: Range<usize>, ends: u8) {
        let mut ours = self.tree.drain(range.clone());
        let mut theirs = self.model[range.clone()].iter().map(|entry| entry.1);
        for back in (0..ends % 4).map(|bit| ends >> (bit + 2) & 1 == 1) {
            let taken = if back {
                [ours.next_back(), theirs.next_back()]
            } else {
                [ours.next(), theirs.next()]
            };
            let [got, wanted] = taken.map(|value| value.map(|value| value.parts()));
            assert_eq!(got, wanted);
        }
        assert_eq!(ours.len(), theirs.len());
        drop(ours);
        self.adopt(range, Vec::new());
    }

    fn split_and_append(&mut self, at: usize, rotate: bool) {
        let mut moves = Vec::new();
        let mut other = self
            .tree
            .split_off_with(at, |old, new| moves.push([old, new]));
        self.follow(at..self.model.len(), &mut moves);
        assert_eq!((self.tree.validate(), other.validate()), (Ok(()), Ok(())));
        assert_eq!(other.summary(), self.summary(at..self.model.len()));
        assert_eq!(other.alpha(), self.tree.alpha());
        if rotate {
            std::mem::swap(&mut self.tree, &mut other);
            self.model.rotate_left(at);
        }
        let joint = self.tree.len();
        self.tree
            .append_with(&mut other, |old, new| moves.push([old, new]));
        self.follow(joint..self.model.len(), &mut moves);
        assert_eq!((other.len(), other.validate()), (0, Ok(())));
        assert!(self.dead.last().is_none_or(|&id| !other.contains(id)));
    }

    /// Gives the values in `range` their new ids.
    fn follow(&mut self, range: Range<usize>, moves: &mut Vec<[regrow::NodeId; 2]>) {
        assert_eq!(moves.len(), range.len());
        for (entry, [old, new]) in self.model[range].iter_mut().zip(moves.drain(..)) {
            assert_eq!(std::mem::replace(&mut entry.0, new), old);
            self.dead.push(old);
        }
    }
}
