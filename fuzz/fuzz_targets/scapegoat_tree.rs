//! `ScapegoatTree` against a `Vec`, with comparators and summaries that panic.

#![no_main]

#[path = "../../tests/scapegoat_tree/model/mod.rs"]
mod model;

libfuzzer_sys::fuzz_target!(|script: (model::Setup, Vec<model::Op>)| model::run(
    script.0, &script.1, 1
));
