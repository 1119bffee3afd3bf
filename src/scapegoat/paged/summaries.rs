//! Keeping the summary of each node and page, and folding and searching by them.
//!
//! An edit only forgets the summaries that it spoils; [`Paged::summarize`] makes them again. If the
//! user's code panics there, some stay unknown, and reads look at the entries beneath those.

use core::ops::Range;

use super::gap::Gap;
use super::layout::{PAGE_SUMMARY, SUBTREE_SUMMARY};
use super::node::Node;
use super::spot::Spot;
use super::typed::Paged;
use crate::scapegoat::Side;
use crate::scapegoat::balanced::{Extent, Item};

/// How a client sums up its entries.
pub(crate) trait Summarizer<K, V, S> {
    /// Calls `read` with the summary of one entry, which may be stored or made for the call.
    fn with<R>(key: &K, value: &V, read: impl FnOnce(&S) -> R) -> R;

    /// The summary of `first` followed by `next`.
    fn combine(first: &S, next: &S) -> S;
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
        if !root.is_pages() {
            return Self::summarize_children::<M>(root);
        }
        root.pages_mut().refresh(|page, [left, right]| {
            if Self::known(page, PAGE_SUMMARY).is_none() {
                Self::store(page, PAGE_SUMMARY, Self::summarize_node::<M>(page));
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

    #[inline]
    fn summarize_children<M: Summarizer<K, V, S>>(node: Node) {
        while !node.is_run()
            && let slot = node.known().trailing_ones() as usize
            && slot < node.end()
        {
            Self::store(node, slot, Self::summarize_node::<M>(node.child(slot)));
        }
    }

    fn summarize_node<M: Summarizer<K, V, S>>(node: Node) -> S {
        Self::summarize_children::<M>(node);
        Self::fold_slots::<M>(node, node.slots())
    }

    /// A directory's summary in `slot`, if it has one. The borrow must end before the next edit.
    #[inline(always)]
    fn known<'a>(directory: Node, slot: usize) -> Option<&'a S> {
        // SAFETY: a slot whose bit is set holds a summary.
        (directory.known() >> slot & 1 == 1)
            .then(|| unsafe { &*directory.summaries::<K, S>().add(slot) })
    }

    #[inline(always)]
    fn store(directory: Node, slot: usize, summary: S) {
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
        let Range { start, end } = slots;
        // SAFETY: the slots are in use. Only the first key can be owned elsewhere.
        unsafe {
            if node.is_run() {
                let (keys, values) = (node.run_keys::<K>(), node.values::<K, V>());
                let first = M::with(
                    &*Spot {
                        run: node,
                        slot: start,
                    }
                    .key(),
                    &*values.add(start),
                    S::clone,
                );
                return (start + 1..end).fold(first, |sum, slot| {
                    M::with(&*keys.add(slot), &*values.add(slot), |next| {
                        M::combine(&sum, next)
                    })
                });
            }
            if ((node.known() >> start).trailing_ones() as usize) < end - start {
                return Self::fold_unknown::<M>(node, slots);
            }
            let summaries = node.summaries::<K, S>();
            (start + 1..end).fold((*summaries.add(start)).clone(), |sum, slot| {
                M::combine(&sum, &*summaries.add(slot))
            })
        }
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
    fn known_of<'a>(page: &Item<Node>, extent: Extent) -> Option<&'a S> {
        match extent {
            Extent::Alone => Self::known(page.value, PAGE_SUMMARY),
            Extent::Subtree if page.stale => None,
            Extent::Subtree => Self::known(page.value, SUBTREE_SUMMARY),
        }
    }

    /// The summary of all entries, or `empty` if there are none. O(1).
    pub(crate) fn summary<M: Summarizer<K, V, S>>(&self, empty: S) -> S {
        let root = self.erased.root;
        if self.len() == 0 {
            empty
        } else if !root.is_pages() {
            Self::fold_slots::<M>(root, root.slots())
        } else if let Some(whole) = Self::known_of(root.pages().root(), Extent::Subtree) {
            whole.clone()
        } else {
            self.fold::<M>(self.end(Side::Left), self.end(Side::Right), empty)
        }
    }

    /// The summary of the entries between two gaps of this tree, the earlier one first. O(log n).
    pub(crate) fn fold<M: Summarizer<K, V, S>>(
        &self,
        start: Gap<'_, K, V>,
        end: Gap<'_, K, V>,
        empty: S,
    ) -> S {
        let (mut front, mut back) = (empty.clone(), empty);
        let (mut left, mut from, mut right, mut to) =
            (start.0.run, start.0.slot, end.0.run, end.0.slot);
        // The two ends climb in step until they meet.
        loop {
            let left_end = if left == right { to } else { left.end() };
            if from < left_end {
                front = M::combine(&front, &Self::fold_slots::<M>(left, from..left_end));
            }
            if left == right {
                break;
            }
            if right.start() < to {
                back = M::combine(&Self::fold_slots::<M>(right, right.start()..to), &back);
            }
            let (Some(over_left), Some(over_right)) =
                (left.directory_above(), right.directory_above())
            else {
                front = Self::fold_pages_between::<M>(front, left, right);
                break;
            };
            (from, to, left, right) = (left.index() + 1, right.index(), over_left, over_right);
        }
        M::combine(&front, &back)
    }

    /// `sum` followed by the pages that lie strictly between two.
    #[inline]
    fn fold_pages_between<M: Summarizer<K, V, S>>(mut sum: S, left: Node, right: Node) -> S {
        let pages = left.root().pages();
        let mut wanted = pages
            .index_of(right.link())
            .saturating_sub(pages.index_of(left.link()) + 1);
        pages.scan(left.link(), Side::Right, |page, extent| {
            let size = if extent == Extent::Alone {
                1
            } else {
                page.size as usize
            };
            if size > wanted {
                return true;
            }
            sum = match Self::known_of(page, extent) {
                Some(known) => M::combine(&sum, known),
                None if extent == Extent::Subtree => return true,
                None => M::combine(&sum, &Self::fold_slots::<M>(page.value, page.value.slots())),
            };
            wanted -= size;
            false
        });
        sum
    }

    /// The gap on the near side of the nearest entry on `side` of `from` that `enter` accepts.
    ///
    /// `enter` is offered the summaries of whole nodes too, in order, and what it refuses is skipped.
    /// So it is O(log n), unless `enter` accepts nodes and then none of their entries.
    #[inline]
    pub(crate) fn scan<'a, M: Summarizer<K, V, S>>(
        &'a self,
        from: Gap<'a, K, V>,
        side: Side,
        mut enter: impl FnMut(&S) -> bool,
    ) -> Option<Gap<'a, K, V>> {
        let beyond = |node: Node, before: usize, after: usize| match side {
            Side::Left => node.start()..before,
            Side::Right => after..node.end(),
        };
        let mut node = from.0.run;
        let mut slots = beyond(node, from.0.slot, from.0.slot);
        loop {
            let entered = if node.is_run() {
                find(slots, side, |slot| {
                    // SAFETY: the slot is in use.
                    let (key, value) = unsafe { Spot { run: node, slot }.get() };
                    M::with(key, value, &mut enter)
                })
            } else {
                find(slots, side, |slot| {
                    Self::known(node, slot).is_none_or(&mut enter)
                })
            };
            match (entered, node.directory_above()) {
                (Some(slot), _) if node.is_run() => {
                    return Some(Gap::new(
                        Spot { run: node, slot }.gap_beside(side.opposite()),
                    ));
                }
                (Some(slot), _) => node = node.child(slot),
                (None, Some(parent)) => {
                    (slots, node) = (beyond(parent, node.index(), node.index() + 1), parent);
                    continue;
                }
                (None, None) => {
                    let offer = |page: &Item<Node>, extent| {
                        Self::known_of(page, extent).is_none_or(&mut enter)
                    };
                    node = node.parent()?.pages().scan(node.link(), side, offer)?.value;
                }
            }
            slots = node.slots();
        }
    }

    /// The gap on the near side of the first entry, going from `from` towards `side`, with which
    /// the running summary passes `test`; and the summary of those on the way. O(log n).
    #[inline]
    pub(crate) fn seek<'a, M: Summarizer<K, V, S>>(
        &'a self,
        from: Gap<'a, K, V>,
        side: Side,
        mut passed: S,
        mut test: impl FnMut(&S) -> bool,
    ) -> Option<(Gap<'a, K, V>, S)> {
        let gap = self.scan::<M>(from, side, |next| {
            let through = match side {
                Side::Left => M::combine(next, &passed),
                Side::Right => M::combine(&passed, next),
            };
            let passes = test(&through);
            if !passes {
                passed = through;
            }
            passes
        });
        Some((gap?, passed))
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
