//! `Tree` against indextree and ego-tree.
//!
//! Words on the command line choose jobs and cases: `-- pre-order random 1M`.

mod jobs;
mod rivals;
mod shapes;

use std::alloc::System;
use std::cell::{Cell, LazyCell};
use std::time::Duration;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};

use jobs::{Job, Subject};
use rivals::{Ego, Index, Ours, Rival};
use shapes::Shape;
use support::{Table, race, short, wanted};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

const BUDGET: Duration = Duration::from_millis(200);

/// Nodes in a tree, and how many different trees take turns. A processor learns every branch of
/// one small tree that is walked again and again, so small trees are timed both ways.
const SIZES: [(usize, u64); 5] = [
    (1_000, 1),
    (1_000, 30),
    (100_000, 1),
    (1_000_000, 1),
    (3_000_000, 1),
];

fn main() {
    if wanted("memory") {
        memory();
    }
    for shape in [Shape::Document, Shape::Random] {
        let mut rows: Vec<(&str, Vec<String>)> = Vec::new();
        let mut header = vec!["job".to_owned()];
        for (len, trees) in SIZES {
            let size = if trees == 1 {
                short(len)
            } else {
                format!("{trees}x{}", short(len))
            };
            for (job, cell) in case(shape, len, trees, &size) {
                match rows.iter_mut().find(|row| row.0 == job) {
                    Some(row) => row.1.push(cell),
                    None => rows.push((job, vec![cell])),
                }
                if header.last() != Some(&size) {
                    header.push(size.clone());
                }
            }
        }
        if rows.is_empty() {
            continue;
        }
        let name = match shape {
            Shape::Document => "tree",
            Shape::Random => "tree-random",
        };
        let mut table = Table::new(name, &Vec::from_iter(header.iter().map(String::as_str)));
        for (job, cells) in &rows {
            table.row([*job].into_iter().chain(cells.iter().map(String::as_str)));
        }
        table.publish();
    }
}

/// For each wanted job, our speed as a multiple of indextree's and, after a slash, of ego-tree's.
fn case(shape: Shape, len: usize, trees: u64, size: &str) -> Vec<(&'static str, String)> {
    let plans = LazyCell::new(|| Vec::from_iter((0..trees).map(|seed| shape.plan(len, seed))));
    let ours = LazyCell::new(|| Vec::from_iter(plans.iter().map(Subject::<Ours>::new)));
    let index = LazyCell::new(|| Vec::from_iter(plans.iter().map(Subject::<Index>::new)));
    let ego = LazyCell::new(|| Vec::from_iter(plans.iter().map(Subject::<Ego>::new)));

    let our_jobs = jobs::common().into_iter().chain(jobs::further());
    let index_jobs = jobs::common().into_iter().chain(jobs::further());
    let mut ego_jobs = jobs::common().into_iter();
    let mut cells = Vec::new();
    for ((name, our_job), (_, index_job)) in our_jobs.zip(index_jobs) {
        let ego_job = ego_jobs.next();
        if !wanted(&format!("{name} {} {size}", shape.name())) {
            continue;
        }
        let digest = Cell::new(None);
        let ours = &mut runner(our_job, &ours, &digest);
        let index = &mut runner(index_job, &index, &digest);
        let cell = if let Some((_, ego_job)) = ego_job {
            let [ours, index, ego] =
                race(BUDGET, [ours, index, &mut runner(ego_job, &ego, &digest)]);
            format!("{:.2} / {:.2}", index / ours, ego / ours)
        } else {
            let [ours, index] = race(BUDGET, [ours, index]);
            format!("{:.2}", index / ours)
        };
        cells.push((name, cell));
    }
    cells
}

/// Runs `job`, and checks its result against the `digest` that the crates share.
fn runner<R: Rival>(
    job: Job<R>,
    subjects: &[Subject<'_, R>],
    digest: &Cell<Option<u64>>,
) -> impl FnMut() -> Duration {
    move || {
        let (elapsed, result) = job(subjects);
        let earlier = digest.replace(Some(result));
        assert!(
            earlier.is_none_or(|earlier| earlier == result),
            "the crates disagree"
        );
        elapsed
    }
}

fn memory() {
    fn bytes_a_node<R: Rival>() -> String {
        const LEN: usize = 100_000;
        let plan = Shape::Document.plan(LEN, 0);
        let region = Region::new(HEAP);
        let _tree = R::build(&plan, LEN);
        let change = region.change();
        ((change.bytes_allocated - change.bytes_deallocated) / LEN).to_string()
    }
    let mut table = Table::new("tree-memory", &["", "regrow", "indextree", "ego-tree"]);
    let label = "bytes a node, with a `u64`".to_owned();
    table.row([
        label,
        bytes_a_node::<Ours>(),
        bytes_a_node::<Index>(),
        bytes_a_node::<Ego>(),
    ]);
    table.publish();
}
