//! Alpha, and the height that it allows a tree of a given size. Integers only.

use alloc::vec::Vec;

/// How lopsided a [`ScapegoatTree`](crate::ScapegoatTree) may grow: a fraction between ½ and 1.
///
/// A tree of n values is never more than log(n) to the base 1/alpha, plus 2, nodes high. A lower
/// alpha gives faster searches and more rebuilds. The default is ⅔.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Alpha {
    numerator: u32,
    denominator: u32,
}

impl Alpha {
    /// The fraction `numerator / denominator`, if it is above ½ and at most 0.999.
    ///
    /// ```
    /// use regrow::scapegoat::Alpha;
    ///
    /// assert_eq!(Alpha::new(4, 6), Some(Alpha::default()));
    /// assert_eq!(Alpha::new(1, 2), None);
    /// assert_eq!(Alpha::new(1, 1), None);
    /// ```
    #[must_use]
    pub const fn new(numerator: u32, denominator: u32) -> Option<Self> {
        let (top, bottom) = (numerator as u64, denominator as u64);
        // The upper limit keeps every height within 16 bits.
        if 2 * top <= bottom || 1000 * top > 999 * bottom {
            return None;
        }
        let (mut divisor, mut rest) = (denominator, numerator);
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        Some(Self {
            numerator: numerator / divisor,
            denominator: denominator / divisor,
        })
    }

    /// The numerator and denominator, in lowest terms.
    #[must_use]
    pub const fn fraction(self) -> (u32, u32) {
        (self.numerator, self.denominator)
    }
}

impl Default for Alpha {
    fn default() -> Self {
        Self {
            numerator: 2,
            denominator: 3,
        }
    }
}

/// The heights that any size is allowed, up to this one.
const FREE_HEIGHT: usize = 2;
/// Sizes in the table are fixed-point numbers with this many bits after the point.
const POINT: u32 = 32;

/// The balance test.
#[derive(Clone)]
pub(crate) struct HeightLimit {
    pub(crate) alpha: Alpha,
    /// Entry i is (1/alpha)^(i + 1), rounded up: the least size for i + 1 levels over the free ones.
    least_sizes: Vec<u64>,
}

impl HeightLimit {
    pub(crate) fn new(alpha: Alpha) -> Self {
        let least_sizes = Vec::new();
        Self { alpha, least_sizes }
    }

    /// Whether `height` is more than log(size) to the base 1/alpha, plus 2.
    #[inline]
    pub(crate) fn exceeded(&mut self, height: usize, size: usize) -> bool {
        let Some(index) = height.checked_sub(FREE_HEIGHT + 1) else {
            return false;
        };
        if index >= self.least_sizes.len() {
            self.extend_to(index);
        }
        (size as u64) << POINT < self.least_sizes[index]
    }

    #[cold]
    fn extend_to(&mut self, index: usize) {
        while self.least_sizes.len() <= index {
            let last = self.least_sizes.last().copied().unwrap_or(1 << POINT);
            let scaled = u128::from(last) * u128::from(self.alpha.denominator);
            let next = scaled.div_ceil(self.alpha.numerator.into());
            self.least_sizes.push(next.try_into().unwrap_or(u64::MAX));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_the_logarithm_plus_two() {
        for (numerator, denominator) in [(2, 3), (51, 100), (3, 4), (999, 1000)] {
            let mut limit = HeightLimit::new(Alpha::new(numerator, denominator).unwrap());
            let base = f64::from(denominator) / f64::from(numerator);
            for size in (1..3000).chain([1 << 20, u32::MAX as usize - 1]) {
                let allowed = (size as f64).log(base) as usize + 2;
                // The table rounds towards strictness, by less than a millionth.
                let granted = (size as f64 * 0.999_999).log(base) as usize + 2;
                assert!(!limit.exceeded(granted, size), "{base} {size}");
                assert!(limit.exceeded(allowed + 1, size), "{base} {size}");
                assert!(allowed < u16::MAX.into());
            }
        }
    }

    #[test]
    fn alpha_must_lie_between_a_half_and_one() {
        for (numerator, denominator) in [(0, 0), (1, 0), (0, 1), (5, 10), (1000, 1001), (3, 2)] {
            assert_eq!(Alpha::new(numerator, denominator), None);
        }
        assert_eq!(Alpha::new(75, 100).unwrap().fraction(), (3, 4));
    }
}
