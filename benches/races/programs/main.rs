//! Whole programs, built once on std's ordered collections and once with the import swapped.
//!
//! The cases are `json`, `rangemap`, `lalrpop`, `types` and `unoptimized`. They need the crate
//! registry, GNU time and binutils' `size`.

mod documents;
mod measure;
mod scratch;

use std::cell::LazyCell;
use std::path::Path;

use documents::{DOCUMENTS, document};
use measure::{Timing, code_size, peak_memory, speed};
use scratch::{Build, Program, Side, source};
use support::{Table, publishing, wanted};

fn programs(driver: &str, library: Option<&str>) -> [Program; 2] {
    Side::BOTH.map(|side| Program::new(driver, library, side))
}

fn build(programs: &[Program; 2], profile: &str) -> [Build; 2] {
    programs.each_ref().map(|program| program.build(profile))
}

/// Published compile times come from one run. Otherwise those of the latest builds will do.
fn timed_build(programs: &[Program; 2], profile: &str) -> [Build; 2] {
    if publishing() {
        programs.iter().for_each(Program::touch);
    }
    build(programs, profile)
}

/// Our cost, std's, and ours as a multiple of std's.
fn costs([ours, theirs]: [f64; 2], unit: f64) -> [String; 3] {
    [
        format!("{:.1}", ours / unit),
        format!("{:.1}", theirs / unit),
        format!("{:.2}", ours / theirs),
    ]
}

fn speed_table(name: &'static str) -> Table {
    Table::new(name, &["job", "regrow, ms", "std, ms", "speed"])
}

fn speed_rows(table: &mut Table, timings: Vec<Timing>) {
    for (job, [ours, theirs]) in timings {
        let [our_time, their_time] = [ours, theirs].map(|time| format!("{:.2}", time * 1e3));
        table.row([job, our_time, their_time, format!("{:.2}", theirs / ours)]);
    }
}

fn json() {
    let builds = LazyCell::new(|| build(&programs("json", Some("serde_json")), "release"));
    let header = "document,kB,all,parse,clone,compare,look up,write,drop,peak memory";
    let mut table = Table::new("programs-json", &Vec::from_iter(header.split(',')));
    for name in DOCUMENTS {
        if !wanted(&format!("json {name}")) {
            continue;
        }
        let (builds, path) = (&*builds, document(name));
        let mut row = vec![
            name.to_owned(),
            (path.metadata().unwrap().len() / 1000).to_string(),
        ];
        let timings = speed(builds, &[&path]).into_iter();
        row.extend(timings.map(|(_, [ours, theirs])| format!("{:.2}", theirs / ours)));
        let hold = |build| peak_memory(build, &[&path, Path::new("hold")]);
        let [ours, theirs] = builds.each_ref().map(hold);
        row.push(format!("{:.2}", ours / theirs));
        table.row(row);
    }
    table.publish();
}

fn rangemap(table: &mut Table) {
    let programs = programs("rangemap", Some("rangemap"));
    let tables = source("regex-syntax").join("src/unicode_tables");
    for program in &programs {
        for file in [
            "age.rs",
            "general_category.rs",
            "property_bool.rs",
            "script.rs",
        ] {
            program.add_module(&tables.join(file));
        }
    }
    let text = tables.join("case_folding_simple.rs");
    speed_rows(table, speed(&build(&programs, "release"), &[&text]));
}

fn lalrpop(table: &mut Table) -> [Build; 2] {
    let programs = programs("lalrpop", Some("lalrpop"));
    let builds = timed_build(&programs, "release");
    let grammar = scratch::folder().join("grammars/lrgrammar.lalrpop");
    let original = source("lalrpop").join("src/parser/lrgrammar.lalrpop");
    scratch::write(&grammar, std::fs::read(original).unwrap());
    speed_rows(table, speed(&builds, &[&grammar]));
    builds
}

fn types(profile: &str) -> [Build; 2] {
    let builds = timed_build(&programs("types", None), profile);
    let run = |build: &Build| scratch::output(&mut std::process::Command::new(&build.executable));
    assert_eq!(run(&builds[0]), run(&builds[1]), "the two builds disagree");
    builds
}

fn build_row(table: &mut Table, name: &str, builds: &[Build; 2]) {
    let time = costs(builds.each_ref().map(|build| build.compile_seconds), 1.0);
    let size = costs(builds.each_ref().map(code_size), 1e3);
    table.row([name.to_owned()].into_iter().chain(time).chain(size));
}

fn main() {
    json();

    let mut table = speed_table("programs-speed");
    if wanted("rangemap") {
        rangemap(&mut table);
    }
    let lalrpop = wanted("lalrpop").then(|| lalrpop(&mut table));
    table.publish();

    let header = [
        "program",
        "compile, s",
        "std's",
        "ratio",
        "code, kB",
        "std's",
        "ratio",
    ];
    let mut table = Table::new("programs-build", &header);
    if let Some(builds) = lalrpop {
        build_row(&mut table, "lalrpop, release", &builds);
    }
    for profile in ["release", "dev"] {
        if wanted(&format!("types {profile}")) {
            build_row(
                &mut table,
                &format!("24 map types, {profile}"),
                &types(profile),
            );
        }
    }
    table.publish();

    let mut table = speed_table("programs-unoptimized");
    if wanted("unoptimized") {
        speed_rows(
            &mut table,
            speed(&build(&programs("unoptimized", None), "dev"), &[]),
        );
    }
    table.publish();
}
