//! `ScapegoatTree` against a `Vec`, with comparators and summaries that panic.

#![no_main]

use models::scapegoat_tree as model;

libfuzzer_sys::fuzz_target!(|script: (model::Setup, Vec<model::Op>)| model::run(
    script.0, &script.1, 1
));
