//! What code written for `BTreeSet` relies on besides results: traits, panics and output.

#![expect(
    clippy::incompatible_msrv,
    reason = "it compares with a newer std than the library needs"
)]

use std::cell::Cell;
use std::hash::{BuildHasher, RandomState};
use std::iter::FusedIterator;
use std::marker::PhantomPinned;
use std::ops::Bound::{Excluded, Included};
use std::ops::RangeFull;
use std::panic::{RefUnwindSafe, UnwindSafe, catch_unwind};
use std::rc::Rc;

use regrow::ScapegoatSet;

use crate::support::{on_small_stack, panic_message};

/// Compiles `$body` once for each set, as `Set` and `module`, and compares the two results.
macro_rules! assert_same {
    ($body:expr) => {
        #[allow(unused_imports)]
        let ours = {
            use regrow::{ScapegoatSet as Set, set as module};
            $body
        };
        #[allow(unused_imports)]
        let theirs = {
            use std::collections::{BTreeSet as Set, btree_set as module};
            $body
        };
        assert_eq!(ours, theirs);
    };
}

#[test]
fn debug_output_is_the_same() {
    assert_same!({
        let mut set = Set::from([1, 2, 3]);
        let shown = format!("{set:?} {set:#?} {:?}", set.iter());
        (shown, format!("{:?}", set.extract_if(2.., |_| true)))
    });
}

#[test]
fn iterators_and_cursors_show_what_is_left() {
    let (mut a, b) = (ScapegoatSet::from([1, 2]), ScapegoatSet::from([2, 3]));
    let mut union = a.union(&b);
    union.next();
    assert_eq!(format!("{union:?}"), "Union([2], [2, 3])");
    assert_eq!(
        format!("{:?}", a.difference(&b)),
        "Difference { values: Iter([1, 2]), except: Scan([2, 3]) }"
    );
    assert_eq!(format!("{:?}", b.range(3..)), "Range([3])");
    assert_eq!(format!("{:?}", b.into_iter()), "IntoIter([2, 3])");
    assert_eq!(
        format!("{:?}", a.cursor_at_mut(2)),
        "CursorMut(Cursor { prev: Some(2), next: None })"
    );
}

#[test]
fn iterator_short_cuts_give_the_same_answers() {
    assert_same!({
        let set: Set<u32> = (0..500).collect();
        let (all, some) = (set.iter(), set.range(70..300));
        let ends = [
            [all.clone().min(), all.clone().max(), all.clone().last()],
            [some.clone().min(), some.clone().max(), some.clone().last()],
        ];
        let counts = [
            all.count(),
            some.count(),
            module::Iter::<u8>::default().count(),
            module::Range::<u8>::default().count(),
            module::IntoIter::<u8>::default().count(),
        ];
        let owned = [set.clone().into_iter().min(), set.clone().into_iter().max()];
        (format!("{ends:?}"), counts, owned)
    });
}

#[test]
fn hashes_are_the_same() {
    let hasher = RandomState::new();
    assert_same!([0, 1, 500].map(|len| hasher.hash_one(Set::from_iter(0..len))));
}

#[test]
fn the_same_one_of_equal_values_is_kept() {
    let twins = [Rc::new(1), Rc::new(1)];
    assert_same!({
        let mut extended = Set::new();
        extended.extend(twins.clone());
        [extended, Set::from(twins.clone())].map(|set| Rc::as_ptr(set.first().unwrap()))
    });
}

#[test]
fn borrowed_forms_are_taken() {
    assert_same!({
        let mut set: Set<String> = (0..300).map(|n| n.to_string()).collect();
        let inside = set.range::<str, _>((Included("15"), Excluded("17")));
        let mut copied = Set::<u8>::new();
        copied.extend(b"banana");
        (
            (inside.count(), set.get("7").cloned(), set.take("8")),
            (set.remove("9"), set.split_off("5").len(), copied.len()),
        )
    });
}

#[test]
fn bad_ranges_panic() {
    let set = ScapegoatSet::from([1]);
    let backwards = panic_message(|| set.range((Included(2), Included(1))));
    assert_eq!(backwards, "range start is greater than range end");
    let hollow = panic_message(|| set.range((Excluded(1), Excluded(1))));
    assert_eq!(hollow, "range start and end are equal and excluded");
    assert_same!(catch_unwind(|| Set::<u8>::new().range((Included(2), Included(1))).count()).ok());
}

#[test]
fn values_may_have_no_size() {
    assert_same!({
        let (mut one, none) = (Set::from([(), ()]), Set::new());
        let lens = [&one | &one, &one & &one, &one - &none, &one ^ &one].map(|set| set.len());
        (lens, one.insert(()), one.replace(()), one.pop_last())
    });
}

#[test]
fn values_of_32_kilobytes_fit_a_small_stack() {
    on_small_stack(|| {
        let set = |step| ScapegoatSet::from_iter((0..120).step_by(step).map(|id| [id; 8 << 10]));
        let mut either = &set(2) ^ &set(3);
        assert!(either.replace([2_u32; _]).is_some());
        assert_eq!(either.extract_if(.., |value| value[0] % 2 == 0).count(), 40);
        assert_eq!(either.into_iter().next_back().unwrap()[0], 117);
    });
}

#[test]
fn a_set_may_outlive_what_its_values_borrow() {
    assert_same!({
        let if_distinct = |names: Vec<String>| {
            let seen: Set<&String> = names.iter().collect();
            if seen.len() == names.len() {
                Some(names)
            } else {
                None
            }
        };
        [["ash", "elm"], ["ash", "ash"]].map(|names| if_distinct(names.map(String::from).into()))
    });
}

#[test]
fn a_set_is_three_words_even_in_an_option() {
    let sizes = [
        size_of::<ScapegoatSet<u64>>(),
        size_of::<Option<ScapegoatSet<String>>>(),
    ];
    assert_eq!(sizes, [size_of::<[usize; 3]>(); 2]);
}

#[test]
fn two_sets_are_compared_by_cmp_alone() {
    /// Derives its `PartialOrd` and reverses its `Ord`, as keys written for a heap often do.
    #[derive(PartialEq, Eq, PartialOrd)]
    #[expect(clippy::derive_ord_xor_partial_ord)]
    struct Backwards(u32);

    impl Ord for Backwards {
        fn cmp(&self, other: &Self) -> std::cmp::Ordering {
            other.0.cmp(&self.0)
        }
    }

    assert_same!({
        let sets = [0..0, 5..6, 3..9, 0..9, 8..20, 0..900].map(|ids| {
            let mut set = Set::new();
            set.extend(ids.map(Backwards));
            set
        });
        let compare = |a: &Set<Backwards>, b: &Set<Backwards>| {
            let tests = [a.is_subset(b), a.is_superset(b), a.is_disjoint(b)];
            let shared = [a.intersection(b).count(), a.difference(b).count()];
            (
                tests,
                shared,
                a.union(b).count(),
                a.symmetric_difference(b).count(),
            )
        };
        sets.each_ref()
            .map(|a| sets.each_ref().map(|b| compare(a, b)))
    });
}

#[cfg(feature = "serde")]
#[test]
fn the_wire_form_is_the_same() {
    assert_same!({
        let set: Set<u32> = serde_json::from_str("[2, 1, 2]").unwrap();
        let error = serde_json::from_str::<Set<u32>>("{}").unwrap_err();
        (serde_json::to_string(&set).unwrap(), error.to_string())
    });
}

/// This passes by compiling, for both sets.
#[expect(dead_code)]
fn traits_and_variance_are_the_same<'a>(_: &'a ()) {
    fn send<T: Send>() {}
    fn sync<T: Sync>() {}
    fn unpin<T: Unpin>() {}
    fn unwind_safe<T: UnwindSafe + RefUnwindSafe>() {}
    fn clone<T: Clone>() {}
    fn fused<T: FusedIterator + std::fmt::Debug>() {}
    /// Can be sent but not shared.
    type Sent = Cell<u8>;
    /// Can be shared but not sent, cloned or ordered.
    type Shared = std::sync::MutexGuard<'static, u8>;
    type Pick = fn(&u8) -> bool;

    assert_same!({
        macro_rules! borrowing {
            ($name:ident) => {
                send::<module::$name<Shared>>();
                sync::<module::$name<Shared>>();
                clone::<module::$name<Shared>>();
                unpin::<module::$name<PhantomPinned>>();
                unwind_safe::<module::$name<&mut u8>>();
                fused::<module::$name<u8>>();
            };
        }
        borrowing!(Iter);
        borrowing!(Range);
        borrowing!(Union);
        borrowing!(Intersection);
        borrowing!(Difference);
        borrowing!(SymmetricDifference);

        send::<(Set<Sent>, module::IntoIter<Sent>)>();
        sync::<(Set<Shared>, module::IntoIter<Shared>)>();
        send::<module::ExtractIf<Sent, RangeFull, Pick>>();
        sync::<module::ExtractIf<Shared, RangeFull, Pick>>();
        unpin::<(Set<PhantomPinned>, module::IntoIter<PhantomPinned>)>();
        unwind_safe::<(Set<&mut u8>, module::IntoIter<&mut u8>)>();
        fused::<module::IntoIter<u8>>();
        fused::<module::ExtractIf<u8, RangeFull, Pick>>();

        macro_rules! covariant {
            ($($name:ident),+) => {$(
                let _ = |i: module::$name<'a, &'static str>| -> module::$name<'a, &'a str> { i };
            )+};
        }
        covariant!(Iter, Range, Intersection);
        let _ = |set: Set<&'static str>| -> Set<&'a str> { set };
        let _ = |i: module::IntoIter<&'static str>| -> module::IntoIter<&'a str> { i };
        const { Set::<Shared>::new() }.iter().len()
    });
}
