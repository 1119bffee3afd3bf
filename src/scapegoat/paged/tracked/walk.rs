//! Walking the links in order.

use alloc::vec::Vec;
use core::marker::PhantomData;

use super::{Order, Position, Tracked, links_in};
use crate::arena::{Link, slot};
use crate::scapegoat::Side;
use crate::scapegoat::paged::span::{Span, Stretch};

/// The links between two positions of a tree that is borrowed for `'a`.
#[derive(Clone)]
pub(crate) struct Links<'a>(Span, PhantomData<&'a ()>);

impl<'a> Links<'a> {
    #[inline]
    pub(super) fn all<S>(order: &'a Order<S>) -> Self {
        Self(Span::all(order.erased.root), PhantomData)
    }

    /// The earlier position comes first.
    #[inline]
    pub(crate) fn between<S>(start: Position<'a, S>, end: Position<'a, S>) -> Self {
        Self(Span::new(start.0, end.0), PhantomData)
    }

    /// Passes over `count` links at one end, or all if there are fewer. O(log n).
    pub(crate) fn pass(&mut self, side: Side, count: usize) {
        self.0.skip(side, count);
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self, side: Side) -> Option<Link> {
        Some(self.0.pop(side)?.link())
    }
}

impl Iterator for Links<'_> {
    type Item = Link;

    #[inline(always)]
    fn next(&mut self) -> Option<Link> {
        self.pop(Side::Left)
    }

    #[inline]
    fn fold<B, F: FnMut(B, Link) -> B>(mut self, mut state: B, mut f: F) -> B {
        while let Some(stretch) = self.0.stretch(Side::Left) {
            let Stretch { run, low, high } = *stretch;
            stretch.low = high;
            state = links_in(run, low..high)
                .iter()
                .fold(state, |state, link| f(state, link.link()));
        }
        state
    }
}

impl<T> Tracked<T, ()> {
    /// Every value in order. O(capacity).
    pub(crate) fn values_mut(&mut self) -> Vec<&mut T> {
        // The arena lends all its values at once only in the order of its slots.
        let mut by_slot = Vec::with_capacity(self.order.len() + 1);
        for (link, held) in self.tracker.arena.iter_mut() {
            by_slot.resize_with(slot(link), || None);
            by_slot.push(Some(&mut held.value));
        }
        let mut values = Vec::with_capacity(self.order.len());
        Links::all(&self.order).for_each(|link| values.extend(by_slot[slot(link)].take()));
        values
    }
}
