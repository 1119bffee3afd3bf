//! A match of a built-in game, which the solver plays.

use std::fmt;
use std::time::Duration;

use regrow::game::solver::{Certainty, Limits, Verdict};
use regrow::game::{Game, Player, Rational};

use super::conversation::{Advice, Grounds, Match, Mover};
use crate::boards::{BoardGame, marks};
use crate::engine::Engine;
use crate::failure::Failure;
use crate::progress::Spinner;

pub(super) struct BoardMatch<G: Game> {
    start: G,
    /// The position after each move so far.
    played: Vec<G>,
    engine: Engine<G>,
    /// Without a thinking time, the solver takes as long as a proof needs.
    time: Option<Duration>,
}

impl<G: Game> BoardMatch<G> {
    pub(super) fn new(start: G, engine: Engine<G>, time: Option<Duration>) -> Self {
        Self {
            start,
            played: Vec::new(),
            engine,
            time,
        }
    }

    fn position(&self) -> &G {
        self.played.last().unwrap_or(&self.start)
    }
}

impl<G: BoardGame> Match for BoardMatch<G> {
    fn sides(&self) -> [&'static str; 2] {
        marks(&self.start)
    }

    fn mover(&self) -> Mover {
        let has_opened = self.position().turn() == self.start.turn();
        let player = if has_opened {
            Player::First
        } else {
            Player::Second
        };
        match self.position().outcome() {
            Some(score) => Mover::Nobody(Rational::from(score * player.sign())),
            None => Mover::Player(player),
        }
    }

    fn choices(&self) -> Box<dyn Iterator<Item = String> + '_> {
        Box::new(self.position().moves().map(|legal| legal.to_string()))
    }

    fn play(&mut self, typed: &str) -> bool {
        let next = self
            .position()
            .find_move(typed)
            .map(|chosen| self.position().after(chosen));
        next.map(|next| self.played.push(next)).is_some()
    }

    fn moves_made(&self) -> usize {
        self.played.len()
    }

    fn rewind(&mut self, moves_made: usize) {
        self.played.truncate(moves_made);
    }

    fn advise(&mut self) -> Result<Advice, Failure> {
        let game = self.position().clone();
        let (best, grounds) = self.engine.run(Spinner::start(), |solver| {
            let Some(time) = self.time else {
                let solution = solver.solve(&game)?.result;
                let grounds = Grounds::Proven(Verdict::of(solution.value), solution.distance);
                return Ok((solution.best_move, grounds));
            };
            let answer = solver.search(&game, Limits::new().time(time))?;
            let estimate = answer.result;
            let is_exact = answer.certainty != Certainty::Estimated;
            let grounds = match estimate.verdict() {
                Some(verdict) => Grounds::Proven(verdict, estimate.distance.filter(|_| is_exact)),
                None => Grounds::Guess(estimate.depth),
            };
            Ok((estimate.best_move, grounds))
        })?;
        let choice = best.expect("the game is not over").to_string();
        Ok(Advice { choice, grounds })
    }
}

impl<G: BoardGame> fmt::Display for BoardMatch<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.position().fmt(f)
    }
}
