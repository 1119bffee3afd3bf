//! Finding a place: by index, by id, by value or by closure.

use core::borrow::Borrow;
use core::cmp::Ordering;
use core::hint::select_unpredictable;
use core::ops::{Bound, Range, RangeBounds};

use super::ScapegoatTree;
use crate::NodeId;
use crate::arena::{Link, nil, pick};
use crate::scapegoat::Side;
use crate::scapegoat::binary::Anchor;

/// The point between two values at which a search ended.
pub(super) struct Boundary {
    /// The number of values before it.
    pub(super) index: usize,
    /// The nodes before and after it, nil at the ends.
    pub(super) neighbours: [Link; 2],
    /// The empty place that lies there.
    pub(super) gap: Anchor,
}

/// Whether `value` comes before all of `range`.
#[inline]
pub(super) fn is_before<Q: Ord + ?Sized>(value: &Q, range: &impl RangeBounds<Q>) -> bool {
    !(range.start_bound(), Bound::Unbounded).contains(value)
}

/// Whether `value` comes after all of `range`.
#[inline]
pub(super) fn is_after<Q: Ord + ?Sized>(value: &Q, range: &impl RangeBounds<Q>) -> bool {
    !(Bound::Unbounded, range.end_bound()).contains(value)
}

/// The indices in `range`. Panics, in the words of slicing, if they are not all below `len`.
#[track_caller]
pub(super) fn checked_range(range: impl RangeBounds<usize>, len: usize) -> Range<usize> {
    let (start, end) = (range.start_bound().cloned(), range.end_bound().cloned());
    let units = &[(); usize::MAX][..len];
    let count = units[(start, end)].len();
    let start = len - units[(start, Bound::Unbounded)].len();
    start..start + count
}

impl<T, S> ScapegoatTree<T, S> {
    /// The index of `id`, counted from 0, or `None` for a stale or foreign id. O(log n).
    #[must_use]
    pub fn rank(&self, id: NodeId) -> Option<usize> {
        Some(self.rank_of(self.tree.arena.check(id).ok()?))
    }

    /// The id of the value at `index`, counted from 0. O(log n).
    #[must_use]
    pub fn select(&self, index: usize) -> Option<NodeId> {
        self.tree.arena.link_id(self.key_at(index))
    }

    /// The number of leading values for which `is_before` holds. It must hold for no value after
    /// one for which it fails. O(log n).
    #[must_use]
    pub fn partition_point(&self, mut is_before: impl FnMut(&T) -> bool) -> usize {
        self.boundary(|_, value| is_before(value)).index
    }

    /// The first value equal to `target`, in a sorted tree. O(log n).
    #[must_use]
    pub fn find<Q: Ord + ?Sized>(&self, target: &Q) -> Option<NodeId>
    where
        T: Borrow<Q>,
    {
        self.find_by(|value| value.borrow().cmp(target))
    }

    /// The first value not less than `target`, in a sorted tree. O(log n).
    ///
    /// ```
    /// let tree = regrow::ScapegoatTree::<_>::from([10, 20, 20, 30]);
    /// assert_eq!(tree.lower_bound(&20), tree.select(1));
    /// assert_eq!(tree.upper_bound(&20), tree.select(3));
    /// assert_eq!(tree.upper_bound(&30), None);
    /// ```
    #[must_use]
    pub fn lower_bound<Q: Ord + ?Sized>(&self, target: &Q) -> Option<NodeId>
    where
        T: Borrow<Q>,
    {
        self.lower_bound_by(|value| value.borrow().cmp(target))
    }

    /// The first value greater than `target`, in a sorted tree, as in C++. O(log n).
    #[must_use]
    pub fn upper_bound<Q: Ord + ?Sized>(&self, target: &Q) -> Option<NodeId>
    where
        T: Borrow<Q>,
    {
        self.upper_bound_by(|value| value.borrow().cmp(target))
    }

    /// The first value that `compare` finds `Equal` to the target. As in
    /// [`slice::binary_search_by`], it tells how a value compares with the target. O(log n).
    #[must_use]
    pub fn find_by(&self, mut compare: impl FnMut(&T) -> Ordering) -> Option<NodeId> {
        let first = self.lower_bound_by(&mut compare)?;
        compare(&self[first]).is_eq().then_some(first)
    }

    /// The first value that `compare` does not find `Less` than the target. O(log n).
    #[must_use]
    pub fn lower_bound_by(&self, mut compare: impl FnMut(&T) -> Ordering) -> Option<NodeId> {
        let boundary = self.boundary(|_, value| compare(value).is_lt());
        self.tree.arena.link_id(boundary.neighbours[1])
    }

    /// The first value that `compare` finds `Greater` than the target. O(log n).
    #[must_use]
    pub fn upper_bound_by(&self, mut compare: impl FnMut(&T) -> Ordering) -> Option<NodeId> {
        let boundary = self.boundary(|_, value| compare(value).is_le());
        self.tree.arena.link_id(boundary.neighbours[1])
    }

    #[inline]
    pub(super) fn rank_of(&self, mut key: Link) -> usize {
        let mut node = &self.tree.arena[key];
        let mut rank = node.value.shape.before;
        while let Some(parent) = self.node(node.parent) {
            let on_right = parent.side_of(key) == Side::Right;
            rank += u32::from(on_right) * (parent.value.shape.before + 1);
            (key, node) = (node.parent, parent);
        }
        rank as usize
    }

    /// The node at `index`, or nil past the end.
    #[inline]
    pub(super) fn key_at(&self, mut index: usize) -> Link {
        let mut key = self.tree.root;
        while let Some(node) = self.node(key) {
            let before = node.value.shape.before as usize;
            if index == before {
                break;
            }
            key = pick(node.children, index > before);
            index -= select_unpredictable(index > before, before + 1, 0);
        }
        key
    }

    /// Where `is_before`, told each value's index and the value, stops holding.
    ///
    /// Callers pay only for the parts of the answer that they read.
    #[inline(always)]
    pub(super) fn boundary(&self, mut is_before: impl FnMut(usize, &T) -> bool) -> Boundary {
        let (mut index, mut neighbours, mut gap) = (0, [nil(); 2], (nil(), Side::Left));
        let mut key = self.tree.root;
        while let Some(node) = self.node(key) {
            let here = index + node.value.shape.before as usize;
            let go_right = is_before(here, &node.value.value);
            index = select_unpredictable(go_right, here + 1, index);
            neighbours[0] = select_unpredictable(go_right, key, neighbours[0]);
            neighbours[1] = select_unpredictable(go_right, neighbours[1], key);
            gap = (key, Side::right_if(go_right));
            key = pick(node.children, go_right);
        }
        Boundary {
            index,
            neighbours,
            gap,
        }
    }
}
