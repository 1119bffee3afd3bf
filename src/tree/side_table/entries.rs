//! Iterators over the entries of a [`SideTable`].

use alloc::borrow::ToOwned;
use alloc::collections::btree_map;
use alloc::vec;
use core::iter::{Flatten, FusedIterator};
use core::{fmt, slice};

use super::{SideTable, SlotStamps};
use crate::arena::{Link, NodeId, slot};

/// An iterator over a table's array and then its displaced entries, and the `IntoIterator` of
/// `$owner` that makes it by calling `$iter` on each.
macro_rules! entries {
    (
        $(#[$attribute:meta])*
        $name:ident<$($life:lifetime,)? T>($slots:ty, $displaced:ty) -> $item:ty;
        for $owner:ty, $iter:ident;
    ) => {
        $(#[$attribute])*
        #[must_use = "iterators are lazy"]
        pub struct $name<$($life,)? T> {
            len: usize,
            slots: Flatten<$slots>,
            stamps: $(&$life)? SlotStamps,
            displaced: $displaced,
        }

        impl<$($life,)? T> IntoIterator for $owner {
            type Item = (NodeId, $item);
            type IntoIter = $name<$($life,)? T>;

            fn into_iter(self) -> Self::IntoIter {
                let len = self.len();
                let SideTable { slots, stamps, displaced, .. } = self;
                $name { len, slots: slots.$iter().flatten(), stamps, displaced: displaced.$iter() }
            }
        }

        impl<$($life,)? T> Iterator for $name<$($life,)? T> {
            type Item = (NodeId, $item);

            #[inline]
            fn next(&mut self) -> Option<Self::Item> {
                self.len = self.len.checked_sub(1)?;
                let Some((link, value)) = self.slots.next() else {
                    return self.displaced.next().map(|(id, value)| (id.to_owned(), value));
                };
                let link = link.to_owned();
                let stamp = self.stamps.get(slot(link));
                Some((NodeId { link, stamp }, value))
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

entries! {
    /// The entries of a side table. Made by [`SideTable::iter`].
    Entries<'a, T>(slice::Iter<'a, Option<(Link, T)>>, btree_map::Iter<'a, NodeId, T>) -> &'a T;
    for &'a SideTable<T>, iter;
}

entries! {
    /// The entries of a side table, with values to change. Made by [`SideTable::iter_mut`].
    EntriesMut<'a, T>(
        slice::IterMut<'a, Option<(Link, T)>>,
        btree_map::IterMut<'a, NodeId, T>
    ) -> &'a mut T;
    for &'a mut SideTable<T>, iter_mut;
}

entries! {
    /// The entries of a side table, taken out of it. Made by its `into_iter`.
    IntoEntries<T>(vec::IntoIter<Option<(Link, T)>>, btree_map::IntoIter<NodeId, T>) -> T;
    for SideTable<T>, into_iter;
}

impl<T> Clone for Entries<'_, T> {
    fn clone(&self) -> Self {
        Self {
            slots: self.slots.clone(),
            displaced: self.displaced.clone(),
            ..*self
        }
    }
}
