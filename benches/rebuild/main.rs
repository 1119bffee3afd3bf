//! The rebuild under criterion: by size and shape, beside repeated insertion, and in larger trees.
//!
//! Afterwards it prints how criterion's times grow with k.

mod fit;

use std::path::Path;
use std::time::{Duration, SystemTime};

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use regrow::NodeId;
use regrow::scapegoat::{BinaryTree, Side};
use support::shapes::{Host, Shape, reinsert};
use support::{publishing, time};

/// The values of k whose nodes and scratch fit one core's own cache: the last takes 600 KB.
const CACHED: [usize; 6] = [1 << 8, 1 << 9, 1 << 10, 1 << 11, 1 << 12, 1 << 13];
const UNCACHED: usize = 1 << 20;

/// The contrast: balancing by inserting each node again, which is O(k log k).
const REINSERTION: &str = "repeated-insertion";

/// Times `job` on the subtree left of an anchor, for each size.
fn by_size(
    criterion: &mut Criterion,
    series: &str,
    shape: Shape,
    job: fn(&mut BinaryTree<u64>, NodeId) -> Duration,
) {
    let mut group = criterion.benchmark_group(format!("rebuild/{series}"));
    group.sampling_mode(SamplingMode::Flat);
    for k in CACHED.into_iter().chain([UNCACHED]) {
        group.throughput(Throughput::Elements(k as u64));
        group.bench_function(BenchmarkId::from_parameter(k), |bencher| {
            // A new shape each time, or the branch predictor would learn a small one.
            let run = |seed| {
                let (mut tree, anchor) = shape.grow(k, seed);
                job(&mut tree, anchor)
            };
            bencher.iter_custom(|runs| (0..runs).map(run).sum());
        });
    }
}

fn by_surroundings(criterion: &mut Criterion) {
    const K: usize = 1 << 10;
    let mut group = criterion.benchmark_group("rebuild/1024-nodes-within");
    group.throughput(Throughput::Elements(K as u64));
    for around in [1 << 10, 1 << 15, 1 << 20] {
        let mut host = None;
        group.bench_function(BenchmarkId::from_parameter(around), |bencher| {
            let host = host.get_or_insert_with(|| Host::new(around));
            let mut rebuild = |seed| {
                host.replace_subtree(K, seed);
                time(|| host.tree.rebuild(host.anchor, Side::Left))
            };
            bencher.iter_custom(|runs| (0..runs).map(&mut rebuild).sum());
        });
    }
}

fn main() {
    let started = SystemTime::now();
    let reports = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("criterion");
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500))
        .output_directory(&reports);
    // Criterion would refuse `--publish`, which means a whole run with the settings above.
    if !publishing() {
        criterion = criterion.configure_from_args();
    }
    for shape in Shape::ALL {
        by_size(&mut criterion, shape.name(), shape, |tree, anchor| {
            time(|| tree.rebuild(anchor, Side::Left))
        });
    }
    by_size(
        &mut criterion,
        REINSERTION,
        Shape::Random,
        |tree, anchor| time(|| reinsert(tree, anchor)),
    );
    by_surroundings(&mut criterion);
    criterion.final_summary();

    let series = Shape::ALL.map(Shape::name).into_iter().chain([REINSERTION]);
    fit::print_exponents(&reports, started, series);
}
