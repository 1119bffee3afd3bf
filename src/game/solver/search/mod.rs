//! The one search: alpha-beta with a null window, on one thread.
//!
//! An exact search and a limited one are the same code. `LIMITED` adds a horizon, and a finer unit
//! for the guesses there, and `RACE` makes that a [race](distance). All that touches positions
//! and lists of moves is in [`expand`], outside the stack frame that recurses, so that the depth
//! limit holds for any game.

mod distance;
mod expand;
mod memory;
pub(crate) mod ply;
pub(crate) mod question;
pub(crate) mod task;

use core::cell::Cell;
use core::iter;
use core::ops::Range;

use crate::game::Game;
use crate::game::solver::parallel::claims::Team;
use crate::game::solver::search::memory::Memory;
use crate::game::solver::search::ply::{Level, MAX_DEPTH, Node, is_wide};
use crate::game::solver::search::question::{Best, Question, Reply};
use crate::game::solver::search::task::{Job, Report, Stop, Watch};
use crate::game::solver::table::{NO_HINT, Table};
use crate::game::solver::{Counts, SolveError};

/// At most this many nodes pass between looks at the watch, the shared table and the team.
const POLL_NODES: u64 = 256;

/// A position on the line that is being searched, linked to the one before it.
struct Frame<'a, G> {
    parent: Option<&'a Frame<'a, G>>,
    node: &'a Node<G>,
    question: Question,
    ply: usize,
    /// Whether a poll has found the search here, which marks a large subtree.
    polled: Cell<bool>,
}

impl<G> Frame<'_, G> {
    /// This position and those before it, back to the root.
    fn line(&self) -> impl Iterator<Item = &Frame<'_, G>> {
        iter::successors(Some(self), |frame| frame.parent)
    }
}

/// A method that returns `None` unwinds the search, and leaves the reason in `stop`.
pub(crate) struct Search<'a, const LIMITED: bool, const RACE: bool> {
    memory: Memory<'a, LIMITED, RACE>,
    team: Option<&'a Team>,
    watch: Watch<'a>,
    next_poll: u64,
    room: u64,
    nodes: u64,
    /// Where the killer move goes first: near the horizon, and more so if there are many moves.
    killer_depths: Range<u8>,
    hashed: bool,
    stop: Stop,
    /// The [`Best::place`] of the position that was finished last, which in the end is the root.
    last_place: Option<u32>,
}

impl<'a, const LIMITED: bool, const RACE: bool> Search<'a, LIMITED, RACE> {
    pub(crate) fn run<G: Game>(
        job: &Job<'a, G>,
        levels: &mut [Level<G>],
        cache: &'a mut Table,
        team: Option<&'a Team>,
        watch: Watch<'a>,
    ) -> Report {
        let mut search = Self {
            memory: Memory::new(cache, job.table, team.is_some()),
            team,
            watch,
            next_poll: 0,
            room: job.room,
            nodes: 0,
            killer_depths: if LIMITED && is_wide(job.game) {
                1..5
            } else {
                2..3
            },
            hashed: false,
            stop: Stop::Paused,
            last_place: None,
        };
        let root = Node {
            game: job.game.clone(),
            tag: search.tag(job.game),
            place: 0,
            flips: false,
        };
        let reply = search.visit(None, &root, job.question, levels, true);
        let place = search.last_place;
        Report {
            result: reply.map(|reply| Best { reply, place }).ok_or(search.stop),
            counts: Counts {
                nodes: search.nodes,
                table_hits: search.memory.hits,
            },
            stored: search.memory.stored,
            hashed: search.hashed,
        }
    }

    /// Searches one position, unless the reply is known. `costly` is the caller's forecast.
    fn visit<G: Game>(
        &mut self,
        parent: Option<&Frame<'_, G>>,
        node: &Node<G>,
        question: Question,
        levels: &mut [Level<G>],
        costly: bool,
    ) -> Option<Reply> {
        let hint = match self.memory.recall(node.tag, question, costly) {
            // The root must name a move, which an entry cannot do for sure.
            Ok(_) if parent.is_none() => self.memory.hint(node.tag),
            Ok(reply) => return Some(reply),
            Err(hint) => hint,
        };
        let frame = Frame {
            parent,
            node,
            question,
            ply: MAX_DEPTH - levels.len(),
            polled: Cell::new(false),
        };
        // Claimed at once, or two threads that leave a position together would stay in step.
        let in_large_subtree = parent.is_some_and(|parent| parent.polled.get());
        if in_large_subtree && let Some(team) = self.team {
            team.claim(node.tag);
        }
        let best = self.search(&frame, hint, levels);
        if let Some(team) = self.team
            && (in_large_subtree || frame.polled.get())
        {
            team.release(node.tag);
        }
        let Some(best) = best else {
            return match self.stop {
                Stop::Overtaken(ply, reply) if ply == frame.ply => Some(reply),
                _ => None,
            };
        };
        self.last_place = best.place;
        Some(best.reply)
    }

    /// Looks at a position's moves, and records what they come to.
    #[inline(always)]
    fn search<G: Game>(
        &mut self,
        frame: &Frame<'_, G>,
        hint: u8,
        levels: &mut [Level<G>],
    ) -> Option<Best> {
        let work_before = self.nodes + self.memory.saved;
        if self.nodes >= self.next_poll {
            self.poll(frame)?;
        }
        self.nodes += 1;
        let Some((level, deeper)) = levels.split_first_mut() else {
            return self.fail_too_deep(frame);
        };
        let costly = deeper.first().is_some_and(Level::is_costly);
        let mut best = Best::NONE;
        let mut favourite = None;
        // The best move of the round before is tried before the others are even played. So is the
        // one that worked last at this ply, where ranking all the moves would cost more.
        let has_killer = LIMITED && self.killer_depths.contains(&frame.question.depth);
        // An exact search needs the hint only to name a move that does not lead in a circle.
        let takes_hints = LIMITED || (G::CAN_CYCLE && frame.parent.is_none());
        if takes_hints && (hint != NO_HINT || has_killer) {
            favourite = self.expand_favourite(frame, hint, costly, &mut best, level)?;
            self.visit_children(frame, costly, &mut best, level, deeper)?;
        }
        if best.place.is_none() {
            self.expand_others(frame, favourite, costly, &mut best, level)?;
            self.visit_children(frame, costly, &mut best, level, deeper)?;
            if has_killer && best.place.is_some() {
                level.note_killer(&frame.node.game, &best);
            }
        }
        if best.reply.score == Best::NONE.reply.score {
            return self.unwind(Stop::Failed(SolveError::NoMoves));
        }
        let work = self.nodes + self.memory.saved - work_before;
        level.note_work(work);
        self.memory
            .record(frame.node.tag, frame.question, &best, work);
        Some(best)
    }

    /// Takes the children that wait in `level` into `best`, until one reaches the threshold.
    #[inline(always)]
    fn visit_children<G: Game>(
        &mut self,
        frame: &Frame<'_, G>,
        costly: bool,
        best: &mut Best,
        level: &mut Level<G>,
        deeper: &mut [Level<G>],
    ) -> Option<()> {
        let count = level.len();
        // Threads share out the moves. Where a draw will do, the first is likely to be the only one
        // that is needed, so they take it together.
        let shared_out = usize::from(frame.question.threshold <= 0)..count;
        let mut turn = 0;
        while best.place.is_none()
            && let Some(child) = level.pick(turn, count)
        {
            if let Some(team) = self.team
                && costly
                && shared_out.contains(&turn)
                && team.is_claimed(child.tag)
            {
                level.put_off(turn);
            } else {
                let question = frame.question.passed_on(child.flips);
                let reply = self.visit(Some(frame), child, question, deeper, costly)?;
                best.take(reply.passed_back(child.flips), child.place, frame.question);
            }
            turn += 1;
        }
        Some(())
    }

    /// Reports to the watch, and looks in the shared table for the positions on the line, which
    /// have turned out costly. Another thread may also have solved one since.
    #[cold]
    fn poll<G>(&mut self, frame: &Frame<'_, G>) -> Option<()> {
        self.next_poll = (self.watch)(self.nodes).min(self.nodes + POLL_NODES);
        if self.next_poll <= self.nodes {
            return self.unwind(Stop::Paused);
        }
        if self.memory.stored > self.room {
            return self.unwind(Stop::Crowded);
        }
        let mut overtaken = None;
        for frame in frame.line().filter(|frame| frame.parent.is_some()) {
            match (frame.polled.replace(true), self.team) {
                (true, None) => break,
                // Claiming only large subtrees leaves the rest free of traffic between cores.
                (false, Some(team)) => team.claim(frame.node.tag),
                _ => {}
            }
            if let Ok(reply) = self.memory.recall(frame.node.tag, frame.question, true) {
                overtaken = Some(Stop::Overtaken(frame.ply, reply));
            }
        }
        overtaken.map_or(Some(()), |stop| self.unwind(stop))
    }

    #[cold]
    fn unwind<T>(&mut self, stop: Stop) -> Option<T> {
        self.stop = stop;
        None
    }

    #[cold]
    fn fail_too_deep<G: Game, T>(&mut self, frame: &Frame<'_, G>) -> Option<T> {
        let keys = frame.line().map(|frame| frame.node.game.key());
        self.unwind(Stop::Failed(SolveError::for_endless_line(keys)))
    }
}
