//! The `interval_tree` example beside `iset`, listing the intervals that overlap a query.

#[allow(dead_code, reason = "the example's own `main` uses the rest")]
#[path = "../../../examples/interval_tree.rs"]
mod example;

use std::ops::Range;

use example::Intervals;
use iset::IntervalMap;

use crate::duel::{cell, duel};
use support::{Table, time, wanted};

const LEN: usize = 200_000;
const QUERIES: usize = 5_000;
/// Intervals start anywhere below this: one for every 500 units.
const LINE: u32 = 100_000_000;

fn span(rng: &mut fastrand::Rng, longest: u32) -> Range<u32> {
    let start = rng.u32(..LINE);
    start..start + rng.u32(1..=longest)
}

pub(crate) fn run() {
    if !wanted("intervals") {
        return;
    }
    let header = [
        "long intervals",
        "query's length, up to",
        "overlaps",
        "iset",
    ];
    let mut table = Table::new("sequence-intervals", &header);
    for long in [0, 20, 200, 2_000] {
        let mut rng = fastrand::Rng::with_seed(0);
        let (mut ours, mut theirs) = (Intervals::default(), IntervalMap::new());
        for value in 0..LEN as u64 {
            let span = span(&mut rng, if value < long { LINE / 2 } else { 1_000 });
            ours.insert(span.clone(), value);
            theirs.force_insert(span, value);
        }
        for longest in [1_000, 100_000] {
            let draw = |seed| {
                let mut rng = fastrand::Rng::with_seed(seed);
                Vec::from_iter((0..QUERIES).map(|_| span(&mut rng, longest)))
            };
            let our_sum = |query| ours.overlapping(query).sum::<u64>();
            let their_sum = |query| theirs.values(query).sum::<u64>();
            let queries = || draw(0).into_iter();
            assert!(queries().map(our_sum).eq(queries().map(their_sum)));
            let found: usize = queries().map(|query| ours.overlapping(query).count()).sum();
            let times = duel(
                QUERIES,
                draw,
                |queries| time(|| queries.into_iter().map(our_sum).sum::<u64>()),
                |queries| time(|| queries.into_iter().map(their_sum).sum::<u64>()),
            );
            let counts = [long as usize, longest as usize, found / QUERIES];
            let counts = counts.iter().map(usize::to_string);
            table.row(counts.chain([cell(times)]));
        }
    }
    table.publish();
}
