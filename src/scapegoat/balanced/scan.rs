//! What a caller needs to keep a summary of each subtree, and to search by those summaries.

use alloc::vec;
use core::mem;

use super::{Balanced, Item};
use crate::arena::{Link, is_nil, nil, non_nil, pick};
use crate::scapegoat::Side;

/// How much of the tree an item stands for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extent {
    Alone,
    Subtree,
}

impl<T> Balanced<T> {
    /// Notes that the value of `link` has changed. Usually no other changes before the next
    /// [`refresh`](Self::refresh), so the latest is only remembered.
    #[inline]
    pub(crate) fn mark_stale(&mut self, link: Link) {
        if self.changed != link {
            let earlier = mem::replace(&mut self.changed, link);
            self.mark_path(earlier);
        }
    }

    #[inline]
    fn mark_path(&mut self, mut link: Link) {
        while let Some(node) = self.tree.arena.get_mut(link)
            && !node.value.stale
        {
            node.value.stale = true;
            link = node.parent;
        }
    }

    /// Whether the subtree of `item` may have changed since the last refresh.
    #[inline(always)]
    pub(crate) fn is_stale(&self, item: &Item<T>) -> bool {
        item.stale | !is_nil(self.changed)
    }

    /// Calls `summarize` with each stale value and those of its two children, children first.
    ///
    /// If it panics, the items that it has not finished stay stale.
    #[inline]
    pub(crate) fn refresh(&mut self, mut summarize: impl FnMut(T, [Option<T>; 2]))
    where
        T: Copy,
    {
        let (mut link, is_one_path) = (self.changed, !self.root().stale);
        if !is_one_path {
            self.mark_stale(nil());
            link = self.tree.root;
        }
        while let Some(node) = self.tree.arena.get(link) {
            let is_stale = |&child: &Link| {
                self.tree
                    .arena
                    .get(child)
                    .is_some_and(|child| child.value.stale)
            };
            if !is_one_path && let Some(child) = node.children.into_iter().find(is_stale) {
                link = child;
                continue;
            }
            let value_of = |child| Some(self.tree.arena.get(child)?.value.value);
            summarize(node.value.value, node.children.map(value_of));
            let done = mem::replace(&mut link, node.parent);
            if !is_one_path {
                self.item_mut(done).stale = false;
            }
        }
        self.changed = nil();
    }

    /// [`refresh`](Self::refresh) after one value has changed, by a caller that needs no children.
    /// If `adjust` gives up or panics, the items stay stale.
    #[inline]
    pub(crate) fn refresh_in_place(&mut self, mut adjust: impl FnMut(T) -> Option<()>) -> Option<()>
    where
        T: Copy,
    {
        let mut link = self.changed;
        while let Some(node) = self.tree.arena.get(link) {
            adjust(node.value.value)?;
            link = node.parent;
        }
        self.changed = nil();
        Some(())
    }

    /// The nearest item on `side` of `from` that `enter` accepts alone. Without `from`, it searches
    /// all items.
    ///
    /// `enter` is offered each subtree before the items in it, and those are skipped if it refuses.
    #[inline]
    pub(crate) fn scan(
        &self,
        from: Option<Link>,
        side: Side,
        mut enter: impl FnMut(&Item<T>, Extent) -> bool,
    ) -> Option<&Item<T>> {
        let arena = &self.tree.arena;
        let mut link = from.unwrap_or(nil());
        let mut below = from.map_or(self.tree.root, |from| arena[from].child(side));
        loop {
            let passed = link;
            while let Some(node) = arena.get(below)
                && enter(&node.value, Extent::Subtree)
            {
                (link, below) = (below, node.child(side.opposite()));
            }
            if link == passed {
                while arena.get(arena.get(link)?.parent)?.side_of(link) == side {
                    link = arena[link].parent;
                }
                link = arena[link].parent;
            }
            if enter(self.item(link), Extent::Alone) {
                return Some(self.item(link));
            }
            below = arena[link].child(side);
        }
    }

    /// Covers the items between two with O(log n) items and subtrees. Each end says whether it is
    /// included, and the earlier comes first.
    ///
    /// `visit` gets the parts from the outside in, each with the end from which it was reached.
    #[inline]
    pub(crate) fn cover(&self, ends: [(Link, bool); 2], mut visit: impl FnMut(Side, Link, Extent)) {
        let arena = &self.tree.arena;
        // The ends climb until they meet. The smaller subtree cannot hold the other end.
        let mut links = ends.map(|(link, _)| link);
        while links[0] != links[1] {
            let [left, right] = links.map(|link| &arena[link]);
            let right_climbs = right.value.size < left.value.size;
            links = [
                pick([left.parent, links[0]], right_climbs),
                pick([links[1], right.parent], right_climbs),
            ];
        }
        let (top, mut top_is_inside) = (links[0], true);
        let mut climb = |side: Side| {
            let (mut link, is_included) = ends[side as usize];
            if link == top {
                top_is_inside = is_included;
                return;
            }
            let (mut is_inside, mut inner_is_inside) = (is_included, true);
            while link != top {
                let node = &arena[link];
                if is_inside {
                    visit(side, link, Extent::Alone);
                }
                if inner_is_inside && let Some(inner) = non_nil(node.child(side.opposite())) {
                    visit(side, inner, Extent::Subtree);
                }
                is_inside = arena[node.parent].side_of(link) == side;
                (link, inner_is_inside) = (node.parent, is_inside);
            }
        };
        climb(Side::Left);
        climb(Side::Right);
        if top_is_inside {
            visit(Side::Left, top, Extent::Alone);
        }
    }

    /// The values that `link` stands for, in order.
    pub(crate) fn values_in(&self, link: Link, extent: Extent) -> impl Iterator<Item = &T> {
        let links = match extent {
            Extent::Alone => vec![link],
            Extent::Subtree => self.tree.gather(link, self.item(link).size as usize),
        };
        links.into_iter().map(|link| &self.item(link).value)
    }
}
