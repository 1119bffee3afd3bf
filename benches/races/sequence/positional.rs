//! A `ScapegoatTree` with a sum, edited by position, beside the B-trees that have handles.

use std::hint::black_box;
use std::time::Instant;

use crate::duel::{BUDGET, cell};
use crate::peers::Sequence;
use crate::peers::content::ContentTree;
use crate::peers::generic::GenericBtree;
use crate::peers::ours::Summed;
use support::{Table, geometric_mean, short, shuffled, time, wanted};

const SIZES: [usize; 4] = [1_000, 10_000, 100_000, 1_000_000];
const PEERS: [&str; 2] = ["content-tree", "generic-btree"];
/// The mean leaves out the last.
const OPERATIONS: [&str; 7] = [
    "insert at an index",
    "select",
    "range sum",
    "iterate",
    "rank of an id",
    "remove by id",
    "get by id",
];

/// The seconds that one operation takes, and a total of its answers.
type Outcome = (f64, u64);

fn measure(count: usize, job: impl FnOnce() -> u64) -> Outcome {
    let mut answers = 0;
    let seconds = time(|| answers = black_box(job())).as_secs_f64();
    (seconds / count as f64, answers)
}

/// Fills a sequence at random places, asks it each kind of question, and empties it at random.
fn life<Q: Sequence>(len: usize, seed: u64) -> [Outcome; OPERATIONS.len()] {
    let mut rng = fastrand::Rng::with_seed(seed);
    let inserts = Vec::from_iter((0..len).map(|held| (rng.usize(..=held), rng.u64(..1000))));
    let asked = Vec::from_iter((0..len.min(100_000)).map(|_| [(); 2].map(|()| rng.usize(..len))));
    let (mut sequence, mut ids) = (Q::default(), Vec::with_capacity(len));

    let insert = measure(len, || {
        let insert = |&(index, value)| sequence.insert_at(index, value);
        ids.extend(inserts.iter().map(insert));
        0
    });
    let ids = Vec::from_iter(shuffled(len, seed).into_iter().map(|index| ids[index]));
    let (count, some_ids) = (asked.len(), || ids[..asked.len()].iter().copied());
    let select = measure(count, || {
        asked.iter().map(|&[index, _]| sequence.select(index)).sum()
    });
    let range_sum = measure(count, || {
        let ranges = asked.iter().map(|&[a, b]| a.min(b)..a.max(b));
        ranges.map(|range| sequence.range_sum(range)).sum()
    });
    let iterate = measure(len, || sequence.iterate());
    let rank = measure(count, || {
        some_ids().map(|id| sequence.rank(id) as u64).sum()
    });
    let get = measure(count, || some_ids().rev().map(|id| sequence.get(id)).sum());
    let remove = measure(len, || ids.iter().map(|&id| sequence.remove(id)).sum());
    [insert, select, range_sum, iterate, rank, remove, get]
}

/// The median time of each operation, for us and then each peer. All must give the same answers.
fn medians(len: usize) -> [[f64; OPERATIONS.len()]; 3] {
    let lives = [life::<Summed>, life::<ContentTree>, life::<GenericBtree>];
    let (start, mut rounds) = (Instant::now(), Vec::new());
    while rounds.len() < 3 || start.elapsed() < 10 * BUDGET {
        let round = lives.map(|life| life(len, rounds.len() as u64));
        let [ours, peers @ ..] = round.map(|outcomes| outcomes.map(|outcome| outcome.1));
        assert_eq!(peers, [ours; 2]);
        rounds.push(round);
    }
    std::array::from_fn(|rival| {
        std::array::from_fn(|operation| {
            let mut times = Vec::from_iter(rounds.iter().map(|round| round[rival][operation].0));
            times.sort_by(f64::total_cmp);
            times[times.len() / 2]
        })
    })
}

pub(crate) fn run() {
    let mut sizes = SIZES.to_vec();
    sizes.retain(|&len| wanted(&format!("positional {}", short(len))));
    if sizes.is_empty() {
        return;
    }
    let by_size = Vec::from_iter(sizes.iter().map(|&len| medians(len)));
    let mut table = Table::by_size("sequence-positional", &["operation", "peer"], &sizes);
    for (rival, peer) in (1..).zip(PEERS) {
        let mut row = |name: &str, cell: &dyn Fn([[f64; 7]; 2]) -> String| {
            let cells = by_size.iter().map(|times| cell([times[0], times[rival]]));
            table.row([name.into(), peer.into()].into_iter().chain(cells));
        };
        row("**mean, without get**", &|times| {
            let [ours, theirs] = times.map(|times| geometric_mean(&times[..6]));
            format!("**{:.2}x**", theirs / ours)
        });
        for (index, name) in OPERATIONS.into_iter().enumerate() {
            row(name, &|times| cell(times.map(|times| times[index])));
        }
    }
    table.publish();
}
