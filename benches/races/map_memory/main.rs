//! The heap that `ScapegoatMap` and `BTreeMap` hold, large and small.
//!
//! This is apart from the timings, which a counting allocator would slow.

use std::alloc::System;
use std::collections::BTreeMap;

use regrow::ScapegoatMap;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use support::{Table, short, shuffled, wanted};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// The bytes that a map holds after `keys` are inserted, without what the keys themselves own.
macro_rules! bytes_held {
    ($map:ident, $keys:expr, $value:expr) => {{
        let mut keys = $keys.to_vec();
        let region = Region::new(ALLOCATOR);
        let mut map = $map::new();
        for key in keys.drain(..) {
            map.insert(key, $value);
        }
        let change = region.change();
        change.bytes_allocated - change.bytes_deallocated
    }};
}

/// Our bytes, std's, and their ratio.
fn cell<K: Ord + Clone, V: Clone>(keys: &[K], value: V) -> String {
    let ours = bytes_held!(ScapegoatMap, keys, value.clone());
    let theirs = bytes_held!(BTreeMap, keys, value.clone());
    format!("{ours} / {theirs} ({:.2})", ours as f64 / theirs as f64)
}

fn small_maps() {
    let header = [
        "entries",
        "`u32` alone",
        "`u64` to `u64`",
        "`String` to JSON value",
        "`u64` to 1 KB",
    ];
    let mut table = Table::new("map-memory-small", &header);
    for len in [1, 2, 3, 5, 7, 12, 30, 100] {
        if !wanted(&format!("small {len}")) {
            continue;
        }
        let keys = Vec::from_iter(shuffled(len, 1).into_iter().map(|key| key as u64));
        let narrow = Vec::from_iter(keys.iter().map(|&key| key as u32));
        let names = Vec::from_iter(keys.iter().map(u64::to_string));
        table.row([
            len.to_string(),
            cell(&narrow, ()),
            cell(&keys, 0u64),
            cell(&names, serde_json::Value::Null),
            cell(&keys, [0u8; 1024]),
        ]);
    }
    table.publish();
}

/// Maps of strings, for which ours may keep some bytes of each key beside it.
fn string_maps() {
    let mut table = Table::new("map-memory-strings", &["entries", "random", "ascending"]);
    for len in [1_000, 10_000, 100_000, 1_000_000] {
        if !wanted(&format!("strings {}", short(len))) {
            continue;
        }
        let mut keys = Vec::from_iter(shuffled(len, 1).iter().map(|id| format!("user:{id}")));
        let random = cell(&keys, 0u64);
        keys.sort_unstable();
        table.row([short(len), random, cell(&keys, 0u64)]);
    }
    table.publish();
}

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
    small_maps();
    string_maps();
    integer_maps();
}

fn integer_maps() {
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
