//! The readers and writers of game trees, and their evaluation, against a recursive model.

#![no_main]

use arbitrary::{Arbitrary, Unstructured};
use models::game_files as model;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // Half of the inputs are a file as it stands, so that the fuzzer can learn the formats.
    match input {
        [seed, text @ ..] if seed % 2 == 0 => model::check_text(text, seed / 2),
        [seed, script @ ..] => {
            let edits = Vec::arbitrary_take_rest(Unstructured::new(script));
            model::check_edits(&edits.unwrap_or_default(), *seed);
        }
        [] => {}
    }
});
