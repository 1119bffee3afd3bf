//! `ScapegoatTree` beside `rbtree` and `augmented-rbtree`, and its longest single operations.

mod augmented;
#[path = "../../support/mod.rs"]
mod support;

use std::hint::black_box;
use std::time::Duration;

use rbtree::RBTree;
use regrow::scapegoat::Sum;
use regrow::{NodeId, ScapegoatTree};
use support::{Table, race, seeds_for, short, shuffled, time, wanted};

const SIZES: [usize; 4] = [1_000, 10_000, 100_000, 1_000_000];
const BUDGET: Duration = Duration::from_millis(500);
const QUERIES: usize = 100_000;

type Summed = ScapegoatTree<u64, Sum<u64>>;

/// Races two jobs of `count` operations on inputs that `draw` makes from a seed.
///
/// Each round has a new seed, or the branch predictor would learn a small input.
fn duel<I>(
    count: usize,
    draw: impl Fn(u64) -> I,
    ours: impl Fn(I) -> Duration,
    theirs: impl Fn(I) -> Duration,
) -> [f64; 2] {
    let (mut our_inputs, mut their_inputs) = ((1..).map(&draw), (1..).map(&draw));
    let mut ours = || ours(our_inputs.next().unwrap());
    let mut theirs = || theirs(their_inputs.next().unwrap());
    race(BUDGET, [&mut ours, &mut theirs]).map(|seconds| seconds / count as f64)
}

fn keys(len: usize, seed: u64) -> Vec<u64> {
    shuffled(len, seed)
        .into_iter()
        .map(|key| key as u64)
        .collect()
}

fn insert_then_remove(len: usize) -> [f64; 2] {
    duel(
        len,
        |seed| (keys(len, seed), shuffled(len, !seed)),
        |(keys, order)| {
            time(|| {
                let mut tree = ScapegoatTree::new();
                let ids: Vec<_> = keys.iter().map(|&key| tree.insert(key)).collect();
                order
                    .iter()
                    .filter_map(|&i| tree.remove(ids[i]))
                    .sum::<u64>()
            })
        },
        |(keys, order)| {
            time(|| {
                let mut tree = RBTree::new();
                keys.iter().for_each(|&key| tree.insert(key, ()));
                order.iter().filter_map(|&i| tree.remove(&keys[i])).count()
            })
        },
    )
}

/// Fills a tree by `add`, beside `rbtree` inserting the same keys.
fn fill(
    len: usize,
    key: fn(u64) -> u64,
    add: impl Fn(&mut ScapegoatTree<u64>, u64) -> NodeId,
) -> [f64; 2] {
    let keys = || (0..len as u64).map(key);
    duel(
        len,
        |_| (ScapegoatTree::new(), RBTree::new()),
        |(mut tree, _)| time(|| keys().map(|key| add(&mut tree, key)).last()),
        |(_, mut tree)| time(|| keys().for_each(|key| tree.insert(key, ()))),
    )
}

/// Ascending, but in a scrambled order within each block of 16.
fn nearly_ascending(key: u64) -> u64 {
    key ^ (key >> 4).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 60
}

fn up_to_256_late(key: u64) -> u64 {
    key + u64::from(fastrand::Rng::with_seed(key).u8(..))
}

/// Walks enough different trees that the processor cannot learn their branches.
fn iterate(len: usize, keys: fn(usize, u64) -> Vec<u64>) -> [f64; 2] {
    let fill = |seed| {
        let (mut ours, mut theirs) = (ScapegoatTree::new(), RBTree::new());
        for key in keys(len, seed) {
            ours.insert(key);
            theirs.insert(key, ());
        }
        (ours, theirs)
    };
    let trees = Vec::from_iter(seeds_for(len).map(fill));
    duel(
        len,
        |seed| &trees[seed as usize % trees.len()],
        |(tree, _)| time(|| tree.iter().sum::<u64>()),
        |(_, tree)| time(|| tree.keys().sum::<u64>()),
    )
}

fn summed(keys: &[u64]) -> (Summed, Vec<NodeId>) {
    let mut tree = Summed::default();
    let ids = keys.iter().map(|&key| tree.insert(key)).collect();
    (tree, ids)
}

fn augmented(keys: &[u64]) -> augmented::Tree {
    let mut tree = augmented::Tree::new();
    for &key in keys {
        tree.insert(key, ());
    }
    tree
}

fn summed_insert(len: usize) -> [f64; 2] {
    let draw = |seed| keys(len, seed);
    duel(
        len,
        draw,
        |keys| time(|| summed(&keys)),
        |keys| time(|| augmented(&keys)),
    )
}

/// The same random keys in both kinds of tree.
struct Filled {
    keys: Vec<u64>,
    ids: Vec<NodeId>,
    ours: Summed,
    theirs: augmented::Tree,
}

/// Races two answers to the same question about two random indices, once they are seen to agree.
fn query(
    len: usize,
    ours: impl Fn(&Filled, [usize; 2]) -> u64,
    theirs: impl Fn(&Filled, [usize; 2]) -> u64,
) -> [f64; 2] {
    let keys = keys(len, 0);
    let ((tree, ids), peer) = (summed(&keys), augmented(&keys));
    let filled = Filled {
        keys,
        ids,
        ours: tree,
        theirs: peer,
    };
    let draw = |seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        Vec::from_iter((0..QUERIES).map(|_| [rng.usize(..len), rng.usize(..len)]))
    };
    for &question in &draw(0)[..1000] {
        assert_eq!(ours(&filled, question), theirs(&filled, question));
    }
    duel(
        QUERIES,
        draw,
        |asked| time(|| asked.iter().map(|&q| ours(&filled, q)).sum::<u64>()),
        |asked| time(|| asked.iter().map(|&q| theirs(&filled, q)).sum::<u64>()),
    )
}

fn between([a, b]: [usize; 2]) -> std::ops::Range<u64> {
    a.min(b) as u64..a.max(b) as u64
}

fn speeds() {
    type Case = (&'static str, &'static str, fn(usize) -> [f64; 2]);
    let cases: [Case; 13] = [
        ("random insert, then remove", "rbtree", insert_then_remove),
        ("push_back", "rbtree", |len| {
            fill(len, |key| key, ScapegoatTree::push_back)
        }),
        ("push_front", "rbtree", |len| {
            fill(len, |key| !key, ScapegoatTree::push_front)
        }),
        ("ascending insert", "rbtree", |len| {
            fill(len, |key| key, ScapegoatTree::insert)
        }),
        ("nearly ascending insert", "rbtree", |len| {
            fill(len, nearly_ascending, ScapegoatTree::insert)
        }),
        ("insert, each up to 256 places late", "rbtree", |len| {
            fill(len, up_to_256_late, ScapegoatTree::insert)
        }),
        ("iterate, after random inserts", "rbtree", |len| {
            iterate(len, keys)
        }),
        ("iterate, after ascending inserts", "rbtree", |len| {
            iterate(len, |len, _| (0..len as u64).collect())
        }),
        ("insert with a sum", "augmented-rbtree", summed_insert),
        ("rank of an id", "augmented-rbtree", |len| {
            query(
                len,
                |filled, [i, _]| filled.ours.rank(filled.ids[i]).unwrap() as u64,
                |filled, [i, _]| augmented::rank(&filled.theirs, filled.keys[i]) as u64,
            )
        }),
        ("rank of a value", "augmented-rbtree", |len| {
            query(
                len,
                |filled, [i, _]| filled.ours.partition_point(|&key| key < i as u64) as u64,
                |filled, [i, _]| augmented::rank(&filled.theirs, i as u64) as u64,
            )
        }),
        ("select", "augmented-rbtree", |len| {
            query(
                len,
                |filled, [i, _]| filled.ours[filled.ours.select(i).unwrap()],
                |filled, [i, _]| augmented::select(&filled.theirs, i).unwrap(),
            )
        }),
        ("range fold", "augmented-rbtree", |len| {
            query(
                len,
                |filled, ends| filled.ours.fold_values(between(ends)).0,
                |filled, ends| augmented::sum(&filled.theirs, between(ends)),
            )
        }),
    ];
    let mut table = Table::by_size("sequence", &["operation", "peer"], &SIZES);
    for (name, peer, case) in cases {
        let cells = SIZES.map(|len| {
            let [ours, theirs] =
                wanted(&format!("speed {name} {}", short(len))).then(|| case(len))?;
            Some(format!("{:.2}x ({:.0} ns)", theirs / ours, ours * 1e9))
        });
        if cells.iter().any(Option::is_some) {
            table.row(
                [name.to_owned(), peer.to_owned()]
                    .into_iter()
                    .chain(cells.map(Option::unwrap_or_default)),
            );
        }
    }
    table.publish();
}

/// Times each step alone in three runs. A step's least time is its own; the rest is the machine's.
fn pauses_of<State>(
    steps: usize,
    start: impl Fn() -> State,
    step: impl Fn(&mut State, usize),
) -> [String; 2] {
    let mut times = vec![Duration::MAX; steps];
    for _ in 0..3 {
        let mut state = start();
        for (index, least) in times.iter_mut().enumerate() {
            *least = time(|| step(&mut state, index)).min(*least);
        }
    }
    let mean = times.iter().sum::<Duration>() / steps as u32;
    [mean, *times.iter().max().unwrap()].map(|time| format!("{time:.1?}"))
}

fn pauses() {
    const LEN: usize = 1_000_000;
    let keys = keys(LEN, 0);
    let header = ["operation, 1M times", "mean", "longest"];
    let mut table = Table::new("sequence-pauses", &header);
    let mut row = |name: &str, [mean, longest]: [String; 2]| table.row([name, &mean, &longest]);
    let mut inserts = |name, add: &dyn Fn(&mut ScapegoatTree<u64>, usize) -> NodeId| {
        row(
            name,
            pauses_of(LEN, ScapegoatTree::new, |tree, i| {
                _ = black_box(add(tree, i))
            }),
        );
    };
    inserts("random insert", &|tree, i| tree.insert(keys[i]));
    inserts("push_back", &|tree, i| tree.push_back(keys[i]));
    inserts("nearly ascending insert", &|tree, i| {
        tree.insert(nearly_ascending(i as u64))
    });
    inserts("insert at the middle", &|tree, i| {
        tree.insert_at(i / 2, keys[i]).unwrap()
    });
    let order = shuffled(LEN, 1);
    let filled = || {
        let mut tree = ScapegoatTree::new();
        let ids = Vec::from_iter(keys.iter().map(|&key| tree.insert(key)));
        (tree, ids)
    };
    row(
        "random remove",
        pauses_of(LEN, filled, |(tree, ids), i| _ = tree.remove(ids[order[i]])),
    );
    row(
        "random insert, rbtree",
        pauses_of(LEN, RBTree::new, |tree, i| tree.insert(keys[i], ())),
    );
    table.publish();
}

fn main() {
    speeds();
    if wanted("pauses") {
        pauses();
    }
}
