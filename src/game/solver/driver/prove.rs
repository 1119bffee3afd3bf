//! Getting an exact reply by whichever means works: a depth-first search, the search for a short
//! forced win, or retrograde analysis.

use super::mate::MateSearch;
use super::{Driver, Halt};
use crate::game::Game;
use crate::game::solver::SolveError::{self, Cycle, OutOfMemory, TooDeep, TooLarge};
use crate::game::solver::retrograde::Analysis;
use crate::game::solver::score::{Fate, Score, outcome};
use crate::game::solver::search::task::{Mode, NO_HORIZON, Question, Root};
use crate::game::solver::search::window::Window;
use crate::game::solver::tuning::MATE_LAST_NODES;

pub(super) enum Proof {
    /// The fail-soft score for the window that was asked about.
    Searched(Score),
    /// The position is in the tablebase now.
    Tabulated(Fate),
}

impl<G: Game> Driver<'_, G> {
    /// An exact reply about an unfinished game.
    pub(super) fn prove(
        &mut self,
        game: &G,
        mode: Mode,
        window: Window,
        root: Root,
    ) -> Result<Proof, Halt> {
        let depth = NO_HORIZON;
        let question = Question {
            mode,
            window,
            depth,
            root,
        };
        // A limited search deepens anyway, and has no time for retrograde analysis.
        if self.limits.is_some() {
            return Ok(Proof::Searched(self.ask(game, question, None)?.score));
        }
        let mut mate = MateSearch::new(question);
        let proof = match self.ask(game, question, Some(&mut mate)) {
            Ok(reply) => Ok(Proof::Searched(reply.score)),
            Err(Halt::Failed(error @ (Cycle | TooDeep))) => {
                self.prove_endless(game, &mut mate, error)
            }
            Err(halt) => Err(halt),
        };
        self.counts += mate.counts;
        proof
    }

    /// Goes on from a depth-first search that has failed with `error`.
    #[cold]
    fn prove_endless(
        &mut self,
        game: &G,
        mate: &mut MateSearch<G>,
        mut error: SolveError,
    ) -> Result<Proof, Halt> {
        if G::CAN_CYCLE && (error == Cycle || game.key().is_some()) {
            let is_mate = mate.start_ahead(game, &self.solver.hashed);
            let analysed = if is_mate {
                Ok(None)
            } else {
                self.analyse(game, Some(mate))
            };
            match analysed {
                Ok(Some(fate)) => return Ok(Proof::Tabulated(fate)),
                Ok(None) => {}
                Err(shortage @ (TooLarge(_) | OutOfMemory)) => error = shortage,
                Err(fault) => return Err(fault.into()),
            }
        }
        mate.run(game, MATE_LAST_NODES, &self.solver.hashed);
        Ok(Proof::Searched(
            mate.take(&mut self.line).ok_or(error)?.score,
        ))
    }

    /// The fate of a position that is in the tablebase.
    #[inline]
    pub(super) fn look_up(&mut self, game: &G) -> Option<Fate> {
        let fate = self.solver.tablebase.get(game, &self.solver.hashed)?;
        self.counts.table_hits += 1;
        Some(fate)
    }

    /// The fate of any position, from the tablebase, to which it adds all that can follow.
    pub(crate) fn tabulate(&mut self, game: &G) -> Result<Fate, SolveError> {
        if let Some(value) = outcome(game)? {
            return Ok(Fate { value, distance: 0 });
        }
        match self.look_up(game) {
            Some(fate) => Ok(fate),
            None => Ok(self
                .analyse(game, None)?
                .expect("only a mate ends it early")),
        }
    }

    /// Runs retrograde analysis from an unfinished game, unless `mate` has its proof first.
    fn analyse(
        &mut self,
        game: &G,
        mut mate: Option<&mut MateSearch<G>>,
    ) -> Result<Option<Fate>, SolveError> {
        let solver = &mut *self.solver;
        loop {
            let was_empty = solver.tablebase.is_empty();
            let mut analysis = Analysis::new(&mut solver.tablebase, &solver.hashed);
            let result = analysis.run(game, |expanded, found| {
                self.counts.nodes += expanded;
                self.progress
                    .advance(self.counts.nodes, &mut solver.on_progress);
                !(mate.as_deref_mut()).is_some_and(|mate| mate.keep_up(game, found, &solver.hashed))
            });
            drop(analysis);
            match result {
                // What earlier calls left must not decide whether this one has an answer.
                Err(TooLarge(_) | OutOfMemory) if !was_empty => solver.tablebase.clear(),
                result => return result,
            }
        }
    }
}
