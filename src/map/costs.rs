//! Tests of the documented costs, counted in comparisons and in visits to the tree of pages.

use alloc::vec::Vec;
use core::cell::Cell;
use core::cmp::Ordering;

use super::ScapegoatMap;
use crate::arena::work::accesses;

/// Values so large that a page holds a few dozen.
type Bulky = ScapegoatMap<u32, [u8; 4096]>;

fn bulky(len: u32) -> Bulky {
    (0..len).map(|key| (key, [0; _])).collect()
}

#[test]
fn a_cut_or_a_join_moves_the_pages_of_the_smaller_part() {
    let mut map = bulky(8000);
    let mut cut_and_join = |key| {
        let mut high = Bulky::new();
        [
            accesses(|| high = map.split_off(&key)),
            accesses(|| map.append(&mut high)),
        ]
    };
    let [middle, low, high] = [4000, 100, 7900].map(&mut cut_and_join);
    for step in 0..2 {
        assert!(
            5 * low[step].max(high[step]) < middle[step],
            "{middle:?} {low:?} {high:?}"
        );
    }
}

#[test]
fn a_range_is_cut_out_by_entries_if_short_and_by_pages_if_long() {
    let cost = |len: u32, start: u32| {
        let mut map = bulky(8000);
        accesses(|| map.remove_range(start..start + len))
    };
    assert!(cost(2, 4000) < 200);
    assert!(cost(7800, 100) < 7800 / 2);
}

#[test]
fn pushes_and_pops_seldom_climb_the_tree() {
    let mut map: ScapegoatMap<u32, ()> = (10_000..500_000).map(|key| (key, ())).collect();
    let costs = [
        accesses(|| map.extend((500_000..510_000).map(|key| (key, ())))),
        accesses(|| map.extend((0..10_000).rev().map(|key| (key, ())))),
        accesses(|| (0..10_000).filter_map(|_| map.pop_last()).count()),
        accesses(|| (0..10_000).filter_map(|_| map.pop_first()).count()),
    ];
    assert!(costs.iter().all(|&cost| cost < 3 * 10_000), "{costs:?}");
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
        (comparisons.get(), map.store.streak)
    };
    let evens = Vec::from_iter((1000..2000).map(|key| 2 * key));
    for keys in [evens, (0..1000).rev().map(|key| 2 * key).collect()] {
        let costs = Vec::from_iter(keys.into_iter().map(|key| insert(key).0));
        assert!(costs[2..].iter().all(|&cost| cost == 1));
    }
    assert!((0..1999).all(|key| insert(2 * key + 1).1.is_none()));
}
