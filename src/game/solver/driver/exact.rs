//! The exact methods. Each finds the value first, then the distance to the end, and then a move.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use super::bracket::Bracket;
use super::prove::Proof;
use super::{Driver, Halt};
use crate::game::Game;
use crate::game::solver::SolveError::{Inconsistent, NoMoves, TooDeep};
use crate::game::solver::score::{
    self, Bounds, Fate, ending_at, facing, first_bonus, from_points, needs_distances,
};
use crate::game::solver::search::task::{Mode, Root};
use crate::game::solver::search::window::Window;
use crate::game::solver::{MAX_DEPTH, Solution};

impl<G: Game> Driver<'_, G> {
    /// The value of `game`, or the nearer end of `range` if it lies beyond that.
    pub(crate) fn value_within(&mut self, game: &G, range: Bounds) -> Result<i32, Halt> {
        let clamp = |value: i32| value.clamp(range.low, range.high);
        let Bounds { low, high } = Bounds::of(game)?;
        let mut bracket = Bracket::new(Bounds {
            low: clamp(low),
            high: clamp(high),
        });
        if bracket.is_open()
            && let Some(fate) = self.look_up(game)
        {
            return Ok(clamp(fate.value));
        }
        while bracket.is_open() {
            self.show(bracket.bounds);
            // Null windows pay only if each search builds on those before.
            let (window, root) = match game.key().and_then(|_| bracket.next_threshold()) {
                Some(threshold) => (Window::at_least(from_points(threshold)), Root::Score),
                None => (bracket.whole(), Root::FirstBest),
            };
            match self.prove(game, Mode::Value, window, root)? {
                Proof::Searched(score) => bracket.narrow(window, score::points(score)),
                Proof::Tabulated(fate) => return Ok(clamp(fate.value)),
            }
        }
        Ok(bracket.bounds.low)
    }

    /// Solves a game whose value is known to lie in `range`.
    pub(crate) fn solve_within(
        &mut self,
        game: &G,
        range: Bounds,
    ) -> Result<Solution<G::Move>, Halt> {
        let (fate, best_move) = match score::outcome(game)? {
            Some(value) => (Fate { value, distance: 0 }, None),
            None if game.key().is_none() => self.solve_in_one_search(game)?,
            None => {
                let value = self.value_within(game, range)?;
                let fate = self.fate(game, value)?;
                (fate, Some(self.best_move(game, fate)?))
            }
        };
        Ok(Solution {
            value: fate.value,
            best_move,
            distance: (fate.value != 0).then_some(fate.distance),
        })
    }

    fn solve_in_one_search(&mut self, game: &G) -> Result<(Fate, Option<G::Move>), Halt> {
        let span = Bounds::of(game)?.span(first_bonus(game));
        let mode = if needs_distances(game) {
            Mode::Distance
        } else {
            Mode::Value
        };
        let (alpha, beta) = (span.low - 1, span.high);
        match self.prove(game, mode, Window { alpha, beta }, Root::FirstBest)? {
            Proof::Tabulated(fate) => Ok((fate, Some(self.tabulated_move(game, fate)?))),
            Proof::Searched(score) => {
                let score = span.clamp(score);
                let value = score::points(score);
                let distance = score::distance(score).or_else(|| hooked_distance(game, value));
                let fate = Fate {
                    value,
                    distance: distance.ok_or(Inconsistent)?,
                };
                Ok((fate, Some(self.named_move(game)?)))
            }
        }
    }

    /// Adds the distance to the `value` of an unfinished game.
    ///
    /// It asks whether the winner can end the game within ever more moves. Where the game's bounds
    /// say that no larger margin is to be had, no such search looks beyond that many.
    fn fate(&mut self, game: &G, value: i32) -> Result<Fate, Halt> {
        if let Some(distance) = hooked_distance(game, value) {
            return Ok(Fate { value, distance });
        }
        if let Some(fate) = self.look_up(game) {
            return Ok(fate);
        }
        let (margin, is_loss) = (from_points(value.abs()), value < 0);
        let (mut least, mut most) = (1, u32::MAX);
        while least < most {
            if least as usize > MAX_DEPTH {
                return self.tabulate_if_possible(game);
            }
            let moves = (least + least / 4)
                .min(least.midpoint(most))
                .min(MAX_DEPTH as u32);
            let window = Window::at_least(ending_at(margin, moves)).facing(is_loss);
            let score = match self.prove(game, Mode::Distance, window, Root::Score)? {
                Proof::Searched(score) => facing(score, is_loss),
                Proof::Tabulated(fate) => return Ok(fate),
            };
            match score::distance(score).filter(|_| score::points(score) == value.abs()) {
                Some(distance) if distance <= moves => most = distance,
                Some(distance) => least = distance,
                None => return Err(Inconsistent.into()),
            }
        }
        Ok(Fate {
            value,
            distance: most,
        })
    }

    /// For a line that is too long to search.
    fn tabulate_if_possible(&mut self, game: &G) -> Result<Fate, Halt> {
        if G::CAN_CYCLE && self.limits.is_none() && game.key().is_some() {
            Ok(self.tabulate(game)?)
        } else {
            Err(TooDeep.into())
        }
    }

    /// The first move by priority that leads to the `fate` of an unfinished game.
    fn best_move(&mut self, game: &G, fate: Fate) -> Result<G::Move, Halt> {
        if let Some(fate) = self.look_up(game) {
            return self.tabulated_move(game, fate);
        }
        let points = from_points(fate.value);
        let (mode, threshold) = if fate.value != 0 && needs_distances(game) {
            (Mode::Distance, ending_at(points, fate.distance))
        } else {
            (Mode::Value, points)
        };
        match self.prove(game, mode, Window::at_least(threshold), Root::FirstBest)? {
            Proof::Searched(score) if score >= threshold => self.named_move(game),
            Proof::Searched(_) => Err(Inconsistent.into()),
            Proof::Tabulated(fate) => self.tabulated_move(game, fate),
        }
    }

    /// The move that the last search found best.
    fn named_move(&self, game: &G) -> Result<G::Move, Halt> {
        let named = self
            .line
            .first()
            .and_then(|&place| self.move_at(game, place));
        Ok(named.ok_or(Inconsistent)?)
    }

    fn tabulated_move(&mut self, game: &G, fate: Fate) -> Result<G::Move, Halt> {
        let mut candidates: Vec<_> = game.candidates().collect();
        candidates.sort_by_cached_key(|&candidate| !game.priority(candidate));
        for candidate in candidates {
            let next = game.after(candidate);
            let flips = next.turn() != game.turn();
            if self.tabulate(&next)?.passed_back(flips).merit() == fate.merit() {
                return Ok(candidate);
            }
        }
        Err(Inconsistent.into())
    }

    /// Each legal move with its score, which is brought into `range`.
    pub(crate) fn move_scores(
        &mut self,
        game: &G,
        range: Bounds,
    ) -> Result<Vec<(G::Move, i32)>, Halt> {
        if score::outcome(game)?.is_some() {
            return Ok(Vec::new());
        }
        let scored = game.moves().map(|legal| {
            let next = game.after(legal);
            let flips = next.turn() != game.turn();
            let value = self.value_within(&next, range.facing(flips))?;
            Ok((legal, if flips { -value } else { value }))
        });
        let scores = scored.collect::<Result<Vec<_>, Halt>>()?;
        if scores.is_empty() {
            return Err(NoMoves.into());
        }
        Ok(scores)
    }

    pub(crate) fn best_moves(&mut self, game: &G) -> Result<Vec<G::Move>, Halt> {
        let value = self.value_within(game, Bounds::ALL)?;
        let low = (value - 1).max(-i32::MAX);
        let scores = self.move_scores(game, Bounds { low, high: value })?;
        let best = scores.into_iter().filter(|&(_, score)| score == value);
        let best: Vec<_> = best.map(|(legal, _)| legal).collect();
        if best.is_empty() && game.outcome().is_none() {
            return Err(Inconsistent.into());
        }
        Ok(best)
    }

    /// Adds to `line` the best play from `game`, which has that `solution`, up to `max_len` moves.
    pub(crate) fn follow(
        &mut self,
        game: &G,
        solution: Solution<G::Move>,
        line: &mut Vec<G::Move>,
        max_len: usize,
    ) -> Result<(), Halt> {
        let Some(mut best) = solution.best_move else {
            return Ok(());
        };
        let (value, distance) = (solution.value, solution.distance.unwrap_or(0));
        let (mut game, mut fate) = (game.clone(), Fate { value, distance });
        let mut seen = BTreeSet::new();
        loop {
            let mover = game.turn();
            seen.extend(game.key().filter(|_| G::CAN_CYCLE).map(|key| (key, mover)));
            line.push(best);
            game.play(best);
            fate.value *= mover.sign() * game.turn().sign();
            fate.distance = fate.distance.saturating_sub(1);
            let repeats = |game: &G| {
                game.key()
                    .is_some_and(|key| seen.contains(&(key, game.turn())))
            };
            if game.outcome().is_some() || line.len() == max_len || repeats(&game) {
                return Ok(());
            }
            // Only a finite set of positions makes sure that a line ends or repeats.
            if line.len() == MAX_DEPTH {
                self.tabulate_if_possible(&game)?;
            }
            best = self.best_move(&game, fate)?;
        }
    }
}

/// The distance that goes with `value`, if it takes no search: a draw needs none.
fn hooked_distance<G: Game>(game: &G, value: i32) -> Option<u32> {
    if value == 0 {
        Some(0)
    } else {
        game.distance_of(value)
    }
}
