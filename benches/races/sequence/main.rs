//! `ScapegoatTree` beside its peers. Each module that runs is one table, and its name picks it.

mod duel;
mod editing;
mod intervals;
mod pauses;
mod peers;
mod positional;
mod ranges;
mod sorted;
mod summed_map;

fn main() {
    positional::run();
    sorted::run();
    ranges::run();
    intervals::run();
    editing::run();
    summed_map::run();
    pauses::run();
}
