//! What the benchmarks share: timing rivals side by side, and reporting the results.
//!
//! `cargo bench --bench NAME -- WORD…` runs the cases whose names hold every word.
//! `-- --publish` also writes the tables into the pages of `docs/performance`.

pub mod rounds;
pub mod shapes;

use std::fmt;
use std::hint::black_box;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// One side of a race: it prepares what it needs, and returns the time of the job alone.
pub type Runner<'a> = &'a mut dyn FnMut() -> Duration;

/// The time that `job` takes, without dropping its result.
pub fn time<R>(job: impl FnOnce() -> R) -> Duration {
    let start = Instant::now();
    let result = black_box(job());
    let elapsed = start.elapsed();
    drop(result);
    elapsed
}

/// Each runner's median time in seconds.
///
/// The runners take turns, so that drift in the machine's speed hits them alike. They run three
/// rounds at least, and more until `budget` is spent.
pub fn race<const N: usize>(budget: Duration, runners: [Runner<'_>; N]) -> [f64; N] {
    let start = Instant::now();
    let mut samples = [const { Vec::new() }; N];
    for round in (0..).take_while(|&round| round < 3 || start.elapsed() < budget) {
        for turn in (0..N).map(|turn| (turn + round) % N) {
            samples[turn].push(runners[turn]());
        }
    }
    samples.map(|mut times| {
        times.sort_unstable();
        times[times.len() / 2].as_secs_f64()
    })
}

pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}

/// The numbers below `len`, in an order that `seed` fixes.
pub fn shuffled(len: usize, seed: u64) -> Vec<usize> {
    let mut numbers: Vec<usize> = (0..len).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut numbers);
    numbers
}

/// The seeds of enough inputs of `len` items to total 30,000. On one small input, timed again and
/// again, the processor learns every branch by heart.
pub fn seeds_for(len: usize) -> std::ops::Range<u64> {
    0..30_000usize.div_ceil(len) as u64
}

/// A count as the tables write it: `10`, `1k`, `1M`.
pub fn short(count: usize) -> String {
    match count {
        1_000_000.. => format!("{}M", count / 1_000_000),
        1_000.. => format!("{}k", count / 1_000),
        _ => count.to_string(),
    }
}

fn filter_words() -> impl Iterator<Item = String> {
    std::env::args()
        .skip(1)
        .filter(|arg| !arg.starts_with("--"))
}

/// Whether `cargo bench` started this. `cargo test --all-targets` starts benchmarks too, unoptimized.
pub fn benchmarking() -> bool {
    std::env::args().any(|arg| arg == "--bench")
}

/// Whether the command line asks for the case called `name`.
pub fn wanted(name: &str) -> bool {
    benchmarking() && filter_words().all(|word| name.split(' ').any(|part| part == word))
}

/// Whether this run rewrites the docs. A filtered run has only part of each table, so it does not.
pub fn publishing() -> bool {
    std::env::args().any(|arg| arg == "--publish") && filter_words().next().is_none()
}

pub fn docs_file(name: &str) -> PathBuf {
    let folders = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors();
    let mut docs = folders.map(|folder| folder.join("docs"));
    docs.find(|docs| docs.is_dir())
        .expect("the benchmarks run in a checkout")
        .join(name)
}

fn performance_pages() -> impl Iterator<Item = PathBuf> {
    let pages = std::fs::read_dir(docs_file("performance")).expect("the pages can be listed");
    pages.flatten().map(|page| page.path())
}

/// A page's text, and where the part between `<!-- name -->` and `<!-- /name -->` lies in it.
fn find_section(page: &Path, name: &str) -> Option<(String, Range<usize>)> {
    let text = std::fs::read_to_string(page).expect("the page is readable");
    let open = format!("<!-- {name} -->\n");
    let part = text.find(&open)? + open.len()..text.find(&format!("<!-- /{name} -->"))?;
    Some((text, part))
}

/// The section called `name` in the performance pages.
pub fn section(name: &str) -> String {
    let found = performance_pages().find_map(|page| find_section(&page, name));
    let (text, part) = found.unwrap_or_else(|| panic!("no performance page has a section {name}"));
    text[part].to_owned()
}

/// Rewrites the section called `name`, and tells whether `page` has one.
pub fn replace_section(page: &Path, name: &str, new: &str) -> bool {
    let Some((mut text, part)) = find_section(page, name) else {
        return false;
    };
    text.replace_range(part, new);
    std::fs::write(page, text).expect("the page is writable");
    true
}

/// Rewrites the section called `name` in the performance pages, if this run publishes.
pub fn publish(name: &str, text: impl fmt::Display) {
    let replace = |page: PathBuf| replace_section(&page, name, &text.to_string());
    assert!(
        !publishing() || performance_pages().any(replace),
        "no performance page has a section {name}"
    );
}

/// A Markdown table that prints each row as it arrives.
pub struct Table {
    name: &'static str,
    text: String,
}

impl Table {
    /// `name` is the table's marker in the performance pages.
    pub fn new(name: &'static str, header: &[&str]) -> Self {
        println!("\n{name}");
        let text = String::new();
        let mut table = Self { name, text };
        table.row(header);
        table.row(header.iter().map(|_| "---"));
        table
    }

    /// A table with these columns first, and then one for each size.
    pub fn by_size(name: &'static str, first: &[&str], sizes: &[usize]) -> Self {
        let sizes = Vec::from_iter(sizes.iter().copied().map(short));
        let header = first
            .iter()
            .copied()
            .chain(sizes.iter().map(String::as_str));
        Self::new(name, &Vec::from_iter(header))
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item: fmt::Display>) {
        let cells: Vec<String> = cells.into_iter().map(|cell| cell.to_string()).collect();
        let line = format!("| {} |\n", cells.join(" | "));
        print!("{line}");
        self.text += &line;
    }

    pub fn publish(self) {
        publish(self.name, self.text);
    }
}
