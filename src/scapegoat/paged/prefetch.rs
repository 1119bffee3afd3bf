//! Asking for memory before it is needed.

/// Starts to load `N` cache lines from `address` on, which need not be valid.
#[inline(always)]
pub(super) fn lines<const N: usize>(address: *const u8) {
    #[cfg(all(
        target_arch = "x86_64",
        target_feature = "sse",
        not(miri),
        not(unoptimized)
    ))]
    for line in 0..N {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: the target has SSE, and a prefetch never faults.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(address.wrapping_add(64 * line).cast()) };
    }
    let _ = address;
}
