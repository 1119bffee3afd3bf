//! A short criterion suite over each collection, minimax and the expectation.
//!
//! Criterion compares each run with the one before, so a regression shows without any peer.

use std::hint::black_box;
use std::time::Duration;

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use regrow::game::GameTree;
use regrow::game::games::{ConnectFour, TicTacToe};
use regrow::game::randomized::AndOrTree;
use regrow::game::solver::Solver;
use regrow::scapegoat::Sum;
use regrow::{ScapegoatMap, ScapegoatSet, ScapegoatTree, Tree};
use support::shuffled;

const LEN: usize = 30_000;

fn map_of<K: Ord + Clone>(criterion: &mut Criterion, name: &str, key: fn(usize) -> K) {
    let keys = Vec::from_iter(shuffled(LEN, 1).into_iter().map(key));
    let fill = || {
        let mut map = ScapegoatMap::new();
        map.extend(keys.iter().cloned().zip(0u64..));
        map
    };
    let map = fill();
    let mut group = criterion.benchmark_group(name);
    group.bench_function("insert", |bencher| bencher.iter_with_large_drop(fill));
    group.bench_function("get", |bencher| {
        bencher.iter(|| keys.iter().map(|key| map[key]).sum::<u64>())
    });
    group.bench_function("iterate", |bencher| {
        bencher.iter(|| black_box(&map).values().sum::<u64>())
    });
    group.bench_function("remove", |bencher| {
        let empty = |map: &mut ScapegoatMap<K, u64>| {
            keys.iter().filter_map(|key| map.remove(key)).sum::<u64>()
        };
        bencher.iter_batched_ref(|| map.clone(), empty, BatchSize::LargeInput);
    });
}

fn map(criterion: &mut Criterion) {
    map_of(criterion, "map/integers", |number| number);
    map_of(criterion, "map/strings", |number| format!("user:{number}"));
}

fn set(criterion: &mut Criterion) {
    let half = |seed| ScapegoatSet::from_iter(shuffled(2 * LEN, seed).into_iter().take(LEN));
    let (a, b) = (half(1), half(2));
    criterion.bench_function("set/intersection", |bencher| {
        bencher.iter(|| a.intersection(&b).count())
    });
}

fn sequence(criterion: &mut Criterion) {
    let numbers = shuffled(LEN, 1);
    let fill = || {
        let mut tree = ScapegoatTree::with_summary::<Sum<usize>>();
        let ids = Vec::from_iter(
            numbers
                .iter()
                .map(|&number| tree.insert_at(number % (tree.len() + 1), number).unwrap()),
        );
        (tree, ids)
    };
    let (tree, ids) = fill();
    let mut group = criterion.benchmark_group("sequence");
    group.bench_function("insert_at", |bencher| bencher.iter_with_large_drop(fill));
    group.bench_function("rank", |bencher| {
        bencher.iter(|| ids.iter().filter_map(|&id| tree.rank(id)).sum::<usize>())
    });
    group.bench_function("fold", |bencher| {
        bencher.iter(|| {
            numbers
                .iter()
                .map(|&end| tree.fold(end / 2..end).0)
                .sum::<usize>()
        })
    });
}

fn tree(criterion: &mut Criterion) {
    let numbers = shuffled(LEN, 1);
    let grow = || {
        let mut tree = Tree::new(0);
        let mut ids = vec![tree.root()];
        for &number in &numbers {
            ids.push(tree.append(ids[number % ids.len()], number).unwrap());
        }
        (tree, ids[0])
    };
    let (tree, root) = grow();
    let mut group = criterion.benchmark_group("tree");
    group.bench_function("append", |bencher| bencher.iter_with_large_drop(grow));
    group.bench_function("descendants", |bencher| {
        bencher.iter(|| tree.descendants(root).map(|id| tree[id]).sum::<usize>())
    });
}

fn games(criterion: &mut Criterion) {
    let mut game = GameTree::grow(&TicTacToe::default(), 1 << 20).unwrap();
    criterion.bench_function("minimax/tictactoe", |bencher| {
        bencher.iter(|| black_box(&mut game).find_value())
    });
    let position = ConnectFour::default().with_moves("44455554221").unwrap();
    criterion.bench_function("solver/connect4", |bencher| {
        bencher.iter(|| Solver::new().value(&position).unwrap())
    });
    let leaves = AndOrTree::worst_case(20, true).unwrap();
    criterion.bench_function("expectation/height-20", |bencher| {
        bencher.iter(|| black_box(&leaves).expectation())
    });
}

criterion_group! {
    name = suite;
    config = Criterion::default().sample_size(20).warm_up_time(Duration::from_millis(200)).measurement_time(Duration::from_secs(1));
    targets = map, set, sequence, tree, games
}
criterion_main!(suite);
