//! The standard traits. They see a [`BinaryTree`]'s shape and values, and not its ids.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::{Index, IndexMut};

use super::{BinaryTree, Side};
use crate::NodeId;
use crate::arena::is_nil;
use crate::outline::{Line, write_outline};
use crate::text::display_fn;

impl<T> Default for BinaryTree<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Index<NodeId> for BinaryTree<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, node: NodeId) -> &T {
        &self.arena[node].value
    }
}

impl<T> IndexMut<NodeId> for BinaryTree<T> {
    #[track_caller]
    fn index_mut(&mut self, node: NodeId) -> &mut T {
        &mut self.arena[node].value
    }
}

/// Trees are equal if they have the same shape and values, whatever their ids.
impl<T: PartialEq> PartialEq for BinaryTree<T> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.description().eq(other.description())
    }
}

impl<T: Eq> Eq for BinaryTree<T> {}

impl<T: Hash> Hash for BinaryTree<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.len());
        self.description().for_each(|node| node.hash(state));
    }
}

impl<T> BinaryTree<T> {
    /// Each node in pre-order: which children it lacks, and its value.
    fn description(&self) -> impl Iterator<Item = ([bool; 2], &T)> {
        let nodes = self.depths().map(|(link, _)| &self.arena[link]);
        nodes.map(|node| (node.children.map(is_nil), &node.value))
    }

    fn outline(
        &self,
        f: &mut fmt::Formatter<'_>,
        show: fn(&T, &mut fmt::Formatter<'_>) -> fmt::Result,
    ) -> fmt::Result {
        let lines = self.depths().map(|(link, depth)| {
            let (parent, side) = self.anchor_of(link);
            let sibling_follows = self
                .arena
                .get(parent)
                .is_some_and(|parent| side == Side::Left && !is_nil(parent.child(Side::Right)));
            let label = display_fn(move |f| {
                if depth > 0 {
                    f.write_str(["L ", "R "][side as usize])?;
                }
                show(&self.arena[link].value, f)
            });
            Line {
                depth,
                is_last: !sibling_follows,
                label,
            }
        });
        write_outline(f, lines)
    }
}

/// Draws the tree, one node a line, each child marked `L` or `R`.
impl<T: fmt::Display> fmt::Display for BinaryTree<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.outline(f, T::fmt)
    }
}

impl<T: fmt::Debug> fmt::Debug for BinaryTree<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "BinaryTree of {} nodes", self.len())?;
        self.outline(f, T::fmt)
    }
}
