//! When a limited search stops.

use core::sync::atomic::{AtomicBool, Ordering};
#[cfg(feature = "std")]
use std::time::{Duration, Instant};

#[cfg(feature = "std")]
use super::tuning::{CLOCK_NODES, CLOCK_PERIOD};

/// When [`Solver::search`](super::Solver::search) stops: at whichever limit comes first.
///
/// With none set, it stops once the value is proven or it has looked 255 moves ahead.
///
/// ```
/// use regrow::game::solver::Limits;
///
/// let limits = Limits::new().depth(12).nodes(1_000_000);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Limits<'a> {
    pub(super) depth: u8,
    pub(super) nodes: u64,
    cancel: Option<&'a AtomicBool>,
    #[cfg(feature = "std")]
    time: Option<Duration>,
    #[cfg(feature = "std")]
    deadline: Option<Instant>,
}

impl<'a> Limits<'a> {
    /// No limits yet.
    pub const fn new() -> Self {
        Self {
            depth: u8::MAX,
            nodes: u64::MAX,
            cancel: None,
            #[cfg(feature = "std")]
            time: None,
            #[cfg(feature = "std")]
            deadline: None,
        }
    }

    /// Looks at most this many moves ahead, counting both players', and then only at noisy moves.
    ///
    /// Without a limit of time or nodes beside it, the value is exactly that of minimax to this
    /// depth. 255 is the same as no limit.
    pub const fn depth(self, depth: u8) -> Self {
        Self { depth, ..self }
    }

    /// Visits at most this many nodes. Several threads may overrun it a little.
    pub const fn nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Stops when `flag` is set, from any thread. At most one position's moves are looked at after
    /// that, on each of the solver's threads.
    pub const fn cancel(self, flag: &'a AtomicBool) -> Self {
        let cancel = Some(flag);
        Self { cancel, ..self }
    }

    /// Thinks for this long, from the start of each search.
    #[cfg(feature = "std")]
    pub const fn time(self, time: Duration) -> Self {
        let time = Some(time);
        Self { time, ..self }
    }

    /// Stops at this moment.
    #[cfg(feature = "std")]
    pub const fn deadline(self, deadline: Instant) -> Self {
        let deadline = Some(deadline);
        Self { deadline, ..self }
    }

    /// These limits for a search that starts now.
    pub(super) fn started(self) -> Self {
        #[cfg(feature = "std")]
        if let Some(end) = self.time.and_then(|time| Instant::now().checked_add(time)) {
            return self.deadline(self.deadline.map_or(end, |deadline| deadline.min(end)));
        }
        self
    }

    /// Whether a time or a number of nodes is set.
    pub(super) fn has_budget(&self) -> bool {
        #[cfg(feature = "std")]
        if self.time.is_some() || self.deadline.is_some() {
            return true;
        }
        self.nodes != u64::MAX
    }

    /// Whether a round can be cut short.
    pub(super) fn can_interrupt(&self) -> bool {
        self.has_budget() || self.cancel.is_some()
    }

    /// Whether a search that has visited `nodes` must stop.
    pub(super) fn are_reached(&self, nodes: u64) -> bool {
        nodes >= self.nodes || Alarm::new(*self).next_check(0).is_none()
    }

    /// These limits, with only half of the time and nodes that are left after `nodes`.
    pub(super) fn halved(mut self, nodes: u64) -> Self {
        #[cfg(feature = "std")]
        if let Some(end) = &mut self.deadline {
            *end -= end.saturating_duration_since(Instant::now()) / 2;
        }
        self.nodes -= self.nodes.saturating_sub(nodes) / 2;
        self
    }
}

/// One thread's watch on the flag and the clock.
pub(super) struct Alarm<'a> {
    limits: Limits<'a>,
    /// When the clock was last read.
    #[cfg(feature = "std")]
    last_read: Option<Instant>,
    /// The nodes between two readings, and the count at which the next is due.
    #[cfg(feature = "std")]
    pace: (u64, u64),
}

impl<'a> Alarm<'a> {
    pub(super) fn new(limits: Limits<'a>) -> Self {
        Self {
            limits,
            #[cfg(feature = "std")]
            last_read: None,
            #[cfg(feature = "std")]
            pace: (1, 0),
        }
    }

    /// The count of nodes at which to ask again, or `None` if the search must stop now.
    #[inline]
    pub(super) fn next_check(&mut self, nodes: u64) -> Option<u64> {
        let next = match self.limits.cancel {
            Some(flag) if flag.load(Ordering::Relaxed) => return None,
            Some(_) => nodes + 1,
            None => u64::MAX,
        };
        #[cfg(feature = "std")]
        if let Some(end) = self.limits.deadline {
            return Some(self.next_reading(nodes, end)?.min(next));
        }
        Some(next)
    }

    /// Reading the clock costs as much as a cheap node, so quick nodes go several to a reading.
    #[cfg(feature = "std")]
    fn next_reading(&mut self, nodes: u64, end: Instant) -> Option<u64> {
        let (stride, due) = self.pace;
        if nodes < due {
            return Some(due);
        }
        let now = Instant::now();
        let stride = match self.last_read.replace(now).map(|last| now - last) {
            Some(lap) if lap < CLOCK_PERIOD / 2 => (2 * stride).min(CLOCK_NODES),
            Some(lap) if lap < CLOCK_PERIOD * 2 => stride,
            _ => 1,
        };
        self.pace = (stride, nodes + stride);
        (now < end).then_some(nodes + stride)
    }
}

impl Default for Limits<'_> {
    fn default() -> Self {
        Self::new()
    }
}
