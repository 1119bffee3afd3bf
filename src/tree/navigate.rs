//! Questions about where a node stands.

use super::Tree;
use crate::arena::{NodeId, is_nil};

/// # Navigation
///
/// Each of these panics if an id is [refused](Self#ids-that-are-refused).
impl<T> Tree<T> {
    /// The node above `id`; `None` for the root and for the top of a detached subtree. O(1).
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.nodes.link_id(self.nodes[self.nodes.expect(id)].parent)
    }

    /// The first child of `id`. O(1).
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn first_child(&self, id: NodeId) -> Option<NodeId> {
        let key = self.nodes.expect(id);
        self.nodes.link_id(self.nodes[key].first_child)
    }

    /// The last child of `id`. O(1).
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn last_child(&self, id: NodeId) -> Option<NodeId> {
        let key = self.nodes.expect(id);
        self.nodes.link_id(self.last_child_of(key))
    }

    /// The sibling just after `id`. O(1).
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn next_sibling(&self, id: NodeId) -> Option<NodeId> {
        self.nodes.link_id(self.nodes[self.nodes.expect(id)].next)
    }

    /// The sibling just before `id`. O(1).
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn previous_sibling(&self, id: NodeId) -> Option<NodeId> {
        let key = self.nodes.expect(id);
        self.nodes.link_id(self.sibling_before(key))
    }

    /// Whether `id` has no children. O(1).
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn is_leaf(&self, id: NodeId) -> bool {
        is_nil(self.nodes[self.nodes.expect(id)].first_child)
    }

    /// The number of nodes above `id`: 0 for the root. O(depth).
    #[must_use]
    #[track_caller]
    pub fn depth(&self, id: NodeId) -> usize {
        self.ancestors(id).count()
    }
}
