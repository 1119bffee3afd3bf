//! Linking and unlinking nodes, and when to rebuild. Nothing here compares values.

use core::cmp::max;

use super::{Entry, ScapegoatTree, Summary};
use crate::arena::{Key, is_nil, nil};
use crate::scapegoat::Side;
use crate::scapegoat::binary::Place;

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

/// The rebuild's hook: a perfectly balanced subtree's height follows from its size.
#[inline]
fn set_balanced_shape<T, S>(entry: &mut Entry<T, S>, sizes: [usize; 2]) {
    entry.shape = Shape {
        before: sizes[0] as u32,
        heights: sizes.map(|size| (usize::BITS - size.leading_zeros()) as u16),
    };
}

/// The rebuilds that a [`ScapegoatTree`] has done to keep its balance.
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
    fn height_of(&self, top: Key) -> u16 {
        self.node(top).map_or(0, |node| node.value.shape.height())
    }

    /// Links the loose node `key` into the order at the empty place `gap`.
    #[inline]
    pub(super) fn link(&mut self, key: Key, gap: Place) {
        self.tree.arena[key].children = [nil(); 2];
        self.entry_mut(key).shape = Shape::default();
        if gap.0 == self.ends[gap.1 as usize] {
            self.link_at_end(key, gap.1);
        } else {
            self.tree.hang(gap, key);
            self.retrace(gap, 1, 1);
        }
        self.len += 1;
    }

    /// Links a new first or last node *above* the full subtrees at that end, as a binary counter
    /// carries. No path grows longer than a new leaf would make the longest, and a run of appends
    /// builds a complete tree with no rebuild.
    #[inline]
    fn link_at_end(&mut self, key: Key, end: Side) {
        let (outer, inner) = (end as usize, end.opposite() as usize);
        let (mut parent, mut adopted, mut size) = (self.ends[outer], nil(), 0);
        while let Some(node) = self.node(parent) {
            let Shape { before, heights } = node.value.shape;
            let inner_size = match end {
                Side::Right => before,
                Side::Left => {
                    let above = self.node(node.parent);
                    above.map_or(self.len as u32, |above| above.value.shape.before) - 1 - before
                }
            };
            if inner_size > size || heights[inner] > heights[outer] {
                break;
            }
            (adopted, parent, size) = (parent, node.parent, size + 1 + inner_size);
        }
        let adopted_height = self.height_of(adopted);
        let shape = &mut self.entry_mut(key).shape;
        shape.heights[inner] = adopted_height;
        shape.before = if end == Side::Right { size } else { 0 };
        self.tree.hang((key, end.opposite()), adopted);
        self.tree.hang((parent, end), key);
        self.ends[outer] = key;
        if is_nil(self.ends[inner]) {
            self.ends[inner] = key;
        }
        match end {
            Side::Left => self.retrace((parent, end), adopted_height + 1, 1),
            Side::Right => self.raise((parent, end), adopted_height + 1),
        }
    }

    /// Takes `key` out of the order, and returns the lowest node whose subtree changed, or nil.
    #[inline]
    pub(super) fn unlink(&mut self, key: Key) -> Key {
        for end in [Side::Left, Side::Right] {
            if self.ends[end as usize] == key {
                self.ends[end as usize] = self.tree.neighbour(key, end.opposite());
            }
        }
        let (place, top) = self.tree.unlink(key, |tree, heir| {
            tree.arena[heir].value.shape = tree.arena[key].value.shape;
        });
        self.retrace(place, self.height_of(top), -1);
        self.len -= 1;
        place.0
    }

    /// Tells the ancestors of `place` that its subtree has `growth` more nodes, and this height.
    #[inline]
    fn retrace(&mut self, (mut key, mut side): Place, mut height: u16, growth: i32) {
        let Some(mut node) = self.tree.arena.get_mut(key) else {
            return;
        };
        loop {
            let shape = &mut node.value.shape;
            let on_left = i32::from(side == Side::Left);
            shape.before = shape.before.wrapping_add_signed(growth * on_left);
            let other = shape.heights[side.opposite() as usize];
            shape.heights[side as usize] = height;
            height = 1 + max(height, other);
            let parent = node.parent;
            let Some(above) = self.tree.arena.get_mut(parent) else {
                return;
            };
            (side, key, node) = (above.side_of(key), parent, above);
        }
    }

    /// [`retrace`](Self::retrace) for a change that moves no rank, so it ends where heights settle.
    #[inline]
    fn raise(&mut self, (mut key, mut side): Place, mut height: u16) {
        while let Some(node) = self.tree.arena.get_mut(key) {
            let shape = &mut node.value.shape;
            let old = shape.height();
            shape.heights[side as usize] = height;
            height = shape.height();
            if height == old {
                return;
            }
            (key, side) = self.tree.place_of(key);
        }
    }

    /// Rebuilds scapegoats until the height is within its limit, and tells `rebuilt` each new top.
    ///
    /// An insert needs one rebuild at most. A removal can lower the limit under many paths at once.
    #[inline]
    pub(super) fn rebalance(&mut self, mut rebuilt: impl FnMut(&mut Self, Key)) {
        while self.limit.exceeded(self.height(), self.len) {
            let top = self.rebuild_scapegoat();
            rebuilt(self, top);
        }
    }

    /// Rebuilds the lowest subtree on the longest path that is too high for its size.
    #[inline(never)]
    fn rebuild_scapegoat(&mut self) -> Key {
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
        let (key, size) = scapegoat;
        let place = self.tree.place_of(key);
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
    pub(super) fn settle(&mut self, changed: Key) {
        self.rebalance(Self::summarize_subtree);
        self.summarize_path(changed);
    }

    /// Makes `keys` the whole sequence, perfectly balanced. Other nodes are left loose.
    pub(super) fn relink_all(&mut self, keys: &[Key]) {
        self.tree
            .relink(keys, (nil(), Side::Left), set_balanced_shape);
        self.ends = [keys.first(), keys.last()].map(|end| end.copied().unwrap_or(nil()));
        self.len = keys.len();
    }
}
