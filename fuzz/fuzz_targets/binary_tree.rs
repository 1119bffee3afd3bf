//! `BinaryTree` and its rebuild against boxed nodes.

#![no_main]

#[path = "../../tests/binary_tree/model.rs"]
mod model;

libfuzzer_sys::fuzz_target!(|ops: Vec<model::Op>| model::run(&ops));
