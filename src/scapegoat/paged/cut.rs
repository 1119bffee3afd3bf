//! Cutting a tree in two, and joining two end to end. Only the nodes along the seam change.

use alloc::vec::Vec;
use core::mem;

use super::client::Client;
use super::dispose::free_pages;
use super::erased::Erased;
use super::family::{NewPages, attach_page, detach_page};
use super::node::{Node, PAGE_HEIGHT};
use super::spot::Spot;
use crate::scapegoat::Side;

impl Erased {
    /// Takes out the entries after `gap`.
    pub(super) fn split_off(&mut self, gap: Spot, client: &mut dyn Client) -> Self {
        let (kept, empty) = (gap.rank(), Self::new(self.types));
        if kept == 0 {
            return mem::replace(self, empty);
        } else if kept == self.len {
            return empty;
        }
        if gap.run == self.root {
            let right = self.split_away(gap.run, gap.slot, self.len - kept, client);
            self.len = kept;
            return self.with_root(right);
        }
        let (root, at) = self.split_below_root(gap, client);
        let mut right = if root.is_pages() {
            let first = self.gap_at(kept).run;
            self.split_pages(ancestor(first, PAGE_HEIGHT), kept, client)
        } else {
            let right = self.split_away(root, at, root.capacity(), client);
            self.len = kept;
            self.with_root(right)
        };
        self.mend(kept - 1, client);
        right.mend(0, client);
        right
    }

    /// Splits nodes until `gap`, which is at neither end, lies between two children of the root.
    /// Returns the root, and unless that is a tree of pages, its slot after the gap.
    pub(super) fn split_below_root(&mut self, gap: Spot, client: &mut dyn Client) -> (Node, usize) {
        let Spot {
            run: mut node,
            slot: mut at,
        } = gap;
        self.touch(node);
        while node.parent().is_some() {
            let is_inside = node.start() < at && at < node.end();
            let is_after = at > node.start();
            if is_inside {
                self.split(node, at, None, client);
            }
            at = node.index() + usize::from(is_after);
            node = node.parent().unwrap_or(node);
        }
        (node, at)
    }

    /// Takes out the pages from `first` on, and keeps the `kept` entries before them.
    fn split_pages(&mut self, first: Node, kept: usize, client: &mut dyn Client) -> Self {
        let (root, moved) = (self.root, self.len - kept);
        let index = root.pages().index_of(first.link());
        if index + 1 == root.pages().len() {
            return self.pop_page(Side::Right);
        } else if index == 1 {
            let left = self.pop_page(Side::Left);
            return mem::replace(self, left);
        }
        let pages = self.list_pages();
        let (left, right) = pages.split_at(index);
        let [left, right] = [left, right].map(|pages| NewPages::of(pages, client.alpha()));
        free_pages(mem::replace(&mut self.root, left.commit()));
        self.len = kept;
        Self {
            root: right.commit(),
            len: moved,
            types: self.types,
        }
    }

    /// Takes out the page at one end of a tree that has several.
    fn pop_page(&mut self, side: Side) -> Self {
        let page = self.root.end_page(side);
        detach_page(page);
        self.len -= page.total();
        self.with_root(page)
    }

    /// The pages in order, of a tree that is at least a page high.
    pub(super) fn list_pages(&self) -> Vec<Node> {
        if !self.root.is_pages() {
            return Vec::from([self.root]);
        }
        let tree = self.root.pages();
        let mut pages = Vec::with_capacity(tree.len());
        pages.extend(tree.links().map(|link| tree.item(link).value));
        pages
    }

    /// Moves every entry of `other`, a tree of the same kind, to the end of this one.
    pub(super) fn join(&mut self, other: &mut Self, client: &mut dyn Client) {
        if other.len == 0 {
            return;
        } else if self.len == 0 {
            return mem::swap(self, other);
        }
        let seam = self.len;
        let height = self.root.height().max(other.root.height()).min(PAGE_HEIGHT);
        self.raise_to(height, client);
        other.raise_to(height, client);
        match (self.root.is_pages(), other.root.is_pages()) {
            (false, false) => {
                let left = self.root;
                self.make_room_beside(left, None, client);
                self.attach_after(left, other.root, client);
                self.absorb(other);
            }
            (true, false) => self.push_page(Side::Right, other),
            (false, true) => {
                other.push_page(Side::Left, self);
                mem::swap(self, other);
            }
            (true, true) => {
                let pages = [self.list_pages(), other.list_pages()].concat();
                let joined = NewPages::of(&pages, client.alpha()).commit();
                free_pages(mem::replace(&mut self.root, joined));
                free_pages(other.root);
                self.absorb(other);
            }
        }
        self.mend(seam - 1, client);
        self.mend(seam, client);
    }

    /// Gives the root its full capacity, and adds levels until the tree is `height` high.
    fn raise_to(&mut self, height: usize, client: &mut dyn Client) {
        if self.root.is_run() && self.root.capacity() < self.layout().run_capacity {
            self.resize_root(usize::MAX, client);
        }
        while self.root.height() < height {
            self.add_level(client);
        }
    }

    /// Adds `page`, a tree of one page, at one end of this tree of pages.
    fn push_page(&mut self, side: Side, page: &mut Self) {
        self.root.pages_mut().reserve_one();
        attach_page(self.root.end_page(side), side, page.root);
        self.absorb(page);
    }

    /// Empties `other`, whose nodes are now in this tree.
    fn absorb(&mut self, other: &mut Self) {
        other.root = Node::NONE;
        self.len += mem::take(&mut other.len);
    }

    /// Merges the underfull nodes that a cut or a join has left over the entry at `index`.
    ///
    /// It works downwards, since a merge of two directories makes siblings of their children.
    pub(super) fn mend(&mut self, index: usize, client: &mut dyn Client) {
        if self.root.is_run() {
            return;
        }
        self.remove_idle_levels();
        let mut gap = self.gap_at(index);
        for height in (0..self.root.height()).rev() {
            let mut node = ancestor(gap.run, height);
            while let Some(merged) = self.merge_if_underfull(node, &mut gap, client) {
                node = merged;
            }
        }
        self.remove_idle_levels();
        self.rebalance(client);
        self.shrink_root(&mut gap, client);
    }
}

/// The node of this `height` over `node`, or `node` itself.
pub(super) fn ancestor(mut node: Node, height: usize) -> Node {
    while node.height() < height
        && let Some(parent) = node.parent()
    {
        node = parent;
    }
    node
}
