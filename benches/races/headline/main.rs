//! Sums up the published tables for the README and for the first screen of the performance pages.
//!
//! It times nothing. Each line is the least and greatest ratio among some cells of one table.

mod plot;

use support::{docs_file, publishing, replace_section, section};

/// One line of the summary.
struct Line {
    job: &'static str,
    peer: &'static str,
    least: f64,
    most: f64,
}

const STD: &str = "`BTreeMap`";

/// The job and its peer; then the table, what its rows start with, and its columns, each by commas.
#[rustfmt::skip]
const MAP: &[[&str; 5]] = &[
    ["serde_json on real files", STD, "programs-json", "", "all"],
    ["rangemap and lalrpop", STD, "programs-speed", "rangemap: all,lalrpop", "speed"],
    ["integer keys: get", STD, "map-kinds", "u64,i32", "get"],
    ["integer keys: insert, remove", STD, "map-kinds", "u64,i32", "insert,remove"],
    ["identifiers, UUIDs: get", STD, "map-kinds", "identifier,UUID", "get"],
    ["identifiers, UUIDs: insert, remove", STD, "map-kinds", "identifier,UUID", "insert,remove"],
    ["file paths: get, insert, remove", STD, "map-kinds", "path", "get,insert,remove"],
    ["other keys: get, insert, remove", STD, "map-kinds", "PathBuf,IpAddr,enum", "get,insert,remove"],
    ["the same few integers again", STD, "map-kinds", "u64,i32", "hot 8,hot 200"],
    ["edits at one spot", STD, "map-patterns", "one spot", "1k,10k,100k,1M"],
    ["up to 100 entries: fill", STD, "map-small", "", "fill"],
    ["mean of nine operations", STD, "map-grid-mean", "", "mean"],
    ["unoptimized: get, insert, remove", STD, "programs-unoptimized", "", "speed"],
];

#[rustfmt::skip]
const OTHERS: &[[&str; 5]] = &[
    ["sequence: mean of six operations", "content-tree", "sequence-positional", "**mean; without get** | content-tree", "10k,100k,1M"],
    ["sequence: mean of six operations", "generic-btree", "sequence-positional", "**mean; without get** | generic-btree", "10k,100k,1M"],
    ["rebuild of a random subtree", "boxed recursion", "rebuild", "random", "speed"],
    ["tree: pre-order walk", "indextree", "tree", "pre-order loop,pre-order fold", "30x1k,100k,1M"],
    ["tree as a DOM: parse, select, text, serialize", "ego-tree", "dom", "parse,select,text,serialize", "std,BTreeMap,Vec,source,book"],
    ["solver: Connect Four middle games and openings", "connect-four-ai, with its opening book off", "solver", "middle,opening", "one thread"],
    ["solver: board games, the same rules on both sides", "minimax", "solver-minimax", "Connect,m;n;k", "ratio"],
    ["`regrow solve`, files of 3 kB to 70 MB", "recursion on boxed nodes", "commands", "`solve` |", "speed-up"],
    ["`regrow expect`, heights 10 to 27", "recursion in `f64`", "commands", "`expect`", "speed-up"],
];

fn cells(row: &str) -> impl Iterator<Item = &str> {
    row.trim_matches('|').split('|').map(str::trim)
}

/// The first number in a cell such as `**1.25x** (40 ns)`.
fn number(cell: &str) -> f64 {
    let mut numbers = cell.split(|character: char| !character.is_ascii_digit() && character != '.');
    let first = numbers.find_map(|digits| digits.parse().ok());
    first.unwrap_or_else(|| panic!("`{cell}` has no number"))
}

fn summarize(&[job, peer, table, starts, columns]: &[&'static str; 5]) -> Line {
    let text = section(table);
    let mut rows = text
        .lines()
        .filter(|line| line.starts_with('|') && !line.starts_with("| ---"));
    let header = Vec::from_iter(cells(
        rows.next().unwrap_or_else(|| panic!("{table} is empty")),
    ));
    let is_wanted = |row: &&str| {
        starts
            .split(',')
            .any(|start| row[2..].replace(',', ";").starts_with(start))
    };
    let mut ratios = Vec::from_iter(rows.filter(is_wanted).flat_map(|row| {
        let named = header.iter().zip(cells(row));
        named
            .filter(|(name, _)| columns.split(',').any(|column| column == **name))
            .map(|(_, cell)| number(cell))
    }));
    ratios.sort_by(f64::total_cmp);
    let (Some(&least), Some(&most)) = (ratios.first(), ratios.last()) else {
        panic!("{table} has no cell for `{job}`")
    };
    Line {
        job,
        peer,
        least,
        most,
    }
}

fn speed(line: &Line) -> String {
    let [least, most] = [line.least, line.most].map(|ratio| format!("{ratio:.1}x"));
    if least == most {
        least
    } else {
        format!("{least} to {most}")
    }
}

fn main() {
    if !support::benchmarking() {
        return;
    }
    let [map, others] = [MAP, OTHERS].map(|lines| Vec::from_iter(lines.iter().map(summarize)));
    let mut text = format!("| `ScapegoatMap` in place of {STD} | speed |\n| --- | --- |\n");
    text.extend(
        map.iter()
            .map(|line| format!("| {} | {} |\n", line.job, speed(line))),
    );
    text += "\n| job | peer | speed |\n| --- | --- | --- |\n";
    text.extend(
        others
            .iter()
            .map(|line| format!("| {} | {} | {} |\n", line.job, line.peer, speed(line))),
    );
    print!("{text}");
    if publishing() {
        assert!(replace_section(
            &docs_file("../README.md"),
            "headline",
            &text
        ));
        plot::draw(&docs_file("speed.svg"), &map).expect("the plot can be written");
    }
}
