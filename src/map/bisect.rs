//! Searching a sorted slice: one way for keys that are cheap to compare, and one for the rest.

use core::cmp::Ordering;
use core::hint::select_unpredictable;
use core::mem;

/// Whether comparing a `K` probably follows a pointer or runs a loop.
#[inline]
pub(super) const fn is_costly<K>() -> bool {
    mem::needs_drop::<K>() || size_of::<K>() > 24 || seems_to_borrow_a_slice::<K>()
}

/// A `&str` or `&[T]` takes two words, and has just one bit pattern to spare: null.
const fn seems_to_borrow_a_slice<K>() -> bool {
    let size = size_of::<K>();
    size >= size_of::<&str>()
        && size_of::<Option<K>>() == size
        && size_of::<Option<Option<K>>>() > size
}

/// A test that some leading keys pass and the rest fail.
///
/// It is copied and not lent, since the compiler often declines to inline a call through `&F`.
pub(super) trait Test<K>: Fn(&K) -> bool + Copy {}

impl<K, F: Fn(&K) -> bool + Copy> Test<K> for F {}

/// What a search of cheap keys is tuned for.
#[derive(Clone, Copy)]
pub(super) enum Aim {
    /// The fewest instructions, so that the processor has room to overlap one lookup with the next.
    Throughput,
    /// The shortest chain of dependent loads. An edit cannot overlap with the next one.
    Latency,
}

/// See [`count_leading`].
pub(super) const NEAR: usize = 16;

/// The number of leading `keys` that pass `test`.
///
/// There are fewer than `LIMIT` keys, which is 1024 at most. Once the answer is known to within
/// [`NEAR`], `near` may be told the least that it can be, so as to prefetch what comes next.
#[inline(always)]
pub(super) fn count_leading<const LIMIT: usize, K>(
    keys: &[K],
    aim: Aim,
    test: impl Test<K>,
    near: impl Fn(usize),
) -> usize {
    if is_costly::<K>() {
        let order = |key: &K| {
            if test(key) {
                Ordering::Less
            } else {
                Ordering::Greater
            }
        };
        let (Ok(passed) | Err(passed)) = skip_and_scan::<LIMIT, K>(keys, order, near);
        return passed;
    }
    match keys.len() {
        256.. if const { LIMIT > 256 } => branchless::<256, K>(keys, aim, test, near),
        64.. if const { LIMIT > 64 } => branchless::<64, K>(keys, aim, test, near),
        16.. => branchless::<16, K>(keys, aim, test, near),
        4.. => branchless::<4, K>(keys, aim, test, near),
        1.. => branchless::<1, K>(keys, aim, test, near),
        0 => 0,
    }
}

/// As `slice::binary_search_by`, for fewer than `LIMIT` keys.
#[inline(always)]
pub(super) fn search<const LIMIT: usize, K>(
    keys: &[K],
    aim: Aim,
    order: impl Fn(&K) -> Ordering,
) -> Result<usize, usize> {
    if is_costly::<K>() {
        return skip_and_scan::<LIMIT, K>(keys, order, |_| ());
    }
    let passed = count_leading::<LIMIT, K>(keys, aim, |key| order(key).is_le(), |_| ());
    match keys.get(passed.wrapping_sub(1)) {
        Some(key) if order(key).is_eq() => Ok(passed - 1),
        _ => Err(passed),
    }
}

/// A search in a fixed number of steps, with no branch on the keys.
///
/// It picks one of four windows, which overlap as far as they must, and quarters that until it is
/// empty. `WIDTH` is a power of four, and there are from one to under four times that many keys.
#[inline(always)]
fn branchless<const WIDTH: usize, K>(
    keys: &[K],
    aim: Aim,
    test: impl Test<K>,
    near: impl Fn(usize),
) -> usize {
    let last = keys.len() - (WIDTH - 1);
    let mut start = advance(keys, 0, WIDTH.min(last), test);
    start = advance(keys, start, (2 * WIDTH).min(last), test);
    start = advance(keys, start, last, test);

    let (window, mut passed) = (&keys[start..][..WIDTH - 1], 0);
    let mut step = WIDTH;
    while step > 1 {
        if step == NEAR {
            near(start + passed);
        }
        step /= 4;
        match aim {
            Aim::Throughput => {
                passed = advance(window, passed, passed + 2 * step, test);
                passed = advance(window, passed, passed + step, test);
            }
            Aim::Latency => {
                let ahead = &window[passed..];
                let quarters = usize::from(test(&ahead[step - 1]))
                    + usize::from(test(&ahead[2 * step - 1]))
                    + usize::from(test(&ahead[3 * step - 1]));
                passed += quarters * step;
            }
        }
    }
    start + passed
}

/// `further` if that many keys pass `test`, and otherwise `passed`.
#[inline]
fn advance<K>(keys: &[K], passed: usize, further: usize, test: impl Test<K>) -> usize {
    select_unpredictable(test(&keys[further - 1]), further, passed)
}

/// Scans with ever shorter strides. The processor runs ahead in each scan, and so overlaps the
/// misses on the keys' contents, which a binary search would take one after another.
#[inline(always)]
fn skip_and_scan<const LIMIT: usize, K>(
    keys: &[K],
    order: impl Fn(&K) -> Ordering,
    near: impl Fn(usize),
) -> Result<usize, usize> {
    let (mut passed, mut keys) = (0, keys);
    for &stride in &[64, 8, 1] {
        if stride == 1 {
            near(passed);
        }
        while stride < LIMIT
            && let Some(key) = keys.get(passed + stride - 1)
        {
            match order(key) {
                Ordering::Less => passed += stride,
                Ordering::Equal => return Ok(passed + stride - 1),
                Ordering::Greater => {
                    keys = &keys[..passed + stride - 1];
                    break;
                }
            }
        }
    }
    Err(passed)
}

#[cfg(test)]
mod tests {
    use alloc::string::String;
    use core::num::NonZeroU64;
    use core::time::Duration;

    use super::is_costly;

    #[test]
    fn keys_that_follow_a_pointer_are_told_from_those_that_do_not() {
        assert!(is_costly::<String>() && is_costly::<[u64; 4]>());
        assert!(is_costly::<&str>() && is_costly::<(u32, &[u32])>());
        assert!(!is_costly::<(u32, u64)>() && !is_costly::<(char, u64)>());
        assert!(!is_costly::<NonZeroU64>() && !is_costly::<Duration>());
    }
}
