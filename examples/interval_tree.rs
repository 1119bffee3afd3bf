//! An interval tree: list the bookings that overlap a span of time, and cancel one by its id.

use std::ops::Range;

use regrow::scapegoat::Summary;
use regrow::{NodeId, ScapegoatTree};

/// The earliest start and the latest end among some intervals.
#[derive(Clone)]
struct Hull(Range<u32>);

impl<V> Summary<(Range<u32>, V)> for Hull {
    fn empty() -> Self {
        let (start, end) = (u32::MAX, u32::MIN);
        Self(start..end)
    }

    fn of((span, _): &(Range<u32>, V)) -> Self {
        Self(span.clone())
    }

    fn combine(&self, next: &Self) -> Self {
        Self(self.0.start.min(next.0.start)..self.0.end.max(next.0.end))
    }
}

/// Intervals with a value each, in order of their starts.
#[derive(Default)]
pub(crate) struct Intervals<V>(ScapegoatTree<(Range<u32>, V), Hull>);

impl<V> Intervals<V> {
    pub(crate) fn insert(&mut self, span: Range<u32>, value: V) -> NodeId {
        self.0
            .insert_by((span, value), |a, b| a.0.start.cmp(&b.0.start))
    }

    /// If any interval of a group overlaps the query, so does the group's hull. So `matching` can
    /// pass over every group whose hull does not.
    pub(crate) fn overlapping(&self, query: Range<u32>) -> impl Iterator<Item = &V> {
        let overlaps = move |Hull(hull): &Hull| (hull.start < query.end) & (query.start < hull.end);
        self.0.matching(overlaps).map(|id| &self.0[id].1)
    }
}

fn main() {
    let mut bookings = Intervals::default();
    bookings.insert(13..15, "workshop");
    let lunch = bookings.insert(12..14, "lunch");
    bookings.insert(9..10, "breakfast");
    bookings.insert(0..24, "on call");

    let clashes = Vec::from_iter(bookings.overlapping(10..13).copied());
    println!("10:00 to 13:00 clashes with {clashes:?}");
    assert_eq!(clashes, ["on call", "lunch"]);

    bookings.0.remove(lunch);
    assert!(bookings.overlapping(11..14).eq(&["on call", "workshop"]));
}
