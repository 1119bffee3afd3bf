//! Reading summaries: of everything, of a range, before an id, and where one passes a test.

use core::borrow::Borrow;
use core::cmp::Ordering;
use core::hint::select_unpredictable;
use core::mem;
use core::ops::RangeBounds;

use super::search::{checked_range, is_after, is_before};
use super::{ScapegoatTree, Summary};
use crate::NodeId;
use crate::arena::{Link, is_nil, nil, pick};
use crate::scapegoat::Side;

/// How many steps an [`Edge`] takes before what it found is folded.
const STRIDE: usize = 16;

/// A descent along one end of a range. It notes the nodes inside, rather than branch on each.
struct Edge {
    key: Link,
    /// The index of the first value in the subtree at `key`.
    start: usize,
    inside: [Link; STRIDE],
    found: usize,
}

impl Edge {
    #[inline]
    fn new(key: Link, start: usize) -> Self {
        Self {
            key,
            start,
            inside: [nil(); STRIDE],
            found: 0,
        }
    }
}

/// `run` with `more` joined on at its `side`.
#[inline]
fn join<T, S: Summary<T>>(run: &S, side: Side, more: &S) -> S {
    match side {
        Side::Left => more.combine(run),
        Side::Right => run.combine(more),
    }
}

impl<T, S: Summary<T>> ScapegoatTree<T, S> {
    /// The summary of all values. O(1).
    #[must_use]
    pub fn summary(&self) -> S {
        self.join_subtree(S::empty(), Side::Right, self.tree.root)
    }

    /// The summary of the values at the indices in `range`. O(log n).
    ///
    /// # Panics
    /// If the range is backwards or reaches past the end, as slicing does.
    ///
    /// # Examples
    /// ```
    /// use regrow::ScapegoatTree;
    /// use regrow::scapegoat::{Max, Sum};
    ///
    /// let rain = ScapegoatTree::<u32, (Sum<u32>, Max<u32>)>::from([4, 0, 11, 2, 7]);
    /// assert_eq!(rain.fold(1..4), (Sum(13), Max(Some(11))));
    /// ```
    #[must_use]
    #[track_caller]
    pub fn fold(&self, range: impl RangeBounds<usize>) -> S {
        let range = checked_range(range, self.len);
        self.fold_between(
            |index, _| index < range.start,
            |index, _| index >= range.end,
        )
    }

    /// The summary of the values that lie in `range`, in a sorted tree. O(log n).
    #[must_use]
    pub fn fold_values<Q: Ord + ?Sized>(&self, range: impl RangeBounds<Q>) -> S
    where
        T: Borrow<Q>,
    {
        self.fold_between(
            |_, value| is_before(value.borrow(), &range),
            |_, value| is_after(value.borrow(), &range),
        )
    }

    /// The summary of the run that `locate` finds `Equal`. It must find the values before the run
    /// `Less`, and those after it `Greater`. O(log n).
    #[must_use]
    pub fn fold_by(&self, locate: impl Fn(&T) -> Ordering) -> S {
        self.fold_between(
            |_, value| locate(value).is_lt(),
            |_, value| locate(value).is_gt(),
        )
    }

    /// The summary of the values before `id`, or `None` for a stale or foreign id. O(log n).
    #[must_use]
    pub fn prefix(&self, id: NodeId) -> Option<S> {
        self.fold_beside(id, Side::Left)
    }

    /// The summary of the values after `id`, or `None` for a stale or foreign id. O(log n).
    #[must_use]
    pub fn suffix(&self, id: NodeId) -> Option<S> {
        self.fold_beside(id, Side::Right)
    }

    /// The first value at which the summary from the front, that value included, passes `test`,
    /// with the summary of the values before it. O(log n).
    ///
    /// A test that has passed must keep passing as the run grows. See [`Summary`] for an example.
    #[must_use]
    pub fn seek(&self, test: impl FnMut(&S) -> bool) -> Option<(NodeId, S)> {
        self.seek_from(Side::Left, test)
    }

    /// [`seek`](Self::seek) from the back: the last value at which the summary to the end passes
    /// `test`, with the summary of the values after it. O(log n).
    #[must_use]
    pub fn seek_back(&self, test: impl FnMut(&S) -> bool) -> Option<(NodeId, S)> {
        self.seek_from(Side::Right, test)
    }

    #[inline]
    fn seek_from(&self, end: Side, mut test: impl FnMut(&S) -> bool) -> Option<(NodeId, S)> {
        let onward = end.opposite();
        let (mut key, mut passed) = (self.tree.root, S::empty());
        // The best answer so far: the last node at which the search turned towards `end`.
        let mut found = None;
        while let Some(node) = self.node(key) {
            let before = self.join_subtree(passed.clone(), onward, node.child(end));
            let through = join(&before, onward, &S::of(&node.value.value));
            if !test(&through) {
                (key, passed) = (node.child(onward), through);
                continue;
            }
            let is_first = !test(&before);
            found = Some((self.tree.arena.id(key), before));
            if is_first {
                break;
            }
            key = node.child(end);
        }
        found
    }

    #[inline]
    fn fold_beside(&self, id: NodeId, side: Side) -> Option<S> {
        let mut key = self.tree.arena.check(id).ok()?;
        let mut node = &self.tree.arena[key];
        let mut run = self.join_subtree(S::empty(), side, node.child(side));
        while let Some(parent) = self.node(node.parent) {
            if parent.side_of(key) != side {
                run = join(&run, side, &S::of(&parent.value.value));
                run = self.join_subtree(run, side, parent.child(side));
            }
            (key, node) = (node.parent, parent);
        }
        Some(run)
    }

    /// Folds what is neither before nor after, as told from each value's index and the value.
    #[inline]
    fn fold_between(
        &self,
        is_before: impl Fn(usize, &T) -> bool,
        is_after: impl Fn(usize, &T) -> bool,
    ) -> S {
        let (mut key, mut start) = (self.tree.root, 0);
        while let Some(node) = self.node(key) {
            let (index, value) = (start + node.value.shape.before as usize, &node.value.value);
            if is_before(index, value) {
                (key, start) = (node.children[1], index + 1);
            } else if is_after(index, value) {
                key = node.children[0];
            } else {
                let [left, right] = node.children;
                let mut edges = [Edge::new(left, start), Edge::new(right, index + 1)];
                let mut run = S::of(value);
                while !edges.iter().all(|edge| is_nil(edge.key)) {
                    // In step, so that the two descents wait for memory together.
                    for _ in 0..STRIDE {
                        let left_went_on = self.descend(&mut edges[0], Side::Left, &is_before);
                        if !(self.descend(&mut edges[1], Side::Right, &is_after) | left_went_on) {
                            break;
                        }
                    }
                    run = self.widen(run, Side::Left, &mut edges[0]);
                    run = self.widen(run, Side::Right, &mut edges[1]);
                }
                return run;
            }
        }
        S::empty()
    }

    /// Takes one step along the range's edge on `side`, if there is one left to take.
    #[inline(always)]
    fn descend(&self, edge: &mut Edge, side: Side, is_outside: impl Fn(usize, &T) -> bool) -> bool {
        let Some(node) = self.node(edge.key) else {
            return false;
        };
        let index = edge.start + node.value.shape.before as usize;
        let outside = is_outside(index, &node.value.value);
        edge.inside[edge.found % STRIDE] = edge.key;
        edge.found += usize::from(!outside);
        let go_right = outside == (side == Side::Left);
        edge.start = select_unpredictable(go_right, index + 1, edge.start);
        edge.key = pick(node.children, go_right);
        true
    }

    /// Joins to `run`, on `side`, the nodes that `edge` has found inside and their inner subtrees.
    #[inline(always)]
    fn widen(&self, mut run: S, side: Side, edge: &mut Edge) -> S {
        for &key in &edge.inside[..mem::take(&mut edge.found)] {
            let node = &self.tree.arena[key];
            run = self.join_subtree(run, side, node.child(side.opposite()));
            run = join(&run, side, &S::of(&node.value.value));
        }
        run
    }

    /// `run` with the subtree at `top`, which may be nil, joined on at its `side`.
    #[inline]
    fn join_subtree(&self, run: S, side: Side, top: Link) -> S {
        match self.node(top) {
            None => run,
            Some(_) if self.stale => join(&run, side, &self.summary_from_values(top)),
            Some(node) => join(&run, side, &node.value.summary),
        }
    }

    #[cold]
    fn summary_from_values(&self, top: Link) -> S {
        let keys = self.tree.gather(top, 0).into_iter();
        keys.fold(S::empty(), |run, key| {
            run.combine(&S::of(&self.entry(key).value))
        })
    }
}
