//! Comparing every slot of a node with one integer at once.

use core::ops::{BitXor, Range};

use crate::scapegoat::paged::SLOTS;

/// Whether this processor has what the vector searches need.
#[inline]
pub(super) fn has_vectors() -> bool {
    #[cfg(all(target_arch = "x86_64", feature = "std", not(miri)))]
    return std::is_x86_feature_detected!("avx2")
        && std::is_x86_feature_detected!("bmi2")
        && std::is_x86_feature_detected!("bmi1");
    #[cfg(not(all(target_arch = "x86_64", feature = "std", not(miri))))]
    false
}

/// A signed integer. Unsigned keys are compared as these too, with their top bit flipped.
pub(super) trait Lane: Copy + Ord + Default + BitXor<Output = Self> {
    const MIN: Self;

    /// A bit for each of `lanes` that is greater than `probe` once it is XORed with `flip`.
    ///
    /// # Safety
    /// [`has_vectors`] holds.
    unsafe fn greater(lanes: &[Self; SLOTS], flip: Self, probe: Self) -> u32;
}

/// How many of the sorted lanes in `slots`, the first apart, are not among the `greater`.
#[inline(always)]
pub(super) fn count_passing(greater: u32, slots: Range<usize>) -> usize {
    ((u64::from(greater) | 1 << slots.end) >> 1 >> slots.start).trailing_zeros() as usize
}

macro_rules! lane {
    ($integer:ty, $splat:ident, $compare:ident, |$vector:ident| $gather:expr) => {
        impl Lane for $integer {
            const MIN: Self = Self::MIN;

            #[cfg(target_arch = "x86_64")]
            #[inline]
            #[target_feature(enable = "avx2")]
            unsafe fn greater(lanes: &[Self; SLOTS], flip: Self, probe: Self) -> u32 {
                use core::arch::x86_64::*;
                let $vector = |index: usize| {
                    let lanes = &lanes[index * 32 / size_of::<Self>()..][..32 / size_of::<Self>()];
                    // SAFETY: those lanes fill a vector.
                    let loaded = unsafe { _mm256_loadu_si256(lanes.as_ptr().cast()) };
                    $compare(_mm256_xor_si256(loaded, $splat(flip)), $splat(probe))
                };
                $gather
            }

            #[cfg(not(target_arch = "x86_64"))]
            unsafe fn greater(lanes: &[Self; SLOTS], flip: Self, probe: Self) -> u32 {
                greater_one_by_one(lanes, flip, probe)
            }
        }
    };
}

// Each gathers one bit of every comparison. Packing works within each half of a vector, so a
// permutation puts the lanes back in order.
lane!(i16, _mm256_set1_epi16, _mm256_cmpgt_epi16, |vector| {
    let bytes = _mm256_packs_epi16(vector(0), vector(1));
    _mm256_movemask_epi8(_mm256_permute4x64_epi64::<0b11_01_10_00>(bytes)) as u32
});
lane!(i32, _mm256_set1_epi32, _mm256_cmpgt_epi32, |vector| {
    let bits =
        |index| (_mm256_movemask_ps(_mm256_castsi256_ps(vector(index))) as u32) << (8 * index);
    (bits(0) | bits(1)) | (bits(2) | bits(3))
});
lane!(i64, _mm256_set1_epi64x, _mm256_cmpgt_epi64, |vector| {
    let bits =
        |index| (_mm256_movemask_pd(_mm256_castsi256_pd(vector(index))) as u32) << (4 * index);
    (bits(0) | bits(1) | (bits(2) | bits(3))) | (bits(4) | bits(5) | (bits(6) | bits(7)))
});

/// What [`Lane::greater`] computes.
#[cfg(any(test, not(target_arch = "x86_64")))]
fn greater_one_by_one<L: Lane>(lanes: &[L; SLOTS], flip: L, probe: L) -> u32 {
    (0..SLOTS)
        .map(|slot| u32::from(lanes[slot] ^ flip > probe) << slot)
        .sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agrees<L: Lane>(lane: impl Fn(u64) -> L) {
        let mut random = fastrand::Rng::with_seed(1);
        let mut draw = || lane([0, u64::MAX, 1 << 63, random.u64(..)][random.usize(..4)]);
        for flip in [L::default(), L::MIN].repeat(500) {
            let (lanes, probe) = ([(); SLOTS].map(|()| draw()), draw());
            // SAFETY: the test has checked the processor.
            assert_eq!(
                unsafe { L::greater(&lanes, flip, probe) },
                greater_one_by_one(&lanes, flip, probe)
            );
        }
    }

    #[test]
    fn vectors_agree_with_plain_comparisons() {
        if has_vectors() {
            agrees(|bits| (bits >> 48) as i16);
            agrees(|bits| (bits >> 32) as i32);
            agrees(|bits| bits as i64);
        }
    }
}
