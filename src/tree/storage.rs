//! Making a tree, its storage, and access to values.

use alloc::collections::TryReserveError;
use core::ops::{Index, IndexMut};

use super::links::Node;
use super::{Iter, IterMut, Tree};
use crate::arena::{Arena, IdError, NodeId, is_nil};

/// # Storage and values
impl<T> Tree<T> {
    /// A tree of one node. O(1).
    #[must_use]
    pub fn new(root: T) -> Self {
        Self::with_capacity(root, 1)
    }

    /// A tree of one node, with room for `capacity` nodes in all. O(1).
    ///
    /// # Panics
    ///
    /// If that is more than `isize::MAX` bytes.
    #[must_use]
    pub fn with_capacity(root: T, capacity: usize) -> Self {
        let mut nodes = Arena::with_capacity(capacity);
        let root = nodes.insert(Node::alone(root));
        Self { nodes, root }
    }

    /// The number of nodes, detached ones included. O(1).
    #[must_use]
    #[expect(clippy::len_without_is_empty, reason = "there is always a root")]
    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    /// How many nodes the tree can hold before it allocates again. O(1).
    #[must_use]
    pub fn capacity(&self) -> usize {
        self.nodes.capacity()
    }

    /// Makes room for `additional` more nodes. O([`capacity`](Self::capacity)) if it allocates.
    ///
    /// # Panics
    ///
    /// If that is more than `isize::MAX` bytes.
    pub fn reserve(&mut self, additional: usize) {
        self.nodes.reserve(additional);
    }

    /// [`reserve`](Self::reserve), if there is memory for it.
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
        self.nodes.contains(id)
    }

    /// [`contains`](Self::contains), with the cause of a refusal. O(1).
    ///
    /// # Errors
    ///
    /// If the id is refused.
    #[inline]
    pub fn check(&self, id: NodeId) -> Result<(), IdError> {
        self.nodes.check(id).map(drop)
    }

    /// The node whose id has these [bits](NodeId::to_bits), unless that id is refused. O(1).
    #[inline]
    #[must_use]
    pub fn id_from_bits(&self, bits: u64) -> Option<NodeId> {
        self.nodes.id_from_bits(bits)
    }

    /// A node's value, or `None` if the id is refused. O(1).
    #[inline]
    #[must_use]
    pub fn get(&self, id: NodeId) -> Option<&T> {
        Some(&self.nodes.find(id)?.value)
    }

    /// A node's value to change, or `None` if the id is refused. O(1).
    #[inline]
    #[must_use]
    pub fn get_mut(&mut self, id: NodeId) -> Option<&mut T> {
        Some(&mut self.nodes.find_mut(id)?.value)
    }

    /// Several values to change at once, or `None` if an id is refused or repeated. O(N).
    ///
    /// # Examples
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
        let nodes = self.nodes.get_disjoint_mut(ids.map(|id| id.link))?;
        Some(nodes.map(|node| &mut node.value))
    }

    /// Every node, detached ones included, in storage order. That is quicker than any walk, but
    /// unrelated to the shape. O([`capacity`](Self::capacity)) in all.
    ///
    /// It runs from either end. The first step from the back makes a list of the nodes that are left.
    ///
    /// # Examples
    ///
    /// ```
    /// let tree = regrow::tree!(1 => { 2 => { 3 }, 4 });
    /// assert_eq!(tree.iter().map(|(_, value)| value).sum::<i32>(), 10);
    /// ```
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
            .filter(|&(link, node)| is_nil(node.parent) && link != self.root)
            .map(|(link, _)| self.nodes.id(link))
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
        &self.nodes[id].value
    }
}

impl<T> IndexMut<NodeId> for Tree<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, id: NodeId) -> &mut T {
        &mut self.nodes[id].value
    }
}
