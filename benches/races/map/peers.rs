//! `u64` keys against the other ranked maps, and against the fastest map of integers.

use std::collections::BTreeMap;
use std::time::Duration;

use brie_tree::nonmax::NonMaxU64;
use regrow::ScapegoatMap;
use wabi_tree::OSBTreeMap;

use crate::keys::distinct;
use crate::support::{Runner, Table, race, short, shuffled, time, wanted};

/// The fewest operations in one timing.
const LEAST: usize = 100_000;

/// A map of the given type, filled with `$keys` by inserts.
macro_rules! filled {
    ($map:ty, $keys:expr) => {{
        let mut map = <$map>::new();
        for &key in $keys {
            map.insert(key, 1u64);
        }
        map
    }};
}

/// A runner that sums `job` over `probes`.
fn probing<T>(probes: &[T], job: impl Fn(&T) -> u64) -> impl FnMut() -> Duration {
    move || time(|| probes.iter().map(&job).fold(0, u64::wrapping_add))
}

/// Races our map, which comes first, against the named `rivals`, and adds a row for each of them.
fn rows<const N: usize>(
    table: &mut Table,
    (operation, len, count): (&str, usize, usize),
    rivals: &[&str],
    runners: [Runner<'_>; N],
) {
    if !is_wanted(operation, len) {
        return;
    }
    let nanos = race(Duration::from_millis(400), runners).map(|time| time * 1e9 / count as f64);
    let rival = |name| {
        let column = rivals.iter().position(|&rival| rival == name);
        let time = column.map(|column| nanos[column + 1]);
        time.map_or(String::new(), |time| {
            format!("{time:.1} ({:.2}x)", time / nanos[0])
        })
    };
    let ours = [
        operation.to_string(),
        short(len),
        format!("{:.1}", nanos[0]),
    ];
    table.row(ours.into_iter().chain(RIVALS.map(rival)));
}

const RIVALS: [&str; 4] = ["BTreeMap", "brie-tree", "indexset", "wabi_tree"];

fn is_wanted(operation: &str, len: usize) -> bool {
    wanted(&format!("peers {} {operation}", short(len)))
}

fn size(table: &mut Table, len: usize) {
    let operations = ["insert", "get", "get_batch", "rank", "select"];
    if !operations.iter().any(|operation| is_wanted(operation, len)) {
        return;
    }
    let count = len.max(LEAST);
    let mut rng = fastrand::Rng::with_seed(1);
    // Several maps' worth at the small sizes, so that the branches cannot be learnt.
    let all_keys: Vec<u64> = distinct(count, &mut rng);
    let non_max = |keys: &[u64]| Vec::from_iter(keys.iter().filter_map(|&key| NonMaxU64::new(key)));
    let all_brie_keys = non_max(&all_keys);
    macro_rules! filling {
        ($map:ty, $keys:expr) => {
            &mut || time(|| Vec::from_iter($keys.chunks(len).map(|keys| filled!($map, keys))))
        };
    }
    let runners: [Runner<'_>; _] = [
        filling!(ScapegoatMap<_, _>, all_keys),
        filling!(BTreeMap<_, _>, all_keys),
        filling!(brie_tree::BTree<_, _>, all_brie_keys),
        filling!(indexset::BTreeMap<_, _>, all_keys),
        filling!(OSBTreeMap<_, _>, all_keys),
    ];
    rows(table, ("insert", len, count), &RIVALS, runners);

    let keys = &all_keys[..len];
    let ours = filled!(ScapegoatMap<_, _>, keys);
    let std = filled!(BTreeMap<_, _>, keys);
    let brie = filled!(brie_tree::BTree<_, _>, &all_brie_keys[..len]);
    let indexset = filled!(indexset::BTreeMap<_, _>, keys);
    let wabi = filled!(OSBTreeMap<_, _>, keys);
    let indices = shuffled(count, 2);
    let indices: Vec<usize> = indices.iter().map(|index| index % len).collect();
    let probes: Vec<u64> = indices.iter().map(|&index| keys[index]).collect();
    let brie_probes = non_max(&probes);

    let mut std_get = probing(&probes, |key| std[key]);
    let mut brie_get = probing(&brie_probes, |&key| *brie.get(key).unwrap());
    let runners: [Runner<'_>; _] = [
        &mut probing(&probes, |key| ours[key]),
        &mut std_get,
        &mut brie_get,
        &mut probing(&probes, |key| *indexset.get(key).unwrap()),
        &mut probing(&probes, |key| *wabi.get(key).unwrap()),
    ];
    rows(table, ("get", len, count), &RIVALS, runners);

    let mut batch = || time(|| ours.get_batch(&probes).map(Option::unwrap).sum::<u64>());
    let runners: [Runner<'_>; _] = [&mut batch, &mut std_get, &mut brie_get];
    rows(table, ("get_batch", len, count), &RIVALS[..2], runners);

    let runners: [Runner<'_>; _] = [
        &mut probing(&probes, |key| ours.rank(key) as u64),
        &mut probing(&probes, |key| indexset.rank(key) as u64),
        &mut probing(&probes, |key| wabi.rank_of(key).unwrap() as u64),
    ];
    rows(table, ("rank", len, count), &RIVALS[2..], runners);

    let runners: [Runner<'_>; _] = [
        &mut probing(&indices, |&index| *ours.select(index).unwrap().0),
        &mut probing(&indices, |&index| *indexset.get_index(index).unwrap().0),
        &mut probing(&indices, |&index| *wabi.get_by_rank(index).unwrap().0),
    ];
    rows(table, ("select", len, count), &RIVALS[2..], runners);
}

pub(crate) fn run() {
    let header = [&["operation", "entries", "regrow, ns"][..], &RIVALS].concat();
    let mut table = Table::new("map-peers", &header);
    for len in [1_000, 10_000, 100_000, 1_000_000] {
        size(&mut table, len);
    }
    table.publish();
}
