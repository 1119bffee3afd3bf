//! Searching by summary: for where a running total passes a test, and for the values that do.

use core::iter;

use super::{ScapegoatTree, Summary};
use crate::NodeId;
use crate::scapegoat::Side;
use crate::scapegoat::paged::{Position, running};

impl<T, S: Summary<T>> ScapegoatTree<T, S> {
    /// The first value at which the summary from the front, that value included, passes `test`,
    /// with the summary of the values before it. O(log n).
    ///
    /// A test that has passed must keep passing as the range grows. See [`Summary`] for an example.
    #[must_use]
    pub fn seek(&self, test: impl FnMut(&S) -> bool) -> Option<(NodeId, S)> {
        self.seek_towards(Side::Right, None, test)
    }

    /// [`seek`](Self::seek) from the back: the last value at which the summary to the end passes
    /// `test`, with the summary of the values after it. O(log n).
    #[must_use]
    pub fn seek_back(&self, test: impl FnMut(&S) -> bool) -> Option<(NodeId, S)> {
        self.seek_towards(Side::Left, None, test)
    }

    /// [`seek`](Self::seek) in the values from `id` on, that one included. The summary returned
    /// starts there too. O(log n).
    ///
    /// # Panics
    /// If the id is stale or foreign.
    ///
    /// # Examples
    /// ```
    /// use regrow::{ScapegoatTree, scapegoat::Max};
    ///
    /// let skyline = ScapegoatTree::<u32, Max<u32>>::from([9, 4, 2, 3, 6, 8]);
    /// let here = skyline.select(1).unwrap();
    /// let (taller, _) = skyline.seek_from(here, |max| max.0 > Some(4)).unwrap();
    /// assert_eq!(skyline[taller], 6);
    /// ```
    #[must_use]
    #[track_caller]
    pub fn seek_from(&self, id: NodeId, test: impl FnMut(&S) -> bool) -> Option<(NodeId, S)> {
        let from = self.values.beside(self.expect(id), Side::Left);
        self.seek_towards(Side::Right, Some(from), test)
    }

    /// [`seek_back`](Self::seek_back) in the values up to `id`, that one included. The summary
    /// returned ends there too. O(log n).
    ///
    /// # Panics
    /// If the id is stale or foreign.
    #[must_use]
    #[track_caller]
    pub fn seek_back_from(&self, id: NodeId, test: impl FnMut(&S) -> bool) -> Option<(NodeId, S)> {
        let from = self.values.beside(self.expect(id), Side::Right);
        self.seek_towards(Side::Left, Some(from), test)
    }

    /// The ids of the values whose own summary passes `test`, in order.
    ///
    /// `test` is also asked about the summaries of whole ranges, and a range that fails is skipped.
    /// So a range must pass if any value in it does. If it passes only then, each id takes O(log n).
    ///
    /// ```
    /// use regrow::{ScapegoatTree, scapegoat::Min};
    ///
    /// let stock = ScapegoatTree::<u32, Min<u32>>::from([40, 2, 75, 0, 31]);
    /// let low = stock.matching(|least| least.0 < Some(5));
    /// assert!(low.map(|id| stock[id]).eq([2, 0]));
    /// ```
    pub fn matching(&self, mut test: impl FnMut(&S) -> bool) -> impl Iterator<Item = NodeId> {
        let mut from = None;
        let ids = iter::from_fn(move || {
            let (link, beyond) = self.values.scan(from, Side::Right, &mut test)?;
            from = Some(beyond);
            Some(self.id(link))
        });
        ids.fuse()
    }

    /// Starts at `from`, or else at the far end.
    #[inline]
    fn seek_towards(
        &self,
        side: Side,
        from: Option<Position<'_, S>>,
        test: impl FnMut(&S) -> bool,
    ) -> Option<(NodeId, S)> {
        let mut passed = S::empty();
        let reaches = running(&mut passed, side, S::combine, test);
        let (link, _) = self.values.scan(from, side, reaches)?;
        Some((self.id(link), passed))
    }
}
