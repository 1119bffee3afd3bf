//! Adding nodes, and the [`Place`] that says where.

use crate::arena::{NodeId, non_nil};
use crate::tree::links::{Gap, Node};
use crate::tree::{EditError, Tree};

/// Where a node goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    /// Under this node, before its other children.
    FirstChildOf(NodeId),
    /// Under this node, after its other children.
    LastChildOf(NodeId),
    /// Just before this node, which must have a parent.
    Before(NodeId),
    /// Just after this node, which must have a parent.
    After(NodeId),
}

/// # Adding nodes
impl<T> Tree<T> {
    /// The gap that `place` names, if there is one.
    #[inline]
    pub(in crate::tree) fn gap(&self, place: Place) -> Result<Gap, EditError> {
        let (Place::FirstChildOf(id)
        | Place::LastChildOf(id)
        | Place::Before(id)
        | Place::After(id)) = place;
        let link = self.nodes.check(id)?;
        let node = &self.nodes[link];
        let above = non_nil(node.parent).ok_or(EditError::NoParent(id));
        let (parent, next) = match place {
            Place::FirstChildOf(_) => (link, node.first_child),
            Place::LastChildOf(_) => return Ok(Gap::at_end_of(link)),
            Place::Before(_) => (above?, link),
            Place::After(_) => (above?, node.next),
        };
        Ok(Gap { parent, next })
    }

    /// Adds a leaf at `place`. Amortized O(1).
    ///
    /// # Errors
    ///
    /// If the id is refused, or `place` is beside a node that has no parent.
    ///
    /// # Examples
    ///
    /// ```
    /// use regrow::{tree, tree::Place};
    ///
    /// let mut list = tree!("ul");
    /// let two = list.insert(Place::LastChildOf(list.root()), "two")?;
    /// list.insert(Place::Before(two), "one")?;
    /// assert_eq!(list, tree!("ul" => { "one", "two" }));
    /// assert!(list.insert(Place::After(list.root()), "ol").is_err());
    /// # Ok::<(), regrow::tree::EditError>(())
    /// ```
    #[inline]
    pub fn insert(&mut self, place: Place, value: T) -> Result<NodeId, EditError> {
        let link = self.insert_leaf(self.gap(place)?, value);
        Ok(self.nodes.new_id(link))
    }

    /// Adds a last child to `parent`. Amortized O(1).
    ///
    /// # Errors
    ///
    /// If the id is refused.
    #[inline(always)]
    pub fn append(&mut self, parent: NodeId, value: T) -> Result<NodeId, EditError> {
        let link = self.insert_leaf(Gap::at_end_of(self.nodes.check(parent)?), value);
        Ok(self.nodes.new_id(link))
    }

    /// Adds a first child to `parent`. Amortized O(1).
    ///
    /// # Errors
    ///
    /// If the id is refused.
    #[inline]
    pub fn prepend(&mut self, parent: NodeId, value: T) -> Result<NodeId, EditError> {
        self.insert(Place::FirstChildOf(parent), value)
    }

    /// Adds a leaf just before `sibling`. Amortized O(1).
    ///
    /// # Errors
    ///
    /// If the id is refused, or `sibling` has no parent.
    #[inline]
    pub fn insert_before(&mut self, sibling: NodeId, value: T) -> Result<NodeId, EditError> {
        self.insert(Place::Before(sibling), value)
    }

    /// Adds a leaf just after `sibling`. Amortized O(1).
    ///
    /// # Errors
    ///
    /// If the id is refused, or `sibling` has no parent.
    #[inline]
    pub fn insert_after(&mut self, sibling: NodeId, value: T) -> Result<NodeId, EditError> {
        self.insert(Place::After(sibling), value)
    }

    /// Adds a node without a parent, for [`move_to`](Self::move_to) to attach later. Amortized O(1).
    #[inline]
    pub fn insert_detached(&mut self, value: T) -> NodeId {
        let link = self.nodes.insert(Node::alone(value));
        self.nodes.new_id(link)
    }

    /// Puts a new node in the place of `id`, and `id` under it. Wrapping the root makes a new root.
    /// Amortized O(1).
    ///
    /// # Errors
    ///
    /// If the id is refused.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut page = regrow::tree!("body" => { "p" });
    /// let html = page.wrap(page.root(), "html")?;
    /// assert_eq!(page.root(), html);
    /// assert_eq!(page, regrow::tree!("html" => { "body" => { "p" } }));
    /// # Ok::<(), regrow::tree::EditError>(())
    /// ```
    pub fn wrap(&mut self, id: NodeId, value: T) -> Result<NodeId, EditError> {
        let link = self.nodes.check(id)?;
        let wrapper = self.insert_detached(value);
        let vacancy = self.unlink(link);
        self.fill(wrapper.link, vacancy);
        self.link_in(link, Gap::at_end_of(wrapper.link));
        Ok(wrapper)
    }
}
