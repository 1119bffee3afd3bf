//! Removing the values that a predicate picks.

use core::fmt;
use core::iter::FusedIterator;
use core::ops::RangeBounds;

use super::{ScapegoatSet, key};
use crate::map::Extraction;

/// The values that [`ScapegoatSet::extract_if`] removes.
#[must_use = "nothing is removed unless this is consumed; `retain` removes without yielding"]
pub struct ExtractIf<'a, T, R, F> {
    extraction: Extraction<'a, T, (), R>,
    pred: F,
}

impl<T: Ord> ScapegoatSet<T> {
    /// Visits the values in `range` in order, and removes and yields those that `pred` accepts.
    ///
    /// Values that have not been visited when the iterator is dropped stay in the set, as does
    /// one on which `pred` panics. O(1) for each value visited and O(log n) for each removed.
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// let mut set: ScapegoatSet<u32> = (0..8).collect();
    /// assert!(set.extract_if(4.., |value| value % 2 == 1).eq([5, 7]));
    /// assert_eq!(set, [0, 1, 2, 3, 4, 6].into());
    /// ```
    pub fn extract_if<F, R>(&mut self, range: R, pred: F) -> ExtractIf<'_, T, R, F>
    where
        R: RangeBounds<T>,
        F: FnMut(&T) -> bool,
    {
        let extraction = self.map.extraction(range);
        ExtractIf { extraction, pred }
    }

    /// Visits the values in order, and keeps those that `f` accepts.
    ///
    /// It costs what [`ScapegoatMap::retain`](crate::ScapegoatMap::retain) does.
    ///
    /// ```
    /// # use regrow::ScapegoatSet;
    /// let mut words = ScapegoatSet::from(["apple", "fig", "pear"]);
    /// words.retain(|word| word.contains('p'));
    /// assert_eq!(words, ["apple", "pear"].into());
    /// ```
    pub fn retain<F: FnMut(&T) -> bool>(&mut self, mut f: F) {
        self.map.retain(|value, ()| f(value));
    }
}

impl<T: PartialOrd, R: RangeBounds<T>, F: FnMut(&T) -> bool> Iterator for ExtractIf<'_, T, R, F> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        let pick = |value: &T, (): &mut ()| (self.pred)(value);
        self.extraction.next(pick).map(key)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.extraction.size_hint()
    }
}

impl<T, R, F> FusedIterator for ExtractIf<'_, T, R, F> where Self: Iterator {}

impl<T: fmt::Debug, R, F> fmt::Debug for ExtractIf<'_, T, R, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ExtractIf")
            .field("peek", &self.extraction.peek().map(key))
            .finish_non_exhaustive()
    }
}
