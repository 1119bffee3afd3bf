//! Ids across clones, in every type that has them.

use models::ids as model;
use models::support;
use std::panic::{RefUnwindSafe, UnwindSafe};

use model::{Op, WithIds};
use regrow::scapegoat::BinaryTree;
use regrow::tree::{EditError, SideTable};
use regrow::{IdError, ScapegoatTree, Tree};
use support::{Drawn, check, steps};

#[test]
fn a_family_of_clones_matches_a_map_each() {
    fn property(script: Vec<Drawn<(u8, Op)>>) {
        let script = steps(script);
        model::run::<Tree<u32>>(&script);
        model::run::<BinaryTree<u32>>(&script);
        model::run::<ScapegoatTree<u32>>(&script);
    }
    check(150, 60, property as fn(_));
}

#[test]
fn after_an_undo_the_id_of_the_draft_removes_nothing() {
    let mut doc = Tree::new("doc");
    let undo = doc.clone();
    let draft = doc.append(doc.root(), "draft").unwrap();
    doc = undo;
    let precious = doc.append(doc.root(), "precious").unwrap();
    let refusal = EditError::Id(IdError::Foreign(draft));
    assert_eq!(doc.remove_subtree(draft), Err(refusal));
    assert_eq!(doc[precious], "precious");
}

#[test]
fn a_clone_says_that_an_inherited_node_was_removed() {
    let mut original = Tree::default();
    let [before, after] = [1, 2].map(|value| original.add(value));
    original.take(before);
    let mut clone = original.clone().clone();
    clone.take(after);
    clone.add(3);
    for id in [before, after] {
        assert_eq!(clone.detach(id), Err(IdError::Removed(id).into()));
    }
    let stranger = Tree::<u32>::default().root();
    let refusal = IdError::Foreign(stranger).into();
    assert_eq!(clone.detach(stranger), Err(refusal));
}

#[test]
fn ids_outlast_a_long_undo_history() {
    let mut doc = Tree::default();
    let (mut kept, mut drafts) = (Vec::new(), Vec::new());
    for value in 0..1000 {
        kept.push(doc.add(value));
        let undo = doc.clone();
        drafts.push(doc.add(u32::MAX));
        doc = undo;
    }
    assert_eq!(doc.navigate(), kept);
    assert!(drafts.iter().all(|&id| doc.read(id).is_none()));
}

#[test]
fn one_side_table_serves_a_tree_and_its_clone() {
    let mut original = Tree::default();
    let [shared, only_original] = [0, 1].map(|value| original.add(value));
    let mut clone = original.clone();
    clone.take(only_original);
    // The first takes the storage of `only_original`, and the other two have the same storage.
    let [reuser, ours, theirs] = [clone.add(2), clone.add(3), original.add(4)];
    let ids = [shared, only_original, reuser, ours, theirs];

    let mut table = SideTable::from_iter(ids.into_iter().zip(0..));
    assert_eq!(ids.map(|id| table[id]), [0, 1, 2, 3, 4]);
    assert_eq!(table.insert(ours, 30), Ok(Some(3)));
    assert_eq!((table.remove(theirs), table[ours]), (Some(4), 30));
    table.retain(|id, _| clone.contains(id));
    let mut left = Vec::from_iter(table.into_iter().map(|(_, value)| value));
    left.sort();
    assert_eq!(left, [0, 2, 30]);
}

#[test]
fn bits_that_no_id_has_are_refused() {
    let mut tree = Tree::default();
    let bits = tree.add(1).to_bits();
    let flipped = (0..u64::BITS).map(|bit| bits ^ 1 << bit);
    for bits in flipped.chain([0, u64::MAX]) {
        assert_eq!(tree.id_from_bits(bits), None, "{bits:#x}");
    }
}

#[test]
fn trees_are_covariant_and_cross_threads_and_panics() {
    type All<T> = (Tree<T>, BinaryTree<T>, ScapegoatTree<T>, SideTable<T>);
    fn shorten<'a>(all: All<&'static str>) -> All<&'a str> {
        all
    }
    fn crosses(_: impl Send + Sync + UnwindSafe + RefUnwindSafe) {}
    crosses(shorten(All::default()));
}
