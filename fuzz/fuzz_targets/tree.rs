//! Scripts of edits on a `Tree`, against nested `Vec`s.

#![no_main]

use models::tree as model;

libfuzzer_sys::fuzz_target!(|script: Vec<model::Op>| {
    model::run(&script, |tree| {
        serde_json::from_str(&serde_json::to_string(tree).unwrap()).unwrap()
    });
});
