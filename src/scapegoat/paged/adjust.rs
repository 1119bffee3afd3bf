//! The short way to summarize an edit of one entry: adjust each summary above it by the difference.
//!
//! The edit forgets those summaries like any other. But forgetting one that has no destructor only
//! clears its bit, so it can be read and stored again, unless nodes have been split or merged.

use core::mem::{needs_drop, replace};

use super::layout::{PAGE_SUMMARY, SUBTREE_SUMMARY};
use super::node::Node;
use super::summaries::is_summarized;
use super::{Client, GapMut, Paged, Summarizer};
use crate::scapegoat::Side;

/// A run of a wholly summarized tree, and the length that it will have after an edit.
#[derive(Clone, Copy)]
pub(super) struct Baseline(Option<(Node, usize)>);

impl Baseline {
    /// Comes just before an edit that adds `change` entries to `run`, in a tree with summaries `S`.
    #[inline(always)]
    pub(super) fn new<S>(root: Node, run: Node, change: isize) -> Self {
        if const { size_of::<S>() == 0 || needs_drop::<S>() } || root.is_run() {
            return Self(None);
        }
        let is_whole = match root.is_pages() {
            true => !root.pages().is_stale(root.pages().root()),
            false => is_summarized(root),
        };
        Self(is_whole.then(|| (run, run.len().wrapping_add_signed(change))))
    }
}

impl<K, V, S: Clone> Paged<K, V, S> {
    /// Comes just after that edit, which ended in `run` and replaced `removed` with `added`.
    ///
    /// Returns whether the tree is wholly summarized again. If not, it has done what it could.
    #[inline(always)]
    pub(super) fn adjust<M: Summarizer<K, V, S>>(
        &mut self,
        baseline: Baseline,
        run: Node,
        removed: &S,
        added: &S,
    ) -> bool {
        // A split or a merge gives the run another length.
        baseline.0 == Some((run, run.len()))
            && Self::adjust_over::<M>(run, removed, added).is_some()
    }

    #[inline]
    fn adjust_over<M: Summarizer<K, V, S>>(mut node: Node, removed: &S, added: &S) -> Option<()> {
        let adjust = |directory: Node, slot: usize| {
            // SAFETY: the slot held a summary at the baseline, and nothing has moved or dropped it.
            let old = unsafe { &*directory.summaries::<K, S>().add(slot) };
            Self::store(directory, slot, M::adjust(old, removed, added)?);
            Some(())
        };
        while let Some(parent) = node.directory_above() {
            adjust(parent, node.index())?;
            node = parent;
        }
        if let Some(root) = node.parent() {
            adjust(node, PAGE_SUMMARY)?;
            root.pages_mut()
                .refresh_in_place(|page| adjust(page, SUBTREE_SUMMARY))?;
        }
        Some(())
    }

    /// Inserts an entry at the gap that `find` returns, and summarizes. If `find` also says that the
    /// key is there already, it replaces that key's value, and returns the old one with the spare key.
    #[inline]
    pub(crate) fn put<M: Summarizer<K, V, S>>(
        &mut self,
        (key, value): (K, V),
        find: impl for<'t> FnOnce(&'t mut Self, &K) -> (GapMut<'t, K, V>, bool),
        client: &mut dyn Client,
    ) -> Option<(K, V)> {
        let (mut gap, is_hit) = find(self, &key);
        let summary_of = |key: &K, value: &V| M::with(key, value, S::clone);
        let (old, baseline, run, removed, added);
        if is_hit {
            run = gap.spot.entry_beside(Side::Right)?.run;
            baseline = Baseline::new::<S>(gap.root(), run, 0);
            let (held_key, held) = gap.into_entry(Side::Right)?;
            (removed, added) = (summary_of(held_key, held), summary_of(held_key, &value));
            old = Some((key, replace(held, value)));
        } else {
            baseline = Baseline::new::<S>(gap.root(), gap.spot.run, 1);
            (removed, added) = (M::empty(), summary_of(&key, &value));
            gap.insert(key, value, client);
            (old, run) = (None, gap.spot.run);
        }
        if !self.adjust::<M>(baseline, run, &removed, &added) {
            self.summarize::<M>();
        }
        old
    }
}
