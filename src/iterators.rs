//! The macro that defines the crate's public iterators in terms of its private ones.

/// Implements the iterator traits for a tuple struct around a double-ended iterator of known length,
/// so that it yields `$pick` of each item. `ascending` marks items that come out in order.
macro_rules! forward_iterator {
    (impl[$($generics:tt)*] $name:ty => $item:ty, |$inner:pat_param| $pick:expr $(, $ascending:ident)?) => {
        impl<$($generics)*> Iterator for $name {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                let $inner = self.0.next()?;
                Some($pick)
            }

            #[inline]
            fn nth(&mut self, count: usize) -> Option<$item> {
                let $inner = self.0.nth(count)?;
                Some($pick)
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                self.0.size_hint()
            }

            #[inline]
            fn fold<B, F: FnMut(B, $item) -> B>(self, state: B, mut f: F) -> B {
                self.0.fold(state, |state, $inner| f(state, $pick))
            }

            fn count(self) -> usize {
                self.0.len()
            }

            fn last(mut self) -> Option<$item> {
                $crate::iterators::first_of((self.next_back(), self))
            }

            $($crate::iterators::forward_iterator!($ascending);)?
        }

        impl<$($generics)*> DoubleEndedIterator for $name {
            #[inline]
            fn next_back(&mut self) -> Option<$item> {
                let $inner = self.0.next_back()?;
                Some($pick)
            }

            #[inline]
            fn nth_back(&mut self, count: usize) -> Option<$item> {
                let $inner = self.0.nth_back(count)?;
                Some($pick)
            }

            #[inline]
            fn rfold<B, F: FnMut(B, $item) -> B>(self, state: B, mut f: F) -> B {
                self.0.rfold(state, |state, $inner| f(state, $pick))
            }
        }

        impl<$($generics)*> ExactSizeIterator for $name {}

        impl<$($generics)*> core::iter::FusedIterator for $name {}
    };
    (ascending) => {
        fn min(mut self) -> Option<Self::Item> {
            $crate::iterators::first_of((self.next(), self))
        }

        fn max(self) -> Option<Self::Item> {
            self.last()
        }
    };
}
pub(crate) use forward_iterator;

/// The first of a pair, once the second has been dropped.
///
/// A destructor that panics after a function has built its result would leak that result.
#[inline]
pub(crate) fn first_of<A, B>((first, second): (A, B)) -> A {
    drop(second);
    first
}

/// [`first_of`] for the second.
#[inline]
pub(crate) fn second_of<A, B>((first, second): (A, B)) -> B {
    drop(first);
    second
}
