//! The flat serde form. The model covers round trips.

use regrow::tree;
use regrow::tree::Tree;
use serde_json::{Value, json};

use crate::support::check;

/// Reads the nodes that have these children, with their positions as values.
fn read<C: AsRef<[u8]>>(children: &[C]) -> Result<Tree<usize>, String> {
    let record =
        |(value, children): (usize, &C)| json!({ "value": value, "children": children.as_ref() });
    let records: Value = children.iter().enumerate().map(record).collect();
    serde_json::from_value(records).map_err(|error| error.to_string())
}

#[test]
fn the_root_comes_first_and_detached_subtrees_last() {
    let mut tree = tree!('a' => { 'x' => { 'y' }, 'b' });
    tree.detach(tree.first_child(tree.root()).unwrap()).unwrap();
    tree.wrap(tree.root(), 'r').unwrap();
    let form = json!([
        { "value": "r", "children": [1] },
        { "value": "a", "children": [2] },
        { "value": "b", "children": [] },
        { "value": "x", "children": [4] },
        { "value": "y", "children": [] },
    ]);
    assert_eq!(serde_json::to_value(&tree).unwrap(), form);
}

#[test]
fn nodes_may_come_in_any_order_and_leaves_may_omit_their_children() {
    assert_eq!(
        read::<&[u8]>(&[&[3, 2], &[], &[], &[1]]),
        Ok(tree!(0 => { 3 => { 1 }, 2 }))
    );
    assert_eq!(
        serde_json::from_str::<Tree<u8>>(r#"[{"value":7}]"#).unwrap(),
        tree!(7)
    );
}

#[test]
fn a_misspelt_field_is_not_read_as_a_leaf() {
    let error = serde_json::from_str::<Tree<u8>>(r#"[{"value":7,"childs":[1]},{"value":8}]"#);
    assert!(error.unwrap_err().to_string().contains("childs"));
}

#[test]
fn what_is_not_a_tree_is_refused_with_its_cause_and_place() {
    let cases: [(&[&[u8]], &str); 7] = [
        (&[], "a tree needs a root, but the list of nodes is empty"),
        (
            &[&[1], &[2]],
            "node 1 lists child 2, but the last node is 1",
        ),
        (&[&[1], &[0]], "node 1 lists child 0, which is the root"),
        (
            &[&[1, 1], &[]],
            "node 0 lists child 1, which already has node 0 as its parent",
        ),
        (
            &[&[1, 2], &[3], &[3], &[]],
            "node 2 lists child 3, which already has node 1 as its parent",
        ),
        (
            &[&[], &[1]],
            "node 1 is its own ancestor: the links make a cycle",
        ),
        (
            &[&[], &[], &[1], &[2, 3]],
            "node 3 is its own ancestor: the links make a cycle",
        ),
    ];
    for (children, message) in cases {
        assert_eq!(read(children).unwrap_err(), message);
    }
}

#[test]
fn links_are_accepted_exactly_when_they_make_a_forest() {
    fn property(links: Vec<(u8, u8)>) {
        const LEN: u8 = 6;
        let links: Vec<_> = links
            .iter()
            .map(|(from, to)| (from % LEN, to % (LEN + 1)))
            .collect();
        let below = |node| {
            links
                .iter()
                .filter(move |link| link.0 == node)
                .map(|link| link.1)
        };
        let parents = |node| {
            links
                .iter()
                .filter(move |link| link.1 == node)
                .map(|link| link.0)
        };
        let climb_ends = |node| {
            (0..LEN)
                .try_fold(node, |at, _| parents(at).next())
                .is_none()
        };
        let is_forest = (1..LEN).all(|node| parents(node).count() <= 1 && climb_ends(node))
            && parents(0).chain(parents(LEN)).next().is_none();

        let tree = read(&Vec::from_iter(
            (0..LEN).map(|node| Vec::from_iter(below(node))),
        ));
        assert_eq!(tree.is_ok(), is_forest);
        let Ok(tree) = tree else { return };
        assert_eq!(tree.validate(), Ok(()));
        for (id, &node) in tree.iter() {
            assert!(
                tree.children(id)
                    .map(|child| tree[child] as u8)
                    .eq(below(node as u8))
            );
        }
    }
    check(3_000, 7, property as fn(_));
}

#[test]
fn positions_carry_ids_through_serde() {
    let mut tree = regrow::tree!(0 => { 1, 2 => { 3 } });
    tree.wrap(tree.root(), 4).unwrap();
    let loose = tree.insert_detached(5);
    tree.prepend(loose, 6).unwrap();
    let text = serde_json::to_string(&tree).unwrap();

    let records: Vec<serde_json::Value> = serde_json::from_str(&text).unwrap();
    let loaded: Tree<i32> = serde_json::from_str(&text).unwrap();
    let ids = Vec::from_iter(loaded.forest());
    let positions = tree.positions();
    for (id, &value) in &tree {
        assert_eq!(records[positions[id]]["value"], value);
        assert_eq!(loaded[ids[positions[id]]], value);
    }
}
