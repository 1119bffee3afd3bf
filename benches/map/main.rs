//! `ScapegoatMap` against `BTreeMap`, the other ranked maps, and the fastest map of integers.

mod grid;
mod keys;
mod others;
mod pauses;
mod peers;
#[path = "../support/mod.rs"]
mod support;

fn main() {
    grid::run();
    peers::run();
    others::run();
    pauses::run();
}
