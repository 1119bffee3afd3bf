//! Iterators over ids.

use super::{Event, Events, Tree};
use crate::arena::{Key, NodeId, nil};

/// A run of siblings.
#[derive(Clone)]
#[expect(missing_debug_implementations)]
pub struct Siblings<'a, T> {
    tree: &'a Tree<T>,
    front: Key,
    back: Key,
}

impl<T> Siblings<'_, T> {
    #[inline]
    fn pop(&mut self, from_back: bool) -> Option<NodeId> {
        let key = if from_back { self.back } else { self.front };
        let node = self.tree.nodes.get(key)?;
        if self.front == self.back {
            (self.front, self.back) = (nil(), nil());
        } else if from_back {
            self.back = node.previous;
        } else {
            self.front = node.next;
        }
        Some(self.tree.nodes.id(key))
    }
}

impl<T> Iterator for Siblings<'_, T> {
    type Item = NodeId;

    #[inline]
    fn next(&mut self) -> Option<NodeId> {
        self.pop(false)
    }
}

impl<T> DoubleEndedIterator for Siblings<'_, T> {
    #[inline]
    fn next_back(&mut self) -> Option<NodeId> {
        self.pop(true)
    }
}

/// The nodes above one, nearest first.
#[derive(Clone)]
#[expect(missing_debug_implementations)]
pub struct Ancestors<'a, T> {
    tree: &'a Tree<T>,
    next: Key,
}

impl<T> Iterator for Ancestors<'_, T> {
    type Item = NodeId;

    #[inline]
    fn next(&mut self) -> Option<NodeId> {
        let key = self.next;
        self.next = self.tree.nodes.get(key)?.parent;
        Some(self.tree.nodes.id(key))
    }
}

/// A subtree in pre-order.
#[derive(Clone, Debug)]
pub struct Descendants<'a, T>(Events<'a, T>);

impl<T> Iterator for Descendants<'_, T> {
    type Item = NodeId;

    #[inline]
    fn next(&mut self) -> Option<NodeId> {
        self.0.find_map(|event| match event {
            Event::Open(id) => Some(id),
            Event::Close(_) => None,
        })
    }
}

impl<T> Tree<T> {
    /// The children of `id`, in order.
    #[inline]
    #[track_caller]
    pub fn children(&self, id: NodeId) -> Siblings<'_, T> {
        let key = self.nodes.expect(id);
        Siblings {
            tree: self,
            front: self.nodes[key].first_child,
            back: self.last_child_of(key),
        }
    }

    /// The nodes above `id`, from its parent up.
    #[inline]
    #[track_caller]
    pub fn ancestors(&self, id: NodeId) -> Ancestors<'_, T> {
        let next = self.nodes[self.nodes.expect(id)].parent;
        Ancestors { tree: self, next }
    }

    /// The subtree at `top` in pre-order, from `top` itself.
    #[inline]
    #[track_caller]
    pub fn descendants(&self, top: NodeId) -> Descendants<'_, T> {
        Descendants(self.events(top))
    }
}
