//! What a game tree needs of its values.

use core::fmt::{Debug, Display};
use core::hash::Hash;

use super::ChanceError;
#[cfg(feature = "rational")]
use super::Rational;

/// The type of a [`GameTree`](super::GameTree)'s values: `i32`, or `Rational` with the feature
/// `rational`. Only a tree of rationals can have chance nodes. The trait is sealed.
pub trait Value: Clone + Ord + Hash + Default + Debug + Display + From<i32> + Arithmetic {}

impl Value for i32 {}

/// The private part of [`Value`].
pub trait Arithmetic: Sized {
    /// Whether [`mean`](Self::mean) works.
    const HAS_MEANS: bool;

    /// -1, 0 or 1.
    fn sign(&self) -> i32;

    fn as_i32(&self) -> Option<i32>;

    fn is_unbounded(&self) -> bool;

    /// Whether it displays as digits, with or without a point.
    fn is_decimal(&self) -> bool;

    /// Gives back a number that this type cannot hold.
    #[cfg(feature = "rational")]
    fn from_rational(number: Rational) -> Result<Self, Rational>;

    /// The weighted mean of a chance node's outcomes: each a probability, if given, and a value.
    fn mean<'a>(
        outcomes: impl Iterator<Item = (Option<&'a Self>, &'a Self)> + Clone,
    ) -> Result<Self, ChanceError>
    where
        Self: 'a;
}

impl Arithmetic for i32 {
    const HAS_MEANS: bool = false;

    #[inline]
    fn sign(&self) -> i32 {
        self.signum()
    }

    #[inline]
    fn as_i32(&self) -> Option<i32> {
        Some(*self)
    }

    #[inline]
    fn is_unbounded(&self) -> bool {
        false
    }

    #[inline]
    fn is_decimal(&self) -> bool {
        true
    }

    #[cfg(feature = "rational")]
    fn from_rational(number: Rational) -> Result<Self, Rational> {
        number.to_i32().ok_or(number)
    }

    fn mean<'a>(
        _: impl Iterator<Item = (Option<&'a Self>, &'a Self)> + Clone,
    ) -> Result<Self, ChanceError> {
        Err(ChanceError::Unsupported)
    }
}
