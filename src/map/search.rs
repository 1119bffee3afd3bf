//! Finding a key's gap: down the tree to a page, through its heads to a tail, and through that.

use core::borrow::Borrow;
use core::ops::{Bound, Range, RangeBounds};

use super::bisect::{Aim, NEAR, Test, count_leading, is_costly, search};
use super::compare::compare;
use super::page::{LONGEST_PAGE, LONGEST_RUN, Page};
use super::prefetch::prefetch;
use super::run::Run;
use super::store::{Gap, Store};
use crate::scapegoat::Side;

/// Where a search has got to, with the buffers in hand so that they need not be looked up again.
pub(super) struct Spot<'a, K, V> {
    gap: Gap,
    /// `None` in the front run.
    page: Option<&'a Page<K, V>>,
    pub(super) tail: &'a Run<K, V>,
}

impl<'a, K, V> Spot<'a, K, V> {
    #[inline(always)]
    fn in_page(page: &'a Page<K, V>, gap: Gap) -> Self {
        let (page, tail) = (Some(page), &page.tails[gap.run]);
        Self { gap, page, tail }
    }

    /// Moves from the start of a page to the start of the tail in which keys stop passing `test`.
    #[inline(always)]
    pub(super) fn seek_tail(&self, aim: Aim, test: impl Test<K>) -> Self {
        let Some(page) = self.page else {
            return Self { ..*self };
        };
        // The first head has passed already.
        let heads = &page.heads.keys()[1..];
        let prefetch_tails = |run| prefetch(page.tails.as_ptr().wrapping_add(run), NEAR + 4);
        let run = count_leading::<LONGEST_PAGE, K>(heads, aim, test, prefetch_tails);
        Self::in_page(page, Gap { run, ..self.gap })
    }

    /// Moves on to the gap of this tail at which keys stop passing `test`.
    #[inline(always)]
    fn seek(mut self, test: impl Test<K>) -> Self {
        let ahead = &self.tail.keys()[self.gap.offset..];
        self.gap.offset += count_leading::<LONGEST_RUN, K>(ahead, Aim::Throughput, test, |_| ());
        self
    }

    /// Where keys stop passing `test`, if that is in this tail or the next one of its page.
    #[inline(always)]
    fn nearby_tail(&self, test: impl Test<K>) -> Option<Self> {
        let page = self.page?;
        let [next, after_next] = page.heads.keys()[self.gap.run + 1..].first_chunk()?;
        if is_costly::<K>() && !test(next) {
            return Some(Self { ..*self });
        }
        let run = self.gap.run + usize::from(is_costly::<K>() || test(next));
        (!test(after_next)).then(|| Self::in_page(page, Gap::new(self.gap.page, run, 0)))
    }

    /// The gap after `key` and the key's entry, or else the gap where that entry would go.
    #[inline(always)]
    pub(super) fn find<Q: Ord + ?Sized>(&self, key: &Q, aim: Aim) -> (Gap, Option<(&'a K, &'a V)>)
    where
        K: Borrow<Q>,
    {
        let order = |stored: &K| compare(stored.borrow(), key);
        match search::<LONGEST_RUN, K>(self.tail.keys(), aim, order) {
            Ok(index) => (self.gap.at(index + 1), Some(self.tail.entry(index))),
            Err(0) => {
                let head = self.page.map(|page| page.heads.entry(self.gap.run));
                (self.gap, head.filter(|head| order(head.0).is_eq()))
            }
            Err(offset) => (self.gap.at(offset), None),
        }
    }
}

/// A test for the keys below `key`, and for `key` itself if `or_equal` is set.
#[inline(always)]
pub(super) fn below<K: Borrow<Q>, Q: Ord + ?Sized>(key: &Q, or_equal: bool) -> impl Test<K> {
    move |stored| {
        let order = compare(stored.borrow(), key);
        if or_equal {
            order.is_le()
        } else {
            order.is_lt()
        }
    }
}

/// The test for the keys before the `side` end of a range with this `bound`, if it is bounded.
#[inline(always)]
fn before<K: Borrow<Q>, Q: Ord + ?Sized>(side: Side, bound: Bound<&Q>) -> Option<impl Test<K>> {
    match bound {
        Bound::Included(key) => Some(below(key, side == Side::Right)),
        Bound::Excluded(key) => Some(below(key, side == Side::Left)),
        Bound::Unbounded => None,
    }
}

impl<K, V> Store<K, V> {
    /// The start of the page in which keys stop passing `test`.
    #[inline(always)]
    pub(super) fn seek_page(&self, test: impl Test<K>) -> Spot<'_, K, V> {
        match self.pages.last_where(test) {
            Some((key, page)) => Spot::in_page(page, Gap::new(key, 0, 0)),
            None => Spot {
                gap: Gap::in_front(0),
                page: None,
                tail: &self.front,
            },
        }
    }

    /// The start of the tail in which keys stop passing `test`, with its keys on their way.
    #[inline(always)]
    fn seek_tail(&self, aim: Aim, test: impl Test<K>) -> Spot<'_, K, V> {
        let spot = self.seek_page(test).seek_tail(aim, test);
        // The front run may have no buffer, and prefetching an unmapped address is slow.
        if spot.page.is_some() {
            spot.tail.prefetch_keys();
        }
        spot
    }

    /// [`seek_tail`](Self::seek_tail) for a caller that goes on to the values.
    #[inline(always)]
    fn seek_entries(&self, aim: Aim, test: impl Test<K>) -> Spot<'_, K, V> {
        let spot = self.seek_tail(aim, test);
        if spot.page.is_some() {
            spot.tail.prefetch_values();
        }
        spot
    }

    #[inline(always)]
    pub(super) fn get<Q: Ord + ?Sized>(&self, key: &Q) -> Option<(&K, &V)>
    where
        K: Borrow<Q>,
    {
        let aim = Aim::Throughput;
        self.seek_entries(aim, below(key, true)).find(key, aim).1
    }

    /// The gap after the entry for `key`, or else the gap where that entry would go.
    #[inline(always)]
    pub(super) fn find<Q: Ord + ?Sized>(&self, key: &Q) -> Result<Gap, Gap>
    where
        K: Borrow<Q>,
    {
        let aim = Aim::Latency;
        match self.seek_entries(aim, below(key, true)).find(key, aim) {
            (gap, Some(_)) => Ok(gap),
            (gap, None) => Err(gap),
        }
    }

    /// The end at which the latest insert was, if `key` lies beyond it.
    #[inline(always)]
    pub(super) fn continued_streak(&self, key: &K) -> Option<Side>
    where
        K: Ord,
    {
        match self.streak? {
            Side::Left => compare(key, self.outermost(Side::Left)?.0)
                .is_lt()
                .then_some(Side::Left),
            Side::Right => compare(key, self.outermost(Side::Right)?.0)
                .is_gt()
                .then_some(Side::Right),
        }
    }

    /// [`find`](Self::find), in O(1) for a key that continues a streak.
    #[inline]
    pub(super) fn find_near_streak(&self, key: &K) -> Result<Gap, Gap>
    where
        K: Ord,
    {
        match self.continued_streak(key) {
            Some(side) => Err(self.end(side)),
            None => self.find(key),
        }
    }

    /// The gap at the `side` end of a range with this `bound`.
    #[inline]
    pub(super) fn bound<Q: Ord + ?Sized>(&self, side: Side, bound: Bound<&Q>) -> Gap
    where
        K: Borrow<Q>,
    {
        match before(side, bound) {
            Some(test) => self.seek_tail(Aim::Throughput, test).seek(test).gap,
            None => self.end(side),
        }
    }

    /// The number of keys below `key`.
    #[inline]
    pub(super) fn count_below<Q: Ord + ?Sized>(&self, key: &Q) -> usize
    where
        K: Borrow<Q>,
    {
        let test = below(key, false);
        let spot = self.seek_tail(Aim::Throughput, test);
        // The counting is done while the tail is on its way.
        self.rank(spot.gap) + spot.seek(test).gap.offset
    }

    /// The gaps at the two ends of a range of keys.
    #[inline(always)]
    #[track_caller]
    pub(super) fn key_range<Q: Ord + ?Sized>(&self, range: impl RangeBounds<Q>) -> Range<Gap>
    where
        K: Borrow<Q>,
    {
        use Bound::{Excluded, Included};
        let (start, end) = (range.start_bound(), range.end_bound());
        match (start, end) {
            // `BTreeMap` does not look at the bounds before its first insert.
            _ if self.len() == 0 => {}
            (Excluded(start), Excluded(end)) if start == end => {
                panic!("range start and end are equal and excluded")
            }
            (Included(start) | Excluded(start), Included(end) | Excluded(end))
                if compare(start, end).is_gt() =>
            {
                panic!("range start is greater than range end")
            }
            _ => {}
        }
        let first = match before(Side::Left, start) {
            Some(test) => self.seek_entries(Aim::Latency, test).seek(test),
            None => return self.end(Side::Left)..self.bound(Side::Right, end),
        };
        let Some(test) = before(Side::Right, end) else {
            return first.gap..self.end(Side::Right);
        };
        // Most ranges are short, and end close to where they start.
        let last = first.nearby_tail(test);
        let last = last.unwrap_or_else(|| self.seek_tail(Aim::Latency, test));
        first.gap..last.seek(test).gap
    }
}
