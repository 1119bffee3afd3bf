//! The map and set with std's, rayon, arbitrary and quickcheck, each against what std's give.

use std::collections::{BTreeMap, BTreeSet};

use regrow::{ScapegoatMap, ScapegoatSet};

/// Several pages' worth, with repeated keys.
fn entries(len: u32) -> Vec<(u32, u32)> {
    let mut random = fastrand::Rng::with_seed(len.into());
    (0..len)
        .map(|value| (random.u32(..=2 * len), value))
        .collect()
}

#[test]
fn conversions_keep_every_entry() {
    for len in [0, 1, 12, 100_000] {
        let model = BTreeMap::from_iter(entries(len));
        let map = ScapegoatMap::from(model.clone());
        assert_eq!(map.validate(), Ok(()));
        assert_eq!(BTreeMap::from(map), model);
        let keys = BTreeSet::from_iter(model.into_keys());
        assert_eq!(BTreeSet::from(ScapegoatSet::from(keys.clone())), keys);
    }
}

#[test]
#[cfg(feature = "rayon")]
fn parallel_iterators_give_what_sequential_ones_do() {
    use rayon::prelude::*;

    /// Divides as finely as a short test allows.
    fn listed<I: IntoParallelIterator<Iter: IndexedParallelIterator>>(items: I) -> Vec<I::Item> {
        let items = items.into_par_iter();
        let most = 1 + items.len() / 300;
        items.with_max_len(most).collect()
    }

    for len in [0, 1, 5, 200, 100_000] {
        let mut model = BTreeMap::from_iter(entries(len));
        let mut map = ScapegoatMap::from_par_iter(entries(len));
        map.par_extend(entries(len / 2));
        model.extend(entries(len / 2));
        map.par_iter_mut()
            .with_max_len(7)
            .for_each(|(key, value)| *value += key);
        model.iter_mut().for_each(|(key, value)| *value += key);
        assert_eq!(listed(&map), Vec::from_iter(&model));
        assert_eq!(listed(map.values()), Vec::from_iter(model.values()));
        assert_eq!(
            listed(map.range_mut(len / 2..len)),
            Vec::from_iter(model.range_mut(len / 2..len))
        );

        let set: ScapegoatSet<u32> = map.keys().into_par_iter().rev().copied().collect();
        assert_eq!(listed(&set), Vec::from_iter(model.keys()));
        assert_eq!(listed(set), Vec::from_iter(model.keys().copied()));
        assert_eq!(listed(map), Vec::from_iter(model));
    }
}

#[test]
#[cfg(feature = "arbitrary")]
fn the_same_bytes_make_the_same_contents() {
    use arbitrary::{Arbitrary, Unstructured};

    let bytes = Vec::from_iter((0..200u8).map(|byte| byte.wrapping_mul(37) | 1));
    let input = || Unstructured::new(&bytes);
    let model = BTreeMap::<u8, u8>::arbitrary(&mut input()).unwrap();
    assert!(model.len() > 20);
    assert_eq!(ScapegoatMap::arbitrary(&mut input()), Ok(model.into()));
    let model = BTreeSet::<u16>::arbitrary_take_rest(input()).unwrap();
    assert_eq!(ScapegoatSet::arbitrary_take_rest(input()), Ok(model.into()));
}

#[test]
#[cfg(feature = "quickcheck")]
fn quickcheck_shrinks_to_a_least_counterexample() {
    use quickcheck::{Arbitrary, Gen};

    fn least<T: Arbitrary>(fails: impl Fn(&T) -> bool) -> T {
        let mut random = Gen::from_size_and_seed(50, 1);
        let first = std::iter::repeat_with(|| T::arbitrary(&mut random)).find(&fails);
        std::iter::successors(first, |last| last.shrink().find(&fails))
            .last()
            .unwrap()
    }
    let map = least(|map: &ScapegoatMap<u8, u8>| map.values().any(|&value| value > 9));
    assert_eq!(map, [(0, 10)].into());
    assert_eq!(
        least(|set: &ScapegoatSet<u8>| set.last() > Some(&9)),
        [10].into()
    );
}
