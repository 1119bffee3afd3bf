//! One call to the solver: it puts questions to the search until it has what was asked.

mod bracket;
pub(crate) mod deepening;
mod exact;
mod mate;
mod prove;

use alloc::vec::Vec;
use core::sync::atomic::Ordering::Relaxed;

use crate::game::Game;
use crate::game::solver::score::Bounds;
use crate::game::solver::search::repetition::Occurrence;
use crate::game::solver::search::task::{Question, Root, Stop, Task};
use crate::game::solver::search::window::Reply;
use crate::game::solver::table::Table;
use crate::game::solver::tuning::{PROGRESS_NODES, SOLO_NODES, TINY_NODES};
use crate::game::solver::{Answer, Certainty, Counts, Limits, Progress, SolveError, Solver};
use mate::MateSearch;

/// Why a question has no reply.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Halt {
    /// A limit was reached.
    Limit,
    Failed(SolveError),
}

impl From<SolveError> for Halt {
    fn from(error: SolveError) -> Self {
        Self::Failed(error)
    }
}

/// The state of one call.
pub(crate) struct Driver<'a, G: Game> {
    solver: &'a mut Solver<G>,
    /// `None` for an exact method, which may use every means, however long they take.
    limits: Option<Limits<'a>>,
    /// The positions played so far, sorted, if a repetition is a draw.
    earlier: Option<Vec<Occurrence>>,
    counts: Counts,
    /// How many entries this call has put into the table.
    stored: u64,
    /// How many nodes of searches with a horizon needed no guess.
    proofs: u64,
    /// The last question's principal variation, as far as it got, as places among the candidates.
    line: Vec<u32>,
    progress: Progress,
}

impl<'a, G: Game> Driver<'a, G> {
    pub(crate) fn new(solver: &'a mut Solver<G>, game: &G, limits: Option<Limits<'a>>) -> Self {
        let limits = limits.map(Limits::started);
        match &solver.rules {
            Some(rules) if rules.same_rules(game) => solver.tables().for_each(Table::age),
            Some(_) => solver.clear(),
            None => {}
        }
        solver.rules.get_or_insert_with(|| game.clone());
        Self {
            solver,
            limits,
            earlier: None,
            counts: Counts::default(),
            stored: 0,
            proofs: 0,
            line: Vec::new(),
            progress: Progress {
                nodes: 0,
                bounds: -i32::MAX..=i32::MAX,
            },
        }
    }

    /// Makes it a draw to come back to one of the `earlier` positions, or to one on the line.
    pub(crate) fn draw_repetitions<'g>(&mut self, earlier: impl Iterator<Item = &'g G>)
    where
        G: 'g,
    {
        let hashed = &self.solver.hashed;
        let mut earlier: Vec<_> = earlier
            .filter_map(|game| Occurrence::of(game, hashed))
            .collect();
        earlier.sort_unstable();
        self.earlier = Some(earlier);
        self.solver.caches.iter_mut().for_each(Table::forget_proofs);
    }

    pub(crate) fn answer<T>(self, result: T, exact: bool) -> Answer<T> {
        let certainty = match (exact, self.solver.hashed.load(Relaxed)) {
            (false, _) => Certainty::Estimated,
            (true, true) => Certainty::Hashed,
            (true, false) => Certainty::Proven,
        };
        Answer {
            result,
            certainty,
            counts: self.counts,
        }
    }

    /// Searches the moves of an unfinished game. `mate` gets a share of the nodes, and ends the
    /// search if it has the reply first.
    ///
    /// The search is paused to grow the table or to call in threads. It then starts again from
    /// the root, and the table leads it back to where it was.
    fn ask(
        &mut self,
        game: &G,
        mut question: Question,
        mut mate: Option<&mut MateSearch<G>>,
    ) -> Result<Reply, Halt> {
        let solver = &mut *self.solver;
        let (limits, start) = (self.limits.unwrap_or_default(), self.counts.nodes);
        // Without keys, threads cannot work together, and a pause would lose all the work.
        let has_keys = game.key().is_some();
        let mut team = solver.team.filter(|_| has_keys);
        self.line.clear();
        loop {
            let before = self.counts.nodes;
            if self.limits.is_some() && limits.are_reached(before) {
                return Err(Halt::Limit);
            }
            let mut pause_at = limits.nodes;
            if team.is_some() && before < start + SOLO_NODES {
                pause_at = pause_at.min(start + SOLO_NODES);
            }
            if solver.nodes >= TINY_NODES {
                solver.table.open();
                solver.caches[0].open();
            } else if has_keys {
                pause_at = pause_at.min(before + TINY_NODES - solver.nodes);
            }
            let mut watch = |nodes: u64| {
                let nodes = before + nodes;
                self.progress.advance(nodes, &mut solver.on_progress);
                let is_mate = (mate.as_deref_mut())
                    .is_some_and(|mate| mate.keep_up(game, nodes - start, &solver.hashed));
                if is_mate { 0 } else { pause_at - before }
            };
            let task = Task {
                game,
                question,
                table: &solver.table,
                room: solver.table.room().saturating_sub(self.stored) / solver.caches.len() as u64,
                hashed: &solver.hashed,
                limits,
                earlier: self.earlier.as_deref(),
            };
            let threads = team.filter(|_| before >= start + SOLO_NODES);
            let report = match threads {
                Some(run) => run(&task, &mut solver.workspace, &mut solver.caches, &mut watch),
                None => task.run(
                    &mut solver.workspace,
                    &mut solver.caches[0],
                    None,
                    &mut watch,
                ),
            };
            solver.nodes += report.counts.nodes;
            self.counts += report.counts;
            self.stored += report.stored;
            self.proofs += report.proofs;
            if report.result.is_ok() || !report.line.is_empty() {
                self.line = report.line;
            }
            match report.result {
                Ok(reply) => return Ok(reply),
                // Threads search moves that one alone would never come to, so it has the last word.
                Err(Stop::Failed(_)) if threads.is_some() => team = None,
                Err(Stop::Failed(error)) => return Err(error.into()),
                Err(Stop::Crowded) => solver.table.double(),
                Err(Stop::Paused | Stop::Overtaken(..)) => {}
            }
            if let Some(reply) = mate
                .as_deref_mut()
                .and_then(|mate| mate.take(&mut self.line))
            {
                return Ok(reply);
            }
            if let (Root::Favourite(_), Some(&best)) = (question.root, self.line.first()) {
                question.root = Root::Favourite(best);
            }
        }
    }

    /// The move at `place` in the order in which the search numbers them.
    fn move_at(&self, game: &G, place: u32) -> Option<G::Move> {
        match self.earlier {
            Some(_) => game.moves().nth(place as usize),
            None => game.candidates().nth(place as usize),
        }
    }

    /// Notes, for reports of progress, the range that the value is known to lie in.
    fn show(&mut self, bounds: Bounds) {
        self.progress.bounds = bounds.low..=bounds.high;
    }
}

impl Progress {
    /// Moves on to `nodes` and tells `listener`, if it is time to.
    fn advance(&mut self, nodes: u64, listener: &mut Option<impl FnMut(Self)>) {
        if let Some(listener) = listener
            && nodes >= self.nodes + PROGRESS_NODES
        {
            self.nodes = nodes;
            listener(self.clone());
        }
    }
}
