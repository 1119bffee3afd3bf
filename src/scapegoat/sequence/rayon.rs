//! Parallel iteration, `collect` and `extend`.

use alloc::vec::Vec;
use core::fmt;

use rayon::iter::plumbing::{Consumer, Producer, ProducerCallback, UnindexedConsumer, bridge};
use rayon::prelude::*;

use super::{Iter, ScapegoatTree, Summary};
use crate::scapegoat::Side;

/// A parallel iterator over the values of a [`ScapegoatTree`], or of a range in it.
///
/// It splits by rank, in O(log n), and copies nothing.
///
/// ```
/// use rayon::prelude::*;
///
/// let tree: regrow::ScapegoatTree<u64> = (0..1000u64).into_par_iter().collect();
/// assert_eq!(tree.par_iter().position_first(|&value| value == 700), Some(700));
/// assert_eq!(tree.range(..10).into_par_iter().sum::<u64>(), 45);
/// ```
#[must_use = "iterators are lazy"]
pub struct ParIter<'a, T, S = ()>(Iter<'a, T, S>);

impl<T, S> Clone for ParIter<'_, T, S> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: fmt::Debug, S> fmt::Debug for ParIter<'_, T, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<'a, T: Sync, S: Sync> ParallelIterator for ParIter<'a, T, S> {
    type Item = &'a T;

    fn drive_unindexed<C: UnindexedConsumer<&'a T>>(self, consumer: C) -> C::Result {
        bridge(self, consumer)
    }

    fn opt_len(&self) -> Option<usize> {
        Some(self.0.len())
    }
}

impl<'a, T: Sync, S: Sync> IndexedParallelIterator for ParIter<'a, T, S> {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn drive<C: Consumer<&'a T>>(self, consumer: C) -> C::Result {
        bridge(self, consumer)
    }

    fn with_producer<C: ProducerCallback<&'a T>>(self, callback: C) -> C::Output {
        callback.callback(Splitter(self.0))
    }
}

struct Splitter<'a, T, S>(Iter<'a, T, S>);

impl<'a, T: Sync, S: Sync> Producer for Splitter<'a, T, S> {
    type Item = &'a T;
    type IntoIter = Iter<'a, T, S>;

    fn into_iter(self) -> Iter<'a, T, S> {
        self.0
    }

    fn split_at(self, index: usize) -> (Self, Self) {
        let (mut front, mut back) = (self.0.clone(), self.0);
        front.pass(Side::Right, back.len() - index);
        back.pass(Side::Left, index);
        (Self(front), Self(back))
    }
}

impl<'a, T: Sync, S: Sync> IntoParallelIterator for Iter<'a, T, S> {
    type Item = &'a T;
    type Iter = ParIter<'a, T, S>;

    fn into_par_iter(self) -> ParIter<'a, T, S> {
        ParIter(self)
    }
}

impl<'a, T: Sync, S: Sync> IntoParallelIterator for &'a ScapegoatTree<T, S> {
    type Item = &'a T;
    type Iter = ParIter<'a, T, S>;

    fn into_par_iter(self) -> ParIter<'a, T, S> {
        ParIter(self.iter())
    }
}

/// As [`iter_mut`](ScapegoatTree::iter_mut) does, it first lists a reference to each value.
impl<'a, T: Send> IntoParallelIterator for &'a mut ScapegoatTree<T> {
    type Item = &'a mut T;
    type Iter = rayon::vec::IntoIter<&'a mut T>;

    fn into_par_iter(self) -> Self::Iter {
        self.values.values_mut().into_par_iter()
    }
}

/// As `into_iter` does, it first moves the values into their order.
impl<T: Send, S> IntoParallelIterator for ScapegoatTree<T, S> {
    type Item = T;
    type Iter = rayon::vec::IntoIter<T>;

    fn into_par_iter(self) -> Self::Iter {
        self.values.into_values().into_par_iter()
    }
}

/// The values are made in parallel, and then added at the back in their order.
impl<T: Send, S: Summary<T>> ParallelExtend<T> for ScapegoatTree<T, S> {
    fn par_extend<I: IntoParallelIterator<Item = T>>(&mut self, values: I) {
        let parts = values.into_par_iter().collect_vec_list();
        self.reserve(parts.iter().map(Vec::len).sum());
        self.extend(parts.into_iter().flatten());
    }
}

impl<T: Send, S: Summary<T>> FromParallelIterator<T> for ScapegoatTree<T, S> {
    fn from_par_iter<I: IntoParallelIterator<Item = T>>(values: I) -> Self {
        let mut tree = Self::default();
        tree.par_extend(values);
        tree
    }
}
