//! `BinaryTree` and its rebuild.

use models::binary_tree as model;
use models::support;
use std::hash::{BuildHasher, RandomState};

use regrow::NodeId;
use regrow::scapegoat::{BinaryTree, ShapeError, Side};
use support::{Drawn, check, on_small_stack, panic_message, steps};

fn chain<T>(side: Side, values: impl IntoIterator<Item = T>) -> (BinaryTree<T>, Vec<NodeId>) {
    let mut tree = BinaryTree::new();
    let mut ids = Vec::new();
    for value in values {
        ids.push(match ids.last() {
            None => tree.insert_root(value).unwrap(),
            Some(&tip) => tree.insert_child(tip, side, value).unwrap(),
        });
    }
    (tree, ids)
}

#[test]
fn every_operation_agrees_with_boxed_nodes() {
    let property: fn(Vec<Drawn<model::Op>>) = |script| model::run(&steps(script));
    check(1000, 80, property);
}

#[test]
fn a_rebuild_is_perfectly_balanced_with_the_lower_middle_on_top() {
    for len in 1..=200 {
        let (mut tree, ids) = chain(Side::Right, 0..len);
        assert_eq!(tree.rebuild_all(), Some(ids[(len - 1) / 2]));
        for &id in &ids {
            let [left, right] =
                [Side::Left, Side::Right].map(|side| tree.count_nodes(id, side).unwrap());
            assert!(right == left || right == left + 1, "{len} nodes");
        }
    }
}

#[test]
fn a_rebuild_moves_no_value() {
    let (mut tree, ids) = chain(Side::Left, 0..100);
    let addresses =
        |tree: &BinaryTree<i32>| Vec::from_iter(ids.iter().map(|&id| &raw const tree[id]));
    let before = addresses(&tree);
    tree.rebuild(ids[0], Side::Left).unwrap();
    assert_eq!(addresses(&tree), before);
}

#[test]
fn a_chain_of_ten_million_needs_no_deep_stack() {
    on_small_stack(|| {
        let (mut tree, ids) = chain(Side::Left, 0..10_000_000u32);
        assert_eq!(tree.count_nodes(ids[0], Side::Left), Ok(9_999_999));
        assert!(tree.clone() == tree);
        tree.rebuild(ids[0], Side::Left).unwrap();
        assert_eq!(tree.height(), 25);
        assert!(tree.in_order().rev().eq(ids));
    });
}

#[test]
fn a_drawing_shows_sides_and_keeps_text_as_text() {
    let (mut tree, ids) = chain(Side::Right, ["a", "b\n", "c\u{1b}[2J", "d"]);
    tree.rebuild_all();
    tree[ids[0]] = "A";
    *tree.get_mut(ids[3]).unwrap() = "D";
    assert_eq!(
        tree.to_string(),
        "b\\n\n├── L A\n└── R c\\u{1b}[2J\n    └── R D\n"
    );
    assert_eq!(
        format!("{:?}", chain(Side::Left, ['x', 'y']).0),
        "BinaryTree of 2 nodes\n'x'\n└── L 'y'\n"
    );
}

#[test]
fn a_drawing_of_a_long_chain_is_linear_in_size() {
    let drawing = chain(Side::Left, 0..5000).0.to_string();
    assert!(drawing.len() < 5000 * 300);
    assert!(drawing.ends_with("└── (depth 4999) L 4999\n"));
}

#[test]
fn trees_are_equal_in_shape_and_values() {
    let tree = |side, values: [u8; 2]| chain(side, values).0;
    let hasher = RandomState::new();
    let one = tree(Side::Left, [1, 2]);
    for (side, values, same) in [
        (Side::Left, [1, 2], true),
        (Side::Right, [1, 2], false),
        (Side::Left, [1, 3], false),
    ] {
        let other = tree(side, values);
        assert_eq!(one == other, same);
        assert_eq!(hasher.hash_one(&one) == hasher.hash_one(&other), same);
    }
}

#[test]
fn reserved_room_is_there() {
    let (mut tree, _) = chain(Side::Left, 0..3);
    tree.reserve(100);
    assert!(tree.capacity() >= 103);
    assert!(regrow::ScapegoatTree::<u8>::with_capacity(100).capacity() >= 100);
}

#[test]
fn refusals_name_their_cause() {
    let (mut tree, ids) = chain(Side::Right, 0..4);
    let foreign = chain(Side::Right, 0..1).1[0];
    tree.remove_node(ids[3]).unwrap();
    assert!(panic_message(|| tree[ids[3]]).contains("was removed"));
    assert!(panic_message(|| tree.parent(foreign)).contains("another tree"));
    assert!(panic_message(|| tree.child(ids[3], Side::Left)).contains("was removed"));
    let error = tree.build_tree(&[ids[0], ids[1], ids[1]]).unwrap_err();
    assert_eq!(error, ShapeError::OutOfOrder(2));
    assert!(error.to_string().starts_with("entry 2 "));
    let error = tree.insert_child(ids[0], Side::Right, 9).unwrap_err();
    assert!(error.to_string().ends_with("already has a right child"));
}
