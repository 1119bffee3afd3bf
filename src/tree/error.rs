//! Why an edit was refused.

use core::fmt;

use crate::arena::{IdError, NodeId};

/// Why a [`Tree`](super::Tree) refused an edit. The tree is as it was before the call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EditError {
    /// An id is of a removed node, or of another tree.
    Id(IdError),
    /// The edit would remove the root or give it a parent.
    Root,
    /// The edit would give siblings to this node, or put several nodes in its place, and it has no
    /// parent to hold them.
    NoParent(NodeId),
    /// The edit would put this node inside its own subtree.
    Cycle(NodeId),
}

impl From<IdError> for EditError {
    fn from(error: IdError) -> Self {
        Self::Id(error)
    }
}

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Id(error) => error.fmt(f),
            Self::Root => f.write_str("the root cannot be moved or removed"),
            Self::NoParent(id) => write!(f, "{id:?} has no parent to hold nodes beside it"),
            Self::Cycle(id) => write!(f, "{id:?} cannot move into its own subtree"),
        }
    }
}

impl core::error::Error for EditError {}
