//! [`ScapegoatTree`]: a sequence with ids, ranks and summaries.
//!
//! This layer checks ids and indices, and turns them into positions. [`Tracked`] holds the values and
//! their order.

// In the order in which the docs list them.
mod access;
mod insert;
mod remove;

mod rearrange;
mod search;
mod split;

mod fold;
mod iter;
mod seek;

#[cfg(feature = "arbitrary")]
mod arbitrary;
#[cfg(feature = "quickcheck")]
mod quickcheck;
#[cfg(feature = "rayon")]
mod rayon;
#[cfg(feature = "serde")]
mod serde;
mod traits;

pub use insert::IndexError;
pub use iter::{IntoIter, Iter, IterMut};
pub use remove::Drain;

use super::Summary;
use super::paged::Tracked;

/// A sequence whose ids stay valid, with ranks and running summaries.
///
/// Each insert returns a [`NodeId`](crate::NodeId) that names its value until that is removed. From
/// the id you reach the value, its neighbours, its rank and the [`Summary`] of what comes before it,
/// without comparing anything.
///
/// The tree keeps whatever order you give it. [`insert`](Self::insert) and the searches by value
/// take it to be sorted; positional edits and `collect` do not check that, as with a `Vec`.
///
/// Costs are for n values, and those of edits are amortized. The order is kept in *pages* of up to
/// 32,768 values. A tree holds up to 2³² − 2 values. If you find values only by key, `ScapegoatMap`
/// and `ScapegoatSet` are faster and smaller.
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
/// If a comparator, a closure or a method of [`Summary`] panics, the tree keeps every value that it
/// held, in a valid structure. Reading a summary still gives the right answer, but may take O(n)
/// until the next edit.
#[derive(Clone)]
pub struct ScapegoatTree<T, S = ()> {
    values: Tracked<T, S>,
}

impl<T, S: Summary<T> + PartialEq> ScapegoatTree<T, S> {
    /// Checks the invariants, for tests and fuzzing.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<(), &'static str> {
        self.values.validate()
    }
}
