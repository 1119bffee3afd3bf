//! Access to a [`ScapegoatTree`] by arena key, for the map.
//!
//! The map's keys never leave it, so it needs no tags, and it keeps its own summaries up to date
//! more cheaply than by recomputing them. Whoever changes a value here answers for the summaries.

use super::{Alpha, BinaryTree, ScapegoatTree, Side, Summary};
use crate::arena::{Link, is_nil};

/// A view of one node.
pub(crate) struct RawNode<'a, T, S> {
    pub(crate) children: &'a [Link; 2],
    pub(crate) parent: Link,
    pub(crate) value: &'a T,
    pub(crate) summary: &'a S,
}

impl<T, S> ScapegoatTree<T, S> {
    /// An empty tree that holds one node in the least memory.
    pub(crate) fn raw_with_room_for_one(alpha: Alpha) -> Self {
        let mut this = Self::with_alpha(alpha);
        this.tree = BinaryTree::without_ids(1);
        this
    }

    #[inline]
    pub(crate) fn raw_root(&self) -> Link {
        self.tree.root
    }

    /// The first node or the last.
    #[inline]
    pub(crate) fn raw_end(&self, side: Side) -> Link {
        self.ends[side as usize]
    }

    /// The node at `key`, unless that is nil.
    #[inline]
    pub(crate) fn raw(&self, key: Link) -> Option<RawNode<'_, T, S>> {
        self.node(key).map(|node| RawNode {
            children: &node.children,
            parent: node.parent,
            value: &node.value.value,
            summary: &node.value.summary,
        })
    }

    #[inline]
    pub(crate) fn raw_value_mut(&mut self, key: Link) -> Option<&mut T> {
        Some(&mut self.tree.arena.get_mut(key)?.value.value)
    }

    /// The next node in order on `side`, or nil.
    pub(crate) fn raw_neighbour(&self, key: Link, side: Side) -> Link {
        self.tree.neighbour(key, side)
    }

    /// Applies `adjust` to the summaries of `key` and of each node above it.
    #[inline]
    pub(crate) fn raw_adjust(&mut self, mut key: Link, adjust: impl Fn(&mut S)) {
        while let Some(node) = self.tree.arena.get_mut(key) {
            adjust(&mut node.value.summary);
            key = node.parent;
        }
    }
}

impl<T, S: Summary<T>> ScapegoatTree<T, S> {
    /// Inserts a node after the one at `key`, or first if that is nil.
    pub(crate) fn raw_insert_after(&mut self, key: Link, value: T) -> Link {
        if is_nil(key) {
            return self.push_front(value).link;
        }
        let inserted = self.insert_after(self.tree.arena.id(key), value);
        inserted.expect("the key is live").link
    }

    pub(crate) fn raw_remove(&mut self, key: Link) -> T {
        self.remove(self.tree.arena.id(key))
            .expect("the key is live")
    }
}
