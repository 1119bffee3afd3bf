//! Looking up many keys at once, so that their waits for memory overlap.

use core::borrow::Borrow;
use core::fmt;
use core::iter::{Fuse, FusedIterator};
use core::ptr;

use arrayvec::ArrayVec;

use super::ScapegoatMap;
use super::bisect::Aim;
use super::prefetch::prefetch;
use super::search::below;
use super::store::Store;

/// The number of lookups in flight.
const WIDTH: usize = 32;

/// The results of [`ScapegoatMap::get_batch`], one for each key.
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct GetBatch<'a, K, V, I> {
    store: &'a Store<K, V>,
    keys: Fuse<I>,
    /// Results not yet yielded, the next one last.
    ready: ArrayVec<Option<(&'a K, &'a V)>, WIDTH>,
}

impl<K: Ord, V> ScapegoatMap<K, V> {
    /// [`get`](Self::get) for each of `keys`, in their order. O(log n) a key.
    ///
    /// This is faster than a loop of `get`, most of all on a map that does not fit in the cache.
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
            store: &self.store,
            keys: keys.into_iter().fuse(),
            ready: ArrayVec::new(),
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
        self.ready.pop()
    }

    /// Takes each step of a search for all the keys before the next step for any, and has each
    /// step start loading what the next will read.
    fn look_up_more(&mut self) {
        let mut searches = ArrayVec::<_, WIDTH>::new();
        for key in self.keys.by_ref().take(WIDTH) {
            searches.push((key, self.store.seek_page(below(key, true))));
        }
        for (key, spot) in &mut searches {
            *spot = spot.seek_tail(Aim::Throughput, below(*key, true));
            prefetch(spot.tail, 1);
        }
        for (_, spot) in &searches {
            spot.tail.prefetch_keys();
        }
        for (key, spot) in searches.iter().rev() {
            let (_, entry) = spot.find(*key, Aim::Throughput);
            self.ready
                .push(entry.inspect(|entry| prefetch(ptr::from_ref(entry.1).cast::<u8>(), 1)));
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
