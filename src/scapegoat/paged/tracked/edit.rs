//! Adding, changing, moving and removing one value.

use core::{mem, ptr};

use super::{Node, Position, Slot, Spot, Stored, Tracked, prefetch_summaries};
use crate::arena::{Link, Packed};
use crate::scapegoat::paged::adjust::Baseline;
use crate::scapegoat::paged::layout::Layout;
use crate::scapegoat::{Side, Summary};

/// The capacity of a tree's first run. It then doubles, in step with the arena.
const FIRST_RUN: usize = 4;

/// A value that is out of the order while the user's code runs. A panic puts it back at `gap`.
struct Lifted<'a, T, S> {
    tree: &'a mut Tracked<T, S>,
    link: Link,
    summary: Option<S>,
    gap: Spot,
}

impl<T, S> Drop for Lifted<'_, T, S> {
    #[inline]
    fn drop(&mut self) {
        if let Some(summary) = self.summary.take() {
            self.tree.link_in(self.gap, self.link, summary);
        }
    }
}

impl<T, S> Tracked<T, S> {
    /// The sizes of an entry, as a constant for the commonest edits.
    const LAYOUT: &'static Layout = &Layout::of::<Packed, S, ()>();

    /// Puts a value that is out of the order in at `gap`, and returns its entry.
    #[inline]
    pub(super) fn link_in(&mut self, mut gap: Spot, link: Link, summary: S) -> Spot {
        let tree = self.order.erased_mut();
        if gap.run.capacity() == 0 {
            tree.resize_root(FIRST_RUN, &mut self.tracker);
            gap.run = tree.root;
        }
        tree.open(Self::LAYOUT, &mut gap, &mut self.tracker);
        let entry = gap;
        // SAFETY: the slot has just been opened, and `settle` lifts a first key.
        unsafe { entry.put(Packed::new(link), summary) };
        tree.settle(Self::LAYOUT, entry, &mut self.tracker);
        self.tracker.arena[link].run = entry.run;
        entry
    }

    /// Takes an entry out of the order. Returns its summary and the gap that it leaves.
    #[inline]
    pub(super) fn link_out(&mut self, entry: Spot) -> (S, Spot) {
        let tree = self.order.erased_mut();
        tree.touch(entry.run);
        self.tracker.arena[entry.link()].run = Node::NONE;
        // SAFETY: `close` forgets the entry before it does anything that can panic.
        let summary = unsafe { entry.value::<Packed, S>().read() };
        let mut gap = entry;
        tree.close(Self::LAYOUT, &mut gap, &mut self.tracker);
        (summary, gap)
    }

    #[inline(always)]
    fn baseline(&self, run: Node, change: isize) -> Baseline {
        Baseline::new::<S>(self.order.erased.root, run, change)
    }

    /// Stores a value that is not yet in the order.
    #[inline]
    pub(super) fn allocate(&mut self, value: T) -> Link {
        self.tracker.arena.insert(Slot {
            value,
            run: Node::NONE,
        })
    }
}

impl<T, S: Summary<T>> Tracked<T, S> {
    /// A summary of no size says nothing, so it is never out of date.
    pub(super) const SUMMARIZED: bool = size_of::<S>() > 0;

    /// Finishes an edit, by making every summary that it or an earlier panic has spoilt.
    #[inline(always)]
    pub(super) fn summarize(&mut self) {
        self.mend();
        self.order.summarize::<Stored<T>>();
    }

    /// Makes the summary of a value that has changed, if there is one.
    #[inline(always)]
    pub(super) fn mend(&mut self) {
        if Self::SUMMARIZED
            && let Some(link) = self.unsummarized
        {
            self.summarize_value(link);
        }
    }

    /// Stores a value's summary anew, and tells whether the whole tree is summarized.
    #[inline]
    fn summarize_value(&mut self, link: Link) -> bool {
        let (entry, added) = (self.locate(link), S::of(self.value(link)));
        let baseline = self.baseline(entry.run, 0);
        self.order.erased_mut().touch(entry.run);
        // SAFETY: it is an entry of this tree, which is borrowed mutably. `adjust` reads no entry.
        let held = unsafe { &mut *entry.value::<Packed, S>() };
        let removed = mem::replace(held, added);
        self.unsummarized = None;
        self.order
            .adjust::<Stored<T>>(baseline, entry.run, &removed, held)
    }

    /// [`link_in`](Self::link_in), and then it finishes the edit.
    #[inline]
    fn place(&mut self, gap: Spot, link: Link, summary: S) {
        let baseline = self.baseline(gap.run, 1);
        let entry = self.link_in(gap, link, summary);
        // SAFETY: it is an entry of this tree, and `adjust` changes no entry.
        let added = unsafe { &*entry.value::<Packed, S>() };
        if !self
            .order
            .adjust::<Stored<T>>(baseline, entry.run, &S::empty(), added)
        {
            self.order.summarize::<Stored<T>>();
        }
    }

    /// Takes an entry out of the order, and tells whether the whole tree is summarized.
    #[inline(always)]
    fn lift(&mut self, entry: Spot) -> (Lifted<'_, T, S>, bool) {
        let (link, baseline) = (entry.link(), self.baseline(entry.run, -1));
        let (summary, gap) = self.link_out(entry);
        let mut lifted = Lifted {
            tree: self,
            link,
            summary: None,
            gap,
        };
        let removed = lifted.summary.insert(summary);
        let is_whole =
            lifted
                .tree
                .order
                .adjust::<Stored<T>>(baseline, gap.run, removed, &S::empty());
        (lifted, is_whole)
    }

    /// Adds `value` at the position that `find` returns.
    #[inline(always)]
    pub(crate) fn insert(
        &mut self,
        value: T,
        find: impl for<'t> FnOnce(&'t Self, &T) -> Position<'t, S>,
    ) -> Link {
        let gap = find(self, &value).0;
        self.insert_into(gap, value)
    }

    #[inline]
    fn insert_into(&mut self, gap: Spot, value: T) -> Link {
        prefetch_summaries::<S>(gap.run);
        self.mend();
        let summary = S::of(&value);
        let link = self.allocate(value);
        self.place(gap, link, summary);
        link
    }

    /// Removes the value at one end.
    #[inline]
    pub(crate) fn pop(&mut self, end: Side) -> Option<T> {
        let entry = self.order.end(end).0.entry_beside(end.opposite())?;
        Some(self.remove_entry(entry))
    }

    #[inline]
    pub(crate) fn remove(&mut self, link: Link) -> T {
        prefetch_summaries::<S>(self.tracker.arena[link].run);
        self.remove_entry(self.locate(link))
    }

    #[inline]
    fn remove_entry(&mut self, entry: Spot) -> T {
        self.mend();
        let (mut lifted, is_whole) = self.lift(entry);
        if !is_whole {
            lifted.tree.order.summarize::<Stored<T>>();
        }
        let _summary = lifted.summary.take();
        lifted.tree.tracker.arena.remove(lifted.link).value
    }

    /// Changes a value where it stands.
    #[inline]
    pub(crate) fn update<R>(&mut self, link: Link, change: impl FnOnce(&mut T) -> R) -> R {
        let result = self.change(link, change);
        if Self::SUMMARIZED && !self.summarize_value(link) {
            self.order.summarize::<Stored<T>>();
        }
        result
    }

    /// Changes a value and leaves it unsummarized, which the next edit mends.
    #[inline(always)]
    pub(crate) fn change<R>(&mut self, link: Link, change: impl FnOnce(&mut T) -> R) -> R {
        self.mend();
        let value = &mut self.tracker.arena[link].value;
        if Self::SUMMARIZED {
            self.unsummarized = Some(link);
        }
        change(value)
    }

    /// Moves a value to the position that `find` returns among the others.
    #[inline]
    pub(crate) fn relocate(
        &mut self,
        link: Link,
        find: impl for<'t> FnOnce(&'t Self) -> Position<'t, S>,
    ) {
        self.mend();
        let (mut lifted, _) = self.lift(self.locate(link));
        let gap = find(lifted.tree).0;
        if let Some(summary) = lifted.summary.take() {
            lifted.tree.place(gap, link, summary);
        }
    }

    /// Exchanges the positions of two values.
    pub(crate) fn swap(&mut self, a: Link, b: Link) {
        if a == b {
            return;
        }
        let (first, second) = (self.locate(a), self.locate(b));
        let tree = self.order.erased_mut();
        tree.touch(first.run);
        tree.touch(second.run);
        // SAFETY: they are two entries of this tree, which is borrowed mutably.
        unsafe { ptr::swap(first.value::<Packed, S>(), second.value::<Packed, S>()) };
        for (entry, link) in [(first, b), (second, a)] {
            // SAFETY: as above, and `settle` lifts a first key.
            unsafe { *entry.run.run_keys::<Packed>().add(entry.slot) = Packed::new(link) };
            tree.settle(Self::LAYOUT, entry, &mut self.tracker);
            self.tracker.arena[link].run = entry.run;
        }
        self.summarize();
    }
}
