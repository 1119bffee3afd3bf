//! [`SideTable`]: values kept beside a tree, by id.

use alloc::vec::Vec;
use core::ops::{Index, IndexMut};
use core::{fmt, mem};

use super::{Entries, EntriesMut};
use crate::arena::{IdError, Link, NodeId, Stamp, slot};

/// A map from the ids of one tree to values: types for a syntax tree, boxes for a layout.
///
/// It is an array in the tree's storage order, so access is O(1) without hashing, and memory grows
/// with the tree however few entries there are. For a handful of nodes use a `HashMap`.
///
/// The table belongs to the tree of the first id put in it, until it is cleared. It does not watch
/// that tree: a removed node's entry stays until it is [dropped](Self::retain) or the node that
/// reuses its storage gets one. No other node ever sees it.
///
/// # Examples
///
/// ```
/// use regrow::{tree, tree::SideTable};
///
/// let tree = tree!("a" => { "b" => { "c" } });
/// let mut paths = SideTable::new();
/// for id in tree.descendants(tree.root()) {
///     let above = tree.parent(id).map_or("", |parent| String::as_str(&paths[parent]));
///     paths.insert(id, format!("{above}/{}", tree[id]))?;
/// }
/// let leaf = tree.leaves(tree.root()).next().unwrap();
/// assert_eq!(paths[leaf], "/a/b/c");
/// # Ok::<(), regrow::IdError>(())
/// ```
#[derive(Clone)]
pub struct SideTable<V> {
    pub(super) slots: Vec<Option<(Link, V)>>,
    len: usize,
    pub(super) stamp: Option<Stamp>,
}

impl<V> SideTable<V> {
    /// An empty table, which does not allocate.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            slots: Vec::new(),
            len: 0,
            stamp: None,
        }
    }

    /// The number of entries. O(1).
    #[must_use]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no entries. O(1).
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Sets the value for `id`, and returns its earlier one. O(1), but for growing the array.
    ///
    /// # Errors
    ///
    /// If `id` is of another tree, or a later node has its storage and an entry here.
    #[inline]
    pub fn insert(&mut self, id: NodeId, value: V) -> Result<Option<V>, IdError> {
        if *self.stamp.get_or_insert(id.stamp) != id.stamp {
            return Err(IdError::Foreign(id));
        }
        let index = slot(id.link);
        if index >= self.slots.len() {
            self.slots.resize_with(index + 1, || None);
        }
        match &mut self.slots[index] {
            // Keys of one slot are ordered by age.
            Some((link, _)) if *link > id.link => Err(IdError::Removed(id)),
            Some((link, old)) if *link == id.link => Ok(Some(mem::replace(old, value))),
            entry => {
                self.len += usize::from(entry.is_none());
                *entry = Some((id.link, value));
                Ok(None)
            }
        }
    }

    /// Whether `id` has a value. O(1).
    #[inline]
    #[must_use]
    pub fn contains(&self, id: NodeId) -> bool {
        self.find(id).is_some()
    }

    /// The value for `id`. O(1).
    #[inline]
    #[must_use]
    pub fn get(&self, id: NodeId) -> Option<&V> {
        self.slots[self.find(id)?].as_ref().map(|(_, value)| value)
    }

    /// The value for `id`, to change. O(1).
    #[inline]
    #[must_use]
    pub fn get_mut(&mut self, id: NodeId) -> Option<&mut V> {
        let index = self.find(id)?;
        self.slots[index].as_mut().map(|(_, value)| value)
    }

    /// Takes out the value for `id`. O(1).
    pub fn remove(&mut self, id: NodeId) -> Option<V> {
        let index = self.find(id)?;
        self.len -= 1;
        self.slots[index].take().map(|(_, value)| value)
    }

    /// Keeps only the entries that `keep` approves. `|id, _| tree.contains(id)` drops those of
    /// removed nodes. O(size of the array).
    pub fn retain(&mut self, mut keep: impl FnMut(NodeId, &mut V) -> bool) {
        let Some(stamp) = self.stamp else { return };
        for entry in &mut self.slots {
            let dropped =
                entry.take_if(|(link, value)| !keep(NodeId { link: *link, stamp }, value));
            self.len -= usize::from(dropped.is_some());
        }
    }

    /// Drops every entry, which frees the table for any tree, and keeps the storage.
    pub fn clear(&mut self) {
        (self.len, self.stamp) = (0, None);
        self.slots.clear();
    }

    /// The entries, in storage order. O(size of the array) in all.
    pub fn iter(&self) -> Entries<'_, V> {
        self.into_iter()
    }

    /// [`iter`](Self::iter) with values to change.
    pub fn iter_mut(&mut self) -> EntriesMut<'_, V> {
        self.into_iter()
    }

    /// Where the entry of `id` is, if it has one.
    #[inline]
    fn find(&self, id: NodeId) -> Option<usize> {
        let index = slot(id.link);
        let (link, _) = self.slots.get(index)?.as_ref()?;
        (*link == id.link && self.stamp == Some(id.stamp)).then_some(index)
    }
}

impl<V> Default for SideTable<V> {
    fn default() -> Self {
        Self::new()
    }
}

/// Tables are equal if they hold the same values under the same ids.
impl<V: PartialEq> PartialEq for SideTable<V> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other)
    }
}

impl<V: Eq> Eq for SideTable<V> {}

impl<V: fmt::Debug> fmt::Debug for SideTable<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

#[cold]
#[track_caller]
fn no_entry(id: NodeId) -> ! {
    panic!("{id:?} has no entry in this side table")
}

impl<V> Index<NodeId> for SideTable<V> {
    type Output = V;

    #[inline]
    #[track_caller]
    fn index(&self, id: NodeId) -> &V {
        let Some(value) = self.get(id) else {
            no_entry(id)
        };
        value
    }
}

impl<V> IndexMut<NodeId> for SideTable<V> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, id: NodeId) -> &mut V {
        let Some(value) = self.get_mut(id) else {
            no_entry(id)
        };
        value
    }
}

/// Panics where [`insert`](SideTable::insert) would return an error.
impl<V> Extend<(NodeId, V)> for SideTable<V> {
    #[track_caller]
    fn extend<I: IntoIterator<Item = (NodeId, V)>>(&mut self, entries: I) {
        for (id, value) in entries {
            if let Err(error) = self.insert(id, value) {
                panic!("{error}");
            }
        }
    }
}

/// Panics where [`insert`](SideTable::insert) would return an error.
impl<V> FromIterator<(NodeId, V)> for SideTable<V> {
    #[track_caller]
    fn from_iter<I: IntoIterator<Item = (NodeId, V)>>(entries: I) -> Self {
        let mut table = Self::new();
        table.extend(entries);
        table
    }
}
