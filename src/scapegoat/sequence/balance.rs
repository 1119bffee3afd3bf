//! Linking and unlinking nodes, and when to rebuild. Nothing here compares values.

use core::cmp::max;
use core::mem;

use super::{Entry, Rebuilds, ScapegoatTree, Summary};
use crate::arena::{Link, is_nil, nil};
use crate::scapegoat::Side;
use crate::scapegoat::binary::Anchor;

/// A larger tree is rebuilt only at its height limit. The pause would be long, and its oldest
/// nodes, which lie close together in memory, are best left at the top.
const LARGEST_PRUNED: usize = 1 << 16;

/// What a node knows of its two subtrees, so that no walk has to look at a sibling.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Shape {
    /// The size of the left subtree. That of the right follows from the way down.
    pub(crate) before: u32,
    pub(super) heights: [u16; 2],
}

impl Shape {
    #[inline]
    pub(super) fn height(self) -> u16 {
        1 + max(self.heights[0], self.heights[1])
    }

    /// The size of the subtree on `side`, for a node whose own subtree has `size` nodes.
    #[inline]
    fn size_on(self, side: Side, size: usize) -> usize {
        match side {
            Side::Left => self.before as usize,
            Side::Right => size - 1 - self.before as usize,
        }
    }
}

#[inline]
fn perfect_height(size: usize) -> u16 {
    (usize::BITS - size.leading_zeros()) as u16
}

/// The rebuild's hook.
#[inline]
fn set_balanced_shape<T, S>(entry: &mut Entry<T, S>, sizes: [usize; 2]) {
    entry.shape = Shape {
        before: sizes[0] as u32,
        heights: sizes.map(perfect_height),
    };
}

impl<T, S> ScapegoatTree<T, S> {
    /// The number of nodes on the longest path down from the root. O(1).
    ///
    /// It never exceeds log(n) to the base 1/[alpha](super::Alpha), plus 2.
    #[must_use]
    pub fn height(&self) -> usize {
        self.height_of(self.tree.root).into()
    }

    /// The rebuilds so far. O(1).
    #[must_use]
    pub fn rebuilds(&self) -> Rebuilds {
        self.rebuilds
    }

    #[inline]
    fn height_of(&self, top: Link) -> u16 {
        self.node(top).map_or(0, |node| node.value.shape.height())
    }

    /// Links the loose node `key` into the order at the empty place `gap`.
    #[inline]
    pub(super) fn link(&mut self, key: Link, gap: Anchor) {
        // Nothing counts a node that comes after all others.
        if gap != (self.ends[1], Side::Right) {
            self.recount(gap, 1);
        }
        self.link_counted(key, gap);
    }

    /// [`link`](Self::link), once the ancestors of `gap` count the new node.
    #[inline]
    pub(super) fn link_counted(&mut self, key: Link, gap: Anchor) {
        self.len += 1;
        if gap.0 == self.ends[gap.1 as usize] {
            self.link_at_end(key, gap.1);
        } else {
            self.inner_inserts += 1;
            self.tree.hang(gap, key);
            self.raise(gap, 1);
        }
    }

    /// Links a new first or last node *above* the full subtrees at that end, as a binary counter
    /// carries. The tree grows no higher than a new leaf would make it, and a run of appends builds
    /// a complete tree with no rebuild.
    #[inline(always)]
    fn link_at_end(&mut self, key: Link, end: Side) {
        let (outer, inner) = (end as usize, end.opposite() as usize);
        let (mut parent, mut adopted, mut size, mut height) = (self.ends[outer], nil(), 0, 0);
        while let Some(node) = self.node(parent) {
            let (Shape { before, heights }, above) = (node.value.shape, node.parent);
            let inner_size = match end {
                Side::Right => before,
                Side::Left => {
                    let whole = self.node(above).map(|above| above.value.shape.before);
                    whole.unwrap_or(self.len as u32) - 1 - before
                }
            };
            if inner_size > size || heights[inner] > height {
                break;
            }
            if end == Side::Left {
                // This node counted the new one as a descendant, and it will be an ancestor.
                self.entry_mut(parent).shape.before -= 1;
            }
            (adopted, parent) = (parent, above);
            (size, height) = (size + 1 + inner_size, height + 1);
        }
        let shape = &mut self.entry_mut(key).shape;
        shape.heights[inner] = height;
        shape.before = if end == Side::Right { size } else { 0 };
        self.tree.hang((key, end.opposite()), adopted);
        self.tree.hang((parent, end), key);
        self.ends[outer] = key;
        if is_nil(self.ends[inner]) {
            self.ends[inner] = key;
        }
        self.raise((parent, end), height + 1);
    }

    /// Takes `key` out of the order, and returns the lowest node whose subtree changed, or nil.
    #[inline]
    pub(super) fn unlink(&mut self, key: Link) -> Link {
        for end in [Side::Left, Side::Right] {
            if self.ends[end as usize] == key {
                self.ends[end as usize] = self.tree.neighbour(key, end.opposite());
            }
        }
        let (place, top) = self.tree.unlink(key, |tree, heir| {
            tree.arena[heir].value.shape = tree.arena[key].value.shape;
        });
        self.raise(place, self.height_of(top));
        self.recount(place, -1);
        self.len -= 1;
        place.0
    }

    /// Gives `visit` the shape of each ancestor of `place`, from the lowest, and the side on which
    /// the place lies, for as long as it returns true.
    #[inline(always)]
    fn climb(
        &mut self,
        (mut key, mut side): Anchor,
        mut visit: impl FnMut(&mut Shape, Side) -> bool,
    ) {
        let mut next = self.tree.arena.get_mut(key);
        while let Some(node) = next
            && visit(&mut node.value.shape, side)
        {
            let child = mem::replace(&mut key, node.parent);
            next = self.tree.arena.get_mut(key);
            side = next.as_ref().map_or(side, |parent| parent.side_of(child));
        }
    }

    /// Tells the ancestors of `place` that the subtree there has `growth` more nodes.
    #[inline]
    pub(super) fn recount(&mut self, place: Anchor, growth: i32) {
        self.climb(place, |Shape { before, .. }, side| {
            *before = before.wrapping_add_signed(growth * i32::from(side == Side::Left));
            true
        });
    }

    /// Tells the ancestors of `place` the new height of the subtree there, as far up as it matters.
    #[inline]
    fn raise(&mut self, place: Anchor, mut height: u16) {
        self.climb(place, |Shape { heights, .. }, side| {
            let other = heights[side.opposite() as usize];
            let old = mem::replace(&mut heights[side as usize], height);
            height = 1 + max(height, other);
            height != 1 + max(old, other)
        });
    }

    /// Rebuilds scapegoats until the height is within its limit, and tells `rebuilt` each new top.
    ///
    /// An insert needs one rebuild at most. A removal can lower the limit under many paths at once.
    #[inline]
    pub(super) fn rebalance(&mut self, mut rebuilt: impl FnMut(&mut Self, Link)) {
        while self.limit.exceeded(self.height(), self.len) {
            let top = self.rebuild_scapegoat();
            rebuilt(self, top);
        }
    }

    /// Whether most values are new since the whole tree was rebuilt, and the height has gone half
    /// the way from perfect to its limit.
    ///
    /// Random inserts seldom reach the limit, yet leave searches 39% longer than they need be.
    #[inline]
    fn is_overgrown(&mut self) -> bool {
        self.inner_inserts > self.len - self.len / 4 && self.len <= LARGEST_PRUNED && {
            let perfect = usize::from(perfect_height(self.len));
            self.limit.exceeded(2 * self.height() - perfect, self.len)
        }
    }

    /// Rebuilds the lowest subtree on the longest path that is too high for its size.
    #[inline(never)]
    fn rebuild_scapegoat(&mut self) -> Link {
        let (mut key, mut size) = (self.tree.root, self.len);
        let mut scapegoat = (key, size);
        while let Some(node) = self.tree.arena.get(key) {
            let shape = node.value.shape;
            if self.limit.exceeded(shape.height().into(), size) {
                scapegoat = (key, size);
            }
            let taller = Side::right_if(shape.heights[1] > shape.heights[0]);
            (key, size) = (node.child(taller), shape.size_on(taller, size));
        }
        self.rebuild(scapegoat.0, scapegoat.1)
    }

    #[inline(never)]
    fn rebuild(&mut self, key: Link, size: usize) -> Link {
        let place = self.tree.anchor_of(key);
        let top = self.tree.rebuild_at(place, size, set_balanced_shape);
        self.raise(place, self.height_of(top));
        self.rebuilds.count += 1;
        self.rebuilds.nodes += size as u64;
        self.rebuilds.largest = max(self.rebuilds.largest, size);
        top
    }
}

impl<T, S: Summary<T>> ScapegoatTree<T, S> {
    /// Restores the balance and the summaries after the subtree at `changed` gained or lost a node.
    #[inline]
    pub(super) fn settle(&mut self, changed: Link) {
        self.rebalance(Self::summarize_subtree);
        self.summarize_path(changed);
    }

    /// [`settle`](Self::settle) for a node that has just been linked.
    #[inline]
    pub(super) fn settle_new(&mut self, key: Link) {
        self.settle(key);
        if self.is_overgrown() {
            self.inner_inserts = 0;
            let root = self.rebuild(self.tree.root, self.len);
            self.summarize_subtree(root);
        }
    }

    /// Makes `keys` the whole sequence, perfectly balanced. Other nodes are left loose.
    pub(super) fn relink_all(&mut self, keys: &[Link]) {
        self.tree
            .relink(keys, (nil(), Side::Left), set_balanced_shape);
        self.ends = [keys.first(), keys.last()].map(|end| end.copied().unwrap_or(nil()));
        (self.len, self.inner_inserts) = (keys.len(), 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_end_goes_above_full_subtrees_but_not_above_merely_tall_ones() {
        let mut full = ScapegoatTree::<_>::from_iter(0..15);
        assert_eq!(full.push_back(15).link, full.tree.root);

        // Seven nodes on the root's left, and on its right a chain of three that is as high.
        let mut tall = ScapegoatTree::<_>::from_iter(0..8);
        let mut tip = tall.tree.root;
        for value in 8..11 {
            let key = tall.allocate(value, ());
            tall.tree.hang((tip, Side::Right), key);
            tall.raise((tip, Side::Right), 1);
            (tip, tall.ends[1], tall.len) = (key, key, tall.len + 1);
        }
        assert_eq!(tall.validate(), Ok(()));
        let root = tall.tree.root;
        let new = tall.push_back(11).link;
        assert_eq!(tall.tree.anchor_of(new), (root, Side::Right));
    }
}
