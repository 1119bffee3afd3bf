//! The heap that `ScapegoatTree` and its peers hold for each `u64`, with a sum.
//!
//! This is a program apart from the timings, which a counting allocator would slow.

#[allow(dead_code, reason = "the timings use the rest")]
mod peers;

use std::alloc::System;

use peers::Sequence;
use peers::content::ContentTree;
use peers::generic::GenericBtree;
use peers::ours::Summed;
use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use support::{Table, short, wanted};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Where to insert, given the length.
type Place = fn(usize) -> usize;

fn bytes_a_value<Q: Sequence>(len: usize, place: Place) -> String {
    let region = Region::new(ALLOCATOR);
    let mut sequence = Q::default();
    (0..len).for_each(|held| _ = sequence.insert_at(place(held), 1));
    let change = region.change();
    let bytes = change.bytes_allocated - change.bytes_deallocated;
    format!("{:.1}", bytes as f64 / len as f64)
}

fn main() {
    fastrand::seed(0);
    let places: [(&str, Place); 3] = [
        ("at random", |len| fastrand::usize(..=len)),
        ("at the back", |len| len),
        ("at the middle", |len| len / 2),
    ];
    let header = [
        "values",
        "inserted",
        "ours",
        "content-tree",
        "generic-btree",
    ];
    let mut table = Table::new("sequence-memory", &header);
    let rivals = [
        bytes_a_value::<Summed>,
        bytes_a_value::<ContentTree>,
        bytes_a_value::<GenericBtree>,
    ];
    let small = [3, 10, 100, 1000, 10_000, 100_000].map(|len| (len, places[0]));
    for (len, (name, place)) in small
        .into_iter()
        .chain(places.map(|place| (1_000_000, place)))
    {
        if wanted(&format!("{} {name}", short(len))) {
            let cells = rivals.map(|rival| rival(len, place));
            table.row([short(len), name.into()].into_iter().chain(cells));
        }
    }
    table.publish();
}
