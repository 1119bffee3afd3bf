//! Shaping a [`BinaryTree`] by hand.

use alloc::vec::Vec;

use super::links::Anchor;
use super::{BinaryTree, ShapeError, Side};
use crate::NodeId;
use crate::arena::{is_nil, nil};

impl<T> BinaryTree<T> {
    /// Gives an empty tree its root. O(1).
    ///
    /// # Errors
    /// If the tree has a root.
    pub fn insert_root(&mut self, value: T) -> Result<NodeId, ShapeError> {
        if !self.is_empty() {
            return Err(ShapeError::RootExists);
        }
        self.root = self.allocate(value);
        Ok(self.arena.id(self.root))
    }

    /// Adds a leaf on `side` of `parent`, without balancing. O(1).
    ///
    /// # Errors
    /// If the id is stale or foreign, or `parent` has a child there.
    pub fn insert_child(
        &mut self,
        parent: NodeId,
        side: Side,
        value: T,
    ) -> Result<NodeId, ShapeError> {
        let anchor = self.empty_anchor(parent, side)?;
        let link = self.allocate(value);
        self.hang(anchor, link);
        Ok(self.arena.id(link))
    }

    /// Moves `node`, with its subtree, to `side` of `parent`. O(depth of `parent`).
    ///
    /// # Errors
    /// If an id is stale or foreign, `parent` has a child there, or `parent` is in the subtree.
    pub fn move_to(&mut self, node: NodeId, parent: NodeId, side: Side) -> Result<(), ShapeError> {
        let link = self.arena.check(node)?;
        let anchor = self.empty_anchor(parent, side)?;
        let mut ancestor = anchor.0;
        while !is_nil(ancestor) {
            if ancestor == link {
                return Err(ShapeError::Cycle(node));
            }
            ancestor = self.arena[ancestor].parent;
        }
        self.hang(self.anchor_of(link), nil());
        self.hang(anchor, link);
        Ok(())
    }

    /// Exchanges the places of two nodes, without their subtrees. Each keeps its id and value. O(1).
    ///
    /// # Errors
    /// If an id is stale or foreign.
    pub fn swap(&mut self, a: NodeId, b: NodeId) -> Result<(), ShapeError> {
        self.swap_places(self.arena.check(a)?, self.arena.check(b)?);
        Ok(())
    }

    /// Removes one node and keeps the order of the rest: its only child takes its place or, if it
    /// has two, its successor. O(height).
    ///
    /// # Errors
    /// If the id is stale or foreign.
    pub fn remove_node(&mut self, node: NodeId) -> Result<T, ShapeError> {
        let link = self.arena.check(node)?;
        self.unlink(link, |_, _| {});
        Ok(self.arena.remove(link).value)
    }

    /// Removes `node` and its subtree of k nodes, and returns their values in order. O(k).
    ///
    /// # Errors
    /// If the id is stale or foreign.
    pub fn remove_subtree(&mut self, node: NodeId) -> Result<Vec<T>, ShapeError> {
        let top = self.arena.check(node)?;
        let links = self.gather(top, 0);
        self.hang(self.anchor_of(top), nil());
        Ok(links
            .into_iter()
            .map(|link| self.arena.remove(link).value)
            .collect())
    }

    /// Removes every node and keeps the storage. Their ids are refused from now on. O(capacity).
    pub fn clear(&mut self) {
        self.root = nil();
        self.arena.clear();
    }

    fn empty_anchor(&self, parent: NodeId, side: Side) -> Result<Anchor, ShapeError> {
        let link = self.arena.check(parent)?;
        if !is_nil(self.arena[link].child(side)) {
            return Err(ShapeError::ChildExists(parent, side));
        }
        Ok((link, side))
    }
}
