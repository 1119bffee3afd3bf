//! Iterators over every node that a tree stores, whatever the shape.

use core::fmt;

use crate::arena::{IntoNodes, NodeId, Nodes, NodesMut};
use crate::iterators::forward_iterator;
use crate::tree::Tree;
use crate::tree::links::Node;

/// Every node of a tree, in storage order. Made by [`Tree::iter`].
#[must_use = "iterators are lazy"]
pub struct Iter<'a, T>(Nodes<'a, Node<T>>);

/// Every node of a tree, with its value to change. Made by [`Tree::iter_mut`].
#[must_use = "iterators are lazy"]
pub struct IterMut<'a, T>(NodesMut<'a, Node<T>>);

/// Every node of a tree, taken out of it in storage order. Made by its `into_iter`.
#[must_use = "iterators are lazy"]
pub struct IntoIter<T>(IntoNodes<Node<T>>);

forward_iterator!(impl['a, T] Iter<'a, T> => (NodeId, &'a T), |(id, node)| (id, &node.value));
forward_iterator! {
    impl['a, T] IterMut<'a, T> => (NodeId, &'a mut T), |(id, node)| (id, &mut node.value)
}
forward_iterator!(impl[T] IntoIter<T> => (NodeId, T), |(id, node)| (id, node.value));

impl<'a, T> IntoIterator for &'a Tree<T> {
    type Item = (NodeId, &'a T);
    type IntoIter = Iter<'a, T>;

    fn into_iter(self) -> Iter<'a, T> {
        Iter(self.nodes.nodes())
    }
}

impl<'a, T> IntoIterator for &'a mut Tree<T> {
    type Item = (NodeId, &'a mut T);
    type IntoIter = IterMut<'a, T>;

    fn into_iter(self) -> IterMut<'a, T> {
        IterMut(self.nodes.nodes_mut())
    }
}

impl<T> IntoIterator for Tree<T> {
    type Item = (NodeId, T);
    type IntoIter = IntoIter<T>;

    fn into_iter(self) -> IntoIter<T> {
        IntoIter(self.nodes.into_nodes())
    }
}

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> fmt::Debug for Iter<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Iter {{ len: {}, .. }}", self.len())
    }
}

impl<T> fmt::Debug for IterMut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "IterMut {{ len: {}, .. }}", self.len())
    }
}

impl<T> fmt::Debug for IntoIter<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "IntoIter {{ len: {}, .. }}", self.len())
    }
}
