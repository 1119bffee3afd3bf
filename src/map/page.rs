//! A page: a directory of runs. Each node of the map's scapegoat tree holds one.
//!
//! The directory owns the first entry of each run, its *head*, so that a search has the keys side
//! by side without cloning any. The rest of the run is its *tail*. In order, a page's entries are
//! head 0, tail 0, head 1, tail 1, and so on.

use alloc::vec::Vec;

use super::run::Run;
use super::starts::Starts;

/// The most that [`Run::FULL`] can be.
pub(super) const LONGEST_RUN: usize = 64;
/// The most that [`Page::FULL`] can be.
pub(super) const LONGEST_PAGE: usize = 512;

/// The largest power of two of entries that fit in `bytes`, kept within `least..=most`.
const fn fitting<K, V>(bytes: usize, least: usize, most: usize) -> usize {
    let mut count = most;
    while count > least && size_of::<K>() + size_of::<V>() > bytes / count {
        count /= 2;
    }
    count
}

impl<K, V> Run<K, V> {
    /// A tail is split on reaching this length. Large entries cost more to shift, so they get
    /// shorter runs.
    pub(super) const FULL: usize = fitting::<K, V>(16 << 10, 8, LONGEST_RUN);
    /// A tail shorter than this is merged with a neighbour.
    pub(super) const LEAN: usize = Self::FULL / 3;
    /// The slots that sorted input leaves free in each run.
    pub(super) const FEW: usize = if Self::FULL > 32 { 4 } else { 2 };
    /// The smallest buffer that is allocated.
    pub(super) const SMALLEST: usize = fitting::<K, V>(4 << 10, 8, 16);

    /// The size of buffer to allocate for `len` entries.
    pub(super) fn capacity_for(len: usize) -> usize {
        len.next_power_of_two().max(Self::SMALLEST)
    }

    /// Whether two thirds of the buffer are unused, and a smaller one is to be had.
    #[inline]
    pub(super) fn is_roomy(&self) -> bool {
        self.capacity() > Self::SMALLEST.max(3 * self.len())
    }

    /// Gives back the memory of a roomy buffer.
    pub(super) fn trim(&mut self) {
        if self.is_roomy() {
            self.reallocate(Self::capacity_for(self.len()));
        }
    }
}

#[derive(Clone)]
pub(super) struct Page<K, V> {
    pub(super) heads: Run<K, V>,
    pub(super) tails: Vec<Run<K, V>>,
    pub(super) starts: Starts,
    len: usize,
}

impl<K, V> Page<K, V> {
    /// A page is split on reaching this many runs.
    pub(super) const FULL: usize = fitting::<K, V>(64 << 10, 8, LONGEST_PAGE);
    /// A page of fewer runs is merged with a neighbour.
    pub(super) const LEAN: usize = Self::FULL / 4;

    pub(super) const fn new() -> Self {
        // The longest page is a full one that has just taken in a lean one.
        const { assert!((Self::FULL + Self::LEAN) * Run::<K, V>::FULL <= u16::MAX as usize) };
        const { assert!(Self::FULL + Self::LEAN <= Starts::MOST_RUNS) };
        Self {
            heads: Run::new(),
            tails: Vec::new(),
            starts: Starts::new(),
            len: 0,
        }
    }

    /// The number of entries.
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) fn runs(&self) -> usize {
        self.tails.len()
    }

    /// Records that `run` has gained `change` entries.
    #[inline]
    pub(super) fn count(&mut self, run: usize, change: isize) {
        self.len = self.len.wrapping_add_signed(change);
        self.starts.add(run, change);
    }

    /// The last tail, for an edit by which it gains `change` entries, unless that would leave it
    /// full or take more than it has.
    #[inline]
    pub(super) fn last_tail(&mut self, change: isize) -> Option<&mut Run<K, V>> {
        let tail = self.tails.last_mut()?;
        if tail.len().wrapping_add_signed(change) >= Run::<K, V>::FULL {
            return None;
        }
        self.len = self.len.wrapping_add_signed(change);
        Some(tail)
    }

    /// The number of entries before `run`, which may be one past the last.
    fn start(&self, run: usize) -> usize {
        if run < self.runs() {
            self.starts.get(run)
        } else {
            self.len
        }
    }

    /// Makes `entries`, of which there is at least one, the run at `index`.
    pub(super) fn insert_run(&mut self, index: usize, mut entries: Run<K, V>) {
        let (start, count) = (self.start(index) as u16, entries.len() as u16);
        self.starts.edit_from(index, |starts| {
            starts[index..].iter_mut().for_each(|start| *start += count);
            starts.insert(index, start);
        });
        self.len += entries.len();
        self.heads.take_from(index, &mut entries, 0..1);
        self.tails.insert(index, entries);
    }

    /// Takes out the run at `index`, head and tail together.
    pub(super) fn remove_run(&mut self, index: usize) -> Run<K, V> {
        let mut entries = self.tails.remove(index);
        entries.take_from(0, &mut self.heads, index..index + 1);
        let count = entries.len() as u16;
        self.starts.edit_from(index, |starts| {
            starts.remove(index);
            starts[index..].iter_mut().for_each(|start| *start -= count);
        });
        self.len -= entries.len();
        entries
    }

    /// Moves the runs of `source` from `first` on to the end of this page.
    pub(super) fn take_from(&mut self, source: &mut Self, first: usize) {
        let (runs, moving, kept) = (self.runs(), first..source.runs(), source.start(first));
        let moved = moving
            .clone()
            .map(|run| (source.start(run) - kept + self.len) as u16);
        self.starts.edit_from(runs, |starts| starts.extend(moved));
        source
            .starts
            .edit_from(first, |starts| starts.truncate(first));
        self.len += source.len - kept;
        source.len = kept;
        self.heads.take_from(runs, &mut source.heads, moving);
        self.tails.extend(source.tails.drain(first..));
    }

    /// Moves the runs from `first` on into a new page.
    pub(super) fn split_off(&mut self, first: usize) -> Self {
        let mut rest = Self::new();
        rest.take_from(self, first);
        rest
    }

    /// Gives back the memory of a directory that is mostly unused.
    pub(super) fn trim(&mut self) {
        if self.heads.is_roomy() {
            self.heads.trim();
            self.tails.shrink_to(self.heads.capacity());
            self.starts.shrink_to_fit();
        }
    }
}
