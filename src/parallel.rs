//! [`ParIter`]: rayon's traits for whatever can be divided at an index.

use rayon::iter::plumbing::{Consumer, Producer, ProducerCallback, UnindexedConsumer, bridge};
use rayon::iter::{IndexedParallelIterator, ParallelIterator};

/// An iterator or a collection that splits without copying its items.
pub(crate) trait Divide:
    IntoIterator<Item: Send, IntoIter: DoubleEndedIterator + ExactSizeIterator> + Send + Sized
{
    fn length(&self) -> usize;

    /// The first `index` items, and the rest.
    fn divide(self, index: usize) -> (Self, Self);
}

/// An indexed parallel iterator over a map, a set, a sequence, or a range in one of them.
///
/// It splits by rank and copies nothing. `I` is the sequential iterator or the collection that it
/// divides.
///
/// ```
/// use rayon::prelude::*;
///
/// let mut squares: regrow::ScapegoatMap<u64, u64> = (0..1000u64).into_par_iter().map(|n| (n, n)).collect();
/// squares.par_iter_mut().for_each(|(key, value)| *value *= key);
/// assert_eq!(squares.values().into_par_iter().position_first(|&square| square == 49), Some(7));
/// assert_eq!(squares.range(..4).into_par_iter().map(|(_, square)| square).sum::<u64>(), 14);
/// ```
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct ParIter<I>(pub(crate) I);

impl<I: Divide> ParallelIterator for ParIter<I> {
    type Item = I::Item;

    fn drive_unindexed<C: UnindexedConsumer<I::Item>>(self, consumer: C) -> C::Result {
        bridge(self, consumer)
    }

    fn opt_len(&self) -> Option<usize> {
        Some(self.0.length())
    }
}

impl<I: Divide> IndexedParallelIterator for ParIter<I> {
    fn len(&self) -> usize {
        self.0.length()
    }

    fn drive<C: Consumer<I::Item>>(self, consumer: C) -> C::Result {
        bridge(self, consumer)
    }

    fn with_producer<C: ProducerCallback<I::Item>>(self, callback: C) -> C::Output {
        callback.callback(Part(self.0))
    }
}

struct Part<I>(I);

impl<I: Divide> Producer for Part<I> {
    type Item = I::Item;
    type IntoIter = I::IntoIter;

    fn into_iter(self) -> I::IntoIter {
        self.0.into_iter()
    }

    fn split_at(self, index: usize) -> (Self, Self) {
        let (front, back) = self.0.divide(index);
        (Self(front), Self(back))
    }
}

/// Lets `$source` be iterated in parallel, by dividing the `$divided` that `$convert` makes of it.
macro_rules! into_parallel {
    (impl[$($generics:tt)*] $source:ty => $divided:ty, $convert:expr) => {
        impl<$($generics)*> rayon::iter::IntoParallelIterator for $source {
            type Item = <$divided as IntoIterator>::Item;
            type Iter = $crate::ParIter<$divided>;

            fn into_par_iter(self) -> Self::Iter {
                $crate::ParIter($convert(self))
            }
        }
    };
}
pub(crate) use into_parallel;

/// Implements [`Divide`] and `IntoParallelIterator` for a struct by dividing its one field.
macro_rules! divide_field {
    (impl[$($generics:tt)*] $name:ty, $field:tt) => {
        impl<$($generics)*> $crate::parallel::Divide for $name {
            fn length(&self) -> usize {
                self.len()
            }

            fn divide(self, index: usize) -> (Self, Self) {
                let (front, back) = self.$field.divide(index);
                (Self { $field: front }, Self { $field: back })
            }
        }

        $crate::parallel::into_parallel!(impl[$($generics)*] $name => Self, core::convert::identity);
    };
}
pub(crate) use divide_field;
