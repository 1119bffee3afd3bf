//! [`BinaryTree`]: links and the rebuild. It knows nothing of key order and stores no sizes.
//!
//! Invariants: every node in the arena is reachable from the root, and a node's parent link names
//! the node that holds it as a child.

mod access;
mod edit;
mod error;
mod flatten;
mod links;
mod rebuild;
mod traits;
mod walk;

use core::fmt;

pub use error::ShapeError;
pub(crate) use links::Anchor;

use crate::arena::{Arena, Link, slot};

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
    pub(crate) children: [Link; 2],
    pub(crate) parent: Link,
    pub(crate) value: T,
}

const _: () = assert!(size_of::<Node<u64>>() == 32);

impl<T> Node<T> {
    #[inline]
    pub(crate) fn child(&self, side: Side) -> Link {
        self.children[side as usize]
    }

    /// The side on which this node holds `child`.
    #[inline]
    pub(crate) fn side_of(&self, child: Link) -> Side {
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
    pub(crate) root: Link,
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/design/rebuild.md")]
struct Manual;
