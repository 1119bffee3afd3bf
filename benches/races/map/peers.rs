//! `u64` keys against the other ranked maps, and against the fastest maps of integers.

use std::collections::BTreeMap;
use std::time::Duration;

use blart::{Mapped, ToUBE, TreeMap};
use brie_tree::nonmax::NonMaxU64;
use expanse_trie::ExpanseMap;
use regrow::ScapegoatMap;
use wabi_tree::OSBTreeMap;

use crate::both::cpu_time;
use crate::keys::distinct;
use support::{Runner, Table, race, short, shuffled, wanted};

/// The fewest operations in one timing.
const LEAST: usize = 100_000;

/// A map of the given type, filled with `$keys` by inserts.
macro_rules! filled {
    ($map:ty, $keys:expr) => {{
        let mut map = <$map>::new();
        for key in $keys.iter().cloned() {
            map.insert(key, 1u64);
        }
        map
    }};
}

/// A runner that sums `job` over `probes`.
fn probing<T>(probes: &[T], job: impl Fn(&T) -> u64) -> impl FnMut() -> Duration {
    move || cpu_time(|| probes.iter().map(&job).fold(0, u64::wrapping_add))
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

/// The last three have ranks.
const RIVALS: [&str; 6] = [
    "BTreeMap",
    "brie-tree",
    "blart",
    "expanse-trie",
    "indexset",
    "wabi_tree",
];

fn is_wanted(operation: &str, len: usize) -> bool {
    wanted(&format!("peers {} {operation}", short(len)))
}

fn size(table: &mut Table, len: usize) {
    let any_wanted = |operations: &[&str]| operations.iter().any(|name| is_wanted(name, len));
    let reading = any_wanted(&["get", "get_batch", "rank", "select"]);
    if !reading && !any_wanted(&["insert", "remove"]) {
        return;
    }
    let count = len.max(LEAST);
    let mut rng = fastrand::Rng::with_seed(1);
    // Several maps' worth at the small sizes, so that the branches cannot be learnt.
    let all_keys: Vec<u64> = distinct(count, &mut rng);
    let non_max = |keys: &[u64]| Vec::from_iter(keys.iter().filter_map(|&key| NonMaxU64::new(key)));
    let all_brie_keys = non_max(&all_keys);
    let big_endian =
        |keys: &[u64]| Vec::from_iter(keys.iter().map(|&key| Mapped::<ToUBE, u64>::new(key)));
    let all_blart_keys = big_endian(&all_keys);
    macro_rules! filling {
        ($map:ty, $keys:expr) => {
            &mut || cpu_time(|| Vec::from_iter($keys.chunks(len).map(|keys| filled!($map, keys))))
        };
    }
    let runners: [Runner<'_>; _] = [
        filling!(ScapegoatMap<_, _>, all_keys),
        filling!(BTreeMap<_, _>, all_keys),
        filling!(brie_tree::BTree<_, _>, all_brie_keys),
        filling!(TreeMap<_, _>, all_blart_keys),
        filling!(ExpanseMap, all_keys),
        filling!(indexset::BTreeMap<_, _>, all_keys),
        filling!(OSBTreeMap<_, _>, all_keys),
    ];
    rows(table, ("insert", len, count), &RIVALS, runners);

    // Each map loses its keys in another order than they came in.
    let order = shuffled(len, 3);
    macro_rules! emptying {
        ($map:ty, $keys:expr, $($borrow:tt)?) => {
            &mut || {
                let empty = |keys: &[_]| {
                    let mut map = filled!($map, keys);
                    let probes = Vec::from_iter(order.iter().map(|&at| Clone::clone(&keys[at])));
                    let remove = |key| map.remove($($borrow)? key).unwrap();
                    cpu_time(|| probes.into_iter().map(remove).sum::<u64>())
                };
                $keys.chunks(len).map(empty).sum()
            }
        };
    }
    let runners: [Runner<'_>; _] = [
        emptying!(ScapegoatMap<u64, _>, all_keys, &),
        emptying!(BTreeMap<u64, _>, all_keys, &),
        emptying!(brie_tree::BTree<_, _>, all_brie_keys,),
        emptying!(TreeMap<Mapped<ToUBE, u64>, _>, all_blart_keys, &),
        emptying!(ExpanseMap, all_keys,),
        emptying!(indexset::BTreeMap<u64, _>, all_keys, &),
        emptying!(OSBTreeMap<u64, _>, all_keys, &),
    ];
    rows(table, ("remove", len, count), &RIVALS, runners);
    if !reading {
        return;
    }

    let keys = &all_keys[..len];
    let ours = filled!(ScapegoatMap<_, _>, keys);
    let std = filled!(BTreeMap<_, _>, keys);
    let brie = filled!(brie_tree::BTree<_, _>, all_brie_keys[..len]);
    let blart = filled!(TreeMap<_, _>, all_blart_keys[..len]);
    let expanse = filled!(ExpanseMap, keys);
    let indexset = filled!(indexset::BTreeMap<_, _>, keys);
    let wabi = filled!(OSBTreeMap<_, _>, keys);
    let indices = shuffled(count, 2);
    let indices: Vec<usize> = indices.iter().map(|index| index % len).collect();
    let probes: Vec<u64> = indices.iter().map(|&index| keys[index]).collect();
    let brie_probes = non_max(&probes);
    let blart_probes = big_endian(&probes);

    let mut std_get = probing(&probes, |key| std[key]);
    let mut brie_get = probing(&brie_probes, |&key| *brie.get(key).unwrap());
    let runners: [Runner<'_>; _] = [
        &mut probing(&probes, |key| ours[key]),
        &mut std_get,
        &mut brie_get,
        &mut probing(&blart_probes, |key| *blart.get(key).unwrap()),
        &mut probing(&probes, |&key| expanse.get(key).unwrap()),
        &mut probing(&probes, |key| *indexset.get(key).unwrap()),
        &mut probing(&probes, |key| *wabi.get(key).unwrap()),
    ];
    rows(table, ("get", len, count), &RIVALS, runners);

    let mut batch = || cpu_time(|| ours.get_batch(&probes).map(Option::unwrap).sum::<u64>());
    let runners: [Runner<'_>; _] = [&mut batch, &mut std_get, &mut brie_get];
    rows(table, ("get_batch", len, count), &RIVALS[..2], runners);

    let runners: [Runner<'_>; _] = [
        &mut probing(&probes, |key| ours.rank(key) as u64),
        &mut probing(&probes, |&key| expanse.count_below(key)),
        &mut probing(&probes, |key| indexset.rank(key) as u64),
        &mut probing(&probes, |key| wabi.rank_of(key).unwrap() as u64),
    ];
    rows(table, ("rank", len, count), &RIVALS[3..], runners);

    let runners: [Runner<'_>; _] = [
        &mut probing(&indices, |&index| *ours.select(index).unwrap().0),
        &mut probing(&indices, |&index| expanse.by_count(index as u64).unwrap().0),
        &mut probing(&indices, |&index| *indexset.get_index(index).unwrap().0),
        &mut probing(&indices, |&index| *wabi.get_by_rank(index).unwrap().0),
    ];
    rows(table, ("select", len, count), &RIVALS[3..], runners);
}

pub(crate) fn run() {
    let header = [&["operation", "entries", "regrow, ns"][..], &RIVALS].concat();
    let mut table = Table::new("map-peers", &header);
    for len in [1_000, 10_000, 100_000, 1_000_000] {
        size(&mut table, len);
    }
    table.publish();
}
