//! The map and set against std's, the other ranked maps, and the fastest map of integers.

mod grid;
mod keys;
mod others;
mod pauses;
mod peers;
mod set;
#[path = "../../support/mod.rs"]
mod support;
mod versus;

fn main() {
    grid::run();
    peers::run();
    others::run();
    set::run();
    pauses::run();
}
