//! Scripts of edits on a family of clones, in every type that has ids, against a map for each clone.

#![no_main]

use models::ids as model;
use regrow::scapegoat::BinaryTree;
use regrow::{ScapegoatTree, Tree};

libfuzzer_sys::fuzz_target!(|script: Vec<(u8, model::Op)>| {
    model::run::<Tree<u32>>(&script);
    model::run::<BinaryTree<u32>>(&script);
    model::run::<ScapegoatTree<u32>>(&script);
});
