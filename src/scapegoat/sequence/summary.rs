//! The [`Summary`] trait, the common summaries, and keeping each node's up to date.

use core::ops::Add;

use super::ScapegoatTree;
use crate::arena::Link;

/// What a [`ScapegoatTree`] knows of a run of values: a sum, a maximum, a length of text.
///
/// `combine` must be associative, with `empty` as its identity. It need not be commutative. `of`
/// must depend only on the value, and not on anything in it that can change behind a `&`.
///
/// ```
/// use regrow::ScapegoatTree;
/// use regrow::scapegoat::Summary;
///
/// #[derive(Clone)]
/// struct Bytes(usize);
///
/// impl Summary<&str> for Bytes {
///     fn empty() -> Self { Bytes(0) }
///     fn of(word: &&str) -> Self { Bytes(word.len()) }
///     fn combine(&self, next: &Self) -> Self { Bytes(self.0 + next.0) }
/// }
///
/// let words = ScapegoatTree::<_, Bytes>::from(["cut ", "back ", "to ", "regrow"]);
/// let (word, Bytes(start)) = words.seek(|bytes| bytes.0 > 10).unwrap();
/// assert_eq!((words[word], start), ("to ", 9));
/// ```
pub trait Summary<T>: Clone {
    /// The summary of no values.
    fn empty() -> Self;

    /// The summary of one value.
    fn of(value: &T) -> Self;

    /// The summary of this run followed by `next`.
    #[must_use]
    fn combine(&self, next: &Self) -> Self;
}

/// No summary, at no cost in time or space.
impl<T> Summary<T> for () {
    fn empty() {}
    fn of(_: &T) {}
    fn combine(&self, (): &()) {}
}

/// Two summaries at once.
impl<T, A: Summary<T>, B: Summary<T>> Summary<T> for (A, B) {
    fn empty() -> Self {
        (A::empty(), B::empty())
    }

    fn of(value: &T) -> Self {
        (A::of(value), B::of(value))
    }

    fn combine(&self, next: &Self) -> Self {
        (self.0.combine(&next.0), self.1.combine(&next.1))
    }
}

/// The sum of the values, in a type that may be wider than theirs: `Sum<u64>` adds up `u32`s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sum<N>(pub N);

impl<T: Clone, N: Clone + Default + From<T> + Add<Output = N>> Summary<T> for Sum<N> {
    fn empty() -> Self {
        Self(N::default())
    }

    fn of(value: &T) -> Self {
        Self(value.clone().into())
    }

    fn combine(&self, next: &Self) -> Self {
        Self(self.0.clone() + next.0.clone())
    }
}

macro_rules! extreme {
    ($(#[$doc:meta])* $name:ident, $pick:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name<T>(pub Option<T>);

        impl<T> Default for $name<T> {
            fn default() -> Self {
                Self(None)
            }
        }

        impl<T: Clone + Ord> Summary<T> for $name<T> {
            fn empty() -> Self {
                Self(None)
            }

            fn of(value: &T) -> Self {
                Self(Some(value.clone()))
            }

            fn combine(&self, next: &Self) -> Self {
                Self(self.0.iter().chain(&next.0).$pick().cloned())
            }
        }
    };
}

extreme!(
    /// The least value, or `None` for no values.
    Min, min
);
extreme!(
    /// The greatest value, or `None` for no values.
    Max, max
);

impl<T, S: Summary<T>> ScapegoatTree<T, S> {
    /// A summary of no size says nothing, so it is never computed.
    pub(super) const SUMMARIZED: bool = size_of::<S>() > 0;

    /// Runs an edit that mends the summaries it spoils. Should it panic, they stay marked stale.
    #[inline]
    pub(crate) fn edit<R>(&mut self, edit: impl FnOnce(&mut Self) -> R) -> R {
        if !Self::SUMMARIZED {
            return edit(self);
        }
        if self.stale {
            self.summarize_subtree(self.tree.root);
        }
        self.stale = true;
        let result = edit(self);
        self.stale = false;
        result
    }

    /// Recomputes the summaries from `key`, which may be nil, up to the root.
    #[inline]
    pub(crate) fn summarize_path(&mut self, mut key: Link) {
        while Self::SUMMARIZED
            && let Some(node) = self.node(key)
        {
            let parent = node.parent;
            self.summarize(key);
            key = parent;
        }
    }

    /// Recomputes every summary in the subtree at `top`.
    pub(super) fn summarize_subtree(&mut self, top: Link) {
        if Self::SUMMARIZED {
            self.tree.bottom_up(top).for_each(|key| self.summarize(key));
        }
    }

    #[inline]
    fn summarize(&mut self, key: Link) {
        self.entry_mut(key).summary = self.summary_from_children(key);
    }

    #[inline]
    pub(super) fn summary_from_children(&self, key: Link) -> S {
        let node = &self.tree.arena[key];
        let mut summary = S::of(&node.value.value);
        if let Some(left) = self.node(node.children[0]) {
            summary = left.value.summary.combine(&summary);
        }
        if let Some(right) = self.node(node.children[1]) {
            summary = summary.combine(&right.value.summary);
        }
        summary
    }
}
