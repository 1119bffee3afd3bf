//! Uses the common operations on 24 map types: eight keys by three values. Its build is measured.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::net::IpAddr;
use std::path::PathBuf;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Symbol {
    Number(u32),
    Name(String),
}

fn exercise<K: Ord + Clone, V: Clone + Default>(keys: &[K], value: V) -> usize {
    let mut map = BTreeMap::new();
    for key in keys.iter().step_by(2) {
        map.insert(key.clone(), value.clone());
    }
    let mut count = keys
        .iter()
        .filter_map(|key| black_box(map.get(key)))
        .count();
    for key in keys.iter().step_by(3) {
        black_box(map.entry(key.clone()).or_default());
    }
    let copy = map.clone();
    for key in keys.iter().step_by(5) {
        count += usize::from(map.remove(key).is_some());
    }
    count += map.iter().map(black_box).count();
    count += map.range(&keys[0]..).map(black_box).count();
    let collected: BTreeMap<K, V> = copy.into_iter().rev().collect();
    count + black_box(collected).len()
}

fn with_each_value<K: Ord + Clone>(key: fn(u32) -> K) {
    let keys = Vec::from_iter((0..black_box(1000)).map(key));
    println!("{}", exercise(&keys, 1u32));
    println!("{}", exercise(&keys, "value".to_owned()));
    println!("{}", exercise(&keys, vec![1u64]));
}

fn main() {
    with_each_value(|n| n);
    with_each_value(|n| -i64::from(n));
    with_each_value(|n| (n % 7, u64::from(n)));
    with_each_value(|n| n.to_string());
    with_each_value(|n| &*n.to_string().leak());
    with_each_value(|n| PathBuf::from(n.to_string()));
    with_each_value(|n| IpAddr::from(n.to_be_bytes()));
    with_each_value(|n| match n % 2 {
        0 => Symbol::Number(n),
        _ => Symbol::Name(n.to_string()),
    });
}
