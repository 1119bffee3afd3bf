//! Walking a stretch of the map from both ends: the engine of every borrowing iterator.
//!
//! # Why the references are sound
//!
//! A walk holds the store borrowed, so no entry moves or is dropped while it lasts. It reads
//! directories and run lengths through that shared borrow, but makes no reference to any key or
//! value save those that it yields. Those lie in the runs' heap buffers, which the borrow of the
//! store does not cover, and never in a slot of the arena.
//!
//! A walk yields each entry at most once. Its length is a difference of ranks, which do not depend
//! on `Ord`, and both ends draw on that one count. So a [`WalkMut`], which can only be made from a
//! mutable borrow, never lends one value twice.

#![allow(unsafe_code, reason = "mutable iteration; the argument is above")]

use core::iter;
use core::marker::PhantomData;
use core::ops::Range;

use super::run::Slot;
use super::store::{Gap, Store};
use crate::scapegoat::Side;

/// Some of the entries of one tail.
struct Batch<K, V> {
    first: Slot<K, V>,
    indices: Range<usize>,
}

impl<K, V> Batch<K, V> {
    const EMPTY: Self = Self {
        first: Slot::DANGLING,
        indices: 0..0,
    };

    /// The entries at `indices` of the tail that `gap` is in.
    #[inline(always)]
    fn new(store: &Store<K, V>, gap: Gap, indices: Range<usize>) -> Self {
        let tail = store.tail(gap);
        assert!(indices.end <= tail.len());
        let first = tail.first_slot();
        Self { first, indices }
    }

    #[inline]
    fn take(&mut self, side: Side) -> Option<Slot<K, V>> {
        let index = match side {
            Side::Left => self.indices.next(),
            Side::Right => self.indices.next_back(),
        }?;
        // SAFETY: `new` checked the indices against the tail.
        Some(unsafe { self.first.add(index) })
    }

    /// Drops up to `count` entries from one end, and returns how many more are to be dropped.
    #[inline]
    fn skip(&mut self, side: Side, count: usize) -> usize {
        let dropped = count.min(self.indices.len());
        match side {
            Side::Left => self.indices.start += dropped,
            Side::Right => self.indices.end -= dropped,
        }
        count - dropped
    }
}

/// One end of a walk: the entries in hand, and the gap on their inner side.
struct End<K, V> {
    batch: Batch<K, V>,
    gap: Gap,
}

impl<K, V> End<K, V> {
    /// Takes in hand up to `limit` entries of the tail that `gap` is in, going inwards.
    #[inline(always)]
    fn new(store: &Store<K, V>, side: Side, gap: Gap, limit: usize) -> Self {
        let (indices, offset) = match side {
            Side::Left => {
                let end = gap.offset + limit.min(store.tail(gap).len() - gap.offset);
                (gap.offset..end, end)
            }
            Side::Right => {
                let start = gap.offset.saturating_sub(limit);
                (start..gap.offset, start)
            }
        };
        Self {
            batch: Batch::new(store, gap, indices),
            gap: gap.at(offset),
        }
    }

    fn empty() -> Self {
        let (batch, gap) = (Batch::EMPTY, Gap::in_front(0));
        Self { batch, gap }
    }

    /// The entry on the inner side of `gap`, and an end that holds up to `limit` after it.
    ///
    /// It is out of line, and takes no reference to the walk, so that a step is small enough to be
    /// inlined everywhere and its state can stay in registers.
    #[inline(never)]
    fn beyond(store: &Store<K, V>, side: Side, gap: Gap, limit: usize) -> (Slot<K, V>, Self) {
        let (entry, inner) = match side {
            Side::Left => store.next(gap).map(|next| (next, next)),
            Side::Right => store.previous(gap).map(|previous| (gap, previous)),
        }
        .expect("the walk has entries left");
        store.prefetch_towards(side.opposite(), inner);
        let (run, index) = store.holder(entry).expect("the gap follows an entry");
        (run.slot(index), Self::new(store, side, inner, limit))
    }
}

/// A stretch of entries, yielded as shared references.
pub(super) struct Walk<'a, K, V> {
    /// `None` in a default walk, which is empty.
    store: Option<&'a Store<K, V>>,
    left: End<K, V>,
    right: End<K, V>,
    /// The number of entries between the two ends' gaps.
    between: usize,
}

// SAFETY: a walk stands for shared references to keys and values.
unsafe impl<K: Sync, V: Sync> Send for Walk<'_, K, V> {}
// SAFETY: as above.
unsafe impl<K: Sync, V: Sync> Sync for Walk<'_, K, V> {}

impl<'a, K, V> Walk<'a, K, V> {
    /// The entries between two gaps: none, if those are the wrong way round.
    #[inline(always)]
    pub(super) fn new(store: &'a Store<K, V>, gaps: Range<Gap>) -> Self {
        let len = store.distance(gaps.start, gaps.end);
        let left = End::new(store, Side::Left, gaps.start, len);
        let len = len - left.batch.indices.len();
        let right = End::new(store, Side::Right, gaps.end, len);
        Self {
            store: Some(store),
            between: len - right.batch.indices.len(),
            left,
            right,
        }
    }

    #[inline]
    pub(super) fn all(store: &'a Store<K, V>) -> Self {
        let front = Gap::in_front(0);
        let (batch, gap) = (Batch::EMPTY, store.end(Side::Right));
        Self {
            store: Some(store),
            left: End::new(store, Side::Left, front, store.front.len()),
            right: End { batch, gap },
            between: store.pages.len(),
        }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.left.batch.indices.len() + self.between + self.right.batch.indices.len()
    }

    /// The entries that are left, without using them up.
    pub(super) fn peek(&self) -> impl Iterator<Item = (&K, &V)> {
        let mut rest = self.clone();
        iter::from_fn(move || rest.take(Side::Left))
    }

    /// The end on `side`, and the other one.
    #[inline(always)]
    fn ends(&mut self, side: Side) -> (&mut End<K, V>, &mut End<K, V>) {
        match side {
            Side::Left => (&mut self.left, &mut self.right),
            Side::Right => (&mut self.right, &mut self.left),
        }
    }

    /// Drops `count` entries from one end, or all if there are fewer.
    #[inline]
    pub(super) fn skip(&mut self, side: Side, count: usize) {
        let count = self.ends(side).0.batch.skip(side, count);
        let Some(store) = self.store.filter(|_| count > 0) else {
            return;
        };
        let jump = count.min(self.between);
        self.between -= jump;
        let (near, far) = self.ends(side);
        near.gap = store.gap_at(match side {
            Side::Left => store.rank(near.gap) + jump,
            Side::Right => store.rank(near.gap) - jump,
        });
        far.batch.skip(side, count - jump);
    }

    #[inline(always)]
    fn take_slot(&mut self, side: Side) -> Option<Slot<K, V>> {
        if let Some(slot) = self.ends(side).0.batch.take(side) {
            return Some(slot);
        }
        core::hint::cold_path();
        let Some(limit) = self.between.checked_sub(1) else {
            return self.ends(side).1.batch.take(side);
        };
        let (slot, end) = End::beyond(self.store?, side, self.ends(side).0.gap, limit);
        self.between = limit - end.batch.indices.len();
        *self.ends(side).0 = end;
        Some(slot)
    }

    /// Folds batch by batch, which gives the compiler a plain loop to unroll and vectorise.
    #[inline]
    fn fold_slots<B>(
        mut self,
        side: Side,
        mut state: B,
        mut f: impl FnMut(B, Slot<K, V>) -> B,
    ) -> B {
        while let Some(slot) = self.take_slot(side) {
            state = f(state, slot);
            while let Some(slot) = self.ends(side).0.batch.take(side) {
                state = f(state, slot);
            }
        }
        state
    }

    #[inline]
    fn lend(slot: Slot<K, V>) -> (&'a K, &'a V) {
        // SAFETY: see the top of the file.
        unsafe { (slot.key.as_ref(), slot.value.as_ref()) }
    }

    #[inline(always)]
    pub(super) fn take(&mut self, side: Side) -> Option<(&'a K, &'a V)> {
        self.take_slot(side).map(Self::lend)
    }

    #[inline]
    pub(super) fn fold<B>(
        self,
        side: Side,
        state: B,
        mut f: impl FnMut(B, (&'a K, &'a V)) -> B,
    ) -> B {
        self.fold_slots(side, state, |state, slot| f(state, Self::lend(slot)))
    }
}

impl<K, V> Clone for Walk<'_, K, V> {
    fn clone(&self) -> Self {
        let copy = |end: &End<K, V>| End {
            batch: Batch {
                first: end.batch.first,
                indices: end.batch.indices.clone(),
            },
            gap: end.gap,
        };
        Self {
            left: copy(&self.left),
            right: copy(&self.right),
            ..*self
        }
    }
}

impl<K, V> Default for Walk<'_, K, V> {
    fn default() -> Self {
        Self {
            store: None,
            left: End::empty(),
            right: End::empty(),
            between: 0,
        }
    }
}

/// A stretch of entries, yielded with their values mutable.
pub(super) struct WalkMut<'a, K, V>(Walk<'a, K, V>, PhantomData<&'a mut (K, V)>);

// SAFETY: it stands for a mutable borrow of the entries that it has not yet yielded. It touches
// no others, and nothing else can reach these.
unsafe impl<K: Send, V: Send> Send for WalkMut<'_, K, V> {}

impl<'a, K, V> WalkMut<'a, K, V> {
    #[inline(always)]
    pub(super) fn new(store: &'a mut Store<K, V>, gaps: Range<Gap>) -> Self {
        Self(Walk::new(store, gaps), PhantomData)
    }

    #[inline]
    pub(super) fn all(store: &'a mut Store<K, V>) -> Self {
        Self(Walk::all(store), PhantomData)
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    /// The entries that are left, borrowed from the walk so that none is lent mutably meanwhile.
    pub(super) fn peek(&self) -> impl Iterator<Item = (&K, &V)> {
        self.0.peek()
    }

    #[inline]
    pub(super) fn skip(&mut self, side: Side, count: usize) {
        self.0.skip(side, count);
    }

    #[inline]
    fn lend(mut slot: Slot<K, V>) -> (&'a K, &'a mut V) {
        // SAFETY: see the top of the file.
        unsafe { (slot.key.as_ref(), slot.value.as_mut()) }
    }

    #[inline(always)]
    pub(super) fn take(&mut self, side: Side) -> Option<(&'a K, &'a mut V)> {
        self.0.take_slot(side).map(Self::lend)
    }

    #[inline]
    pub(super) fn fold<B>(
        self,
        side: Side,
        state: B,
        mut f: impl FnMut(B, (&'a K, &'a mut V)) -> B,
    ) -> B {
        self.0
            .fold_slots(side, state, |state, slot| f(state, Self::lend(slot)))
    }
}

impl<K, V> Default for WalkMut<'_, K, V> {
    fn default() -> Self {
        Self(Walk::default(), PhantomData)
    }
}
