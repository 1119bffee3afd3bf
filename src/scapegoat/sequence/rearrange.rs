//! Moving values within a tree. Each keeps its id.

use core::cmp::Ordering;
use core::ops::RangeBounds;

use super::search::checked_range;
use super::{ScapegoatTree, Summary};
use crate::scapegoat::Side;
use crate::{IdError, NodeId};

impl<T, S: Summary<T>> ScapegoatTree<T, S> {
    /// Changes the value of `id` and moves it to its new place in a sorted tree, after any equal
    /// values. It keeps its id. Returns what `change` returns. O(log n).
    ///
    /// # Errors
    /// If the id is stale or foreign.
    pub fn rekey<R>(&mut self, id: NodeId, change: impl FnOnce(&mut T) -> R) -> Result<R, IdError>
    where
        T: Ord,
    {
        self.rekey_by(id, change, T::cmp)
    }

    /// [`rekey`](Self::rekey) for a tree sorted by `compare`. O(log n).
    ///
    /// # Errors
    /// If the id is stale or foreign.
    pub fn rekey_by<R>(
        &mut self,
        id: NodeId,
        change: impl FnOnce(&mut T) -> R,
        mut compare: impl FnMut(&T, &T) -> Ordering,
    ) -> Result<R, IdError> {
        let link = self.check(id)?;
        let result = self.values.change(link, change);
        self.values.relocate(link, |others| {
            let value = others.value(link);
            others.partition(|stored| compare(stored, value).is_le())
        });
        Ok(result)
    }

    /// Exchanges the positions of two values. Each keeps its id. O(log n), and O(1) without a
    /// summary.
    ///
    /// # Errors
    /// If an id is stale or foreign.
    pub fn swap(&mut self, a: NodeId, b: NodeId) -> Result<(), IdError> {
        self.values.swap(self.check(a)?, self.check(b)?);
        Ok(())
    }

    /// Moves the value of `id` to just before that of `anchor`. It keeps its id. O(log n).
    ///
    /// # Errors
    /// If an id is stale or foreign.
    pub fn move_before(&mut self, id: NodeId, anchor: NodeId) -> Result<(), IdError> {
        self.move_beside(id, Side::Left, anchor)
    }

    /// Moves the value of `id` to just after that of `anchor`. It keeps its id. O(log n).
    ///
    /// # Errors
    /// If an id is stale or foreign.
    pub fn move_after(&mut self, id: NodeId, anchor: NodeId) -> Result<(), IdError> {
        self.move_beside(id, Side::Right, anchor)
    }

    /// Moves the value of `id` to the front. It keeps its id. O(log n).
    ///
    /// # Errors
    /// If the id is stale or foreign.
    pub fn move_to_front(&mut self, id: NodeId) -> Result<(), IdError> {
        self.move_to_end(id, Side::Left)
    }

    /// Moves the value of `id` to the back. It keeps its id. O(log n).
    ///
    /// # Errors
    /// If the id is stale or foreign.
    pub fn move_to_back(&mut self, id: NodeId) -> Result<(), IdError> {
        self.move_to_end(id, Side::Right)
    }

    /// Moves the values at the indices in `range`, so that afterwards the first of them has index
    /// `to`. Every id stays valid.
    ///
    /// The cost does not depend on the range's length. It is O(log n), plus O(1) for each of the
    /// tree's pages if the range has more than 32 values.
    ///
    /// # Panics
    /// If the range is backwards or reaches past the end, either before the move or after it.
    ///
    /// # Examples
    /// ```
    /// let mut letters: regrow::ScapegoatTree<_> = "abcdef".chars().collect();
    /// let b = letters.select(1).unwrap();
    /// letters.move_range(1..3, 4);
    /// assert_eq!(String::from_iter(&letters), "adefbc");
    /// assert_eq!(letters.rank(b), Some(4));
    /// ```
    #[track_caller]
    pub fn move_range(&mut self, range: impl RangeBounds<usize>, to: usize) {
        let range = checked_range(range, self.len());
        let (count, len) = (range.len(), self.len());
        assert!(
            to <= len - count,
            "a range of {count} cannot start at index {to} in a tree of {len} values"
        );
        self.values.move_range(range, to);
    }

    fn move_beside(&mut self, id: NodeId, side: Side, anchor: NodeId) -> Result<(), IdError> {
        let (link, anchor) = (self.check(id)?, self.check(anchor)?);
        if link != anchor {
            self.values
                .relocate(link, |others| others.beside(anchor, side));
        }
        Ok(())
    }

    fn move_to_end(&mut self, id: NodeId, end: Side) -> Result<(), IdError> {
        self.values
            .relocate(self.check(id)?, |others| others.end(end));
        Ok(())
    }
}
