//! Parallel iteration, `collect` and `extend`.

use alloc::vec::Vec;

use rayon::prelude::*;

use super::{Iter, ScapegoatTree, Summary};
use crate::parallel::{Divide, into_parallel};
use crate::scapegoat::Side;

impl<T: Sync, S: Sync> Divide for Iter<'_, T, S> {
    fn length(&self) -> usize {
        self.len()
    }

    fn divide(self, index: usize) -> (Self, Self) {
        let (mut front, mut back) = (self.clone(), self);
        front.pass(Side::Right, back.len() - index);
        back.pass(Side::Left, index);
        (front, back)
    }
}

into_parallel!(impl['a, T: Sync, S: Sync] Iter<'a, T, S> => Self, core::convert::identity);
into_parallel!(impl['a, T: Sync, S: Sync] &'a ScapegoatTree<T, S> => Iter<'a, T, S>, ScapegoatTree::iter);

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
