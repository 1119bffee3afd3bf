//! The grid: nine operations on four key types at each size, against `BTreeMap`.

use std::cell::LazyCell;
use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::Duration;

use regrow::ScapegoatMap;

use crate::keys::{Key, distinct};
use support::{self, Table, geometric_mean, race, seeds_for, short, wanted};

const OPERATIONS: [&str; 9] = [
    "insert",
    "ascending",
    "descending",
    "get",
    "iterate",
    "range",
    "clone",
    "remove",
    "pop_first",
];

/// The most lookups, or ranges, in one timing.
const MOST_PROBES: usize = 100_000;
/// The number of entries in a short range.
const RANGE: usize = 10;

/// The keys of one map.
struct Input<K> {
    random: Vec<K>,
    sorted: Vec<K>,
    /// The same keys in another random order.
    probes: Vec<K>,
    ranges: Vec<(K, K)>,
}

impl<K: Key> Input<K> {
    fn new(len: usize, seed: u64) -> Self {
        let mut rng = fastrand::Rng::with_seed(seed);
        let random: Vec<K> = distinct(len, &mut rng);
        let (mut sorted, mut probes) = (random.clone(), random.clone());
        sorted.sort_unstable();
        rng.shuffle(&mut probes);
        let range = |_| {
            let start = rng.usize(..len);
            (
                sorted[start].clone(),
                sorted[(start + RANGE).min(len - 1)].clone(),
            )
        };
        let ranges = (0..len.min(MOST_PROBES)).map(range).collect();
        // Cloning lays strings out in the order in which they will be read.
        let (sorted, probes) = (sorted.clone(), probes.clone());
        Self {
            random,
            sorted,
            probes,
            ranges,
        }
    }
}

/// Makes a function that times an operation, by name, on the maps of one type.
macro_rules! contestant {
    ($map:ident, $inputs:expr) => {{
        let inputs = $inputs;
        let fill = |keys: Vec<K>| {
            let mut map = $map::new();
            for (value, key) in (0u64..).zip(keys) {
                map.insert(key, value);
            }
            map
        };
        let time_fill = move |order: fn(&Input<K>) -> Vec<K>| {
            let keys: Vec<Vec<K>> = inputs.iter().map(order).collect();
            time(|| keys.into_iter().map(fill).collect::<Vec<_>>())
        };
        let maps = LazyCell::new(move || {
            Vec::from_iter(inputs.iter().map(|input| fill(input.random.clone())))
        });
        move |operation: &str| match operation {
            "insert" => time_fill(|input| input.random.clone()),
            "ascending" => time_fill(|input| input.sorted.clone()),
            "descending" => time_fill(|input| input.sorted.iter().rev().cloned().collect()),
            "get" => time_each(maps.iter().zip(inputs.iter()), |(map, input)| {
                let probes = input.probes.iter().take(MOST_PROBES);
                probes.map(|key| map.get(key).unwrap()).sum()
            }),
            "iterate" => time_each(maps.iter(), |map| digest(map.iter())),
            "range" => time_each(maps.iter().zip(inputs.iter()), |(map, input)| {
                let ranges = input.ranges.iter();
                ranges.fold(0, |sum, (start, end)| sum ^ digest(map.range(start..end)))
            }),
            "clone" => {
                let maps: &Vec<_> = &maps;
                time(|| maps.clone())
            }
            "remove" => time_each(
                maps.clone().iter_mut().zip(inputs.iter()),
                |(map, input)| {
                    input
                        .probes
                        .iter()
                        .map(|key| map.remove(key).unwrap())
                        .sum()
                },
            ),
            "pop_first" => time_each(maps.clone().iter_mut(), |map| {
                let entries = std::iter::from_fn(|| map.pop_first());
                entries.fold(0, |sum, (key, value)| sum ^ key.digest() ^ value)
            }),
            _ => unreachable!(),
        }
    }};
}

/// The time that `job` takes, without the allocator's work on what earlier rounds freed.
///
/// glibc puts off merging small free blocks until it is next asked for a large one.
fn time<R>(job: impl FnOnce() -> R) -> Duration {
    drop(black_box(Vec::<u8>::with_capacity(32 << 10)));
    support::time(job)
}

fn time_each<T>(items: impl Iterator<Item = T>, mut job: impl FnMut(T) -> u64) -> Duration {
    time(|| items.fold(0, |sum, item| sum ^ black_box(job(item))))
}

/// Reads each key and value in a `for` loop, as most code does.
#[inline]
fn digest<'a, K: Key + 'a>(entries: impl Iterator<Item = (&'a K, &'a u64)>) -> u64 {
    let mut sum = 0u64;
    for (key, value) in entries {
        sum = sum.wrapping_add(key.digest() ^ value);
    }
    sum
}

/// Adds the row for one key type and size, and returns its ratios.
fn row<K: Key>(table: &mut Table, len: usize) -> Vec<f64> {
    let is_wanted = |operation| wanted(&format!("grid {} {} {operation}", K::NAME, short(len)));
    if !OPERATIONS.into_iter().any(is_wanted) {
        return Vec::new();
    }
    let inputs: Vec<Input<K>> = seeds_for(len).map(|seed| Input::new(len, seed)).collect();
    let ours = contestant!(ScapegoatMap, &inputs);
    let theirs = contestant!(BTreeMap, &inputs);
    let ratios = OPERATIONS.map(|operation| {
        is_wanted(operation).then(|| {
            // The first call may have maps to fill, which should not use up the budget.
            if len < 1_000_000 {
                ours(operation);
                theirs(operation);
            }
            let budget = Duration::from_millis(50);
            let [ours, theirs] = race(budget, [&mut || ours(operation), &mut || theirs(operation)]);
            theirs / ours
        })
    });
    let cells = ratios.map(|ratio| ratio.map_or(String::new(), |ratio| format!("{ratio:.2}")));
    table.row([K::NAME.to_string(), short(len)].into_iter().chain(cells));
    ratios.into_iter().flatten().collect()
}

fn rows(table: &mut Table, len: usize) -> Vec<f64> {
    let rows = [row::<u64>, row::<i32>, row::<(u32, u64)>, row::<String>];
    rows.into_iter().flat_map(|row| row(table, len)).collect()
}

pub(crate) fn run() {
    let header = [&["key", "entries"][..], &OPERATIONS].concat();
    let mut table = Table::new("map-grid", &header);
    let sizes = [1_000, 10_000, 100_000, 1_000_000];
    let ratios: Vec<f64> = sizes
        .into_iter()
        .flat_map(|len| rows(&mut table, len))
        .collect();
    table.publish();
    if let Some(worst) = ratios.iter().copied().reduce(f64::min) {
        let mut table = Table::new("map-grid-mean", &["mean", "worst cell"]);
        table.row([geometric_mean(&ratios), worst].map(|ratio| format!("{ratio:.2}")));
        table.publish();
    }

    let mut table = Table::new("map-grid-ends", &header);
    rows(&mut table, 10);
    row::<u64>(&mut table, 10_000_000);
    table.publish();
}
