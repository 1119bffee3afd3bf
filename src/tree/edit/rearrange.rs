//! Moving nodes within a tree. Only links change: ids stay valid and values stay where they are.

use alloc::vec::Vec;
use core::cmp::Ordering;

use crate::arena::{Link, NodeId, non_nil};
use crate::tree::links::Gap;
use crate::tree::{EditError, Place, Tree};

/// # Moving nodes
///
/// A node moves with its whole subtree, and every id stays valid. The move is O(1). The *cycle
/// check* before it costs O(the smaller of the destination's depth and the subtree's size), and
/// O(1) for a move among siblings.
impl<T> Tree<T> {
    /// Moves `id` to `place`. This also attaches a detached node. O(1) after the cycle check.
    ///
    /// # Errors
    ///
    /// If an id is refused, `id` is the root, or `place` is under `id` or beside a node that has
    /// no parent.
    ///
    /// # Examples
    ///
    /// ```
    /// use regrow::tree;
    /// use regrow::tree::{EditError, Place};
    ///
    /// let mut tree = tree!("/");
    /// let usr = tree.append(tree.root(), "usr")?;
    /// let bin = tree.append(tree.root(), "bin")?;
    /// tree.move_to(bin, Place::LastChildOf(usr))?;
    /// assert_eq!(tree, tree!("/" => { "usr" => { "bin" } }));
    /// assert_eq!(tree.move_to(usr, Place::LastChildOf(bin)), Err(EditError::Cycle(usr)));
    /// # Ok::<(), EditError>(())
    /// ```
    #[inline]
    pub fn move_to(&mut self, id: NodeId, place: Place) -> Result<(), EditError> {
        let link = self.check_not_root(id)?;
        let gap = self.gap(place)?;
        self.check_no_cycle(link, gap.parent)?;
        self.relink(link, gap);
        Ok(())
    }

    /// Moves all the children of `parent` to `place`, in order. If `place` is among them, they stay
    /// as they are. O(children) after the cycle check.
    ///
    /// # Errors
    ///
    /// If an id is refused, or `place` is under one of the children or beside a node that has no
    /// parent.
    ///
    /// # Examples
    ///
    /// ```
    /// use regrow::{tree, tree::Place};
    ///
    /// let mut tree = tree!(0 => { 1 => { 2, 3 } });
    /// let one = tree.first_child(tree.root()).unwrap();
    /// tree.move_children(one, Place::After(one))?;
    /// assert_eq!(tree, tree!(0 => { 1, 2, 3 }));
    /// # Ok::<(), regrow::tree::EditError>(())
    /// ```
    pub fn move_children(&mut self, parent: NodeId, place: Place) -> Result<(), EditError> {
        let link = self.nodes.check(parent)?;
        let gap = self.gap(place)?;
        if gap.parent != link {
            self.check_no_cycle(link, gap.parent)?;
            self.relink_children(link, gap);
        }
        Ok(())
    }

    /// Takes `id` from its parent, if it has one. Its subtree stays in the tree, to be read, edited
    /// and [put back](Self::move_to). O(1).
    ///
    /// # Errors
    ///
    /// If the id is refused, or is the root.
    ///
    /// # Examples
    ///
    /// ```
    /// use regrow::{tree, tree::Place};
    ///
    /// let mut scene = tree!("room" => { "table" });
    /// let table = scene.first_child(scene.root()).unwrap();
    /// scene.detach(table)?;
    /// scene.append(table, "lamp")?;
    /// assert_eq!(scene, tree!("room"));
    /// scene.move_to(table, Place::LastChildOf(scene.root()))?;
    /// assert_eq!(scene, tree!("room" => { "table" => { "lamp" } }));
    /// # Ok::<(), regrow::tree::EditError>(())
    /// ```
    #[inline]
    pub fn detach(&mut self, id: NodeId) -> Result<(), EditError> {
        self.unlink(self.check_not_root(id)?);
        Ok(())
    }

    /// Moves `new` to the place of `old`, which is left detached. `new` may come from inside `old`,
    /// and replacing the root makes `new` the root. O(1) after the cycle check.
    ///
    /// # Errors
    ///
    /// If an id is refused, or `new` is above `old`, or `new` is the root and `old` is not.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut formula = regrow::tree!("+" => { "x", "0" });
    /// let sum = formula.root();
    /// formula.replace(sum, formula.first_child(sum).unwrap())?;
    /// formula.remove_subtree(sum)?;
    /// assert_eq!(formula, regrow::tree!("x"));
    /// # Ok::<(), regrow::tree::EditError>(())
    /// ```
    pub fn replace(&mut self, old: NodeId, new: NodeId) -> Result<(), EditError> {
        let old_link = self.nodes.check(old)?;
        if old != new {
            let new_link = self.check_not_root(new)?;
            self.check_no_cycle(new_link, old_link)?;
            self.unlink(new_link);
            let vacancy = self.unlink(old_link);
            self.fill(new_link, vacancy);
        }
        Ok(())
    }

    /// Makes `a` and `b` change places, each with its subtree. A detached node may change places
    /// with the root. O(1) after two cycle checks.
    ///
    /// To swap only the values, use [`get_disjoint_mut`](Self::get_disjoint_mut).
    ///
    /// # Errors
    ///
    /// If an id is refused, or one node is above the other.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut tree = regrow::tree!(0 => { 1 => { 2 }, 3 });
    /// let children: Vec<_> = tree.children(tree.root()).collect();
    /// tree.swap(children[0], children[1])?;
    /// assert_eq!(tree, regrow::tree!(0 => { 3, 1 => { 2 } }));
    /// # Ok::<(), regrow::tree::EditError>(())
    /// ```
    pub fn swap(&mut self, a: NodeId, b: NodeId) -> Result<(), EditError> {
        let (a, b) = (self.nodes.check(a)?, self.nodes.check(b)?);
        if a == b {
            return Ok(());
        }
        self.check_no_cycle(a, b)?;
        self.check_no_cycle(b, a)?;
        // A gap is named by the node after it. Of two neighbours the later leaves first, so that
        // neither gap is named by a node that moves.
        let (early, late) = if self.nodes[b].next == a {
            (b, a)
        } else {
            (a, b)
        };
        let (late_vacancy, early_vacancy) = (self.unlink(late), self.unlink(early));
        self.fill(late, early_vacancy);
        self.fill(early, late_vacancy);
        Ok(())
    }

    /// Reverses the order of the children of `parent`. O(children).
    ///
    /// # Errors
    ///
    /// If the id is refused.
    pub fn reverse_children(&mut self, parent: NodeId) -> Result<(), EditError> {
        let parent = self.nodes.check(parent)?;
        if let Some(old_first) = non_nil(self.nodes[parent].first_child) {
            while let Some(child) = non_nil(self.nodes[old_first].next) {
                let next = self.nodes[parent].first_child;
                self.relink(child, Gap { parent, next });
            }
        }
        Ok(())
    }

    /// Sorts the children of `parent` by value, as [`sort_children_by`](Self::sort_children_by)
    /// does. O(k log k) for k children.
    ///
    /// # Errors
    ///
    /// If the id is refused.
    pub fn sort_children(&mut self, parent: NodeId) -> Result<(), EditError>
    where
        T: Ord,
    {
        self.sort_children_by(parent, T::cmp)
    }

    /// Sorts the children of `parent` by a key, as [`sort_children_by`](Self::sort_children_by)
    /// does. O(k log k) for k children.
    ///
    /// # Errors
    ///
    /// If the id is refused.
    pub fn sort_children_by_key<K: Ord>(
        &mut self,
        parent: NodeId,
        mut key: impl FnMut(&T) -> K,
    ) -> Result<(), EditError> {
        self.sort_children_by(parent, |a, b| key(a).cmp(&key(b)))
    }

    /// Sorts the children of `parent`, keeping equal ones in their order. O(k log k) for k children.
    /// If `compare` panics, the tree is unchanged.
    ///
    /// # Errors
    ///
    /// If the id is refused.
    ///
    /// # Examples
    ///
    /// ```
    /// let mut tree = regrow::tree!(0 => { 2, 3 => { 9 }, 1 });
    /// tree.sort_children_by(tree.root(), |a, b| b.cmp(a))?;
    /// assert_eq!(tree, regrow::tree!(0 => { 3 => { 9 }, 2, 1 }));
    /// # Ok::<(), regrow::tree::EditError>(())
    /// ```
    pub fn sort_children_by(
        &mut self,
        parent: NodeId,
        mut compare: impl FnMut(&T, &T) -> Ordering,
    ) -> Result<(), EditError> {
        let end = Gap::at_end_of(self.nodes.check(parent)?);
        let mut children: Vec<Link> = self.children(parent).map(|id| id.link).collect();
        children.sort_by(|&a, &b| compare(&self.nodes[a].value, &self.nodes[b].value));
        for child in children {
            self.relink(child, end);
        }
        Ok(())
    }

    /// The link of a live node that may leave its place.
    #[inline]
    pub(in crate::tree) fn check_not_root(&self, id: NodeId) -> Result<Link, EditError> {
        match self.nodes.check(id)? {
            link if link == self.root => Err(EditError::Root),
            link => Ok(link),
        }
    }

    #[inline]
    fn check_no_cycle(&self, moved: Link, destination: Link) -> Result<(), EditError> {
        if self.subtree_holds(moved, destination) {
            return Err(EditError::Cycle(self.nodes.id(moved)));
        }
        Ok(())
    }
}
