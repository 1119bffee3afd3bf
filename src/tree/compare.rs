//! Equality and hashing by shape and values.

use core::hash::{Hash, Hasher};

use super::Tree;
use crate::arena::NodeId;

/// # Comparing
impl<T> Tree<T> {
    /// Whether the subtree at `top` has the same shape and values as that of `other` at `other_top`.
    /// The two trees may be one. O(size of the smaller subtree).
    ///
    /// # Panics
    ///
    /// If an id is refused.
    ///
    /// # Examples
    ///
    /// ```
    /// let tree = regrow::tree!("*" => { "-" => { "x" }, "-" => { "x" } });
    /// let factors: Vec<_> = tree.children(tree.root()).collect();
    /// assert!(tree.subtree_eq(factors[0], &tree, factors[1]));
    /// ```
    #[must_use]
    #[track_caller]
    pub fn subtree_eq(&self, top: NodeId, other: &Self, other_top: NodeId) -> bool
    where
        T: PartialEq,
    {
        self.description(top).eq(other.description(other_top))
    }

    /// For each node in pre-order: whether it is a leaf, whether it is the last of its siblings, and
    /// its value. This fixes the subtree, and no subtree's list begins another's.
    #[track_caller]
    fn description(&self, top: NodeId) -> impl Iterator<Item = (bool, bool, &T)> {
        (self.flattened(top)).map(|node| (node.is_leaf, node.is_last, node.value))
    }
}

/// Compares shapes and values from the roots down. Ids and detached subtrees play no part.
impl<T: PartialEq> PartialEq for Tree<T> {
    fn eq(&self, other: &Self) -> bool {
        self.subtree_eq(self.root(), other, other.root())
    }
}

impl<T: Eq> Eq for Tree<T> {}

impl<T: Hash> Hash for Tree<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.description(self.root())
            .for_each(|node| node.hash(state));
    }
}
