//! The rest of `BTreeMap`'s methods, on `u64` keys and on maps that random inserts have filled.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::Duration;

use regrow::ScapegoatMap;

use crate::keys::distinct;
use crate::support::{Table, race, short, time, wanted};

const SIZES: [usize; 3] = [1_000, 30_000, 1_000_000];

/// Adds a row for each job, which gets a fresh map of either type, its keys, and as many others.
macro_rules! rows {
    ($table:ident, |$map:ident, $keys:ident, $fresh:ident| $($name:literal => $job:expr,)+) => {
        let inputs = SIZES.map(|len| std::cell::LazyCell::new(move || Input::several(len)));
        $({
            let mut cells = vec![$name.to_string()];
            for (len, input) in SIZES.iter().zip(&inputs) {
                if !wanted(&format!("others {} {}", short(*len), $name)) {
                    continue;
                }
                let (mut our_turn, mut their_turn) = (input.iter().cycle(), input.iter().cycle());
                let [ours, theirs] = race(Duration::from_millis(30), [
                    &mut || rows!(@once ScapegoatMap, our_turn.ours, |$map, $keys, $fresh| $job),
                    &mut || rows!(@once BTreeMap, their_turn.theirs, |$map, $keys, $fresh| $job),
                ]);
                cells.push(format!("{:.2}", theirs / ours));
            }
            if cells.len() > 1 {
                $table.row(cells);
            }
        })+
    };
    (@once $type:ident, $turn:ident.$field:ident, |$map:ident, $keys:ident, $fresh:ident| $job:expr) => {{
        #[allow(dead_code)]
        type Map<V = u64> = $type<u64, V>;
        let input = $turn.next().unwrap();
        let ($keys, $fresh) = input.keys.split_at(input.keys.len() / 2);
        let mut $map = input.$field.clone();
        black_box((&mut $map, $keys, $fresh));
        $job
    }};
}

struct Input {
    /// The keys of the maps, and then as many that are not in them.
    keys: Vec<u64>,
    ours: ScapegoatMap<u64, u64>,
    theirs: BTreeMap<u64, u64>,
}

impl Input {
    /// Enough different inputs that the processor cannot learn their branches.
    fn several(len: usize) -> Vec<Self> {
        let seeds = 0..30_000usize.div_ceil(len) as u64;
        seeds.map(|seed| Self::new(len, seed)).collect()
    }

    fn new(len: usize, seed: u64) -> Self {
        let keys = distinct(2 * len, &mut fastrand::Rng::with_seed(seed));
        let (mut ours, mut theirs) = (ScapegoatMap::new(), BTreeMap::new());
        ours.extend(pairs(&keys[..len]));
        theirs.extend(pairs(&keys[..len]));
        Self { keys, ours, theirs }
    }
}

fn pairs(keys: &[u64]) -> impl Iterator<Item = (u64, u64)> {
    keys.iter().map(|&key| (key, 1))
}

/// The time to run `job` on up to 100,000 of `keys`.
fn time_each<R>(keys: &[u64], mut job: impl FnMut(u64) -> R) -> Duration {
    time(|| {
        keys.iter()
            .take(100_000)
            .for_each(|&key| _ = black_box(job(key)))
    })
}

pub(crate) fn run() {
    let sizes = SIZES.map(short);
    let mut table = Table::new("map-others", &["job", &sizes[0], &sizes[1], &sizes[2]]);
    rows! {
        table, |map, keys, fresh|
        "get, absent" => time_each(fresh, |key| map.contains_key(&key)),
        "get, the same 500 keys again and again" => {
            (0..100).map(|_| time_each(&keys[..500], |key| map[&key])).sum()
        },
        "entry, present" => time_each(keys, |key| *map.entry(key).or_default() += 1),
        "entry, absent" => time_each(fresh, |key| *map.entry(key).or_default() += 1),
        "insert and pop_first in turn" => time_each(fresh, |key| (map.insert(key, 1), map.pop_first())),
        "insert of 256-byte values" => {
            let mut map = Map::new();
            time_each(keys, |key| map.insert(key, [key; 32]).is_some())
        },
        "pop_last" => time_each(keys, |_| map.pop_last()),
        "first_entry and remove" => time_each(keys, |_| map.first_entry().map(|entry| entry.remove())),
        "range from a key, one step" => time_each(fresh, |key| map.range(key..).next().map(|entry| *entry.1)),
        "range up to a key, one step back" => time_each(fresh, |key| map.range(..key).next_back().map(|entry| *entry.1)),
        "values_mut" => time(|| map.values_mut().for_each(|value| *value += 1)),
        "into_iter" => time(|| map.into_iter().fold(0, |sum, (key, value)| sum ^ key ^ value)),
        "retain all" => time(|| map.retain(|_, value| *value > 0)),
        "retain half" => time(|| map.retain(|key, _| key % 2 == 0)),
        "collect" => time(|| Map::from_iter(pairs(keys))),
        "split_off half" => time(|| map.split_off(&(u64::MAX / 2))),
        "append, disjoint" => {
            let mut high = map.split_off(&(u64::MAX / 2));
            time(|| map.append(&mut high))
        },
        "append, interleaved" => {
            let mut other = Map::from_iter(pairs(fresh));
            time(|| map.append(&mut other))
        },
        "append, a hundredth the size" => {
            let mut other = Map::from_iter(pairs(&fresh[..fresh.len() / 100]));
            time(|| map.append(&mut other))
        },
        "drop" => time(|| drop(map)),
    }
    table.publish();
}
