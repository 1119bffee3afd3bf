//! Looking up many keys at once, so that their waits for memory overlap.

use core::borrow::Borrow;
use core::fmt;
use core::iter::{Fuse, FusedIterator};

use super::ScapegoatMap;
use super::search::{self, Goal};
use crate::scapegoat::paged::NodeRef;

/// The number of lookups in flight.
const WIDTH: usize = 16;

/// The results of [`ScapegoatMap::get_batch`], one for each key.
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct GetBatch<'a, K, V, I> {
    root: NodeRef<'a, K, V>,
    keys: Fuse<I>,
    results: [Option<(&'a K, &'a V)>; WIDTH],
    /// The results not yet yielded.
    ready: core::ops::Range<usize>,
}

impl<K: Ord, V, S> ScapegoatMap<K, V, S> {
    /// [`get`](Self::get) for each of `keys`, in their order. O(log n) a key.
    ///
    /// On a map that does not fit in the cache, this is faster than a loop of `get`.
    /// It reads a few keys ahead of the results that it has yielded.
    ///
    /// ```
    /// # use regrow::ScapegoatMap;
    /// let map = ScapegoatMap::from([(1, 'a'), (2, 'b')]);
    /// let found: Vec<_> = map.get_batch(&[2, 7, 1]).collect();
    /// assert_eq!(found, [Some(&'b'), None, Some(&'a')]);
    /// ```
    pub fn get_batch<'k, Q, I>(&self, keys: I) -> GetBatch<'_, K, V, I::IntoIter>
    where
        K: Borrow<Q>,
        Q: Ord + ?Sized + 'k,
        I: IntoIterator<Item = &'k Q>,
    {
        GetBatch {
            root: self.entries.root(),
            keys: keys.into_iter().fuse(),
            results: [None; WIDTH],
            ready: 0..0,
        }
    }
}

impl<'a, 'k, K, V, Q, I> GetBatch<'a, K, V, I>
where
    K: Borrow<Q>,
    Q: Ord + ?Sized + 'k,
    I: Iterator<Item = &'k Q>,
{
    /// The next result, with its stored key.
    #[inline]
    pub(crate) fn next_entry(&mut self) -> Option<Option<(&'a K, &'a V)>> {
        if self.ready.is_empty() {
            self.look_up_more();
        }
        Some(self.results[self.ready.next()?])
    }

    /// Finds each key's run and starts to load it, before it searches any of those runs.
    fn look_up_more(&mut self) {
        let mut searches = [None; WIDTH];
        for (search, key) in searches.iter_mut().zip(&mut self.keys) {
            let run = search::find(self.root, key, Goal::Run).run();
            run.prefetch();
            *search = Some((key, run));
        }
        self.ready = 0..0;
        for (key, run) in searches.into_iter().flatten() {
            self.results[self.ready.end] = search::find(run, key, Goal::Key).entry();
            self.ready.end += 1;
        }
    }
}

impl<'a, 'k, K, V, Q, I> Iterator for GetBatch<'a, K, V, I>
where
    K: Borrow<Q>,
    Q: Ord + ?Sized + 'k,
    I: Iterator<Item = &'k Q>,
{
    type Item = Option<&'a V>;

    #[inline]
    fn next(&mut self) -> Option<Option<&'a V>> {
        Some(self.next_entry()?.map(|(_, value)| value))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let (ready, (least, most)) = (self.ready.len(), self.keys.size_hint());
        let most = most.and_then(|most| most.checked_add(ready));
        (least.saturating_add(ready), most)
    }
}

impl<K, V, I: ExactSizeIterator> ExactSizeIterator for GetBatch<'_, K, V, I> where Self: Iterator {}

impl<K, V, I> FusedIterator for GetBatch<'_, K, V, I> where Self: Iterator {}

impl<K, V, I> fmt::Debug for GetBatch<'_, K, V, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GetBatch").finish_non_exhaustive()
    }
}
