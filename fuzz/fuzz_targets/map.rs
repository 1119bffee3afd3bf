//! `ScapegoatMap` against `BTreeMap`. The sanitizer watches over the map's unsafe code.

#![no_main]

#[path = "../../tests/map/model.rs"]
mod model;

use model::{Op, Shape};

libfuzzer_sys::fuzz_target!(|input: (Shape, Vec<Op>)| {
    let (shape, script) = input;
    // A step on the larger shapes handles thousands of keys.
    let steps = match shape {
        Shape::Small | Shape::Medium => 4,
        _ => 40,
    };
    model::run(shape, &script[..script.len().min(steps)]);
});
