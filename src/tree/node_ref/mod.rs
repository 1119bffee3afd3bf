//! [`NodeRef`]: a node together with a borrow of its tree.

mod iterators;

use core::hash::{Hash, Hasher};
use core::iter::Rev;
use core::{fmt, ptr};

pub use iterators::{NodeRefs, Nodes};

use super::links::Node;
use super::{Ancestors, Descendants, Leaves, LevelOrder, NodeEvents, PostOrder, Siblings, Tree};
use crate::arena::{Link, NodeId, is_nil, nil};

/// A node of a borrowed [`Tree`], from which steps can be chained. Made by [`Tree::node`].
///
/// The id is checked once, when the first `NodeRef` is made. The borrow keeps every node alive, so
/// no method here can fail. Each costs what the [`Tree`] method of the same name does. To edit the
/// tree, take the [`id`](Self::id) and let the borrow end.
///
/// Two `NodeRef`s are equal if they are the same node of the same tree.
///
/// # Examples
///
/// ```
/// let page = regrow::tree!("body" => { "h1", "ul" => { "li", "li" } });
/// let list = page.root_node().last_child().unwrap();
/// assert_eq!(list.prev_sibling().map(|node| *node.value()), Some("h1"));
///
/// let item = list.descendants().find(|node| *node.value() == "li").unwrap();
/// let path: Vec<_> = item.ancestors().map(|node| *node.value()).collect();
/// assert_eq!(path, ["ul", "body"]);
/// assert_eq!(page.node(item.id()).parent(), Some(list));
/// ```
pub struct NodeRef<'a, T> {
    tree: &'a Tree<T>,
    node: &'a Node<T>,
    link: Link,
}

/// # Chaining
impl<T> Tree<T> {
    /// The node that `id` names, as a handle from which steps can be chained. O(1).
    ///
    /// # Panics
    ///
    /// If the id is refused.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn node(&self, id: NodeId) -> NodeRef<'_, T> {
        let (tree, node, link) = (self, &self.nodes[id], id.link);
        NodeRef { tree, node, link }
    }

    /// [`node`](Self::node), or `None` if the id is refused. O(1).
    #[inline]
    #[must_use]
    pub fn get_node(&self, id: NodeId) -> Option<NodeRef<'_, T>> {
        let (tree, node, link) = (self, self.nodes.find(id)?, id.link);
        Some(NodeRef { tree, node, link })
    }

    /// The root, as a handle from which steps can be chained. O(1).
    #[inline]
    #[must_use]
    pub fn root_node(&self) -> NodeRef<'_, T> {
        self.live_node(self.root)
    }

    /// [`iter`](Self::iter) that gives each node as a [`NodeRef`].
    pub fn nodes(&self) -> Nodes<'_, T> {
        Nodes::new(self)
    }

    #[inline]
    fn live_node(&self, link: Link) -> NodeRef<'_, T> {
        let (tree, node) = (self, &self.nodes[link]);
        NodeRef { tree, node, link }
    }
}

impl<'a, T> NodeRef<'a, T> {
    /// The node's id, which outlasts the borrow.
    #[inline]
    #[must_use]
    pub fn id(self) -> NodeId {
        self.tree.nodes.id(self.link)
    }

    /// The node's value.
    #[inline]
    #[must_use]
    pub fn value(self) -> &'a T {
        &self.node.value
    }

    /// The tree that the node is in.
    #[inline]
    #[must_use]
    pub fn tree(self) -> &'a Tree<T> {
        self.tree
    }

    /// The node above; `None` for the root and for the top of a detached subtree.
    #[inline]
    #[must_use]
    pub fn parent(self) -> Option<Self> {
        self.follow(self.node.parent)
    }

    /// The first child.
    #[inline]
    #[must_use]
    pub fn first_child(self) -> Option<Self> {
        self.follow(self.node.first_child)
    }

    /// The last child.
    #[inline]
    #[must_use]
    pub fn last_child(self) -> Option<Self> {
        self.follow(self.node.last_child)
    }

    /// The child at `index`, counting from 0.
    #[must_use]
    pub fn nth_child(self, index: usize) -> Option<Self> {
        self.children().nth(index)
    }

    /// The sibling just after.
    #[inline]
    #[must_use]
    pub fn next_sibling(self) -> Option<Self> {
        self.follow(self.node.next)
    }

    /// The sibling just before.
    #[inline]
    #[must_use]
    pub fn prev_sibling(self) -> Option<Self> {
        self.follow(self.node.previous)
    }

    /// The number of siblings before this node.
    #[must_use]
    pub fn sibling_index(self) -> usize {
        self.prev_siblings().count()
    }

    /// Whether the node has no children.
    #[inline]
    #[must_use]
    pub fn is_leaf(self) -> bool {
        is_nil(self.node.first_child)
    }

    /// The number of nodes above: 0 for the root.
    #[must_use]
    pub fn depth(self) -> usize {
        self.ancestors().count()
    }

    /// The children, in order.
    #[inline]
    pub fn children(self) -> NodeRefs<'a, T, Siblings<'a, T>> {
        self.walk(Siblings::new(self.tree, self.node.first_child, nil()))
    }

    /// The siblings after this node, nearest first.
    #[inline]
    pub fn next_siblings(self) -> NodeRefs<'a, T, Siblings<'a, T>> {
        self.walk(Siblings::new(self.tree, self.node.next, nil()))
    }

    /// The siblings before this node, nearest first.
    #[inline]
    pub fn prev_siblings(self) -> NodeRefs<'a, T, Rev<Siblings<'a, T>>> {
        self.walk(Siblings::new(self.tree, nil(), self.node.previous).rev())
    }

    /// The nodes above, from the parent up.
    #[inline]
    pub fn ancestors(self) -> NodeRefs<'a, T, Ancestors<'a, T>> {
        self.walk(self.tree.upward(self.node.parent))
    }

    /// The subtree in pre-order, or document order, starting with this node.
    #[inline]
    pub fn descendants(self) -> NodeRefs<'a, T, Descendants<'a, T>> {
        self.walk(Descendants::new(self.tree, self.link))
    }

    /// [`descendants`](Self::descendants), each with its depth below this node.
    #[inline]
    pub fn descendants_with_depth(self) -> impl Iterator<Item = (Self, usize)> + Clone {
        let nodes = self.tree.descendants_with_depth(self.id());
        nodes.map(move |(id, depth)| (self.tree.live_node(id.link), depth))
    }

    /// The subtree, each node after its children.
    #[inline]
    pub fn post_order(self) -> NodeRefs<'a, T, PostOrder<'a, T>> {
        self.walk(self.tree.post_order(self.id()))
    }

    /// The subtree, breadth first.
    #[inline]
    pub fn level_order(self) -> NodeRefs<'a, T, LevelOrder<'a, T>> {
        self.walk(self.tree.level_order(self.id()))
    }

    /// The nodes of the subtree that have no children, from first to last.
    #[inline]
    pub fn leaves(self) -> NodeRefs<'a, T, Leaves<'a, T>> {
        self.walk(self.tree.leaves(self.id()))
    }

    /// Opens and closes each node of the subtree, depth first.
    #[inline]
    pub fn events(self) -> NodeEvents<'a, T> {
        NodeEvents::new(self)
    }

    /// The first child, for a walk that will come back for the next sibling.
    #[inline]
    pub(super) fn descend(self) -> Option<Self> {
        Some(
            self.tree
                .live_node(self.tree.descend(self.link, self.node)?),
        )
    }

    /// The node at `link`, unless that is nil.
    #[inline]
    fn follow(self, link: Link) -> Option<Self> {
        let (tree, node) = (self.tree, self.tree.nodes.get(link)?);
        Some(Self { tree, node, link })
    }

    #[inline]
    fn walk<I>(self, ids: I) -> NodeRefs<'a, T, I> {
        NodeRefs::new(self.tree, ids)
    }
}

impl<T> Clone for NodeRef<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for NodeRef<'_, T> {}

impl<T> PartialEq for NodeRef<'_, T> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self.node, other.node)
    }
}

impl<T> Eq for NodeRef<'_, T> {}

impl<T> Hash for NodeRef<'_, T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.link.hash(state);
    }
}

impl<T> From<NodeRef<'_, T>> for NodeId {
    fn from(node: NodeRef<'_, T>) -> Self {
        node.id()
    }
}

/// Shows the id and the value, not the subtree.
impl<T: fmt::Debug> fmt::Debug for NodeRef<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut node = f.debug_tuple("NodeRef");
        node.field(&self.id()).field(self.value()).finish()
    }
}
