//! What the commands need of a built-in game, and recognising tic-tac-toe in a file.

use std::fmt::Display;

use regrow::game::games::{ConnectFour, Mnk, TicTacToe};
use regrow::game::{Game, Player};

/// A game that displays as its board, with what a player needs to name a move.
pub(crate) trait BoardGame: Game<Move: Display> + Display + Sync + 'static {
    /// The board for a picture.
    fn grid(&self) -> String {
        self.to_string()
    }

    /// The position's name in a file.
    fn name(&self, last_move: Option<Self::Move>) -> String {
        last_move.map(|last| last.to_string()).unwrap_or_default()
    }
}

impl BoardGame for TicTacToe {
    fn grid(&self) -> String {
        self.to_string().replace(|c: char| c.is_ascii_digit(), ".")
    }

    fn name(&self, _: Option<u8>) -> String {
        self.board()
    }
}

impl BoardGame for ConnectFour {}

impl BoardGame for Mnk {}

/// The marks of the player to move and of the opponent.
pub(crate) fn marks(game: &impl Game) -> [&'static str; 2] {
    match game.turn() {
        Player::First => ["X", "O"],
        Player::Second => ["O", "X"],
    }
}

/// The tic-tac-toe board that a node's name spells, if any.
pub(crate) fn named_board(name: &str) -> Option<TicTacToe> {
    TicTacToe::default().with_board(name).ok()
}

/// The square whose filling turns the board named `before` into the one named `after`.
pub(crate) fn square_between(before: &str, after: &str) -> Option<u8> {
    let (before, after) = (named_board(before)?, named_board(after)?);
    before.moves().find(|&square| before.after(square) == after)
}
