//! `ScapegoatMap` against its models. The sanitizer watches over the map's unsafe code.

#![no_main]

use model::searches::{self, Edit, KeyType};
use model::{Op, Shape};
use models::map as model;
use models::map::summaries;

#[derive(arbitrary::Arbitrary, Debug)]
enum Input {
    Operations(Shape, Vec<Op>),
    Searches(KeyType, u16, Vec<Edit>),
    Summaries(u8, Vec<summaries::Step>),
}

fn first<T>(steps: usize, script: &[T]) -> &[T] {
    &script[..script.len().min(steps)]
}

libfuzzer_sys::fuzz_target!(|input: Input| match input {
    // A step on these handles thousands of keys.
    Input::Operations(shape @ (Shape::Small | Shape::Integers | Shape::Texts), script) => {
        model::run(shape, first(6, &script));
    }
    Input::Operations(shape, script) => model::run(shape, first(40, &script)),
    Input::Searches(key_type, seed, script) => searches::run(key_type, seed, first(12, &script)),
    Input::Summaries(keys, script) => summaries::run(4 * u32::from(keys), first(12, &script)),
});
