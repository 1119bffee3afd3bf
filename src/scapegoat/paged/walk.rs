//! The three iterators over a tree's entries: shared, with mutable values, and owning.

use core::iter::FusedIterator;
use core::marker::PhantomData;

use alloc::boxed::Box;

use super::dispose::Remains;
use super::erased::Erased;
use super::gap::Gap;
use super::span::{Span, Stretch};
use super::spot::Spot;
use crate::scapegoat::Side;

/// Entries of a tree that is borrowed for `'a`. A step is amortized O(1); `len` and `nth` O(log n).
pub(crate) struct Walk<'a, K, V>(Span, PhantomData<&'a (K, V)>);

/// A [`Walk`] whose values are mutable.
pub(crate) struct WalkMut<'a, K, V>(Span, PhantomData<&'a mut (K, V)>);

/// The entries of a tree, moved out. Its nodes are freed when it is dropped.
pub(crate) struct Drain<K, V>(Remains, PhantomData<Box<(K, V)>>);

impl<'a, K, V> Walk<'a, K, V> {
    #[inline(always)]
    pub(super) fn new(span: Span) -> Self {
        Self(span, PhantomData)
    }

    /// The entries between two gaps of one tree.
    #[inline(always)]
    pub(crate) fn between([start, end]: [Gap<'a, K, V>; 2]) -> Self {
        Self::new(Span::new(start.0, end.0))
    }

    #[inline(always)]
    pub(super) fn span(&self) -> Span {
        self.0
    }

    /// The entries that are left, without taking them.
    pub(crate) fn remaining(&self) -> Self {
        self.clone()
    }
}

impl<K, V> WalkMut<'_, K, V> {
    #[inline(always)]
    pub(super) fn new(span: Span) -> Self {
        Self(span, PhantomData)
    }

    /// The entries that are left, without taking them.
    pub(crate) fn remaining(&self) -> Walk<'_, K, V> {
        Walk::new(self.0)
    }
}

impl<K, V> Drain<K, V> {
    #[inline(always)]
    pub(super) fn new(tree: Erased) -> Self {
        Self(Remains::new(tree), PhantomData)
    }

    /// The entries that are left, without taking them.
    #[inline(always)]
    pub(crate) fn remaining(&self) -> Walk<'_, K, V> {
        Walk::new(self.0.span)
    }

    /// The next entry, without taking it.
    #[inline(always)]
    pub(crate) fn peek(&mut self) -> Option<(&K, &mut V)> {
        let Stretch { run, low, .. } = *self.0.span.stretch(Side::Left)?;
        // SAFETY: the drain owns the entries of its span.
        Some(unsafe { Spot { run, slot: low }.get_mut() })
    }
}

/// Defines `divide` for a walk. The parts share no entry.
macro_rules! divide {
    ($walk:ident) => {
        #[cfg(feature = "rayon")]
        impl<K, V> $walk<'_, K, V> {
            /// The first `count` entries, and the rest. O(log n).
            pub(crate) fn divide(self, count: usize) -> (Self, Self) {
                let (mut front, mut back) = (self.0, self.0);
                front.skip(Side::Right, self.0.len().saturating_sub(count));
                back.skip(Side::Left, count);
                (Self::new(front), Self::new(back))
            }
        }
    };
}

divide!(Walk);
divide!(WalkMut);

impl<K, V> Clone for Walk<'_, K, V> {
    #[inline]
    fn clone(&self) -> Self {
        Self::new(self.0)
    }
}

impl<K, V> Default for Walk<'_, K, V> {
    fn default() -> Self {
        Self::new(Span::EMPTY)
    }
}

impl<K, V> Default for WalkMut<'_, K, V> {
    fn default() -> Self {
        Self::new(Span::EMPTY)
    }
}

/// Implements the iterator traits by `$read`ing each entry of the span at `$span`.
macro_rules! iterate {
    ($name:ident<$($a:lifetime)?>, $item:ty, $($span:tt).+, $read:ident $(, $lends:ident)?) => {
        impl<$($a,)? K, V> Iterator for $name<$($a,)? K, V> {
            type Item = $item;

            #[inline(always)]
            fn next(&mut self) -> Option<$item> {
                let (key, value) = self.$($span).+.pop_entry::<K, V>(Side::Left)?;
                // SAFETY: the span gives each entry once, and this type has the right to it.
                Some(unsafe { iterate!($read key.as_ptr(), value.as_ptr()) })
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                let len = self.$($span).+.len();
                (len, Some(len))
            }

            $(iterate!($lends nth, next, fold, Left, $read);)?
        }

        impl<$($a,)? K, V> DoubleEndedIterator for $name<$($a,)? K, V> {
            #[inline(always)]
            fn next_back(&mut self) -> Option<$item> {
                let (key, value) = self.$($span).+.pop_entry::<K, V>(Side::Right)?;
                // SAFETY: as in `next`.
                Some(unsafe { iterate!($read key.as_ptr(), value.as_ptr()) })
            }

            $(iterate!($lends nth_back, next_back, rfold, Right, $read);)?
        }

        impl<$($a,)? K, V> ExactSizeIterator for $name<$($a,)? K, V> {}
        impl<$($a,)? K, V> FusedIterator for $name<$($a,)? K, V> {}
    };
    // What lends its entries can skip them, and can run through a stretch without storing its place.
    (lends $nth:ident, $next:ident, $fold:ident, $side:ident, $read:ident) => {
        #[inline]
        fn $nth(&mut self, count: usize) -> Option<Self::Item> {
            self.0.skip(Side::$side, count);
            self.$next()
        }

        #[inline]
        fn $fold<B, F: FnMut(B, Self::Item) -> B>(mut self, mut state: B, mut f: F) -> B {
            while let Some(stretch) = self.0.stretch(Side::$side) {
                let Stretch { run, low, high } = *stretch;
                stretch.low = high;
                let (first, values) = (Spot { run, slot: low }.key::<K>(), run.values::<K, V>());
                for step in 0..high - low {
                    let slot = if matches!(Side::$side, Side::Left) { low + step } else { high - 1 - step };
                    let key = if slot == low { first } else { run.run_keys::<K>().wrapping_add(slot) };
                    // SAFETY: as in `next`.
                    state = f(state, unsafe { iterate!($read key, values.add(slot)) });
                }
            }
            state
        }
    };
    (get $key:expr, $value:expr) => { (&*$key, &*$value) };
    (get_mut $key:expr, $value:expr) => { (&*$key, &mut *$value) };
    (take $key:expr, $value:expr) => { ($key.read(), $value.read()) };
}

iterate! { Walk<'a>, (&'a K, &'a V), 0, get, lends }
iterate! { WalkMut<'a>, (&'a K, &'a mut V), 0, get_mut, lends }
iterate! { Drain<>, (K, V), 0 . span, take }
