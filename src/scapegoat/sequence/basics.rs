//! Making a tree, and reading and changing a value by its id.

use core::ops::{Index, IndexMut};

use super::HeightLimit;
use super::{Alpha, Entry, Rebuilds, ScapegoatTree, Summary};
use crate::arena::{Link, nil};
use crate::scapegoat::binary::Node;
use crate::scapegoat::{BinaryTree, Side};
use crate::{IdError, NodeId};

/// Only a tree without a summary lends its values mutably. Others have [`update`](Self::update).
impl<T> ScapegoatTree<T> {
    /// An empty tree without a summary. For one with, use `ScapegoatTree::<T, S>::default()`. O(1).
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty tree without a summary, with room for `capacity` values.
    #[must_use]
    pub fn with_capacity(capacity: usize) -> Self {
        let mut tree = Self::new();
        tree.reserve(capacity);
        tree
    }

    /// The value of `id`, or `None` for a stale or foreign id. O(1).
    #[must_use]
    pub fn get_mut(&mut self, id: NodeId) -> Option<&mut T> {
        self.tree.get_mut(id).map(|entry| &mut entry.value)
    }
}

impl<T, S> ScapegoatTree<T, S> {
    /// An empty tree that balances by `alpha`. O(1).
    #[must_use]
    pub fn with_alpha(alpha: Alpha) -> Self {
        Self {
            tree: BinaryTree::new(),
            ends: [nil(); 2],
            len: 0,
            inner_inserts: 0,
            appending: false,
            limit: HeightLimit::new(alpha),
            rebuilds: Rebuilds::default(),
            stale: false,
        }
    }

    /// How strictly the tree balances. O(1).
    #[must_use]
    pub fn alpha(&self) -> Alpha {
        self.limit.alpha
    }

    /// The number of values. O(1).
    #[must_use]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether the tree has no values. O(1).
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// How many values fit before the arena grows. O(1).
    #[must_use]
    pub fn capacity(&self) -> usize {
        self.tree.capacity()
    }

    /// Makes room for `additional` more values, so that no insert pauses to grow the arena. O(n).
    pub fn reserve(&mut self, additional: usize) {
        self.tree.reserve(additional);
    }

    /// Whether `id` names a value of this tree. O(1).
    #[must_use]
    pub fn contains(&self, id: NodeId) -> bool {
        self.tree.contains(id)
    }

    /// The value of `id`, or `None` for a stale or foreign id. O(1).
    #[must_use]
    pub fn get(&self, id: NodeId) -> Option<&T> {
        self.tree.get(id).map(|entry| &entry.value)
    }

    /// The id of the first value. O(1).
    #[must_use]
    pub fn first(&self) -> Option<NodeId> {
        self.tree.arena.link_id(self.ends[0])
    }

    /// The id of the last value. O(1).
    #[must_use]
    pub fn last(&self) -> Option<NodeId> {
        self.tree.arena.link_id(self.ends[1])
    }

    /// The id after `id`. O(log n), and O(1) on average over a walk.
    ///
    /// # Panics
    /// If the id is stale or foreign.
    #[must_use]
    #[track_caller]
    pub fn next(&self, id: NodeId) -> Option<NodeId> {
        self.beside(id, Side::Right)
    }

    /// The id before `id`. O(log n), and O(1) on average over a walk.
    ///
    /// # Panics
    /// If the id is stale or foreign.
    #[must_use]
    #[track_caller]
    pub fn prev(&self, id: NodeId) -> Option<NodeId> {
        self.beside(id, Side::Left)
    }

    /// Removes every value and keeps the storage. Their ids are refused from now on. O(capacity).
    pub fn clear(&mut self) {
        (self.ends, self.len, self.stale) = ([nil(); 2], 0, false);
        self.inner_inserts = 0;
        self.tree.clear();
    }

    #[track_caller]
    fn beside(&self, id: NodeId, side: Side) -> Option<NodeId> {
        let key = self.tree.neighbour(self.tree.arena.expect(id), side);
        self.tree.arena.link_id(key)
    }

    #[inline]
    pub(crate) fn node(&self, key: Link) -> Option<&Node<Entry<T, S>>> {
        self.tree.arena.get(key)
    }

    #[inline]
    pub(crate) fn entry(&self, key: Link) -> &Entry<T, S> {
        &self.tree.arena[key].value
    }

    #[inline]
    pub(crate) fn entry_mut(&mut self, key: Link) -> &mut Entry<T, S> {
        &mut self.tree.arena[key].value
    }
}

impl<T, S: Summary<T>> ScapegoatTree<T, S> {
    /// Changes the value of `id` where it stands, and returns what `change` returns. O(log n), and
    /// O(1) without a summary. To move it to its new sorted place, use [`rekey`](Self::rekey).
    ///
    /// # Errors
    /// If the id is stale or foreign.
    pub fn update<R>(
        &mut self,
        id: NodeId,
        change: impl FnOnce(&mut T) -> R,
    ) -> Result<R, IdError> {
        let key = self.tree.arena.check(id)?;
        Ok(self.edit(|this| {
            let result = change(&mut this.entry_mut(key).value);
            this.summarize_path(key);
            result
        }))
    }

    /// Exchanges the positions of two values. Each keeps its id. O(log n), and O(1) without a
    /// summary.
    ///
    /// # Errors
    /// If an id is stale or foreign.
    pub fn swap(&mut self, a: NodeId, b: NodeId) -> Result<(), IdError> {
        let (a, b) = (self.tree.arena.check(a)?, self.tree.arena.check(b)?);
        self.edit(|this| {
            this.tree.swap_places(a, b);
            let shapes = [a, b].map(|key| this.entry(key).shape);
            [this.entry_mut(b).shape, this.entry_mut(a).shape] = shapes;
            for end in this.ends.iter_mut().filter(|end| [a, b].contains(end)) {
                *end = if *end == a { b } else { a };
            }
            this.summarize_path(a);
            this.summarize_path(b);
        });
        Ok(())
    }
}

impl<T, S> Index<NodeId> for ScapegoatTree<T, S> {
    type Output = T;

    #[track_caller]
    fn index(&self, id: NodeId) -> &T {
        &self.tree[id].value
    }
}

impl<T> IndexMut<NodeId> for ScapegoatTree<T> {
    #[track_caller]
    fn index_mut(&mut self, id: NodeId) -> &mut T {
        &mut self.tree[id].value
    }
}
