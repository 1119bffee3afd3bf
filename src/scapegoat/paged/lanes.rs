//! Comparing all of a node's slots at once, without a branch.
//!
//! Every x86-64 processor has SSE2, so nothing is detected at run time. The compiler's own vector
//! code for the portable versions takes three times the instructions there.

use super::node::SLOTS;

#[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
pub(super) use portable::{count_up_to, low_halves_equal};
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
pub(super) use sse2::{count_up_to, low_halves_equal};

#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
mod portable {
    use super::SLOTS;

    /// How many of `counts` are at most `limit`. They ascend, and all are below 2¹⁵.
    #[inline(always)]
    pub(crate) fn count_up_to(counts: &[u16; SLOTS], limit: u16) -> usize {
        let reached = counts.iter().map(|&count| u16::from(count <= limit));
        reached.sum::<u16>().into()
    }

    /// A bit for each of `words` whose low half is `wanted`.
    #[inline(always)]
    pub(crate) fn low_halves_equal(words: &[u64; SLOTS], wanted: u32) -> u32 {
        let bit = |(slot, &word): (usize, &u64)| u32::from(word as u32 == wanted) << slot;
        words.iter().enumerate().map(bit).sum()
    }
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod sse2 {
    use core::arch::x86_64::{
        __m128, __m128i, _mm_castps_si128, _mm_cmpeq_epi32, _mm_cmpgt_epi16, _mm_movemask_epi8,
        _mm_packs_epi16, _mm_packs_epi32, _mm_set1_epi16, _mm_set1_epi32, _mm_shuffle_ps,
    };
    use core::mem::transmute;

    use super::SLOTS;

    /// A bit for each of 32 lanes of 16 bits, each of which is all ones or all zeros.
    #[inline(always)]
    fn bits(eight: impl Fn(usize) -> __m128i) -> u32 {
        // SAFETY: the target has SSE2.
        let sixteen = |at| unsafe { _mm_movemask_epi8(_mm_packs_epi16(eight(at), eight(at + 1))) };
        sixteen(0) as u32 | (sixteen(2) as u32) << 16
    }

    #[inline(always)]
    pub(crate) fn count_up_to(counts: &[u16; SLOTS], limit: u16) -> usize {
        // SAFETY: the target has SSE2, and any bits are a vector.
        let above = unsafe {
            let counts: [__m128i; 4] = transmute(*counts);
            bits(|at| _mm_cmpgt_epi16(counts[at], _mm_set1_epi16(limit as i16)))
        };
        above.trailing_zeros() as usize
    }

    #[inline(always)]
    pub(crate) fn low_halves_equal(words: &[u64; SLOTS], wanted: u32) -> u32 {
        // SAFETY: as above.
        unsafe {
            let pairs: [__m128; 16] = transmute(*words);
            let four = |at: usize| {
                let halves = _mm_shuffle_ps::<0b10_00_10_00>(pairs[at], pairs[at + 1]);
                _mm_cmpeq_epi32(_mm_castps_si128(halves), _mm_set1_epi32(wanted as i32))
            };
            bits(|at| _mm_packs_epi32(four(4 * at), four(4 * at + 2)))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_versions_find_every_slot() {
        let counts = core::array::from_fn(|slot| 1024 * slot as u16);
        let words = core::array::from_fn(|slot| 7 << 32 | (slot as u64 % 16) << 28);
        for slot in 0..SLOTS {
            for limit in [counts[slot], counts[slot] + 1023] {
                let both = [count_up_to, portable::count_up_to];
                assert_eq!(both.map(|count| count(&counts, limit)), [slot + 1; 2]);
            }
            let both = [low_halves_equal, portable::low_halves_equal];
            let found = both.map(|equal| equal(&words, words[slot] as u32));
            assert_eq!(found, [0x1_0001 << (slot % 16); 2]);
        }
    }
}
