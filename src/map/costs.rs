//! Tests of the documented costs, counted in comparisons and in visits to the tree of pages.

use alloc::vec::Vec;
use core::cell::Cell;
use core::cmp::Ordering;

use super::ScapegoatMap;
use crate::arena::work::accesses;

/// A map of about thirty pages.
fn large() -> ScapegoatMap<u32, ()> {
    (10_000..1_000_000).map(|key| (key, ())).collect()
}

#[test]
#[cfg(not(tiny_nodes))]
fn a_cut_or_a_join_near_an_end_leaves_the_other_pages_alone() {
    let mut map = large();
    let mut cut_and_join = |key| {
        accesses(|| {
            let mut high = map.split_off(&key);
            map.append(&mut high);
        })
    };
    let [middle, low, high] = [500_000, 10_100, 999_900].map(&mut cut_and_join);
    assert!(2 * low.max(high) < middle, "{middle} {low} {high}");
}

#[test]
#[cfg(not(tiny_nodes))]
fn pushes_and_pops_do_not_climb_the_tree() {
    let mut map = large();
    let costs = [
        accesses(|| map.extend((1_000_000..1_010_000).map(|key| (key, ())))),
        accesses(|| map.extend((0..10_000).rev().map(|key| (key, ())))),
        accesses(|| (0..10_000).filter_map(|_| map.pop_last()).count()),
        accesses(|| (0..10_000).filter_map(|_| map.pop_first()).count()),
    ];
    assert!(costs.iter().all(|&cost| cost < 2 * 10_000), "{costs:?}");
}

#[derive(PartialEq, Eq)]
struct Counted<'a>(u32, &'a Cell<usize>);

impl Ord for Counted<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.1.set(self.1.get() + 1);
        self.0.cmp(&other.0)
    }
}

impl PartialOrd for Counted<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[test]
fn only_an_insert_at_an_end_has_the_next_one_tried_there() {
    let comparisons = Cell::new(0);
    let mut map = ScapegoatMap::new();
    let mut insert = |key| {
        comparisons.set(0);
        map.insert(Counted(key, &comparisons), ());
        (comparisons.get(), map.entries.streak())
    };
    let evens = Vec::from_iter((1000..2000).map(|key| 2 * key));
    for keys in [evens, (0..1000).rev().map(|key| 2 * key).collect()] {
        let costs = Vec::from_iter(keys.into_iter().map(|key| insert(key).0));
        assert!(costs[2..].iter().all(|&cost| cost == 1));
    }
    assert!((0..1999).all(|key| insert(2 * key + 1).1.is_none()));
}
