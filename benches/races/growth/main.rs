//! The operations that have no peer, at sizes a factor of ten apart, beside their documented costs.

mod binary_tree;
mod map;
mod sequence;

use std::hint::black_box;
use std::time::Duration;

use support::{Table, race, short, shuffled, time, wanted};

const SIZES: [usize; 4] = [1_000, 10_000, 100_000, 1_000_000];

/// A table of jobs on one kind of collection, each of which gets a fresh copy of it.
struct Growth<C> {
    name: &'static str,
    table: Table,
    make: fn(usize) -> C,
    made: [Option<C>; SIZES.len()],
}

impl<C: Clone> Growth<C> {
    fn new(name: &'static str, make: fn(usize) -> C) -> Self {
        Self {
            name,
            table: Table::by_size(name, &["ns an operation", "cost"], &SIZES),
            make,
            made: [const { None }; _],
        }
    }

    /// Times `job` on up to 20,000 different indices in the lower half, in random order.
    fn each<R>(&mut self, name: &str, cost: &str, job: impl Fn(&mut C, usize) -> R) {
        let count = |len: usize| (len / 2).min(20_000);
        self.row(name, cost, count, |collection, len, round| {
            let indices = &shuffled(len / 2, round)[..count(len)];
            time(|| {
                for &index in indices {
                    black_box(job(collection, index));
                }
            })
        });
    }

    /// Times one call of `job`, and divides by the collection's size.
    fn whole<R>(&mut self, name: &str, job: impl Fn(&mut C) -> R) {
        let once = |collection: &mut C, _, _| time(|| job(collection));
        self.row(&format!("{name}, for each value"), "O(1)", |len| len, once);
    }

    fn row(
        &mut self,
        name: &str,
        cost: &str,
        count: impl Fn(usize) -> usize,
        job: impl Fn(&mut C, usize, u64) -> Duration,
    ) {
        let mut cells = vec![name.to_string(), cost.to_string()];
        for (len, made) in SIZES.into_iter().zip(&mut self.made) {
            if wanted(&format!("{} {} {name}", self.name, short(len))) {
                let (made, mut rounds) = (made.get_or_insert_with(|| (self.make)(len)), 0..);
                let mut round = || job(&mut made.clone(), len, rounds.next().unwrap());
                let [seconds] = race(Duration::from_millis(20), [&mut round]);
                cells.push(format!("{:.1}", seconds * 1e9 / count(len) as f64));
            }
        }
        if cells.len() > 2 {
            self.table.row(cells);
        }
    }
}

fn main() {
    map::run();
    sequence::run();
    binary_tree::run();
}
