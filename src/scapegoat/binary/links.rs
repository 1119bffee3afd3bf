//! Following and changing links by key. Callers have checked their ids.

use super::{BinaryTree, Node, Side};
use crate::arena::{Key, is_nil, nil};

/// Where a subtree hangs or could hang: a parent and its side. The root's parent is nil.
pub(crate) type Place = (Key, Side);

impl<T> BinaryTree<T> {
    #[inline]
    pub(crate) fn place_of(&self, key: Key) -> Place {
        let parent = self.arena[key].parent;
        let side = self.arena.get(parent).map(|node| node.side_of(key));
        (parent, side.unwrap_or(Side::Left))
    }

    /// The outermost node on `side` of the subtree at `top`.
    #[inline]
    pub(crate) fn outermost(&self, mut top: Key, side: Side) -> Key {
        let mut next = top;
        while let Some(node) = self.arena.get(next) {
            (top, next) = (next, node.child(side));
        }
        top
    }

    /// The in-order neighbour of `key` on `side`, or nil.
    #[inline]
    pub(crate) fn neighbour(&self, mut key: Key, side: Side) -> Key {
        let node = &self.arena[key];
        if !is_nil(node.child(side)) {
            return self.outermost(node.child(side), side.opposite());
        }
        let mut parent = node.parent;
        while let Some(node) = self.arena.get(parent)
            && node.child(side) == key
        {
            (key, parent) = (parent, node.parent);
        }
        parent
    }

    /// The empty place next to `key` on `side`, in order.
    #[inline]
    pub(crate) fn gap_beside(&self, key: Key, side: Side) -> Place {
        match self.arena[key].child(side) {
            child if is_nil(child) => (key, side),
            child => (self.outermost(child, side.opposite()), side.opposite()),
        }
    }

    /// Stores a node that is not yet linked.
    #[inline]
    pub(crate) fn allocate(&mut self, value: T) -> Key {
        self.arena.insert(Node {
            children: [nil(); 2],
            parent: nil(),
            value,
        })
    }

    /// Hangs the subtree at `top`, which may be nil, at a place.
    #[inline]
    pub(crate) fn hang(&mut self, (parent, side): Place, top: Key) {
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
    /// keys. Returns the place that lost a node, and the subtree that now hangs there.
    #[inline]
    pub(crate) fn unlink(
        &mut self,
        key: Key,
        inherit: impl FnOnce(&mut Self, Key),
    ) -> (Place, Key) {
        let [left, right] = self.arena[key].children;
        let place = self.place_of(key);
        if is_nil(left) | is_nil(right) {
            let only_child = core::hint::select_unpredictable(is_nil(left), right, left);
            self.hang(place, only_child);
            return (place, only_child);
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
        self.hang(place, heir);
        inherit(self, heir);
        (vacated, orphan)
    }

    /// Exchanges the places of two nodes, which may be parent and child, or the same.
    pub(crate) fn swap_places(&mut self, a: Key, b: Key) {
        let swapped = |key| match key {
            _ if key == a => b,
            _ if key == b => a,
            _ => key,
        };
        let surroundings = [a, b].map(|key| (key, self.place_of(key), self.arena[key].children));
        for (key, (parent, side), [left, right]) in surroundings {
            let key = swapped(key);
            self.hang((swapped(parent), side), key);
            self.hang((key, Side::Left), swapped(left));
            self.hang((key, Side::Right), swapped(right));
        }
    }
}
