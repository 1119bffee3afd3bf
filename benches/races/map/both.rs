//! Racing a round of several jobs on our map and on `BTreeMap`, by the thread's CPU time.

use std::hint::black_box;
use std::time::Duration;

use support::rounds::{Round, race_rounds};
use support::{Table, wanted};

/// Compiles the closure `$round` once for each map, which it calls `Map`.
macro_rules! both {
    ($round:expr) => {
        [
            {
                use regrow::ScapegoatMap as Map;
                Box::new($round) as support::rounds::Round<'_>
            },
            {
                use std::collections::BTreeMap as Map;
                Box::new($round) as support::rounds::Round<'_>
            },
        ]
    };
}

pub(crate) use both;

/// The CPU time that `job` takes, without dropping its result. Other programs' work is left out.
///
/// Reading this clock is a system call, so a job should take ten microseconds at least.
pub(crate) fn cpu_time<R>(job: impl FnOnce() -> R) -> Duration {
    // glibc puts off merging the small blocks that earlier jobs freed until a large one is asked for.
    drop(black_box(Vec::<u8>::with_capacity(32 << 10)));
    let start = cpu_time::ThreadTime::now();
    let _result = black_box(job());
    start.elapsed()
}

/// A row of a table, with a column for each job.
pub(crate) struct Row<const JOBS: usize> {
    labels: [String; 2],
    /// Which of the jobs the command line asks for. A round may skip the others.
    pub(crate) wanted: [bool; JOBS],
}

impl<const JOBS: usize> Row<JOBS> {
    /// `None` if the command line asks for none of the jobs.
    pub(crate) fn new(group: &str, labels: [String; 2], jobs: [&str; JOBS]) -> Option<Self> {
        let wanted = jobs.map(|job| wanted(&format!("{group} {} {job}", labels.join(" "))));
        wanted.contains(&true).then_some(Self { labels, wanted })
    }

    /// Adds our speed over std's for each job.
    pub(crate) fn race(self, table: &mut Table, budget: Duration, mut sides: [Round<'_>; 2]) {
        let times = race_rounds(budget, &mut sides);
        let cells = (0..JOBS).map(|job| match self.wanted[job] {
            true => format!("{:.2}", times[1][job] / times[0][job]),
            false => String::new(),
        });
        table.row(self.labels.into_iter().chain(cells));
    }
}
