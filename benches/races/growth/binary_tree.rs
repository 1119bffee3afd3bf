//! `BinaryTree`, in the shape of a search tree of random keys.

use regrow::NodeId;
use regrow::scapegoat::{BinaryTree, Side};

use crate::Growth;
use support::shapes::Shape;

/// A tree whose nodes all hang on the left of its root, and those nodes in order.
fn filled(len: usize) -> (BinaryTree<u64>, Box<[NodeId]>) {
    let (tree, root) = Shape::Random.grow(len, 0);
    let ids = tree.enumerate_nodes(root, Side::Left).unwrap();
    (tree, ids)
}

pub(crate) fn run() {
    let mut jobs = Growth::new("growth-binary-tree", filled);
    jobs.each("side", "O(1)", |(tree, ids), i| tree.side(ids[i]));
    jobs.each("swap", "O(1)", |(tree, ids), i| {
        tree.swap(ids[i], ids[2 * i])
    });
    jobs.each("remove_node", "O(height)", |(tree, ids), i| {
        tree.remove_node(ids[i])
    });
    jobs.whole("in_order", |(tree, _)| {
        tree.in_order().map(|id| tree[id]).sum::<u64>()
    });
    jobs.whole("pre_order", |(tree, _)| {
        tree.pre_order().map(|id| tree[id]).sum::<u64>()
    });
    jobs.whole("height", |(tree, _)| tree.height());
    jobs.whole("count_nodes", |(tree, _)| {
        tree.count_nodes(tree.root().unwrap(), Side::Left)
    });
    jobs.whole("build_tree", |(tree, ids)| tree.build_tree(ids));
    jobs.whole("remove_subtree", |(tree, _)| {
        tree.remove_subtree(tree.root().unwrap())
    });
    jobs.whole("clone and ==", |(tree, _)| tree.clone() == *tree);
    jobs.table.publish();
}
