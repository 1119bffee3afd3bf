//! Binary trees that are balanced by rebuilding.
//!
//! [`BinaryTree`] has the links and the O(k) rebuild, and leaves its shape to you.
//! [`ScapegoatTree`] stands on it: a sequence that decides for itself when to rebuild, and keeps
//! ranks and [summaries](Summary).

mod binary;
mod raw;
mod sequence;
mod summary;

pub use binary::{BinaryTree, ShapeError, Side};
pub use sequence::{Alpha, Drain, IndexError, IntoIter, Iter, IterMut, Rebuilds, ScapegoatTree};
pub use summary::{EntrySummary, Max, Min, Sum, Summary};
