//! Inserting and removing at a gap, and mending the runs and pages that this leaves misshapen.
//!
//! Mending moves entries about, so a gap is carried across it by its rank.

use core::mem;

use super::page::Page;
use super::run::Run;
use super::store::{Gap, Store};
use crate::arena::{Link, is_nil};
use crate::scapegoat::Side;

impl<K, V> Store<K, V> {
    /// Inserts an entry at `gap`, and returns the gap after it.
    #[inline]
    pub(super) fn insert(&mut self, gap: Gap, key: K, value: V) -> Gap {
        let is_last = self.pages.is_last(gap.page, gap.run);
        let tail = self.pages.counted_tail(gap.page, gap.run, 1);
        let tail = tail.unwrap_or(&mut self.front);
        self.streak = if gap == Gap::in_front(0) {
            Some(Side::Left)
        } else {
            (is_last & (gap.offset == tail.len())).then_some(Side::Right)
        };
        let full = tail.len() + 1 == Run::<K, V>::FULL;
        // Shifting ends in a mispredicted branch, so all else comes first, while the search waits.
        tail.insert(gap.offset, key, value);
        let after = gap.at(gap.offset + 1);
        if full { self.split_run(after) } else { after }
    }

    /// Removes the entry before `gap`, and sets `gap` to where the entry was.
    #[inline]
    pub(super) fn remove(&mut self, gap: &mut Gap) -> (K, V) {
        let hole;
        (hole, *gap) = match gap.offset.checked_sub(1) {
            Some(offset) => (gap.at(offset), gap.at(offset)),
            None => self.unseat_head(*gap),
        };
        let tail = self.counted_tail(hole, -1);
        let lean = tail.len() <= Run::<K, V>::LEAN;
        let entry = tail.remove(hole.offset);
        if lean && !self.is_end_tail(hole) || self.is_oversized() {
            *gap = self.mend_after_removal(hole, *gap);
        }
        entry
    }

    #[cold]
    fn mend_after_removal(&mut self, hole: Gap, gap: Gap) -> Gap {
        let rank = self.rank(gap);
        self.merge_run(hole);
        self.shrink();
        self.gap_at(rank)
    }

    /// The tail that `gap` is in, already counted as `change` entries longer.
    #[inline(always)]
    fn counted_tail(&mut self, gap: Gap, change: isize) -> &mut Run<K, V> {
        let tail = self.pages.counted_tail(gap.page, gap.run, change);
        tail.unwrap_or(&mut self.front)
    }

    /// The run at one end, already counted as `change` entries longer, if that needs no mending.
    #[inline(always)]
    fn end_run(&mut self, side: Side, change: isize) -> Option<&mut Run<K, V>> {
        if side == Side::Right && self.pages.len() > 0 {
            return self.pages.last_tail(change);
        }
        let fits = self.front.len().wrapping_add_signed(change) < Run::<K, V>::FULL;
        fits.then_some(&mut self.front)
    }

    /// Adds an entry at one end.
    #[inline(always)]
    pub(super) fn push(&mut self, side: Side, key: K, value: V) {
        match self.end_run(side, 1) {
            Some(run) => run.push(side, key, value),
            None => self.push_and_mend(side, key, value),
        }
    }

    #[cold]
    fn push_and_mend(&mut self, side: Side, key: K, value: V) {
        self.insert(self.end(side), key, value);
    }

    /// Removes the entry at one end.
    #[inline(always)]
    pub(super) fn pop(&mut self, side: Side) -> Option<(K, V)> {
        if self.is_oversized() {
            self.shrink();
        }
        match self.end_run(side, -1) {
            Some(run) => run.pop(side),
            None => self.pop_and_mend(side),
        }
    }

    #[cold]
    fn pop_and_mend(&mut self, side: Side) -> Option<(K, V)> {
        let mut gap = self.end_entry(side)?;
        Some(self.remove(&mut gap))
    }

    /// Whether `gap` is in the front run or the last tail, which may be as short as they like.
    #[inline]
    fn is_end_tail(&self, gap: Gap) -> bool {
        is_nil(gap.page) || self.pages.is_last(gap.page, gap.run)
    }

    /// Moves the head before `gap` into a tail, from where it can be removed.
    ///
    /// Returns the gap before its new place, and the gap that its removal will leave.
    #[cold]
    fn unseat_head(&mut self, gap: Gap) -> (Gap, Gap) {
        let before = self.previous_tail(gap).expect("the gap follows an entry");
        if is_nil(before.page) && self.front.is_empty() {
            self.prefetch_towards(Side::Right, gap);
            self.front = self.pages.remove_run(gap.page, gap.run);
            self.front.prefetch_strings();
            self.mend_page(gap.page);
            return (before, before);
        }
        if self.tail(gap).is_empty() {
            self.prefetch_towards(Side::Left, gap);
            let rank = self.rank(before);
            let mut head = self.pages.remove_run(gap.page, gap.run);
            self.move_in(before, &mut head, 1);
            self.mend_page(gap.page);
            let before = self.gap_at(rank);
            return (before, before);
        }
        let page = self.pages.get_mut(gap.page).expect("a head has a page");
        let (head, next) = (
            page.heads.entry_mut(gap.run),
            page.tails[gap.run].entry_mut(0),
        );
        mem::swap(head.0, next.0);
        mem::swap(head.1, next.1);
        (gap, before)
    }

    /// Moves the first `count` of `entries` to the end of the tail that `gap` is in.
    fn move_in(&mut self, gap: Gap, entries: &mut Run<K, V>, count: usize) {
        let tail = self.counted_tail(gap, count as isize);
        tail.take_from(tail.len(), entries, 0..count);
    }

    /// Takes out the entries from `gap` to the end of its tail.
    pub(super) fn move_out(&mut self, gap: Gap) -> Run<K, V> {
        let count = self.tail(gap).len() - gap.offset;
        let tail = self.counted_tail(gap, -(count as isize));
        tail.split_off(gap.offset, Run::<K, V>::FULL)
    }

    /// Makes `entries` a run of their own, after the tail that `gap` is in.
    pub(super) fn add_run_after(&mut self, gap: Gap, entries: Run<K, V>) {
        let (page, run) = match is_nil(gap.page) {
            true => (self.pages.end(Side::Left), 0),
            false => (gap.page, gap.run + 1),
        };
        let page = self.pages.insert_run(page, run, entries);
        self.mend_page(page);
    }

    /// Splits the full tail whose newest entry is before `gap`, and returns where `gap` went.
    ///
    /// At either end of the map the split is lopsided, so that sorted input leaves full runs.
    #[cold]
    fn split_run(&mut self, gap: Gap) -> Gap {
        // A few entries stay on the short side, or a pop would undo the split at once.
        let (full, few) = (Run::<K, V>::FULL, Run::<K, V>::FEW);
        if gap == self.end(Side::Right) {
            let rest = self.move_out(gap.at(full - few));
            self.add_run_after(gap, rest);
            return self.end(Side::Right);
        }
        if gap == Gap::in_front(1) {
            let mut rest = mem::replace(&mut self.front, Run::with_capacity(full));
            self.front.leave_in_front(full - few);
            self.front.take_from(0, &mut rest, 0..few);
            self.add_run_after(gap, rest);
            return gap;
        }
        let rank = self.rank(gap);
        let mut rest = self.move_out(gap.at(full / 2));
        // With room on both sides, an insert shifts a quarter of a run on average.
        rest.leave_in_front(full / 4);
        self.tail_mut(gap).leave_in_front(full / 4);
        self.add_run_after(gap, rest);
        self.gap_at(rank)
    }

    /// If the tail that `gap` is in is lean, merges it with a neighbour or evens the two out.
    /// Returns whether it was.
    #[cold]
    pub(super) fn merge_run(&mut self, gap: Gap) -> bool {
        if self.is_end_tail(gap) || self.tail(gap).len() >= Run::<K, V>::LEAN {
            return false;
        }
        let runs = self.pages.get(gap.page).map_or(0, Page::runs);
        let left = Gap::new(gap.page, gap.run.min(runs - 2), 0);
        let mut right = self.pages.remove_run(left.page, left.run + 1);
        let left_len = self.tail(left).len();
        let total = left_len + right.len();
        if total < Run::<K, V>::FULL {
            let all = right.len();
            self.move_in(left, &mut right, all);
            self.mend_page(left.page);
            return true;
        }
        match (total / 2).checked_sub(left_len) {
            Some(lacking) => self.move_in(left, &mut right, lacking),
            None => {
                let tail = self.counted_tail(left, (total / 2) as isize - left_len as isize);
                right.take_from(0, tail, total / 2..left_len);
            }
        }
        self.add_run_after(left, right);
        true
    }

    /// Splits the page at `key` if it is full, or merges it with a neighbour if it is lean.
    /// Returns whether it did. Either way, the keys of pages may have changed.
    pub(super) fn mend_page(&mut self, key: Link) -> bool {
        let Some(page) = self.pages.get_mut(key) else {
            return false;
        };
        let runs = page.runs();
        if runs >= Page::<K, V>::FULL {
            self.pages.split(key, runs / 2);
            return true;
        }
        if runs >= Page::<K, V>::LEAN {
            return false;
        }
        page.trim();
        let left = match is_nil(self.pages.after(key)) {
            true => self.pages.before(key),
            false => key,
        };
        if is_nil(left) {
            self.pages.compact();
            return false;
        }
        self.pages.merge_with_next(left);
        self.mend_page(left);
        self.pages.compact();
        true
    }

    /// Whether the map is small, yet holds the memory of a larger one.
    #[inline]
    fn is_oversized(&self) -> bool {
        self.len() <= Run::<K, V>::FULL / 4 * 3 && (self.pages.len() > 0 || self.front.is_roomy())
    }

    /// Gathers a small map into a front run that fits it.
    #[cold]
    pub(super) fn shrink(&mut self) {
        if !self.is_oversized() {
            return;
        }
        let front = Gap::in_front(0);
        while let Some(next) = self.next_tail(front) {
            let mut entries = self.pages.remove_run(next.page, next.run);
            let all = entries.len();
            self.move_in(front, &mut entries, all);
        }
        self.front.trim();
    }
}
