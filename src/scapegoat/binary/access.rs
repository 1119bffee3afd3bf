//! Making a [`BinaryTree`], reading its nodes and links, and checking them.

use super::{BinaryTree, Side};
use crate::NodeId;
use crate::arena::{Arena, is_nil, nil};

impl<T> BinaryTree<T> {
    /// An empty tree. O(1).
    #[must_use]
    pub fn new() -> Self {
        Self::with_capacity(0)
    }

    /// An empty tree with room for `capacity` nodes. O(1).
    #[must_use]
    pub fn with_capacity(capacity: usize) -> Self {
        Self {
            arena: Arena::with_capacity(capacity),
            root: nil(),
        }
    }

    /// An empty tree for use inside the crate, whose ids never reach a user.
    pub(crate) fn without_ids(capacity: usize) -> Self {
        Self {
            arena: Arena::without_ids(capacity),
            root: nil(),
        }
    }

    /// The number of nodes. O(1).
    #[must_use]
    pub fn len(&self) -> usize {
        self.arena.len()
    }

    /// How many nodes fit before the arena grows. O(1).
    #[must_use]
    pub fn capacity(&self) -> usize {
        self.arena.capacity()
    }

    /// Makes room for `additional` more nodes. O(n).
    pub fn reserve(&mut self, additional: usize) {
        self.arena.reserve(additional);
    }

    /// Whether the tree has no nodes. O(1).
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether `node` is a live node of this tree. O(1).
    #[must_use]
    pub fn contains(&self, node: NodeId) -> bool {
        self.arena.check(node).is_ok()
    }

    /// The value of `node`, or `None` for a stale or foreign id. O(1).
    #[must_use]
    pub fn get(&self, node: NodeId) -> Option<&T> {
        Some(&self.arena.find(node)?.value)
    }

    /// The value of `node`, or `None` for a stale or foreign id. O(1).
    #[must_use]
    pub fn get_mut(&mut self, node: NodeId) -> Option<&mut T> {
        Some(&mut self.arena.find_mut(node)?.value)
    }

    /// The node whose id has these [bits](NodeId::to_bits), unless it is stale or foreign. O(1).
    #[must_use]
    pub fn id_from_bits(&self, bits: u64) -> Option<NodeId> {
        self.arena.id_from_bits(bits)
    }

    /// The root, unless the tree is empty. O(1).
    #[must_use]
    pub fn root(&self) -> Option<NodeId> {
        self.arena.link_id(self.root)
    }

    /// The parent of `node`, unless it is the root. O(1).
    ///
    /// # Panics
    /// If the id is stale or foreign.
    #[must_use]
    #[track_caller]
    pub fn parent(&self, node: NodeId) -> Option<NodeId> {
        self.arena.link_id(self.arena[node].parent)
    }

    /// The child of `node` on `side`, if it has one. O(1).
    ///
    /// # Panics
    /// If the id is stale or foreign.
    #[must_use]
    #[track_caller]
    pub fn child(&self, node: NodeId, side: Side) -> Option<NodeId> {
        self.arena.link_id(self.arena[node].child(side))
    }

    /// The side of its parent on which `node` hangs, unless it is the root. O(1).
    ///
    /// # Panics
    /// If the id is stale or foreign.
    #[must_use]
    #[track_caller]
    pub fn side(&self, node: NodeId) -> Option<Side> {
        let (parent, side) = self.anchor_of(self.arena.expect(node));
        (!is_nil(parent)).then_some(side)
    }

    /// Checks the invariants, for tests and fuzzing.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), &'static str> {
        let mut pending = alloc::vec![(nil(), self.root)];
        let mut reached = 0;
        while let Some((parent, link)) = pending.pop() {
            if is_nil(link) {
                continue;
            }
            let node = self.arena.get(link).ok_or("a link leads to a dead node")?;
            if node.parent != parent {
                return Err("a parent link is wrong");
            }
            reached += 1;
            pending.extend(node.children.map(|child| (link, child)));
        }
        if reached != self.len() {
            return Err("the root does not reach each node once");
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn validate_finds_each_kind_of_damage() {
        let mut whole = BinaryTree::new();
        let root = whole.insert_root(0).unwrap();
        let leaf = whole.insert_child(root, Side::Left, 1).unwrap().link;
        assert_eq!(whole.validate(), Ok(()));
        let damaged = |damage: &dyn Fn(&mut BinaryTree<i32>)| {
            let mut tree = whole.clone();
            damage(&mut tree);
            tree.validate().unwrap_err()
        };
        assert!(damaged(&|tree| _ = tree.arena.remove(leaf)).contains("dead"));
        assert!(damaged(&|tree| tree.arena[leaf].parent = leaf).contains("parent"));
        assert!(damaged(&|tree| tree.arena[root.link].children = [nil(); 2]).contains("once"));
        assert!(damaged(&|tree| tree.arena[root.link].children = [leaf; 2]).contains("once"));
    }
}
