//! Giving a node a parent or taking it from one, and adding and removing levels at the root.

use alloc::boxed::Box;
use core::mem::MaybeUninit;
use core::ptr::NonNull;

use super::client::Client;
use super::dispose::free_pages;
use super::erased::{Erased, report};
use super::node::{Header, Kind, Node, PAGE_HEIGHT, Pages, SLOTS};
use crate::scapegoat::balanced::Balanced;
use crate::scapegoat::{Alpha, Side};

/// A tree of pages that its pages do not yet know of. Making it is all that can fail.
pub(super) struct NewPages(Box<Pages>);

impl NewPages {
    pub(super) fn new(tree: Balanced<Node>, kind: Kind) -> Self {
        let header = Header::new(PAGE_HEIGHT + 1, SLOTS, kind);
        Self(Box::new(Pages { header, tree }))
    }

    /// A perfectly balanced tree of one page or more.
    pub(super) fn of(pages: &[Node], alpha: Alpha) -> Self {
        let weighted = pages.iter().enumerate().map(|(index, &page)| {
            let is_end = index == 0 || index + 1 == pages.len();
            (page, if is_end { 0 } else { page.total() })
        });
        Self::new(Balanced::new(alpha, weighted), pages[0].kind())
    }

    /// Makes it the parent of its pages, and returns it.
    pub(super) fn commit(self) -> Node {
        let root = Node(NonNull::from(Box::leak(self.0)).cast());
        for link in root.pages().links() {
            let page = root.pages().item(link).value;
            page.set_parent(Some(root));
            page.set_link(link);
            page.set_branches(root.pages().children(link));
        }
        root
    }
}

impl Erased {
    /// Puts the root, which is not empty, under a new one.
    pub(super) fn add_level(&mut self, client: &mut dyn Client) {
        let (old, layout) = (self.root, self.layout());
        if old.height() == PAGE_HEIGHT {
            self.root = NewPages::of(&[old], client.alpha()).commit();
        } else {
            self.root = layout.allocate(old.height() + 1, SLOTS, old.kind());
            self.put_child(self.root, 0, old);
            self.root.adopt(0);
            layout.pad(self.root);
        }
        self.root.set_streak(old.streak());
    }

    /// Removes roots that have only one child.
    pub(super) fn remove_idle_levels(&mut self) {
        loop {
            let old = self.root;
            if old.is_pages() && old.pages().len() == 1 {
                self.root = old.end_page(Side::Left);
                self.root.set_parent(None);
                free_pages(old);
            } else if !old.is_pages() && !old.is_run() && old.len() == 1 {
                self.root = old.child(0);
                self.layout().lower_first_key(self.root);
                self.root.set_parent(None);
                self.layout().free(old);
            } else {
                return;
            }
        }
    }

    /// Stores `child` and its first key in a directory's free `slot`. The caller has it adopted.
    pub(super) fn put_child(&self, directory: Node, slot: usize, child: Node) {
        self.layout()
            .copy_key((child, child.start()), (directory, slot));
        // SAFETY: this is a directory.
        unsafe { (*directory.directory()).children[slot] = MaybeUninit::new(child) };
        directory.set_end(directory.end() + 1);
    }

    /// Makes `new`, which owns its first key, the next sibling of `node`. Their parent has room.
    ///
    /// It counts both anew in that parent, but in no ancestor above.
    pub(super) fn attach_after(&self, node: Node, new: Node, client: &mut dyn Client) {
        let Some(parent) = node.directory_above() else {
            return attach_page(node, Side::Right, new);
        };
        let slot = node.index() + 1;
        self.layout()
            .move_slots(parent, slot..parent.end(), parent, slot + 1);
        self.put_child(parent, slot, new);
        parent.adopt(slot);
        report(client, parent, slot..slot + 1);
    }

    /// Takes a touched node, whose entries have gone or moved to its left sibling, from its parent.
    pub(super) fn detach(&self, node: Node, client: &mut dyn Client) {
        let Some(parent) = node.directory_above() else {
            return detach_page(node);
        };
        let slot = node.index();
        self.layout()
            .move_slots(parent, slot + 1..parent.end(), parent, slot);
        parent.set_end(parent.end() - 1);
        self.layout().pad(parent);
        parent.adopt(slot);
        if slot == 0 && parent.len() > 0 {
            self.layout().lift_first_key(parent, client);
        }
    }

    /// Restores the balance of the tree of pages. It may allocate, so it comes last in an edit.
    pub(super) fn rebalance(&mut self, client: &mut dyn Client) {
        if self.root.is_pages() {
            self.root
                .pages_mut()
                .rebalance(Node::set_branches, |size| client.rebuilt(size));
        }
    }
}

/// Adds the page `new` next to `page`, in a tree of pages that has room.
pub(super) fn attach_page(page: Node, side: Side, new: Node) {
    let root = page.root();
    new.set_link(
        root.pages_mut()
            .insert(page.link(), side, new, Node::set_branches),
    );
    new.set_parent(Some(root));
    page.reweigh();
    new.reweigh();
}

pub(super) fn detach_page(page: Node) {
    let neighbours = [page.sibling(Side::Left), page.sibling(Side::Right)];
    page.root()
        .pages_mut()
        .remove(page.link(), Node::set_branches);
    page.set_parent(None);
    neighbours.into_iter().flatten().for_each(Node::reweigh);
}
