//! The longest single insert while a map is filled with a million entries.

use std::collections::BTreeMap;
use std::time::Duration;

use regrow::ScapegoatMap;

use crate::keys::distinct;
use support::{Table, race, time, wanted};

const LEN: usize = 1_000_000;

/// The longest of the inserts of `keys`.
///
/// Each insert's time is its least over three fills. A pause of the map's own comes at the same
/// insert every time, and one of the machine's does not.
fn longest<M: Default>(keys: &[u64], insert: fn(&mut M, u64, u64) -> Option<u64>) -> Duration {
    let mut times = vec![Duration::MAX; keys.len()];
    for _ in 0..3 {
        let mut map = M::default();
        for (&key, least) in keys.iter().zip(&mut times) {
            *least = time(|| insert(&mut map, key, key)).min(*least);
        }
    }
    times.into_iter().max().unwrap()
}

pub(crate) fn run() {
    if !wanted("pauses") {
        return;
    }
    let header = [
        "order",
        "longest insert",
        "BTreeMap's",
        "BTreeMap's whole fill",
        "share of that",
    ];
    let mut table = Table::new("map-pauses", &header);
    let orders = [
        ("random", distinct(LEN, &mut fastrand::Rng::with_seed(1))),
        ("ascending", (0..LEN as u64).collect()),
        ("descending", (0..LEN as u64).rev().collect()),
    ];
    for (order, keys) in orders {
        let ours = longest(&keys, ScapegoatMap::insert);
        let theirs = longest(&keys, BTreeMap::insert);
        let mut fill = || {
            let mut map = BTreeMap::new();
            time(|| map.extend(keys.iter().zip(&keys).map(|(&key, &value)| (key, value))))
        };
        let [whole] = race(Duration::ZERO, [&mut fill]);
        table.row([
            order.to_string(),
            format!("{ours:.1?}"),
            format!("{theirs:.1?}"),
            format!("{:.0} ms", whole * 1e3),
            format!("{:.3}%", 100.0 * ours.as_secs_f64() / whole),
        ]);
    }
    table.publish();
}
