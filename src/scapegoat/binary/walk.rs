//! Walks over a [`BinaryTree`]. None of them recurses.

use alloc::vec::Vec;
use core::iter;
use core::mem;

use super::{BinaryTree, Node, Side};
use crate::NodeId;
use crate::arena::{Link, is_nil, non_nil};

impl<T> BinaryTree<T> {
    /// Every node in order: left subtree, node, right subtree. O(n) for the whole walk.
    pub fn in_order(&self) -> impl DoubleEndedIterator<Item = NodeId> + ExactSizeIterator {
        let ends = [Side::Left, Side::Right].map(|side| self.outermost(self.root, side));
        InOrder::new(self, ends, self.len()).map(|(link, _)| self.arena.id(link))
    }

    /// Every node before its subtrees, the left one first. O(n) for the whole walk.
    pub fn pre_order(&self) -> impl Iterator<Item = NodeId> {
        self.depths().map(|(link, _)| self.arena.id(link))
    }

    /// The number of nodes on the longest path down from the root. O(n).
    #[must_use]
    pub fn height(&self) -> usize {
        self.depths().map(|(_, depth)| depth + 1).max().unwrap_or(0)
    }

    /// Every link in pre-order, with its depth.
    pub(crate) fn depths(&self) -> impl Iterator<Item = (Link, usize)> {
        let mut pending = Vec::from_iter(non_nil(self.root).map(|root| (root, 0)));
        iter::from_fn(move || {
            let (link, depth) = pending.pop()?;
            let children = self.arena[link].children.into_iter().rev();
            pending.extend(children.filter(|&c| !is_nil(c)).map(|c| (c, depth + 1)));
            Some((link, depth))
        })
    }
}

/// A node with its link.
type Linked<'a, T> = (Link, &'a Node<T>);

/// How many ancestors a walk's stack holds.
const STACK: usize = 16;

/// A run of consecutive nodes.
///
/// Climbing by parent links waits for each node in turn. So the walk stacks the nodes that it passes
/// on its way down, and climbs only when the stack is empty.
struct InOrder<'a, T> {
    tree: &'a BinaryTree<T>,
    /// The first and last nodes not yet given. They mean nothing once `len` is zero.
    ends: [Option<Linked<'a, T>>; 2],
    len: usize,
    /// The nearest ancestors of the `active` end that are still to be given, the lowest last.
    stack: [Option<Linked<'a, T>>; STACK],
    /// How many of `stack` are in use.
    depth: usize,
    active: Side,
}

impl<'a, T> InOrder<'a, T> {
    #[inline]
    fn new(tree: &'a BinaryTree<T>, ends: [Link; 2], len: usize) -> Self {
        let ends = ends.map(|link| tree.linked(link));
        Self {
            tree,
            ends,
            len,
            stack: [None; _],
            depth: 0,
            active: Side::Left,
        }
    }

    #[inline(always)]
    fn take_from(&mut self, end: Side) -> Option<Linked<'a, T>> {
        self.len = self.len.checked_sub(1)?;
        let (tree, (link, node)) = (self.tree, self.ends[end as usize]?);
        let mut depth = if mem::replace(&mut self.active, end) == end {
            self.depth
        } else {
            0
        };
        self.ends[end as usize] = if let Some(mut next) = tree.linked(node.child(end.opposite())) {
            while let Some(child) = tree.linked(next.1.child(end)) {
                // A full stack is emptied. What it held is found again by climbing.
                depth %= STACK;
                self.stack[depth] = Some(mem::replace(&mut next, child));
                depth += 1;
            }
            Some(next)
        } else if depth > 0 {
            depth -= 1;
            self.stack[depth % STACK]
        } else {
            tree.linked(tree.neighbour(link, end.opposite()))
        };
        self.depth = depth;
        Some((link, node))
    }
}

impl<T> BinaryTree<T> {
    #[inline]
    fn linked(&self, link: Link) -> Option<Linked<'_, T>> {
        Some((link, self.arena.get(link)?))
    }
}

impl<'a, T> Iterator for InOrder<'a, T> {
    type Item = Linked<'a, T>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.take_from(Side::Left)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len, Some(self.len))
    }
}

impl<T> DoubleEndedIterator for InOrder<'_, T> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        self.take_from(Side::Right)
    }
}

impl<T> ExactSizeIterator for InOrder<'_, T> {}
