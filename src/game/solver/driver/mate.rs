//! The search for a short forced win or loss, which runs beside an exact search.
//!
//! An exact search is depth-first, so in a large game it may never come back from its first move.
//! This one deepens a move at a time, with the horizon as a draw, until a proof answers the same
//! question. It has tables of its own, since its guesses are not the game's.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::sync::atomic::AtomicBool;

use crate::game::Game;
use crate::game::solver::score::{POINT, from_points, points};
use crate::game::solver::search::ply::Workspace;
use crate::game::solver::search::task::{Mode, Question, Root, Stop, Task};
use crate::game::solver::search::window::{Reply, Window};
use crate::game::solver::table::Table;
use crate::game::solver::tuning::{
    MATE_DEPTH, MATE_FIRST_NODES, MATE_SHARE, MATE_START_NODES, OPEN_SIZE,
};
use crate::game::solver::{Counts, Limits};

pub(super) struct MateSearch<G: Game> {
    asked: Question,
    /// The window of the next round.
    window: Window,
    /// The depth of the next round.
    depth: u16,
    /// The other search's count of nodes at which this one runs next.
    due: u64,
    /// Made at the first run, which most questions never come to.
    tools: Option<Box<Tools<G>>>,
    proof: Option<(Reply, Vec<u32>)>,
    pub(super) counts: Counts,
}

struct Tools<G: Game> {
    workspace: Workspace<G>,
    cache: Table,
    table: Table,
}

impl<G: Game> Tools<G> {
    fn new() -> Option<Box<Self>> {
        Some(Box::new(Self {
            workspace: Workspace::new(MATE_DEPTH.into()),
            cache: Table::new(OPEN_SIZE).ok()?,
            table: Table::new(OPEN_SIZE).ok()?,
        }))
    }
}

impl<G: Game> MateSearch<G> {
    pub(super) fn new(asked: Question) -> Self {
        let window = asked.window;
        // Of several best moves it would name the one with the shortest proof, not the first. So
        // where only the move is wanted, it is the last resort.
        let waits = asked.root == Root::FirstBest && window.alpha + 1 == window.beta;
        Self {
            asked,
            // A draw lies inside, so the horizon never cuts off a forced win or loss.
            window: Window {
                alpha: window.alpha.min(-POINT),
                beta: window.beta.max(POINT),
            },
            depth: 1,
            due: if waits { u64::MAX } else { MATE_START_NODES },
            tools: None,
            proof: None,
            counts: Counts::default(),
        }
    }

    /// Takes its share of the `nodes` that another search has spent, and says whether it has a proof.
    #[inline]
    pub(super) fn keep_up(&mut self, game: &G, nodes: u64, hashed: &AtomicBool) -> bool {
        if nodes >= self.due {
            self.due = 4 * nodes;
            self.run(game, nodes / MATE_SHARE, hashed);
        }
        self.proof.is_some()
    }

    /// Takes a few nodes before another search starts, and says whether it has a proof.
    pub(super) fn start_ahead(&mut self, game: &G, hashed: &AtomicBool) -> bool {
        if self.due < u64::MAX {
            self.run(game, MATE_FIRST_NODES, hashed);
        }
        self.proof.is_some()
    }

    /// Goes on for up to `budget` nodes.
    #[cold]
    pub(super) fn run(&mut self, game: &G, budget: u64, hashed: &AtomicBool) {
        self.tools = self.tools.take().or_else(Tools::new);
        let Some(tools) = self.tools.as_deref_mut() else {
            return;
        };
        if budget >= MATE_START_NODES / 8 {
            tools.cache.open();
            tools.table.open();
        }
        let end = self.counts.nodes + budget;
        while self.proof.is_none() && self.depth <= MATE_DEPTH {
            let task = Task {
                game,
                question: Question {
                    mode: Mode::Mate,
                    window: self.window,
                    depth: self.depth,
                    root: Root::FirstBest,
                },
                table: &tools.table,
                room: u64::MAX,
                hashed,
                limits: Limits::new(),
                earlier: None,
            };
            let left = end - self.counts.nodes;
            let report = task.run(&mut tools.workspace, &mut tools.cache, None, &mut |_| left);
            self.counts += report.counts;
            let in_terms_asked = |mut reply: Reply| {
                if self.asked.mode == Mode::Value {
                    reply.score = from_points(points(reply.score));
                }
                reply
            };
            match report.result.map(in_terms_asked) {
                Ok(reply) if reply.proves(self.asked.window) => {
                    self.proof = Some((reply, report.line))
                }
                Ok(reply) => {
                    // What is left to show is that no other move does better, or no reply worse.
                    let Window { alpha, beta } = &mut self.window;
                    if reply.is_floor && reply.score > 0 {
                        *alpha = (reply.score - 1).clamp(*alpha, *beta - 1);
                    } else if reply.is_ceiling && reply.score < 0 {
                        *beta = (reply.score + 1).clamp(*alpha + 1, *beta);
                    }
                    self.depth += 1;
                }
                // A fault in the rules is for the exact search to report, if it matters there.
                Err(Stop::Failed(_)) => self.depth = u16::MAX,
                Err(_) => return,
            }
        }
    }

    /// The reply, if it is proven. Its principal variation goes into `line`.
    pub(super) fn take(&mut self, line: &mut Vec<u32>) -> Option<Reply> {
        let (reply, proven_line) = self.proof.take()?;
        *line = proven_line;
        Some(reply)
    }
}
