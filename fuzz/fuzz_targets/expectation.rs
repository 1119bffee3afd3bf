//! The expectation's reader, against the definition: on raw text, and on tall damaged trees.

#![no_main]

use models::expectation as model;

libfuzzer_sys::fuzz_target!(|input: (Option<model::Case>, u8, &[u8])| {
    match input {
        (Some(case), _, _) => case.check(),
        (None, seed, text) => model::check_text(text, seed),
    }
});
