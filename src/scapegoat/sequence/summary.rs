//! Keeping each node's summary up to date.

use super::{ScapegoatTree, Summary};
use crate::arena::Link;

impl<T, S: Summary<T>> ScapegoatTree<T, S> {
    /// A summary of no size says nothing, so it is never computed.
    pub(super) const SUMMARIZED: bool = size_of::<S>() > 0;

    /// Runs an edit that mends the summaries it spoils. Should it panic, they stay marked stale.
    #[inline]
    pub(crate) fn edit<R>(&mut self, edit: impl FnOnce(&mut Self) -> R) -> R {
        if !Self::SUMMARIZED {
            return edit(self);
        }
        if self.stale {
            self.summarize_subtree(self.tree.root);
        }
        self.stale = true;
        let result = edit(self);
        self.stale = false;
        result
    }

    /// Recomputes the summaries from `key`, which may be nil, up to the root.
    #[inline]
    pub(crate) fn summarize_path(&mut self, mut key: Link) {
        while Self::SUMMARIZED
            && let Some(node) = self.node(key)
        {
            let parent = node.parent;
            self.summarize(key);
            key = parent;
        }
    }

    /// Recomputes every summary in the subtree at `top`.
    pub(super) fn summarize_subtree(&mut self, top: Link) {
        if Self::SUMMARIZED {
            self.tree.bottom_up(top).for_each(|key| self.summarize(key));
        }
    }

    #[inline]
    fn summarize(&mut self, key: Link) {
        self.entry_mut(key).summary = self.summary_from_children(key);
    }

    #[inline]
    pub(super) fn summary_from_children(&self, key: Link) -> S {
        let node = &self.tree.arena[key];
        let mut summary = S::of(&node.value.value);
        if let Some(left) = self.node(node.children[0]) {
            summary = left.value.summary.combine(&summary);
        }
        if let Some(right) = self.node(node.children[1]) {
            summary = summary.combine(&right.value.summary);
        }
        summary
    }
}
