//! Walks over a [`BinaryTree`]. None of them recurses.

use alloc::vec::Vec;
use core::iter::{self, FusedIterator};

use super::{BinaryTree, Side};
use crate::NodeId;
use crate::arena::{Key, is_nil, non_nil};

impl<T> BinaryTree<T> {
    /// Every node in order: left subtree, node, right subtree. O(n) for the whole walk.
    pub fn in_order(&self) -> impl DoubleEndedIterator<Item = NodeId> + ExactSizeIterator {
        let ends = [Side::Left, Side::Right].map(|side| self.outermost(self.root, side));
        InOrder::new(self, ends, self.len()).map(|key| self.arena.id(key))
    }

    /// Every node before its subtrees, the left one first. O(n) for the whole walk.
    pub fn pre_order(&self) -> impl Iterator<Item = NodeId> {
        self.depths().map(|(key, _)| self.arena.id(key))
    }

    /// The number of nodes on the longest path down from the root. O(n).
    #[must_use]
    pub fn height(&self) -> usize {
        self.depths().map(|(_, depth)| depth + 1).max().unwrap_or(0)
    }

    /// Every key in pre-order, with its depth.
    pub(crate) fn depths(&self) -> impl Iterator<Item = (Key, usize)> {
        let mut pending = Vec::from_iter(non_nil(self.root).map(|root| (root, 0)));
        iter::from_fn(move || {
            let (key, depth) = pending.pop()?;
            let children = self.arena[key].children.into_iter().rev();
            pending.extend(children.filter(|&c| !is_nil(c)).map(|c| (c, depth + 1)));
            Some((key, depth))
        })
    }
}

/// The keys of a run of consecutive nodes.
pub(crate) struct InOrder<'a, T> {
    tree: &'a BinaryTree<T>,
    /// The first and last keys not yet given. They mean nothing once `len` is zero.
    pub(crate) ends: [Key; 2],
    len: usize,
}

impl<'a, T> InOrder<'a, T> {
    pub(crate) fn new(tree: &'a BinaryTree<T>, ends: [Key; 2], len: usize) -> Self {
        Self { tree, ends, len }
    }

    #[inline]
    fn take_from(&mut self, end: Side) -> Option<Key> {
        self.len = self.len.checked_sub(1)?;
        let key = self.ends[end as usize];
        self.ends[end as usize] = self.tree.neighbour(key, end.opposite());
        Some(key)
    }
}

impl<T> Clone for InOrder<'_, T> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<T> Iterator for InOrder<'_, T> {
    type Item = Key;

    #[inline]
    fn next(&mut self) -> Option<Key> {
        self.take_from(Side::Left)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len, Some(self.len))
    }
}

impl<T> DoubleEndedIterator for InOrder<'_, T> {
    #[inline]
    fn next_back(&mut self) -> Option<Key> {
        self.take_from(Side::Right)
    }
}

impl<T> ExactSizeIterator for InOrder<'_, T> {}
impl<T> FusedIterator for InOrder<'_, T> {}
