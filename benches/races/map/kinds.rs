//! Insert, get and remove on many kinds of keys, with lookups in four patterns, against `BTreeMap`.

use std::borrow::Borrow;
use std::hash::Hash;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Duration;

use fastrand::Rng;

use crate::both::{Row, both, cpu_time};
use crate::keys::{Key, distinct_by};
use crate::names::{address, identifier, numbered, paths, symbol, uuid};
use support::{Table, seeds_for, short};

const JOBS: [&str; 6] = ["insert", "get", "chained", "hot 8", "hot 200", "remove"];

/// The most lookups in one map in one timing.
const MOST_PROBES: usize = 100_000;

trait Value {
    fn new(number: u64) -> Self;
    fn number(&self) -> u64;
}

impl Value for u64 {
    fn new(number: u64) -> Self {
        number
    }

    fn number(&self) -> u64 {
        *self
    }
}

type Kilobyte = [u64; 128];

impl Value for Kilobyte {
    fn new(number: u64) -> Self {
        [number; _]
    }

    fn number(&self) -> u64 {
        self[0]
    }
}

/// Looks up each probe. The processor may overlap one lookup with the next.
fn independent<K>(probes: &[K], get: impl Fn(&K) -> u64) -> u64 {
    probes.iter().take(MOST_PROBES).map(get).sum()
}

/// Looks up each probe, but only the result of one lookup tells where the next probe is.
fn chained<K>(probes: &[K], get: impl Fn(&K) -> u64) -> u64 {
    let zero = black_box(0);
    let indices = 0..probes.len().min(MOST_PROBES);
    indices.fold(
        0,
        |last, index| get(&probes[index + (last & zero) as usize]),
    )
}

/// Looks up the same probes in the same order again and again, so every branch can be learnt.
fn hot<K>(probes: &[K], get: impl Fn(&K) -> u64) -> u64 {
    let passes = 0..30_000 / probes.len();
    passes.map(|_| independent(black_box(probes), &get)).sum()
}

/// The keys of one map, in two random orders: that of the inserts, and that of the other jobs.
fn input<K: Clone + Hash + Eq>(
    len: usize,
    seed: u64,
    draw: &mut dyn FnMut(&mut Rng) -> K,
) -> [Vec<K>; 2] {
    let mut rng = Rng::with_seed(seed);
    let mut keys = distinct_by(len, || draw(&mut rng));
    [(); 2].map(|()| {
        rng.shuffle(&mut keys);
        // Cloning lays strings out in the order in which they will be read.
        keys.clone()
    })
}

/// Adds a row for each size up to `most`. The keys are looked up as `Q`.
fn rows<K, Q, V>(table: &mut Table, name: &str, most: usize, draw: &mut dyn FnMut(&mut Rng) -> K)
where
    K: Ord + Clone + Hash + Borrow<Q>,
    Q: Ord + ?Sized,
    V: Value,
{
    for len in std::iter::successors(Some(1000), |&len| (len < most).then_some(len * 10)) {
        let Some(row) = Row::new("kinds", [name.to_owned(), short(len)], JOBS) else {
            continue;
        };
        let inputs = seeds_for(len).map(|seed| input(len, seed, draw));
        let (keys, probes): (Vec<_>, Vec<_>) = inputs.map(<(_, _)>::from).unzip();
        let wanted = row.wanted;
        let sides = both!(|| {
            let mut keys = keys.clone();
            let mut maps = Vec::from_iter(keys.iter().map(|_| Map::<K, V>::new()));
            let get = |map: &Map<K, V>, key: &K| map.get::<Q>(key.borrow()).unwrap().number();
            let mut run = |job| {
                let mut sum = 0;
                for ((map, keys), probes) in maps.iter_mut().zip(&mut keys).zip(&probes) {
                    match job {
                        "insert" => {
                            for (number, key) in (0..).zip(keys.drain(..)) {
                                map.insert(key, V::new(number));
                            }
                        }
                        "get" => sum += independent(probes, |key| get(map, key)),
                        "chained" => sum += chained(probes, |key| get(map, key)),
                        // One map is enough for these two.
                        "hot 8" => return hot(&probes[..8], |key| get(map, key)),
                        "hot 200" => return hot(&probes[..200], |key| get(map, key)),
                        "remove" => {
                            for key in probes {
                                sum += map.remove::<Q>(key.borrow()).unwrap().number();
                            }
                        }
                        _ => unreachable!(),
                    }
                }
                sum
            };
            let time = |(job, wanted)| match wanted || job == "insert" {
                true => cpu_time(|| run(job)),
                false => Duration::ZERO,
            };
            JOBS.into_iter().zip(wanted).map(time).collect()
        });
        row.race(table, Duration::from_millis(250), sides);
    }
}

pub(crate) fn run() {
    const ALL: usize = 1_000_000;
    const SOME: usize = 100_000;
    let mut table = Table::new("map-kinds", &[&["key", "entries"][..], &JOBS].concat());
    let out = &mut table;
    rows::<u64, u64, u64>(out, "u64", ALL, &mut Key::random);
    rows::<i32, i32, u64>(out, "i32", ALL, &mut Key::random);
    rows::<String, str, u64>(out, "identifier", ALL, &mut identifier);
    rows::<String, str, u64>(out, "UUID", ALL, &mut uuid);
    rows::<String, str, u64>(out, "numbered", SOME, &mut numbered);
    rows::<String, str, u64>(out, "path", SOME, &mut paths());
    let mut path = paths();
    rows::<PathBuf, Path, u64>(out, "PathBuf", 10_000, &mut |rng| path(rng).into());
    let mut borrowed = |rng: &mut Rng| &*Box::leak(Box::new(identifier(rng)));
    rows::<&String, &String, u64>(out, "borrowed String", SOME, &mut borrowed);
    rows::<_, _, u64>(out, "IpAddr", SOME, &mut address);
    rows::<_, _, u64>(out, "enum", SOME, &mut symbol);
    rows::<u64, u64, Kilobyte>(out, "kilobyte values", SOME, &mut Key::random);
    table.publish();
}
