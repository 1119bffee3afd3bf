//! Removing the entries that a predicate picks.

use core::fmt;
use core::iter::{self, FusedIterator};
use core::ops::{Bound, RangeBounds};

use super::ScapegoatMap;
use super::refill::Refill;
use super::search::{self, Search};
use crate::scapegoat::paged::GapMut;
use crate::scapegoat::{EntrySummary, Side};

/// [`ExtractIf`] without its predicate, so that the set can bring one of another shape.
pub(crate) struct Extraction<'a, K, V, R> {
    /// The gap before the next entry to try. `None` once the range ends or the predicate panics.
    gap: Option<GapMut<'a, K, V>>,
    range: R,
}

impl<K, V, R> Extraction<'_, K, V, R> {
    /// The next entry to try.
    pub(crate) fn peek(&self) -> Option<(&K, &V)> {
        self.gap.as_ref()?.as_gap().peek(Side::Right)
    }

    pub(crate) fn size_hint(&self) -> (usize, Option<usize>) {
        (0, Some(self.gap.as_ref().map_or(0, GapMut::tree_len)))
    }

    /// Removes and returns the next entry that `pick` accepts.
    #[inline]
    pub(crate) fn next(&mut self, mut pick: impl FnMut(&K, &mut V) -> bool) -> Option<(K, V)>
    where
        K: PartialOrd,
        R: RangeBounds<K>,
    {
        let mut gap = self.gap.take()?;
        let range = (Bound::Unbounded, self.range.end_bound());
        loop {
            let (key, value) = gap.step(Side::Right)?;
            if !range.contains(key) {
                return None;
            } else if pick(key, value) {
                return self.gap.insert(gap).remove(Side::Left, &mut Search);
            }
        }
    }
}

/// The entries that [`ScapegoatMap::extract_if`] removes.
#[must_use = "nothing is removed unless this is consumed; `retain` removes without yielding"]
pub struct ExtractIf<'a, K, V, R, F> {
    extraction: Extraction<'a, K, V, R>,
    pred: F,
}

impl<K: Ord, V> ScapegoatMap<K, V> {
    /// Visits the entries in `range` in order, and removes and yields those that `pred` accepts.
    ///
    /// Entries that have not been visited when the iterator is dropped stay in the map, as does
    /// one on which `pred` panics. O(1) for each entry visited and O(log n) for each removed.
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let mut map: ScapegoatMap<u32, ()> = (0..8).map(|key| (key, ())).collect();
    /// let odd: Vec<u32> = map.extract_if(4.., |key, _| key % 2 == 1).map(|(key, _)| key).collect();
    /// assert_eq!(odd, [5, 7]);
    /// assert!(map.into_keys().eq([0, 1, 2, 3, 4, 6]));
    /// ```
    pub fn extract_if<F, R>(&mut self, range: R, pred: F) -> ExtractIf<'_, K, V, R, F>
    where
        R: RangeBounds<K>,
        F: FnMut(&K, &mut V) -> bool,
    {
        let extraction = self.extraction(range);
        ExtractIf { extraction, pred }
    }
}

impl<K: Ord, V, S: EntrySummary<K, V>> ScapegoatMap<K, V, S> {
    pub(crate) fn extraction<R: RangeBounds<K>>(&mut self, range: R) -> Extraction<'_, K, V, R> {
        let (gap, ()) = self
            .entries
            .gap_mut(|entries| (search::bound(entries, Side::Left, range.start_bound()), ()));
        Extraction {
            gap: Some(gap),
            range,
        }
    }

    /// Visits the entries in order, and keeps those that `f` accepts.
    ///
    /// O(n), and O(log n) more for each entry removed while those are few.
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let mut stock = ScapegoatMap::from([("apple", 0), ("fig", 3)]);
    /// stock.retain(|_, count| *count > 0);
    /// assert!(stock.into_keys().eq(["fig"]));
    /// ```
    pub fn retain<F: FnMut(&K, &mut V) -> bool>(&mut self, mut f: F) {
        /// Removing an entry in place costs about as much as moving this many to new runs.
        const REMOVAL_COST: usize = 8;
        /// So few removals do not pay for new runs.
        const FEW: usize = 16;

        let (mut extraction, mut kept, mut removed) = (self.extraction(..), 0, 0);
        while removed < FEW + kept / REMOVAL_COST {
            let doomed = extraction.next(|key, value| {
                let keep = f(key, value);
                kept += usize::from(keep);
                !keep
            });
            if doomed.is_none() {
                return self.summarize();
            }
            removed += 1;
        }
        self.refill_retaining(kept, f);
        self.summarize();
    }

    /// Moves the first `kept` entries to new runs, and those of the rest that `keep` accepts.
    fn refill_retaining(&mut self, mut kept: usize, mut keep: impl FnMut(&K, &mut V) -> bool) {
        let Refill { entries, old } = &mut Refill::new(&mut self.entries);
        let retained = iter::from_fn(|| {
            loop {
                let (key, value) = old.peek()?;
                if kept > 0 || keep(key, value) {
                    kept = kept.saturating_sub(1);
                    return old.next();
                }
                old.next();
            }
        });
        entries.fill(None, retained, &mut Search);
    }
}

impl<K: PartialOrd, V, R, F> Iterator for ExtractIf<'_, K, V, R, F>
where
    R: RangeBounds<K>,
    F: FnMut(&K, &mut V) -> bool,
{
    type Item = (K, V);

    #[inline]
    fn next(&mut self) -> Option<(K, V)> {
        self.extraction.next(&mut self.pred)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.extraction.size_hint()
    }
}

impl<K, V, R, F> FusedIterator for ExtractIf<'_, K, V, R, F> where Self: Iterator {}

impl<K: fmt::Debug, V: fmt::Debug, R, F> fmt::Debug for ExtractIf<'_, K, V, R, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ExtractIf")
            .field("peek", &self.extraction.peek())
            .finish_non_exhaustive()
    }
}
