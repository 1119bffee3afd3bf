//! Finding positions, and reading summaries between them.

use core::hint::select_unpredictable;
use core::ptr;

use super::{
    Gap, Links, Node, Position, Spot, Stored, Tracked, links_in, prefetch, prefetch_summaries,
};
use crate::arena::Link;
use crate::scapegoat::{Side, Summary};

impl<T, S> Tracked<T, S> {
    /// The position at one end. O(1).
    #[inline(always)]
    pub(crate) fn end(&self, side: Side) -> Position<'_, S> {
        self.order.end(side)
    }

    /// The position with `index` values before it, or the last if there are fewer. O(log n).
    #[inline(always)]
    pub(crate) fn at(&self, index: usize) -> Position<'_, S> {
        self.order.gap_at(index)
    }

    /// The position on `side` of a value. O(1).
    #[inline(always)]
    pub(crate) fn beside(&self, link: Link, side: Side) -> Position<'_, S> {
        Gap::new(self.locate(link).gap_beside(side))
    }

    /// The next value on `side` of a position.
    #[inline(always)]
    pub(crate) fn peek(&self, position: Position<'_, S>, side: Side) -> Option<Link> {
        Some(position.0.entry_beside(side)?.link())
    }

    /// The value at `index`. O(log n).
    #[inline]
    pub(crate) fn select(&self, index: usize) -> Option<Link> {
        (index < self.len()).then(|| {
            let (run, slot) = self.order.erased.root.select(index);
            Spot { run, slot }.link()
        })
    }

    /// Where `is_before` stops holding. O(log n).
    #[inline]
    pub(crate) fn partition(&self, mut is_before: impl FnMut(&T) -> bool) -> Position<'_, S> {
        let page = self
            .order
            .root()
            .choose_page(|first| is_before(self.linked(first.link())));
        self.partition_under(page.0, is_before)
    }

    /// [`partition`](Self::partition) for a position that is likely to be at the back or near it.
    #[inline]
    pub(crate) fn partition_from_back(
        &self,
        mut is_before: impl FnMut(&T) -> bool,
    ) -> Position<'_, S> {
        let end = self.end(Side::Right);
        let mut node = end.0.run;
        let mut passes =
            |node, slot| is_before(self.linked(links_in(node, slot..slot + 1)[0].link()));
        if self.len() == 0 || passes(node, node.end() - 1) {
            return end;
        }
        // The last run, then the last directory, and then the whole tree.
        while let Some(parent) = node.directory_above()
            && !passes(node, node.start())
        {
            if !node.is_run() {
                return self.partition(is_before);
            }
            node = parent;
        }
        self.partition_under(node, is_before)
    }

    /// A binary search of each node on the way down, without branches on the comparisons.
    #[inline]
    fn partition_under(
        &self,
        mut node: Node,
        mut is_before: impl FnMut(&T) -> bool,
    ) -> Position<'_, S> {
        if self.len() == 0 {
            return self.end(Side::Left);
        }
        let is_large = self.order.erased.root.is_pages();
        loop {
            let links = links_in(node, node.slots());
            // SAFETY: no index below reaches `passed + size`, which never exceeds the length, and
            // no node is empty.
            let value = |index: usize| self.linked(unsafe { links.get_unchecked(index) }.link());
            let (mut passed, mut size) = (0, links.len());
            let mut probed = value(size / 2);
            while size > 1 {
                let probe = passed + size / 2;
                size -= size / 2;
                // Both values that could come next are fetched during the comparison.
                let [low, high] = [passed, probe].map(|base| value(base + size / 2));
                prefetch::lines::<1>(ptr::from_ref(low).cast());
                prefetch::lines::<1>(ptr::from_ref(high).cast());
                let goes_up = is_before(probed);
                passed = select_unpredictable(goes_up, probe, passed);
                probed = select_unpredictable(goes_up, high, low);
            }
            if node.is_run() {
                let is_past = passed > 0 || is_before(value(0));
                return Gap::new(Spot {
                    run: node,
                    slot: node.start() + passed + usize::from(is_past),
                });
            }
            node = node.child(passed);
            if is_large {
                prefetch::lines::<10>(node.at(0));
            }
        }
    }
}

impl<T, S: Summary<T>> Tracked<T, S> {
    /// The summary of all values. O(1).
    #[inline]
    pub(crate) fn summary(&self) -> S {
        if !Self::SUMMARIZED || self.unsummarized.is_some() {
            return self.fold(self.end(Side::Left), self.end(Side::Right));
        }
        self.order.summary::<Stored<T>>()
    }

    /// The summary of the values between two positions, the earlier one first. O(log n).
    #[inline]
    pub(crate) fn fold(&self, start: Position<'_, S>, end: Position<'_, S>) -> S {
        if !Self::SUMMARIZED {
            S::empty()
        } else if self.unsummarized.is_some() {
            self.fold_values(Links::between(start, end))
        } else {
            prefetch_summaries::<S>(start.0.run);
            prefetch_summaries::<S>(end.0.run);
            self.order.fold::<Stored<T>>(start, end)
        }
    }

    #[cold]
    fn fold_values(&self, links: Links<'_>) -> S {
        links.fold(S::empty(), |total, link| {
            total.combine(&S::of(self.linked(link)))
        })
    }

    /// The nearest value on `side` of `from` that `enter` accepts, and the position beyond it.
    /// Without `from`, it searches the whole tree.
    ///
    /// `enter` is offered the summaries of whole nodes too, in order. What it refuses is skipped.
    #[inline]
    pub(crate) fn scan<'a>(
        &'a self,
        from: Option<Position<'a, S>>,
        side: Side,
        mut enter: impl FnMut(&S) -> bool,
    ) -> Option<(Link, Position<'a, S>)> {
        let near = if self.unsummarized.is_some() {
            let mut near = from.unwrap_or(self.end(side.opposite()));
            while !enter(&S::of(self.linked(self.peek(near, side)?))) {
                near.step(side);
            }
            near
        } else {
            self.order.scan::<Stored<T>>(from, side, enter)?
        };
        let entry = near.0.entry_beside(side)?;
        Some((entry.link(), Gap::new(entry.gap_beside(side))))
    }
}
