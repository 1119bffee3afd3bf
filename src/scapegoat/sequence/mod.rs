//! [`ScapegoatTree`]: a sequence on a [`BinaryTree`], one value a node.
//!
//! Invariants:
//! - each node's [`Shape`] is exact, and `ends` are the first and last nodes;
//! - the root's height is within the limit that alpha sets for the tree's size;
//! - each node's summary is that of its subtree, unless `stale` is set.
//!
//! The user's code never runs while links are being changed. Where it runs in the middle of an
//! edit, a guard undoes that edit on a panic, and `stale` is set in case summaries were spoilt.

// In the order in which the docs list them.
mod basics;
mod insert;
mod remove;
mod search;

mod fold;
mod iter;

mod balance;
mod summary;
mod traits;
mod validate;

pub use insert::IndexError;
pub use iter::{IntoIter, Iter, IterMut};
pub use remove::Drain;

use self::balance::Shape;
use super::balanced::{Alpha, HeightLimit, Rebuilds};
use super::binary::Node;
use super::{BinaryTree, Summary};
use crate::arena::Link;

/// What a node holds besides its links.
#[derive(Clone)]
pub(crate) struct Entry<T, S> {
    pub(crate) value: T,
    pub(crate) shape: Shape,
    /// The summary of this node's whole subtree.
    pub(crate) summary: S,
}

const _: () = assert!(size_of::<Node<Entry<u64, ()>>>() == 40);

/// A self-balancing sequence whose ids stay valid, with ranks and running summaries.
///
/// Each insert returns a [`NodeId`](crate::NodeId) that names its value until that is removed. From the id you
/// reach the value, its neighbours, its rank and the [`Summary`] of what comes before it, without
/// comparing anything.
///
/// The tree keeps whatever order you give it. [`insert`](Self::insert) and the searches by value
/// take it to be sorted; positional edits and `collect` do not check that, as with a `Vec`.
///
/// Costs are for n values. Those of edits are amortized: now and then one rebuilds a subtree, which
/// can be the whole tree. If you need neither ids nor summaries, `ScapegoatMap` and `ScapegoatSet`
/// are several times faster. A tree holds up to 2³² − 2 values.
///
/// ```
/// use regrow::ScapegoatTree;
///
/// let mut times = ScapegoatTree::new();
/// let ada = times.insert(61);
/// times.insert(58);
/// times.insert(64);
/// assert_eq!(times.rank(ada), Some(1));
///
/// times.rekey(ada, |time| *time = 57)?;
/// assert_eq!(times.first(), Some(ada));
/// assert_eq!(times.remove(ada), Some(57));
/// assert_eq!(times.get(ada), None);
/// # Ok::<(), regrow::IdError>(())
/// ```
///
/// # Panics in your code
/// If a comparator or a summary panics, the tree keeps every value that it held, in a valid
/// structure. Summaries are then computed from the values, in O(n), until the next edit mends them.
#[derive(Clone)]
pub struct ScapegoatTree<T, S = ()> {
    pub(crate) tree: BinaryTree<Entry<T, S>>,
    pub(crate) ends: [Link; 2],
    /// The number of linked nodes. The arena has one more while a node is being moved or removed.
    len: usize,
    /// Inserts away from the ends since the whole tree was last rebuilt.
    inner_inserts: usize,
    /// Whether the latest sorted inserts were at the back or near it.
    appending: bool,
    limit: HeightLimit,
    rebuilds: Rebuilds,
    pub(crate) stale: bool,
}
