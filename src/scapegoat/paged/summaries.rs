//! Keeping the summary of each node and page, and folding and searching by them.
//!
//! An edit only forgets the summaries that it spoils; [`Paged::summarize`] makes them again. If the
//! user's code panics there, some stay unknown, and reads look at the entries beneath those.

use core::ops::Range;

use super::gap::Gap;
use super::layout::{PAGE_SUMMARY, SUBTREE_SUMMARY};
use super::node::Node;
use super::prefetch;
use super::spot::Spot;
use super::typed::Paged;
use crate::arena::Link;
use crate::scapegoat::Side;
use crate::scapegoat::balanced::{Balanced, Extent, Item};

/// How a client sums up its entries.
pub(crate) trait Summarizer<K, V, S> {
    /// The summary of no entries.
    fn empty() -> S;

    /// Calls `read` with the summary of one entry, which may be stored or made for the call.
    fn with<R>(key: &K, value: &V, read: impl FnOnce(&S) -> R) -> R;

    /// The summary of `first` followed by `next`.
    fn combine(first: &S, next: &S) -> S;

    /// See [`Summary::adjust`](crate::scapegoat::Summary::adjust).
    fn adjust(total: &S, removed: &S, added: &S) -> Option<S>;
}

impl<K, V, S: Clone> Paged<K, V, S> {
    /// Makes every summary that edits have spoilt. O(log n) after one edit. A summary of no size
    /// says nothing, so none is kept.
    #[inline(always)]
    pub(crate) fn summarize<M: Summarizer<K, V, S>>(&mut self) {
        if const { size_of::<S>() > 0 } {
            self.summarize_root::<M>();
        }
    }

    fn summarize_root<M: Summarizer<K, V, S>>(&mut self) {
        let root = self.erased_mut().root;
        if root.is_pages() {
            Self::summarize_pages::<M>(root);
        } else if !root.is_run() {
            Self::summarize_children::<M>(root);
        }
    }

    fn summarize_pages<M: Summarizer<K, V, S>>(root: Node) {
        root.pages_mut().refresh(|page, [left, right]| {
            if Self::known(page, PAGE_SUMMARY).is_none() {
                Self::summarize_children::<M>(page);
                Self::store(
                    page,
                    PAGE_SUMMARY,
                    Self::fold_known::<M>(page, page.slots()),
                );
            }
            let of = |page, slot| Self::known(page, slot).expect("children are summarized first");
            let mut subtree = match left {
                Some(left) => M::combine(of(left, SUBTREE_SUMMARY), of(page, PAGE_SUMMARY)),
                None => of(page, PAGE_SUMMARY).clone(),
            };
            if let Some(right) = right {
                subtree = M::combine(&subtree, of(right, SUBTREE_SUMMARY));
            }
            Self::store(page, SUBTREE_SUMMARY, subtree);
        });
    }

    /// Makes the unknown summaries of a directory's children.
    #[inline]
    fn summarize_children<M: Summarizer<K, V, S>>(directory: Node) {
        let of_run = |run: Node| Self::fold_run::<M>(run, run.slots());
        if directory.height() == 1 {
            return Self::fill_unknown(directory, of_run);
        }
        Self::fill_unknown(directory, |child| {
            Self::fill_unknown(child, of_run);
            Self::fold_known::<M>(child, child.slots())
        });
    }

    #[inline(always)]
    fn fill_unknown(directory: Node, summarize: impl Fn(Node) -> S) {
        while let slot = directory.known().trailing_ones() as usize
            && slot < directory.end()
        {
            Self::store(directory, slot, summarize(directory.child(slot)));
        }
    }

    /// A directory's summary in `slot`, if it has one. The borrow must end before the next edit.
    #[inline(always)]
    fn known<'a>(directory: Node, slot: usize) -> Option<&'a S> {
        // SAFETY: a slot whose bit is set holds a summary.
        (directory.known() >> slot & 1 == 1)
            .then(|| unsafe { &*directory.summaries::<K, S>().add(slot) })
    }

    #[inline(always)]
    pub(super) fn store(directory: Node, slot: usize, summary: S) {
        let (place, was_known) = (
            directory.summaries::<K, S>().wrapping_add(slot),
            directory.known() >> slot & 1 == 1,
        );
        directory.set_known(directory.known() | 1 << slot);
        // SAFETY: the slot is in the column, and holds a summary just if its bit was set.
        unsafe {
            if was_known {
                *place = summary
            } else {
                place.write(summary)
            }
        }
    }

    /// The summary of what lies in or under `slots`, of which there is at least one.
    #[inline]
    fn fold_slots<M: Summarizer<K, V, S>>(node: Node, slots: Range<usize>) -> S {
        if node.is_run() {
            Self::fold_run::<M>(node, slots)
        } else if is_summarized(node) {
            Self::fold_known::<M>(node, slots)
        } else {
            Self::fold_unknown::<M>(node, slots)
        }
    }

    #[inline(always)]
    fn fold_run<M: Summarizer<K, V, S>>(run: Node, Range { start, end }: Range<usize>) -> S {
        let (keys, values) = (run.run_keys::<K>(), run.values::<K, V>());
        // SAFETY: the slots are in use. Only the first key can be owned elsewhere.
        unsafe {
            let (key, value) = Spot { run, slot: start }.get();
            (start + 1..end).fold(M::with(key, value, S::clone), |sum, slot| {
                M::with(&*keys.add(slot), &*values.add(slot), |next| {
                    M::combine(&sum, next)
                })
            })
        }
    }

    /// [`fold_slots`](Self::fold_slots) for a directory that [`is_summarized`].
    #[inline(always)]
    fn fold_known<M: Summarizer<K, V, S>>(
        directory: Node,
        Range { start, end }: Range<usize>,
    ) -> S {
        // SAFETY: each used slot holds a summary.
        let summary = |slot| unsafe { &*directory.summaries::<K, S>().add(slot) };
        (start + 1..end).fold(summary(start).clone(), |sum, slot| {
            M::combine(&sum, summary(slot))
        })
    }

    #[cold]
    fn fold_unknown<M: Summarizer<K, V, S>>(directory: Node, slots: Range<usize>) -> S {
        let children = slots.map(|slot| match Self::known(directory, slot) {
            Some(known) => known.clone(),
            None => Self::fold_slots::<M>(directory.child(slot), directory.child(slot).slots()),
        });
        children
            .reduce(|sum, next| M::combine(&sum, &next))
            .expect("there is a slot")
    }

    /// The summary of a page, or of its subtree in the tree of pages, if that is known.
    #[inline(always)]
    fn known_of<'a>(pages: &Balanced<Node>, page: &Item<Node>, extent: Extent) -> Option<&'a S> {
        match extent {
            Extent::Alone => Self::known(page.value, PAGE_SUMMARY),
            Extent::Subtree if pages.is_stale(page) => None,
            Extent::Subtree => Self::known(page.value, SUBTREE_SUMMARY),
        }
    }

    /// The summary of all entries. O(1).
    pub(crate) fn summary<M: Summarizer<K, V, S>>(&self) -> S {
        let root = self.erased.root;
        if self.len() == 0 {
            M::empty()
        } else if !root.is_pages() {
            Self::fold_slots::<M>(root, root.slots())
        } else if let Some(whole) =
            Self::known_of(root.pages(), root.pages().root(), Extent::Subtree)
        {
            whole.clone()
        } else {
            self.fold::<M>(self.end(Side::Left), self.end(Side::Right))
        }
    }

    /// The summary of the entries between two gaps of this tree, the earlier one first. O(log n).
    pub(crate) fn fold<M: Summarizer<K, V, S>>(
        &self,
        start: Gap<'_, K, V>,
        end: Gap<'_, K, V>,
    ) -> S {
        let (mut front, mut back) = (M::empty(), M::empty());
        let (mut left, mut from) = (start.0.run, start.0.slot);
        let (mut right, mut to) = (end.0.run, end.0.slot);
        // The two ends climb in step until they meet. A node that is wholly inside is left to its
        // parent, which has its summary.
        while left != right {
            let (left_is_whole, right_is_whole) = (from == left.start(), to == right.end());
            if !left_is_whole && from < left.end() {
                front = M::combine(&front, &Self::fold_slots::<M>(left, from..left.end()));
            }
            if !right_is_whole && right.start() < to {
                back = M::combine(&Self::fold_slots::<M>(right, right.start()..to), &back);
            }
            let (Some(over_left), Some(over_right)) =
                (left.directory_above(), right.directory_above())
            else {
                let ends = [(left.link(), left_is_whole), (right.link(), right_is_whole)];
                return Self::fold_pages::<M>(left.root(), ends, front, back);
            };
            from = left.index() + usize::from(!left_is_whole);
            to = right.index() + usize::from(right_is_whole);
            (left, right) = (over_left, over_right);
        }
        if from < to {
            front = M::combine(&front, &Self::fold_slots::<M>(left, from..to));
        }
        M::combine(&front, &back)
    }

    /// `front`, then the pages between two, and then `back`. Each end says whether it is included.
    #[inline]
    fn fold_pages<M: Summarizer<K, V, S>>(
        root: Node,
        ends: [(Link, bool); 2],
        mut front: S,
        mut back: S,
    ) -> S {
        let pages = root.pages();
        pages.cover(ends, |side, link, extent| {
            let made;
            let summary = match Self::known_of(pages, pages.item(link), extent) {
                Some(known) => known,
                None => {
                    made = Self::fold_unknown_pages::<M>(pages, link, extent);
                    &made
                }
            };
            match side {
                Side::Left => front = M::combine(&front, summary),
                Side::Right => back = M::combine(summary, &back),
            }
        });
        M::combine(&front, &back)
    }

    #[cold]
    fn fold_unknown_pages<M: Summarizer<K, V, S>>(
        pages: &Balanced<Node>,
        link: Link,
        extent: Extent,
    ) -> S {
        let each = pages
            .values_in(link, extent)
            .map(|&page| Self::fold_slots::<M>(page, page.slots()));
        each.reduce(|sum, next| M::combine(&sum, &next))
            .expect("there is a page")
    }

    /// The gap on the near side of the nearest entry on `side` of `from` that `enter` accepts.
    /// Without `from`, it searches the whole tree from the top down.
    ///
    /// `enter` is offered the summaries of whole nodes too, in order, and what it refuses is skipped.
    /// So it is O(log n), unless `enter` accepts nodes and then none of their entries.
    #[inline]
    pub(crate) fn scan<'a, M: Summarizer<K, V, S>>(
        &'a self,
        from: Option<Gap<'a, K, V>>,
        side: Side,
        mut enter: impl FnMut(&S) -> bool,
    ) -> Option<Gap<'a, K, V>> {
        let beyond = |node: Node, before: usize, after: usize| match side {
            Side::Left => node.start()..before,
            Side::Right => after..node.end(),
        };
        let root = self.erased.root;
        let (mut node, mut slots) = match from {
            Some(gap) => (gap.0.run, beyond(gap.0.run, gap.0.slot, gap.0.slot)),
            None if root.is_pages() => {
                let page = Self::scan_pages(root, None, side, &mut enter)?;
                (page, page.slots())
            }
            None => (root, root.slots()),
        };
        loop {
            let entered = if node.is_run() {
                let found = find(slots, side, |slot| {
                    // SAFETY: the slot is in use.
                    let (key, value) = unsafe { Spot { run: node, slot }.get() };
                    M::with(key, value, &mut enter)
                });
                if let Some(slot) = found {
                    return Some(Gap::new(
                        Spot { run: node, slot }.gap_beside(side.opposite()),
                    ));
                }
                None
            } else if is_summarized(node) {
                // SAFETY: each used slot holds a summary.
                let summary = |slot| unsafe { &*node.summaries::<K, S>().add(slot) };
                find(slots, side, |slot| enter(summary(slot)))
            } else {
                find(slots, side, |slot| {
                    Self::known(node, slot).is_none_or(&mut enter)
                })
            };
            node = match (entered, node.directory_above()) {
                (Some(slot), _) => node.child(slot),
                (None, Some(parent)) => {
                    (slots, node) = (beyond(parent, node.index(), node.index() + 1), parent);
                    continue;
                }
                (None, None) => {
                    Self::scan_pages(node.parent()?, Some(node.link()), side, &mut enter)?
                }
            };
            prefetch::lines::<8>(node.at(0));
            slots = node.slots();
        }
    }

    #[inline]
    fn scan_pages(
        root: Node,
        from: Option<Link>,
        side: Side,
        mut enter: impl FnMut(&S) -> bool,
    ) -> Option<Node> {
        let offer = |page: &Item<Node>, extent| {
            Self::known_of(root.pages(), page, extent).is_none_or(&mut enter)
        };
        Some(root.pages().scan(from, side, offer)?.value)
    }

    /// Checks each known summary of a node against what lies under it. O(n).
    pub(crate) fn validate_summaries<M: Summarizer<K, V, S>>(&self) -> Result<(), &'static str>
    where
        S: PartialEq,
    {
        let mut pending = if self.erased.root.is_pages() {
            self.erased.list_pages()
        } else {
            alloc::vec![self.erased.root]
        };
        let mut is_right = true;
        while let Some(node) = pending.pop().filter(|node| !node.is_run()) {
            for slot in node.slots() {
                let child = node.child(slot);
                is_right &= Self::known(node, slot)
                    .is_none_or(|known| *known == Self::fold_slots::<M>(child, child.slots()));
                pending.extend(Some(child).filter(|child| !child.is_run()));
            }
            is_right &= Self::known(node, PAGE_SUMMARY)
                .is_none_or(|known| *known == Self::fold_slots::<M>(node, node.slots()));
        }
        if is_right {
            Ok(())
        } else {
            Err("a summary is stale")
        }
    }
}

/// What makes a [scan](Paged::scan) towards `side` stop where the running summary passes `test`. It
/// leaves in `passed` the summary of the entries on the way.
#[inline(always)]
pub(crate) fn running<S>(
    passed: &mut S,
    side: Side,
    combine: impl Fn(&S, &S) -> S,
    mut test: impl FnMut(&S) -> bool,
) -> impl FnMut(&S) -> bool {
    move |next| {
        let through = match side {
            Side::Left => combine(next, passed),
            Side::Right => combine(passed, next),
        };
        let passes = test(&through);
        if !passes {
            *passed = through;
        }
        passes
    }
}

/// Whether a directory has the summary of each child.
#[inline(always)]
pub(super) fn is_summarized(directory: Node) -> bool {
    directory.known().trailing_ones() as usize >= directory.end()
}

/// The first of `slots` that `accept`s, going towards `side`.
#[inline(always)]
fn find(
    mut slots: Range<usize>,
    side: Side,
    mut accept: impl FnMut(usize) -> bool,
) -> Option<usize> {
    match side {
        Side::Left => slots.rfind(|&slot| accept(slot)),
        Side::Right => slots.find(|&slot| accept(slot)),
    }
}
