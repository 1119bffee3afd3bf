//! The summaries that come with the crate, and those that `summary!` declares.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::ops::Bound;

use regrow::scapegoat::{EntrySummary, Max, Min, Sum, Summary};
use regrow::{ScapegoatMap, ScapegoatTree};

#[test]
fn sum_min_and_max_are_right_on_any_range() {
    let tree = ScapegoatTree::<u8, (Sum<u32>, Min<u8>, Max<u8>)>::from([200, 100, 250, 150]);
    assert_eq!(tree.summary(), (Sum(700), Min(Some(100)), Max(Some(250))));
    assert_eq!(tree.fold(2..2), (Sum(0), Min(None), Max(None)));
    let (sum, ..) = tree.fold((Bound::Excluded(1), Bound::Included(3)));
    assert_eq!(sum, Sum(400));
}

#[test]
fn min_and_max_of_floats_pass_over_nan_wherever_it_is() {
    for place in 0..=3 {
        let mut tree = ScapegoatTree::<f64, (Min<f64>, Max<f64>)>::from([0.5, -2.0, 7.0]);
        tree.insert_at(place, f64::NAN).unwrap();
        assert_eq!(tree.summary(), (Min(Some(-2.0)), Max(Some(7.0))));
        assert_eq!(tree.fold(place..=place), (Min(None), Max(None)));
    }
}

/// Checks `adjust` on every list of three of `values`, for every change of one of them.
/// Returns how often it gave an answer.
fn adjustments<T, S: Summary<T> + Debug>(values: &[T]) -> usize {
    let summaries = Vec::from_iter(values.iter().map(S::of).chain([S::empty()]));
    let total = |[a, b, c]: [&S; 3]| a.combine(b).combine(c);
    let mut answered = 0;
    for case in 0..3 * summaries.len().pow(4) {
        let [a, b, c, added] = [0, 1, 2, 3]
            .map(|digit| &summaries[case / 3 / summaries.len().pow(digit) % summaries.len()]);
        let mut parts = [a, b, c];
        let (before, removed) = (total(parts), std::mem::replace(&mut parts[case % 3], added));
        if let Some(adjusted) = before.adjust(removed, added) {
            // Printed, so that 0.0 and -0.0 differ.
            assert_eq!(format!("{adjusted:?}"), format!("{:?}", total(parts)));
            answered += 1;
        }
    }
    answered
}

#[test]
fn adjust_gives_what_combine_would_or_nothing() {
    let floats = [0.0, -0.0, 1.5, -1.5, f64::NAN];
    assert!(adjustments::<_, Min<f64>>(&floats) > 1000);
    assert!(adjustments::<_, Max<f64>>(&floats) > 1000);
    assert_eq!(adjustments::<_, Sum<f64>>(&floats), 0);
    assert_eq!(
        adjustments::<_, Sum<i64>>(&[-7i32, 0, 40]),
        3 * 4usize.pow(4)
    );
    assert_eq!(Summary::<u8>::adjust(&Sum(250u8), &Sum(1), &Sum(7)), None);
    assert!(adjustments::<_, (Sum<u8>, Max<u8>)>(&[1u8, 2, 3]) > 100);
    assert!(adjustments::<_, Lightest>(&[0.5, 2.0].map(|weight| Word { text: "", weight })) > 50);
}

#[test]
fn a_maps_summary_follows_inserts_and_replacements_across_pages() {
    let mut rng = fastrand::Rng::with_seed(0);
    let mut map = ScapegoatMap::with_summary::<(Sum<u64>, Max<u32>)>();
    let mut model = BTreeMap::new();
    for step in 1..=100_000 {
        let (key, value) = (rng.u32(..150_000), rng.u32(..));
        assert_eq!(map.insert(key, value), model.insert(key, value));
        if step % 10_000 == 0 {
            let values = || model.range(key / 2..key).map(|(_, &value)| value);
            let expected = (Sum(values().map(u64::from).sum()), Max(values().max()));
            assert_eq!(map.fold(key / 2..key), expected);
        }
    }
}

struct Word<'a> {
    text: &'a str,
    weight: f32,
}

regrow::summary! {
    #[derive(Copy)]
    struct Bytes: Sum<usize> = |word: &Word<'_>| word.text.len();
    struct Count: Sum<u32> = |_: &Word<'_>| 1;
    struct Lightest: Min<f32> = |word: &Word<'_>| word.weight;
    struct Last: Max<String> = |word: &Word<'_>| word.text.to_owned();
    struct Turnover: Sum<u64> = |price: &u64, volume: &u32| price * u64::from(*volume);
}

#[test]
fn declared_summaries_measure_one_field() {
    let words = [("cut", 2.0), ("to", f32::NAN), ("regrow", 0.5)];
    let words = words.map(|(text, weight)| Word { text, weight });
    let tree = ScapegoatTree::<_, (Bytes, Count, Lightest, Last)>::from(words);
    let last = Last(Some("to".to_owned()));
    assert_eq!(
        tree.summary(),
        (Bytes(11), Count(3), Lightest(Some(0.5)), last)
    );
    assert_eq!(
        tree.fold(..0),
        (Bytes(0), Count(0), Lightest(None), Last(None))
    );
}

#[test]
fn a_maps_summary_sees_the_key_and_the_value() {
    fn fold<S: EntrySummary<u64, u32>>(entries: &[(u64, u32)]) -> S {
        let summaries = entries.iter().map(|(key, value)| S::of(key, value));
        summaries.fold(S::empty(), |total, next| total.combine(&next))
    }
    let expected = (Turnover(320), Sum(5u64), Min(Some(2)), Max(Some(3)));
    assert_eq!(expected, fold(&[(10, 2), (100, 3)]));
}
