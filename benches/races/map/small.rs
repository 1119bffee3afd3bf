//! The whole life of small maps, which are most of the maps in real programs, against `BTreeMap`.

use std::hint::black_box;
use std::time::Duration;

use fastrand::Rng;

use crate::both::{Row, both, cpu_time};
use crate::keys::{Key, distinct_by};
use crate::names::identifier;
use support::Table;

const JOBS: [&str; 7] = [
    "fill",
    "get",
    "iterate",
    "clone",
    "drop",
    "split_off",
    "collect",
];

/// The entries of all the maps in one timing: too many for their branches to be learnt.
const ENTRIES: usize = 10_000;

fn row<K: Key>(table: &mut Table, name: &str, len: usize, draw: fn(&mut Rng) -> K) {
    let Some(row) = Row::new("small", [name.to_owned(), len.to_string()], JOBS) else {
        return;
    };
    let mut rng = Rng::with_seed(1);
    let inputs = (0..ENTRIES / len).map(|_| distinct_by(len, || draw(&mut rng)));
    let inputs = Vec::from_iter(inputs);
    let sides = both!(|| {
        let room = || Vec::<Map<K, u64>>::with_capacity(inputs.len());
        let [mut maps, mut copies, mut halves, mut collected] = [room(), room(), room(), room()];
        let (mut to_insert, mut to_collect) = (inputs.clone(), inputs.clone());
        vec![
            cpu_time(|| {
                for keys in &mut to_insert {
                    let mut map = Map::new();
                    for (key, value) in keys.drain(..).zip(0..) {
                        map.insert(key, value);
                    }
                    maps.push(map);
                }
            }),
            cpu_time(|| {
                for (map, keys) in maps.iter().zip(&inputs) {
                    black_box(keys.iter().map(|key| map[key]).sum::<u64>());
                }
            }),
            cpu_time(|| {
                let mut sum = 0u64;
                for map in &maps {
                    for (key, value) in map {
                        sum = sum.wrapping_add(key.digest() ^ value);
                    }
                }
                sum
            }),
            cpu_time(|| copies.extend(maps.iter().cloned())),
            cpu_time(|| black_box(&mut copies).clear()),
            cpu_time(|| {
                for (map, keys) in maps.iter_mut().zip(&inputs) {
                    halves.push(map.split_off(&keys[0]));
                }
                black_box(&halves);
            }),
            cpu_time(|| {
                for keys in &mut to_collect {
                    collected.push(keys.drain(..).zip(0..).collect());
                }
                black_box(&collected);
            }),
        ]
    });
    row.race(table, Duration::from_millis(200), sides);
}

pub(crate) fn run() {
    let mut table = Table::new("map-small", &[&["key", "entries"][..], &JOBS].concat());
    let sizes = [1, 2, 3, 5, 7, 12, 30, 100];
    for len in sizes {
        row(&mut table, "u64", len, u64::random);
    }
    for len in sizes {
        row(&mut table, "identifier", len, identifier);
    }
    table.publish();
}
