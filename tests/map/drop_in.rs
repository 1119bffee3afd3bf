//! What code written for `BTreeMap` relies on besides results: traits, panics, output and order.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::marker::PhantomPinned;
use std::ops::Bound::{Excluded, Included};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::rc::Rc;

use regrow::map::{self, ScapegoatMap, UnsortedError};

use crate::model::{Key, Stamped};
use crate::support::panic_message;

/// Compiles `$body` once for each map, as `Map` and `module`, and compares the two results.
macro_rules! assert_same {
    ($body:expr) => {
        let ours = {
            #[allow(unused_imports)]
            use regrow::map::{self as module, ScapegoatMap as Map};
            $body
        };
        let theirs = {
            #[allow(unused_imports)]
            use std::collections::{BTreeMap as Map, btree_map as module};
            $body
        };
        assert_eq!(ours, theirs);
    };
}

#[test]
fn debug_output_is_the_same() {
    assert_same!({
        let mut map = Map::from([(1, 'a'), (2, 'b'), (3, 'c')]);
        let mut owned = map.clone().into_iter();
        owned.next();
        [
            format!("{map:?} {map:#?} {owned:?} {:?}", map.range(2..)),
            format!("{:?} {:?} {:?}", map.iter(), map.keys(), map.values()),
            format!(
                "{:?} {:?}",
                map.clone().into_keys(),
                map.clone().into_values()
            ),
            format!("{:?}", map.iter_mut()),
            format!("{:?}", map.values_mut()),
            format!("{:?}", map.range_mut(..3)),
            format!("{:?}", map.entry(1)),
            format!("{:?}", map.entry(9)),
            format!("{:?}", map.extract_if(2.., |_, _| true)),
        ]
    });
}

#[test]
fn default_iterators_are_empty() {
    assert_same!([
        module::Iter::<u8, u8>::default().next().is_none(),
        module::IterMut::<u8, u8>::default().next_back().is_none(),
        module::Keys::<u8, u8>::default().nth(3).is_none(),
        module::Values::<u8, u8>::default().len() == 0,
        module::ValuesMut::<u8, u8>::default().last().is_none(),
        module::Range::<u8, u8>::default().min().is_none(),
        module::RangeMut::<u8, u8>::default().count() == 0,
        module::IntoIter::<u8, u8>::default().next().is_none(),
        module::IntoKeys::<u8, u8>::default().max().is_none(),
        module::IntoValues::<u8, u8>::default().next().is_none(),
    ]);
}

#[test]
fn iterator_short_cuts_give_the_same_answers() {
    assert_same!({
        let map: Map<u32, u32> = (0..500).map(|key| (key, key * 7 % 100)).collect();
        let mut keys = map.keys();
        keys.nth(70);
        (
            [keys.clone().min(), keys.clone().max(), keys.clone().last()]
                .map(Option::<&u32>::copied),
            [map.values().min(), map.values().max()].map(Option::<&u32>::copied),
            (
                keys.count(),
                map.clone().into_values().max(),
                map.into_keys().min(),
            ),
        )
    });
}

#[test]
fn entries_behave_the_same() {
    assert_same!({
        let mut map = Map::new();
        *map.entry(1).or_default() += 5;
        *map.entry(1).and_modify(|value| *value *= 2).or_insert(0) += 1;
        map.entry(2)
            .and_modify(|_| unreachable!())
            .or_insert_with(|| 20);
        map.entry(2).or_insert_with(|| unreachable!());
        map.entry(3).or_insert_with_key(|key| key * 10);
        let old = map.last_entry().unwrap().insert(33);
        let module::Entry::Vacant(vacant) = map.entry(4) else {
            unreachable!()
        };
        (
            vacant.into_key(),
            old,
            *map.entry(8).key(),
            Vec::from_iter(map),
        )
    });
}

#[test]
fn comparisons_and_hashes_are_the_same() {
    let hasher = RandomState::new();
    assert_same!({
        let maps = [
            vec![],
            vec![(1, 1)],
            vec![(1, 2)],
            vec![(1, 1), (2, 0)],
            vec![(2, 0)],
        ];
        let maps = maps.map(Map::from_iter);
        let compare = |a: &Map<u8, u8>| {
            maps.each_ref()
                .map(|b| (a == b, a.cmp(b), a.partial_cmp(b)))
        };
        let nan = Map::from([(1, f64::NAN)]);
        (
            maps.each_ref().map(compare),
            maps.each_ref().map(|map| hasher.hash_one(map)),
            (nan == nan.clone(), nan.partial_cmp(&nan)),
        )
    });
}

#[test]
fn the_same_one_of_equal_keys_is_kept() {
    assert_same!({
        let entries = || (0..600).map(|n| (<Stamped>::new(n as u16 * 7 % 200, n), n));
        let mut extended = Map::new();
        extended.extend(entries());
        let mut copied = Map::from([(1, 1)]);
        copied.extend([(&1, &2), (&3, &4)]);
        format!("{:?} {extended:?} {copied:?}", Map::from_iter(entries()))
    });
}

#[test]
fn entries_are_dropped_in_order() {
    struct Noted<'a>(u32, &'a RefCell<Vec<u32>>);
    impl Drop for Noted<'_> {
        fn drop(&mut self) {
            self.1.borrow_mut().push(self.0);
        }
    }
    assert_same!({
        let log = RefCell::new(Vec::new());
        let mut map = Map::new();
        map.extend(
            (0..40_000)
                .map(|n| n * 7 % 40_000)
                .map(|n| (n, Noted(n, &log))),
        );
        drop(map);
        log.into_inner()
    });
}

#[test]
fn a_removed_key_is_dropped_at_once() {
    let keys: Vec<Rc<u32>> = (0..1000).map(Rc::new).collect();
    let mut map: ScapegoatMap<_, _> = keys.iter().map(|key| (key.clone(), ())).collect();
    for key in keys.iter().step_by(2).chain(keys.iter().skip(1).step_by(2)) {
        assert_eq!(Rc::strong_count(key), 2);
        map.remove(key);
        assert_eq!(Rc::strong_count(key), 1);
    }
}

#[test]
fn lookups_take_borrowed_forms() {
    assert_same!({
        let mut map: Map<String, u32> = (0..300).map(|n| (n.to_string(), n)).collect();
        let range = map.range::<str, _>((Included("15"), Excluded("17")));
        let inside: Vec<u32> = range.map(|(_, value)| *value).collect();
        (inside, map["7"], map.remove("8"), map.split_off("5").len())
    });
}

#[test]
fn strings_with_long_common_starts_keep_their_order() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut word = || "é".repeat(rng.usize(..25)) + &format!("{:b}", rng.u16(..) >> rng.u8(..16));
    let words: Vec<String> = (0..60_000).map(|_| word()).collect();
    let (stored, probes) = words.split_at(50_000);
    assert_same!({
        let mut map = Map::new();
        map.extend(stored.iter().map(String::as_str).zip(0u32..));
        let around = |word| (map.get::<str>(word), map.range::<&str, _>(word..).next());
        let found: Vec<_> = probes.iter().map(String::as_str).map(around).collect();
        format!("{found:?} {map:?}")
    });
}

#[test]
fn bad_ranges_and_missing_keys_panic() {
    let map = ScapegoatMap::from([(1, 1)]);
    let backwards = panic_message(|| map.range((Included(2), Included(1))));
    assert_eq!(backwards, "range start is greater than range end");
    let hollow = panic_message(|| map.clone().range_mut((Excluded(1), Excluded(1))).count());
    assert_eq!(hollow, "range start and end are equal and excluded");
    assert_eq!(panic_message(|| map[&2]), "no entry found for key");
    assert_same!(
        Map::<u8, u8>::new()
            .range((Included(2), Included(1)))
            .count()
    );
}

#[test]
fn unsorted_input_is_refused_with_its_place() {
    let build = |keys: &[u32]| ScapegoatMap::from_sorted_iter(keys.iter().map(|&key| (key, ())));
    assert_eq!(
        build(&[1, 2, 2]),
        Err(UnsortedError::Duplicate { index: 2 })
    );
    let message = build(&[1, 3, 4, 2]).unwrap_err().to_string();
    assert_eq!(message, "the key at index 3 is less than the one before it");
}

#[test]
fn a_cursor_by_index_stops_at_the_end() {
    let mut map = ScapegoatMap::from([(1, 'a'), (2, 'b')]);
    assert_eq!(map.cursor_at(1).peek_next(), Some((&2, &'b')));
    assert_eq!(map.cursor_at_mut(usize::MAX).remove_prev(), Some((2, 'b')));
    assert_eq!(map.select(usize::MAX), None);
    assert_eq!(map.index_range(..=usize::MAX).len(), 1);
}

#[test]
fn a_map_may_outlive_what_its_entries_borrow() {
    assert_same!({
        let name = String::from("ash");
        // These entries have a `Drop`, but one that reads no borrow.
        let map = Map::from([(vec![&name], Box::new(&name))]);
        let seen = format!("{map:?}");
        drop(name);
        seen
    });
}

#[test]
fn a_map_is_three_words_even_in_an_option() {
    let sizes = [
        size_of::<ScapegoatMap<u64, u64>>(),
        size_of::<ScapegoatMap<String, [u8; 1000]>>(),
        size_of::<Option<ScapegoatMap<String, u8>>>(),
    ];
    assert_eq!(sizes, [size_of::<[usize; 3]>(); 3]);
}

#[test]
fn a_json_value_is_as_small_as_it_is_in_std() {
    assert_same!({
        #[expect(dead_code, reason = "only its size counts")]
        enum Json {
            Null,
            Number(f64),
            Text(String),
            Array(Vec<Json>),
            Object(Map<String, Json>),
        }
        size_of::<Json>()
    });
}

/// This stops compiling if a dependency of ours gives `str` a second `PartialOrd`.
#[test]
#[allow(clippy::needless_borrow, reason = "the borrow is what needs inference")]
fn users_types_are_inferred_as_before() {
    let mut pairs = Vec::from_iter(ScapegoatMap::from([("ash", 1), ("elm", 2)]));
    pairs.sort_by(|a, b| b.0.partial_cmp(&a.0).unwrap());
    assert_eq!(pairs, [("elm", 2), ("ash", 1)]);
}

#[cfg(feature = "serde")]
#[test]
fn the_wire_form_is_the_same() {
    assert_same!({
        let map: Map<u32, char> = serde_json::from_str(r#"{"2":"x","1":"a","2":"b"}"#).unwrap();
        let error = serde_json::from_str::<Map<u32, char>>("[]").unwrap_err();
        (serde_json::to_string(&map).unwrap(), error.to_string())
    });
}

/// This passes by compiling.
#[expect(dead_code)]
fn auto_traits_and_variance_are_the_same<'a>(_: &'a ()) {
    fn send<T: Send>() {}
    fn sync<T: Sync>() {}
    fn unpin<T: Unpin>() {}
    fn unwind_safe<T: UnwindSafe + RefUnwindSafe>() {}
    /// Can be sent but not shared.
    type Sent = Cell<u8>;
    /// Can be shared but not sent.
    type Shared = std::sync::MutexGuard<'static, u8>;

    send::<(ScapegoatMap<Sent, Sent>, map::IntoIter<Sent, Sent>)>();
    send::<(
        map::IterMut<Sent, Sent>,
        map::RangeMut<Sent, Sent>,
        map::Entry<Sent, Sent>,
    )>();
    send::<(map::Iter<Shared, Shared>, map::Range<Shared, Shared>)>();
    sync::<(ScapegoatMap<Shared, Shared>, map::IterMut<Shared, Shared>)>();
    unpin::<(ScapegoatMap<PhantomPinned, ()>, BTreeMap<PhantomPinned, ()>)>();
    unwind_safe::<(ScapegoatMap<&mut u8, &mut u8>, map::Iter<u8, u8>)>();
    unwind_safe::<map::IntoIter<&mut u8, &mut u8>>();

    type Long = &'static str;
    let _ = |map: ScapegoatMap<Long, Long>| -> ScapegoatMap<&'a str, &'a str> { map };
    let _ = |iter: map::IntoIter<Long, Long>| -> map::IntoIter<&'a str, &'a str> { iter };
    let _ = |iter: map::Range<'a, Long, Long>| -> map::Range<'a, &'a str, &'a str> { iter };
}
