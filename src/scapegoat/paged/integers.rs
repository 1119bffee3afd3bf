//! Subtracting from a sum, if its type is a primitive integer.
//!
//! [`Sum`](crate::scapegoat::Sum) asks only for addition, and only with integers is subtraction exact. Stable
//! Rust cannot specialize by type, so the type is looked up. In an optimized build that costs nothing.
//! `Any` would need no `unsafe`, but would make every generic user of `Sum` add a `'static` bound.

use core::mem::transmute_copy;

/// `total - removed + added`, if `N` is an integer and no step overflows. On an overflow the sum is
/// recomputed, and so panics or wraps as addition does.
#[inline(always)]
pub(crate) fn exchange_in_sum<N>(total: &N, removed: &N, added: &N) -> Option<N> {
    macro_rules! try_as {
        ($($integer:ty),+) => {$(
            if const { size_of::<N>() == size_of::<$integer>() }
                && typeid::of::<N>() == typeid::of::<$integer>()
            {
                // SAFETY: `N` is this type. It has no lifetime that its id could have left out.
                unsafe {
                    let read = transmute_copy::<N, $integer>;
                    let result = read(total).checked_sub(read(removed))?.checked_add(read(added))?;
                    return Some(transmute_copy(&result));
                }
            }
        )+};
    }
    try_as!(
        u64, usize, i64, isize, u32, i32, u128, i128, u16, i16, u8, i8
    );
    None
}
