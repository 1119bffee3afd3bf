//! Iterators that give [`NodeRef`]s.

use core::fmt;
use core::iter::FusedIterator;

use super::NodeRef;
use crate::arena::{self, NodeId};
use crate::tree::Tree;
use crate::tree::links::Node;

/// The walk `I`, giving a [`NodeRef`] in place of each id. Made by the walks of a `NodeRef`.
#[must_use = "iterators are lazy"]
pub struct NodeRefs<'a, T, I> {
    tree: &'a Tree<T>,
    /// These come from `tree`, so their stamps are not checked, and the compiler drops them.
    ids: I,
}

impl<'a, T, I> NodeRefs<'a, T, I> {
    #[inline]
    pub(super) fn new(tree: &'a Tree<T>, ids: I) -> Self {
        Self { tree, ids }
    }
}

impl<'a, T, I: Iterator<Item = NodeId>> Iterator for NodeRefs<'a, T, I> {
    type Item = NodeRef<'a, T>;

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        Some(self.tree.live_node(self.ids.next()?.link))
    }

    #[inline]
    fn fold<B, F: FnMut(B, Self::Item) -> B>(self, state: B, mut visit: F) -> B {
        let Self { tree, ids } = self;
        ids.fold(state, |state, id| visit(state, tree.live_node(id.link)))
    }

    fn last(self) -> Option<Self::Item> {
        Some(self.tree.live_node(self.ids.last()?.link))
    }
}

impl<T, I: DoubleEndedIterator<Item = NodeId>> DoubleEndedIterator for NodeRefs<'_, T, I> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        Some(self.tree.live_node(self.ids.next_back()?.link))
    }
}

impl<T, I: FusedIterator<Item = NodeId>> FusedIterator for NodeRefs<'_, T, I> {}

impl<T, I: Clone> Clone for NodeRefs<'_, T, I> {
    fn clone(&self) -> Self {
        Self::new(self.tree, self.ids.clone())
    }
}

impl<T, I: fmt::Debug> fmt::Debug for NodeRefs<'_, T, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.ids.fmt(f)
    }
}

/// Every node of a tree, in storage order. Made by [`Tree::nodes`].
#[must_use = "iterators are lazy"]
pub struct Nodes<'a, T> {
    tree: &'a Tree<T>,
    nodes: arena::Nodes<'a, Node<T>>,
}

impl<'a, T> Nodes<'a, T> {
    pub(super) fn new(tree: &'a Tree<T>) -> Self {
        let nodes = tree.nodes.nodes();
        Self { tree, nodes }
    }

    #[inline]
    fn wrap(&self, (id, node): (NodeId, &'a Node<T>)) -> NodeRef<'a, T> {
        let (tree, link) = (self.tree, id.link);
        NodeRef { tree, node, link }
    }
}

impl<'a, T> Iterator for Nodes<'a, T> {
    type Item = NodeRef<'a, T>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.nodes.next().map(|node| self.wrap(node))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.nodes.size_hint()
    }
}

impl<T> DoubleEndedIterator for Nodes<'_, T> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        self.nodes.next_back().map(|node| self.wrap(node))
    }
}

impl<T> ExactSizeIterator for Nodes<'_, T> {}

impl<T> FusedIterator for Nodes<'_, T> {}

impl<T> Clone for Nodes<'_, T> {
    fn clone(&self) -> Self {
        let nodes = self.nodes.clone();
        Self { nodes, ..*self }
    }
}

impl<T> fmt::Debug for Nodes<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut nodes = f.debug_struct("Nodes");
        nodes.field("len", &self.len()).finish_non_exhaustive()
    }
}
