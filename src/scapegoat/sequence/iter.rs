//! Iterators over everything and over ranges.

use alloc::vec::{self, Vec};
use core::borrow::Borrow;
use core::cmp::Ordering;
use core::fmt;
use core::iter::FusedIterator;
use core::mem;
use core::ops::{Range, RangeBounds};

use slotmap::SecondaryMap;

use super::search::{Boundary, checked_range, is_after, is_before};
use super::{Entry, ScapegoatTree};
use crate::NodeId;
use crate::arena::Link;
use crate::scapegoat::Side;
use crate::scapegoat::binary::InOrder;

impl<T, S> ScapegoatTree<T, S> {
    /// Every value, in order. O(1) a step on average, and `nth` skips in O(log n).
    pub fn iter(&self) -> Iter<'_, T, S> {
        self.iter_between(self.ends, self.len)
    }

    /// The values at the indices in `range`, as in a `VecDeque`. O(log n) to start. For a range of
    /// values, see [`range_values`](Self::range_values).
    ///
    /// # Panics
    /// If the range is backwards or reaches past the end, as slicing does.
    #[track_caller]
    pub fn range(&self, range: impl RangeBounds<usize>) -> Iter<'_, T, S> {
        let indices = checked_range(range, self.len);
        self.iter_between(self.ends_of(&indices), indices.len())
    }

    /// The values that lie in `range`, in a sorted tree. O(log n) to start.
    ///
    /// ```
    /// let tree = regrow::ScapegoatTree::<_>::from([1, 3, 3, 5, 8]);
    /// assert_eq!(tree.range_values(2..=5).len(), 3);
    /// assert!(tree.range_values(4..).rev().eq(&[8, 5]));
    /// ```
    pub fn range_values<Q: Ord + ?Sized>(&self, range: impl RangeBounds<Q>) -> Iter<'_, T, S>
    where
        T: Borrow<Q>,
    {
        let start = self.boundary(|_, value| is_before(value.borrow(), &range));
        self.iter_within(
            &start,
            &self.boundary(|_, value| !is_after(value.borrow(), &range)),
        )
    }

    /// The run of values that `locate` finds `Equal`. It must find the values before the run
    /// `Less`, and those after it `Greater`. O(log n) to start.
    pub fn range_by(&self, mut locate: impl FnMut(&T) -> Ordering) -> Iter<'_, T, S> {
        let start = self.boundary(|_, value| locate(value).is_lt());
        self.iter_within(&start, &self.boundary(|_, value| locate(value).is_le()))
    }

    #[inline]
    fn iter_within(&self, start: &Boundary, end: &Boundary) -> Iter<'_, T, S> {
        let ends = [start.neighbours[1], end.neighbours[0]];
        self.iter_between(ends, end.index.saturating_sub(start.index))
    }

    /// The first and last nodes at `indices`. They mean nothing if it is empty.
    pub(super) fn ends_of(&self, indices: &Range<usize>) -> [Link; 2] {
        [indices.start, indices.end.wrapping_sub(1)].map(|index| self.key_at(index))
    }

    pub(super) fn iter_between(&self, ends: [Link; 2], len: usize) -> Iter<'_, T, S> {
        Iter {
            owner: self,
            nodes: InOrder::new(&self.tree, ends, len),
        }
    }
}

impl<T> ScapegoatTree<T> {
    /// Every value, in order, to be changed in place. O(capacity) time and space to start.
    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        let order = self.tree.gather(self.tree.root, self.len);
        // The arena lends all its nodes at once only in slot order.
        let mut nodes: SecondaryMap<Link, _> = self.tree.arena.iter_mut().collect();
        let nodes = order.into_iter().filter_map(|key| nodes.remove(key));
        IterMut(Vec::from_iter(nodes.map(|node| &mut node.value.value)).into_iter())
    }
}

/// The values of a tree or of a range in it, from [`ScapegoatTree::iter`] and the like.
#[must_use = "iterators are lazy"]
pub struct Iter<'a, T, S = ()> {
    owner: &'a ScapegoatTree<T, S>,
    nodes: InOrder<'a, Entry<T, S>>,
}

impl<'a, T, S> Iter<'a, T, S> {
    /// The same values, each with its id.
    pub fn with_ids(
        self,
    ) -> impl DoubleEndedIterator<Item = (NodeId, &'a T)> + ExactSizeIterator + Clone {
        let arena = &self.owner.tree.arena;
        self.nodes
            .map(|(key, node)| (arena.id(key), &node.value.value))
    }

    /// Passes over `count` values at one end, or all if there are fewer, and takes the next.
    #[inline]
    fn take_after(&mut self, end: Side, mut count: usize) -> Option<&'a T> {
        /// A jump costs about as much as this many steps.
        const JUMP_COST: usize = 8;

        let (owner, mut ends) = (self.owner, self.nodes.ends());
        if count >= self.len() {
            *self = owner.iter_between(ends, 0);
        } else if count > JUMP_COST {
            let index = owner.rank_of(ends[end as usize]);
            ends[end as usize] = owner.key_at(match end {
                Side::Left => index + count,
                Side::Right => index - count,
            });
            *self = owner.iter_between(ends, self.len() - mem::take(&mut count));
        }
        let next = match end {
            Side::Left => self.nodes.nth(count),
            Side::Right => self.nodes.nth_back(count),
        };
        next.map(|(_, node)| &node.value.value)
    }
}

impl<'a, T, S> Iterator for Iter<'a, T, S> {
    type Item = &'a T;

    #[inline]
    fn next(&mut self) -> Option<&'a T> {
        self.nodes.next().map(|(_, node)| &node.value.value)
    }

    fn nth(&mut self, count: usize) -> Option<&'a T> {
        self.take_after(Side::Left, count)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.nodes.size_hint()
    }

    fn count(self) -> usize {
        self.len()
    }

    fn last(mut self) -> Option<&'a T> {
        self.next_back()
    }
}

impl<'a, T, S> DoubleEndedIterator for Iter<'a, T, S> {
    #[inline]
    fn next_back(&mut self) -> Option<&'a T> {
        self.nodes.next_back().map(|(_, node)| &node.value.value)
    }

    fn nth_back(&mut self, count: usize) -> Option<&'a T> {
        self.take_after(Side::Right, count)
    }
}

impl<T, S> ExactSizeIterator for Iter<'_, T, S> {}
impl<T, S> FusedIterator for Iter<'_, T, S> {}

impl<T, S> Clone for Iter<'_, T, S> {
    fn clone(&self) -> Self {
        let nodes = self.nodes.clone();
        Self { nodes, ..*self }
    }
}

impl<T: fmt::Debug, S> fmt::Debug for Iter<'_, T, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

/// The mutable values of a tree, from [`ScapegoatTree::iter_mut`].
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct IterMut<'a, T>(vec::IntoIter<&'a mut T>);

/// The values of a [`ScapegoatTree`], moved out in order.
#[derive(Clone, Debug)]
pub struct IntoIter<T>(vec::IntoIter<T>);

/// Implements the iterator traits for a wrapper around a vector's iterator.
macro_rules! forward_iterator {
    ($name:ident<$($a:lifetime)?> -> $item:ty) => {
        impl<$($a,)? T> Iterator for $name<$($a,)? T> {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                self.0.next()
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                self.0.size_hint()
            }
        }

        impl<$($a,)? T> DoubleEndedIterator for $name<$($a,)? T> {
            #[inline]
            fn next_back(&mut self) -> Option<$item> {
                self.0.next_back()
            }
        }

        impl<$($a,)? T> ExactSizeIterator for $name<$($a,)? T> {}
        impl<$($a,)? T> FusedIterator for $name<$($a,)? T> {}
    };
}

forward_iterator!(IterMut<'a> -> &'a mut T);
forward_iterator!(IntoIter<> -> T);

impl<T, S> IntoIterator for ScapegoatTree<T, S> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    /// O(n) to start.
    fn into_iter(mut self) -> IntoIter<T> {
        let keys = self.tree.gather(self.tree.root, self.len).into_iter();
        let values = keys.map(|key| self.tree.arena.remove(key).value.value);
        IntoIter(Vec::from_iter(values).into_iter())
    }
}

impl<'a, T, S> IntoIterator for &'a ScapegoatTree<T, S> {
    type Item = &'a T;
    type IntoIter = Iter<'a, T, S>;

    fn into_iter(self) -> Iter<'a, T, S> {
        self.iter()
    }
}

impl<'a, T> IntoIterator for &'a mut ScapegoatTree<T> {
    type Item = &'a mut T;
    type IntoIter = IterMut<'a, T>;

    fn into_iter(self) -> IterMut<'a, T> {
        self.iter_mut()
    }
}
