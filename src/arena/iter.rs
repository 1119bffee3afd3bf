//! Every node of an arena with its id, in slot order, from either end.

use alloc::collections::VecDeque;
use core::borrow::Borrow;

use slotmap::basic::{IntoIter, Iter, IterMut};

use super::{Arena, Link, Makers, NodeId};

pub(crate) type Nodes<'a, N> = WithIds<Iter<'a, Link, N>, &'a N, &'a Makers>;
pub(crate) type NodesMut<'a, N> = WithIds<IterMut<'a, Link, N>, &'a mut N, &'a Makers>;
pub(crate) type IntoNodes<N> = WithIds<IntoIter<Link, N>, N, Makers>;

impl<N> Arena<N> {
    pub(crate) fn nodes(&self) -> Nodes<'_, N> {
        WithIds::new(self.slots.iter(), &self.makers)
    }

    pub(crate) fn nodes_mut(&mut self) -> NodesMut<'_, N> {
        WithIds::new(self.slots.iter_mut(), &self.makers)
    }

    pub(crate) fn into_nodes(self) -> IntoNodes<N> {
        WithIds::new(self.slots.into_iter(), self.makers)
    }
}

/// One of slotmap's iterators, giving ids in place of links.
///
/// Those run only forwards, so the first step from the back moves all that is left into `rest`.
#[derive(Clone)]
pub(crate) struct WithIds<I, N, M> {
    slots: I,
    rest: VecDeque<(Link, N)>,
    makers: M,
}

impl<I, N, M> WithIds<I, N, M> {
    fn new(slots: I, makers: M) -> Self {
        let rest = VecDeque::new();
        Self {
            slots,
            rest,
            makers,
        }
    }
}

impl<I, N, M> Iterator for WithIds<I, N, M>
where
    I: ExactSizeIterator<Item = (Link, N)>,
    M: Borrow<Makers>,
{
    type Item = (NodeId, N);

    #[inline]
    fn next(&mut self) -> Option<(NodeId, N)> {
        let (link, node) = self.slots.next().or_else(|| self.rest.pop_front())?;
        Some((self.makers.borrow().id(link), node))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.slots.len() + self.rest.len();
        (len, Some(len))
    }
}

impl<I, N, M> DoubleEndedIterator for WithIds<I, N, M>
where
    I: ExactSizeIterator<Item = (Link, N)>,
    M: Borrow<Makers>,
{
    #[inline]
    fn next_back(&mut self) -> Option<(NodeId, N)> {
        if self.slots.len() > 0 {
            self.rest.extend(&mut self.slots);
        }
        let (link, node) = self.rest.pop_back()?;
        Some((self.makers.borrow().id(link), node))
    }
}

impl<I, N, M> ExactSizeIterator for WithIds<I, N, M>
where
    I: ExactSizeIterator<Item = (Link, N)>,
    M: Borrow<Makers>,
{
}
