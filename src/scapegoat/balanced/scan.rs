//! What a caller needs to keep a summary of each subtree, and to search by those summaries.

use super::{Balanced, Item};
use crate::arena::Link;
use crate::scapegoat::Side;

/// How much of the tree an item stands for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Extent {
    Alone,
    Subtree,
}

impl<T> Balanced<T> {
    /// Notes that the value of `link` has changed.
    #[inline]
    pub(crate) fn mark_stale(&mut self, mut link: Link) {
        while let Some(node) = self.tree.arena.get_mut(link)
            && !node.value.stale
        {
            node.value.stale = true;
            link = node.parent;
        }
    }

    /// Calls `summarize` with each stale value and those of its two children, children first.
    ///
    /// If it panics, the items that it has not finished stay stale.
    #[inline]
    pub(crate) fn refresh(&mut self, mut summarize: impl FnMut(T, [Option<T>; 2]))
    where
        T: Copy,
    {
        let mut link = self.tree.root;
        while let Some(node) = self.tree.arena.get(link)
            && node.value.stale
        {
            let children = node
                .children
                .map(|child| Some(&self.tree.arena.get(child)?.value));
            let [left, right] = children.map(|child| child.is_some_and(|child| child.stale));
            if left | right {
                link = crate::arena::pick(node.children, !left);
            } else {
                let parent = node.parent;
                summarize(node.value.value, children.map(|child| Some(child?.value)));
                self.item_mut(link).stale = false;
                link = parent;
            }
        }
    }

    /// The nearest item on `side` of `link` that `enter` accepts alone.
    ///
    /// `enter` is offered each subtree before the items in it, and those are skipped if it refuses.
    #[inline]
    pub(crate) fn scan(
        &self,
        mut link: Link,
        side: Side,
        mut enter: impl FnMut(&Item<T>, Extent) -> bool,
    ) -> Option<&Item<T>> {
        let arena = &self.tree.arena;
        loop {
            let (passed, mut below) = (link, arena[link].child(side));
            while let Some(node) = arena.get(below)
                && enter(&node.value, Extent::Subtree)
            {
                (link, below) = (below, node.child(side.opposite()));
            }
            if link == passed {
                while arena.get(arena[link].parent)?.side_of(link) == side {
                    link = arena[link].parent;
                }
                link = arena[link].parent;
            }
            if enter(self.item(link), Extent::Alone) {
                return Some(self.item(link));
            }
        }
    }
}
