//! [`Balanced`]: a scapegoat tree of weighted items, in an order that its caller chooses.
//!
//! The collections keep one page of entries in each item, weighted by its length.
//!
//! Invariants:
//! - each item's `before`, `size` and `height` are exact, and `ends` are the outermost items;
//! - every ancestor of a stale item is stale;
//! - after [`Balanced::rebalance`], the height is within the limit that alpha sets for the size.

mod alpha;
mod edit;
mod scan;

use core::hint::select_unpredictable;

pub use alpha::Alpha;
pub(crate) use alpha::HeightLimit;
pub use edit::Rebuilds;
pub(crate) use scan::Extent;

use super::{BinaryTree, Side};
use crate::arena::{Link, non_nil};

/// A value, and what the tree knows of the subtree under it.
#[derive(Clone)]
pub(crate) struct Item<T> {
    pub(crate) value: T,
    weight: usize,
    /// The weight of the left subtree.
    before: usize,
    /// The number of items in the subtree.
    pub(crate) size: u32,
    height: u16,
    /// Whether the subtree has changed since [`Balanced::refresh`] last saw it.
    stale: bool,
}

/// A sequence of weighted values that is kept shallow by rebuilding subtrees.
#[derive(Clone)]
pub(crate) struct Balanced<T> {
    tree: BinaryTree<Item<T>>,
    ends: [Link; 2],
    limit: HeightLimit,
    /// An item that has changed, but is not marked stale. It may be nil, or have been removed.
    changed: Link,
}

impl<T> Balanced<T> {
    pub(crate) fn len(&self) -> usize {
        self.tree.len()
    }

    pub(crate) fn height(&self) -> usize {
        self.height_of(self.tree.root).into()
    }

    /// The first item or the last.
    #[inline(always)]
    pub(crate) fn end(&self, side: Side) -> Link {
        self.ends[side as usize]
    }

    #[inline]
    pub(crate) fn item(&self, link: Link) -> &Item<T> {
        &self.tree.arena[link].value
    }

    #[inline]
    pub(crate) fn root(&self) -> &Item<T> {
        self.item(self.tree.root)
    }

    #[inline]
    fn item_mut(&mut self, link: Link) -> &mut Item<T> {
        &mut self.tree.arena[link].value
    }

    pub(crate) fn neighbour(&self, link: Link, side: Side) -> Option<Link> {
        non_nil(self.tree.neighbour(link, side))
    }

    /// Every item, in order.
    pub(crate) fn links(&self) -> impl Iterator<Item = Link> {
        let first = non_nil(self.end(Side::Left));
        core::iter::successors(first, |&link| self.neighbour(link, Side::Right))
    }

    pub(crate) fn value_mut(&mut self, link: Link) -> &mut T {
        &mut self.item_mut(link).value
    }

    /// The value whose weight covers `offset`, or else the last, and the offset from its start.
    #[inline(always)]
    pub(crate) fn select(&self, mut offset: usize) -> (&T, usize) {
        let mut link = self.tree.root;
        while let Some(node) = self.tree.arena.get(link) {
            let (within, go_left) = offset.overflowing_sub(node.value.before);
            if within < node.value.weight {
                return (&node.value.value, within);
            }
            offset = select_unpredictable(go_left, offset, within.wrapping_sub(node.value.weight));
            link = node.children[usize::from(!go_left)];
        }
        (&self.item(self.end(Side::Right)).value, offset)
    }

    /// The weight of the items before `link`.
    #[inline]
    pub(crate) fn weight_before(&self, mut link: Link) -> usize {
        let mut node = &self.tree.arena[link];
        let mut weight = node.value.before;
        while let Some(parent) = self.tree.arena.get(node.parent) {
            let passed = parent.value.before + parent.value.weight;
            weight += select_unpredictable(parent.side_of(link) == Side::Right, passed, 0);
            (link, node) = (node.parent, parent);
        }
        weight
    }

    /// The number of items before `link`.
    #[inline]
    pub(crate) fn index_of(&self, mut link: Link) -> usize {
        let mut node = &self.tree.arena[link];
        let mut index = self.size_of(node.child(Side::Left));
        while let Some(parent) = self.tree.arena.get(node.parent) {
            let passed = parent.value.size - node.value.size;
            index += select_unpredictable(parent.side_of(link) == Side::Right, passed, 0);
            (link, node) = (node.parent, parent);
        }
        index as usize
    }

    /// Adds to the weight of `link`.
    #[inline]
    pub(crate) fn add_weight(&mut self, mut link: Link, change: isize) {
        let node = &mut self.tree.arena[link];
        node.value.weight = node.value.weight.wrapping_add_signed(change);
        let mut above = node.parent;
        while let Some(node) = self.tree.arena.get_mut(above) {
            let change = select_unpredictable(node.side_of(link) == Side::Left, change, 0);
            node.value.before = node.value.before.wrapping_add_signed(change);
            (link, above) = (above, node.parent);
        }
    }

    pub(crate) fn set_weight(&mut self, link: Link, weight: usize) {
        self.add_weight(link, weight.wrapping_sub(self.item(link).weight) as isize);
    }

    fn size_of(&self, top: Link) -> u32 {
        self.tree.arena.get(top).map_or(0, |node| node.value.size)
    }

    fn height_of(&self, top: Link) -> u16 {
        self.tree.arena.get(top).map_or(0, |node| node.value.height)
    }
}
