//! The counts in directories and pages, which turn an index into a position and back.
//!
//! The first and last pages have no weight in the tree of pages. No rank needs the last one's, and
//! the first one's length is added apart. So an edit at either end never climbs that tree.

use super::node::{Node, SLOTS, Starts};
use crate::scapegoat::Side;

/// For each slot, a mask of the slots after it.
static AFTER: [Starts; SLOTS] = {
    let mut masks = [[0; SLOTS]; SLOTS];
    let mut starts = [Starts { each: [0; SLOTS] }; SLOTS];
    let mut slot = SLOTS - 1;
    while slot > 0 {
        masks[slot - 1] = masks[slot];
        masks[slot - 1][slot] = u16::MAX;
        slot -= 1;
        starts[slot] = Starts { each: masks[slot] };
    }
    starts
};

impl Node {
    /// The number of entries under a directory's children before `slot`.
    #[inline(always)]
    pub(super) fn count_before(self, slot: usize) -> usize {
        // SAFETY: this is a directory, and both views of its counts are plain integers.
        unsafe { (*self.directory()).starts.each[slot % SLOTS] as usize }
    }

    /// Tells every ancestor that this node has `change` more entries.
    #[inline(always)]
    pub(super) fn recount(mut self, change: isize) {
        let fours = change.unsigned_abs() as u64 * 0x0001_0001_0001_0001;
        while let Some(parent) = self.directory_above() {
            // SAFETY: as in `count_before`. No count leaves 16 bits, so none carries into the next.
            unsafe {
                let directory = &mut *parent.directory();
                let (starts, after) = (
                    &mut directory.starts.fours,
                    &AFTER[self.index() % SLOTS].fours,
                );
                let mut word = 0;
                while word < SLOTS / 4 {
                    let step = after[word] & fours;
                    starts[word] = if change < 0 {
                        starts[word] - step
                    } else {
                        starts[word] + step
                    };
                    word += 1;
                }
                directory.total = (directory.total as isize + change) as usize;
            }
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
        let mut total = if from == 0 {
            0
        } else {
            self.count_before(from - 1) + self.child(from - 1).total()
        };
        for slot in from..SLOTS {
            // SAFETY: this is a directory.
            unsafe { (*directory).starts.each[slot] = total as u16 };
            if slot < self.end() {
                let child = self.child(slot);
                child.set_parent(Some(self));
                child.set_index(slot);
                total += child.total();
            }
        }
        // SAFETY: as above.
        unsafe { (*directory).total = total };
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
                let (page, before) = pages.descend(|_, before| before <= rest);
                (self, index) = (page.unwrap_or(first), rest - before);
            }
        }
        while !self.is_run() {
            // SAFETY: as in `count_before`.
            let starts = unsafe { &(*self.directory()).starts.each };
            let reached: u16 = starts
                .iter()
                .map(|&start| u16::from(start <= index as u16))
                .sum();
            let slot = usize::from(reached) - 1;
            index -= self.count_before(slot);
            self = self.child(slot);
        }
        (self, self.start() + index)
    }
}
