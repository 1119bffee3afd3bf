//! The checker of the map's invariants, for tests and fuzzing.

use super::ScapegoatMap;
use super::page::Page;
use super::run::Run;
use super::store::Store;
use crate::scapegoat::Side;

fn ensure(holds: bool, fault: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(fault) }
}

impl<K, V> Store<K, V> {
    fn validate(&self) -> Result<(), &'static str> {
        let (pages, full) = (&self.pages, Run::<K, V>::FULL);
        ensure(self.front.len() < full, "the front run is too long")?;
        let alone = pages.end(Side::Left) == pages.end(Side::Right);
        let (mut before_page, mut last) = (0, pages.end(Side::Left));
        for (key, page) in pages.iter() {
            let least = if alone { 1 } else { Page::<K, V>::LEAN };
            ensure(page.runs() >= least, "a page is too short")?;
            ensure(page.runs() < Page::<K, V>::FULL, "a page is too long")?;
            ensure(page.heads.len() == page.runs(), "a run has no head")?;
            let mut before_run = 0;
            for (run, tail) in page.tails.iter().enumerate() {
                let is_last = key == pages.end(Side::Right) && run + 1 == page.runs();
                let least = if is_last { 0 } else { Run::<K, V>::LEAN };
                ensure(tail.len() >= least, "a run is too short")?;
                ensure(tail.len() < full, "a run is too long")?;
                ensure(page.starts.get(run) == before_run, "a run's count is stale")?;
                before_run += 1 + tail.len();
            }
            ensure(page.len() == before_run, "a page's count is stale")?;
            ensure(pages.rank(key) == before_page, "a subtree's count is stale")?;
            before_page += page.len();
            last = key;
        }
        ensure(last == pages.end(Side::Right), "the last page is lost")?;
        ensure(pages.len() == before_page, "the map's length is stale")
    }
}

impl<K: Ord, V> ScapegoatMap<K, V> {
    /// Checks the map's structure, and then the order of its keys. O(n).
    ///
    /// # Errors
    ///
    /// With the first broken invariant.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), &'static str> {
        self.store.validate()?;
        ensure(
            self.keys().is_sorted_by(|a, b| a < b),
            "keys are out of order",
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::map::store::Gap;

    /// What the checker says after `damage` is done at a gap in the first page of several.
    fn fault(damage: impl FnOnce(&mut Store<u32, ()>, Gap)) -> &'static str {
        let mut map: ScapegoatMap<u32, ()> = (0..100_000).map(|key| (key, ())).collect();
        assert_eq!(map.validate(), Ok(()));
        let gap = map.store.gap_at(1000);
        damage(&mut map.store, gap);
        map.validate().unwrap_err()
    }

    #[test]
    fn the_checker_finds_each_kind_of_damage() {
        let reorder = fault(|store, gap| *store.entry_mut(gap).0 = 0);
        assert_eq!(reorder, "keys are out of order");
        let uncounted = fault(|store, gap| store.tail_mut(gap).remove(0).1);
        assert_eq!(uncounted, "a run's count is stale");
        let overfilled =
            fault(|store, gap| (0..8).for_each(|_| store.tail_mut(gap).insert(0, 0, ())));
        assert_eq!(overfilled, "a run is too long");
        let emptied = fault(|store, gap| drop(store.move_out(gap.at(1))));
        assert_eq!(emptied, "a run is too short");
        let unmended = fault(|store, gap| store.pages.split(gap.page, 1));
        assert_eq!(unmended, "a page is too short");
        let untold = fault(|store, gap| drop(store.pages.get_mut(gap.page).unwrap().remove_run(0)));
        assert_eq!(untold, "a subtree's count is stale");
    }
}
