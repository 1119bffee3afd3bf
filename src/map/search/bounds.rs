//! The gaps that keys and ranges of keys stand for.

use core::borrow::Borrow;
use core::cmp::Ordering;
use core::ops::Bound::{self, Excluded, Included, Unbounded};
use core::ops::RangeBounds;

use super::{Goal, find, ordered};
use crate::scapegoat::Side;
use crate::scapegoat::paged::{Gap, GapMut, Paged};

/// The gap before `key` or where it would go, and whether it is there.
///
/// After an insert at one end, that end is tried first: sorted input takes one comparison a key.
#[cfg_attr(not(unoptimized), inline(always))]
pub(in crate::map) fn find_for_insert<'a, K: Ord, V, S>(
    entries: &'a mut Paged<K, V, S>,
    key: &K,
) -> (GapMut<'a, K, V>, bool) {
    let (mut gap, (is_hit, is_streak)) = entries.gap_mut(|entries| {
        if let Some(side) = entries.streak()
            && let Some((end, outermost)) = entries.outermost(side)
            && key.cmp(outermost) as i8 == 2 * side as i8 - 1
        {
            return (end, (false, true));
        }
        let found = find(entries.root(), key, Goal::Key);
        (found.gap(false), (found.is_hit(), false))
    });
    if !is_streak {
        gap.note_streak();
    }
    (gap, is_hit)
}

/// The gap at the `side` end of a range with this `bound`.
#[inline]
pub(in crate::map) fn bound<'a, K: Borrow<Q>, V, S, Q: Ord + ?Sized>(
    entries: &'a Paged<K, V, S>,
    side: Side,
    bound: Bound<&Q>,
) -> Gap<'a, K, V> {
    match bound {
        Included(key) | Excluded(key) => {
            find(entries.root(), key, Goal::Key).gap(is_past(side, bound))
        }
        Unbounded => entries.end(side),
    }
}

/// Whether the gap at the `side` end of a range lies after its bound's key, and not before it.
#[inline(always)]
fn is_past<Q: ?Sized>(side: Side, bound: Bound<&Q>) -> bool {
    matches!(bound, Included(_)) == matches!(side, Side::Right)
}

/// The gap after the last key for which `is_before` holds.
pub(in crate::map) fn bound_by<K, V, S>(
    entries: &Paged<K, V, S>,
    mut is_before: impl FnMut(&K) -> bool,
) -> Gap<'_, K, V> {
    let compare = |key: &K| {
        if is_before(key) {
            Ordering::Less
        } else {
            Ordering::Greater
        }
    };
    ordered::find_by(entries.root(), Goal::Key, compare).gap(false)
}

/// The gaps at the two ends of a range of keys.
#[inline]
#[track_caller]
pub(in crate::map) fn key_range<K: Borrow<Q>, V, S, Q: Ord + ?Sized>(
    entries: &Paged<K, V, S>,
    range: impl RangeBounds<Q>,
) -> [Gap<'_, K, V>; 2] {
    let (start, end) = (range.start_bound(), range.end_bound());
    // `BTreeMap` does not look at the bounds before its first insert.
    if let (Included(low) | Excluded(low), Included(high) | Excluded(high)) = (start, end)
        && entries.len() > 0
    {
        match low.cmp(high) {
            Ordering::Greater => panic!("range start is greater than range end"),
            Ordering::Equal if matches!((start, end), (Excluded(_), Excluded(_))) => {
                panic!("range start and end are equal and excluded")
            }
            _ => {}
        }
        // Most ranges are short, and end in the run where they start.
        let first = find(entries.root(), low, Goal::Key);
        let ends_here = first
            .run()
            .later_keys()
            .last()
            .is_some_and(|last| last.borrow().cmp(high).is_ge());
        let last = find(
            if ends_here {
                first.run()
            } else {
                entries.root()
            },
            high,
            Goal::Key,
        );
        return [
            first.gap(is_past(Side::Left, start)),
            last.gap(is_past(Side::Right, end)),
        ];
    }
    [
        bound(entries, Side::Left, start),
        bound(entries, Side::Right, end),
    ]
}
