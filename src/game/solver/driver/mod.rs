//! One call to the solver: it puts yes-or-no questions to the search until it has what was asked.

mod bracket;
pub(crate) mod deepening;

use alloc::vec::Vec;

use crate::game::Game;
use crate::game::solver::driver::bracket::{Approach, Window};
use crate::game::solver::search::question::{Best, Question, range};
use crate::game::solver::search::task::{Job, Mode, Stop};
use crate::game::solver::table::Table;
use crate::game::solver::{
    Answer, Certainty, Counts, Limits, MAX_DEPTH, Progress, SolveError, Solver,
};

/// A question that takes fewer nodes is answered before another thread would have started.
const SOLO_NODES: u64 = 2048;
/// A game that takes fewer nodes is solved before the tables would have been [opened](Table::open).
const TINY_NODES: u64 = SOLO_NODES;
/// How many nodes pass between reports of progress.
const PROGRESS_NODES: u64 = 1 << 16;

pub(crate) struct Call<'a, G: Game> {
    solver: &'a mut Solver<G>,
    /// `None` for an exact search.
    limits: Option<Limits<'a>>,
    counts: Counts,
    /// How many entries this call has put into the table.
    stored: u64,
    progress: Progress,
}

impl<'a, G: Game> Call<'a, G> {
    pub(crate) fn new(solver: &'a mut Solver<G>, game: &G, limits: Option<Limits<'a>>) -> Self {
        match &solver.rules {
            Some(rules) if rules.same_rules(game) => solver.tables().for_each(Table::age),
            Some(_) => solver.clear(),
            None => {}
        }
        solver.rules.get_or_insert_with(|| game.clone());
        Self {
            solver,
            limits: limits.map(Limits::started),
            counts: Counts::default(),
            stored: 0,
            progress: Progress {
                nodes: 0,
                bounds: -i32::MAX..=i32::MAX,
            },
        }
    }

    pub(crate) fn answer<T>(self, result: T, exact: bool) -> Answer<T> {
        let certainty = match (exact, self.solver.hashed) {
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

    /// Searches the moves of an unfinished game. `None` means that a limit was reached.
    ///
    /// The search is paused to grow the table or to call in threads. It then starts again from
    /// the root, and the table leads it back to where it was.
    pub(crate) fn ask(
        &mut self,
        game: &G,
        mode: Mode,
        question: Question,
    ) -> Result<Option<Best>, SolveError> {
        let solver = &mut *self.solver;
        // Threads work together only through the table.
        let team = solver.team.filter(|_| game.key().is_some());
        let solo_until = team.map_or(u64::MAX, |_| self.counts.nodes + SOLO_NODES);
        loop {
            let before = self.counts.nodes;
            if self
                .limits
                .is_some_and(|limits| limits.next_check(before) <= before)
            {
                return Ok(None);
            }
            let team = team.filter(|_| before >= solo_until);
            let mut pause_at = team.map_or(solo_until, |_| u64::MAX);
            if solver.nodes < TINY_NODES {
                pause_at = before + TINY_NODES - solver.nodes;
            } else {
                solver.table.open();
                solver.caches[0].open();
            }
            let mut watch = |nodes: u64| {
                let nodes = before + nodes;
                if let Some(report) = &mut solver.on_progress
                    && nodes >= self.progress.nodes + PROGRESS_NODES
                {
                    self.progress.nodes = nodes;
                    report(self.progress.clone());
                }
                let next = self
                    .limits
                    .map_or(u64::MAX, |limits| limits.next_check(nodes));
                next.min(pause_at) - before
            };
            let job = Job {
                game,
                question,
                mode,
                table: &solver.table,
                room: solver.table.room().saturating_sub(self.stored) / solver.caches.len() as u64,
            };
            // Should the game's code panic, the entries that it left may rest on hashes.
            let hashed = core::mem::replace(&mut solver.hashed, true);
            let report = match team {
                Some(run) => run(&job, &mut solver.levels, &mut solver.caches, &mut watch),
                None => job.run(&mut solver.levels, &mut solver.caches[0], None, &mut watch),
            };
            solver.hashed = hashed || report.hashed;
            solver.nodes += report.counts.nodes;
            self.counts += report.counts;
            self.stored += report.stored;
            match report.result {
                Ok(best) => return Ok(Some(best)),
                Err(Stop::Failed(error)) => return Err(error),
                Err(Stop::Crowded) => solver.table.double(),
                Err(Stop::Paused | Stop::Overtaken(..)) => {}
            }
        }
    }

    fn ask_exactly(&mut self, game: &G, threshold: i64) -> Result<Best, SolveError> {
        let depth = 0;
        let best = self.ask(game, Mode::Exact, Question { threshold, depth })?;
        Ok(best.expect("an exact search has no limit"))
    }

    /// Notes, for reports of progress, the range that the value is known to lie in.
    fn show(&mut self, window: Window, unit: i64) {
        self.progress.bounds = (window.low / unit) as i32..=(window.high / unit) as i32;
    }

    /// The value of `game`, or the nearer of `floor` and `ceiling` if it lies beyond them.
    pub(crate) fn value_within(
        &mut self,
        game: &G,
        floor: i32,
        ceiling: i32,
    ) -> Result<i32, SolveError> {
        let Window { low, high } = Window::of(game, 1)?;
        let [low, high] = [low, high].map(|end| end.clamp(floor.into(), ceiling.into()));
        let mut window = Window { low, high };
        let mut approach = Approach::for_exact(window);
        while window.is_open() {
            self.show(window, 1);
            let threshold = approach.next(window);
            window.narrow(threshold, self.ask_exactly(game, threshold)?.reply.score);
        }
        Ok(window.low as i32)
    }

    pub(crate) fn value(&mut self, game: &G) -> Result<i32, SolveError> {
        self.value_within(game, -i32::MAX, i32::MAX)
    }

    /// A move that achieves `value`, which is `game`'s, unless the game is over.
    pub(crate) fn best_move(
        &mut self,
        game: &G,
        value: i32,
    ) -> Result<Option<G::Move>, SolveError> {
        if game.outcome().is_some() {
            return Ok(None);
        }
        let best = self.ask_exactly(game, value.into())?;
        best.candidate(game)
            .map(Some)
            .ok_or(SolveError::Inconsistent)
    }

    /// Each legal move with its score, which is raised to `floor` and lowered to `ceiling`.
    pub(crate) fn move_scores(
        &mut self,
        game: &G,
        floor: i32,
        ceiling: i32,
    ) -> Result<Vec<(G::Move, i32)>, SolveError> {
        if game.outcome().is_some() {
            return range(game, 1).map(|_| Vec::new());
        }
        let scored = game.moves().map(|legal| {
            let next = game.after(legal);
            let score = if next.turn() == game.turn() {
                self.value_within(&next, floor, ceiling)?
            } else {
                -self.value_within(&next, -ceiling, -floor)?
            };
            Ok((legal, score))
        });
        let scores = scored.collect::<Result<Vec<_>, _>>()?;
        if scores.is_empty() {
            return Err(SolveError::NoMoves);
        }
        Ok(scores)
    }

    pub(crate) fn best_moves(&mut self, game: &G) -> Result<Vec<G::Move>, SolveError> {
        let value = self.value(game)?;
        let scores = self.move_scores(game, (value - 1).max(-i32::MAX), value)?;
        let best = scores.into_iter().filter(|&(_, score)| score == value);
        let best: Vec<_> = best.map(|(legal, _)| legal).collect();
        if best.is_empty() && game.outcome().is_none() {
            return Err(SolveError::Inconsistent);
        }
        Ok(best)
    }

    pub(crate) fn best_line(&mut self, game: &G) -> Result<Vec<G::Move>, SolveError> {
        let mut value = self.value(game)?;
        let (mut game, mut line, mut keys) = (game.clone(), Vec::new(), Vec::new());
        while let Some(best) = self.best_move(&game, value)? {
            if line.len() == MAX_DEPTH {
                return Err(SolveError::for_endless_line(keys.into_iter()));
            }
            keys.push(game.key());
            line.push(best);
            let mover = game.turn();
            game.play(best);
            value *= mover.sign() * game.turn().sign();
        }
        Ok(line)
    }
}
