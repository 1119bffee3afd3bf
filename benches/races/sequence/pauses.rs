//! The longest single edit, with room reserved, beside the time that `BTreeMap` takes to fill.

use std::collections::BTreeMap;
use std::time::Duration;

use regrow::NodeId;

use crate::duel::{keys, nearly_ascending};
use crate::peers::ours::Summed;
use support::{Table, short, shuffled, time, wanted};

/// The mean step and the longest. Each step is timed alone in two runs: its lesser time is its own,
/// and the rest is the machine's.
fn pauses<State>(
    steps: usize,
    start: impl Fn() -> State,
    step: impl Fn(&mut State, usize),
) -> [Duration; 2] {
    let mut times = vec![Duration::MAX; steps];
    for _ in 0..2 {
        let mut state = start();
        for (index, least) in times.iter_mut().enumerate() {
            *least = time(|| step(&mut state, index)).min(*least);
        }
    }
    let mean = times.iter().sum::<Duration>() / steps as u32;
    [mean, times.into_iter().max().unwrap()]
}

fn btree_map_fill(keys: impl Iterator<Item = u64>) -> Duration {
    let mut map = BTreeMap::new();
    time(|| map.extend(keys.map(|key| (key, key))))
}

pub(crate) fn run() {
    const LEN: usize = 10_000_000;
    let is_wanted = |name: &str| wanted(&format!("pauses {name}"));
    let header = ["mean", "longest", "share of `BTreeMap`'s fill"];
    let first = format!("edit, {} times", short(LEN));
    let mut table = Table::new("sequence-pauses", &[&[&*first], &header[..]].concat());
    let mut row = |name: &str, [mean, longest]: [Duration; 2], fill: Duration| {
        let share = format!("{:.3}%", 100.0 * longest.div_duration_f64(fill));
        table.row([
            name,
            &format!("{mean:.0?}"),
            &format!("{longest:.0?}"),
            &share,
        ]);
    };
    let reserved = || {
        let mut tree = Summed::default();
        tree.reserve(LEN);
        tree
    };

    // Each is held against the fill with ascending keys, which is `BTreeMap`'s quickest.
    let fill = std::cell::LazyCell::new(|| btree_map_fill(0..LEN as u64));
    let random = std::cell::LazyCell::new(|| keys(LEN, 0));
    type Insert<'a> = &'a dyn Fn(&mut Summed, usize) -> NodeId;
    let inserts: [(&str, Insert<'_>); 4] = [
        ("insert at random", &|tree, i| {
            let index = random[i] as usize % (i + 1);
            tree.insert_at(index, 1).unwrap()
        }),
        ("insert at the middle", &|tree, i| {
            tree.insert_at(i / 2, 1).unwrap()
        }),
        ("nearly ascending insert", &|tree, i| {
            tree.insert(nearly_ascending(i as u64))
        }),
        ("push_back", &|tree, _| tree.push_back(1)),
    ];
    for (name, insert) in inserts.into_iter().filter(|case| is_wanted(case.0)) {
        std::cell::LazyCell::force(&random);
        let times = pauses(LEN, reserved, |tree, i| _ = insert(tree, i));
        row(name, times, *fill);
    }
    if is_wanted("remove at random") {
        let order = shuffled(LEN, 1);
        let filled = || {
            let mut tree = reserved();
            let ids = Vec::from_iter((0..LEN).map(|_| tree.push_back(1)));
            (tree, ids)
        };
        let times = pauses(LEN, filled, |(tree, ids), i| _ = tree.remove(ids[order[i]]));
        row("remove at random", times, *fill);
    }
    table.publish();
}
