//! A sorted `ScapegoatTree` beside the red-black trees `rbtree` and `augmented-rbtree`.

use rbtree::RBTree;
use regrow::{NodeId, ScapegoatTree};

use crate::duel::{cell, duel, keys, nearly_ascending};
use crate::peers::augmented;
use crate::peers::ours::Summed;
use support::{Table, seeds_for, short, shuffled, time, wanted};

const SIZES: [usize; 4] = [1_000, 10_000, 100_000, 1_000_000];
const QUERIES: usize = 50_000;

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

pub(crate) fn run() {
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
    let mut table = Table::by_size("sequence-sorted", &["operation", "peer"], &SIZES);
    for (name, peer, case) in cases {
        let cells = SIZES
            .map(|len| wanted(&format!("sorted {name} {}", short(len))).then(|| cell(case(len))));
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
