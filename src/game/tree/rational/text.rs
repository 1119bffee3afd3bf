//! Rationals as text, in both directions, without rounding.

use alloc::format;
use alloc::string::ToString;
use core::fmt::{self, Debug, Display};
use core::str::FromStr;

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::{Form, MAX_PLACES, Rational, is_within_limit};
use crate::game::tree::value::Arithmetic;

/// Why a text or a `BigRational` is not a [`Rational`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NumberError {
    /// It is not a decimal, a fraction or an infinity.
    Malformed,
    /// It is NaN, which is neither greater nor less than anything.
    NotANumber,
    /// It is a fraction whose denominator is zero.
    ZeroDenominator,
    /// Its numerator or its denominator has over [`Rational::MAX_BITS`] bits.
    TooManyDigits,
}

impl Display for NumberError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Malformed => "a number is written as 3, -0.5, 1e-3, 7/3 or inf",
            Self::NotANumber => "NaN cannot be compared, so it is no value",
            Self::ZeroDenominator => "a denominator cannot be zero",
            Self::TooManyDigits => {
                "the exponent or the number of digits is too large: the limit is about 1,200"
            }
        })
    }
}

impl core::error::Error for NumberError {}

impl Rational {
    /// The length of the longest text that is parsed. Every value displays as a shorter one.
    pub const MAX_TEXT_BYTES: usize = 2 * Self::MAX_BITS as usize;
}

impl FromStr for Rational {
    type Err = NumberError;

    fn from_str(text: &str) -> Result<Self, NumberError> {
        if text.len() > Self::MAX_TEXT_BYTES {
            return Err(NumberError::TooManyDigits);
        }
        let Some((numerator, denominator)) = text.split_once('/') else {
            return parse_term(text);
        };
        let finite = |term| {
            parse_term(term)?
                .to_big_rational()
                .ok_or(NumberError::Malformed)
        };
        match (finite(numerator)?, finite(denominator)?) {
            (_, denominator) if denominator.is_zero() => Err(NumberError::ZeroDenominator),
            (numerator, denominator) => within_limit(numerator / denominator),
        }
    }
}

fn within_limit(ratio: BigRational) -> Result<Rational, NumberError> {
    let ratio = Some(ratio).filter(is_within_limit);
    ratio
        .map(Rational::of_ratio)
        .ok_or(NumberError::TooManyDigits)
}

/// Takes off a sign, and gives it as 1 or -1. Typeset text has a minus sign of its own.
fn split_sign(text: &str) -> (i32, &str) {
    match text.strip_prefix(['-', '\u{2212}']) {
        Some(rest) => (-1, rest),
        None => (1, text.strip_prefix('+').unwrap_or(text)),
    }
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Parses a decimal, with or without an exponent, or an infinity.
fn parse_term(text: &str) -> Result<Rational, NumberError> {
    let (sign, text) = split_sign(text.trim());
    let is = |word| text.eq_ignore_ascii_case(word);
    if is("inf") || is("infinity") || is("∞") {
        return Ok(Rational(Form::Infinite { sign }));
    }
    if is("nan") {
        return Err(NumberError::NotANumber);
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, part) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let (exponent_sign, exponent) = split_sign(exponent);
    let is_complete = whole.len() + part.len() > 0 && !exponent.is_empty();
    if !is_complete || ![whole, part, exponent].into_iter().all(is_digits) {
        return Err(NumberError::Malformed);
    }
    // No digits within the limit on length could bring a greater exponent back within range.
    let is_sane = |exponent: &i32| *exponent as usize <= 2 * Rational::MAX_TEXT_BYTES;
    let exponent = exponent.parse().ok().filter(is_sane);
    let exponent = exponent.ok_or(NumberError::TooManyDigits)? * exponent_sign;
    let part = part.trim_end_matches('0');
    let places = part.len() as i32 - exponent;
    let digits = || whole.bytes().chain(part.bytes()).map(|digit| digit - b'0');

    let small = digits().try_fold(0_i64, |sum, digit| {
        sum.checked_mul(10)?.checked_add(digit.into())
    });
    if let (Some(small), Ok(places @ ..=MAX_PLACES)) = (small, u32::try_from(places))
        && let Some(number) = Rational::of_decimal((small * i64::from(sign)).into(), places)
    {
        return Ok(number);
    }
    let big = digits().fold(BigInt::ZERO, |sum, digit| sum * 10_u8 + digit) * sign;
    let scale = BigInt::from(10).pow(places.unsigned_abs());
    within_limit(if places > 0 {
        BigRational::new(big, scale)
    } else {
        (big * scale).into()
    })
}

/// How many digits follow the point, if the decimal ends: if the denominator has no factors but
/// 2 and 5.
pub(super) fn decimal_places(ratio: &BigRational) -> Option<u32> {
    let twos = ratio.denom().trailing_zeros()?;
    let (mut rest, mut fives) = (ratio.denom().magnitude() >> twos, 0);
    while (&rest % 5_u8).is_zero() {
        (rest, fives) = (rest / 5_u8, fives + 1);
    }
    rest.is_one().then(|| fives.max(twos as u32))
}

/// A decimal if that ends, else a fraction in lowest terms, `inf` or `-inf`.
impl Display for Rational {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let with_point = |digits: &dyn ToString, places: usize| {
            let mut text = format!("{:0>1$}", digits.to_string(), places + 1);
            if places > 0 {
                text.insert(text.len() - places, '.');
            }
            text
        };
        let magnitude = match &self.0 {
            Form::Decimal { digits, places: 0 } => return Display::fmt(digits, f),
            Form::Decimal { digits, places } => {
                with_point(&digits.unsigned_abs(), *places as usize)
            }
            Form::Infinite { .. } => "inf".into(),
            Form::Other(ratio) => {
                let (numerator, denominator) =
                    (ratio.numer().magnitude(), ratio.denom().magnitude());
                match decimal_places(ratio) {
                    Some(places) => {
                        let digits = numerator * BigUint::from(10_u8).pow(places) / denominator;
                        with_point(&digits, places as usize)
                    }
                    None => format!("{numerator}/{denominator}"),
                }
            }
        };
        f.pad_integral(self.sign() >= 0, "", &magnitude)
    }
}

impl Debug for Rational {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
