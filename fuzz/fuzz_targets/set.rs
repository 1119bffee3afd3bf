//! `ScapegoatSet` against `BTreeSet`, with every operation on two sets checked after each step.

#![no_main]

use model::{Op, Shape};
use models::set as model;

libfuzzer_sys::fuzz_target!(|input: (Shape, Vec<Op>)| {
    let (shape, script) = input;
    // A step on integers handles tens of thousands of them.
    let steps = match shape {
        Shape::Integer => 4,
        Shape::Padded | Shape::Text => 16,
    };
    model::run(shape, &script[..script.len().min(steps)]);
});
