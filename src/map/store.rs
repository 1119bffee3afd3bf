//! The map's entries as a sequence, and positions in it. Nothing here compares keys.
//!
//! The sequence is one *front* run, which has no head, followed by the pages. A small map is its
//! front run alone, and edits at the low end of a large one touch no counts.
//!
//! # Invariants
//!
//! - The front run and every tail are shorter than [`Run::FULL`].
//! - No tail is shorter than [`Run::LEAN`], except the map's last.
//! - Every page has fewer than [`Page::FULL`] runs, and at least [`Page::LEAN`] unless it is the
//!   only one. No page is empty.
//!
//! [`Page::FULL`]: super::page::Page::FULL
//! [`Page::LEAN`]: super::page::Page::LEAN

use core::mem;
use core::panic::{RefUnwindSafe, UnwindSafe};

use super::drain::Drain;
use super::pages::Pages;
use super::run::Run;
use crate::arena::{Link, is_nil, nil};
use crate::scapegoat::Side;

/// A place between two entries, or at an end. It holds until the next edit.
///
/// Heads stand between tails, so each gap is in exactly one tail, or in the front run. An entry
/// is known by the gap after it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Gap {
    /// Nil for the front run.
    pub(super) page: Link,
    pub(super) run: usize,
    /// The number of the tail's entries before the gap.
    pub(super) offset: usize,
}

impl Gap {
    #[inline]
    pub(super) fn new(page: Link, run: usize, offset: usize) -> Self {
        Self { page, run, offset }
    }

    #[inline]
    pub(super) fn in_front(offset: usize) -> Self {
        Self::new(nil(), 0, offset)
    }

    /// Another gap of the same tail.
    #[inline]
    pub(super) fn at(self, offset: usize) -> Self {
        Self { offset, ..self }
    }
}

#[derive(Clone)]
pub(super) struct Store<K, V> {
    pub(super) front: Run<K, V>,
    pub(super) pages: Pages<K, V>,
    /// The end at which the latest insert was, if it was at one. The next is tried there first.
    pub(super) streak: Option<Side>,
}

impl<K, V> Store<K, V> {
    pub(super) const fn new() -> Self {
        Self {
            front: Run::new(),
            pages: Pages::new(),
            streak: None,
        }
    }

    #[inline]
    pub(super) const fn len(&self) -> usize {
        self.front.len() + self.pages.len()
    }

    /// The gap before all entries, or after them all.
    #[inline]
    pub(super) fn end(&self, side: Side) -> Gap {
        match side {
            Side::Left => Gap::in_front(0),
            Side::Right => self.end_of_page(self.pages.end(Side::Right)),
        }
    }

    #[inline]
    fn end_of_page(&self, key: Link) -> Gap {
        match self.pages.get(key) {
            Some(page) => Gap::new(key, page.runs() - 1, page.tails[page.runs() - 1].len()),
            None => Gap::in_front(self.front.len()),
        }
    }

    /// The tail, or the front run, that `gap` is in.
    #[inline]
    pub(super) fn tail(&self, gap: Gap) -> &Run<K, V> {
        match self.pages.get(gap.page) {
            Some(page) => &page.tails[gap.run],
            None => &self.front,
        }
    }

    #[inline]
    pub(super) fn tail_mut(&mut self, gap: Gap) -> &mut Run<K, V> {
        match self.pages.get_mut(gap.page) {
            Some(page) => &mut page.tails[gap.run],
            None => &mut self.front,
        }
    }

    /// Starts loading the tail after next towards `side`, for a walk that is heading there.
    #[inline]
    pub(super) fn prefetch_towards(&self, side: Side, gap: Gap) {
        let run = match side {
            Side::Left => gap.run.wrapping_sub(2),
            Side::Right => gap.run + 2,
        };
        if let Some(tail) = self
            .pages
            .get(gap.page)
            .and_then(|page| page.tails.get(run))
        {
            tail.prefetch_entries();
        }
    }

    /// The first gap of the next tail.
    #[inline]
    pub(super) fn next_tail(&self, gap: Gap) -> Option<Gap> {
        let runs = self.pages.get(gap.page).map_or(0, |page| page.runs());
        if gap.run + 1 < runs {
            return Some(Gap::new(gap.page, gap.run + 1, 0));
        }
        let page = self.pages.after(gap.page);
        (!is_nil(page)).then_some(Gap::new(page, 0, 0))
    }

    /// The last gap of the previous tail.
    #[inline]
    pub(super) fn previous_tail(&self, gap: Gap) -> Option<Gap> {
        let page = self.pages.get(gap.page)?;
        Some(match gap.run.checked_sub(1) {
            Some(run) => Gap::new(gap.page, run, page.tails[run].len()),
            None => self.end_of_page(self.pages.before(gap.page)),
        })
    }

    /// The gap one entry further on.
    #[inline]
    pub(super) fn next(&self, gap: Gap) -> Option<Gap> {
        if gap.offset < self.tail(gap).len() {
            Some(gap.at(gap.offset + 1))
        } else {
            self.next_tail(gap)
        }
    }

    /// The gap one entry further back.
    #[inline]
    pub(super) fn previous(&self, gap: Gap) -> Option<Gap> {
        match gap.offset.checked_sub(1) {
            Some(offset) => Some(gap.at(offset)),
            None => self.previous_tail(gap),
        }
    }

    /// The buffer that holds the entry before `gap`, and the entry's index there.
    #[inline]
    pub(super) fn holder(&self, gap: Gap) -> Option<(&Run<K, V>, usize)> {
        Some(match gap.offset.checked_sub(1) {
            Some(index) => (self.tail(gap), index),
            None => (&self.pages.get(gap.page)?.heads, gap.run),
        })
    }

    #[inline]
    pub(super) fn entry_before(&self, gap: Gap) -> Option<(&K, &V)> {
        self.holder(gap).map(|(run, index)| run.entry(index))
    }

    #[inline]
    pub(super) fn entry_before_mut(&mut self, gap: Gap) -> Option<(&mut K, &mut V)> {
        Some(match gap.offset.checked_sub(1) {
            Some(index) => self.tail_mut(gap).entry_mut(index),
            None => self.pages.get_mut(gap.page)?.heads.entry_mut(gap.run),
        })
    }

    #[inline]
    pub(super) fn entry_after(&self, gap: Gap) -> Option<(&K, &V)> {
        self.entry_before(self.next(gap)?)
    }

    /// The first entry or the last.
    #[inline]
    pub(super) fn outermost(&self, side: Side) -> Option<(&K, &V)> {
        let tail = match (side, self.pages.last()) {
            (Side::Right, Some(page)) => page.tails.last()?,
            _ => &self.front,
        };
        match (side, tail.len()) {
            (_, 0) => self.outermost_head(side),
            (Side::Left, _) => Some(tail.entry(0)),
            (Side::Right, len) => Some(tail.entry(len - 1)),
        }
    }

    #[cold]
    fn outermost_head(&self, side: Side) -> Option<(&K, &V)> {
        self.entry_before(self.end_entry(side)?)
    }

    /// The entry before `gap`, where there is known to be one.
    #[inline]
    pub(super) fn entry(&self, gap: Gap) -> (&K, &V) {
        self.entry_before(gap).expect("the gap follows an entry")
    }

    #[inline]
    pub(super) fn entry_mut(&mut self, gap: Gap) -> (&mut K, &mut V) {
        self.entry_before_mut(gap)
            .expect("the gap follows an entry")
    }

    /// The number of entries before `gap`.
    #[inline]
    pub(super) fn rank(&self, gap: Gap) -> usize {
        let before_page = match is_nil(gap.page) {
            true => 0,
            false => self.front.len() + self.pages.rank(gap.page),
        };
        before_page + self.rank_in_page(gap)
    }

    #[inline]
    fn rank_in_page(&self, gap: Gap) -> usize {
        let page = self.pages.get(gap.page);
        page.map_or(0, |page| page.starts.get(gap.run) + 1) + gap.offset
    }

    /// The number of entries between two gaps, or zero if they are the wrong way round.
    #[inline]
    pub(super) fn distance(&self, from: Gap, to: Gap) -> usize {
        if from.page == to.page {
            self.rank_in_page(to)
                .saturating_sub(self.rank_in_page(from))
        } else {
            self.rank(to).saturating_sub(self.rank(from))
        }
    }

    /// The gap with `rank` entries before it. There must be that many.
    #[inline]
    pub(super) fn gap_at(&self, rank: usize) -> Gap {
        let Some(index) = rank.checked_sub(self.front.len() + 1) else {
            return Gap::in_front(rank);
        };
        let (key, page, index) = self.pages.select(index);
        let (run, offset) = page.starts.find(index);
        Gap::new(key, run, offset)
    }

    /// The entry at `index`, which must exist.
    #[inline]
    pub(super) fn select(&self, index: usize) -> (&K, &V) {
        let Some(index) = index.checked_sub(self.front.len()) else {
            return self.front.entry(index);
        };
        let (_, page, index) = self.pages.select(index);
        match page.starts.find(index) {
            (run, 0) => page.heads.entry(run),
            (run, offset) => page.tails[run].entry(offset - 1),
        }
    }

    /// The gap after the first entry or the last.
    #[inline]
    pub(super) fn end_entry(&self, side: Side) -> Option<Gap> {
        match side {
            Side::Left => self.next(self.end(side)),
            Side::Right => (self.len() > 0).then(|| self.end(side)),
        }
    }
}

// `BTreeMap` has these bounds rather than the automatic ones.
impl<K: RefUnwindSafe, V: RefUnwindSafe> UnwindSafe for Store<K, V> {}

impl<K, V> Drop for Store<K, V> {
    /// Drops the entries in order, as `BTreeMap` does.
    fn drop(&mut self) {
        if mem::needs_drop::<(K, V)>() {
            drop(Drain::new(self));
        }
    }
}
