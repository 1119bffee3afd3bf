//! Removing nodes. Their slots are reused, but never their ids.

use crate::arena::{Link, NodeId, non_nil};
use crate::tree::links::Vacancy;
use crate::tree::{EditError, Tree};

/// # Removing nodes
impl<T> Tree<T> {
    /// Removes `id` and everything below it, and returns the value of `id`. O(size of the subtree).
    ///
    /// # Errors
    ///
    /// If the id is refused, or is the root.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut tree = regrow::tree!(0 => { 1 => { 2, 3 }, 4 });
    /// let one = tree.first_child(tree.root()).unwrap();
    /// assert_eq!(tree.remove_subtree(one), Ok(1));
    /// assert_eq!(tree, regrow::tree!(0 => { 4 }));
    /// assert_eq!(tree.get(one), None);
    /// ```
    #[inline]
    pub fn remove_subtree(&mut self, id: NodeId) -> Result<T, EditError> {
        let link = self.check_not_root(id)?;
        Ok(self.remove_subtree_at(link))
    }

    /// Removes everything below `id`. O(size of the subtree).
    ///
    /// # Errors
    ///
    /// If the id is refused.
    pub fn remove_children(&mut self, id: NodeId) -> Result<(), EditError> {
        let link = self.nodes.check(id)?;
        while let Some(child) = non_nil(self.nodes[link].first_child) {
            self.remove_subtree_at(child);
        }
        Ok(())
    }

    /// Removes `id` alone and lifts its children into its place: the reverse of
    /// [`wrap`](Self::wrap). O(children).
    ///
    /// # Errors
    ///
    /// If the id is refused, or it has several children and no parent to hold them, or it is a
    /// root with no child to succeed it.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut tree = regrow::tree!(0 => { 1 => { 2, 3 }, 4 });
    /// let one = tree.first_child(tree.root()).unwrap();
    /// assert_eq!(tree.remove_node(one), Ok(1));
    /// assert_eq!(tree, regrow::tree!(0 => { 2, 3, 4 }));
    /// ```
    #[inline]
    pub fn remove_node(&mut self, id: NodeId) -> Result<T, EditError> {
        let link = self.nodes.check(id)?;
        // Unlinking first lets the cache misses on the neighbours overlap those on the children.
        let Vacancy::Child(gap) = self.unlink(link) else {
            return self.remove_top(id);
        };
        self.relink_children(link, gap);
        Ok(self.nodes.remove(link).value)
    }

    /// [`remove_node`](Self::remove_node) for a node without a parent.
    fn remove_top(&mut self, id: NodeId) -> Result<T, EditError> {
        if let Some(heir) = self.first_child(id) {
            if self.next_sibling(heir).is_some() {
                return Err(EditError::NoParent(id));
            }
            self.replace(id, heir)?;
        }
        self.remove_subtree(id)
    }

    /// Starts again from a new root, and keeps the storage. Every old id is refused from now on.
    /// O([`capacity`](Self::capacity)).
    pub fn clear(&mut self, root: T) {
        /// Finishes, and adds the new root, even if dropping an old value panics.
        struct NewRoot<'a, T>(&'a mut Tree<T>, Option<T>);

        impl<T> Drop for NewRoot<'_, T> {
            fn drop(&mut self) {
                if self.0.len() > 0 {
                    self.0.nodes.clear();
                }
                if let Some(root) = self.1.take() {
                    self.0.root = self.0.insert_detached(root).link;
                }
            }
        }

        NewRoot(self, Some(root)).0.nodes.clear();
    }

    #[inline]
    fn remove_subtree_at(&mut self, link: Link) -> T {
        self.unlink(link);
        let mut nodes = self.drain_subtree(link);
        let top = nodes.next().expect("a subtree has a top");
        nodes.by_ref().for_each(drop);
        top.value
    }
}
