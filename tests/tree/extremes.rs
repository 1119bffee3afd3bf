//! Every operation on a very deep and a very wide tree. One that recursed would overflow the small
//! stack, and one that took quadratic time would not end.

use std::cmp::Ordering;
use std::fmt::{self, Write};
use std::hash::{BuildHasher, RandomState};

use regrow::NodeId;
use regrow::tree::{Attributes, EditError, Place, SideTable, Tree};

use crate::support::on_small_stack;

#[test]
fn deep_and_wide() {
    on_small_stack(|| exercise(150_000));
}

#[test]
#[ignore = "builds trees of five million nodes; run with --release"]
fn five_million_deep_and_wide() {
    on_small_stack(|| exercise(5_000_000));
}

fn exercise(len: usize) {
    chain(len);
    star(len);
    comb(len);
}

/// The tree in which node `n` is the last child of node `parent(n)`. Each node is made detached and
/// then attached, so every cycle check is at full depth.
fn grow(len: usize, parent: fn(usize) -> usize) -> (Tree<usize>, Vec<NodeId>) {
    let mut tree = Tree::new(0);
    let mut ids = vec![tree.root()];
    for n in 1..len {
        ids.push(tree.insert_detached(n));
        tree.move_to(ids[n], Place::LastChildOf(ids[parent(n)]))
            .unwrap();
    }
    (tree, ids)
}

fn chain(len: usize) {
    let (mut tree, ids) = grow(len, |n| n - 1);
    let (top, bottom) = (ids[1], ids[len - 1]);
    read_and_copy(&tree, 1);
    assert_eq!(tree.depth(bottom), len - 1);
    assert_eq!(tree.lowest_common_ancestor(bottom, top), Some(top));
    assert_eq!(tree.document_order(bottom, top), Some(Ordering::Greater));
    assert_eq!(
        tree.move_to(top, Place::LastChildOf(bottom)),
        Err(EditError::Cycle(top))
    );
    assert_eq!(tree.swap(bottom, top), Err(EditError::Cycle(top)));

    // A small subtree moves about at depth without paying for that depth.
    let pair = tree.insert_detached(0);
    tree.append(pair, 0).unwrap();
    for &id in &ids {
        tree.move_to(pair, Place::FirstChildOf(id)).unwrap();
    }
    tree.remove_subtree(pair).unwrap();

    transplant(&mut tree.clone(), top);
    for &id in &ids {
        tree.wrap(id, 0).unwrap();
        tree.remove_node(id).unwrap();
    }
    assert_eq!(
        tree.descendants(tree.root())
            .filter(|&id| tree[id] == 0)
            .count(),
        len
    );
}

fn star(len: usize) {
    let (mut tree, ids) = grow(len, |_| 0);
    read_and_copy(&tree, len - 1);
    assert_eq!(tree.prev_siblings(ids[len - 1]).count(), len - 2);
    for pair in ids[1..].windows(2) {
        assert_eq!(
            tree.document_order(pair[1], pair[0]),
            Some(Ordering::Greater)
        );
    }
    tree.reverse_children(ids[0]).unwrap();
    assert!(tree.children(ids[0]).rev().eq(ids[1..].iter().copied()));
    tree.sort_children(ids[0]).unwrap();
    assert!(tree.children(ids[0]).eq(ids[1..].iter().copied()));

    let hub = tree.insert_detached(0);
    tree.move_children(ids[0], Place::LastChildOf(hub)).unwrap();
    tree.move_to(hub, Place::LastChildOf(ids[0])).unwrap();
    transplant(&mut tree.clone(), hub);
    tree.remove_node(hub).unwrap();
    assert!(ids[1..].iter().all(|&id| tree.parent(id) == Some(ids[0])));
    tree.remove_children(ids[0]).unwrap();
    assert_eq!(tree.len(), 1);
}

/// A chain with a sibling waiting on every level.
fn comb(len: usize) {
    let (tree, _) = grow(len + 1, |n| (n - 1) / 2 * 2 - usize::from(n > 2));
    read_and_copy(&tree, len / 2 + 1);
}

fn read_and_copy(tree: &Tree<usize>, leaves: usize) {
    let (root, len) = (tree.root(), tree.len());
    assert_eq!(tree.validate(), Ok(()));
    assert_eq!(tree.descendants(root).collect::<Vec<_>>().len(), len);
    assert_eq!(tree.post_order(root).count(), len);
    assert_eq!(tree.level_order(root).count(), len);
    assert_eq!(tree.events(root).count(), 2 * len);
    assert_eq!(tree.leaves(root).count(), leaves);
    assert_eq!(tree.fold(root, |_, _, below| 1 + below.sum::<usize>()), len);
    assert_eq!(
        tree.descendants(root)
            .zip(0..)
            .collect::<SideTable<_>>()
            .len(),
        len
    );

    let (copy, hasher) = (tree.map(|_, &n| n), RandomState::new());
    assert!(copy == tree.clone().into_map(|_, n| n));
    assert_eq!(hasher.hash_one(&copy), hasher.hash_one(tree));
    #[cfg(feature = "serde")]
    assert!(copy == serde_json::from_slice(&serde_json::to_vec(tree).unwrap()).unwrap());

    let mut size = Size(0);
    write!(
        size,
        "{tree}{tree:?}{}",
        tree.dot(root, |_, _| Attributes::new())
    )
    .unwrap();
    assert!((10 * len..600 * len).contains(&size.0));
}

/// `top` is the root's only child.
fn transplant(tree: &mut Tree<usize>, top: NodeId) {
    let copy = tree.clone_subtree(top).unwrap();
    let branch = tree.split_off(top).unwrap();
    let grafted = tree.graft(Place::LastChildOf(tree.root()), branch).unwrap();
    assert!(tree.subtree_eq(copy, tree, grafted));
    tree.remove_subtree(copy).unwrap();
    tree.remove_subtree(grafted).unwrap();
    assert_eq!(tree.len(), 1);
}

/// Counts the bytes written to it.
struct Size(usize);

impl Write for Size {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 += text.len();
        Ok(())
    }
}
