//! The counts in directories and pages, which turn an index into a position and back.
//!
//! The first and last pages have no weight in the tree of pages. No rank needs the last one's, and
//! the first one's length is added apart. So an edit at either end never climbs that tree.

use super::node::{Node, SLOTS};
use super::{lanes, prefetch};
use crate::scapegoat::Side;

/// For each slot of a directory, all ones if it comes after `slot`, and otherwise zero.
#[inline(always)]
fn mask_after(slot: usize) -> &'static [u16; SLOTS] {
    static STEP: [[u16; SLOTS]; 2] = [[0; SLOTS], [u16::MAX; SLOTS]];
    // SAFETY: the window starts in the first half, so it ends in the second.
    unsafe {
        &*((&raw const STEP as *const u16).wrapping_add(SLOTS - 1 - slot % SLOTS)
            as *const [u16; SLOTS])
    }
}

impl Node {
    /// The number of entries under a directory's children before `slot`.
    #[inline(always)]
    pub(super) fn count_before(self, slot: usize) -> usize {
        // SAFETY: this is a directory.
        unsafe { (*self.directory()).starts[slot % SLOTS] as usize }
    }

    /// Tells every ancestor that this node has one entry more, or one fewer.
    #[inline(always)]
    pub(super) fn recount<const CHANGE: isize>(self) {
        fn add_one(node: Node) {
            node.recount_by(1);
        }
        fn take_one(node: Node) {
            node.recount_by(-1);
        }
        if self.parent().is_some() {
            if CHANGE > 0 {
                add_one(self)
            } else {
                take_one(self)
            }
        }
    }

    /// Tells every ancestor that this node has `change` more entries.
    #[inline(always)]
    pub(super) fn recount_by(mut self, change: isize) {
        while let Some(parent) = self.directory_above() {
            // SAFETY: that is a directory.
            let (directory, after) = (
                unsafe { &mut *parent.directory() },
                mask_after(self.index()),
            );
            // A new array, so that the compiler knows it apart from the mask, and uses vectors.
            let (mut starts, mut slot) = (directory.starts, 0);
            while slot < SLOTS {
                starts[slot] = (starts[slot] as u32 + (after[slot] & change as u16) as u32) as u16;
                slot += 1;
            }
            directory.starts = starts;
            directory.total = (directory.total as isize + change) as usize;
            self = parent;
        }
        if let Some(root) = self.parent()
            && !self.is_end_page()
        {
            root.pages_mut().add_weight(self.link(), change);
        }
    }

    /// Makes a directory the parent of its children from slot `from` on, and counts them.
    pub(super) fn adopt(self, from: usize) {
        let directory = self.directory();
        let mut total = match from.checked_sub(1) {
            Some(before) => self.count_before(before) + self.child(before).total(),
            None => 0,
        };
        // SAFETY: this is a directory.
        unsafe {
            for slot in from..self.end() {
                (*directory).starts[slot % SLOTS] = total as u16;
                let child = self.child(slot);
                child.set_parent(Some(self));
                child.set_index(slot);
                total += child.total();
            }
            let (starts, unused) = ((*directory).starts, mask_after(self.end().wrapping_sub(1)));
            (*directory).starts = core::array::from_fn(|slot| {
                starts[slot] & !unused[slot] | total as u16 & unused[slot]
            });
            (*directory).total = total;
        }
    }

    /// Whether this page, which is in a tree of pages, is the first or the last there.
    #[inline(always)]
    fn is_end_page(self) -> bool {
        self.parent().is_some_and(|root| {
            root.pages().end(Side::Left) == self.link()
                || root.pages().end(Side::Right) == self.link()
        })
    }

    /// Sets a page's weight, if it is in a tree of pages, after its length or place has changed.
    pub(super) fn reweigh(self) {
        if let Some(root) = self.parent().filter(|parent| parent.is_pages()) {
            let weight = if self.is_end_page() { 0 } else { self.total() };
            root.pages_mut().set_weight(self.link(), weight);
        }
    }

    /// The first or last page of the tree of pages.
    #[inline]
    pub(super) fn end_page(self, side: Side) -> Node {
        self.pages().item(self.pages().end(side)).value
    }

    /// The number of entries in the whole tree before this node's.
    #[inline]
    pub(super) fn rank(mut self) -> usize {
        let mut rank = 0;
        while let Some(parent) = self.directory_above() {
            rank += parent.count_before(self.index());
            self = parent;
        }
        if let Some(root) = self.parent()
            && root.pages().end(Side::Left) != self.link()
        {
            rank += root.end_page(Side::Left).total() + root.pages().weight_before(self.link());
        }
        rank
    }

    /// The run and slot of the entry at `index` under this node, which has more entries than that.
    #[inline]
    pub(super) fn select(mut self, mut index: usize) -> (Node, usize) {
        if self.is_pages() {
            let (pages, first) = (self.pages(), self.end_page(Side::Left));
            self = first;
            if let Some(rest) = index.checked_sub(first.total()) {
                let (page, offset) = pages.select(rest);
                (self, index) = (*page, offset);
            }
        }
        while !self.is_run() {
            // SAFETY: as in `count_before`.
            let starts = unsafe { &(*self.directory()).starts };
            let slot = lanes::count_up_to(starts, index as u16) - 1;
            index -= self.count_before(slot);
            self = self.child(slot);
            // Which of these lines is needed is known only once the first has arrived.
            prefetch::lines::<6>(self.at(0));
        }
        (self, self.start() + index)
    }
}
