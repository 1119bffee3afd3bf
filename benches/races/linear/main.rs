//! The proof that the rebuild is linear: callgrind's instructions per node, from k = 2^8 to 2^22.
//!
//! It fails if they grow by more than 10%, and also if a rebuild by repeated insertion passes that
//! same check. Each count comes from running this program again, under valgrind, on one job.

mod plot;

use std::hint::black_box;
use std::process::{Command, ExitCode};
use std::time::Duration;

use regrow::scapegoat::Side;
use support::shapes::{Host, Shape, reinsert};
use support::{Table, benchmarking, docs_file, publishing, race, time};

const POWERS: [u32; 8] = [8, 10, 12, 14, 16, 18, 20, 22];
const ALLOWED_GROWTH: f64 = 1.10;
/// The size of the subtree that is rebuilt within ever larger trees.
const FIXED_K: usize = 1 << 10;
/// Names the one job that this process is to run for callgrind.
const JOB_VARIABLE: &str = "REGROW_COUNTED_JOB";

#[derive(Clone, Copy, PartialEq)]
enum Job {
    Rebuild(Shape),
    /// A subtree of [`FIXED_K`] nodes, where the size is that of the tree around it.
    Within,
    Reinsert,
}

impl Job {
    fn all() -> impl Iterator<Item = Self> {
        let rebuilds = Shape::ALL.into_iter().map(Self::Rebuild);
        rebuilds.chain([Self::Within, Self::Reinsert])
    }

    fn name(self) -> &'static str {
        match self {
            Self::Rebuild(shape) => shape.name(),
            Self::Within => "1024 nodes within a tree this size",
            Self::Reinsert => "repeated insertion",
        }
    }

    fn nodes(self, size: usize) -> usize {
        if self == Self::Within { FIXED_K } else { size }
    }

    /// Prepares the job, and gives a function that runs it once on a new shape.
    fn runner(self, size: usize) -> impl FnMut() -> Duration {
        let mut host = (self == Self::Within).then(|| Host::new(size));
        let mut seed = 0;
        move || {
            seed += 1;
            if let Some(host) = &mut host {
                host.replace_subtree(FIXED_K, seed);
                return counted(&mut || time(|| host.tree.rebuild(host.anchor, Side::Left)));
            }
            if let Self::Rebuild(shape) = self {
                let (mut tree, anchor) = shape.grow(size, seed);
                return counted(&mut || time(|| tree.rebuild(anchor, Side::Left)));
            }
            let (tree, anchor) = Shape::Random.grow(size, seed);
            counted(&mut || time(|| reinsert(&tree, anchor)))
        }
    }

    fn instructions(self, size: usize) -> f64 {
        let profile = tempfile::NamedTempFile::new().unwrap();
        let status = Command::new("valgrind")
            .args([
                "--quiet",
                "--tool=callgrind",
                "--toggle-collect=linear::counted*",
            ])
            .arg(format!("--callgrind-out-file={}", profile.path().display()))
            .arg(std::env::current_exe().unwrap())
            // Callgrind counts `rep movsb` once a byte, so a single `realloc` would skew the count.
            .env(
                "GLIBC_TUNABLES",
                "glibc.cpu.x86_rep_movsb_threshold=0x40000000",
            )
            .env(JOB_VARIABLE, format!("{size} {}", self.name()))
            .status()
            .expect("valgrind is installed");
        assert!(status.success(), "valgrind failed: {status}");
        let profile = std::fs::read_to_string(profile.path()).unwrap();
        let total = profile
            .lines()
            .find_map(|line| line.strip_prefix("totals: "));
        let total: f64 = total.expect("callgrind wrote a total").parse().unwrap();
        assert!(total >= self.nodes(size) as f64, "callgrind missed the job");
        total
    }
}

/// Callgrind counts what runs inside this function.
#[inline(never)]
fn counted(job: &mut dyn FnMut() -> Duration) -> Duration {
    black_box(black_box(job)())
}

/// The most that any size costs per node, over what the smallest does.
fn growth(per_node: &[f64]) -> f64 {
    per_node.iter().copied().fold(0.0, f64::max) / per_node[0]
}

fn main() -> ExitCode {
    if let Ok(request) = std::env::var(JOB_VARIABLE) {
        let (size, name) = request.split_once(' ').unwrap();
        let job = Job::all().find(|job| job.name() == name).unwrap();
        job.runner(size.parse().unwrap())();
        return ExitCode::SUCCESS;
    }

    if !benchmarking() {
        return ExitCode::SUCCESS;
    }

    let sizes = POWERS.map(|power| format!("2^{power}"));
    let header = |first, last: &[&'static str]| {
        let sizes = sizes.iter().map(String::as_str);
        Vec::from_iter([first].into_iter().chain(sizes).chain(last.iter().copied()))
    };
    let mut table = Table::new(
        "linear",
        &header("instructions a node", &["growth", "linear"]),
    );
    let (mut curves, mut as_expected) = (Vec::new(), true);
    for job in Job::all() {
        let per_node =
            POWERS.map(|power| job.instructions(1 << power) / job.nodes(1 << power) as f64);
        let is_linear = growth(&per_node) <= ALLOWED_GROWTH;
        as_expected &= is_linear == (job != Job::Reinsert);
        let mut row = vec![job.name().to_owned()];
        row.extend(per_node.map(|count| format!("{count:.0}")));
        row.push(format!("{:+.0}%", (growth(&per_node) - 1.0) * 100.0));
        row.push(if is_linear { "yes" } else { "no" }.to_owned());
        table.row(row);
        curves.push((job.name(), per_node));
    }
    if !as_expected {
        eprintln!("every rebuild must be linear, and repeated insertion must not be");
        return ExitCode::FAILURE;
    }
    table.publish();

    if publishing() {
        plot::draw(&docs_file("linear.svg"), &curves).expect("the plot is writable");
        let mut table = Table::new("linear-time", &header("ns a node", &[]));
        for job in Job::all() {
            let cells = POWERS.map(|power| {
                let [seconds] = race(Duration::from_millis(100), [&mut job.runner(1 << power)]);
                format!("{:.1}", seconds * 1e9 / job.nodes(1 << power) as f64)
            });
            table.row([job.name().to_owned()].into_iter().chain(cells));
        }
        table.publish();
    }
    ExitCode::SUCCESS
}
