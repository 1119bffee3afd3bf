//! `ScapegoatTree`.

// The counts are for nodes of full size.
#[cfg(not(tiny_nodes))]
mod costs;
mod integrations;
mod panics;
mod summaries;

use models::scapegoat_tree as model;
use models::support;
use std::hash::{BuildHasher, RandomState};

use regrow::ScapegoatTree;
use regrow::scapegoat::{Iter, Max};
use support::{Drawn, check, panic_message, steps};

type Property = fn(Drawn<model::Setup>, Vec<Drawn<model::Op>>);

#[test]
fn every_operation_agrees_with_a_vec() {
    let property: Property = |setup, script| model::run(setup.0, &steps(script), 1);
    check(400, 80, property);
}

#[test]
fn every_operation_agrees_with_a_vec_across_pages() {
    let property: Property = |setup, script| model::run(setup.0, &steps(script), 401);
    check(9, 24, property);
}

#[test]
fn bad_ids_and_ranges_panic_with_their_cause() {
    let mut tree = ScapegoatTree::<_>::from([1, 2, 3]);
    let (first, last) = (tree.first().unwrap(), tree.last().unwrap());
    tree.pop_front();
    assert!(panic_message(|| tree.next(first)).contains("was removed"));
    assert!(panic_message(|| tree.range(1..3)).contains("index 3 out of range"));
    assert!(panic_message(|| tree.drain(..=2).count()).contains("out of range"));
    assert!(panic_message(|| tree.seek_from(first, |()| true)).contains("was removed"));
    assert!(panic_message(|| tree.split_off(3)).contains("out of range"));
    assert!(panic_message(|| tree.splice(1..3, [])).contains("out of range"));
    assert!(panic_message(|| tree.move_range(1..3, 0)).contains("out of range"));
    let message = panic_message(|| tree.move_range(0..1, 2));
    assert_eq!(
        message,
        "a range of 1 cannot start at index 2 in a tree of 2 values"
    );
    assert!(tree.iter().eq(&[2, 3]));
    let error = tree.insert_at(3, 0).unwrap_err().to_string();
    assert_eq!(error, "index 3 is past the end of a tree of 2 values");
    tree.clear();
    tree.extend(&[1, 2, 3]);
    assert!(panic_message(|| tree[last]).contains("before it was cleared"));
}

#[test]
fn standard_traits_see_the_sequence_and_not_the_shape() {
    let mut pushed = ScapegoatTree::new();
    let ids = [3, 2, 1].map(|value| pushed.push_front(value));
    let collected = ScapegoatTree::from(vec![1, 2, 3]);
    let hasher = RandomState::new();
    assert_eq!(pushed, collected);
    assert_eq!(hasher.hash_one(&pushed), hasher.hash_one(&collected));
    pushed[ids[0]] += 1;
    assert!(pushed != collected && pushed > collected && pushed.cmp(&collected).is_gt());
    assert_ne!(hasher.hash_one(&pushed), hasher.hash_one(&collected));
    *pushed.get_mut(ids[2]).unwrap() = 0;
    for value in &mut pushed {
        *value *= 10;
    }
    assert_eq!(format!("{pushed:?}"), "[0, 20, 40]");
    assert_eq!(format!("{:?}", pushed.drain(1..)), "[20, 40]");
}

/// Checked by compiling: the tree is covariant in its values and its summary, and crosses threads.
type Borrowing<'a> = ScapegoatTree<&'a str, Max<&'a str>>;
const _: for<'a> fn(Borrowing<'static>, &'a ()) -> Borrowing<'a> = |tree, ()| tree;
const _: for<'a> fn(Iter<'static, &'static str>, &'a ()) -> Iter<'a, &'a str> = |iter, ()| iter;
const _: fn(Borrowing<'static>) -> Box<dyn Send + Sync> = |tree| Box::new(tree);

/// Checked by compiling: a shared tree can be read inside `catch_unwind`.
const _: fn(&ScapegoatTree<u8, Max<u8>>) = |tree| _ = std::panic::catch_unwind(|| tree.len());
