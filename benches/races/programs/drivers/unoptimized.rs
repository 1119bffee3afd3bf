//! Inserts, gets and removes random keys. This one is built without optimization.

mod report;

use std::collections::BTreeMap;
use std::time::Duration;

use report::{report, timed};

/// The number of operations in each job.
const OPERATIONS: usize = 30_000;

fn jobs<K: Ord + Clone>(name: &str, len: usize, key: fn(&mut fastrand::Rng) -> K) {
    let mut rng = fastrand::Rng::with_seed(1);
    let [mut inserting, mut getting, mut removing] = [Duration::ZERO; _];
    let (mut inserted, mut found, mut removed) = (0u64, 0u64, 0u64);
    for _ in 0..OPERATIONS / len {
        let keys = Vec::from_iter((0..len).map(|_| key(&mut rng)));
        let mut probes = keys.clone();
        rng.shuffle(&mut probes);
        let mut map = BTreeMap::new();
        timed(&mut inserting, || {
            for key in keys {
                map.insert(key, inserted);
                inserted += 1;
            }
        });
        timed(&mut getting, || {
            for key in &probes {
                found += map.get(key).unwrap();
            }
        });
        timed(&mut removing, || {
            for key in &probes {
                removed += map.remove(key).unwrap();
            }
        });
    }
    report(&format!("{name}, {len} entries: get"), getting, found);
    report(
        &format!("{name}, {len} entries: insert"),
        inserting,
        inserted,
    );
    report(&format!("{name}, {len} entries: remove"), removing, removed);
}

fn main() {
    for len in [100, 10_000] {
        jobs("u64", len, |rng| rng.u64(..));
        jobs("String", len, |rng| {
            (0..rng.usize(8..=24))
                .map(|_| rng.alphanumeric())
                .collect::<String>()
        });
    }
}
