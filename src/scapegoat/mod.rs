//! Binary trees that are balanced by rebuilding.
//!
//! [`BinaryTree`] has the links and the O(k) rebuild, and leaves its shape to you.
//! [`ScapegoatTree`] stands on it: a sequence that decides for itself when to rebuild, and keeps
//! ranks and [summaries](Summary).

mod balanced;
mod binary;
pub(crate) mod paged;
mod sequence;
mod summary;

pub use balanced::{Alpha, Rebuilds};
pub use binary::{BinaryTree, ShapeError, Side};
pub use sequence::{Drain, IndexError, IntoIter, Iter, IterMut, ScapegoatTree};
pub use summary::{EntrySummary, Max, Min, Sum, Summary};
