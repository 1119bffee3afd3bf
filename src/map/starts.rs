//! Where each run of a page starts: running totals that a few vector instructions update.

use alloc::vec::Vec;

/// The number of runs in a group, and the most groups.
const GROUP: usize = 32;

type Totals = [u16; GROUP];

/// For each run of a page, the number of the page's entries before it.
///
/// That is the start of the run's group plus the run's start within the group. So a change to one
/// run touches two arrays of fixed length, with no loop whose end would be mispredicted.
///
/// Nothing starts after the last run, so its length is not counted, and a push costs nothing here.
/// The unused places after it have its start.
#[derive(Clone)]
pub(super) struct Starts {
    groups: Totals,
    /// Padded to whole groups.
    within: Vec<u16>,
    runs: usize,
}

/// Adds `change` to the totals after `index`.
#[inline(always)]
fn add_after(totals: &mut Totals, index: usize, change: isize) {
    const STEP: [u16; 2 * GROUP] = {
        let mut step = [0; _];
        let mut index = GROUP;
        while index < step.len() {
            step[index] = u16::MAX;
            index += 1;
        }
        step
    };
    let masks = &STEP[GROUP - 1 - index % GROUP..][..GROUP];
    for (total, mask) in totals.iter_mut().zip(masks) {
        *total = total.wrapping_add(mask & change as u16);
    }
}

/// The place of the last total that is at most `index`. The first total is zero.
#[inline]
fn last_at_most(totals: &Totals, index: u16) -> usize {
    let mut at = 0;
    for step in [16, 8, 4, 2, 1] {
        at = core::hint::select_unpredictable(totals[at + step] <= index, at + step, at);
    }
    at
}

impl Starts {
    pub(super) const MOST_RUNS: usize = GROUP * GROUP;

    pub(super) const fn new() -> Self {
        Self {
            groups: [0; GROUP],
            within: Vec::new(),
            runs: 0,
        }
    }

    #[inline]
    pub(super) fn get(&self, run: usize) -> usize {
        let group = run / GROUP;
        usize::from(self.groups[group % GROUP] + self.within[run])
    }

    /// The run that holds the entry at `index`, and the entry's index in that run.
    #[inline]
    pub(super) fn find(&self, index: usize) -> (usize, usize) {
        let (index, last) = (index as u16, self.runs - 1);
        let group = match last / GROUP {
            0 => 0,
            last_group => last_at_most(&self.groups, index).min(last_group),
        };
        let (within, index) = (
            &self.within.as_chunks().0[group],
            index - self.groups[group],
        );
        let run = last_at_most(within, index);
        (
            (group * GROUP + run).min(last),
            usize::from(index - within[run]),
        )
    }

    /// Records that `run` has gained `change` entries.
    pub(super) fn add(&mut self, run: usize, change: isize) {
        if run + 1 < self.runs {
            add_after(&mut self.groups, run / GROUP, change);
            add_after(&mut self.within.as_chunks_mut().0[run / GROUP], run, change);
        }
    }

    /// Lends the starts as a plain list, of which `edit` may read and change those from `first` on.
    #[inline]
    pub(super) fn edit_from(&mut self, first: usize, edit: impl FnOnce(&mut Vec<u16>)) {
        // The run before may become the last, whose start is needed for the padding.
        let first = first.saturating_sub(1) / GROUP;
        self.flatten(first);
        edit(&mut self.within);
        self.regroup(first);
    }

    /// Each group from `first` on: its start, and the starts within it.
    fn groups_from(&mut self, first: usize) -> impl Iterator<Item = (&mut u16, &mut Totals)> {
        let within = &mut self.within.as_chunks_mut().0[first..];
        self.groups[first..].iter_mut().zip(within)
    }

    fn flatten(&mut self, first: usize) {
        for (&mut group, within) in self.groups_from(first) {
            within.iter_mut().for_each(|start| *start += group);
        }
        self.within.truncate(self.runs);
    }

    fn regroup(&mut self, first: usize) {
        self.runs = self.within.len();
        let last = self.within.last().copied().unwrap_or(0);
        self.within.resize(self.runs.next_multiple_of(GROUP), last);
        self.groups[first..].fill(last);
        for (group, within) in self.groups_from(first) {
            let first = within[0];
            within.iter_mut().for_each(|start| *start -= first);
            *group = first;
        }
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.within.shrink_to_fit();
    }
}
