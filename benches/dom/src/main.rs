//! `Tree` against ego-tree as the DOM of real pages: those of the toolchain's own documentation.
//!
//! One DOM is written for both trees, with scraper's values, html5ever and Servo's selectors. Words
//! on the command line choose jobs and pages: `-- select Vec`.

mod css;
mod html;
mod trees;

use std::hint::black_box;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

use css::{Selector, select};
use regrow::tree::Event;
use support::{Table, race, time, wanted};
use trees::{Dom, Ego, Handle, Ours};

const BUDGET: Duration = Duration::from_secs(1);

const PAGES: [(&str, &str); 5] = [
    ("std", "std/index.html"),
    ("BTreeMap", "std/collections/struct.BTreeMap.html"),
    ("Vec", "std/vec/struct.Vec.html"),
    ("source", "src/alloc/vec/mod.rs.html"),
    ("book", "book/print.html"),
];

/// One of each way to move through a tree: none, up, back, and down.
const SELECTORS: [&str; 8] = [
    "a[href]",
    ".docblock p",
    "main section > h4",
    "body div code span",
    "p + pre, a + span",
    "h2 ~ p",
    "li:nth-child(2n), span:last-child",
    "details:has(> summary a)",
];

/// The elements whose text is taken one by one, as a scraper does.
const PASSAGES: &str = "p, li, a, pre, h4";

/// A parsed page, and what the jobs need ready.
struct Page<'a, D: Dom> {
    source: &'a str,
    dom: D,
    selectors: Vec<Selector>,
    passages: Vec<D::Id>,
}

impl<'a, D: Dom> Page<'a, D> {
    fn new(source: &'a str) -> Self {
        let (dom, mut passages) = (html::parse::<D>(source), Vec::new());
        let keep = |node: D::Ref<'_>| passages.push(node.id());
        select(dom.root().descendants(), &css::selector(PASSAGES), keep);
        Self {
            source,
            dom,
            selectors: SELECTORS.map(css::selector).into(),
            passages,
        }
    }

    /// The number of matches of all the selectors.
    fn matches<I: Iterator<Item: Handle<'a>>>(&self, nodes: impl Fn() -> I) -> usize {
        let mut count = 0;
        for selector in &self.selectors {
            select(nodes(), selector, |_| count += 1);
        }
        count
    }
}

/// The text of a subtree, piece by piece.
fn text<'a>(top: impl Handle<'a>) -> impl Iterator<Item = &'a str> {
    let texts = top.descendants().filter_map(|node| node.value().as_text());
    texts.map(|text| &**text)
}

/// [`text`] as scraper finds it.
fn text_by_events<'a>(top: impl Handle<'a>) -> impl Iterator<Item = &'a str> {
    top.events().filter_map(|event| match event {
        Event::Open(node) => node.value().as_text().map(|text| &**text),
        Event::Close(_) => None,
    })
}

/// Reads the pieces with `next`, as users' loops do.
fn joined<'a>(pieces: impl Iterator<Item = &'a str>) -> String {
    let mut all = String::new();
    for piece in pieces {
        all.push_str(piece);
    }
    all
}

/// A job gives its time, and a count on which the trees must agree.
type Job<D> = for<'a> fn(&'a Page<'a, D>) -> (Duration, usize);

fn timed(job: impl FnOnce() -> usize) -> (Duration, usize) {
    let mut count = 0;
    (time(|| count = black_box(job())), count)
}

fn jobs<D: Dom>() -> [(&'static str, Job<D>); 7] {
    [
        ("parse", |page| {
            let mut dom = None;
            let elapsed = time(|| dom = Some(html::parse::<D>(page.source)));
            (elapsed, dom.unwrap().nodes().count())
        }),
        ("select in storage order", |page| {
            timed(|| page.matches(|| page.dom.nodes()))
        }),
        ("select in document order", |page| {
            timed(|| page.matches(|| page.dom.root().descendants()))
        }),
        ("text of the page", |page| {
            timed(|| black_box(joined(text(page.dom.root()))).len())
        }),
        ("text of each passage", |page| {
            let length = |&id: &D::Id| black_box(joined(text(page.dom.node(id)))).len();
            timed(|| page.passages.iter().map(length).sum())
        }),
        ("text of each passage by events", |page| {
            let length = |&id: &D::Id| black_box(joined(text_by_events(page.dom.node(id)))).len();
            timed(|| page.passages.iter().map(length).sum())
        }),
        ("serialize", |page| {
            timed(|| black_box(html::serialize(&page.dom).unwrap()).len())
        }),
    ]
}

/// Checks that this DOM, on our tree, does what scraper does.
fn check<'a>(page: &'a Page<'a, Ours>) {
    let theirs = scraper::Html::parse_document(page.source);
    assert!(html::serialize(&page.dom).unwrap() == theirs.html().as_bytes());
    assert!(text(page.dom.root_node()).eq(theirs.root_element().text()));
    let count = |text| {
        theirs
            .select(&scraper::Selector::parse(text).unwrap())
            .count()
    };
    let expected: usize = SELECTORS.map(count).iter().sum();
    assert_eq!(page.matches(|| page.dom.nodes()), expected);
}

fn docs_folder() -> PathBuf {
    let rustc = Command::new("rustc").args(["--print", "sysroot"]).output();
    let sysroot = String::from_utf8(rustc.expect("rustc runs").stdout).unwrap();
    PathBuf::from(sysroot.trim()).join("share/doc/rust/html")
}

fn main() {
    let header = Vec::from_iter(["job"].into_iter().chain(PAGES.map(|(name, _)| name)));
    let mut table = Table::new("dom", &header);
    let folder = docs_folder();
    let sources = PAGES.map(|(_, file)| {
        std::fs::read_to_string(folder.join(file))
            .unwrap_or_else(|error| panic!("{file}: {error}; try `rustup component add rust-docs`"))
    });
    let ours = sources.each_ref().map(|source| Page::<Ours>::new(source));
    let ego = sources.each_ref().map(|source| Page::<Ego>::new(source));
    ours.iter().for_each(check);

    let sizes = ours.iter().map(|page| page.dom.len().to_string());
    table.row(["nodes".to_owned()].into_iter().chain(sizes));
    for ((job, our_job), (_, ego_job)) in jobs::<Ours>().into_iter().zip(jobs::<Ego>()) {
        let cells = (PAGES.iter().zip(&ours).zip(&ego)).map(|(((page, _), ours), ego)| {
            if !wanted(&format!("{job} {page}")) {
                return String::new();
            }
            assert_eq!(our_job(ours).1, ego_job(ego).1, "{job} differs on {page}");
            let [ours, ego] = race(BUDGET, [&mut || our_job(ours).0, &mut || ego_job(ego).0]);
            format!("{:.2}x", ego / ours)
        });
        table.row([job.to_owned()].into_iter().chain(cells));
    }
    table.publish();
}
