//! [`Erased`]: a whole tree with its types erased, and the small steps that all its edits share.

use core::ops::Range;

use super::client::{Client, NodeMut};
use super::layout::{Layout, PAGE_SUMMARY, SUBTREE_SUMMARY};
use super::node::Node;
use super::span::Span;
use super::spot::Spot;
use crate::scapegoat::Side;

/// The types of a tree's contents.
pub(super) struct Types {
    pub(super) layout: Layout,
    /// Takes each entry from the span and drops it. `None` if that would do nothing.
    pub(super) drop_entries: Option<unsafe fn(&mut Span)>,
}

/// The owner of a tree.
///
/// Its destructor is not generic, so the compiler lets keys and values borrow from what dies before
/// the tree, as it does for std's collections.
pub(super) struct Erased {
    pub(super) root: Node,
    pub(super) len: usize,
    pub(super) types: &'static Types,
}

impl Erased {
    #[inline(always)]
    pub(super) const fn new(types: &'static Types) -> Self {
        Self {
            root: Node::NONE,
            len: 0,
            types,
        }
    }

    /// A tree of the same types that owns `root`, a run or directory with no parent.
    pub(super) fn with_root(&self, root: Node) -> Self {
        Self {
            root,
            len: root.total(),
            types: self.types,
        }
    }

    #[inline(always)]
    pub(super) fn layout(&self) -> &'static Layout {
        &self.types.layout
    }

    /// The gap at one end of the tree.
    #[inline(always)]
    pub(super) fn end(&self, side: Side) -> Spot {
        self.root.outermost_run(side).edge(side)
    }

    /// The gap with `index` entries before it, or the last gap if there are fewer.
    pub(super) fn gap_at(&self, index: usize) -> Spot {
        if index >= self.len {
            return self.end(Side::Right);
        }
        let (run, slot) = self.root.select(index);
        Spot { run, slot }
    }

    /// Forgets every summary that covers `node`, whose entries are about to change.
    ///
    /// A summary's destructor may panic, so this comes before the change, while the tree is whole.
    #[inline(always)]
    pub(super) fn touch(&self, node: Node) {
        if self.layout().summary.size != 0 {
            forget_summaries_over(self.layout(), node);
        }
    }
}

impl Layout {
    /// Copies a node's first key from its owner into the node's own slot, so that it can move.
    #[inline(always)]
    pub(super) fn lower_first_key(&self, node: Node) {
        if let Some((owner, slot)) = node.first_key_owner() {
            // SAFETY: both are slots of keys, in different nodes.
            unsafe {
                self.key(node, node.start())
                    .copy_from_nonoverlapping(self.directory_key(owner, slot), self.key.size)
            };
        }
    }

    /// Hands the key in a node's first slot to its owner, and to each directory on the way.
    #[inline(always)]
    pub(super) fn lift_first_key(&self, mut node: Node, client: &mut dyn Client) {
        let key = self.key(node, node.start());
        while let Some(parent) = node.directory_above() {
            let slot = node.index();
            // SAFETY: both are slots of keys, in different nodes.
            unsafe { key.copy_to_nonoverlapping(self.directory_key(parent, slot), self.key.size) };
            if slot > 0 {
                return report_if_hinted(client, parent, slot..slot + 1);
            }
            node = parent;
        }
    }
}

fn forget_summaries_over(layout: &Layout, node: Node) {
    const WHOLE: u64 = 1 << PAGE_SUMMARY | 1 << SUBTREE_SUMMARY;

    // From the top down, so that no known summary ever covers an unknown one.
    let parent = node.directory_above();
    let grandparent = parent.and_then(Node::directory_above);
    let top = grandparent.or(parent).unwrap_or(node);
    if let Some(root) = top.parent() {
        root.pages_mut().mark_stale(top.link());
    }
    let forget = |directory: Node, child: u64| {
        layout.forget_summaries(directory, WHOLE);
        layout.forget_summaries(directory, child);
    };
    if let Some(parent) = parent {
        if let Some(grandparent) = grandparent {
            forget(grandparent, 1 << parent.index());
        }
        forget(parent, 1 << node.index());
    }
    if !node.is_run() {
        forget(node, 0);
    }
}

/// Calls [`Client::keys_moved`].
#[inline(always)]
pub(super) fn report(client: &mut dyn Client, node: Node, slots: Range<usize>) {
    client.keys_moved(NodeMut::new(node), slots);
}

#[inline(always)]
pub(super) fn report_if_hinted(client: &mut dyn Client, node: Node, slots: Range<usize>) {
    if node.is_hinted() {
        report(client, node, slots);
    }
}
