//! Finding positions, and reading summaries between them.

use core::hint::select_unpredictable;
use core::{array, ptr};

use super::{
    Gap, Links, Node, Position, Spot, Stored, Tracked, links_in, prefetch, prefetch_summaries,
};
use crate::arena::{Link, Packed};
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
        let [position] = self.partitions(|_, value| is_before(value));
        position
    }

    /// `N` partitions at once, so that their waits for memory overlap. `is_before` is told which.
    #[inline]
    pub(crate) fn partitions<const N: usize>(
        &self,
        mut is_before: impl FnMut(usize, &T) -> bool,
    ) -> [Position<'_, S>; N] {
        let pages = array::from_fn(|search| {
            let passes = |first: &Packed| is_before(search, self.linked(first.link()));
            self.order.root().choose_page(passes).0
        });
        self.partitions_under(pages, is_before)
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
        let [position] = self.partitions_under([node], |_, value| is_before(value));
        position
    }

    /// Descends from nodes of one height, by a binary search of each node on the way.
    #[inline]
    fn partitions_under<const N: usize>(
        &self,
        mut nodes: [Node; N],
        mut is_before: impl FnMut(usize, &T) -> bool,
    ) -> [Position<'_, S>; N] {
        if self.len() == 0 {
            return [self.end(Side::Left); N];
        }
        let is_large = self.order.erased.root.is_pages();
        loop {
            let mut searches = nodes.map(|node| Bisection::new(self, node));
            while searches
                .iter()
                .fold(false, |any, search| any | (search.size > 1))
            {
                for (index, search) in searches.iter_mut().enumerate() {
                    if N == 1 || search.size > 1 {
                        search.step(is_before(index, search.probed));
                    }
                }
            }
            if nodes[0].is_run() {
                return array::from_fn(|index| {
                    let (run, search) = (nodes[index], &searches[index]);
                    let is_past = search.passed > 0 || is_before(index, search.value(0));
                    let slot = run.start() + search.passed + usize::from(is_past);
                    Gap::new(Spot { run, slot })
                });
            }
            for (node, search) in nodes.iter_mut().zip(&searches) {
                *node = node.child(search.passed);
                if is_large {
                    prefetch::lines::<10>(node.at(0));
                }
            }
        }
    }
}

/// A binary search of a node that is not empty, for its last value that passes a test, or else its
/// first. It does not branch on the comparisons.
struct Bisection<'a, T, S> {
    tree: &'a Tracked<T, S>,
    links: &'a [Packed],
    /// The answer is one of the `size` values from `passed` on.
    passed: usize,
    size: usize,
    /// The middle one of those, which is tested next.
    probed: &'a T,
}

impl<'a, T, S> Bisection<'a, T, S> {
    #[inline(always)]
    fn new(tree: &'a Tracked<T, S>, node: Node) -> Self {
        let links = links_in(node, node.slots());
        let (size, probed) = (links.len(), tree.linked(links[links.len() / 2].link()));
        Self {
            tree,
            links,
            passed: 0,
            size,
            probed,
        }
    }

    #[inline(always)]
    fn value(&self, index: usize) -> &'a T {
        // SAFETY: no caller's index reaches `passed + size`, which never exceeds the length.
        self.tree
            .linked(unsafe { self.links.get_unchecked(index) }.link())
    }

    #[inline(always)]
    fn step(&mut self, passes: bool) {
        let probe = self.passed + self.size / 2;
        self.size -= self.size / 2;
        // Both values that could come next are fetched without waiting for the comparison.
        let (low, high) = (
            self.value(self.passed + self.size / 2),
            self.value(probe + self.size / 2),
        );
        prefetch::lines::<1>(ptr::from_ref(low).cast());
        prefetch::lines::<1>(ptr::from_ref(high).cast());
        self.passed = select_unpredictable(passes, probe, self.passed);
        self.probed = select_unpredictable(passes, high, low);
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
