//! What a search does now and then: look at its limits, at the other threads, and for a cycle.

use alloc::vec::Vec;

use super::task::{Mode, Stop};
use super::{Frame, Search};
use crate::game::Game;
use crate::game::solver::SolveError;
use crate::game::solver::tuning::{CYCLE_PLIES, POLL_NODES};

impl<G: Game, const LIMITED: bool> Search<'_, G, LIMITED> {
    /// Counts a node at or beyond `frame`, unless the search must stop.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn count_node(&mut self, frame: &Frame<'_, G>) -> Option<()> {
        if self.nodes >= self.next_check {
            self.check(frame)?;
        }
        self.nodes += 1;
        Some(())
    }

    #[inline(never)]
    fn check(&mut self, frame: &Frame<'_, G>) -> Option<()> {
        if self.nodes >= self.next_poll {
            self.poll(frame)?;
        }
        let Some(next) = self.alarm.next_check(self.nodes) else {
            return self.unwind(Stop::Paused);
        };
        self.next_check = next.min(self.next_poll);
        Some(())
    }

    /// Reports to the watch, and looks in the shared table for the positions on the line, which
    /// have turned out costly. Another thread may also have solved one since.
    #[cold]
    fn poll(&mut self, frame: &Frame<'_, G>) -> Option<()> {
        self.next_poll = (self.watch)(self.nodes).min(self.nodes + POLL_NODES);
        if self.next_poll <= self.nodes {
            return self.unwind(Stop::Paused);
        }
        if self.memory.stored > self.task.room {
            return self.unwind(Stop::Crowded);
        }
        if G::CAN_CYCLE
            && frame.goal.ply >= CYCLE_PLIES
            && matches!(self.mode, Mode::Value | Mode::Distance)
            && let tag @ Some(_) = frame.node.tag
            && frame.line().skip(1).any(|before| before.node.tag == tag)
        {
            return self.unwind(Stop::Failed(SolveError::Cycle));
        }
        let mut overtaken = None;
        for frame in frame.line().filter(|frame| frame.parent.is_some()) {
            match (frame.polled.replace(true), self.claims) {
                (true, None) => break,
                // Claiming only large subtrees leaves the rest free of traffic between cores.
                (false, Some(claims)) => claims.claim(frame.node.tag),
                _ => {}
            }
            if let Ok(reply) = self.memory.recall(frame.node.tag, frame.goal, true) {
                overtaken = Some(Stop::Overtaken(frame.goal.ply, reply));
            }
        }
        overtaken.map_or(Some(()), |stop| self.unwind(stop))
    }

    /// Unwinds from a line that has used up the plies.
    #[cold]
    pub(super) fn fail_too_deep<T>(&mut self, frame: &Frame<'_, G>) -> Option<T> {
        let mut tags: Vec<_> = frame.line().filter_map(|frame| frame.node.tag).collect();
        tags.sort_unstable();
        let repeats = tags.windows(2).any(|pair| pair[0] == pair[1]);
        let error = if repeats {
            SolveError::Cycle
        } else {
            SolveError::TooDeep
        };
        self.unwind(Stop::Failed(error))
    }
}
