//! The rest of `BTreeMap`'s methods, on maps that random inserts have filled.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::hint::black_box;

use regrow::ScapegoatMap;

use crate::versus::{rows, table, time_each};
use support::time;

pub(crate) fn pairs<K: Clone>(keys: &[K]) -> impl Iterator<Item = (K, u64)> {
    keys.iter().map(|key| (key.clone(), 1))
}

pub(crate) fn run() {
    let mut table = table("map-others");
    rows! {
        table, "others", ScapegoatMap<u64, u64>, BTreeMap<u64, u64>, pairs, |map, keys, fresh|
        "get, absent" => time_each(fresh, |key| map.contains_key(&key)),
        "get, the same 500 keys again and again" => {
            (0..100).map(|_| time_each(&keys[..500], |key| map[&key])).sum()
        },
        "entry, present" => time_each(keys, |key| *map.entry(key).or_default() += 1),
        "entry, absent" => time_each(fresh, |key| *map.entry(key).or_default() += 1),
        "insert and pop_first in turn" => time_each(fresh, |key| (map.insert(key, 1), map.pop_first())),
        "pop_last" => time_each(keys, |_| map.pop_last()),
        "first_entry and remove" => time_each(keys, |_| map.first_entry().map(|entry| entry.remove())),
        "range from a key, one step" => time_each(fresh, |key| map.range(key..).next().map(|entry| *entry.1)),
        "range up to a key, one step back" => time_each(fresh, |key| map.range(..key).next_back().map(|entry| *entry.1)),
        "values_mut" => time(|| map.values_mut().for_each(|value| *value += 1)),
        "into_iter" => time(|| map.into_iter().fold(0, |sum, (key, value)| sum ^ key ^ value)),
        "iterate backwards" => time(|| map.iter().rev().for_each(|entry| _ = black_box(entry))),
        "==" => {
            let copy = map.clone();
            time(|| map == copy)
        },
        "hash" => time(|| BuildHasherDefault::<DefaultHasher>::new().hash_one(&map)),
        "retain all" => time(|| map.retain(|_, value| *value > 0)),
        "retain half" => time(|| map.retain(|key, _| key % 2 == 0)),
        "retain a hundredth" => time(|| map.retain(|key, _| key % 100 == 0)),
        "extract_if half" => time(|| map.extract_if(.., |key, _| key % 2 == 0).count()),
        "extend" => time(|| map.extend(pairs(fresh))),
        "collect, sorted" => time(|| Own::from_iter((0..keys.len() as u64).map(|key| (key, 1)))),
        "collect" => time(|| Own::from_iter(pairs(keys))),
        "split_off half" => time(|| map.split_off(&(u64::MAX / 2))),
        "append, disjoint" => {
            let mut high = map.split_off(&(u64::MAX / 2));
            time(|| map.append(&mut high))
        },
        "append, interleaved" => {
            let mut other = Own::from_iter(pairs(fresh));
            time(|| map.append(&mut other))
        },
        "append, a hundredth the size" => {
            let mut other = Own::from_iter(pairs(&fresh[..fresh.len() / 100]));
            time(|| map.append(&mut other))
        },
        "append, a hundred times the size" => {
            let mut small = Own::from_iter(pairs(&fresh[..fresh.len() / 100]));
            time(|| small.append(&mut map))
        },
        "drop" => time(|| drop(map)),
    }
    rows! {
        table, "others", ScapegoatMap<u64, [u64; 32]>, BTreeMap<u64, [u64; 32]>,
        |_| std::iter::empty::<(u64, _)>(), |map, keys, fresh|
        "insert of 256-byte values" => time_each(keys, |key| map.insert(key, [key; 32]).is_some()),
    }
    rows! {
        table, "others", ScapegoatMap<String, u64>, BTreeMap<String, u64>, pairs, |map, keys, fresh|
        "String keys: into_keys" => time(|| map.into_keys().map(|key| key.len()).sum::<usize>()),
        "String keys: retain half" => time(|| map.retain(|key, _| key.len() % 2 == 0)),
        "String keys: append, interleaved" => {
            let mut other = Own::from_iter(pairs(fresh));
            time(|| map.append(&mut other))
        },
        "String keys: drop" => time(|| drop(map)),
    }
    table.publish();
}
