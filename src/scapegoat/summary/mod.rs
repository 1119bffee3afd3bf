//! Summaries: what a collection knows about a range of its values, such as their sum.
//!
//! The two traits are here. [`numeric`] and [`tuples`] implement them, and [`declare`] has the macro
//! that writes one for a field.

mod declare;
mod numeric;
mod tuples;

pub use numeric::{Max, Min, Sum};

/// What a [`ScapegoatTree`](super::ScapegoatTree) knows about a range of values: a sum, a maximum, a
/// length of text.
///
/// [`Sum`], [`Min`], [`Max`] and tuples of summaries come with the crate, and
/// [`summary!`](crate::summary) declares one for a field. Implement the trait for anything else.
///
/// `combine` must be associative, with `empty` as its identity. It need not be commutative. `of`
/// must depend only on the value, and not on anything in it that can change behind a `&`.
///
/// ```
/// use regrow::ScapegoatTree;
/// use regrow::scapegoat::Summary;
///
/// /// The depth of brackets at the end of a range, and the least depth on the way.
/// #[derive(Clone)]
/// struct Nesting { depth: i32, least: i32 }
///
/// impl Summary<char> for Nesting {
///     fn empty() -> Self { Nesting { depth: 0, least: 0 } }
///
///     fn of(character: &char) -> Self {
///         let depth = i32::from(*character == '(') - i32::from(*character == ')');
///         Nesting { depth, least: depth.min(0) }
///     }
///
///     fn combine(&self, next: &Self) -> Self {
///         Nesting {
///             depth: self.depth + next.depth,
///             least: self.least.min(self.depth + next.least),
///         }
///     }
/// }
///
/// let text: ScapegoatTree<char, Nesting> = "(a(b))c)(".chars().collect();
/// let (unmatched, _) = text.seek(|nesting| nesting.least < 0).unwrap();
/// assert_eq!(text.rank(unmatched), Some(7));
/// ```
pub trait Summary<T>: Clone {
    /// The summary of no values.
    fn empty() -> Self;

    /// The summary of one value. It is computed when the value enters or changes, and then stored.
    fn of(value: &T) -> Self;

    /// The summary of this range followed by `next`.
    #[must_use]
    fn combine(&self, next: &Self) -> Self;

    /// An optional shortcut that makes edits quicker: what this summary becomes when a value
    /// somewhere in its range changes its summary from `removed` to `added`. An insert has an empty
    /// `removed`, and a removal an empty `added`.
    ///
    /// It must give what `combine` would, wherever in the range the value is. Where that cannot be
    /// told, give `None`, as the default always does, and the summary is recomputed from its parts.
    /// So is one that has a destructor.
    ///
    /// ```
    /// use regrow::scapegoat::{Max, Sum, Summary};
    ///
    /// assert_eq!(Summary::<u32>::adjust(&Sum(50u32), &Sum(8), &Sum(3)), Some(Sum(45)));
    /// // When the greatest value leaves, the next greatest is not known.
    /// assert_eq!(Summary::adjust(&Max(Some(8)), &Max(Some(8)), &Max(None)), None);
    /// ```
    #[inline]
    #[allow(unused_variables, reason = "the names are for the docs")]
    fn adjust(&self, removed: &Self, added: &Self) -> Option<Self> {
        None
    }
}

/// A [`Summary`] for a [`ScapegoatMap`](crate::ScapegoatMap), which sees both the key and the value.
///
/// The same rules hold. [`Sum`], [`Min`] and [`Max`] summarize a map's values, and
/// [`summary!`](crate::summary) takes a closure of the key and the value.
pub trait EntrySummary<K, V>: Clone {
    /// The summary of no entries.
    fn empty() -> Self;

    /// The summary of one entry. It is not stored: an edit or a fold calls it for up to 32 entries.
    fn of(key: &K, value: &V) -> Self;

    /// The summary of this range followed by `next`.
    #[must_use]
    fn combine(&self, next: &Self) -> Self;

    /// An optional shortcut that makes edits quicker: see [`Summary::adjust`].
    #[inline]
    #[allow(unused_variables, reason = "the names are for the docs")]
    fn adjust(&self, removed: &Self, added: &Self) -> Option<Self> {
        None
    }
}
