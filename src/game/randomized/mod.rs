//! Randomized evaluation of game trees, and the number of leaves that it is expected to read.
//!
//! Take a full binary tree whose leaves are 0 or 1. The root is an AND node (player 0), the next
//! level is OR (player 1), and so on in turn. The algorithm visits a node's two children in random
//! order, and skips the second if the first returns the node's own player number.
//!
//! - [`Expectation`] is the exact mean number of leaves read. It can be computed from a stream of
//!   any length in constant memory.
//! - [`AndOrTree`] holds the leaves, runs the algorithm itself, and makes worst cases.
//! - [`GameTree::expected_reads`](super::GameTree::expected_reads) is the same question on any
//!   game tree.
//!
//! ```
//! use regrow::game::randomized::Expectation;
//!
//! let expectation = Expectation::parse("3\n11000000\n")?;
//! assert_eq!(expectation.to_string(), "3.25");
//! assert_eq!(expectation.fraction(), (13, 4));
//! assert_eq!(expectation.winner(), 0);
//! # Ok::<(), regrow::game::randomized::LeavesError>(())
//! ```
//!
//! The text is in the format for [AND/OR leaves](super::format#andor-leaves).

mod and_or;
mod dot;
mod error;
mod exact;
mod scan;
mod threshold;

pub use and_or::{AndOrTree, Trial};
pub use error::LeavesError;
pub use exact::Expectation;
pub use threshold::Threshold;

/// Sixteen leaves, the leftmost in the lowest bit.
type Word = u16;

const WORD_LEAVES: usize = Word::BITS as usize;

/// Leaves travel from the text to the arithmetic in blocks: whole subtrees of this height.
const BLOCK_HEIGHT: u32 = 12;
const BLOCK_LEAVES: usize = 1 << BLOCK_HEIGHT;
const BLOCK_WORDS: usize = BLOCK_LEAVES / WORD_LEAVES;

/// A longer run of white space is taken to be endless.
const MAX_BLANK_BYTES: usize = 1 << 24;

/// When n fits no reading, an error message assumes that one up to this was meant as a height.
const MAX_MEANT_HEIGHT: u64 = 64;

/// What takes the leaves of a tree, from left to right.
trait Sink {
    type Output;

    /// The tallest tree that it takes.
    const MAX_HEIGHT: u32;

    /// Takes the next block of a tree of `height`, or all the leaves of a tree lower than a block.
    fn accept(&mut self, height: u32, words: &[Word]) -> Result<(), LeavesError>;

    fn finish(self, height: u32) -> Self::Output;
}

fn leaf_at(words: &[Word], index: usize) -> bool {
    words[index / WORD_LEAVES] >> (index % WORD_LEAVES) & 1 == 1
}

/// The player at the nodes just above the leaves: `false` for 0 and `true` for 1.
fn lowest_player(height: u32) -> bool {
    height.is_multiple_of(2)
}
