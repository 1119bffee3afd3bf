//! Panics in the user's code leave a whole tree.

use std::rc::Rc;

use regrow::ScapegoatTree;
use regrow::scapegoat::{Sum, Summary};

use crate::support::panic_message;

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
    let values = || [100, -100, 100, 1].into_iter().chain([0; 100]);
    let mut tree = ScapegoatTree::<_, Checked>::from_iter(values());
    assert_eq!(panic_message(|| tree.drain(1..2).count()), "overflow");
    assert_eq!(panic_message(|| tree.retain(|&n| n >= 0)), "overflow");
    assert_eq!(panic_message(|| tree.splice(1..2, [])), "overflow");
    assert!(tree.iter().copied().eq(values()));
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
fn a_panic_while_ids_are_reported_leaves_each_value_in_one_tree() {
    let mut tree = ScapegoatTree::<u32, Sum<u32>>::from_iter(0..100);
    let mut other = ScapegoatTree::from_iter(100..200);
    panic_message(|| tree.append_with(&mut other, |_, _| panic!()));
    assert_eq!((tree.validate(), other.validate()), (Ok(()), Ok(())));
    assert!(tree.iter().chain(&other).copied().eq(0..200));
}

#[test]
fn a_destructor_that_panics_in_a_drain_leaks_nothing() {
    #[derive(Debug)]
    struct Loud(u32, #[expect(dead_code, reason = "it is counted")] Rc<()>);
    impl Drop for Loud {
        fn drop(&mut self) {
            assert_ne!(self.0, 50);
        }
    }
    let token = Rc::new(());
    let mut tree: ScapegoatTree<_> = (0..100).map(|n| Loud(n, token.clone())).collect();
    panic_message(|| drop(tree.drain(10..90)));
    assert_eq!((tree.len(), tree.validate()), (20, Ok(())));
    assert_eq!(Rc::strong_count(&token), 21);
}

#[test]
fn a_forgotten_drain_leaves_a_whole_tree() {
    for taken in 0..2 {
        let mut tree = ScapegoatTree::<u32, Sum<u32>>::from_iter(0..100);
        let mut drain = tree.drain(10..90);
        drain.by_ref().take(taken).for_each(drop);
        std::mem::forget(drain);
        assert_eq!(tree.validate(), Ok(()));
        assert_eq!(tree.summary(), Sum(tree.iter().sum()));
    }
}
