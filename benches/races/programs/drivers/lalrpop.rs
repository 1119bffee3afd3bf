//! Generates the parser for a grammar file.

mod report;

use std::path::PathBuf;
use std::time::Duration;

use report::{report, timed};

fn main() {
    let grammar = PathBuf::from(std::env::args().nth(1).unwrap());
    let mut configuration = lalrpop::Configuration::new();
    configuration.force_build(true).log_quiet();
    let mut time = Duration::ZERO;
    timed(&mut time, || configuration.process_file(&grammar).unwrap());
    let parser = grammar.with_extension("rs");
    report(
        "lalrpop: its own grammar",
        time,
        std::fs::read(&parser).unwrap(),
    );
    std::fs::remove_file(parser).unwrap();
}
