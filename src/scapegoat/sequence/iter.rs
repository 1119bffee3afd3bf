//! Iterators over everything and over ranges.

use alloc::vec::{self, Vec};
use core::borrow::Borrow;
use core::cmp::Ordering;
use core::fmt;
use core::iter::FusedIterator;
use core::ops::{Range, RangeBounds};

use slotmap::SecondaryMap;

use super::search::{Boundary, checked_range, is_after, is_before};
use super::{Entry, ScapegoatTree};
use crate::NodeId;
use crate::arena::Key;
use crate::scapegoat::binary::InOrder;

impl<T, S> ScapegoatTree<T, S> {
    /// Every value, in order. O(1) a step on average.
    pub fn iter(&self) -> Iter<'_, T, S> {
        self.iter_between(self.ends, self.len)
    }

    /// The values at the indices in `range`. O(log n) to start.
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
    pub(super) fn ends_of(&self, indices: &Range<usize>) -> [Key; 2] {
        [indices.start, indices.end.wrapping_sub(1)].map(|index| self.key_at(index))
    }

    pub(super) fn iter_between(&self, ends: [Key; 2], len: usize) -> Iter<'_, T, S> {
        Iter(InOrder::new(&self.tree, ends, len))
    }
}

impl<T> ScapegoatTree<T> {
    /// Every value, in order, to be changed in place. O(capacity) time and space to start.
    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        let order = self.tree.gather(self.tree.root, self.len);
        // The arena lends all its nodes at once only in slot order.
        let mut nodes: SecondaryMap<Key, _> = self.tree.arena.iter_mut().collect();
        let nodes = order.into_iter().filter_map(|key| nodes.remove(key));
        IterMut(Vec::from_iter(nodes.map(|node| &mut node.value.value)).into_iter())
    }
}

/// An iterator over the values of a [`ScapegoatTree`], or a range of them.
#[must_use = "iterators are lazy"]
pub struct Iter<'a, T, S = ()>(InOrder<'a, Entry<T, S>>);

impl<'a, T, S> Iter<'a, T, S> {
    /// The same values, each with its id.
    pub fn with_ids(
        self,
    ) -> impl DoubleEndedIterator<Item = (NodeId, &'a T)> + ExactSizeIterator + Clone {
        let arena = &self.0.tree.arena;
        self.0.map(|key| (arena.id(key), &arena[key].value.value))
    }

    #[inline]
    fn value(&self, key: Key) -> &'a T {
        &self.0.tree.arena[key].value.value
    }
}

impl<T, S> Clone for Iter<'_, T, S> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: fmt::Debug, S> fmt::Debug for Iter<'_, T, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

/// The iterator of [`ScapegoatTree::iter_mut`].
#[derive(Debug)]
#[must_use = "iterators are lazy"]
pub struct IterMut<'a, T>(vec::IntoIter<&'a mut T>);

/// The values of a [`ScapegoatTree`], moved out in order.
#[derive(Clone, Debug)]
pub struct IntoIter<T>(vec::IntoIter<T>);

/// Implements the iterator traits for a wrapper, whose items `$convert` makes from the inner ones.
macro_rules! wrap_iterator {
    ([$($generics:tt)*] $wrapper:ty, $item:ty, |$this:ident, $inner:ident| $convert:expr) => {
        impl<$($generics)*> Iterator for $wrapper {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                let ($inner, $this) = (self.0.next()?, self);
                Some($convert)
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                self.0.size_hint()
            }
        }

        impl<$($generics)*> DoubleEndedIterator for $wrapper {
            #[inline]
            fn next_back(&mut self) -> Option<$item> {
                let ($inner, $this) = (self.0.next_back()?, self);
                Some($convert)
            }
        }

        impl<$($generics)*> ExactSizeIterator for $wrapper {}
        impl<$($generics)*> FusedIterator for $wrapper {}
    };
}

wrap_iterator!(['a, T, S] Iter<'a, T, S>, &'a T, |iter, key| iter.value(key));
wrap_iterator!(['a, T] IterMut<'a, T>, &'a mut T, |_iter, value| value);
wrap_iterator!([T] IntoIter<T>, T, |_iter, value| value);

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
