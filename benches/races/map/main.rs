//! The map and set against std's, the other ranked maps, and the fastest maps of integers.

mod both;
mod grid;
mod keys;
mod kinds;
mod names;
mod others;
mod parallel;
mod patterns;
mod pauses;
mod peers;
mod set;
mod small;
mod versus;

/// Runs the groups whose features are on. The others are not compiled to machine code.
macro_rules! run {
    ($($feature:literal => $group:ident),+ $(,)?) => {$(
        if cfg!(feature = $feature) {
            $group::run();
        }
    )+};
}

fn main() {
    run! {
        "grid" => grid,
        "kinds" => kinds,
        "small" => small,
        "patterns" => patterns,
        "peers" => peers,
        "others" => others,
        "set" => set,
        "pauses" => pauses,
        "parallel" => parallel,
    }
}
