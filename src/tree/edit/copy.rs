//! Copying subtrees, and moving them between trees.
//!
//! Each of these copies or drains a subtree into a stream of [`FlatNode`]s in pre-order, and builds
//! a subtree from that stream.

use alloc::vec;
use alloc::vec::Vec;

use crate::arena::{Link, NodeId, is_nil};
use crate::tree::links::{FlatNode, Gap};
use crate::tree::{EditError, GraftError, Place, SideTable, Tree};

/// # Copies, and moves between trees
///
/// Nodes that are copied, or that change trees, get new ids. To match them with the old ones, zip
/// the [`descendants`](Self::descendants) of the two subtrees. Only [`Clone`] keeps ids.
impl<T> Tree<T> {
    /// Copies the subtree at `top`, and returns the copy, which is detached. O(its size).
    ///
    /// # Errors
    ///
    /// If the id is refused.
    ///
    /// # Examples
    ///
    /// ```
    /// use regrow::{tree, tree::Place};
    ///
    /// let mut table = tree!("table" => { "tr" => { "td" } });
    /// let row = table.first_child(table.root()).unwrap();
    /// let copy = table.clone_subtree(row)?;
    /// table.move_to(copy, Place::After(row))?;
    /// assert_eq!(table, tree!("table" => { "tr" => { "td" }, "tr" => { "td" } }));
    /// # Ok::<(), regrow::tree::EditError>(())
    /// ```
    pub fn clone_subtree(&mut self, top: NodeId) -> Result<NodeId, EditError>
    where
        T: Clone,
    {
        self.nodes.check(top)?;
        let copies: Vec<_> = self.copies(top).collect();
        let copy = self.build_detached(copies.into_iter());
        Ok(self.nodes.id(copy))
    }

    /// A copy of the subtree at `top`, as a tree of its own. O(its size).
    ///
    /// # Panics
    ///
    /// If the id is refused.
    #[must_use]
    #[track_caller]
    pub fn to_tree(&self, top: NodeId) -> Self
    where
        T: Clone,
    {
        Self::from_flattened(self.copies(top), 1)
    }

    /// A tree of the same shape, detached subtrees included, with the values that `convert` makes.
    /// It sees the nodes in pre-order, the root's first. O([`capacity`](Self::capacity)).
    ///
    /// The new tree is stored in pre-order and without holes, which is the quickest to walk.
    ///
    /// # Examples
    ///
    /// ```
    /// let words = regrow::tree!("one" => { "three", "four" });
    /// assert_eq!(words.map(|_, word| word.len()), regrow::tree!(3 => { 5, 4 }));
    /// ```
    #[must_use]
    pub fn map<U>(&self, mut convert: impl FnMut(NodeId, &T) -> U) -> Tree<U> {
        let mut convert = |node: FlatNode<&T>| node.map(&mut convert);
        let mut tree =
            Tree::from_flattened(self.flattened(self.root()).map(&mut convert), self.len());
        if tree.len() < self.len() {
            for top in self.detached() {
                tree.build_detached(self.flattened(top).map(&mut convert));
            }
        }
        tree
    }

    /// [`map`](Self::map) that consumes the tree, so that `convert` owns each value. It is shown
    /// the ids that the nodes had. O([`capacity`](Self::capacity)).
    ///
    /// # Examples
    ///
    /// ```
    /// let names = regrow::tree!(String::from("a") => { String::from("b") });
    /// let bytes = names.into_map(|_, name| name.into_bytes());
    /// assert_eq!(bytes, regrow::tree!(vec![b'a'] => { vec![b'b'] }));
    /// ```
    #[must_use]
    pub fn into_map<U>(mut self, convert: impl FnMut(NodeId, T) -> U) -> Tree<U> {
        self.move_out(convert)
    }

    /// Gives back all spare memory, and stores the nodes in pre-order, which is the quickest to
    /// walk. Returns each node's new id under its old one; the old ones are refused from now on.
    /// O([`capacity`](Self::capacity)), in time and in memory until the result is dropped.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut log = regrow::Tree::new(0);
    /// let ids: Vec<_> = (1..=1000).map(|n| log.append(log.root(), n).unwrap()).collect();
    /// for &id in &ids[..999] {
    ///     log.remove_subtree(id)?;
    /// }
    /// let new_ids = log.compact();
    /// assert_eq!(log.capacity(), 2);
    /// assert_eq!(log[new_ids[ids[999]]], 1000);
    /// assert_eq!(log.get(ids[999]), None);
    /// # Ok::<(), regrow::tree::EditError>(())
    /// ```
    pub fn compact(&mut self) -> SideTable<NodeId> {
        let mut old_ids = Vec::with_capacity(self.len());
        *self = self.move_out(|id, value| {
            old_ids.push(id);
            value
        });
        let new_ids = self.iter().map(|(id, _)| id);
        old_ids.into_iter().zip(new_ids).collect()
    }

    /// Moves every node to a new tree, in the order of `forest`. This one is left without a root.
    fn move_out<U>(&mut self, mut convert: impl FnMut(NodeId, T) -> U) -> Tree<U> {
        let (root, len) = (self.root, self.len());
        let mut convert = |node: FlatNode<T>| node.map(&mut convert);
        let mut tree = Tree::from_flattened(self.drain_subtree(root).map(&mut convert), len);
        for top in self.tops_left() {
            tree.build_detached(self.drain_subtree(top).map(&mut convert));
        }
        tree
    }

    /// Moves the root of `other` and everything below it to `place`, and returns its new id.
    /// Detached subtrees of `other` come too, and stay [detached](Self::detached). O(size of
    /// `other`), or O(its [`capacity`](Self::capacity)) if it has any.
    ///
    /// # Errors
    ///
    /// If the id is refused, or `place` is beside a node that has no parent. The error holds
    /// `other`.
    ///
    /// # Examples
    ///
    /// ```
    /// use regrow::{tree, tree::Place};
    ///
    /// let mut book = tree!("book" => { "index" });
    /// book.graft(Place::FirstChildOf(book.root()), tree!("chapter" => { "page" }))?;
    /// assert_eq!(book, tree!("book" => { "chapter" => { "page" }, "index" }));
    /// # Ok::<(), regrow::tree::EditError>(())
    /// ```
    pub fn graft(&mut self, place: Place, mut other: Self) -> Result<NodeId, GraftError<T>> {
        let gap = match self.gap(place) {
            Ok(gap) => gap,
            Err(cause) => return Err(GraftError { cause, tree: other }),
        };
        self.reserve(other.len());
        let top = self.build_detached(other.drain_subtree(other.root));
        self.link_in(top, gap);
        for detached in other.tops_left() {
            self.build_detached(other.drain_subtree(detached));
        }
        Ok(self.nodes.id(top))
    }

    /// Removes the subtree at `top`, and returns it as a tree of its own. O(its size).
    ///
    /// # Errors
    ///
    /// If the id is refused, or is the root.
    ///
    /// # Examples
    ///
    /// ```
    /// use regrow::tree;
    ///
    /// let mut here = tree!(0 => { 1 => { 2 } });
    /// let branch = here.split_off(here.first_child(here.root()).unwrap())?;
    /// assert_eq!((here, branch), (tree!(0), tree!(1 => { 2 })));
    /// # Ok::<(), regrow::tree::EditError>(())
    /// ```
    pub fn split_off(&mut self, top: NodeId) -> Result<Self, EditError> {
        self.detach(top)?;
        Ok(Self::from_flattened(self.drain_subtree(top.link), 1))
    }

    /// The tops of what remains once the root's subtree has been drained.
    fn tops_left(&self) -> Vec<Link> {
        match self.len() {
            0 => Vec::new(),
            _ => self.detached().map(|top| top.link).collect(),
        }
    }

    /// The subtree at `top` in pre-order, left where it is.
    #[track_caller]
    pub(in crate::tree) fn flattened(&self, top: NodeId) -> impl Iterator<Item = FlatNode<&T>> {
        self.descendants(top).map(move |id| {
            let node = &self.nodes[id.link];
            FlatNode {
                id,
                is_leaf: is_nil(node.first_child),
                is_last: is_nil(node.next) | (id == top),
                value: &node.value,
            }
        })
    }

    #[track_caller]
    fn copies(&self, top: NodeId) -> impl Iterator<Item = FlatNode<T>>
    where
        T: Clone,
    {
        (self.flattened(top)).map(|node| node.map(|_, value| value.clone()))
    }

    fn from_flattened(mut flattened: impl Iterator<Item = FlatNode<T>>, capacity: usize) -> Self {
        let top = flattened.next().expect("a subtree has a top");
        let mut tree = Self::with_capacity(top.value, capacity);
        tree.build_below(tree.root, flattened);
        tree
    }

    /// Makes a detached subtree of `flattened`, and returns its top.
    fn build_detached(&mut self, mut flattened: impl Iterator<Item = FlatNode<T>>) -> Link {
        let top = flattened.next().expect("a subtree has a top");
        let top = self.insert_detached(top.value).link;
        self.build_below(top, flattened);
        top
    }

    fn build_below(&mut self, top: Link, flattened: impl Iterator<Item = FlatNode<T>>) {
        // The nodes that await more children. Truncating by 0 or 1 avoids a branch on the shape.
        let mut open = vec![top];
        flattened.for_each(|node| {
            let parent = *open.last().expect("a parent comes before its children");
            open.truncate(open.len() - usize::from(node.is_last));
            open.push(self.insert_leaf(Gap::at_end_of(parent), node.value));
            open.truncate(open.len() - usize::from(node.is_leaf));
        });
    }
}
