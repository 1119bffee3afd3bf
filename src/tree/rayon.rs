//! Parallel iterators over a tree's nodes.
//!
//! A slotmap cannot be split, so one thread first lists the nodes, and rayon splits the list.

use alloc::vec::Vec;

use rayon::iter::IntoParallelIterator;
use rayon::vec::IntoIter;

use super::Tree;
use crate::arena::NodeId;

/// `par_iter`: what [`Tree::iter`] gives, in the same order. It first lists the nodes on one thread,
/// in O([`capacity`](Tree::capacity)), so it pays when the work on a value costs more than that.
///
/// ```
/// use rayon::prelude::*;
///
/// let files = regrow::tree!("" => { "one two", "three" });
/// let words = files.par_iter().map(|(_, text)| text.split_whitespace().count());
/// assert_eq!(words.sum::<usize>(), 3);
/// ```
impl<'a, T: Sync> IntoParallelIterator for &'a Tree<T> {
    type Item = (NodeId, &'a T);
    type Iter = IntoIter<Self::Item>;

    fn into_par_iter(self) -> Self::Iter {
        Vec::from_iter(self).into_par_iter()
    }
}

/// `par_iter_mut`: what [`Tree::iter_mut`] gives, at the cost of `par_iter`.
impl<'a, T: Send> IntoParallelIterator for &'a mut Tree<T> {
    type Item = (NodeId, &'a mut T);
    type Iter = IntoIter<Self::Item>;

    fn into_par_iter(self) -> Self::Iter {
        Vec::from_iter(self).into_par_iter()
    }
}

/// `into_par_iter`: what `into_iter` gives, at the cost of `par_iter`.
impl<T: Send> IntoParallelIterator for Tree<T> {
    type Item = (NodeId, T);
    type Iter = IntoIter<Self::Item>;

    fn into_par_iter(self) -> Self::Iter {
        Vec::from_iter(self).into_par_iter()
    }
}
