//! Parallel iteration, `collect` and `extend`.

use alloc::vec::Vec;

use rayon::prelude::*;

use super::search::Search;
use super::{Iter, IterMut, Keys, Range, RangeMut, ScapegoatMap, Values, ValuesMut};
use crate::parallel::{Divide, divide_field, into_parallel};
use crate::scapegoat::EntrySummary;

divide_field!(impl['a, K: Sync, V: Sync] Iter<'a, K, V>, 0);
divide_field!(impl['a, K: Sync, V: Sync] Keys<'a, K, V>, 0);
divide_field!(impl['a, K: Sync, V: Sync] Values<'a, K, V>, 0);
divide_field!(impl['a, K: Sync, V: Sync] Range<'a, K, V>, 0);
divide_field!(impl['a, K: Send + Sync, V: Send] IterMut<'a, K, V>, 0);
divide_field!(impl['a, K: Send + Sync, V: Send] ValuesMut<'a, K, V>, 0);
divide_field!(impl['a, K: Send + Sync, V: Send] RangeMut<'a, K, V>, 0);

into_parallel!(impl['a, K: Sync, V: Sync, S] &'a ScapegoatMap<K, V, S> => Iter<'a, K, V>, ScapegoatMap::iter);
into_parallel!(impl['a, K: Send + Sync, V: Send] &'a mut ScapegoatMap<K, V> => IterMut<'a, K, V>, ScapegoatMap::iter_mut);
into_parallel!(impl[K: Send, V: Send, S: Send] ScapegoatMap<K, V, S> => Self, core::convert::identity);

/// The parts are only taken apart, so their summaries are not made again.
impl<K: Send, V: Send, S: Send> Divide for ScapegoatMap<K, V, S> {
    fn length(&self) -> usize {
        self.len()
    }

    fn divide(mut self, index: usize) -> (Self, Self) {
        let entries = self
            .entries
            .split_off(|entries| entries.gap_at(index), &mut Search);
        (self, Self { entries })
    }
}

/// Entries with equal keys stay in their order.
fn sorted<K: Ord + Send, V: Send>(
    entries: impl IntoParallelIterator<Item = (K, V)>,
) -> Vec<(K, V)> {
    let mut entries = Vec::from_par_iter(entries);
    entries.par_sort_by(|a, b| a.0.cmp(&b.0));
    entries
}

/// The entries are made and sorted in parallel. The result is that of `collect`.
impl<K: Ord + Send, V: Send> FromParallelIterator<(K, V)> for ScapegoatMap<K, V> {
    fn from_par_iter<I: IntoParallelIterator<Item = (K, V)>>(entries: I) -> Self {
        Self::from_iter(sorted(entries))
    }
}

/// The entries are made and sorted in parallel. The result is that of `extend`.
impl<K: Ord + Send, V: Send, S: EntrySummary<K, V>> ParallelExtend<(K, V)>
    for ScapegoatMap<K, V, S>
{
    fn par_extend<I: IntoParallelIterator<Item = (K, V)>>(&mut self, entries: I) {
        self.extend(sorted(entries));
    }
}

impl<'a, K: Ord + Copy + Send + Sync, V: Copy + Send + Sync, S: EntrySummary<K, V>>
    ParallelExtend<(&'a K, &'a V)> for ScapegoatMap<K, V, S>
{
    fn par_extend<I: IntoParallelIterator<Item = (&'a K, &'a V)>>(&mut self, entries: I) {
        self.par_extend(entries.into_par_iter().map(|(&key, &value)| (key, value)));
    }
}
