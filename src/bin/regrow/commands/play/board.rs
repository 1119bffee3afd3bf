//! A match of a built-in game, which the solver plays within its thinking time.

use std::fmt;
use std::time::Duration;

use regrow::game::solver::Limits;
use regrow::game::{Game, Player, Turn};

use super::Match;
use crate::engine::Engine;
use crate::failure::Failure;
use crate::load::{BoardGame, marks};
use crate::progress::Spinner;

pub(super) struct BoardMatch<G: Game> {
    game: G,
    opener: Player,
    sides: [&'static str; 2],
    engine: Engine<G>,
    time: Duration,
}

impl<G: Game> BoardMatch<G> {
    pub(super) fn new(game: G, engine: Engine<G>, time: Duration) -> Self {
        Self {
            opener: game.turn(),
            sides: marks(&game),
            game,
            engine,
            time,
        }
    }
}

impl<G: BoardGame> Match for BoardMatch<G> {
    fn turn(&self) -> Turn {
        if self.game.turn() == self.opener {
            Turn::Max
        } else {
            Turn::Min
        }
    }

    fn sides(&self) -> [&'static str; 2] {
        self.sides
    }

    fn outcome(&self) -> Option<i32> {
        Some(self.game.outcome()? * self.game.turn().sign() * self.opener.sign())
    }

    fn choices(&self) -> Box<dyn Iterator<Item = String> + '_> {
        Box::new(self.game.moves().map(|legal| legal.to_string()))
    }

    fn play_typed(&mut self, typed: &str) -> bool {
        let chosen = self.game.find_move(typed);
        chosen.map(|chosen| self.game.play(chosen)).is_some()
    }

    fn play_best(&mut self) -> Result<String, Failure> {
        let limits = Limits::new().time(self.time);
        let answer = self
            .engine
            .run(Spinner::start(), |solver| solver.search(&self.game, limits))?;
        let best = answer.result.best_move.expect("the game is not over");
        self.game.play(best);
        Ok(best.to_string())
    }
}

impl<G: BoardGame> fmt::Display for BoardMatch<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.game.fmt(f)
    }
}
