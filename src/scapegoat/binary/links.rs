//! Following and changing links by link. Callers have checked their ids.

use super::{BinaryTree, Node, Side};
use crate::arena::{Link, is_nil, nil};

/// Where a subtree hangs or could hang: a parent and its side. The root's parent is nil.
pub(crate) type Anchor = (Link, Side);

impl<T> BinaryTree<T> {
    #[inline]
    pub(crate) fn anchor_of(&self, link: Link) -> Anchor {
        let parent = self.arena[link].parent;
        let side = self.arena.get(parent).map(|node| node.side_of(link));
        (parent, side.unwrap_or(Side::Left))
    }

    /// The outermost node on `side` of the subtree at `top`.
    #[inline]
    pub(crate) fn outermost(&self, mut top: Link, side: Side) -> Link {
        let mut next = top;
        while let Some(node) = self.arena.get(next) {
            (top, next) = (next, node.child(side));
        }
        top
    }

    /// The in-order neighbour of `link` on `side`, or nil.
    #[inline]
    pub(crate) fn neighbour(&self, mut link: Link, side: Side) -> Link {
        let node = &self.arena[link];
        if !is_nil(node.child(side)) {
            return self.outermost(node.child(side), side.opposite());
        }
        let mut parent = node.parent;
        while let Some(node) = self.arena.get(parent)
            && node.child(side) == link
        {
            (link, parent) = (parent, node.parent);
        }
        parent
    }

    /// The empty place next to `link` on `side`, in order.
    #[inline]
    pub(crate) fn gap_beside(&self, link: Link, side: Side) -> Anchor {
        match self.arena[link].child(side) {
            child if is_nil(child) => (link, side),
            child => (self.outermost(child, side.opposite()), side.opposite()),
        }
    }

    /// Stores a node that is not yet linked.
    #[inline]
    pub(crate) fn allocate(&mut self, value: T) -> Link {
        self.arena.insert(Node {
            children: [nil(); 2],
            parent: nil(),
            value,
        })
    }

    /// Hangs the subtree at `top`, which may be nil, at a place.
    #[inline]
    pub(crate) fn hang(&mut self, (parent, side): Anchor, top: Link) {
        match self.arena.get_mut(parent) {
            Some(node) => node.children[side as usize] = top,
            None => self.root = top,
        }
        if let Some(node) = self.arena.get_mut(top) {
            node.parent = parent;
        }
    }

    /// Takes one node out of the links, and keeps the order of the rest. It stays in the arena.
    ///
    /// If it had two children, its successor takes its place and `inherit` is called with their
    /// links. Returns the place that lost a node, and the subtree that now hangs there.
    #[inline]
    pub(crate) fn unlink(
        &mut self,
        link: Link,
        inherit: impl FnOnce(&mut Self, Link),
    ) -> (Anchor, Link) {
        let [left, right] = self.arena[link].children;
        let anchor = self.anchor_of(link);
        if is_nil(left) | is_nil(right) {
            let only_child = core::hint::select_unpredictable(is_nil(left), right, left);
            self.hang(anchor, only_child);
            return (anchor, only_child);
        }
        let heir = self.outermost(right, Side::Left);
        let orphan = self.arena[heir].child(Side::Right);
        let mut vacated = (heir, Side::Right);
        if heir != right {
            vacated = (self.arena[heir].parent, Side::Left);
            self.hang(vacated, orphan);
            self.hang((heir, Side::Right), right);
        }
        self.hang((heir, Side::Left), left);
        self.hang(anchor, heir);
        inherit(self, heir);
        (vacated, orphan)
    }

    /// Exchanges the places of two nodes, which may be parent and child, or the same.
    pub(crate) fn swap_places(&mut self, a: Link, b: Link) {
        let swapped = |link| match link {
            _ if link == a => b,
            _ if link == b => a,
            _ => link,
        };
        let surroundings =
            [a, b].map(|link| (link, self.anchor_of(link), self.arena[link].children));
        for (link, (parent, side), [left, right]) in surroundings {
            let link = swapped(link);
            self.hang((swapped(parent), side), link);
            self.hang((link, Side::Left), swapped(left));
            self.hang((link, Side::Right), swapped(right));
        }
    }
}
