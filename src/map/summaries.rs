//! Maps that keep a summary: folding a range of keys, and seeking by a running total.

use core::borrow::Borrow;
use core::ops::RangeBounds;

use super::ScapegoatMap;
use super::search::{self, Search};
use crate::scapegoat::paged::{Paged, Summarizer, running};
use crate::scapegoat::{EntrySummary, Side};

/// A map's entries store no summary of their own: it is made whenever one is needed.
pub(super) struct OnDemand;

impl<K, V, S: EntrySummary<K, V>> Summarizer<K, V, S> for OnDemand {
    #[inline(always)]
    fn empty() -> S {
        S::empty()
    }

    #[inline(always)]
    fn with<R>(key: &K, value: &V, read: impl FnOnce(&S) -> R) -> R {
        read(&S::of(key, value))
    }

    #[inline(always)]
    fn combine(first: &S, next: &S) -> S {
        first.combine(next)
    }

    #[inline(always)]
    fn adjust(total: &S, removed: &S, added: &S) -> Option<S> {
        total.adjust(removed, added)
    }
}

impl<K, V> ScapegoatMap<K, V> {
    /// An empty map that keeps the summary `S`. It does not allocate.
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// use regrow::scapegoat::Sum;
    ///
    /// let mut shares_at_price = ScapegoatMap::with_summary::<Sum<u64>>();
    /// shares_at_price.extend([(101, 300u64), (102, 50), (105, 200)]);
    /// assert_eq!(shares_at_price.fold(..=102), Sum(350));
    /// ```
    #[must_use]
    pub const fn with_summary<S: EntrySummary<K, V>>() -> ScapegoatMap<K, V, S> {
        ScapegoatMap {
            entries: Paged::new(),
        }
    }

    /// The same entries in a map that keeps the summary `S`. O(n).
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// use regrow::scapegoat::Max;
    ///
    /// let heights = ScapegoatMap::from([("ash", 35), ("oak", 40)]).summarized::<Max<u32>>();
    /// assert_eq!(heights.summary(), Max(Some(40)));
    /// ```
    #[must_use]
    pub fn summarized<S: EntrySummary<K, V>>(self) -> ScapegoatMap<K, V, S> {
        let mut map = Self::with_summary::<S>();
        map.entries
            .fill(Some(self.len()), self.into_iter(), &mut Search);
        map.summarize();
        map
    }
}

impl<K, V, S: EntrySummary<K, V>> ScapegoatMap<K, V, S> {
    /// The summary of all entries. O(1).
    #[must_use]
    pub fn summary(&self) -> S {
        self.entries.summary::<OnDemand>()
    }

    /// The summary of the entries whose keys are in `range`. O(log n).
    ///
    /// # Panics
    ///
    /// As [`range`](Self::range) does.
    #[must_use]
    #[track_caller]
    pub fn fold<Q: Ord + ?Sized>(&self, range: impl RangeBounds<Q>) -> S
    where
        K: Borrow<Q> + Ord,
    {
        let [start, end] = search::key_range(&self.entries, range);
        self.entries.fold::<OnDemand>(start, end)
    }

    /// The first entry at which the summary from the front, that entry included, passes `test`, with
    /// the summary of the entries before it. O(log n).
    ///
    /// A test that has passed must keep passing as the range grows.
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// use regrow::scapegoat::Sum;
    ///
    /// let asks = ScapegoatMap::from([(101, 300u64), (102, 50), (105, 200)]).summarized::<Sum<u64>>();
    /// // The worst price that an order for 400 shares pays, and how many come cheaper.
    /// assert_eq!(asks.seek(|shares| shares.0 >= 400), Some(((&105, &200), Sum(350))));
    /// ```
    #[must_use]
    pub fn seek(&self, test: impl FnMut(&S) -> bool) -> Option<((&K, &V), S)> {
        self.seek_towards(Side::Right, test)
    }

    /// [`seek`](Self::seek) from the back: the last entry at which the summary to the end passes
    /// `test`, with the summary of the entries after it. O(log n).
    #[must_use]
    pub fn seek_back(&self, test: impl FnMut(&S) -> bool) -> Option<((&K, &V), S)> {
        self.seek_towards(Side::Left, test)
    }

    #[inline]
    fn seek_towards(&self, side: Side, test: impl FnMut(&S) -> bool) -> Option<((&K, &V), S)> {
        let mut passed = S::empty();
        let reaches = running(&mut passed, side, S::combine, test);
        let gap = self.entries.scan::<OnDemand>(None, side, reaches)?;
        Some((gap.peek(side)?, passed))
    }

    /// The entries whose own summary passes `test`, in order. O(log n) each.
    ///
    /// A range whose summary fails is skipped whole, so it must pass if any entry in it does.
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// use regrow::scapegoat::Max;
    ///
    /// let readings = ScapegoatMap::from([(1, 20), (2, 95), (3, 21)]).summarized::<Max<u32>>();
    /// assert!(readings.matching(|hottest| hottest.0 > Some(90)).eq([(&2, &95)]));
    /// ```
    pub fn matching(&self, mut test: impl FnMut(&S) -> bool) -> impl Iterator<Item = (&K, &V)> {
        let mut from = None;
        let entries = core::iter::from_fn(move || {
            let gap = self
                .entries
                .scan::<OnDemand>(from, Side::Right, &mut test)?;
            from.insert(gap).step(Side::Right)
        });
        entries.fuse()
    }

    /// Changes the value for `key`, if there is one, and returns what `change` returns. O(log n).
    ///
    /// A map with a summary lends its values mutably only here and in [`retain`](Self::retain).
    pub fn update<Q: Ord + ?Sized, R>(
        &mut self,
        key: &Q,
        change: impl FnOnce(&mut V) -> R,
    ) -> Option<R>
    where
        K: Borrow<Q> + Ord,
    {
        let result = change(self.find_mut(key)?.into_entry(Side::Right)?.1);
        self.summarize();
        Some(result)
    }

    /// Makes the summaries that an edit has spoilt. Without a summary it compiles to nothing.
    #[inline(always)]
    pub(super) fn summarize(&mut self) {
        self.entries.summarize::<OnDemand>();
    }
}
