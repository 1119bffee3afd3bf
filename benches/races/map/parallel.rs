//! rayon over our map, which splits by rank, against rayon over std's, which first lists its entries.

use std::collections::BTreeMap;
use std::time::Duration;

use rayon::prelude::*;
use regrow::ScapegoatMap;
use support::{Table, race, short, shuffled, time, wanted};

const SIZES: [usize; 2] = [100_000, 1_000_000];

macro_rules! row {
    ($table:ident, $name:literal, |$map:ident| $job:expr) => {
        let cells = SIZES.map(|len| {
            if !wanted(&format!("parallel {} {}", $name, short(len))) {
                return String::new();
            }
            let (mut ours, mut theirs) = (ScapegoatMap::new(), BTreeMap::new());
            ours.extend(shuffled(len, 1).into_iter().zip(0usize..));
            theirs.extend(shuffled(len, 1).into_iter().zip(0usize..));
            let [ours, theirs] = race(
                Duration::from_millis(300),
                [
                    &mut || {
                        time(|| {
                            let $map = &mut ours;
                            $job
                        })
                    },
                    &mut || {
                        time(|| {
                            let $map = &mut theirs;
                            $job
                        })
                    },
                ],
            );
            format!("{:.2}", theirs / ours)
        });
        $table.row([$name.to_owned()].into_iter().chain(cells));
    };
}

pub(crate) fn run() {
    let mut table = Table::by_size("map-parallel", &["job"], &SIZES);
    let two_threads = rayon::ThreadPoolBuilder::new().num_threads(2).build();
    two_threads.unwrap().install(|| {
        row!(table, "sum", |map| map
            .par_iter()
            .map(|(key, value)| key ^ value)
            .sum::<usize>());
        row!(table, "update", |map| map
            .par_iter_mut()
            .for_each(|(key, value)| *value ^= key));
    });
    table.publish();
}
