//! `ScapegoatTree`.

mod model;
mod summaries;
#[path = "../support/mod.rs"]
mod support;

use std::cell::Cell;
use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;

use regrow::ScapegoatTree;
use regrow::scapegoat::{Alpha, Iter, Max, Sum, Summary};
use support::{Drawn, check, on_small_stack, panic_message, steps};

#[test]
fn every_operation_agrees_with_a_vec() {
    let property: fn(Drawn<model::Setup>, Vec<Drawn<model::Op>>) =
        |setup, script| model::run(setup.0, &steps(script));
    check(1500, 80, property);
}

#[test]
fn rebuilds_cost_a_logarithm_for_each_edit() {
    const LEN: usize = 1 << 15;
    type Pattern = fn(&mut ScapegoatTree<usize>, usize);
    let patterns: [Pattern; 5] = [
        |tree, i| _ = tree.insert_at(i / 2, i),
        |tree, i| _ = tree.insert_at(i.min(1), i),
        |tree, i| _ = tree.insert(i ^ 5),
        |tree, i| _ = tree.insert(i % 64),
        // New ends above the whole tree, again and again, must not add up to a rebuild of it.
        |tree, i| {
            tree.insert_at(i / 3, i).unwrap();
            let ends = [tree.push_back(0), tree.push_front(0), tree.push_back(0)];
            assert!(ends.iter().all(|&end| tree.remove(end).is_some()));
        },
    ];
    for pattern in patterns {
        let mut tree = ScapegoatTree::new();
        (0..LEN).for_each(|i| pattern(&mut tree, i));
        while let Some(id) = tree.select(tree.len() / 3) {
            tree.remove(id);
        }
        let rebuilds = tree.rebuilds();
        assert!(
            rebuilds.count > 0 && rebuilds.count < rebuilds.nodes && rebuilds.largest <= LEN + 3
        );
        assert!(rebuilds.nodes < 2 * 15 * LEN as u64, "{rebuilds:?}");
    }
}

#[test]
fn a_late_value_is_sought_from_the_back_and_a_random_one_is_not() {
    const LEN: usize = 1 << 15;
    let comparisons_each = |spread: usize| {
        let mut rng = fastrand::Rng::with_seed(0);
        let mut values = Vec::from_iter((0..LEN).map(|i| (i + rng.usize(..spread), i)));
        let (mut tree, mut comparisons) = (ScapegoatTree::new(), 0);
        for &value in &values {
            tree.insert_by(value, |a, b| {
                comparisons += 1;
                a.0.cmp(&b.0)
            });
        }
        values.sort_unstable();
        assert_eq!(tree.validate(), Ok(()));
        assert!(tree.iter().eq(&values));
        comparisons / LEN
    };
    assert!(comparisons_each(8) <= 5);
    assert!(comparisons_each(1 << 30) <= 16);
}

#[test]
fn pushes_at_one_end_build_a_complete_tree_without_rebuilds() {
    for push in [
        ScapegoatTree::push_back,
        ScapegoatTree::push_front,
        ScapegoatTree::insert,
    ] {
        let mut tree = ScapegoatTree::new();
        for len in 1..5000u32 {
            push(&mut tree, len);
            assert_eq!(tree.height(), len.ilog2() as usize + 1);
        }
        assert_eq!(tree.rebuilds().count, 0);
    }
}

#[test]
fn a_queue_never_rebuilds_much() {
    let mut tree = ScapegoatTree::<_>::from_iter(0..1000);
    for next in 1000..100_000 {
        tree.push_back(next);
        assert_eq!(tree.pop_front(), Some(next - 1000));
    }
    assert!(tree.rebuilds().nodes < 100_000, "{:?}", tree.rebuilds());
}

#[test]
fn random_inserts_leave_searches_near_the_shortest() {
    const LEN: u32 = 1 << 14;
    let mut rng = fastrand::Rng::with_seed(1);
    let mut tree = ScapegoatTree::new();
    (0..LEN).for_each(|_| _ = tree.insert(rng.u32(..)));
    let mut comparisons = 0;
    for target in &tree {
        _ = tree.partition_point(|value| {
            comparisons += 1;
            value < target
        });
    }
    assert!(comparisons < 16 * LEN, "{} a search", comparisons / LEN);
    assert!(tree.rebuilds().nodes < 2 * u64::from(LEN));
}

#[test]
fn a_lax_alpha_leaves_random_inserts_alone() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut tree = ScapegoatTree::<u32>::with_alpha(Alpha::new(17, 20).unwrap());
    (0..1 << 14).for_each(|_| _ = tree.insert(rng.u32(..)));
    assert_eq!(tree.rebuilds().count, 0);
}

#[test]
fn the_laxest_alpha_needs_no_deep_stack() {
    on_small_stack(|| {
        let mut tree = ScapegoatTree::<u32, Sum<u64>>::with_alpha(Alpha::new(999, 1000).unwrap());
        let first = tree.push_back(0);
        tree.push_back(0);
        (1..=4000).for_each(|value| _ = tree.insert_after(first, value));
        assert!(tree.height() > 3000);
        assert_eq!(tree.fold(2..3990), Sum((12..4000).sum()));
        assert_eq!(tree.validate(), Ok(()));
    });
}

#[test]
fn building_from_a_sequence_combines_linearly() {
    thread_local!(static COMBINES: Cell<usize> = const { Cell::new(0) });
    #[derive(Clone)]
    struct Count(usize);
    impl Summary<usize> for Count {
        fn empty() -> Self {
            Self(0)
        }
        fn of(_: &usize) -> Self {
            Self(1)
        }
        fn combine(&self, next: &Self) -> Self {
            COMBINES.set(COMBINES.get() + 1);
            Self(self.0 + next.0)
        }
    }
    let tree = ScapegoatTree::<_, Count>::from_iter(0..10_000);
    assert_eq!(COMBINES.replace(0), 9_999);
    assert_eq!(tree.fold(17..9_000).0, 8_983);
    assert_eq!(tree.seek(|count| count.0 > 5_000).unwrap().1.0, 5_000);
    assert!(COMBINES.get() < 100);
}

#[test]
fn a_panic_in_update_leaves_no_stale_summary_to_read() {
    let mut tree = ScapegoatTree::<u32, Sum<u32>>::from([1, 2, 3]);
    let id = tree.last().unwrap();
    let change = |value: &mut u32| -> u32 {
        *value = 30;
        panic!("half done")
    };
    assert_eq!(panic_message(|| tree.update(id, change)), "half done");
    assert_eq!((tree.summary(), tree.clone().fold(1..)), (Sum(33), Sum(32)));
    tree.push_front(100);
    assert_eq!((tree.summary(), tree.validate()), (Sum(133), Ok(())));
}

#[test]
fn a_summary_that_panics_in_a_drain_loses_no_value() {
    // Without the -100, the total overflows.
    #[derive(Clone, Debug, PartialEq)]
    struct Checked(i8);
    impl Summary<i8> for Checked {
        fn empty() -> Self {
            Self(0)
        }
        fn of(value: &i8) -> Self {
            Self(*value)
        }
        fn combine(&self, next: &Self) -> Self {
            Self(self.0.checked_add(next.0).expect("overflow"))
        }
    }
    let mut tree = ScapegoatTree::<_, Checked>::from([100, -100, 100, 1]);
    assert_eq!(panic_message(|| tree.drain(1..).count()), "overflow");
    assert!(tree.iter().eq(&[100, -100, 100, 1]));
    assert_eq!((tree.summary(), tree.validate()), (Checked(101), Ok(())));
}

#[test]
fn a_panic_in_retain_or_extend_leaves_a_whole_tree() {
    let token = Rc::new(());
    let mut tree = ScapegoatTree::new();
    let values = (0..).map(|i| if i < 9 { (i, token.clone()) } else { panic!() });
    panic_message(|| tree.extend(values.take(20)));
    panic_message(|| tree.retain(|value| if value.0 < 5 { false } else { panic!() }));
    assert_eq!((tree.len(), tree.validate()), (9, Ok(())));
    drop(tree);
    assert_eq!(Rc::strong_count(&token), 1);
}

#[test]
fn bad_ids_and_ranges_panic_with_their_cause() {
    let mut tree = ScapegoatTree::<_>::from([1, 2, 3]);
    let (first, last) = (tree.first().unwrap(), tree.last().unwrap());
    tree.pop_front();
    assert!(panic_message(|| tree.next(first)).contains("was removed"));
    assert!(panic_message(|| tree.range(1..3)).contains("index 3 out of range"));
    assert!(panic_message(|| tree.drain(..=2).count()).contains("out of range"));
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

#[cfg(feature = "serde")]
#[test]
fn serde_writes_a_sequence_and_restores_summaries() {
    let tree: ScapegoatTree<u32, Sum<u32>> = serde_json::from_str("[3,1,2]").unwrap();
    assert_eq!(tree.summary(), Sum(6));
    assert_eq!(serde_json::to_string(&tree).unwrap(), "[3,1,2]");
}

/// Checked by compiling: the tree is covariant in its values and its summary, and crosses threads.
type Borrowing<'a> = ScapegoatTree<&'a str, Max<&'a str>>;
const _: for<'a> fn(Borrowing<'static>, &'a ()) -> Borrowing<'a> = |tree, ()| tree;
const _: for<'a> fn(Iter<'static, &'static str>, &'a ()) -> Iter<'a, &'a str> = |iter, ()| iter;
const _: fn(Borrowing<'static>) -> Box<dyn Send + Sync> = |tree| Box::new(tree);
