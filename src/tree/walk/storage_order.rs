//! Iterators over everything that a tree or a side table stores, whatever the shape.

use alloc::vec;
use core::iter::{Flatten, FusedIterator};
use core::{fmt, slice};

use crate::arena::{Link, NodeId, Stamp};
use crate::tree::links::Node;
use crate::tree::{SideTable, Tree};

/// An iterator that turns each `$entry` of `$entries` into an id and a value, and the
/// `IntoIterator` of `$owner` that makes it.
macro_rules! stored {
    (
        $(#[$attribute:meta])*
        $name:ident<$($life:lifetime,)? T>($entries:ty) -> $item:ty;
        |$entry:pat_param| ($link:expr, $value:expr);
        for $owner:ty, |$this:ident| ($stamp:expr, $len:expr, $all:expr);
    ) => {
        $(#[$attribute])*
        #[must_use = "iterators are lazy"]
        pub struct $name<$($life,)? T> {
            /// A side table that has never had an entry has none.
            stamp: Option<Stamp>,
            len: usize,
            entries: $entries,
        }

        impl<$($life,)? T> IntoIterator for $owner {
            type Item = (NodeId, $item);
            type IntoIter = $name<$($life,)? T>;

            fn into_iter(self) -> Self::IntoIter {
                let $this = self;
                $name { stamp: $stamp, len: $len, entries: $all }
            }
        }

        impl<$($life,)? T> Iterator for $name<$($life,)? T> {
            type Item = (NodeId, $item);

            #[inline]
            fn next(&mut self) -> Option<Self::Item> {
                let (stamp, $entry) = (self.stamp?, self.entries.next()?);
                self.len -= 1;
                Some((NodeId { link: $link, stamp }, $value))
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                (self.len, Some(self.len))
            }
        }

        impl<$($life,)? T> ExactSizeIterator for $name<$($life,)? T> {}

        impl<$($life,)? T> FusedIterator for $name<$($life,)? T> {}

        impl<$($life,)? T> fmt::Debug for $name<$($life,)? T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).field("len", &self.len).finish_non_exhaustive()
            }
        }
    };
}

stored! {
    /// Every node of a tree, in storage order. Made by [`Tree::iter`].
    Iter<'a, T>(slotmap::basic::Iter<'a, Link, Node<T>>) -> &'a T;
    |(link, node)| (link, &node.value);
    for &'a Tree<T>, |tree| (Some(tree.root().stamp), tree.len(), tree.nodes.iter());
}

stored! {
    /// Every node of a tree, with its value to change. Made by [`Tree::iter_mut`].
    IterMut<'a, T>(slotmap::basic::IterMut<'a, Link, Node<T>>) -> &'a mut T;
    |(link, node)| (link, &mut node.value);
    for &'a mut Tree<T>, |tree| (Some(tree.root().stamp), tree.len(), tree.nodes.iter_mut());
}

stored! {
    /// Every node of a tree, taken out of it in storage order. Made by its `into_iter`.
    IntoIter<T>(slotmap::basic::IntoIter<Link, Node<T>>) -> T;
    |(link, node)| (link, node.value);
    for Tree<T>, |tree| (Some(tree.root().stamp), tree.len(), tree.nodes.into_nodes());
}

stored! {
    /// The entries of a side table, in storage order. Made by [`SideTable::iter`].
    Entries<'a, T>(Flatten<slice::Iter<'a, Option<(Link, T)>>>) -> &'a T;
    |(link, value)| (*link, value);
    for &'a SideTable<T>, |table| (table.stamp, table.len(), table.slots.iter().flatten());
}

stored! {
    /// The entries of a side table, with values to change. Made by [`SideTable::iter_mut`].
    EntriesMut<'a, T>(Flatten<slice::IterMut<'a, Option<(Link, T)>>>) -> &'a mut T;
    |(link, value)| (*link, value);
    for &'a mut SideTable<T>, |table| (table.stamp, table.len(), table.slots.iter_mut().flatten());
}

stored! {
    /// The entries of a side table, taken out of it. Made by its `into_iter`.
    IntoEntries<T>(Flatten<vec::IntoIter<Option<(Link, T)>>>) -> T;
    |(link, value)| (link, value);
    for SideTable<T>, |table| (table.stamp, table.len(), table.slots.into_iter().flatten());
}

impl<T> Clone for Iter<'_, T> {
    fn clone(&self) -> Self {
        let entries = self.entries.clone();
        Self { entries, ..*self }
    }
}

impl<T> Clone for Entries<'_, T> {
    fn clone(&self) -> Self {
        let entries = self.entries.clone();
        Self { entries, ..*self }
    }
}
