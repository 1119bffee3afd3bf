//! Walking the links in order.

use alloc::vec::Vec;
use core::marker::PhantomData;

use super::{Order, Position, Tracked, links_in};
use crate::arena::{Link, slot};
use crate::scapegoat::Side;
use crate::scapegoat::paged::span::{Span, Stretch};

/// The links between two positions of a tree that is borrowed for `'a`.
#[derive(Clone)]
pub(super) struct Links<'a>(Span, PhantomData<&'a ()>);

impl<'a> Links<'a> {
    #[inline]
    pub(super) fn all<S>(order: &'a Order<S>) -> Self {
        Self(Span::all(order.erased.root), PhantomData)
    }

    /// The earlier position comes first.
    #[inline]
    pub(super) fn between<S>(start: Position<'a, S>, end: Position<'a, S>) -> Self {
        Self(Span::new(start.0, end.0), PhantomData)
    }
}

impl Iterator for Links<'_> {
    type Item = Link;

    #[inline(always)]
    fn next(&mut self) -> Option<Link> {
        Some(self.0.pop(Side::Left)?.link())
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

/// The values between two positions, from either end.
pub(crate) struct Values<'a, T, S> {
    tree: &'a Tracked<T, S>,
    links: Links<'a>,
}

impl<T, S> Clone for Values<'_, T, S> {
    fn clone(&self) -> Self {
        let links = self.links.clone();
        Self { links, ..*self }
    }
}

impl<'a, T, S> Values<'a, T, S> {
    /// The tree that they are in.
    #[inline(always)]
    pub(crate) fn tree(&self) -> &'a Tracked<T, S> {
        self.tree
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self, end: Side) -> Option<(Link, &'a T)> {
        let link = self.links.0.pop(end)?.link();
        Some((link, self.tree.linked(link)))
    }

    /// Passes over `count` values at one end, or all if there are fewer. O(log n).
    pub(crate) fn pass(&mut self, end: Side, count: usize) {
        self.links.0.skip(end, count);
    }

    #[inline]
    pub(crate) fn fold<B>(self, state: B, mut f: impl FnMut(B, &'a T) -> B) -> B {
        self.links
            .fold(state, |state, link| f(state, self.tree.linked(link)))
    }
}

impl<T, S> Tracked<T, S> {
    /// The values between two positions of this tree, the earlier one first.
    #[inline]
    pub(crate) fn between<'a>(
        &'a self,
        start: Position<'a, S>,
        end: Position<'a, S>,
    ) -> Values<'a, T, S> {
        Values {
            tree: self,
            links: Links::between(start, end),
        }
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
