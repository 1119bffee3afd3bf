//! When a limited search stops.

use core::sync::atomic::{AtomicBool, Ordering};
#[cfg(feature = "std")]
use std::time::{Duration, Instant};

/// How many nodes pass between looks at the clock and the flag.
const WATCH_NODES: u64 = 32;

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
    depth: u8,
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

    /// Looks at most this many moves ahead, counting both players'.
    pub const fn depth(self, depth: u8) -> Self {
        Self { depth, ..self }
    }

    /// Visits at most this many nodes. Several threads may overrun it a little.
    pub const fn nodes(self, nodes: u64) -> Self {
        Self { nodes, ..self }
    }

    /// Stops soon after `flag` is set, from any thread.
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

    /// Whether something outside the search can end it.
    fn is_watched(&self) -> bool {
        #[cfg(feature = "std")]
        if self.time.is_some() || self.deadline.is_some() {
            return true;
        }
        self.cancel.is_some()
    }

    /// The depths of the rounds. If nothing can interrupt them, the early ones serve only to order
    /// the moves of the last, and one in every `stride` will do.
    pub(super) fn depths(self, stride: u8) -> impl Iterator<Item = u8> {
        let every = self.is_watched() || self.nodes != u64::MAX;
        (1..=self.depth).filter(move |depth| every || (self.depth - depth).is_multiple_of(stride))
    }

    /// The count of nodes by which to ask again. It is at most `nodes` if the search must stop.
    pub(super) fn next_check(&self, nodes: u64) -> u64 {
        #[cfg(feature = "std")]
        if self.deadline.is_some_and(|end| Instant::now() >= end) {
            return nodes;
        }
        if self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            nodes
        } else if self.is_watched() {
            self.nodes.min(nodes + WATCH_NODES)
        } else {
            self.nodes
        }
    }
}

impl Default for Limits<'_> {
    fn default() -> Self {
        Self::new()
    }
}
