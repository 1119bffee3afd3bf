//! Edits that follow a pattern, on maps that random inserts have filled, against `BTreeMap`.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::Duration;

use regrow::ScapegoatMap;

use crate::both::cpu_time;
use crate::others::pairs;
use crate::versus::{rows, table};

/// The time to run `edit` on each number below `count`.
fn time_steps<R>(count: usize, mut edit: impl FnMut(u64) -> R) -> Duration {
    cpu_time(|| (0..count as u64).for_each(|step| _ = black_box(edit(step))))
}

/// The key at `step`, when `COUNT` streams that start far apart ascend in turn.
fn streams<const COUNT: u64>(step: u64) -> u64 {
    step % COUNT * (u64::MAX / COUNT) + step / COUNT
}

/// Every tenth key, to a thousand at most.
fn cuts<'a>(keys: impl Iterator<Item = &'a u64>) -> Vec<u64> {
    keys.skip(9).step_by(10).take(1000).copied().collect()
}

pub(crate) fn run() {
    let mut table = table("map-patterns");
    rows! {
        table, "patterns", ScapegoatMap<u64, u64>, BTreeMap<u64, u64>, pairs, |map, keys, fresh|
        "one spot with one key in and out" => fresh[..20].iter().map(|&key| {
            time_steps(500, |_| (map.insert(key, 1), map.remove(&key)))
        }).sum(),
        "one spot with a queue of 50" => fresh[..5].iter().map(|&key| {
            time_steps(2000, |step| (map.insert(key + step + 50, 1), map.remove(&(key + step))))
        }).sum(),
        "one spot filled downwards" => time_steps(keys.len(), |step| map.insert(fresh[0] - step, 1)),
        "2 ascending streams" => {
            let mut map = Own::new();
            time_steps(keys.len(), |step| map.insert(streams::<2>(step), 1))
        },
        "16 ascending streams" => {
            let mut map = Own::new();
            time_steps(keys.len(), |step| map.insert(streams::<16>(step), 1))
        },
        "256 ascending streams" => {
            let mut map = Own::new();
            time_steps(keys.len(), |step| map.insert(streams::<256>(step), 1))
        },
        "split_off the last ten" => {
            let cuts = cuts(map.keys().rev());
            time_steps(cuts.len(), |step| map.split_off(&cuts[step as usize]))
        },
        "split_off all but the first ten" => {
            let cuts = cuts(map.keys());
            time_steps(cuts.len(), |step| map = map.split_off(&cuts[step as usize]))
        },
    }
    table.publish();
}
