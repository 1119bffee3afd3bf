//! Cutting a sequence of entries in two, and joining two into one, by moving whole pages.
//!
//! The pages of the smaller part move, and only the runs at the seam are opened.

use core::ops::Range;
use core::{iter, mem};

use super::run::Run;
use super::store::{Gap, Store};
use crate::arena::is_nil;
use crate::scapegoat::Side;

impl<K, V> Store<K, V> {
    /// Takes out the entries after `gap`.
    pub(super) fn split_off(&mut self, gap: Gap) -> Self {
        let rank = self.rank(gap);
        let mut right = Self::new();
        // Moving pages has a fixed cost, which a few entries are spared.
        if rank.min(self.len() - rank) <= Run::<K, V>::FULL / 2 {
            if rank < self.len() / 2 {
                mem::swap(self, &mut right);
                *self = right.take_few(Side::Left, rank);
            } else {
                right = self.take_few(Side::Right, self.len() - rank);
            }
            return right;
        }
        right.front = self.move_out(gap);
        let runs = self.pages.get(gap.page).map_or(0, |page| page.runs());
        if !is_nil(gap.page) && gap.run + 1 < runs {
            self.pages.split(gap.page, gap.run + 1);
        }
        right.pages = self.pages.split_off(rank - self.front.len());

        self.mend_page(self.pages.end(Side::Right));
        right.mend_page(right.pages.end(Side::Left));
        for half in [&mut *self, &mut right] {
            half.pages.compact();
            half.shrink();
        }
        right
    }

    /// Takes `count` entries, fewer than a run holds, off one end.
    fn take_few(&mut self, side: Side, count: usize) -> Self {
        let mut few = Self::new();
        for (key, value) in iter::from_fn(|| self.pop(side)).take(count) {
            few.front.push(side.opposite(), key, value);
        }
        self.shrink();
        few
    }

    /// Moves the entries of `right` in after this store's, and leaves it empty.
    pub(super) fn join(&mut self, right: &mut Self) {
        if right.len() == 0 {
            return;
        }
        let mut right = mem::replace(right, Self::new());
        if self.len() == 0 {
            *self = right;
            return;
        }
        let seam = self.len();
        let front = mem::replace(&mut right.front, Run::new());
        let second_seam = seam + front.len();
        if !front.is_empty() {
            self.add_run_after(self.end(Side::Right), front);
        }
        self.pages.append(&mut right.pages);

        // Pages first: a run is merged within its page, so the page must have another.
        let beside_seams = [seam, seam + 1, second_seam + 1].map(|rank| rank.min(self.len()));
        for rank in beside_seams {
            while self.mend_page(self.gap_at(rank).page) {}
        }
        for rank in beside_seams {
            while self.merge_run(self.gap_at(rank)) {}
        }
        self.shrink();
    }

    /// Takes out the entries between two gaps.
    pub(super) fn cut_out(&mut self, gaps: Range<Gap>) -> Self {
        let (start, count) = (self.rank(gaps.start), self.distance(gaps.start, gaps.end));
        // Splitting has a fixed cost, and one for each page that moves.
        let moving = start.min(self.len() - start);
        if count > 64 + moving / 1024 {
            let mut middle = self.split_off(gaps.start);
            self.join(&mut middle.split_off(middle.gap_at(count)));
            return middle;
        }
        let (mut middle, mut gap) = (Self::new(), gaps.start);
        for _ in 0..count {
            gap = self.next(gap).expect("the entries were counted");
            let (key, value) = self.remove(&mut gap);
            middle.push(Side::Right, key, value);
        }
        middle
    }
}
