//! Looking up many values at once.

use core::borrow::Borrow;
use core::fmt;
use core::iter::FusedIterator;

use super::{ScapegoatSet, key};
use crate::map;

/// The results of [`ScapegoatSet::get_batch`], one for each value asked for.
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct GetBatch<'a, T, I>(map::GetBatch<'a, T, (), I>);

impl<T: Ord> ScapegoatSet<T> {
    /// [`get`](Self::get) for each of `values`, in their order. O(log n) a value.
    ///
    /// See [`ScapegoatMap::get_batch`](crate::ScapegoatMap::get_batch) for when it pays.
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// let set = ScapegoatSet::from([1, 2]);
    /// assert!(set.get_batch(&[2, 7, 1]).eq([Some(&2), None, Some(&1)]));
    /// ```
    pub fn get_batch<'k, Q, I>(&self, values: I) -> GetBatch<'_, T, I::IntoIter>
    where
        T: Borrow<Q>,
        Q: Ord + ?Sized + 'k,
        I: IntoIterator<Item = &'k Q>,
    {
        GetBatch(self.map.get_batch(values))
    }
}

impl<'a, 'k, T, Q, I> Iterator for GetBatch<'a, T, I>
where
    T: Borrow<Q>,
    Q: Ord + ?Sized + 'k,
    I: Iterator<Item = &'k Q>,
{
    type Item = Option<&'a T>;

    #[inline]
    fn next(&mut self) -> Option<Option<&'a T>> {
        Some(self.0.next_entry()?.map(key))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<T, I: ExactSizeIterator> ExactSizeIterator for GetBatch<'_, T, I> where Self: Iterator {}

impl<T, I> FusedIterator for GetBatch<'_, T, I> where Self: Iterator {}

impl<T, I> fmt::Debug for GetBatch<'_, T, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
