//! `ScapegoatMap` with a sum, beside `sweep-bptree`. Both sum the keys, which are all that it sees.

use regrow::ScapegoatMap;
use sweep_bptree::BPlusTreeMap;
use sweep_bptree::argument::{Argument, RankArgument};

use crate::duel::{cell, duel, keys};
use support::{Table, time, wanted};

const SIZES: [usize; 4] = [1_000, 10_000, 100_000, 1_000_000];
const QUERIES: usize = 50_000;

regrow::summary! {
    struct KeySum: Sum<u64> = |key: &u64, _: &u64| *key;
}

impl Argument<u64> for KeySum {
    fn from_inner(_: &[u64], sums: &[Self]) -> Self {
        Self(sums.iter().map(|sum| sum.0).sum())
    }

    fn from_leaf(keys: &[u64]) -> Self {
        Self(keys.iter().sum())
    }
}

/// The sum of the keys before one. `sweep-bptree` sums a range by subtracting two of these.
impl RankArgument<u64> for KeySum {
    type Rank = u64;

    fn initial_value() -> u64 {
        0
    }

    fn fold_inner(_: &u64, before: u64, sums: &[Self]) -> u64 {
        before + Self::from_inner(&[], sums).0
    }

    fn fold_leaf(
        _: &u64,
        before: u64,
        slot: Result<usize, usize>,
        keys: &[u64],
    ) -> Result<u64, u64> {
        let (Ok(slot) | Err(slot)) = slot;
        Ok(before + Self::from_leaf(&keys[..slot]).0)
    }
}

fn ours(keys: &[u64]) -> ScapegoatMap<u64, u64, KeySum> {
    let mut map = ScapegoatMap::with_summary();
    keys.iter().for_each(|&key| _ = map.insert(key, key));
    map
}

fn theirs(keys: &[u64]) -> BPlusTreeMap<u64, u64, KeySum> {
    let mut map = BPlusTreeMap::new();
    keys.iter().for_each(|&key| _ = map.insert(key, key));
    map
}

fn insert(len: usize) -> [f64; 2] {
    duel(
        len,
        |seed| keys(len, seed),
        |keys| time(|| ours(&keys)),
        |keys| time(|| theirs(&keys)),
    )
}

fn range_sum(len: usize) -> [f64; 2] {
    let (ours, theirs) = (ours(&keys(len, 0)), theirs(&keys(len, 0)));
    let draw = |seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let ends = (0..QUERIES).map(|_| [(); 2].map(|()| rng.u64(..len as u64)));
        Vec::from_iter(ends.map(|[a, b]| a.min(b)..a.max(b)))
    };
    let before = |key| theirs.rank_by_argument(&key).unwrap();
    let our_sum = |range| ours.fold(range).0;
    let their_sum = |range: std::ops::Range<u64>| before(range.end) - before(range.start);
    let ranges = || draw(0).into_iter();
    assert!(ranges().map(our_sum).eq(ranges().map(their_sum)));
    duel(
        QUERIES,
        draw,
        |ranges| time(|| ranges.into_iter().map(our_sum).sum::<u64>()),
        |ranges| time(|| ranges.into_iter().map(their_sum).sum::<u64>()),
    )
}

pub(crate) fn run() {
    if !wanted("summed_map") {
        return;
    }
    let mut table = Table::by_size("sequence-summed-map", &["against sweep-bptree"], &SIZES);
    let mut row = |name: &str, case: fn(usize) -> [f64; 2]| {
        table.row(
            [name.into()]
                .into_iter()
                .chain(SIZES.map(|len| cell(case(len)))),
        );
    };
    row("random insert", insert);
    row("range sum", range_sum);
    table.publish();
}
