//! Comparing two keys, as every search of the map does it.

use core::cmp::Ordering;

#[inline(always)]
pub(super) fn compare<Q: Ord + ?Sized>(a: &Q, b: &Q) -> Ordering {
    a.cmp(b)
}
