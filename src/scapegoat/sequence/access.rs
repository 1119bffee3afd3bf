//! Making a tree, and reading and changing a value by its id.

use core::ops::{Index, IndexMut};

use super::{ScapegoatTree, Summary, Tracked};
use crate::arena::Link;
use crate::scapegoat::paged::Position;
use crate::scapegoat::{Alpha, Rebuilds, Side};
use crate::{IdError, NodeId};

/// Only a tree without a summary lends its values mutably. Others have [`update`](Self::update).
impl<T> ScapegoatTree<T> {
    /// An empty tree without a summary. O(1).
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty tree that keeps the summary `S`. It is the same as `default()`. O(1).
    ///
    /// ```
    /// use regrow::{ScapegoatTree, scapegoat::Max};
    ///
    /// let mut tides = ScapegoatTree::with_summary::<Max<f32>>();
    /// tides.extend([1.5, 4.25, 3.0]);
    /// assert_eq!(tides.summary(), Max(Some(4.25)));
    /// ```
    #[must_use]
    pub fn with_summary<S: Summary<T>>() -> ScapegoatTree<T, S> {
        ScapegoatTree::default()
    }

    /// An empty tree without a summary, with room for `capacity` values.
    #[must_use]
    pub fn with_capacity(capacity: usize) -> Self {
        let mut tree = Self::new();
        tree.reserve(capacity);
        tree
    }

    /// The value of `id`, or `None` for a stale or foreign id. O(1).
    #[inline]
    #[must_use]
    pub fn get_mut(&mut self, id: NodeId) -> Option<&mut T> {
        Some(self.values.value_mut(self.check(id).ok()?))
    }
}

impl<T, S> ScapegoatTree<T, S> {
    /// An empty tree that balances its pages by `alpha`. O(1).
    #[must_use]
    pub fn with_alpha(alpha: Alpha) -> Self {
        let values = Tracked::new(alpha);
        Self { values }
    }

    /// How strictly the tree balances. O(1).
    #[must_use]
    pub fn alpha(&self) -> Alpha {
        self.values.alpha()
    }

    /// The number of pages on the longest path down from the root: 1 for a tree that fits one
    /// page, and 0 for an empty one. O(1).
    ///
    /// It never exceeds log(n) to the base 1/[alpha](Alpha), plus 2.
    #[must_use]
    pub fn height(&self) -> usize {
        self.values.height()
    }

    /// The rebuilds so far. O(1).
    #[must_use]
    pub fn rebuilds(&self) -> Rebuilds {
        self.values.rebuilds()
    }

    /// The number of values. O(1).
    #[must_use]
    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// Whether the tree has no values. O(1).
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many values fit before the arena grows. O(1).
    #[must_use]
    pub fn capacity(&self) -> usize {
        self.values.arena().capacity()
    }

    /// Makes room for `additional` more values, so that no insert pauses to grow the arena. O(n).
    pub fn reserve(&mut self, additional: usize) {
        self.values.reserve(additional);
    }

    /// Whether `id` names a value of this tree. O(1).
    #[must_use]
    pub fn contains(&self, id: NodeId) -> bool {
        self.values.arena().contains(id)
    }

    /// The value of `id`, or `None` for a stale or foreign id. O(1).
    #[inline]
    #[must_use]
    pub fn get(&self, id: NodeId) -> Option<&T> {
        Some(&self.values.arena().find(id)?.value)
    }

    /// The id that has these [bits](NodeId::to_bits), if it names a value of this tree. O(1).
    #[must_use]
    pub fn id_from_bits(&self, bits: u64) -> Option<NodeId> {
        self.values.arena().id_from_bits(bits)
    }

    /// The id of the first value. O(1).
    #[must_use]
    pub fn first(&self) -> Option<NodeId> {
        self.id_beside(self.values.end(Side::Left), Side::Right)
    }

    /// The id of the last value. O(1).
    #[must_use]
    pub fn last(&self) -> Option<NodeId> {
        self.id_beside(self.values.end(Side::Right), Side::Left)
    }

    /// The id after `id`. O(1), and O(log n) from one page to the next.
    ///
    /// # Panics
    /// If the id is stale or foreign.
    #[must_use]
    #[track_caller]
    pub fn next(&self, id: NodeId) -> Option<NodeId> {
        self.id_beside(
            self.values.beside(self.expect(id), Side::Right),
            Side::Right,
        )
    }

    /// The id before `id`. O(1), and O(log n) from one page to the next.
    ///
    /// # Panics
    /// If the id is stale or foreign.
    #[must_use]
    #[track_caller]
    pub fn prev(&self, id: NodeId) -> Option<NodeId> {
        self.id_beside(self.values.beside(self.expect(id), Side::Left), Side::Left)
    }

    /// Removes every value and keeps the capacity. Their ids are refused from now on. O(capacity).
    pub fn clear(&mut self) {
        self.values.clear();
    }

    #[inline]
    pub(super) fn check(&self, id: NodeId) -> Result<Link, IdError> {
        self.values.arena().check(id)
    }

    #[inline]
    #[track_caller]
    pub(super) fn expect(&self, id: NodeId) -> Link {
        self.values.arena().expect(id)
    }

    #[inline]
    pub(super) fn id(&self, link: Link) -> NodeId {
        self.values.arena().id(link)
    }

    /// The id of the next value on `side` of a position.
    #[inline]
    pub(super) fn id_beside(&self, position: Position<'_, S>, side: Side) -> Option<NodeId> {
        self.values.peek(position, side).map(|link| self.id(link))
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
        Ok(self.values.update(self.check(id)?, change))
    }
}

impl<T, S> Index<NodeId> for ScapegoatTree<T, S> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, id: NodeId) -> &T {
        &self.values.arena()[id].value
    }
}

impl<T> IndexMut<NodeId> for ScapegoatTree<T> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, id: NodeId) -> &mut T {
        self.values.value_mut(self.expect(id))
    }
}
