//! The links between nodes, and the few ways in which they are rewired.
//!
//! - A node's children run from its `first_child` along `next` to a nil link.
//! - `previous` runs the other way in a ring: the first child's leads to the last child. That
//!   saves a fifth link.
//! - A node without a parent has no siblings: `next` is nil and `previous` is the node itself.
//! - Following `parent` ends at a nil link, and the root's is nil.
//!
//! Everything here takes live keys and checks nothing else: callers refuse bad edits first.

use core::mem;

use super::Tree;
use crate::arena::{Key, is_nil, nil};

#[derive(Clone)]
pub(super) struct Node<T> {
    pub(super) parent: Key,
    pub(super) first_child: Key,
    pub(super) next: Key,
    pub(super) previous: Key,
    pub(super) value: T,
}

// The slot adds its version, which makes 48.
const _: () = assert!(size_of::<Node<u64>>() == 40);

impl<T> Node<T> {
    /// A node at `key` with no parent and no children.
    #[inline]
    pub(super) fn alone(key: Key, value: T) -> Self {
        Self {
            parent: nil(),
            first_child: nil(),
            next: nil(),
            previous: key,
            value,
        }
    }
}

/// A place among the children of `parent`: just before `next`, or at the end if that is nil.
#[derive(Clone, Copy)]
pub(super) struct Gap {
    pub(super) parent: Key,
    pub(super) next: Key,
}

impl Gap {
    #[inline]
    pub(super) fn at_end_of(parent: Key) -> Self {
        let next = nil();
        Self { parent, next }
    }
}

impl<T> Tree<T> {
    /// The last child of `key`, or nil.
    #[inline]
    pub(super) fn last_child_of(&self, key: Key) -> Key {
        let first = self.nodes.get(self.nodes[key].first_child);
        first.map_or(nil(), |first| first.previous)
    }

    /// The sibling before `key`, or nil where the ring wraps round.
    #[inline]
    pub(super) fn sibling_before(&self, key: Key) -> Key {
        let previous = self.nodes[key].previous;
        if is_nil(self.nodes[previous].next) {
            nil()
        } else {
            previous
        }
    }

    /// Makes a leaf in `gap`.
    #[inline]
    pub(super) fn grow(&mut self, gap: Gap, value: T) -> Key {
        let key = self.nodes.insert_with_key(|key| Node::alone(key, value));
        self.link(key, gap);
        key
    }

    /// Puts a node that has no parent into `gap`.
    #[inline]
    pub(super) fn link(&mut self, key: Key, Gap { parent, next }: Gap) {
        let first = self.nodes[parent].first_child;
        let previous = match self.nodes.get_mut(if is_nil(next) { first } else { next }) {
            Some(follower) => mem::replace(&mut follower.previous, key),
            None => key,
        };
        if next == first {
            self.nodes[parent].first_child = key;
        } else {
            self.nodes[previous].next = key;
        }
        let node = &mut self.nodes[key];
        (node.parent, node.previous, node.next) = (parent, previous, next);
    }
}
