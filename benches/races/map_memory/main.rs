//! The heap that `ScapegoatMap` and `BTreeMap` hold for `u64` pairs.
//!
//! This is apart from the timings, which a counting allocator would slow.

#[path = "../../support/mod.rs"]
mod support;

use std::alloc::System;
use std::collections::BTreeMap;

use regrow::ScapegoatMap;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use support::{Table, shuffled, wanted};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The bytes that a map holds for each entry after these inserts and then these removals.
macro_rules! bytes_an_entry {
    ($map:ident, $inserts:expr, $removals:expr) => {{
        let region = Region::new(ALLOCATOR);
        let mut map = $map::new();
        for &key in $inserts {
            map.insert(key as u64, 0u64);
        }
        for &key in $removals {
            map.remove(&(key as u64));
        }
        let change = region.change();
        (change.bytes_allocated - change.bytes_deallocated) as f64 / map.len() as f64
    }};
}

fn main() {
    const MILLION: usize = 1_000_000;
    let most_of = |len| shuffled(len, 2)[len / 100..].to_vec();
    let all_but_each_100th = (0..MILLION).filter(|key| key % 100 != 0).collect();
    let cases = [
        ("1M random", shuffled(MILLION, 1), vec![]),
        ("1M ascending", (0..MILLION).collect(), vec![]),
        ("1M descending", (0..MILLION).rev().collect(), vec![]),
        ("1k random", shuffled(1000, 1), vec![]),
        ("5 entries", shuffled(5, 1), vec![]),
        (
            "1M less a random 99%",
            shuffled(MILLION, 1),
            most_of(MILLION),
        ),
        (
            "1M less the lowest 99%",
            shuffled(MILLION, 1),
            (0..990_000).collect(),
        ),
        (
            "1M ascending less an even 99%",
            (0..MILLION).collect(),
            all_but_each_100th,
        ),
        (
            "100k less a random 99%",
            shuffled(100_000, 1),
            most_of(100_000),
        ),
        (
            "10k less a random 99%",
            shuffled(10_000, 1),
            most_of(10_000),
        ),
        ("5k less a random 99%", shuffled(5000, 1), most_of(5000)),
        ("1k less a random 99%", shuffled(1000, 1), most_of(1000)),
    ];
    let header = ["map", "bytes an entry", "BTreeMap's", "ratio"];
    let mut table = Table::new("map-memory", &header);
    for (name, inserts, removals) in cases.iter().filter(|case| wanted(case.0)) {
        let ours = bytes_an_entry!(ScapegoatMap, inserts, removals);
        let theirs = bytes_an_entry!(BTreeMap, inserts, removals);
        let figures = [
            format!("{ours:.1}"),
            format!("{theirs:.1}"),
            format!("{:.2}", ours / theirs),
        ];
        table.row([name.to_string()].into_iter().chain(figures));
    }
    table.publish();
}
