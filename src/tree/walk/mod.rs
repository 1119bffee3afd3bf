//! Reading a tree's shape: single steps, iterators, events and folds. None of them recurses.

// Each of these adds methods, which rustdoc lists in this order.
mod navigate;

mod iterators;

mod events;
mod fold;

mod pre_order;
mod storage_order;

pub use events::{Event, Events, NodeEvents, Walker, WithDepth};
pub use iterators::{Ancestors, Leaves, LevelOrder, PostOrder, Siblings};
pub use pre_order::Descendants;
pub use storage_order::{IntoIter, Iter, IterMut};
