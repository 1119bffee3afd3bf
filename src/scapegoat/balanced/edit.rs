//! Adding and removing items, and rebuilding a scapegoat when the tree has grown too high.

use alloc::vec::Vec;

use super::{Alpha, Balanced, HeightLimit, Item};
use crate::arena::{Link, nil, non_nil};
use crate::scapegoat::{BinaryTree, Side};

/// The rebuilds that a [`ScapegoatTree`](crate::ScapegoatTree) has done to keep its balance.
///
/// Sizes count the nodes of the binary tree. Each is a page, which holds thousands of values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rebuilds {
    /// How many there were.
    pub count: u64,
    /// The sum of their sizes.
    pub nodes: u64,
    /// The size of the largest.
    pub largest: usize,
}

impl Rebuilds {
    pub(crate) fn record(&mut self, size: usize) {
        self.count += 1;
        self.nodes += size as u64;
        self.largest = self.largest.max(size);
    }
}

impl<T> Item<T> {
    fn alone(value: T, weight: usize) -> Self {
        Self {
            value,
            weight,
            before: 0,
            size: 1,
            height: 1,
            stale: true,
        }
    }
}

/// Is told a value and its two children, whenever those may have changed.
type Relinked<T> = fn(T, [Option<T>; 2]);

impl<T: Copy> Balanced<T> {
    /// A perfectly balanced tree of values with their weights. There must be at least one.
    pub(crate) fn new(alpha: Alpha, values: impl ExactSizeIterator<Item = (T, usize)>) -> Self {
        let mut tree = BinaryTree::without_ids(values.len());
        let items = values.map(|(value, weight)| tree.allocate(Item::alone(value, weight)));
        let links = Vec::from_iter(items);
        let root = tree.relink(&links, (nil(), Side::Left), |_, _| {});
        let mut this = Self {
            tree,
            ends: [links[0], links[links.len() - 1]],
            limit: HeightLimit::new(alpha),
            changed: nil(),
        };
        this.measure_rebuilt(root, |_, _| {});
        this
    }

    /// The values of the two children of `link`.
    pub(crate) fn children(&self, link: Link) -> [Option<T>; 2] {
        let arena = &self.tree.arena;
        arena[link]
            .children
            .map(|child| Some(arena.get(child)?.value.value))
    }

    /// Makes sure that the next [`insert`](Self::insert) allocates nothing.
    pub(crate) fn reserve_one(&mut self) {
        self.tree.reserve(1);
    }

    /// Adds a weightless value next to `link`. The caller rebalances.
    pub(crate) fn insert(
        &mut self,
        link: Link,
        side: Side,
        value: T,
        relinked: Relinked<T>,
    ) -> Link {
        let new = self.tree.allocate(Item::alone(value, 0));
        self.tree.hang(self.tree.gap_beside(link, side), new);
        if self.end(side) == link {
            self.ends[side as usize] = new;
        }
        self.measure_path(new, relinked);
        new
    }

    /// Removes an item. The caller rebalances.
    pub(crate) fn remove(&mut self, link: Link, relinked: Relinked<T>) {
        for side in [Side::Left, Side::Right] {
            if self.end(side) == link {
                self.ends[side as usize] = self.tree.neighbour(link, side.opposite());
            }
        }
        let ((lowest_changed, _), _) = self.tree.unlink(link, |_, _| {});
        self.tree.arena.remove(link);
        self.measure_path(lowest_changed, relinked);
    }

    /// Rebuilds scapegoats until the height is within its limit, and tells `rebuilt` each size.
    ///
    /// An insert needs one rebuild at most. A removal can lower the limit under many paths at once.
    pub(crate) fn rebalance(&mut self, relinked: Relinked<T>, mut rebuilt: impl FnMut(usize)) {
        while let Some(scapegoat) = self.scapegoat() {
            let anchor = self.tree.anchor_of(scapegoat);
            let size = self.item(scapegoat).size as usize;
            let top = self.tree.rebuild_at(anchor, size, |_, _| {});
            self.measure_rebuilt(top, relinked);
            self.measure_path(anchor.0, relinked);
            rebuilt(size);
        }
    }

    /// If the tree is too high for its size, the lowest subtree on its longest path that is too.
    fn scapegoat(&mut self) -> Option<Link> {
        let (mut link, mut lowest) = (self.tree.root, None);
        while let Some(node) = self.tree.arena.get(link) {
            let Item { height, size, .. } = node.value;
            if self.limit.exceeded(height.into(), size as usize) {
                lowest = Some(link);
            }
            lowest?;
            let [left, right] = node.children.map(|child| self.height_of(child));
            link = node.child(Side::right_if(right > left));
        }
        lowest
    }

    /// Measures a subtree that is perfectly balanced, and so shallow enough to recurse on.
    fn measure_rebuilt(&mut self, top: Link, relinked: Relinked<T>) {
        if let Some(node) = self.tree.arena.get(top) {
            let [left, right] = node.children;
            self.measure_rebuilt(left, relinked);
            self.measure_rebuilt(right, relinked);
            self.measure(top, relinked);
        }
    }

    /// Measures `link`, which may be nil, and each item above it.
    fn measure_path(&mut self, mut link: Link, relinked: Relinked<T>) {
        while let Some(here) = non_nil(link) {
            self.measure(here, relinked);
            link = self.tree.arena[here].parent;
        }
    }

    fn measure(&mut self, link: Link, relinked: Relinked<T>) {
        relinked(self.item(link).value, self.children(link));
        let measures = self.measures_from_children(link);
        let item = self.item_mut(link);
        (item.before, item.size, item.height) = measures;
        item.stale = true;
    }

    /// What `before`, `size` and `height` should be.
    fn measures_from_children(&self, link: Link) -> (usize, u32, u16) {
        let [left, right] = self.tree.arena[link].children;
        let (mut before, mut spine) = (0, left);
        while let Some(node) = self.tree.arena.get(spine) {
            before += node.value.before + node.value.weight;
            spine = node.child(Side::Right);
        }
        let size = self.size_of(left) + 1 + self.size_of(right);
        (
            before,
            size,
            1 + self.height_of(left).max(self.height_of(right)),
        )
    }

    /// Checks the invariants, the balance included.
    pub(crate) fn validate(&self) -> Result<(), &'static str> {
        self.tree.validate()?;
        for (link, node) in self.tree.arena.iter() {
            let item = &node.value;
            if (item.before, item.size, item.height) != self.measures_from_children(link) {
                return Err("a subtree of pages has the wrong measures");
            }
            if item.stale && non_nil(node.parent).is_some_and(|parent| !self.item(parent).stale) {
                return Err("a stale subtree of pages lies under a fresh one");
            }
        }
        let ends = [Side::Left, Side::Right].map(|side| self.tree.outermost(self.tree.root, side));
        if self.ends != ends {
            return Err("the first or last page is lost");
        }
        if self.limit.clone().exceeded(self.height(), self.len()) {
            return Err("the tree of pages is too high");
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inserts_at_one_place_are_rebuilt_in_logarithmic_amortized_time() {
        let mut tree = Balanced::new(Alpha::default(), [(0, 1), (4096, 1)].into_iter());
        let (mut last, mut rebuilds) = (tree.end(Side::Left), Rebuilds::default());
        for value in 1..4096 {
            last = tree.insert(last, Side::Right, value, |_, _| {});
            tree.set_weight(last, 1);
            tree.rebalance(|_, _| {}, |size| rebuilds.record(size));
        }
        assert_eq!(tree.validate(), Ok(()));
        assert!(
            (4096..4096 * 2 * 12).contains(&rebuilds.nodes),
            "{rebuilds:?}"
        );
        for (index, link) in tree.links().enumerate() {
            assert_eq!([tree.index_of(link), tree.weight_before(link)], [index; 2]);
            assert_eq!(tree.select(index), (&index, 0));
        }
    }

    #[test]
    fn validate_finds_a_tree_that_was_not_rebalanced() {
        let mut tree = Balanced::new(Alpha::default(), [((), 0)].into_iter());
        for _ in 0..20 {
            tree.insert(tree.end(Side::Right), Side::Right, (), |_, _| {});
        }
        assert_eq!(tree.validate(), Err("the tree of pages is too high"));
    }
}
