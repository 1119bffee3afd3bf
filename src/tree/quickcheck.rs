//! Random trees for quickcheck, and how they shrink.

use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::vec;
use alloc::vec::Vec;

use quickcheck::{Arbitrary, Gen};

use super::Tree;
use crate::arena::NodeId;

const LIVE: &str = "a clone has its original's nodes";

/// A tree of up to `Gen::size` nodes, without detached subtrees: a chain, a star or any shape
/// between. It shrinks to one of its subtrees, by losing a subtree or a node, and by its values.
///
/// ```
/// fn each_node_but_the_root_is_a_child(tree: regrow::Tree<u8>) -> bool {
///     tree.nodes().map(|node| node.children().count()).sum::<usize>() == tree.len() - 1
/// }
/// quickcheck::quickcheck(each_node_but_the_root_is_a_child as fn(_) -> _);
/// ```
impl<T: Arbitrary> Arbitrary for Tree<T> {
    fn arbitrary(g: &mut Gen) -> Self {
        let mut tree = Self::new(T::arbitrary(g));
        let mut ids = vec![tree.root()];
        // Parents come from the first few nodes, for a wide tree, or the last few, for a deep one.
        let (deep, few) = (bool::arbitrary(g), *pick(g, &[1, 2, 4, 16, usize::MAX]));
        for _ in 0..usize::arbitrary(g) % g.size().max(1) {
            let few = few.min(ids.len());
            let start = if deep { ids.len() - few } else { 0 };
            let parent = *pick(g, &ids[start..start + few]);
            ids.push(tree.append(parent, T::arbitrary(g)).expect("it is live"));
        }
        tree
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        // Level order tries the largest cuts first.
        let ids = Vec::from_iter(self.level_order(self.root()));
        let tree = Rc::new(self.clone());
        let below_root = |smaller: fn(&Self, NodeId) -> Option<Self>| {
            let (tree, ids) = (Rc::clone(&tree), ids[1..].to_vec());
            ids.into_iter().filter_map(move |id| smaller(&tree, id))
        };
        let shapes = below_root(|tree, id| Some(tree.to_tree(id)))
            .chain(below_root(|tree, id| {
                Some(edited(tree, |tree| {
                    drop(tree.remove_subtree(id).expect(LIVE))
                }))
            }))
            .chain(below_root(|tree, id| {
                let lift = |tree: &mut Self| drop(tree.remove_node(id).expect(LIVE));
                (!tree.is_leaf(id)).then(|| edited(tree, lift))
            }));
        let values = ids.into_iter().flat_map(move |id| {
            let (values, tree) = (tree[id].shrink(), Rc::clone(&tree));
            values.map(move |value| edited(&tree, |tree| tree[id] = value))
        });
        Box::new(shapes.chain(values))
    }
}

fn pick<'a, C>(g: &mut Gen, choices: &'a [C]) -> &'a C {
    g.choose(choices).expect("there is a choice")
}

fn edited<T: Clone>(tree: &Tree<T>, edit: impl FnOnce(&mut Tree<T>)) -> Tree<T> {
    let mut copy = tree.clone();
    edit(&mut copy);
    copy
}
