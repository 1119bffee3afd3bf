//! Two-player, zero-sum games: as trees in memory, and as rules for a solver.
//!
//! | you have | use |
//! |---|---|
//! | every position, in a file or built by hand | [`GameTree`], and [`format`](mod@format) to read and write it |
//! | the rules | the [`Game`] trait, then [`solver`] or, for a small game, [`GameTree::grow`] |
//! | tic-tac-toe, Connect Four or an m,n,k game | [`games`] |
//! | an AND/OR tree, and want the cost of evaluating it at random | [`randomized`] |
//!
//! ```
//! use regrow::game::games::{TicTacToe, Variant};
//!
//! let mut misere = TicTacToe::new(Variant::Misere)?.tree();
//! assert_eq!(misere.find_value(), 0);
//!
//! // Only the centre holds the draw.
//! let openings = misere.best_moves(misere.root()).map(|id| misere[id].name());
//! assert!(openings.eq(["____X____"]));
//! # Ok::<(), regrow::game::games::TicTacToeError>(())
//! ```

// The documentation lists `GameTree`'s methods in the order of these groups.
mod game_tree;

mod grow;
mod minimax;

mod alpha_beta;
pub mod randomized;

pub mod format;

#[cfg(feature = "std")]
mod chunks;
pub mod games;
mod node;
mod rules;
pub mod solver;

pub use alpha_beta::AlphaBeta;
pub use game_tree::GameTree;
pub use grow::GrowError;
pub use node::{GameNode, Turn};
pub use rules::{Game, Key, Player};
