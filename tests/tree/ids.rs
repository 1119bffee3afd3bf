//! Stale and foreign ids in reads. The model covers them in edits.

use regrow::tree::{Attributes, EditError, Tree};
use regrow::{IdError, NodeId, tree};

use crate::support::panic_message;

/// Every call that panics on a refused id.
const READS: &[fn(&mut Tree<u8>, NodeId)] = &[
    |tree, id| _ = tree[id],
    |tree, id| tree[id] = 0,
    |tree, id| _ = tree.node(id),
    |tree, id| _ = tree.nth_child(id, 0),
    |tree, id| _ = tree.sibling_index(id),
    |tree, id| _ = tree.descendants_with_depth(id),
    |tree, id| _ = tree.parent(id),
    |tree, id| _ = tree.first_child(id),
    |tree, id| _ = tree.last_child(id),
    |tree, id| _ = tree.next_sibling(id),
    |tree, id| _ = tree.prev_sibling(id),
    |tree, id| _ = tree.is_leaf(id),
    |tree, id| _ = tree.depth(id),
    |tree, id| _ = tree.is_ancestor(id, tree.root()),
    |tree, id| _ = tree.is_ancestor(tree.root(), id),
    |tree, id| _ = tree.lowest_common_ancestor(id, tree.root()),
    |tree, id| _ = tree.document_order(tree.root(), id),
    |tree, id| _ = tree.children(id),
    |tree, id| _ = tree.next_siblings(id),
    |tree, id| _ = tree.prev_siblings(id),
    |tree, id| _ = tree.ancestors(id),
    |tree, id| _ = tree.descendants(id),
    |tree, id| _ = tree.post_order(id),
    |tree, id| _ = tree.level_order(id),
    |tree, id| _ = tree.leaves(id),
    |tree, id| _ = tree.events(id),
    |tree, id| _ = tree.walker(id),
    |tree, id| tree.fold(id, |_, _, _| ()),
    |tree, id| tree.fold_mut(id, |_, _, _| ()),
    |tree, id| _ = tree.to_tree(id),
    |tree, id| _ = tree.subtree_eq(id, tree, tree.root()),
    |tree, id| _ = tree.subtree_eq(tree.root(), tree, id),
    |tree, id| _ = tree.outline(id, |_, value| value),
    |tree, id| _ = tree.dot(id, |_, _| Attributes::new()),
];

fn assert_refused(tree: &mut Tree<u8>, id: NodeId, cause: &str) {
    assert!(!tree.contains(id));
    assert!(tree.check(id).unwrap_err().to_string().contains(cause));
    assert_eq!(tree.get(id), None);
    assert_eq!(tree.get_node(id), None);
    assert_eq!(tree.id_from_bits(id.to_bits()), None);
    assert_eq!(tree.get_mut(id), None);
    assert_eq!(tree.get_disjoint_mut([id]), None);
    for (index, read) in READS.iter().enumerate() {
        let message = panic_message(|| read(tree, id));
        assert!(message.contains(cause), "read {index}: {message}");
    }
}

#[test]
fn a_removed_id_stays_dead_however_often_its_slot_is_reused() {
    let mut tree = Tree::new(0);
    let old = tree.append(tree.root(), 1).unwrap();
    let mut tenant = old;
    for _ in 0..200_000 {
        tree.remove_subtree(tenant).unwrap();
        tenant = tree.append(tree.root(), 2).unwrap();
        assert!(!tree.contains(old));
    }
    assert!(tree.capacity() < 10, "the slot was not reused");
    assert_refused(&mut tree, old, "removed");
}

#[test]
fn an_id_of_a_twin_tree_is_refused() {
    assert_refused(&mut Tree::new(0), Tree::new(0).root(), "another tree");
}

#[test]
fn ids_do_not_survive_clear() {
    let mut tree = tree!(0 => { 1, 2 });
    let old: Vec<_> = tree.descendants(tree.root()).collect();
    let capacity = tree.capacity();
    tree.clear(3);
    assert_eq!((tree.len(), tree.capacity()), (1, capacity));
    tree.append(tree.root(), 4).unwrap();
    tree.append(tree.root(), 5).unwrap();
    for id in old {
        assert_refused(&mut tree, id, "cleared");
    }
}

#[test]
fn ids_do_not_survive_compact_even_where_nothing_moves() {
    let mut tree = tree!(0 => { 1 });
    for (old, new) in tree.compact() {
        assert!(tree.contains(new));
        assert_refused(&mut tree, old, "compacted");
    }
}

#[test]
fn handles_of_a_tree_and_its_clone_differ_although_their_ids_do_not() {
    let tree = Tree::new(0);
    let clone = tree.clone();
    assert_eq!(tree.root_node().id(), clone.root_node().id());
    assert_ne!(tree.root_node(), clone.root_node());
}

#[test]
fn a_walker_refuses_another_tree_and_a_removed_node() {
    let mut tree = tree!(0 => { 1 });
    let mut walker = tree.walker(tree.root());
    assert!(panic_message(|| walker.next(&tree!(0 => { 1 }))).contains("another tree"));
    walker.next(&tree);
    walker.next(&tree);
    tree.remove_children(tree.root()).unwrap();
    assert!(panic_message(|| walker.next(&tree)).contains("removed"));
}

#[test]
fn errors_name_their_cause() {
    let id = Tree::new(()).root();
    for (error, cause) in [
        (EditError::Id(IdError::Removed(id)), "removed"),
        (EditError::Root, "root"),
        (EditError::NoParent(id), "no parent"),
        (EditError::Cycle(id), "cycle"),
    ] {
        assert!(error.to_string().contains(cause), "{error}");
    }
}
