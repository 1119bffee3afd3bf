//! Storage, the literal, equality, and changing values.

use std::hash::{BuildHasher, RandomState};

use regrow::tree;
use regrow::tree::{Descendants, Event, Place, Tree};

#[test]
fn reserved_room_is_used_without_growing() {
    let mut tree = Tree::with_capacity(0, 100);
    let capacity = tree.capacity();
    (1..100).for_each(|n| _ = tree.append(tree.root(), n).unwrap());
    assert_eq!(tree.capacity(), capacity);
    tree.reserve(500);
    assert!(tree.capacity() >= 600);
    tree.try_reserve(5_000).unwrap();
    assert!(tree.capacity() >= 5_100);
}

#[test]
fn an_absurd_reservation_is_an_error() {
    let mut tree = tree!(0 => { 1 });
    for additional in [usize::MAX, usize::MAX - 1, usize::MAX / 2] {
        assert!(tree.try_reserve(additional).is_err());
    }
    assert_eq!(tree, tree!(0 => { 1 }));
}

#[test]
fn into_iter_gives_every_value_under_its_id() {
    let mut tree = tree!('a' => { 'b' => { 'c' }, 'd' });
    tree.remove_node(tree.first_child(tree.root()).unwrap())
        .unwrap();
    tree.insert_detached('e');
    let borrowed = Vec::from_iter(tree.iter().map(|(id, &value)| (id, value)));
    let owned = tree.into_iter();
    assert_eq!(owned.len(), 4);
    assert_eq!(Vec::from_iter(owned), borrowed);
}

#[test]
fn the_literal_takes_any_expressions_in_order() {
    let mut counter = 0..;
    let mut tree = || counter.next().unwrap();
    let built = tree!(tree() => { tree() => { tree(), }, tree() => {}, { 2 + 2 }, });
    assert_eq!(format!("{built:?}"), "0 => {1 => {2}, 3, 4}");
    assert_eq!(tree!(0 => {}), Tree::default());
}

#[test]
fn equality_and_hashing_see_shape_and_values_alone() {
    let trees = [
        tree!(0 => { 0, 0, 0 }),
        tree!(0 => { 0, 0, 1 }),
        tree!(0 => { 0, 0 }),
        tree!(0 => { 0 => { 0 }, 0 }),
        tree!(0 => { 0, 0 => { 0 } }),
        tree!(0 => { 0 => { 0, 0 } }),
        tree!(0 => { 0 => { 0 => { 0 } } }),
    ];
    let hasher = RandomState::new();
    for (i, a) in trees.iter().enumerate() {
        for (j, b) in trees.iter().enumerate() {
            let mut b = b.to_tree(b.root());
            b.insert_detached(9);
            assert_eq!(*a == b, i == j);
            assert_eq!(hasher.hash_one(a) == hasher.hash_one(&b), i == j);
        }
    }
}

#[test]
fn a_walker_sees_new_children_and_outlives_closed_nodes() {
    let mut tree = tree!(1 => { 2 => { 3 }, 4 });
    let bin = tree.insert_detached(0);
    let mut walker = tree.walker(tree.root());
    while let Some(event) = walker.next(&tree) {
        match event {
            Event::Open(id) if tree[id] == 4 => _ = tree.append(id, 5).unwrap(),
            Event::Close(id) if id != tree.root() => {
                tree.move_to(id, Place::LastChildOf(bin)).unwrap()
            }
            _ => {}
        }
    }
    assert_eq!(tree.to_tree(bin), tree!(0 => { 3, 2, 5, 4 }));
}

#[test]
fn iter_mut_reaches_detached_nodes_under_their_ids() {
    let mut tree = tree!(None => { None });
    tree.insert_detached(None);
    tree.iter_mut().for_each(|(id, value)| *value = Some(id));
    assert_eq!(
        tree.iter()
            .filter(|&(id, value)| *value == Some(id))
            .count(),
        3
    );
}

#[test]
fn trees_and_walks_cross_threads() {
    fn shareable<T: Send + Sync + Clone>() {}
    shareable::<Tree<String>>();
    // A walk is `Clone` even if the values are not.
    shareable::<Descendants<'_, std::sync::Mutex<u8>>>();
}

#[test]
fn a_graft_brings_the_detached_subtrees_along() {
    let mut other = tree!(1 => { 2 => { 3 }, 4 });
    other
        .detach(other.first_child(other.root()).unwrap())
        .unwrap();
    other.insert_detached(5);
    let mut tree = tree!(0);
    tree.graft(Place::LastChildOf(tree.root()), other).unwrap();
    assert_eq!((tree.validate(), tree.len()), (Ok(()), 6));
    assert_eq!(tree, tree!(0 => { 1 => { 4 } }));
    let detached: Vec<_> = tree.detached().map(|top| tree.to_tree(top)).collect();
    assert_eq!(detached, [tree!(2 => { 3 }), tree!(5)]);
}
