//! Iterators over every node that a tree stores, whatever the shape.

use core::fmt;
use core::iter::FusedIterator;

use crate::arena::{IntoNodes, NodeId, Nodes, NodesMut};
use crate::tree::Tree;
use crate::tree::links::Node;

/// An iterator that gives the `$value` of each `$node` of the arena's iterator `$nodes`, and the
/// `IntoIterator` of `$owner` that makes it by calling `$make` on the arena.
macro_rules! storage_order {
    (
        $(#[$attribute:meta])*
        $name:ident<$($life:lifetime,)? T>($nodes:ty) -> $item:ty;
        |$node:ident| $value:expr;
        for $owner:ty, $make:ident;
    ) => {
        $(#[$attribute])*
        #[must_use = "iterators are lazy"]
        pub struct $name<$($life,)? T>($nodes);

        impl<$($life,)? T> IntoIterator for $owner {
            type Item = (NodeId, $item);
            type IntoIter = $name<$($life,)? T>;

            fn into_iter(self) -> Self::IntoIter {
                $name(self.nodes.$make())
            }
        }

        impl<$($life,)? T> Iterator for $name<$($life,)? T> {
            type Item = (NodeId, $item);

            #[inline]
            fn next(&mut self) -> Option<Self::Item> {
                self.0.next().map(|(id, $node)| (id, $value))
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                self.0.size_hint()
            }
        }

        impl<$($life,)? T> DoubleEndedIterator for $name<$($life,)? T> {
            #[inline]
            fn next_back(&mut self) -> Option<Self::Item> {
                self.0.next_back().map(|(id, $node)| (id, $value))
            }
        }

        impl<$($life,)? T> ExactSizeIterator for $name<$($life,)? T> {}

        impl<$($life,)? T> FusedIterator for $name<$($life,)? T> {}

        impl<$($life,)? T> fmt::Debug for $name<$($life,)? T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).field("len", &self.len()).finish_non_exhaustive()
            }
        }
    };
}

storage_order! {
    /// Every node of a tree, in storage order. Made by [`Tree::iter`].
    Iter<'a, T>(Nodes<'a, Node<T>>) -> &'a T;
    |node| &node.value;
    for &'a Tree<T>, nodes;
}

storage_order! {
    /// Every node of a tree, with its value to change. Made by [`Tree::iter_mut`].
    IterMut<'a, T>(NodesMut<'a, Node<T>>) -> &'a mut T;
    |node| &mut node.value;
    for &'a mut Tree<T>, nodes_mut;
}

storage_order! {
    /// Every node of a tree, taken out of it in storage order. Made by its `into_iter`.
    IntoIter<T>(IntoNodes<Node<T>>) -> T;
    |node| node.value;
    for Tree<T>, into_nodes;
}

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}
