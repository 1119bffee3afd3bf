//! Games that come with the crate, all written on the public [`Game`](super::Game) trait.

mod board;
mod connect_four;
mod mnk;
mod tictactoe;

pub use board::{MoveError, MoveFault, SizeError};
pub use connect_four::{Column, ConnectFour};
pub use mnk::{Mnk, Square};
pub use tictactoe::{TicTacToe, TicTacToeError, Variant};
