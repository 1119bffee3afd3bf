//! The standard traits. They treat a tree as the sequence of its values, as `Vec`'s do.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};

use super::{ScapegoatTree, Summary};
use crate::scapegoat::Alpha;

impl<T, S> Default for ScapegoatTree<T, S> {
    fn default() -> Self {
        Self::with_alpha(Alpha::default())
    }
}

/// Keeps the order given, and does not sort. O(n).
impl<T, S: Summary<T>> FromIterator<T> for ScapegoatTree<T, S> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut tree = Self::default();
        tree.extend(values);
        tree
    }
}

/// Adds the values at the back. O(1) for each, with or without a summary, after O(log n).
impl<T, S: Summary<T>> Extend<T> for ScapegoatTree<T, S> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, values: I) {
        self.values.extend(values.into_iter());
    }
}

impl<'a, T: Copy + 'a, S: Summary<T>> Extend<&'a T> for ScapegoatTree<T, S> {
    fn extend<I: IntoIterator<Item = &'a T>>(&mut self, values: I) {
        self.extend(values.into_iter().copied());
    }
}

impl<T, S: Summary<T>, const N: usize> From<[T; N]> for ScapegoatTree<T, S> {
    fn from(values: [T; N]) -> Self {
        Self::from_iter(values)
    }
}

impl<T, S: Summary<T>> From<Vec<T>> for ScapegoatTree<T, S> {
    fn from(values: Vec<T>) -> Self {
        Self::from_iter(values)
    }
}

impl<T: fmt::Debug, S> fmt::Debug for ScapegoatTree<T, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().fmt(f)
    }
}

impl<T: PartialEq, S> PartialEq for ScapegoatTree<T, S> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().eq(other)
    }
}

impl<T: Eq, S> Eq for ScapegoatTree<T, S> {}

impl<T: PartialOrd, S> PartialOrd for ScapegoatTree<T, S> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.iter().partial_cmp(other)
    }
}

impl<T: Ord, S> Ord for ScapegoatTree<T, S> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.iter().cmp(other)
    }
}

impl<T: Hash, S> Hash for ScapegoatTree<T, S> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.len());
        self.iter().for_each(|value| value.hash(state));
    }
}
