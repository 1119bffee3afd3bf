//! The two things that the map asks of the processor directly: prefetches and short moves.
//!
//! Without the `std` feature there are no prefetches, and every move is a `memmove`.

#![allow(unsafe_code, reason = "a stand-in for `ptr::copy`")]

use core::ptr::NonNull;

/// Starts loading the cache lines of `count` items from `first`, which need not all exist.
#[inline(always)]
#[cfg_attr(not(feature = "std"), expect(unused_variables))]
pub(super) fn prefetch<T>(first: *const T, count: usize) {
    const LINE: usize = 64;
    const MOST_LINES: usize = 24;

    let bytes = (count * size_of::<T>()).min(MOST_LINES * LINE);
    // The crate takes an offset from a slice, and lets it run past the end.
    let origin: &[u8] = &[];
    let offset = first.addr().wrapping_sub(origin.as_ptr().addr());
    for line in 0..bytes.div_ceil(LINE) {
        #[cfg(feature = "std")]
        prefetch_index::prefetch_index(origin, offset.wrapping_add(line * LINE));
    }
}

/// `ptr::copy` for a few items, when their number is unpredictable.
///
/// `memmove` branches on the length, and that mispredicted branch is a sixth of an insert. Masked
/// loads and stores need none.
///
/// # Safety
///
/// As for `ptr::copy`.
#[inline(always)]
pub(super) unsafe fn shift<T>(from: NonNull<T>, to: NonNull<T>, count: usize) {
    // Processors from before VBMI2 lower their clock to run 512-bit instructions.
    #[cfg(all(feature = "std", target_arch = "x86_64", target_feature = "sse2"))]
    if let words @ ..64 = count * size_of::<T>() / 4
        && matches!(size_of::<T>(), 4 | 8)
        && std::is_x86_feature_detected!("avx512vbmi2")
    {
        // SAFETY: VBMI2 implies the AVX-512 F and BW instructions used here. The mask has one bit
        // for each four bytes to move, and a lane whose bit is clear is neither read nor written.
        // All loads come before all stores, so the two places may overlap. This is assembly since
        // the intrinsics would turn an item's padding, which is uninitialised, into integers.
        unsafe {
            core::arch::asm!(
                "kmovq k1, {mask}",
                "kshiftrq k2, k1, 16",
                "kshiftrq k3, k1, 32",
                "kshiftrq k4, k1, 48",
                "vmovdqu32 zmm16 {{k1}}{{z}}, [{from}]",
                "vmovdqu32 zmm17 {{k2}}{{z}}, [{from} + 64]",
                "vmovdqu32 zmm18 {{k3}}{{z}}, [{from} + 128]",
                "vmovdqu32 zmm19 {{k4}}{{z}}, [{from} + 192]",
                "vmovdqu32 [{to}] {{k1}}, zmm16",
                "vmovdqu32 [{to} + 64] {{k2}}, zmm17",
                "vmovdqu32 [{to} + 128] {{k3}}, zmm18",
                "vmovdqu32 [{to} + 192] {{k4}}, zmm19",
                mask = in(reg) (1u64 << words) - 1,
                from = in(reg) from.as_ptr(),
                to = in(reg) to.as_ptr(),
                out("k1") _, out("k2") _, out("k3") _, out("k4") _,
                out("zmm16") _, out("zmm17") _, out("zmm18") _, out("zmm19") _,
                options(nostack, preserves_flags),
            );
        }
        return;
    }
    // SAFETY: the caller's promise.
    unsafe { from.copy_to(to, count) };
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shifts_like_copy_within<T: Copy + PartialEq + core::fmt::Debug>(item: fn(usize) -> T) {
        for count in 0..70 {
            for (from, to) in [(1, 2), (2, 1), (3, 3), (0, 80), (40, 5)] {
                let mut ours: [T; 160] = core::array::from_fn(item);
                let mut theirs = ours;
                theirs.copy_within(from..from + count, to);
                let base = NonNull::from_mut(&mut ours).cast::<T>();
                // SAFETY: `copy_within` has checked the bounds.
                unsafe { shift(base.add(from), base.add(to), count) };
                assert_eq!(ours, theirs, "{count} from {from} to {to}");
            }
        }
    }

    #[test]
    fn a_shift_moves_its_items_and_touches_no_others() {
        shifts_like_copy_within(|n| n as u16);
        shifts_like_copy_within(|n| [n as u8; 4]);
        shifts_like_copy_within(|n| (n as u8, n as u32));
        shifts_like_copy_within(|n| [n as u64; 2]);
    }
}
