//! Taking a whole store apart, a run at a time, with no counts to keep and nothing to mend.

use alloc::collections::VecDeque;
use alloc::vec;
use core::panic::{RefUnwindSafe, UnwindSafe};
use core::{iter, mem};

use super::pages::Pages;
use super::run::Run;
use super::store::Store;
use crate::scapegoat::Side;

/// What is left of a page.
struct Runs<K, V> {
    heads: Run<K, V>,
    tails: vec::IntoIter<Run<K, V>>,
}

impl<K, V> Runs<K, V> {
    /// The run at one end, head and tail together.
    fn take(&mut self, side: Side) -> Option<Run<K, V>> {
        let (key, value) = self.heads.pop(side)?;
        let (mut run, after_next) = match side {
            Side::Left => (self.tails.next()?, self.tails.as_slice().get(1)),
            Side::Right => (
                self.tails.next_back()?,
                self.tails.as_slice().iter().nth_back(1),
            ),
        };
        after_next.inspect(|tail| tail.prefetch_entries());
        run.push(Side::Left, key, value);
        run.prefetch_strings();
        Some(run)
    }

    fn entries(&self) -> impl Iterator<Item = (&K, &V)> {
        let runs = self.heads.entries().zip(self.tails.as_slice());
        runs.flat_map(|(head, tail)| iter::once(head).chain(tail.entries()))
    }
}

/// Owned entries, in order: a run in hand at each end, and pages between them.
pub(super) struct Drain<K, V> {
    ends: [Run<K, V>; 2],
    pages: VecDeque<Runs<K, V>>,
    /// The number of entries in `pages`.
    between: usize,
}

impl<K, V> Drain<K, V> {
    /// Takes every entry out of `store`.
    pub(super) fn new(store: &mut Store<K, V>) -> Self {
        let pages = mem::replace(&mut store.pages, Pages::new());
        Self {
            ends: [mem::replace(&mut store.front, Run::new()), Run::new()],
            between: pages.len(),
            pages: VecDeque::from_iter(pages.into_iter().map(|page| Runs {
                heads: page.heads,
                tails: page.tails.into_iter(),
            })),
        }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.ends[0].len() + self.between + self.ends[1].len()
    }

    /// The entries that are left, without using them up.
    pub(super) fn peek(&self) -> impl Iterator<Item = (&K, &V)> {
        let between = self.pages.iter().flat_map(Runs::entries);
        self.ends[0]
            .entries()
            .chain(between)
            .chain(self.ends[1].entries())
    }

    /// The run at one end, which is empty only if no entries are left.
    #[inline(always)]
    pub(super) fn end(&mut self, side: Side) -> &mut Run<K, V> {
        if self.ends[side as usize].is_empty() {
            self.open_next_run(side);
        }
        &mut self.ends[side as usize]
    }

    #[cold]
    fn open_next_run(&mut self, side: Side) {
        loop {
            let page = match side {
                Side::Left => self.pages.front_mut(),
                Side::Right => self.pages.back_mut(),
            };
            let Some(page) = page else {
                return self.ends.swap(0, 1);
            };
            if let Some(run) = page.take(side) {
                self.between -= run.len();
                self.ends[side as usize] = run;
                return;
            }
            match side {
                Side::Left => self.pages.pop_front(),
                Side::Right => self.pages.pop_back(),
            };
        }
    }

    #[inline]
    pub(super) fn take(&mut self, side: Side) -> Option<(K, V)> {
        self.end(side).pop(side)
    }

    /// Drops `count` entries from one end, or all if there are fewer.
    pub(super) fn skip(&mut self, side: Side, count: usize) {
        for _ in 0..count.min(self.len()) {
            self.take(side);
        }
    }

    /// Folds run by run, which lets the compiler keep each in registers.
    #[inline]
    pub(super) fn fold<B>(
        mut self,
        side: Side,
        mut state: B,
        mut f: impl FnMut(B, (K, V)) -> B,
    ) -> B {
        while self.len() > 0 {
            let mut run = mem::replace(self.end(side), Run::new());
            while let Some(entry) = run.pop(side) {
                state = f(state, entry);
            }
        }
        state
    }
}

impl<K, V> Default for Drain<K, V> {
    fn default() -> Self {
        Self {
            ends: [Run::new(), Run::new()],
            pages: VecDeque::new(),
            between: 0,
        }
    }
}

// `BTreeMap`'s owning iterators have these bounds rather than the automatic ones.
impl<K: RefUnwindSafe, V: RefUnwindSafe> UnwindSafe for Drain<K, V> {}

impl<K, V> Drop for Drain<K, V> {
    /// Drops the entries in order, as `BTreeMap` does. If one panics, the fields drop the rest.
    fn drop(&mut self) {
        if mem::needs_drop::<(K, V)>() {
            while self.take(Side::Left).is_some() {}
        }
    }
}
