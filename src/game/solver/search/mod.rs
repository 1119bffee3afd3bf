//! The one search: fail-soft alpha-beta in negamax form, on one thread.
//!
//! Two constants pick what is compiled in. `LIMITED` adds the horizon, the distance to mate and the
//! tracking of what is proven. `PV` marks a position on the principal variation, whose window may be
//! wider than null.
//!
//! A position's moves are searched [all played at once](batch) or [one at a time](staged). Either
//! way, all that touches positions and lists of moves is outside the stack frames that recurse, so
//! that the depth limit holds for any game. An unoptimized build gives every inlined call room of its
//! own in the frame, so there the helpers of those frames are not inlined.

mod batch;
mod child;
mod frontier;
mod memory;
mod order;
pub(crate) mod ply;
mod poll;
mod quiescence;
pub(crate) mod repetition;
mod staged;
pub(crate) mod task;
pub(crate) mod window;

use alloc::vec::Vec;
use core::cell::Cell;
use core::iter;

use crate::game::Game;
use crate::game::solver::limits::Alarm;
use crate::game::solver::parallel::claims::Claims;
use crate::game::solver::score::Bounds;
use crate::game::solver::table::{NO_HINT, Table, Tag};
use crate::game::solver::tuning::HINTLESS_DEPTH;
use crate::game::solver::{Counts, SolveError};
use memory::Memory;
use order::Experience;
use ply::{Node, Ply, Workspace, is_wide};
use repetition::{Occurrence, Repetitions};
use task::{Mode, Report, Root, Stop, Task, Watch};
use window::{Best, Reply, Window};

/// What the search of one position has to find out.
#[derive(Clone, Copy)]
struct Goal {
    window: Window,
    /// The moves left to the horizon.
    depth: u16,
    /// The moves since the root.
    ply: u32,
}

impl Goal {
    /// The goal of a child, whose parent wants to know about `window`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn passed_on(self, window: Window, flips: bool) -> Self {
        Self {
            window: window.facing(flips),
            depth: self.depth.wrapping_sub(1),
            ply: self.ply + 1,
        }
    }
}

/// A position on the line that is being searched, linked to the one before it.
struct Frame<'a, G> {
    parent: Option<&'a Frame<'a, G>>,
    node: &'a Node<G>,
    goal: Goal,
    /// Whether its children are likely to be worth a look in the shared table.
    costly: bool,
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
struct Search<'a, G: Game, const LIMITED: bool> {
    task: &'a Task<'a, G>,
    mode: Mode,
    memory: Memory<'a, LIMITED>,
    experience: &'a mut Experience<G::Move>,
    /// The noisy moves that wait at each ply beyond the horizon, with their priorities.
    noisy: Vec<(i32, G::Move)>,
    repetitions: Option<Repetitions<'a>>,
    claims: Option<&'a Claims>,
    /// Whether the root has a key. If not, nothing makes a second search of a position cheaper.
    has_keys: bool,
    /// Whether the root has many moves.
    is_wide: bool,
    watch: Watch<'a>,
    alarm: Alarm<'a>,
    nodes: u64,
    proofs: u64,
    next_check: u64,
    next_poll: u64,
    stop: Stop,
}

impl<'a, G: Game, const LIMITED: bool> Search<'a, G, LIMITED> {
    fn run(
        task: &'a Task<'a, G>,
        workspace: &'a mut Workspace<G>,
        cache: &'a mut Table,
        claims: Option<&'a Claims>,
        watch: Watch<'a>,
    ) -> Report {
        let (game, question) = (task.game, task.question);
        let root = Node {
            game: game.clone(),
            tag: Tag::of(game, task.hashed),
            bounds: Bounds::ALL,
            place: 0,
            flips: false,
        };
        let mut search = Self {
            task,
            mode: question.mode,
            memory: Memory::new(task, cache, claims.is_some()),
            experience: &mut workspace.experience,
            noisy: Vec::new(),
            repetitions: (task.earlier)
                .map(|earlier| Repetitions::new(earlier, Occurrence::of(game, task.hashed))),
            claims,
            has_keys: root.tag.is_some(),
            is_wide: LIMITED && is_wide(game),
            watch,
            alarm: Alarm::new(task.limits),
            nodes: 0,
            proofs: 0,
            next_check: 0,
            next_poll: 0,
            stop: Stop::Paused,
        };
        let plies = &mut workspace.plies[..];
        plies[0].line.clear();
        let reply = match question.root {
            Root::Score => {
                search.visit::<false>(None, &root, question.window, question.depth, plies)
            }
            _ => search.visit::<true>(None, &root, question.window, question.depth, plies),
        };
        Report {
            result: reply.ok_or(search.stop),
            line: plies[0].line.clone(),
            counts: Counts {
                nodes: search.nodes,
                table_hits: search.memory.hits,
            },
            stored: search.memory.stored,
            proofs: search.proofs,
        }
    }

    /// Searches a child of `frame` with a null window.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn scout(
        &mut self,
        frame: &Frame<'_, G>,
        child: &Node<G>,
        goal: Goal,
        plies: &mut [Ply<G>],
    ) -> Option<Reply> {
        match plies.first_mut() {
            Some(ply) if LIMITED && goal.depth == 1 && self.suits_batches() => {
                self.search_frontier(frame, child, goal.window, ply)
            }
            _ => self.visit::<false>(Some(frame), child, goal.window, goal.depth, plies),
        }
    }

    /// Searches one position, unless the table has the reply.
    fn visit<const PV: bool>(
        &mut self,
        parent: Option<&Frame<'_, G>>,
        node: &Node<G>,
        window: Window,
        depth: u16,
        plies: &mut [Ply<G>],
    ) -> Option<Reply> {
        let goal = Goal {
            window: window.null_unless(PV),
            depth,
            ply: parent.map_or(0, |parent| parent.goal.ply + 1),
        };
        let costly = parent.is_none_or(|parent| parent.costly);
        let hint = match self.memory.recall(node.tag, goal, costly) {
            // The root must name a move, which an entry cannot do for sure.
            Ok(_) if PV && parent.is_none() => NO_HINT,
            Ok(reply) => return Some(reply),
            Err(hint) => hint,
        };
        let frame = Frame {
            parent,
            node,
            goal,
            costly: plies.get(1).is_some_and(Ply::is_costly),
            polled: Cell::new(false),
        };
        // Claimed at once, or two threads that leave a position together would stay in step.
        let in_large_subtree = parent.is_some_and(|parent| parent.polled.get());
        if in_large_subtree && let Some(claims) = self.claims {
            claims.claim(node.tag);
        }
        let reply = self.search::<PV>(&frame, hint, plies);
        if let Some(claims) = self.claims
            && (in_large_subtree || frame.polled.get())
        {
            claims.release(node.tag);
        }
        match (reply, &self.stop) {
            (None, &Stop::Overtaken(ply, reply)) if ply == goal.ply => Some(reply),
            _ => reply,
        }
    }

    /// Looks at a position's moves, and records what they come to.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn search<const PV: bool>(
        &mut self,
        frame: &Frame<'_, G>,
        hint: u8,
        plies: &mut [Ply<G>],
    ) -> Option<Reply> {
        let work_before = self.nodes + self.memory.saved;
        self.count_node(frame)?;
        let Some((ply, deeper)) = plies.split_first_mut() else {
            return self.fail_too_deep(frame);
        };
        let mut best = Best::new(frame.goal.window.null_unless(PV));
        let in_batch = !PV && self.suits_batches();
        if in_batch {
            self.search_batch(frame, hint, &mut best, ply, deeper)?;
        } else {
            self.search_staged::<PV>(frame, hint, &mut best, ply, deeper)?;
        }
        if best.has_no_move() {
            return self.unwind(Stop::Failed(SolveError::NoMoves));
        }
        let work = self.nodes + self.memory.saved - work_before;
        ply.note_work(work);

        let is_proven = !LIMITED || best.reply.proves(frame.goal.window);
        self.proofs += u64::from(LIMITED && is_proven);
        if let Some(tag) = frame.node.tag {
            let keeps_hint = is_proven || !in_batch || frame.goal.depth > HINTLESS_DEPTH;
            let place = best.place.filter(|_| keeps_hint);
            let hint = place.and_then(|place| place.try_into().ok());
            (self.memory).record(tag, frame.goal, best.reply, hint.unwrap_or(NO_HINT), work);
        }
        Some(best.reply)
    }

    /// Playing all moves first pays where the table and the bounds settle many of them, and where
    /// the stages have little to add to the game's own order.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn suits_batches(&self) -> bool {
        let Experience {
            has_noisy_moves,
            has_priorities,
            ..
        } = *self.experience;
        let gains_by_stages = has_noisy_moves || (self.is_wide && !has_priorities);
        !LIMITED || (self.has_keys && !gains_by_stages && self.repetitions.is_none())
    }

    #[cold]
    fn unwind<T>(&mut self, stop: Stop) -> Option<T> {
        self.stop = stop;
        None
    }
}
