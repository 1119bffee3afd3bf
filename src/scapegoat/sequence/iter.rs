//! Iterators over everything and over ranges.

use alloc::vec;
use core::borrow::Borrow;
use core::cmp::Ordering;
use core::fmt;
use core::iter::FusedIterator;
use core::ops::RangeBounds;

use super::ScapegoatTree;
use super::search::Bounds;
use crate::NodeId;
use crate::arena::Link;
use crate::iterators::forward_iterator;
use crate::scapegoat::Side;
use crate::scapegoat::paged::Values;

impl<T, S> ScapegoatTree<T, S> {
    /// Every value, in order. O(1) a step on average, and `nth` skips in O(log n).
    pub fn iter(&self) -> Iter<'_, T, S> {
        let [start, end] = [Side::Left, Side::Right].map(|side| self.values.end(side));
        let len = self.len();
        self.iter_within(Bounds { start, end, len })
    }

    /// The values at the indices in `range`, as in a `VecDeque`. O(log n) to start. For a range of
    /// values, see [`range_values`](Self::range_values).
    ///
    /// # Panics
    /// If the range is backwards or reaches past the end, as slicing does.
    #[track_caller]
    pub fn range(&self, range: impl RangeBounds<usize>) -> Iter<'_, T, S> {
        self.iter_within(self.around_indices(range))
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
        self.iter_within(self.around_values(range))
    }

    /// The values that `locate` finds `Equal`. It must find the values before them `Less`, and
    /// those after them `Greater`. O(log n) to start.
    pub fn range_by(&self, locate: impl FnMut(&T) -> Ordering) -> Iter<'_, T, S> {
        self.iter_within(self.around_equal(locate))
    }

    #[inline]
    fn iter_within<'a>(&'a self, Bounds { start, end, len }: Bounds<'a, S>) -> Iter<'a, T, S> {
        let values = self.values.between(start, end);
        Iter { values, len }
    }
}

impl<T> ScapegoatTree<T> {
    /// Every value, in order, to be changed in place. O(capacity) time and space to start.
    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        IterMut(self.values.values_mut().into_iter())
    }
}

/// The values of a tree or of a range in it, from [`ScapegoatTree::iter`] and the like.
#[must_use = "iterators are lazy"]
pub struct Iter<'a, T, S = ()> {
    values: Values<'a, T, S>,
    len: usize,
}

impl<'a, T, S> Iter<'a, T, S> {
    /// The same values, each with its id.
    pub fn with_ids(
        self,
    ) -> impl DoubleEndedIterator<Item = (NodeId, &'a T)> + ExactSizeIterator + Clone {
        WithIds(self)
    }

    #[inline]
    fn pop(&mut self, end: Side) -> Option<(Link, &'a T)> {
        let next = self.values.pop(end)?;
        self.len -= 1;
        Some(next)
    }

    /// Passes over `count` values at one end, or all if there are fewer. O(log n).
    #[inline]
    pub(super) fn pass(&mut self, end: Side, count: usize) {
        self.values.pass(end, count);
        self.len = self.len.saturating_sub(count);
    }
}

impl<'a, T, S> Iterator for Iter<'a, T, S> {
    type Item = &'a T;

    #[inline]
    fn next(&mut self) -> Option<&'a T> {
        Some(self.pop(Side::Left)?.1)
    }

    fn nth(&mut self, count: usize) -> Option<&'a T> {
        self.pass(Side::Left, count);
        self.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len, Some(self.len))
    }

    fn count(self) -> usize {
        self.len
    }

    fn last(mut self) -> Option<&'a T> {
        self.next_back()
    }

    #[inline]
    fn fold<B, F: FnMut(B, &'a T) -> B>(self, state: B, f: F) -> B {
        self.values.fold(state, f)
    }
}

impl<'a, T, S> DoubleEndedIterator for Iter<'a, T, S> {
    #[inline]
    fn next_back(&mut self) -> Option<&'a T> {
        Some(self.pop(Side::Right)?.1)
    }

    fn nth_back(&mut self, count: usize) -> Option<&'a T> {
        self.pass(Side::Right, count);
        self.next_back()
    }
}

impl<T, S> ExactSizeIterator for Iter<'_, T, S> {}
impl<T, S> FusedIterator for Iter<'_, T, S> {}

impl<T, S> Clone for Iter<'_, T, S> {
    fn clone(&self) -> Self {
        let values = self.values.clone();
        Self { values, ..*self }
    }
}

impl<T: fmt::Debug, S> fmt::Debug for Iter<'_, T, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

struct WithIds<'a, T, S>(Iter<'a, T, S>);

impl<'a, T, S> WithIds<'a, T, S> {
    #[inline]
    fn pop(&mut self, end: Side) -> Option<(NodeId, &'a T)> {
        let (link, value) = self.0.pop(end)?;
        Some((self.0.values.tree().arena().id(link), value))
    }
}

impl<'a, T, S> Iterator for WithIds<'a, T, S> {
    type Item = (NodeId, &'a T);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.pop(Side::Left)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<T, S> DoubleEndedIterator for WithIds<'_, T, S> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        self.pop(Side::Right)
    }
}

impl<T, S> ExactSizeIterator for WithIds<'_, T, S> {}

impl<T, S> Clone for WithIds<'_, T, S> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// The mutable values of a tree, from [`ScapegoatTree::iter_mut`].
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct IterMut<'a, T>(vec::IntoIter<&'a mut T>);

/// The values of a [`ScapegoatTree`], moved out in order.
#[derive(Clone, Debug)]
pub struct IntoIter<T>(pub(super) vec::IntoIter<T>);

forward_iterator!(impl['a, T] IterMut<'a, T> => &'a mut T, |value| value);
forward_iterator!(impl[T] IntoIter<T> => T, |value| value);

impl<T, S> IntoIterator for ScapegoatTree<T, S> {
    type Item = T;
    type IntoIter = IntoIter<T>;

    /// O(n) to start.
    fn into_iter(self) -> IntoIter<T> {
        IntoIter(self.values.into_values().into_iter())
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
