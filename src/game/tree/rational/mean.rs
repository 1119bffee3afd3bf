//! The value of a chance node, and the checks on its probabilities.

use alloc::string::ToString;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::{Form, Rational, is_within_limit, power_of_ten};
use crate::game::ChanceError;
use crate::game::tree::value::Arithmetic;

/// The mean of values, each with its probability. They are equally likely if none has one.
pub(super) fn weighted_mean<'a>(
    outcomes: impl Iterator<Item = (Option<&'a Rational>, &'a Rational)> + Clone,
) -> Result<Rational, ChanceError> {
    let count = outcomes.clone().count();
    let given = outcomes.clone().filter_map(|(probability, _)| probability);
    let is_weighted = given.clone().next().is_some();
    if is_weighted {
        check_probabilities(given, count)?;
    }
    // What cannot happen does not count, even if it is worth an infinity.
    let possible = outcomes.filter(|(probability, _)| probability.is_none_or(|p| p.sign() > 0));
    let mut infinities = possible.clone().filter(|(_, value)| value.is_unbounded());
    if let Some((_, first)) = infinities.next() {
        return match infinities.find(|(_, other)| *other != first) {
            Some(_) => Err(ChanceError::BothInfinities),
            None => Ok(first.clone()),
        };
    }
    let terms = possible.map(|(probability, value)| {
        let (numerator, denominator) = parts(value);
        match probability.map(parts) {
            Some((share, whole)) => (numerator * share, denominator * whole),
            None => (numerator, denominator),
        }
    });
    sum(terms, if is_weighted { 1 } else { count })
}

fn check_probabilities<'a>(
    given: impl Iterator<Item = &'a Rational> + Clone,
    count: usize,
) -> Result<(), ChanceError> {
    let total = match given.clone().find(|probability| probability.is_unbounded()) {
        Some(infinity) => infinity.clone(),
        None => sum(given.clone().map(parts), 1)?,
    };
    let missing = count - given.clone().count();
    if given.clone().any(|probability| probability.sign() < 0) {
        let sum = total.to_string();
        Err(ChanceError::NegativeProbability { sum })
    } else if missing > 0 {
        let sum = total.to_string();
        Err(ChanceError::MissingProbability { missing, sum })
    } else if total == 1.into() {
        Ok(())
    } else {
        let is_near = (Rational::new(19, 20)..Rational::new(21, 20)).contains(&total);
        let is_uniform = count > 1 && given.clone().min() == given.max();
        Err(ChanceError::WrongSum {
            sum: total.to_string(),
            rounded_share: (is_near && is_uniform).then_some(count),
        })
    }
}

/// The numerator and the denominator of a finite number, not always in lowest terms.
fn parts(number: &Rational) -> (BigInt, BigInt) {
    match &number.0 {
        Form::Decimal { digits, places } => ((*digits).into(), power_of_ten(*places).into()),
        Form::Other(ratio) => (ratio.numer().clone(), ratio.denom().clone()),
        Form::Infinite { .. } => unreachable!("infinities are dealt with first"),
    }
}

/// The sum of some fractions, divided by `divisor`.
///
/// Reducing a fraction costs far more than adding one, so it is put off while the sum is small.
fn sum(
    terms: impl Iterator<Item = (BigInt, BigInt)>,
    divisor: usize,
) -> Result<Rational, ChanceError> {
    let reduce = |numerator, denominator| {
        let ratio = Some(BigRational::new(numerator, denominator)).filter(is_within_limit);
        ratio.ok_or(ChanceError::TooManyDigits)
    };
    let (mut top, mut bottom) = (BigInt::zero(), BigInt::one());
    for (numerator, denominator) in terms {
        if denominator == bottom {
            top += numerator;
        } else {
            top = top * &denominator + numerator * &bottom;
            bottom *= denominator;
            if bottom.bits() > Rational::MAX_BITS {
                (top, bottom) = reduce(top, bottom)?.into_raw();
            }
        }
    }
    reduce(top, bottom * divisor).map(Rational::of_ratio)
}
