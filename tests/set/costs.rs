//! The operations on two sets, measured in comparisons, and on values with no true order.

use std::cell::{Cell, RefCell};
use std::cmp::Ordering;

use regrow::ScapegoatSet;

thread_local! {
    static COMPARISONS: Cell<usize> = const { Cell::new(0) };
    /// If set, this decides every comparison.
    static DICE: RefCell<Option<fastrand::Rng>> = const { RefCell::new(None) };
}

#[derive(Clone, PartialEq, Eq)]
struct Watched(u32);

impl Ord for Watched {
    fn cmp(&self, other: &Self) -> Ordering {
        COMPARISONS.set(COMPARISONS.get() + 1);
        let thrown = DICE.with_borrow_mut(|dice| Some(dice.as_mut()?.i8(-3..=3).cmp(&0)));
        thrown.unwrap_or(self.0.cmp(&other.0))
    }
}

impl PartialOrd for Watched {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

fn set(ids: impl Iterator<Item = u32>) -> ScapegoatSet<Watched> {
    ids.map(Watched).collect()
}

/// Asserts that `job` counts `want`, and makes at most `limit` comparisons.
#[track_caller]
fn within<R: TryInto<usize>>(limit: usize, want: usize, job: impl FnOnce() -> R) {
    COMPARISONS.set(0);
    assert_eq!(job().try_into().ok(), Some(want));
    assert!(COMPARISONS.get() <= limit, "{}", COMPARISONS.get());
}

#[test]
fn a_much_larger_set_is_searched() {
    let (few, many) = (set((0..100_000).step_by(10_000)), set(0..100_000));
    within(500, 10, || few.intersection(&many).count());
    within(500, 10, || many.intersection(&few).count());
    within(500, 0, || few.difference(&many).count());
    within(500, 1, || few.is_subset(&many));
    within(500, 1, || many.is_superset(&few));
}

#[test]
fn sets_of_like_size_are_merged() {
    let (a, b) = (set((0..6000).step_by(2)), set((0..6000).step_by(3)));
    let limit = a.len() + b.len() + 2;
    within(limit, 1000, || a.intersection(&b).count());
    within(limit, 2000, || a.difference(&b).count());
    within(limit, 4000, || a.union(&b).count());
    within(limit, 3000, || a.symmetric_difference(&b).count());
}

#[test]
fn sets_that_barely_meet_are_not_walked() {
    let low = set(0..50_000);
    for (start, shared) in [(49_999, 1), (50_000, 0)] {
        let high = set(start..120_000);
        within(100, shared, || low.intersection(&high).count());
        within(100, shared, || high.intersection(&low).count());
        within(100, 1 - shared, || low.is_disjoint(&high));
        within(100, high.len() - shared, || high.difference(&low).count());
        within(100, 0, || low.is_subset(&high));
    }
}

#[test]
fn a_value_past_the_end_rules_out_a_subset_at_once() {
    let (part, whole) = (set(10..1001), set(0..1000));
    within(2, 0, || part.is_subset(&whole));
}

#[test]
fn a_random_order_never_hangs() {
    let sets = [0, 3, 40, 3000].map(|len| set(0..len));
    DICE.set(Some(fastrand::Rng::with_seed(1)));
    for (a, b) in sets.iter().flat_map(|a| sets.iter().map(move |b| (a, b))) {
        for result in [a | b, a & b, a - b, a ^ b] {
            assert!(result.len() <= a.len() + b.len());
        }
    }
    assert_eq!(sets[3].validate(), Err("keys are out of order"));
}
