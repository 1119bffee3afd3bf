//! The depth-first walk that opens and closes each node. It follows links and needs no memory.

use core::fmt;
use core::iter::FusedIterator;

use super::Tree;
use crate::arena::{Key, NodeId, non_nil};

/// One step of a depth-first walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// The walk reaches this node; its children come next.
    Open(NodeId),
    /// The walk leaves this node, after all its children.
    Close(NodeId),
}

/// A walk that borrows its tree only during each step, so that values can be changed in between.
///
/// Made by [`Tree::walker`].
#[derive(Clone, Debug)]
pub struct Walker {
    top: NodeId,
    /// The node of the latest event.
    at: Key,
    phase: Phase,
    depth: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Starting,
    Opened,
    Skipping,
    Closed,
}

impl Walker {
    /// The next event. O(1).
    ///
    /// # Panics
    ///
    /// If `tree` is another tree, or the node of the latest event has been removed.
    #[inline]
    #[track_caller]
    pub fn next<T>(&mut self, tree: &Tree<T>) -> Option<Event> {
        if self.phase == Phase::Closed && self.depth == 0 {
            return None;
        }
        let id = |key| NodeId { key, ..self.top };
        let node = &tree.nodes[tree.nodes.expect(id(self.at))];
        self.phase = match self.phase {
            Phase::Starting => Phase::Opened,
            Phase::Skipping => Phase::Closed,
            Phase::Opened => match non_nil(node.first_child) {
                Some(child) => {
                    (self.at, self.depth) = (child, self.depth + 1);
                    Phase::Opened
                }
                None => Phase::Closed,
            },
            Phase::Closed => match non_nil(node.next) {
                Some(sibling) => {
                    self.at = sibling;
                    Phase::Opened
                }
                None => {
                    (self.at, self.depth) = (non_nil(node.parent)?, self.depth - 1);
                    Phase::Closed
                }
            },
        };
        Some(match self.phase {
            Phase::Opened => Event::Open(id(self.at)),
            _ => Event::Close(id(self.at)),
        })
    }

    /// Passes over the children of the node just opened, so that its `Close` comes next. After a
    /// `Close` it does nothing.
    #[inline]
    pub fn skip_children(&mut self) {
        if self.phase == Phase::Opened {
            self.phase = Phase::Skipping;
        }
    }

    /// How far the node of the latest event is below the top of the walk.
    #[inline]
    #[must_use]
    pub fn depth(&self) -> usize {
        self.depth
    }
}

/// The opening and closing of each node of a subtree. Made by [`Tree::events`].
#[must_use = "iterators are lazy"]
pub struct Events<'a, T> {
    tree: &'a Tree<T>,
    walker: Walker,
}

impl<T> Events<'_, T> {
    /// See [`Walker::skip_children`].
    #[inline]
    pub fn skip_children(&mut self) {
        self.walker.skip_children();
    }

    /// See [`Walker::depth`].
    #[inline]
    #[must_use]
    pub fn depth(&self) -> usize {
        self.walker.depth()
    }
}

impl<T> Iterator for Events<'_, T> {
    type Item = Event;

    #[inline]
    fn next(&mut self) -> Option<Event> {
        self.walker.next(self.tree)
    }
}

impl<T> FusedIterator for Events<'_, T> {}

impl<T> Clone for Events<'_, T> {
    fn clone(&self) -> Self {
        let walker = self.walker.clone();
        Self { walker, ..*self }
    }
}

impl<T> fmt::Debug for Events<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

impl<T> Tree<T> {
    /// Opens and closes each node of the subtree at `top`, depth first. O(1) a step.
    #[inline]
    #[track_caller]
    pub fn events(&self, top: NodeId) -> Events<'_, T> {
        let walker = self.walker(top);
        Events { tree: self, walker }
    }

    /// [`events`](Self::events) without the borrow.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn walker(&self, top: NodeId) -> Walker {
        Walker {
            top,
            at: self.nodes.expect(top),
            phase: Phase::Starting,
            depth: 0,
        }
    }

    /// The nodes down to `max_depth` below `top`, in pre-order, each with its depth.
    pub(super) fn down_to(
        &self,
        top: NodeId,
        max_depth: usize,
    ) -> impl Iterator<Item = (NodeId, usize)> {
        let mut events = self.events(top);
        core::iter::from_fn(move || {
            loop {
                if let Event::Open(id) = events.next()? {
                    if events.depth() == max_depth {
                        events.skip_children();
                    }
                    return Some((id, events.depth()));
                }
            }
        })
    }
}
