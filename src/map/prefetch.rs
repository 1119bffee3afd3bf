//! Prefetching. Without the `std` feature it does nothing.

/// Starts loading the cache lines of `count` items from `first`, which need not all exist.
///
/// If they are many, it does nothing: they would push out more than they bring.
#[inline]
#[cfg_attr(not(feature = "std"), expect(unused_variables))]
pub(super) fn prefetch<T>(first: *const T, count: usize) {
    const LINE: usize = 64;
    const MOST_LINES: usize = 24;

    let lines = (count * size_of::<T>()).div_ceil(LINE);
    if lines > MOST_LINES {
        return;
    }
    // The crate takes an offset from a slice, and lets it run past the end.
    let origin: &[u8] = &[];
    let offset = first.addr().wrapping_sub(origin.as_ptr().addr());
    for line in 0..lines {
        #[cfg(feature = "std")]
        prefetch_index::prefetch_index(origin, offset.wrapping_add(line * LINE));
    }
}
