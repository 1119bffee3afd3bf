//! Why an edit was refused.

use core::fmt;

use crate::arena::{IdError, NodeId};
use crate::tree::Tree;

/// Why a [`Tree`] refused an edit. The tree is as it was before the call.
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
    /// The edit would move this node, or its children, to a place below themselves.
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
            Self::Cycle(id) => write!(
                f,
                "the move would make a cycle: its destination is inside {id:?}"
            ),
        }
    }
}

impl core::error::Error for EditError {}

/// A refused [`graft`](Tree::graft), which hands the tree back.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct GraftError<T> {
    /// Why there is no such place.
    pub cause: EditError,
    /// The tree that was to be grafted, unchanged.
    pub tree: Tree<T>,
}

impl<T> From<GraftError<T>> for EditError {
    fn from(error: GraftError<T>) -> Self {
        error.cause
    }
}

impl<T> fmt::Debug for GraftError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GraftError")
            .field("cause", &self.cause)
            .finish_non_exhaustive()
    }
}

impl<T> fmt::Display for GraftError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cause.fmt(f)
    }
}

impl<T> core::error::Error for GraftError<T> {}
