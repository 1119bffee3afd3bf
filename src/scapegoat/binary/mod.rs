//! [`BinaryTree`]: links and the rebuild. It knows nothing of key order and stores no sizes.
//!
//! Invariants: every node in the arena is reachable from the root, and a node's parent link names
//! the node that holds it as a child.

mod edit;
mod error;
mod links;
mod rebuild;
mod walk;

use core::fmt;
use core::ops::{Index, IndexMut};

pub use error::ShapeError;
pub(crate) use links::Place;
pub(crate) use walk::InOrder;

use crate::NodeId;
use crate::arena::{Arena, Key, is_nil, nil, slot};
use crate::outline::{Line, write_outline};

/// One of a node's two children.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// The child whose subtree comes before the node.
    Left,
    /// The child whose subtree comes after the node.
    Right,
}

impl Side {
    /// The other side.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::right_if(matches!(self, Self::Left))
    }

    #[inline]
    pub(crate) const fn right_if(condition: bool) -> Self {
        if condition { Self::Right } else { Self::Left }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Left => "left",
            Self::Right => "right",
        })
    }
}

#[derive(Clone)]
pub(crate) struct Node<T> {
    pub(crate) children: [Key; 2],
    pub(crate) parent: Key,
    pub(crate) value: T,
}

const _: () = assert!(size_of::<Node<u64>>() == 32);

impl<T> Node<T> {
    #[inline]
    pub(crate) fn child(&self, side: Side) -> Key {
        self.children[side as usize]
    }

    /// The side on which this node holds `child`.
    #[inline]
    pub(crate) fn side_of(&self, child: Key) -> Side {
        Side::right_if(slot(self.child(Side::Right)) == slot(child))
    }
}

/// A binary tree that you shape freely, and whose subtrees can be rebuilt into perfect balance in
/// time linear in their size.
///
/// Nothing balances it unasked: for that, see [`ScapegoatTree`](super::ScapegoatTree). No method
/// recurses on the tree's depth.
///
/// ```
/// use regrow::scapegoat::{BinaryTree, Side};
///
/// let mut tree = BinaryTree::new();
/// let root = tree.insert_root('a')?;
/// let mut tip = root;
/// for letter in 'b'..='h' {
///     tip = tree.insert_child(tip, Side::Right, letter)?;
/// }
/// assert_eq!(tree.height(), 8);
///
/// tree.rebuild(root, Side::Right)?;
/// assert_eq!(tree.height(), 4);
/// assert_eq!(tree[tip], 'h');
/// # Ok::<(), regrow::scapegoat::ShapeError>(())
/// ```
#[derive(Clone)]
pub struct BinaryTree<T> {
    pub(crate) arena: Arena<Node<T>>,
    pub(crate) root: Key,
}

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

    /// The number of nodes. O(1).
    #[must_use]
    pub fn len(&self) -> usize {
        self.arena.len()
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
        let key = self.arena.check(node).ok()?;
        Some(&self.arena[key].value)
    }

    /// The value of `node`, or `None` for a stale or foreign id. O(1).
    #[must_use]
    pub fn get_mut(&mut self, node: NodeId) -> Option<&mut T> {
        let key = self.arena.check(node).ok()?;
        Some(&mut self.arena[key].value)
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
        let key = self.arena.expect(node);
        self.arena.link_id(self.arena[key].parent)
    }

    /// The child of `node` on `side`, if it has one. O(1).
    ///
    /// # Panics
    /// If the id is stale or foreign.
    #[must_use]
    #[track_caller]
    pub fn child(&self, node: NodeId, side: Side) -> Option<NodeId> {
        let key = self.arena.expect(node);
        self.arena.link_id(self.arena[key].child(side))
    }

    /// The side of its parent on which `node` hangs, unless it is the root. O(1).
    ///
    /// # Panics
    /// If the id is stale or foreign.
    #[must_use]
    #[track_caller]
    pub fn side(&self, node: NodeId) -> Option<Side> {
        let (parent, side) = self.place_of(self.arena.expect(node));
        (!is_nil(parent)).then_some(side)
    }

    /// Checks the invariants, for tests and fuzzing.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), &'static str> {
        let mut pending = alloc::vec![(nil(), self.root)];
        let mut reached = 0;
        while let Some((parent, key)) = pending.pop() {
            if is_nil(key) {
                continue;
            }
            let node = self.arena.get(key).ok_or("a link leads to a dead node")?;
            if node.parent != parent {
                return Err("a parent link is wrong");
            }
            reached += 1;
            pending.extend(node.children.map(|child| (key, child)));
        }
        if reached != self.len() {
            return Err("the root does not reach each node once");
        }
        Ok(())
    }
}

impl<T> Default for BinaryTree<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Index<NodeId> for BinaryTree<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, node: NodeId) -> &T {
        &self.arena[self.arena.expect(node)].value
    }
}

impl<T> IndexMut<NodeId> for BinaryTree<T> {
    #[track_caller]
    fn index_mut(&mut self, node: NodeId) -> &mut T {
        let key = self.arena.expect(node);
        &mut self.arena[key].value
    }
}

/// Trees are equal if they have the same shape and values, whatever their ids.
impl<T: PartialEq> PartialEq for BinaryTree<T> {
    fn eq(&self, other: &Self) -> bool {
        fn describe<T>(tree: &BinaryTree<T>) -> impl Iterator<Item = ([bool; 2], &T)> {
            let nodes = tree.depths().map(|(key, _)| &tree.arena[key]);
            nodes.map(|node| (node.children.map(is_nil), &node.value))
        }
        describe(self).eq(describe(other))
    }
}

impl<T: Eq> Eq for BinaryTree<T> {}

impl<T> BinaryTree<T> {
    fn outline(
        &self,
        f: &mut fmt::Formatter<'_>,
        show: fn(&T, &mut fmt::Formatter<'_>) -> fmt::Result,
    ) -> fmt::Result {
        let lines = self.depths().map(|(key, depth)| {
            let (parent, side) = self.place_of(key);
            let sibling_follows = self
                .arena
                .get(parent)
                .is_some_and(|parent| side == Side::Left && !is_nil(parent.child(Side::Right)));
            let label = fmt::from_fn(move |f| {
                if depth > 0 {
                    f.write_str(["L ", "R "][side as usize])?;
                }
                show(&self.arena[key].value, f)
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn validate_finds_each_kind_of_damage() {
        let mut whole = BinaryTree::new();
        let root = whole.insert_root(0).unwrap();
        let leaf = whole.insert_child(root, Side::Left, 1).unwrap().key;
        assert_eq!(whole.validate(), Ok(()));
        let damaged = |damage: &dyn Fn(&mut BinaryTree<i32>)| {
            let mut tree = whole.clone();
            damage(&mut tree);
            tree.validate().unwrap_err()
        };
        assert!(damaged(&|tree| _ = tree.arena.remove(leaf)).contains("dead"));
        assert!(damaged(&|tree| tree.arena[leaf].parent = leaf).contains("parent"));
        assert!(damaged(&|tree| tree.arena[root.key].children = [nil(); 2]).contains("once"));
        assert!(damaged(&|tree| tree.arena[root.key].children = [leaf; 2]).contains("once"));
    }
}
