//! Filling an empty store from sorted entries, a run at a time.

use core::mem;

use super::drain::Drain;
use super::run::Run;
use super::store::Store;
use crate::scapegoat::Side;

/// A run that is being filled. It joins the store when it is done, or when its source panics.
struct LastRun<'a, K, V> {
    store: &'a mut Store<K, V>,
    entries: Run<K, V>,
}

impl<K, V> Drop for LastRun<'_, K, V> {
    fn drop(&mut self) {
        let entries = mem::replace(&mut self.entries, Run::new());
        if self.store.len() == 0 {
            self.store.front = entries;
        } else {
            self.store
                .add_run_after(self.store.end(Side::Right), entries);
        }
    }
}

impl<K, V> Store<K, V> {
    /// Fills this store, which is empty, with `entries` in their order. If there are likely to be
    /// only a few, `most` spares a copy.
    #[inline]
    pub(super) fn fill(&mut self, most: Option<usize>, entries: impl Iterator<Item = (K, V)>) {
        let (mut entries, full) = (entries.fuse(), Run::<K, V>::FULL);
        // Only the front run may be short, should `most` be wrong.
        let mut capacity = most.map_or(full, |most| Run::<K, V>::capacity_for(most.min(full)));
        while let Some((key, value)) = entries.next() {
            let mut run = LastRun {
                store: self,
                entries: Run::with_capacity(mem::replace(&mut capacity, full)),
            };
            run.entries.push(Side::Right, key, value);
            run.entries
                .fill_up_to(full - Run::<K, V>::FEW, &mut entries);
        }
        self.shrink();
    }
}

/// A store whose entries are out, so that it can be filled anew.
///
/// Should the user's code panic meanwhile, those not yet taken go back in after the new ones.
pub(super) struct Refill<'a, K, V> {
    pub(super) store: &'a mut Store<K, V>,
    pub(super) old: Drain<K, V>,
}

impl<'a, K, V> Refill<'a, K, V> {
    pub(super) fn new(store: &'a mut Store<K, V>) -> Self {
        let old = Drain::new(store);
        Self { store, old }
    }
}

impl<K, V> Drop for Refill<'_, K, V> {
    fn drop(&mut self) {
        while let Some((key, value)) = self.old.take(Side::Left) {
            self.store.push(Side::Right, key, value);
        }
    }
}
