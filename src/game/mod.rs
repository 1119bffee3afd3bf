//! Two-player, zero-sum games: as trees in memory, and as rules for a solver.
//!
//! | you have | use |
//! |---|---|
//! | every position, in a file or built by hand | [`GameTree`], and [`format`](mod@format) to read and write it |
//! | a tree with fractions, infinities or dice | `GameTree<Rational>`, with the feature `rational` |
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

mod tree;

pub mod games;
mod input;
pub mod randomized;
mod rules;
pub mod solver;

pub use rules::{Game, Key, Player};
pub use tree::{
    AlphaBeta, ChanceError, GameNode, GameTree, GrowError, Turn, Value, alpha_beta, format,
};
#[cfg(feature = "rational")]
pub use tree::{NumberError, Rational};

/// Runs the example in the manual.
#[cfg(all(doctest, feature = "json"))]
#[doc = include_str!("../../docs/games.md")]
struct Manual;
