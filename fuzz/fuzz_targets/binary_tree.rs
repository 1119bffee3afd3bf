//! `BinaryTree` and its rebuild against boxed nodes.

#![no_main]

use models::binary_tree as model;

libfuzzer_sys::fuzz_target!(|ops: Vec<model::Op>| model::run(&ops));
