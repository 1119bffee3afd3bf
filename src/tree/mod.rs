//! [`Tree`]: an ordered tree with any number of children, and its walks and printers.
//!
//! This file holds the type, its storage and access to values. `links` states the shape of a node
//! and is the only file that rewires one; the others are named by what they do.

mod compare;
mod dot;
mod error;
mod events;
mod fold;
mod insert;
mod iter;
mod links;
mod literal;
mod navigate;
mod pre_order;
mod print;
mod rearrange;
mod remove;
#[cfg(feature = "serde")]
mod serde;
mod side_table;
mod stored;
mod transplant;
mod validate;

use alloc::collections::TryReserveError;
use core::ops::{Index, IndexMut};

use crate::arena::{Arena, Key, NodeId, is_nil};
use links::Node;

pub use dot::{Attributes, Dot};
pub use error::{EditError, GraftError};
pub use events::{Event, Events, Walker};
pub use insert::Place;
pub use iter::{Ancestors, Leaves, LevelOrder, PostOrder, Siblings};
pub use pre_order::Descendants;
pub use print::Outline;
pub use side_table::SideTable;
pub use stored::{Entries, EntriesMut, IntoEntries, Iter, IterMut};

/// An ordered tree whose nodes have any number of children: a DOM, a syntax tree, a scene graph.
///
/// Nodes are named by [`NodeId`]s, which are `Copy` and borrow nothing. There is always a root.
/// Beside it the tree may hold *detached* subtrees, whose top nodes have no parent; they are read
/// and edited like the rest. Nothing recurses, so depth is limited only by the number of nodes,
/// which is below 2<sup>32</sup>. A node takes 40 bytes beside its value.
///
/// # Ids that are refused
///
/// The id of a removed node, or of another tree, never reaches a wrong node. [`get`](Self::get)
/// returns `None` for it. An edit returns an [`EditError`] and changes nothing. Indexing,
/// navigation and walks panic with a message that names the cause; [`contains`](Self::contains)
/// asks first.
///
/// # Examples
///
/// ```
/// use regrow::Tree;
///
/// let mut page = Tree::new("html");
/// let body = page.append(page.root(), "body")?;
/// let text = page.append(body, "p")?;
/// page.insert_before(text, "h1")?;
///
/// let tags: Vec<_> = page.descendants(body).map(|id| page[id]).collect();
/// assert_eq!(tags, ["body", "h1", "p"]);
/// # Ok::<(), regrow::tree::EditError>(())
/// ```
#[derive(Clone)]
pub struct Tree<T> {
    nodes: Arena<Node<T>>,
    root: Key,
}

impl<T> Tree<T> {
    /// A tree of one node.
    #[must_use]
    pub fn new(root: T) -> Self {
        Self::with_capacity(root, 1)
    }

    /// A tree of one node, with room for `capacity` nodes in all.
    ///
    /// # Panics
    ///
    /// If that is more than `isize::MAX` bytes.
    #[must_use]
    pub fn with_capacity(root: T, capacity: usize) -> Self {
        let mut nodes = Arena::with_capacity(capacity);
        let root = nodes.insert_with_key(|key| Node::alone(key, root));
        Self { nodes, root }
    }

    /// The number of nodes, detached ones included. O(1).
    #[must_use]
    #[expect(clippy::len_without_is_empty, reason = "there is always a root")]
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// How many nodes the tree can hold before it allocates again.
    #[must_use]
    pub fn capacity(&self) -> usize {
        self.nodes.capacity()
    }

    /// Makes room for `additional` more nodes.
    ///
    /// # Panics
    ///
    /// If that is more than `isize::MAX` bytes.
    pub fn reserve(&mut self, additional: usize) {
        self.nodes.reserve(additional);
    }

    /// Makes room for `additional` more nodes, if there is memory for them.
    ///
    /// # Errors
    ///
    /// If the size overflows or the allocator refuses. The tree is unchanged.
    pub fn try_reserve(&mut self, additional: usize) -> Result<(), TryReserveError> {
        self.nodes.try_reserve(additional)
    }

    /// The root. O(1).
    #[inline]
    #[must_use]
    pub fn root(&self) -> NodeId {
        self.nodes.id(self.root)
    }

    /// Whether `id` names a node of this tree, attached or not. O(1).
    #[inline]
    #[must_use]
    pub fn contains(&self, id: NodeId) -> bool {
        self.nodes.check(id).is_ok()
    }

    /// A node's value, or `None` if the id is refused. O(1).
    #[inline]
    #[must_use]
    pub fn get(&self, id: NodeId) -> Option<&T> {
        let key = self.nodes.check(id).ok()?;
        Some(&self.nodes[key].value)
    }

    /// A node's value to change, or `None` if the id is refused. O(1).
    #[inline]
    #[must_use]
    pub fn get_mut(&mut self, id: NodeId) -> Option<&mut T> {
        let key = self.nodes.check(id).ok()?;
        Some(&mut self.nodes[key].value)
    }

    /// Several values to change at once, or `None` if an id is refused or repeated. O(N).
    ///
    /// ```
    /// # use regrow::Tree;
    /// let mut tree = Tree::new(1);
    /// let child = tree.append(tree.root(), 2)?;
    /// let [above, below] = tree.get_disjoint_mut([tree.root(), child]).unwrap();
    /// *above += *below;
    /// assert_eq!(tree[tree.root()], 3);
    /// assert!(tree.get_disjoint_mut([child, child]).is_none());
    /// # Ok::<(), regrow::tree::EditError>(())
    /// ```
    #[must_use]
    pub fn get_disjoint_mut<const N: usize>(&mut self, ids: [NodeId; N]) -> Option<[&mut T; N]> {
        if !ids.iter().all(|&id| self.contains(id)) {
            return None;
        }
        let nodes = self.nodes.get_disjoint_mut(ids.map(|id| id.key))?;
        Some(nodes.map(|node| &mut node.value))
    }

    /// Every node, detached ones included, in storage order. That is quicker than any walk, but
    /// unrelated to the shape. O([`capacity`](Self::capacity)) in all.
    pub fn iter(&self) -> Iter<'_, T> {
        self.into_iter()
    }

    /// [`iter`](Self::iter) with values to change.
    pub fn iter_mut(&mut self) -> IterMut<'_, T> {
        self.into_iter()
    }

    /// The top of each detached subtree, in storage order. O([`capacity`](Self::capacity)) in all.
    pub fn detached(&self) -> impl Iterator<Item = NodeId> + Clone {
        let nodes = self.nodes.iter();
        nodes
            .filter(|&(key, node)| is_nil(node.parent) && key != self.root)
            .map(|(key, _)| self.nodes.id(key))
    }
}

impl<T: Default> Default for Tree<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T> Index<NodeId> for Tree<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, id: NodeId) -> &T {
        &self.nodes[self.nodes.expect(id)].value
    }
}

impl<T> IndexMut<NodeId> for Tree<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, id: NodeId) -> &mut T {
        let key = self.nodes.expect(id);
        &mut self.nodes[key].value
    }
}
