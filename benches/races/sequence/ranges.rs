//! Moving, splitting and dropping ranges, beside `Vec` and `BTreeMap`.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::duel::{BUDGET, cell};
use crate::peers::ours::Summed;
use support::{Table, race, time, wanted};

const SIZES: [usize; 3] = [10_000, 100_000, 1_000_000];

/// Moves a random range to a random place. A `Vec` rotates all that lies between the two.
fn move_range(len: usize) -> [f64; 2] {
    const MOVES: usize = 100;
    let moves = |rng: &mut fastrand::Rng| -> [(Range<usize>, usize); MOVES] {
        std::array::from_fn(|_| {
            let [a, b] = [(); 2].map(|()| rng.usize(..=len));
            (a.min(b)..a.max(b), rng.usize(..=len - a.abs_diff(b)))
        })
    };
    let (mut tree, mut vec) = (
        Summed::from_iter(0..len as u64),
        Vec::from_iter(0..len as u64),
    );
    let [mut our_rng, mut their_rng] = [0; 2].map(fastrand::Rng::with_seed);
    let mut ours = || {
        let moves = moves(&mut our_rng);
        time(|| moves.map(|(range, to)| tree.move_range(range, to)))
    };
    let mut theirs = || {
        let moves = moves(&mut their_rng);
        time(|| {
            moves.map(|(range, to)| match to < range.start {
                true => vec[to..range.end].rotate_right(range.len()),
                false => vec[range.start..to + range.len()].rotate_left(range.len()),
            })
        })
    };
    let times = race(BUDGET, [&mut ours, &mut theirs]);
    assert!(tree.iter().eq(&vec));
    times.map(|seconds| seconds / MOVES as f64)
}

/// Races one job on a fresh tree and a fresh map, which both hold the numbers below `len`.
fn once<A, B>(
    len: usize,
    ours: impl Fn(&mut Summed) -> A,
    theirs: impl Fn(&mut BTreeMap<u64, u64>) -> B,
) -> [f64; 2] {
    let mut ours = || {
        let mut tree = Summed::from_iter(0..len as u64);
        time(|| ours(&mut tree))
    };
    let mut theirs = || {
        let mut map = BTreeMap::from_iter((0..len as u64).map(|key| (key, key)));
        time(|| theirs(&mut map))
    };
    race(BUDGET, [&mut ours, &mut theirs])
}

fn drop_prefix(len: usize, count: usize) -> [f64; 2] {
    once(
        len,
        |tree| drop(tree.drain(..count)),
        |map| *map = map.split_off(&(count as u64)),
    )
}

fn split_and_append(len: usize) -> [f64; 2] {
    let at = len - len / 10;
    let ours = |tree: &mut Summed| {
        let mut tail = tree.split_off(at);
        tree.append(&mut tail);
    };
    once(len, ours, |map| {
        let mut tail = map.split_off(&(at as u64));
        map.append(&mut tail);
    })
}

pub(crate) fn run() {
    if !wanted("ranges") {
        return;
    }
    type Case = (&'static str, &'static str, fn(usize) -> [f64; 2]);
    let cases: [Case; 5] = [
        ("move a random range", "`Vec`", move_range),
        ("drop the first half", "`BTreeMap`", |len| {
            drop_prefix(len, len / 2)
        }),
        ("drop the first hundredth", "`BTreeMap`", |len| {
            drop_prefix(len, len / 100)
        }),
        ("split off the last tenth", "`BTreeMap`", |len| {
            let at = len - len / 10;
            once(
                len,
                |tree| tree.split_off(at),
                |map| map.split_off(&(at as u64)),
            )
        }),
        ("that, and append it again", "`BTreeMap`", split_and_append),
    ];
    let mut table = Table::by_size("sequence-ranges", &["operation", "peer"], &SIZES);
    for (name, peer, case) in cases {
        let cells = SIZES.map(|len| cell(case(len)));
        table.row([name.into(), peer.into()].into_iter().chain(cells));
    }
    table.publish();
}
