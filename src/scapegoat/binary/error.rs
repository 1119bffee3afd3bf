//! Why a [`BinaryTree`](super::BinaryTree) refused a call.

use core::fmt;

use super::Side;
use crate::{IdError, NodeId};

/// Why a [`BinaryTree`](super::BinaryTree) refused a call. The tree is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShapeError {
    /// An id was stale or foreign.
    Id(IdError),
    /// The tree already has a root.
    RootExists,
    /// This node already has a child on this side.
    ChildExists(NodeId, Side),
    /// The move would put this node below itself.
    Cycle(NodeId),
    /// The list's entry at this index is not the in-order successor of the one before it.
    OutOfOrder(usize),
    /// The list is in order, but it is not exactly one subtree.
    NotASubtree,
}

impl From<IdError> for ShapeError {
    fn from(error: IdError) -> Self {
        Self::Id(error)
    }
}

impl fmt::Display for ShapeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Id(error) => error.fmt(f),
            Self::RootExists => f.write_str("the tree already has a root"),
            Self::ChildExists(node, side) => write!(f, "{node:?} already has a {side} child"),
            Self::Cycle(node) => write!(f, "{node:?} cannot move into its own subtree"),
            Self::OutOfOrder(index) => write!(
                f,
                "entry {index} of the list is not the in-order successor of the entry before it"
            ),
            Self::NotASubtree => f.write_str("the list is in order, but is not one whole subtree"),
        }
    }
}

impl core::error::Error for ShapeError {}
