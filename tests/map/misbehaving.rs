//! Keys and values whose `cmp`, `clone` or `drop` panics part-way, and keys with no true order.

use std::cell::{Cell, RefCell};
use std::cmp::Ordering;
use std::collections::{BTreeSet, HashSet};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use regrow::ScapegoatMap;

#[derive(Clone, Copy, PartialEq)]
enum Call {
    Cmp,
    Clone,
    Drop,
}

thread_local! {
    /// The number of `Fragile`s in existence.
    static ALIVE: Cell<isize> = const { Cell::new(0) };
    /// The kind of call that will panic, and how many of them pass first.
    static FUSE: Cell<Option<(Call, u32)>> = const { Cell::new(None) };
    /// If set, this decides every comparison.
    static DICE: RefCell<Option<fastrand::Rng>> = const { RefCell::new(None) };
}

fn burn(call: Call) {
    if let Some((_, left)) = FUSE.get().filter(|fuse| fuse.0 == call) {
        FUSE.set(left.checked_sub(1).map(|left| (call, left)));
        if left == 0 {
            // Unlike `panic!`, this prints nothing.
            resume_unwind(Box::new(()));
        }
    }
}

/// Padded, so that a hundred entries fill several pages.
struct Fragile(
    u32,
    #[expect(dead_code, reason = "only its size counts")] [u8; 2048],
);

impl Fragile {
    fn new(id: u32) -> Self {
        ALIVE.set(ALIVE.get() + 1);
        Self(id, [0; _])
    }
}

impl Clone for Fragile {
    fn clone(&self) -> Self {
        burn(Call::Clone);
        Self::new(self.0)
    }
}

impl Drop for Fragile {
    fn drop(&mut self) {
        ALIVE.set(ALIVE.get() - 1);
        burn(Call::Drop);
    }
}

impl Ord for Fragile {
    fn cmp(&self, other: &Self) -> Ordering {
        burn(Call::Cmp);
        let thrown = DICE.with_borrow_mut(|dice| Some(dice.as_mut()?.i8(-9..=9).cmp(&0)));
        thrown.unwrap_or(self.0.cmp(&other.0))
    }
}

impl PartialOrd for Fragile {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Fragile {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Fragile {}

type Map = ScapegoatMap<Fragile, Fragile>;

fn map_of(ids: impl Iterator<Item = u32>) -> Map {
    ids.map(|id| (Fragile::new(id), Fragile::new(id))).collect()
}

fn ids(maps: [&Map; 2]) -> BTreeSet<u32> {
    maps.into_iter()
        .flat_map(Map::keys)
        .map(|key| key.0)
        .collect()
}

/// Runs `job` on two overlapping maps with a panic at the first `call`, then the second, and so on.
///
/// Each time the maps must be sound and nothing leaked, and `check` sees their ids before and after.
fn interrupt(
    call: Call,
    job: impl Fn(&mut Map, &mut Map),
    check: fn(&BTreeSet<u32>, &BTreeSet<u32>),
) {
    for fuse in 0.. {
        let (mut a, mut b) = (map_of((0..200).step_by(2)), map_of((50..250).step_by(3)));
        let before = ids([&a, &b]);
        FUSE.set(Some((call, fuse)));
        let finished = catch_unwind(AssertUnwindSafe(|| job(&mut a, &mut b))).is_ok();
        FUSE.set(None);
        assert_eq!((a.validate(), b.validate()), (Ok(()), Ok(())));
        assert_eq!(ALIVE.get(), 2 * (a.len() + b.len()) as isize);
        if finished {
            assert!(fuse > 0, "the job made no such call");
            return;
        }
        check(&before, &ids([&a, &b]));
        drop((a, b));
        assert_eq!(ALIVE.get(), 0);
    }
}

fn none_lost(before: &BTreeSet<u32>, after: &BTreeSet<u32>) {
    assert_eq!(before, after);
}

fn none_gained(before: &BTreeSet<u32>, after: &BTreeSet<u32>) {
    assert!(after.is_subset(before));
}

#[test]
fn a_panic_in_cmp_loses_nothing() {
    let key = Fragile::new;
    interrupt(
        Call::Cmp,
        |a, _| drop(a.insert(key(77), key(77))),
        none_lost,
    );
    interrupt(Call::Cmp, |a, _| drop(a.remove(&key(78))), none_lost);
    interrupt(Call::Cmp, |a, _| drop(a.split_off(&key(78))), none_lost);
    interrupt(
        Call::Cmp,
        |a, _| drop(a.remove_range(key(9)..key(170))),
        none_lost,
    );
    interrupt(Call::Cmp, |a, _| drop(Map::from_iter(a.clone())), none_lost);
    interrupt(
        Call::Cmp,
        |a, _| drop(Map::from_sorted_iter(a.clone())),
        none_lost,
    );
}

#[test]
fn a_panic_in_append_leaves_each_key_in_one_of_the_maps() {
    for call in [Call::Cmp, Call::Drop] {
        interrupt(call, |a, b| a.append(b), none_lost);
    }
    let append_a_few = |a: &mut Map, b: &mut Map| {
        let armed = FUSE.take();
        a.append(&mut b.split_off(&Fragile::new(80)));
        FUSE.set(armed);
        a.append(b);
    };
    let append_to_a_few = |a: &mut Map, b: &mut Map| {
        let armed = FUSE.take();
        a.append(&mut b.split_off(&Fragile::new(75)));
        FUSE.set(armed);
        b.append(a);
    };
    for call in [Call::Cmp, Call::Drop] {
        interrupt(call, append_a_few, none_lost);
        interrupt(call, append_to_a_few, none_lost);
    }
}

#[test]
fn a_panic_in_clone_leaks_nothing() {
    interrupt(Call::Clone, |a, _| drop(a.clone()), none_lost);
}

#[test]
fn a_panic_in_drop_leaks_nothing() {
    interrupt(Call::Drop, |a, _| a.clear(), none_gained);
    interrupt(
        Call::Drop,
        |a, _| a.retain(|key, _| key.0 % 8 == 0),
        none_gained,
    );
    interrupt(
        Call::Drop,
        |a, _| drop(std::mem::take(a).into_iter().nth(30)),
        none_gained,
    );
}

#[test]
fn a_panic_in_dropping_what_is_not_returned_leaks_no_result() {
    let jobs: [fn(&mut Map); _] = [
        |map| drop(map.insert(Fragile::new(78), Fragile::new(0))),
        |map| drop(map.remove(&Fragile::new(78))),
        |map| drop(map.first_entry().unwrap().remove()),
        |map| std::mem::take(map).into_keys().for_each(drop),
        |map| std::mem::take(map).into_values().for_each(drop),
        |map| drop(std::mem::take(map).into_iter().last()),
        |map| drop(std::mem::take(map).into_keys().min()),
    ];
    for job in jobs {
        interrupt(Call::Drop, |a, _| job(a), none_gained);
    }
}

#[test]
fn a_panic_in_the_predicate_keeps_the_entry_and_ends_the_extraction() {
    let mut map: ScapegoatMap<u32, ()> = (0..500).map(|key| (key, ())).collect();
    let mut extract = map.extract_if(.., |&key, _| key < 300 || resume_unwind(Box::new(())));
    assert!(catch_unwind(AssertUnwindSafe(|| extract.by_ref().count())).is_err());
    assert_eq!(extract.next(), None);
    assert!(map.into_keys().eq(300..500));
}

#[test]
fn a_panic_in_retain_keeps_every_entry_not_yet_refused() {
    for fatal in 0..300 {
        let mut map: ScapegoatMap<u32, ()> = (0..300).map(|key| (key, ())).collect();
        let keep = |&key: &u32, _: &mut ()| match key == fatal {
            true => resume_unwind(Box::new(())),
            false => key % 3 == 0,
        };
        assert!(catch_unwind(AssertUnwindSafe(|| map.retain(keep))).is_err());
        assert_eq!(map.validate(), Ok(()));
        assert!(map.into_keys().eq((0..fatal).step_by(3).chain(fatal..300)));
    }
}

#[test]
fn a_size_hint_that_lies_does_no_harm() {
    struct Modest(std::ops::Range<u32>);

    impl Iterator for Modest {
        type Item = (u32, ());

        fn next(&mut self) -> Option<(u32, ())> {
            self.0.next().map(|key| (key, ()))
        }

        fn size_hint(&self) -> (usize, Option<usize>) {
            (0, Some(0))
        }
    }

    let map = ScapegoatMap::from_sorted_iter(Modest(0..500)).unwrap();
    assert_eq!(map.validate(), Ok(()));
    assert!(map.into_keys().eq(0..500));
}

#[test]
fn a_random_order_never_hangs_leaks_or_lends_a_value_twice() {
    let key = Fragile::new;
    let (mut map, mut other) = (map_of(0..300), Map::new());
    DICE.set(Some(fastrand::Rng::with_seed(1)));
    for round in 0..3000 {
        map.insert(key(round), key(round));
        other.insert(key(round), key(round));
        map.remove(&key(round));
        // Bounds may seem to be the wrong way round, which panics.
        let lent = catch_unwind(AssertUnwindSafe(|| {
            let mut range = map.range_mut(key(0)..key(1));
            let ends = [range.next_back(), range.nth_back(5), range.nth(5)];
            let values = ends.into_iter().flatten().chain(range);
            values.map(|(_, value)| &raw mut *value).collect::<Vec<_>>()
        }));
        let lent = lent.unwrap_or_default();
        assert_eq!(lent.iter().collect::<HashSet<_>>().len(), lent.len());
        if round % 50 == 0 {
            other.append(&mut map.split_off(&key(round)));
            map.append(&mut other);
        }
    }
    assert_eq!(map.validate(), Err("keys are out of order"));
    drop((map, other));
    assert_eq!(ALIVE.get(), 0);
}
