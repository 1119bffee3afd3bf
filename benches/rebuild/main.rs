//! Criterion's view of the rebuild: throughput by size and shape, and a fixed k in larger trees.

#[path = "../support/shapes.rs"]
mod shapes;
#[path = "../support/mod.rs"]
mod support;

use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode, Throughput};
use regrow::scapegoat::Side;
use shapes::{Host, Shape};
use support::time;

fn by_size(criterion: &mut Criterion) {
    for shape in Shape::ALL {
        let mut group = criterion.benchmark_group(format!("rebuild/{}", shape.name()));
        group.sampling_mode(SamplingMode::Flat);
        for k in (8..=22).step_by(2).map(|power| 1 << power) {
            group.throughput(Throughput::Elements(k as u64));
            group.bench_function(BenchmarkId::from_parameter(k), |bencher| {
                // A new shape each time, or the branch predictor would learn a small one.
                let rebuild = |seed| {
                    let (mut tree, anchor) = shape.grow(k, seed);
                    time(|| tree.rebuild(anchor, Side::Left))
                };
                bencher.iter_custom(|runs| (0..runs).map(rebuild).sum());
            });
        }
    }
}

fn by_surroundings(criterion: &mut Criterion) {
    const K: usize = 1 << 10;
    let mut group = criterion.benchmark_group("rebuild/1024-nodes-within");
    group.throughput(Throughput::Elements(K as u64));
    for around in (10..=22).step_by(4).map(|power| 1 << power) {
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
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    by_size(&mut criterion);
    by_surroundings(&mut criterion);
    criterion.final_summary();
}
