//! Values whose `Drop`, `Clone` or order panics leave the tree sound, and nothing leaks.

use std::rc::Rc;

use regrow::tree::{Place, Tree};
use regrow::{NodeId, tree};

use crate::support::panic_message;

/// Counts itself in an `Rc`, and panics in `drop` and `clone` if it is armed.
#[derive(Debug)]
struct Bomb {
    armed: bool,
    count: Rc<()>,
}

impl Drop for Bomb {
    fn drop(&mut self) {
        assert!(!self.armed, "dropped");
    }
}

impl Clone for Bomb {
    fn clone(&self) -> Self {
        assert!(!self.armed, "cloned");
        Self {
            armed: false,
            count: Rc::clone(&self.count),
        }
    }
}

/// A tree of seven with one armed node, and the top of the five-node branch that holds it.
fn minefield(count: &Rc<()>) -> (Tree<Bomb>, NodeId) {
    let shape = tree!(false => { false => { false, true => { false }, false }, false });
    let tree = shape.map(|_, &armed| Bomb {
        armed,
        count: Rc::clone(count),
    });
    let branch = tree.first_child(tree.root()).unwrap();
    (tree, branch)
}

fn disarm(tree: &mut Tree<Bomb>) {
    tree.iter_mut().for_each(|(_, bomb)| bomb.armed = false);
}

#[test]
fn a_removal_finishes_when_a_drop_panics() {
    let count = Rc::new(());
    let (mut tree, branch) = minefield(&count);
    assert_eq!(panic_message(|| tree.remove_subtree(branch)), "dropped");
    assert_eq!((tree.validate(), tree.len()), (Ok(()), 2));
    assert_eq!(Rc::strong_count(&count), 1 + 2);
}

#[test]
fn clear_leaves_the_new_root_when_a_drop_panics() {
    let count = Rc::new(());
    let (mut tree, branch) = minefield(&count);
    let root = tree[branch].clone();
    assert_eq!(panic_message(|| tree.clear(root)), "dropped");
    assert_eq!((tree.validate(), tree.len()), (Ok(()), 1));
    assert_eq!(Rc::strong_count(&count), 1 + 1);
}

#[test]
fn a_panic_in_clone_or_in_a_comparison_changes_nothing() {
    let count = Rc::new(());
    let (mut tree, branch) = minefield(&count);
    let before: Vec<_> = tree.events(tree.root()).collect();
    assert_eq!(panic_message(|| tree.clone_subtree(branch)), "cloned");
    assert_eq!(
        panic_message(|| tree.sort_children_by(branch, |_, _| panic!("compared"))),
        "compared"
    );
    disarm(&mut tree);
    assert!(tree.events(tree.root()).eq(before));
    assert_eq!((tree.validate(), Rc::strong_count(&count)), (Ok(()), 1 + 7));
}

#[test]
fn values_are_dropped_once_whatever_their_way_out() {
    let count = Rc::new(());
    let (mut tree, branch) = minefield(&count);
    disarm(&mut tree);
    let mut other = tree.split_off(branch).unwrap();
    other
        .detach(other.first_child(other.root()).unwrap())
        .unwrap();
    tree.graft(Place::FirstChildOf(tree.root()), other).unwrap();
    assert_eq!((tree.len(), Rc::strong_count(&count)), (7, 1 + 7));
    drop(tree);
    assert_eq!(Rc::strong_count(&count), 1);
}
