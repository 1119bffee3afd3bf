//! The heap that a map holds, beside `BTreeMap`'s.
//!
//! The allocator counts every thread, so this program has one test.

#![expect(
    clippy::incompatible_msrv,
    reason = "it compares with a newer std than the library needs"
)]

use std::alloc::System;
use std::collections::BTreeMap;

use regrow::ScapegoatMap;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The bytes that the result of `make` holds.
fn heap_of<M>(make: impl FnOnce() -> M) -> f64 {
    let region = Region::new(ALLOCATOR);
    let _held = make();
    let change = region.change();
    change.bytes_allocated as f64 - change.bytes_deallocated as f64
}

/// Runs each script on an empty map of either type, and bounds the ratio of their heaps.
macro_rules! at_most {
    (|$map:ident| $($ratio:literal: $script:block)+) => {$(
        let ours = heap_of(|| { let mut $map = ScapegoatMap::new(); $script; $map });
        let theirs = heap_of(|| { let mut $map = BTreeMap::new(); $script; $map });
        assert!(ours <= $ratio * theirs, "{ours} against {theirs} after {}", stringify!($script));
    )+};
}

fn ascending(len: u64) -> impl DoubleEndedIterator<Item = (u64, u64)> {
    (0..len).map(|key| (key, key))
}

fn scrambled(len: u64) -> impl Iterator<Item = (u64, u64)> {
    let mut entries = Vec::from_iter(ascending(len));
    fastrand::Rng::with_seed(len).shuffle(&mut entries);
    entries.into_iter()
}

#[test]
fn a_map_is_sparing_with_the_heap() {
    it_holds_little_and_gives_back_what_it_no_longer_needs();
    a_steady_size_allocates_nothing();
    taking_it_apart_allocates_nothing();
}

fn it_holds_little_and_gives_back_what_it_no_longer_needs() {
    const MANY: u64 = 100_000;
    assert_eq!(heap_of(ScapegoatMap::<u64, u64>::new), 0.0);
    at_most! { |map|
        0.95: { map.extend(scrambled(MANY)) }
        0.55: { map.extend(ascending(MANY)) }
        0.55: { map.extend(ascending(MANY).rev()) }
        1.05: { map.append(&mut ascending(MANY).collect()) }
        1.4: { map.extend(scrambled(5)) }
        1.4: { map.append(&mut scrambled(12).collect()) }
        1.4: { map.extend(scrambled(MANY)); map.retain(|key, _| key % 100 == 0) }
        1.7: { map.extend(scrambled(MANY)); map.extract_if(.., |key, _| key % 100 != 0).count() }
        2.0: { map.extend(ascending(MANY)); map.extract_if(300.., |_, _| true).count() }
        2.0: { map.extend(scrambled(MANY)); map.split_off(&300) }
        2.0: { map.extend(scrambled(MANY)); map = map.split_off(&(MANY - 300)) }
        1.4: { map.extend(scrambled(MANY)); map.split_off(&5) }
        1.4: { map.extend(scrambled(1000)); (5..1000).for_each(|_| _ = map.pop_first()) }
        1.4: { map.extend(scrambled(1000)); (5..1000).for_each(|key| _ = map.remove(&key)) }
        1.4: { map.extend(scrambled(60)); (5..60).for_each(|key| _ = map.remove(&key)) }
        1.4: { map.extend(scrambled(1000)); map.extract_if(.., |key, _| key % 200 != 99).count() }
        1.2: { map.extend(ascending(1000)); map.extract_if(30..990, |_, _| true).count() }
        1.0: { map.insert(0u64, [0u8; 4096]) }
        1.0: { map.insert(0u64, 0u64) }
        1.0: { map.insert(0u32, ()) }
        0.5: { map.insert(String::new(), serde_json::Value::Null) }
    }
}

fn a_steady_size_allocates_nothing() {
    for len in [3, 12, 30] {
        let mut map = ScapegoatMap::from_iter(ascending(len));
        let mut region = Region::new(ALLOCATOR);
        for key in len..1000 {
            // A collected map has no room to spare, so the first round may grow it.
            if key == len + 1 {
                region.reset();
            }
            map.remove(&(key - 2));
            map.extend([(key - 2, 0), (key, 0)]);
            map.pop_first();
        }
        assert_eq!(region.change().allocations, 0);
    }
}

fn taking_it_apart_allocates_nothing() {
    type Map = ScapegoatMap<u64, Box<u64>>;
    type Job = fn(Map);
    let jobs: [(&str, Job); _] = [
        ("drop", drop),
        ("clear", |mut map| map.clear()),
        ("into_iter", |map| map.into_iter().for_each(drop)),
        ("into_keys", |map| _ = map.into_keys().rev().nth(700)),
        ("into_values", |map| _ = map.into_values().nth(700)),
    ];
    for len in [0, 1, 30, 1000, 100_000] {
        for (name, job) in jobs {
            let whole_life = Region::new(ALLOCATOR);
            let mut map = Map::new();
            map.extend(scrambled(len).map(|(key, value)| (key, Box::new(value))));
            let region = Region::new(ALLOCATOR);
            job(map);
            let (change, total) = (region.change(), whole_life.change());
            assert_eq!(
                change.allocations + change.reallocations,
                0,
                "{name} of {len}"
            );
            assert_eq!(
                total.allocations, total.deallocations,
                "{name} of {len} leaks"
            );
        }
    }
}
