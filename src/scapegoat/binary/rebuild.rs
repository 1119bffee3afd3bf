//! The rebuild: [flatten](super::flatten) a subtree's k nodes into a list, then relink the list in
//! perfect balance.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::{Anchor, BinaryTree, Node, ShapeError, Side};
use crate::NodeId;
use crate::arena::{Arena, Link, nil};

impl<T> BinaryTree<T> {
    /// The number of nodes, k, in the subtree on `side` of `node`: 0 if there is no child. O(k).
    ///
    /// # Errors
    /// If the id is stale or foreign.
    pub fn count_nodes(&self, node: NodeId, side: Side) -> Result<usize, ShapeError> {
        Ok(self.breadth_first(self.checked_child(node, side)?, 0).len())
    }

    /// The k nodes of the subtree on `side` of `node`, in order by structure. O(k).
    ///
    /// # Errors
    /// If the id is stale or foreign.
    pub fn enumerate_nodes(&self, node: NodeId, side: Side) -> Result<Box<[NodeId]>, ShapeError> {
        let links = self.gather(self.checked_child(node, side)?, 0);
        Ok(links.into_iter().map(|link| self.arena.id(link)).collect())
    }

    /// Relinks one subtree, given as its k nodes in order, into perfect balance. O(k).
    ///
    /// Afterwards the sizes of each node's two subtrees differ by at most one. Returns the
    /// subtree's new root, which is the middle of the list or, of two, the lower. The empty list
    /// stands for an absent subtree, and gives `None`.
    ///
    /// # Errors
    /// If an id is stale or foreign, or the list is not exactly one subtree in order.
    ///
    /// # Examples
    /// ```
    /// use regrow::scapegoat::{BinaryTree, ShapeError, Side};
    ///
    /// let mut tree = BinaryTree::new();
    /// let a = tree.insert_root('a')?;
    /// let b = tree.insert_child(a, Side::Right, 'b')?;
    /// let c = tree.insert_child(b, Side::Right, 'c')?;
    ///
    /// assert_eq!(tree.build_tree(&[a, b]), Err(ShapeError::NotASubtree));
    /// assert_eq!(tree.build_tree(&[a, b, c]), Ok(Some(b)));
    /// assert_eq!(tree.to_string(), "b\n├── L a\n└── R c\n");
    /// # Ok::<(), ShapeError>(())
    /// ```
    pub fn build_tree(&mut self, nodes: &[NodeId]) -> Result<Option<NodeId>, ShapeError> {
        let links = nodes.iter().map(|&node| self.arena.check(node));
        let links = links.collect::<Result<Vec<_>, _>>()?;
        if links.is_empty() {
            return Ok(None);
        }
        let anchor = self.anchor_of(self.top_of(&links)?);
        let top = self.relink(&links, anchor, |_, _| {});
        Ok(Some(self.arena.id(top)))
    }

    /// Rebuilds the k nodes on `side` of `node` into perfect balance, as [`build_tree`] does, and
    /// returns the new child. With no child there it does nothing.
    ///
    /// Takes O(k) time, whatever the size of the rest of the tree, and 32 bytes of scratch a node.
    /// Only links change: ids stay valid and values do not move.
    ///
    /// # Errors
    /// If the id is stale or foreign.
    ///
    /// [`build_tree`]: Self::build_tree
    pub fn rebuild(&mut self, node: NodeId, side: Side) -> Result<Option<NodeId>, ShapeError> {
        let top = self.rebuild_at((self.arena.check(node)?, side), 0, |_, _| {});
        Ok(self.arena.link_id(top))
    }

    /// Rebuilds the whole tree into perfect balance, and returns the new root. O(n).
    pub fn rebuild_all(&mut self) -> Option<NodeId> {
        let top = self.rebuild_at((nil(), Side::Left), self.len(), |_, _| {});
        self.arena.link_id(top)
    }

    /// Rebuilds the subtree at `anchor` and returns its new top. `len` is its size, or 0 if unknown.
    ///
    /// `hook` gets each value, bottom-up, with the sizes of its two new subtrees. The links are
    /// broken until the last call returns, so it must not panic.
    pub(crate) fn rebuild_at(
        &mut self,
        anchor: Anchor,
        len: usize,
        hook: impl FnMut(&mut T, [usize; 2]),
    ) -> Link {
        let parent = self.arena.get(anchor.0);
        let top = parent.map_or(self.root, |parent| parent.child(anchor.1));
        self.relink(&self.gather(top, len), anchor, hook)
    }

    /// Links `links` as a perfectly balanced subtree at `anchor`, whatever links they had.
    pub(crate) fn relink(
        &mut self,
        links: &[Link],
        anchor: Anchor,
        hook: impl FnMut(&mut T, [usize; 2]),
    ) -> Link {
        let arena = &mut self.arena;
        let top = Linker { arena, hook }.subtree(links, anchor.0);
        self.hang(anchor, top);
        top
    }

    fn checked_child(&self, node: NodeId, side: Side) -> Result<Link, ShapeError> {
        Ok(self.arena[self.arena.check(node)?].child(side))
    }

    /// The top of the subtree that `links`, which is not empty, lists in order.
    fn top_of(&self, links: &[Link]) -> Result<Link, ShapeError> {
        let mut top = links[0];
        for (index, pair) in links.windows(2).enumerate() {
            if self.neighbour(pair[0], Side::Right) != pair[1] {
                return Err(ShapeError::OutOfOrder(index + 1));
            }
            if self.arena[top].parent == pair[1] {
                top = pair[1];
            }
        }
        let ends = [Side::Left, Side::Right].map(|side| self.outermost(top, side));
        if ends != [links[0], links[links.len() - 1]] {
            return Err(ShapeError::NotASubtree);
        }
        Ok(top)
    }
}

/// Makes a balanced tree of a list by halving it, so it recurses 32 levels at most.
struct Linker<'a, T, H> {
    arena: &'a mut Arena<Node<T>>,
    hook: H,
}

impl<T, H: FnMut(&mut T, [usize; 2])> Linker<'_, T, H> {
    /// Three quarters of a balanced tree lie in the smallest cases, which are spared a call.
    #[inline(always)]
    fn subtree(&mut self, links: &[Link], parent: Link) -> Link {
        match *links {
            [] => nil(),
            [only] => self.leaf(only, parent),
            [top, right] => {
                let children = [nil(), self.leaf(right, top)];
                self.node(top, parent, children, [0, 1])
            }
            [left, top, right] => {
                let children = [self.leaf(left, top), self.leaf(right, top)];
                self.node(top, parent, children, [1, 1])
            }
            _ => self.halve(links, parent),
        }
    }

    fn halve(&mut self, links: &[Link], parent: Link) -> Link {
        let middle = (links.len() - 1) / 2;
        let (left, top, right) = (&links[..middle], links[middle], &links[middle + 1..]);
        let children = [self.subtree(left, top), self.subtree(right, top)];
        self.node(top, parent, children, [left.len(), right.len()])
    }

    #[inline(always)]
    fn leaf(&mut self, link: Link, parent: Link) -> Link {
        self.node(link, parent, [nil(); 2], [0; 2])
    }

    #[inline(always)]
    fn node(&mut self, link: Link, parent: Link, children: [Link; 2], sizes: [usize; 2]) -> Link {
        let node = &mut self.arena[link];
        node.parent = parent;
        node.children = children;
        (self.hook)(&mut node.value, sizes);
        link
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec;

    use super::*;
    use crate::arena::work::accesses;

    /// A path of `len` nodes that turns as `turn` says, and its ids from the root down.
    fn path(len: usize, turn: fn(usize) -> Side) -> (BinaryTree<()>, Vec<NodeId>) {
        let mut tree = BinaryTree::new();
        let mut ids = vec![tree.insert_root(()).unwrap()];
        for depth in 1..len {
            ids.push(tree.insert_child(ids[depth - 1], turn(depth), ()).unwrap());
        }
        (tree, ids)
    }

    #[test]
    fn work_is_linear_in_the_subtree_whatever_lies_around_it() {
        let turns: [fn(usize) -> Side; 4] = [
            |_| Side::Left,
            |_| Side::Right,
            |depth| Side::right_if(depth % 2 == 0),
            |depth| Side::right_if(depth.count_ones() % 2 == 0),
        ];
        for turn in turns {
            for (k, above) in [(1 << 8, 1), (1 << 8, 1 << 16), (1 << 16, 1)] {
                let (mut tree, ids) = path(above + k, turn);
                let (node, side) = (ids[above - 1], turn(above));
                let nodes = tree.enumerate_nodes(node, side).unwrap();
                let mut copy = tree.clone();
                assert_eq!(accesses(|| tree.count_nodes(node, side)), k + 1);
                assert_eq!(accesses(|| tree.enumerate_nodes(node, side)), k + 1);
                // From the shape as it was, and then from perfect balance.
                for forks in [0, 1] {
                    // The highest node with two children is read twice.
                    assert_eq!(accesses(|| tree.rebuild(node, side)), 2 * k + 3 + forks);
                    assert!(accesses(|| copy.build_tree(&nodes).unwrap()) <= 7 * k);
                }
            }
        }
    }
}
