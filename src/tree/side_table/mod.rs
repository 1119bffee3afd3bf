//! [`SideTable`]: values kept beside a tree, by id.

mod entries;
mod stamps;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::{Index, IndexMut};
use core::{fmt, mem};

pub use entries::{Entries, EntriesMut, IntoEntries};

use crate::arena::{IdError, Link, NodeId, Stamp, slot, version};
use stamps::SlotStamps;

/// A map from the ids of one tree to values: types for a syntax tree, boxes for a layout.
///
/// It is an array in the tree's storage order, so access is O(1) without hashing, and memory grows
/// with the tree however few entries there are. For a handful of nodes use a `HashMap`.
///
/// The table belongs to the tree of the first id put in it, and to that tree's clones, until it is
/// cleared. It does not watch the tree: a removed node's entry stays until it is
/// [dropped](Self::retain), or until the tree that made the node reuses its storage for another
/// that gets an entry. No other node ever sees it. So to undo removals with a snapshot of the
/// tree, take one of the table too.
///
/// Nodes that a tree and its clone made in the same storage can both have an entry. Access to the
/// one that was set first then costs O(log n).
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
    slots: Vec<Option<(Link, V)>>,
    /// How many of `slots` are filled.
    filled: usize,
    /// The rest of the id in each slot. The first stamp is `NONE` while the table has no tree.
    stamps: SlotStamps,
    /// Entries whose slot went to a node of a related tree.
    displaced: BTreeMap<NodeId, V>,
}

impl<V> SideTable<V> {
    /// An empty table, which does not allocate.
    #[must_use]
    pub const fn new() -> Self {
        Self {
            slots: Vec::new(),
            filled: 0,
            stamps: SlotStamps::new(Stamp::NONE),
            displaced: BTreeMap::new(),
        }
    }

    /// The number of entries. O(1).
    #[must_use]
    pub fn len(&self) -> usize {
        self.filled + self.displaced.len()
    }

    /// Whether there are no entries. O(1).
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Sets the value for `id`, and returns its earlier one. O(1), but for growing the array.
    ///
    /// # Errors
    ///
    /// If `id` is of an unrelated tree, or a later node has its storage and an entry here. Once
    /// clones are involved, one unrelated tree in 4,096 passes for a relative. Its ids still reach
    /// only their own entries.
    #[inline]
    pub fn insert(&mut self, id: NodeId, value: V) -> Result<Option<V>, IdError> {
        if self.stamps.first() == Stamp::NONE {
            self.stamps = SlotStamps::new(id.stamp);
        } else if !id.stamp.may_be_related(self.stamps.first()) {
            return Err(IdError::Foreign(id));
        }
        if let Some(old) = self.get_mut(id) {
            return Ok(Some(mem::replace(old, value)));
        }
        let index = slot(id.link);
        if index >= self.slots.len() {
            self.slots.resize_with(index + 1, || None);
        }
        let stamp = self.stamps.get(index);
        let holder = (self.slots[index].as_ref()).map(|&(link, _)| NodeId { link, stamp });
        if holder.is_some_and(|holder| succeeds(holder, id)) {
            return Err(IdError::Removed(id));
        }
        self.stamps.set(index, id.stamp);
        match holder.zip(self.slots[index].replace((id.link, value))) {
            None => self.filled += 1,
            Some((holder, _)) if succeeds(id, holder) => {}
            Some((holder, (_, value))) => _ = self.displaced.insert(holder, value),
        }
        Ok(None)
    }

    /// Whether `id` has a value. O(1).
    #[inline]
    #[must_use]
    pub fn contains(&self, id: NodeId) -> bool {
        self.get(id).is_some()
    }

    /// The value for `id`. O(1).
    #[inline]
    #[must_use]
    pub fn get(&self, id: NodeId) -> Option<&V> {
        match self.find(id) {
            Some(index) => self.slots[index].as_ref().map(|(_, value)| value),
            None => self.displaced.get(&id),
        }
    }

    /// The value for `id`, to change. O(1).
    #[inline]
    #[must_use]
    pub fn get_mut(&mut self, id: NodeId) -> Option<&mut V> {
        match self.find(id) {
            Some(index) => self.slots[index].as_mut().map(|(_, value)| value),
            None => self.displaced.get_mut(&id),
        }
    }

    /// Takes out the value for `id`. O(1).
    pub fn remove(&mut self, id: NodeId) -> Option<V> {
        let Some(index) = self.find(id) else {
            return self.displaced.remove(&id);
        };
        self.filled -= 1;
        self.slots[index].take().map(|(_, value)| value)
    }

    /// Keeps only the entries that `keep` approves. `|id, _| tree.contains(id)` drops those of
    /// removed nodes. O(size of the array).
    pub fn retain(&mut self, mut keep: impl FnMut(NodeId, &mut V) -> bool) {
        for (index, entry) in self.slots.iter_mut().enumerate() {
            let stamp = self.stamps.get(index);
            let dropped =
                entry.take_if(|(link, value)| !keep(NodeId { link: *link, stamp }, value));
            self.filled -= usize::from(dropped.is_some());
        }
        self.displaced.retain(|&id, value| keep(id, value));
    }

    /// Drops every entry, which frees the table for any tree, and keeps the storage.
    pub fn clear(&mut self) {
        (self.filled, self.stamps) = (0, SlotStamps::new(Stamp::NONE));
        // Taken first, so that the table is empty even if dropping a value panics.
        let _displaced = mem::take(&mut self.displaced);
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

    /// Where the entry of `id` is in the array, if it is there.
    #[inline]
    fn find(&self, id: NodeId) -> Option<usize> {
        let index = slot(id.link);
        let (link, _) = self.slots.get(index)?.as_ref()?;
        (*link == id.link && self.stamps.get(index) == id.stamp).then_some(index)
    }
}

/// Whether one tree made both ids, in the same slot, and removed `earlier` to make `later`. Nodes
/// that two trees made can both be alive.
#[inline]
fn succeeds(later: NodeId, earlier: NodeId) -> bool {
    version(later.link) > version(earlier.link) && later.stamp == earlier.stamp
}

impl<V> Default for SideTable<V> {
    fn default() -> Self {
        Self::new()
    }
}

/// Tables are equal if they hold the same values under the same ids.
impl<V: PartialEq> PartialEq for SideTable<V> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().all(|(id, value)| other.get(id) == Some(value))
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
