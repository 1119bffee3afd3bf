//! [`Rational`]: an exact fraction or an infinity.

mod mean;
mod text;

use alloc::boxed::Box;
use core::cmp::Ordering;
use core::ops::Neg;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use super::value::Arithmetic;
use super::{ChanceError, Value};

pub use text::NumberError;

/// An exact fraction, or an infinity of either sign.
///
/// It displays as a decimal if that ends, and otherwise as a fraction. It parses from both, from
/// scientific notation, and from `inf` or `Infinity`. A decimal of up to 18 digits takes no memory
/// beyond the value's own 16 bytes. For arithmetic, convert it to num-rational's `BigRational`.
///
/// ```
/// use regrow::game::Rational;
///
/// assert_eq!("6/8".parse::<Rational>()?.to_string(), "0.75");
/// assert_eq!(Rational::new(14, 6).to_string(), "7/3");
/// assert!("1e-400".parse::<Rational>()? > Rational::from(0));
/// assert!("1e400".parse::<Rational>()? < Rational::INFINITY);
/// # Ok::<(), regrow::game::NumberError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rational(Form);

/// Each number has one form, so the derived equality is right. A wide tag leaves no odd bytes to
/// copy.
#[derive(PartialEq, Eq, Hash)]
#[repr(u32)]
enum Form {
    /// `digits` / 10<sup>`places`</sup>, with the fewest places, for every number that fits.
    Decimal {
        places: u32,
        digits: i64,
    },
    Infinite {
        sign: i32,
    },
    Other(Box<BigRational>),
}

impl Clone for Form {
    /// Unlike the derived one, this is small enough to be inlined.
    #[inline]
    fn clone(&self) -> Self {
        #[cold]
        fn clone_boxed(ratio: &BigRational) -> Box<BigRational> {
            Box::new(ratio.clone())
        }
        match *self {
            Self::Decimal { digits, places } => Self::Decimal { digits, places },
            Self::Infinite { sign } => Self::Infinite { sign },
            Self::Other(ref ratio) => Self::Other(clone_boxed(ratio)),
        }
    }
}

/// The greatest power of ten in an `i64`.
const MAX_PLACES: u32 = 18;

const _: () = assert!(size_of::<Rational>() <= 16);

impl Rational {
    /// Greater than any other value.
    pub const INFINITY: Self = Self(Form::Infinite { sign: 1 });

    /// Less than any other value.
    pub const NEG_INFINITY: Self = Self(Form::Infinite { sign: -1 });

    /// The most bits that the numerator and the denominator may each have, in lowest terms: over
    /// 1,200 digits. It bounds the time that one comparison or sum takes.
    pub const MAX_BITS: u64 = 4096;

    /// The fraction `numerator / denominator`.
    ///
    /// # Panics
    ///
    /// If the denominator is zero.
    #[must_use]
    pub fn new(numerator: i64, denominator: i64) -> Self {
        Self::of_ratio(BigRational::new(numerator.into(), denominator.into()))
    }

    /// The value, if it is a whole number that fits.
    #[inline]
    #[must_use]
    pub fn to_i32(&self) -> Option<i32> {
        match self.0 {
            Form::Decimal { digits, places: 0 } => digits.try_into().ok(),
            _ => None,
        }
    }

    /// The nearest `f64`, which is infinite or zero for a number beyond its range.
    #[must_use]
    pub fn to_f64(&self) -> f64 {
        let finite = self.to_big_rational().and_then(|ratio| ratio.to_f64());
        finite.unwrap_or(f64::INFINITY * f64::from(self.sign()))
    }

    /// The same number, unless it is an infinity.
    #[must_use]
    pub fn to_big_rational(&self) -> Option<BigRational> {
        match self.0 {
            Form::Decimal { digits, places: 0 } => Some(BigInt::from(digits).into()),
            Form::Decimal { digits, places } => {
                Some(BigRational::new(digits.into(), power_of_ten(places).into()))
            }
            Form::Infinite { .. } => None,
            Form::Other(ref ratio) => Some((**ratio).clone()),
        }
    }

    /// `digits` / 10<sup>`places`</sup>, if that fits the decimal form.
    #[inline]
    fn of_decimal(mut digits: i128, mut places: u32) -> Option<Self> {
        while places > 0 && digits % 10 == 0 {
            (digits, places) = (digits / 10, places - 1);
        }
        let digits = i64::try_from(digits)
            .ok()
            .filter(|_| places <= MAX_PLACES)?;
        Some(Self(Form::Decimal { digits, places }))
    }

    /// `ratio` is in lowest terms.
    fn of_ratio(ratio: BigRational) -> Self {
        let as_decimal = || {
            let (numerator, denominator) = (ratio.numer().to_i64()?, ratio.denom().to_i64()?);
            let places =
                (0..=MAX_PLACES).find(|&places| power_of_ten(places) % denominator == 0)?;
            let factor = power_of_ten(places) / denominator;
            Self::of_decimal(i128::from(numerator) * i128::from(factor), places)
        };
        as_decimal().unwrap_or_else(|| Self(Form::Other(Box::new(ratio))))
    }

    fn compare_unlike(&self, other: &Self) -> Ordering {
        let scaled = |digits: i64, places| i128::from(digits) * i128::from(power_of_ten(places));
        let infinity = |number: &Self| i32::from(number.is_unbounded()) * number.sign();
        match (&self.0, &other.0) {
            (
                &Form::Decimal { digits, places },
                &Form::Decimal {
                    digits: other_digits,
                    places: other_places,
                },
            ) => scaled(digits, other_places).cmp(&scaled(other_digits, places)),
            _ => match (self.to_big_rational(), other.to_big_rational()) {
                (Some(left), Some(right)) => {
                    (left.numer() * right.denom()).cmp(&(right.numer() * left.denom()))
                }
                _ => infinity(self).cmp(&infinity(other)),
            },
        }
    }
}

#[inline]
fn power_of_ten(places: u32) -> i64 {
    10_i64.pow(places)
}

fn is_within_limit(ratio: &BigRational) -> bool {
    ratio.numer().bits().max(ratio.denom().bits()) <= Rational::MAX_BITS
}

impl Default for Rational {
    /// Zero.
    #[inline]
    fn default() -> Self {
        0.into()
    }
}

impl From<i32> for Rational {
    #[inline]
    fn from(whole: i32) -> Self {
        let (digits, places) = (whole.into(), 0);
        Self(Form::Decimal { digits, places })
    }
}

impl TryFrom<BigRational> for Rational {
    type Error = NumberError;

    /// Fails for a number of over [`MAX_BITS`](Self::MAX_BITS).
    fn try_from(ratio: BigRational) -> Result<Self, NumberError> {
        let ratio = Some(ratio.reduced()).filter(is_within_limit);
        ratio.map(Self::of_ratio).ok_or(NumberError::TooManyDigits)
    }
}

impl Neg for Rational {
    type Output = Self;

    fn neg(self) -> Self {
        match self.to_big_rational() {
            Some(ratio) => Self::of_ratio(-ratio),
            None if self.sign() > 0 => Self::NEG_INFINITY,
            None => Self::INFINITY,
        }
    }
}

impl Ord for Rational {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (&self.0, &other.0) {
            (
                Form::Decimal { digits, places },
                Form::Decimal {
                    digits: other_digits,
                    places: other_places,
                },
            ) if places == other_places => digits.cmp(other_digits),
            _ => self.compare_unlike(other),
        }
    }
}

impl PartialOrd for Rational {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Value for Rational {}

impl Arithmetic for Rational {
    const HAS_MEANS: bool = true;

    #[inline]
    fn sign(&self) -> i32 {
        match &self.0 {
            Form::Decimal { digits, .. } => digits.signum() as i32,
            Form::Infinite { sign } => *sign,
            Form::Other(ratio) if ratio.is_negative() => -1,
            Form::Other(_) => 1,
        }
    }

    #[inline]
    fn as_i32(&self) -> Option<i32> {
        self.to_i32()
    }

    #[inline]
    fn is_unbounded(&self) -> bool {
        matches!(self.0, Form::Infinite { .. })
    }

    #[inline]
    fn is_decimal(&self) -> bool {
        match &self.0 {
            Form::Decimal { .. } => true,
            Form::Infinite { .. } => false,
            Form::Other(ratio) => text::decimal_places(ratio).is_some(),
        }
    }

    #[inline]
    fn from_rational(number: Rational) -> Result<Self, Rational> {
        Ok(number)
    }

    fn mean<'a>(
        outcomes: impl Iterator<Item = (Option<&'a Self>, &'a Self)> + Clone,
    ) -> Result<Self, ChanceError> {
        mean::weighted_mean(outcomes)
    }
}
