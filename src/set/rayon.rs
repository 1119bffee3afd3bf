//! Parallel iteration, `collect` and `extend`.

use rayon::prelude::*;

use super::{Iter, Range, ScapegoatSet};
use crate::parallel::{divide_field, into_parallel};

divide_field!(impl['a, T: Sync] Iter<'a, T>, 0);
divide_field!(impl['a, T: Sync] Range<'a, T>, 0);
divide_field!(impl[T: Send] ScapegoatSet<T>, map);

into_parallel!(impl['a, T: Sync] &'a ScapegoatSet<T> => Iter<'a, T>, ScapegoatSet::iter);

/// The values are made and sorted in parallel. The result is that of `collect`.
impl<T: Ord + Send> FromParallelIterator<T> for ScapegoatSet<T> {
    fn from_par_iter<I: IntoParallelIterator<Item = T>>(values: I) -> Self {
        let map = values.into_par_iter().map(|value| (value, ())).collect();
        Self { map }
    }
}

/// The values are made and sorted in parallel. The result is that of `extend`.
impl<T: Ord + Send> ParallelExtend<T> for ScapegoatSet<T> {
    fn par_extend<I: IntoParallelIterator<Item = T>>(&mut self, values: I) {
        self.map
            .par_extend(values.into_par_iter().map(|value| (value, ())));
    }
}

impl<'a, T: Ord + Copy + Send + Sync> ParallelExtend<&'a T> for ScapegoatSet<T> {
    fn par_extend<I: IntoParallelIterator<Item = &'a T>>(&mut self, values: I) {
        self.par_extend(values.into_par_iter().copied());
    }
}
