//! Taking values out: for good, or to put them back elsewhere.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;
use core::iter::FusedIterator;
use core::mem;
use core::ops::RangeBounds;

use super::balance::Shape;
use super::search::checked_range;
use super::{ScapegoatTree, Summary};
use crate::arena::{Link, nil, non_nil};
use crate::scapegoat::Side;
use crate::{IdError, NodeId};

/// A node that is out of the order while the user's code runs. A panic puts it back where it was.
struct Lifted<'a, T, S> {
    owner: &'a mut ScapegoatTree<T, S>,
    key: Link,
    /// The node that came after it, or nil.
    next: Link,
}

impl<T, S> Drop for Lifted<'_, T, S> {
    fn drop(&mut self) {
        let gap = match non_nil(self.next) {
            Some(next) => self.owner.tree.gap_beside(next, Side::Left),
            None => (self.owner.ends[1], Side::Right),
        };
        self.owner.link(self.key, gap);
        self.owner.rebalance(|_, _| {});
    }
}

impl<T, S: Summary<T>> ScapegoatTree<T, S> {
    /// Removes the value of `id`, or gives `None` for a stale or foreign id. O(log n).
    pub fn remove(&mut self, id: NodeId) -> Option<T> {
        Some(self.take(self.tree.arena.check(id).ok()?))
    }

    /// Removes the first value. O(log n).
    pub fn pop_front(&mut self) -> Option<T> {
        non_nil(self.ends[0]).map(|key| self.take(key))
    }

    /// Removes the last value. O(log n).
    pub fn pop_back(&mut self) -> Option<T> {
        non_nil(self.ends[1]).map(|key| self.take(key))
    }

    /// Removes the values at the indices in `range`, and yields them. O(log n) each.
    ///
    /// Dropping the iterator removes those that it has not yielded.
    ///
    /// # Panics
    /// If the range is backwards or reaches past the end, as slicing does.
    #[track_caller]
    pub fn drain(&mut self, range: impl RangeBounds<usize>) -> Drain<'_, T, S> {
        let indices = checked_range(range, self.len);
        Drain {
            ends: self.ends_of(&indices),
            len: indices.len(),
            owner: self,
        }
    }

    /// Keeps only the values that `keep` accepts, asked in order. Their ids stay valid. O(n).
    pub fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) {
        let keys = self.tree.gather(self.tree.root, self.len).into_iter();
        let (kept, doomed): (Vec<_>, Vec<_>) = keys.partition(|&key| keep(&self.entry(key).value));
        if doomed.is_empty() {
            return;
        }
        self.edit(|this| {
            this.relink_all(&kept);
            // Dropped last, so that a destructor's panic finds the arena whole.
            let removed = Vec::from_iter(doomed.into_iter().map(|key| this.tree.arena.remove(key)));
            this.summarize_subtree(this.tree.root);
            removed
        });
    }

    /// Changes the value of `id` and moves it to its new place in a sorted tree, after any equal
    /// values. It keeps its id. Returns what `change` returns. O(log n).
    ///
    /// # Errors
    /// If the id is stale or foreign.
    pub fn rekey<R>(&mut self, id: NodeId, change: impl FnOnce(&mut T) -> R) -> Result<R, IdError>
    where
        T: Ord,
    {
        self.rekey_by(id, change, T::cmp)
    }

    /// [`rekey`](Self::rekey) for a tree sorted by `compare`. O(log n).
    ///
    /// # Errors
    /// If the id is stale or foreign.
    pub fn rekey_by<R>(
        &mut self,
        id: NodeId,
        change: impl FnOnce(&mut T) -> R,
        mut compare: impl FnMut(&T, &T) -> Ordering,
    ) -> Result<R, IdError> {
        let key = self.tree.arena.check(id)?;
        Ok(self.edit(|this| {
            let (result, gap) = this.lift(key, |this| {
                let result = change(&mut this.entry_mut(key).value);
                let value = &this.entry(key).value;
                let boundary = this.boundary(|_, stored| compare(stored, value).is_le());
                (result, boundary.gap)
            });
            this.link(key, gap);
            this.settle_new(key);
            result
        }))
    }

    #[inline]
    fn take(&mut self, key: Link) -> T {
        if Self::SUMMARIZED {
            self.edit(|this| this.lift(key, |_| {}));
        } else {
            let changed = self.unlink(key);
            self.settle(changed);
        }
        self.tree.arena.remove(key).value.value
    }

    /// Takes `key` out of the order and then runs `job`, unless either panics.
    #[inline]
    fn lift<R>(&mut self, key: Link, job: impl FnOnce(&mut Self) -> R) -> R {
        let next = self.tree.neighbour(key, Side::Right);
        let changed = self.unlink(key);
        self.tree.arena[key].children = [nil(); 2];
        self.entry_mut(key).shape = Shape::default();
        let lifted = Lifted {
            owner: self,
            key,
            next,
        };
        lifted.owner.settle(changed);
        let result = job(lifted.owner);
        mem::forget(lifted);
        result
    }
}

/// The values on their way out of a tree, from [`ScapegoatTree::drain`].
pub struct Drain<'a, T, S: Summary<T> = ()> {
    owner: &'a mut ScapegoatTree<T, S>,
    /// The first and last nodes still to go.
    ends: [Link; 2],
    len: usize,
}

impl<T, S: Summary<T>> Drain<'_, T, S> {
    fn take_from(&mut self, end: Side) -> Option<T> {
        // Zero while a summary could panic, so that the drop during unwinding removes no more.
        let rest = mem::take(&mut self.len).checked_sub(1)?;
        let key = self.ends[end as usize];
        self.ends[end as usize] = self.owner.tree.neighbour(key, end.opposite());
        let value = self.owner.take(key);
        self.len = rest;
        Some(value)
    }
}

impl<T, S: Summary<T>> Iterator for Drain<'_, T, S> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.take_from(Side::Left)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len, Some(self.len))
    }
}

impl<T, S: Summary<T>> DoubleEndedIterator for Drain<'_, T, S> {
    fn next_back(&mut self) -> Option<T> {
        self.take_from(Side::Right)
    }
}

impl<T, S: Summary<T>> ExactSizeIterator for Drain<'_, T, S> {}
impl<T, S: Summary<T>> FusedIterator for Drain<'_, T, S> {}

impl<T, S: Summary<T>> Drop for Drain<'_, T, S> {
    fn drop(&mut self) {
        self.for_each(drop);
    }
}

impl<T: fmt::Debug, S: Summary<T>> fmt::Debug for Drain<'_, T, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.owner.iter_between(self.ends, self.len).fmt(f)
    }
}
