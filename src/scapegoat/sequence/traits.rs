//! The standard traits. They treat a tree as the sequence of its values, as `Vec`'s do.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};

use super::{Alpha, ScapegoatTree, Summary};
use crate::scapegoat::Side;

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

/// Pushes each value at the back. Filling an empty tree takes O(n), with or without a summary.
impl<T, S: Summary<T>> Extend<T> for ScapegoatTree<T, S> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, values: I) {
        let values = values.into_iter();
        self.reserve(values.size_hint().0);
        let was_empty = self.is_empty();
        self.edit(|this| {
            for value in values {
                let key = this.allocate(value, S::empty());
                this.link(key, (this.ends[1], Side::Right));
                // A run of appends to an empty tree is balanced as it comes.
                if !was_empty {
                    this.settle_new(key);
                }
            }
            if was_empty {
                this.summarize_subtree(this.tree.root);
            }
        });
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
        self.len == other.len && self.iter().eq(other)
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
        state.write_usize(self.len);
        self.iter().for_each(|value| value.hash(state));
    }
}

/// Writes the values as a sequence, as a `Vec` does. Ids and alpha are not stored.
#[cfg(feature = "serde")]
impl<T: serde::Serialize, S> serde::Serialize for ScapegoatTree<T, S> {
    fn serialize<W: serde::Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        serializer.collect_seq(self)
    }
}

/// Reads a sequence into a tree with new ids and the default alpha.
#[cfg(feature = "serde")]
impl<'de, T: serde::Deserialize<'de>, S: Summary<T>> serde::Deserialize<'de>
    for ScapegoatTree<T, S>
{
    fn deserialize<R: serde::Deserializer<'de>>(deserializer: R) -> Result<Self, R::Error> {
        Vec::deserialize(deserializer).map(Self::from)
    }
}
