//! The binary trees that the rebuild benchmarks start from.

use regrow::NodeId;
use regrow::scapegoat::{BinaryTree, Side};

use crate::shuffled;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    LeftChain,
    RightChain,
    Zigzag,
    /// A search tree into which keys were inserted in random order.
    Random,
    /// A chain to the right with a leaf on the left of each node: deep, but forking all the way.
    Comb,
}

impl Shape {
    /// The shapes that are timed at every size.
    pub const ALL: [Self; 4] = [
        Self::LeftChain,
        Self::RightChain,
        Self::Zigzag,
        Self::Random,
    ];

    pub fn name(self) -> &'static str {
        ["left-chain", "right-chain", "zigzag", "random", "comb"][self as usize]
    }

    /// Each node's parent and side, in the order of their making. Node 0 is an anchor, and the
    /// subtree of `len` nodes hangs on its left; entry i is for node i + 1.
    pub fn plan(self, len: usize, seed: u64) -> Vec<(usize, Side)> {
        let side = |node: usize| match self {
            Self::RightChain if node > 0 => Side::Right,
            Self::Zigzag if node % 2 == 1 => Side::Right,
            _ => Side::Left,
        };
        match self {
            Self::Random => random_plan(len, seed),
            Self::Comb => (0..len)
                .map(|node| match node {
                    0 => (0, Side::Left),
                    _ if node % 2 == 1 => (node, Side::Left),
                    _ => (node - 1, Side::Right),
                })
                .collect(),
            _ => (0..len).map(|parent| (parent, side(parent))).collect(),
        }
    }

    /// The tree of [`plan`](Self::plan), and its anchor.
    pub fn grow(self, len: usize, seed: u64) -> (BinaryTree<u64>, NodeId) {
        let mut tree = BinaryTree::with_capacity(len + 1);
        let anchor = tree.insert_root(0).unwrap();
        graft(&mut tree, anchor, &self.plan(len, seed));
        (tree, anchor)
    }
}

/// Builds a plan below `anchor`.
pub fn graft(tree: &mut BinaryTree<u64>, anchor: NodeId, plan: &[(usize, Side)]) {
    let mut ids = Vec::with_capacity(plan.len() + 1);
    ids.push(anchor);
    for &(parent, side) in plan {
        ids.push(
            tree.insert_child(ids[parent], side, ids.len() as u64)
                .unwrap(),
        );
    }
}

/// A search tree is the Cartesian tree of its keys' arrival times, which one sweep finds.
fn random_plan(len: usize, seed: u64) -> Vec<(usize, Side)> {
    let mut plan = vec![(0, Side::Left); len];
    let mut right_spine: Vec<usize> = Vec::new();
    for arrival in shuffled(len, seed) {
        let mut last_popped = None;
        while let Some(later) = right_spine.pop_if(|other| *other > arrival) {
            last_popped = Some(later);
        }
        if let Some(child) = last_popped {
            plan[child] = (arrival + 1, Side::Left);
        }
        if let Some(parent) = right_spine.last() {
            plan[arrival] = (parent + 1, Side::Right);
        }
        right_spine.push(arrival);
    }
    plan
}

/// Repeated insertion at its best: medians first, so no insert goes deeper than log k.
pub fn reinsert(tree: &BinaryTree<u64>, anchor: NodeId) -> BinaryTree<usize> {
    let len = tree.enumerate_nodes(anchor, Side::Left).unwrap().len();
    let mut balanced = BinaryTree::with_capacity(len + 1);
    let top = balanced.insert_root(usize::MAX).unwrap();
    let mut pending = Vec::new();
    pending.push(0..len);
    while let Some(range) = pending.pop() {
        let rank = range.start + (range.len() - 1) / 2;
        let (mut parent, mut side) = (top, Side::Left);
        while let Some(child) = balanced.child(parent, side) {
            parent = child;
            side = if rank < balanced[child] {
                Side::Left
            } else {
                Side::Right
            };
        }
        balanced.insert_child(parent, side, rank).unwrap();
        let halves = [range.start..rank, rank + 1..range.end];
        pending.extend(halves.into_iter().filter(|half| !half.is_empty()));
    }
    balanced
}

/// A large tree in which one small subtree is replaced again and again.
pub struct Host {
    pub tree: BinaryTree<u64>,
    /// The subtree hangs on this node's left.
    pub anchor: NodeId,
}

impl Host {
    pub fn new(around: usize) -> Self {
        let (tree, _) = Shape::Random.grow(around, 0);
        let anchor = tree.in_order().next().unwrap();
        Self { tree, anchor }
    }

    pub fn replace_subtree(&mut self, len: usize, seed: u64) {
        if let Some(old) = self.tree.child(self.anchor, Side::Left) {
            self.tree.remove_subtree(old).unwrap();
        }
        graft(&mut self.tree, self.anchor, &Shape::Random.plan(len, seed));
    }
}
