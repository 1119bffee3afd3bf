//! The summaries that come with the crate, and those that `summary!` declares.

use std::ops::Bound;

use regrow::ScapegoatTree;
use regrow::scapegoat::{EntrySummary, Max, Min, Sum};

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
