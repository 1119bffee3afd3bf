//! Adding, moving and removing many values at once.
//!
//! A range is cut out of the order and pasted in by splitting and joining nodes. Runs stay where they
//! are in memory, so only the slots of the values at the seams are told.

use alloc::vec::Vec;
use core::any::TypeId;
use core::mem;
use core::ops::Range;

use super::{Client, Kind, Links, NodeMut, Order, Slot, Spot, Stored, Tracked, Tracker, runs};
use crate::arena::Packed;
use crate::scapegoat::paged::node::MOST_USED;
use crate::scapegoat::{Alpha, Side, Summary};

/// Up to this many values go in or out one by one, which is quicker than splitting and joining.
const FEW: usize = MOST_USED;

/// A range that is out of the order. What is left of it goes in at `index` when this drops.
struct Cut<'a, T, S> {
    tree: &'a mut Tracked<T, S>,
    index: usize,
    piece: Order<S>,
}

impl<T, S> Drop for Cut<'_, T, S> {
    fn drop(&mut self) {
        if self.piece.len() > 0 {
            self.tree.paste(self.index, self.piece.take());
        }
    }
}

/// The last run, while entries are written straight into it. They are counted when this drops.
struct Tail<'a, T, S> {
    tree: &'a mut Tracked<T, S>,
    next: Spot,
}

impl<T, S> Drop for Tail<'_, T, S> {
    #[inline]
    fn drop(&mut self) {
        let Spot { run, slot } = self.next;
        let added = slot - run.end();
        run.set_end(slot);
        run.recount_by(added as isize);
        self.tree.order.erased_mut().len += added;
    }
}

/// The client of an order at which no slot points yet.
struct Untracked(Alpha);

impl Client for Untracked {
    fn kind(&self, _: TypeId, _: usize) -> Kind {
        Kind(Kind::INTEGER)
    }

    fn keys_moved(&mut self, _: NodeMut<'_>, _: Range<usize>) {}

    fn alpha(&self) -> Alpha {
        self.0
    }
}

impl<T> Tracker<T> {
    /// Moves the values of `order` here from another arena, and rewrites their links.
    fn adopt<S>(&mut self, order: &mut Order<S>, from: &mut Self) {
        for run in runs(order) {
            for slot in run.slots() {
                let link = self
                    .arena
                    .insert(from.arena.remove(Spot { run, slot }.link()));
                // SAFETY: the slot is in use, the order is borrowed mutably, and the key is lifted next.
                unsafe { *run.run_keys::<Packed>().add(slot) = Packed::new(link) };
            }
            order.erased.layout().lift_first_key(run, self);
        }
    }
}

impl<T, S> Tracked<T, S> {
    /// Runs a job during which slots point into runs that the order does not own.
    ///
    /// Only a failed allocation or a summary's destructor can panic in such a job. Those runs may
    /// then be freed, so the tree is emptied.
    fn in_pieces<R>(&mut self, job: impl FnOnce(&mut Self) -> R) -> R {
        struct Unwinding<'a, T, S>(&'a mut Tracked<T, S>);
        impl<T, S> Drop for Unwinding<'_, T, S> {
            fn drop(&mut self) {
                self.0.clear();
            }
        }
        let guard = Unwinding(self);
        let result = job(guard.0);
        mem::forget(guard);
        result
    }

    fn split_at(&mut self, index: usize) -> Order<S> {
        self.order
            .split_off(|order| order.gap_at(index), &mut self.tracker)
    }

    fn cut(&mut self, range: Range<usize>) -> Cut<'_, T, S> {
        assert!(range.start <= range.end && range.end <= self.len());
        let index = range.start;
        let piece = self.in_pieces(|this| {
            if range.len() > FEW {
                let (mut tail, piece) = (this.split_at(range.end), this.split_at(index));
                this.order.join(&mut tail, &mut this.tracker);
                return piece;
            }
            let (mut piece, mut gap) = (Order::new(), this.order.gap_at(index).0);
            let (mut client, count) = (Untracked(this.alpha()), range.len());
            let entries = range.map(|_| {
                let entry = gap
                    .entry_beside(Side::Right)
                    .expect("the range is in bounds");
                let (link, summary) = (Packed::new(entry.link()), this.link_out(entry));
                gap = summary.1;
                (link, summary.0)
            });
            piece.fill(Some(count), entries, &mut client);
            piece
        });
        Cut {
            tree: self,
            index,
            piece,
        }
    }

    fn paste(&mut self, index: usize, mut piece: Order<S>) {
        self.in_pieces(|this| {
            if piece.len() > FEW {
                let mut tail = this.split_at(index);
                this.order.join(&mut piece, &mut this.tracker);
                return this.order.join(&mut tail, &mut this.tracker);
            }
            let mut gap = this.order.gap_at(index).0;
            for (link, summary) in piece.into_drain() {
                gap = this
                    .link_in(gap, link.link(), summary)
                    .gap_beside(Side::Right);
            }
        });
    }

    /// Adds values with their summaries at the back, a run at a time.
    #[inline]
    fn fill(&mut self, mut entries: impl Iterator<Item = (T, S)>) {
        self.reserve(entries.size_hint().0);
        while let Some((value, summary)) = entries.next() {
            let link = self.allocate(value);
            let first = self.link_in(self.order.end(Side::Right).0, link, summary);
            let (run, next) = (first.run, first.gap_beside(Side::Right));
            let mut tail = Tail { tree: self, next };
            for _ in next.slot..run.capacity().min(run.start() + run.limit()) {
                let Some((value, summary)) = entries.next() else {
                    return;
                };
                let link = tail.tree.tracker.arena.insert(Slot { value, run });
                // SAFETY: the slot is free, and is not the run's first.
                unsafe { tail.next.put(Packed::new(link), summary) };
                tail.next.slot += 1;
            }
        }
    }

    /// The values in order.
    pub(crate) fn into_values(mut self) -> Vec<T> {
        let links = Links::all(&self.order);
        let mut values = Vec::with_capacity(self.len());
        links.for_each(|link| values.push(self.tracker.arena.remove(link).value));
        values
    }
}

impl<T, S: Summary<T>> Tracked<T, S> {
    #[inline]
    fn with_summary(value: T) -> (T, S) {
        let summary = S::of(&value);
        (value, summary)
    }

    /// Adds `values` at the back.
    pub(crate) fn extend(&mut self, values: impl Iterator<Item = T>) {
        self.fill(values.map(Self::with_summary));
        self.summarize();
    }

    /// Adds `values` at `index`. If they or their summaries panic, it adds none.
    pub(crate) fn insert_many(&mut self, index: usize, values: impl Iterator<Item = T>) {
        let (len, entries) = (self.len(), Vec::from_iter(values.map(Self::with_summary)));
        self.fill(entries.into_iter());
        self.move_range(len..self.len(), index);
    }

    /// Moves `range` so that it starts at `to`.
    pub(crate) fn move_range(&mut self, range: Range<usize>, to: usize) {
        let Range { start, end } = range;
        assert!(start <= end && end.max(to + range.len()) <= self.len());
        let seams = if to < start {
            [to, start, end]
        } else {
            [start, end, to + range.len()]
        };
        // Moving a range is the same as moving what it passes over, which may be less.
        let [start, middle, end] = seams;
        if middle - start <= FEW.min(end - middle) {
            self.cut(start..middle).index = start + end - middle;
        } else if end - middle <= FEW {
            self.cut(middle..end).index = start;
        } else {
            self.in_pieces(|this| this.order.erased_mut().rotate(seams, &mut this.tracker));
        }
        self.summarize();
    }

    /// Removes `range`, and hands its values to `take`, which must not panic. If a summary panics,
    /// it removes nothing.
    pub(crate) fn remove_range(&mut self, range: Range<usize>, mut take: impl FnMut(T)) {
        self.mend();
        let mut cut = self.cut(range);
        cut.tree.summarize();
        let piece = cut.piece.take();
        cut.tree.in_pieces(|this| {
            Links::all(&piece).for_each(|link| take(this.tracker.arena.remove(link).value));
        });
    }

    /// Moves the values from `index` on to a new tree. Their runs and summaries go as they are.
    pub(crate) fn split_off(&mut self, index: usize) -> Self {
        self.mend();
        let mut tail = Self::new(self.alpha());
        tail.reserve(self.len() - index);
        let mut cut = self.cut(index..self.len());
        cut.tree.summarize();
        cut.piece.summarize::<Stored<T>>();
        tail.order = cut.piece.take();
        cut.tree
            .in_pieces(|this| tail.tracker.adopt(&mut tail.order, &mut this.tracker));
        if tail.len() <= FEW {
            tail.track_all();
        }
        tail
    }

    /// Moves every value of `other` to the back.
    pub(crate) fn append(&mut self, other: &mut Self) {
        assert!(
            self.len() + other.len() < u32::MAX as usize,
            "capacity overflow"
        );
        other.mend();
        self.reserve(other.len());
        let (mut piece, len) = (other.order.take(), self.len());
        self.in_pieces(|this| {
            other.in_pieces(|other| this.tracker.adopt(&mut piece, &mut other.tracker))
        });
        self.paste(len, piece);
        self.summarize();
    }

    /// Removes the values that `keep` refuses. If that or a summary panics, it removes nothing.
    pub(crate) fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) {
        self.mend();
        let (mut kept, mut refused) = (Order::new(), Vec::new());
        let entries = self.order.walk().filter_map(|(&link, summary)| {
            if keep(self.value(link.link())) {
                return Some((link, summary.clone()));
            }
            refused.push(link.link());
            None
        });
        kept.fill(Some(self.len()), entries, &mut Untracked(self.alpha()));
        if refused.is_empty() {
            return;
        }
        kept.summarize::<Stored<T>>();
        // All is dropped last, so that a destructor's panic finds the tree whole.
        let mut removed = Vec::with_capacity(refused.len());
        let _old = mem::replace(&mut self.order, kept);
        self.track_all();
        removed.extend(
            refused
                .into_iter()
                .map(|link| self.tracker.arena.remove(link).value),
        );
    }
}
