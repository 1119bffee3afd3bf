//! [`Span`]: the entries between two gaps, taken from either end. Every iterator is one of these.

use core::ptr::NonNull;

use super::node::Node;
use super::spot::Spot;
use crate::scapegoat::Side;

/// Slots `low..high` of one run.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub(super) run: Node,
    pub(super) low: usize,
    pub(super) high: usize,
}

impl Stretch {
    #[inline(always)]
    fn new(run: Node, low: usize, high: usize) -> Self {
        Self { run, low, high }
    }
}

/// Two stretches, and every run between theirs. If they share a run, one of them is empty.
#[derive(Clone, Copy)]
pub(super) struct Span {
    front: Stretch,
    back: Stretch,
    /// That of each of those runs. Kept here, it lets a loop work out once where their values lie.
    capacity: usize,
}

impl Span {
    pub(super) const EMPTY: Self = {
        let none = Stretch {
            run: Node::NONE,
            low: 0,
            high: 0,
        };
        Self {
            front: none,
            back: none,
            capacity: 0,
        }
    };

    /// If `end` lies before `start`, as an inconsistent order can have it, the span runs outwards
    /// from the two. It still yields no entry twice.
    #[inline]
    pub(super) fn new(start: Spot, end: Spot) -> Self {
        let (high, low) = match start.run == end.run {
            true => (end.slot.max(start.slot), end.slot),
            false => (start.run.end(), end.run.start()),
        };
        Self {
            front: Stretch::new(start.run, start.slot, high),
            back: Stretch::new(end.run, low, end.slot),
            capacity: start.run.capacity(),
        }
    }

    /// Every entry under `root`.
    #[inline]
    pub(super) fn all(root: Node) -> Self {
        let [first, last] = if root.is_run() {
            [root; 2]
        } else {
            outermost_runs(root)
        };
        Self::new(first.edge(Side::Left), last.edge(Side::Right))
    }

    /// The number of entries left. It takes two ranks, unless they are all in one run.
    #[inline]
    pub(super) fn len(&self) -> usize {
        let Self { front, back, .. } = *self;
        let ends = front.high - front.low + (back.high - back.low);
        if front.run == back.run {
            ends
        } else {
            ends + entries_between(front.run, back.run)
        }
    }

    /// The stretch at `side`, which is not empty unless the span is.
    #[inline(always)]
    pub(super) fn stretch(&mut self, side: Side) -> Option<&mut Stretch> {
        let (near, far) = match side {
            Side::Left => (&mut self.front, &mut self.back),
            Side::Right => (&mut self.back, &mut self.front),
        };
        if near.low == near.high {
            let mut run = far.run;
            if near.run != run {
                run = step(near.run, side.opposite())?;
            }
            if run != far.run {
                *near = Stretch::new(run, run.start(), run.end());
            } else if far.low == far.high {
                return None;
            } else {
                *near = *far;
                far.low = far.high;
            }
        }
        Some(near)
    }

    /// Takes the entry at `side`.
    #[inline(always)]
    pub(super) fn pop(&mut self, side: Side) -> Option<Spot> {
        let stretch = self.stretch(side)?;
        let slot = match side {
            Side::Left => {
                stretch.low += 1;
                stretch.low - 1
            }
            Side::Right => {
                stretch.high -= 1;
                stretch.high
            }
        };
        Some(Spot {
            run: stretch.run,
            slot,
        })
    }

    /// Takes the entry at `side`, and returns where its key and value are.
    #[inline(always)]
    pub(super) fn pop_entry<K, V>(&mut self, side: Side) -> Option<(NonNull<K>, NonNull<V>)> {
        let entry = self.pop(side)?;
        Some(entry.addresses(self.capacity))
    }

    /// Passes over `count` entries at `side`, or all if there are fewer. O(log n).
    pub(super) fn skip(&mut self, side: Side, count: usize) {
        let Some(near) = self.stretch(side) else {
            return;
        };
        if count <= near.high - near.low {
            match side {
                Side::Left => near.low += count,
                Side::Right => near.high -= count,
            }
            return;
        }
        let Self { front, back, .. } = *self;
        let (start, end) = (
            Spot {
                run: front.run,
                slot: front.low,
            },
            Spot {
                run: back.run,
                slot: back.high,
            },
        );
        let indices = start.rank()..end.rank();
        if front.run == back.run || count >= indices.len() {
            *self = Self::EMPTY;
            return;
        }
        let entry = |index| {
            let (run, slot) = front.run.root().select(index);
            Spot { run, slot }
        };
        *self = match side {
            Side::Left => Self::new(entry(indices.start + count), end),
            Side::Right => Self::new(
                start,
                entry(indices.end - count - 1).gap_beside(Side::Right),
            ),
        };
    }
}

fn outermost_runs(root: Node) -> [Node; 2] {
    [
        root.outermost_run(Side::Left),
        root.outermost_run(Side::Right),
    ]
}

fn entries_between(first: Node, last: Node) -> usize {
    last.rank().saturating_sub(first.rank() + first.len())
}

/// The next run on `side`. It starts to load one further on, since runs are scattered in memory.
fn step(run: Node, side: Side) -> Option<Node> {
    /// How many runs ahead.
    const LEAD: usize = 3;

    let parent = run.parent()?;
    let ahead = match side {
        Side::Left => run.index().wrapping_sub(LEAD),
        Side::Right => run.index() + LEAD,
    };
    if ahead < parent.end() {
        super::prefetch::lines::<9>(parent.child(ahead).at(0));
    }
    run.next_run(side)
}
