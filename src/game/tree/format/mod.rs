//! Game trees as text: the line format, JSON and Graphviz DOT.
//!
//! | format | read | write |
//! |---|---|---|
//! | lines | [`GameTree::from_lines`] | [`GameTree::to_lines`] |
//! | JSON (feature `json`) | [`GameTree::from_json`] | [`GameTree::to_json`], [`GameTree::to_json_arrays`] |
//! | either, from a stream (feature `std`) | [`GameTree::read`] | |
//! | DOT | | [`GameTree::dot`], [`AlphaBeta::dot`](super::AlphaBeta::dot) |
//!
//! A tree is solved as it is read. A [`Reader`] sets limits, and can solve one without holding it.
//!
//! # The line format
//!
//! One node a line, in pre-order, with no header. Turns alternate by depth.
//!
//! | character | holds |
//! |---|---|
//! | first | the number of children, 0 to 9 |
//! | second | `1` for a leaf, otherwise `0` |
//! | third | a leaf's value plus one, as a base-36 digit, so from -1 to 34; otherwise `0` |
//! | the rest | the name |
//!
//! This is a choice between a win, worth 1, and a loss, worth -1:
//!
//! ```text
//! 200start
//! 012win
//! 010loss
//! ```
//!
//! A byte-order mark, any line ending, blank lines and space around a line are accepted.
//!
//! # JSON
//!
//! A node is one of three things, which may be mixed:
//!
//! - A number: a leaf with that value.
//! - An array of nodes: their parent. `[[3,12,8],[2,4,6],[14,5,2]]` is a whole tree.
//! - An object with a `"value"` or with `"children"`, and optionally a `"name"` and a `"turn"`.
//!   The turn is `"max"` or `"min"`; without it, the parent's opponent moves. A `null` counts as
//!   absent, and any other key is an error.

#![cfg_attr(not(feature = "json"), allow(rustdoc::broken_intra_doc_links))]

// The documentation lists methods in the order of these groups.
mod reader;

#[cfg(feature = "json")]
mod read_json;
mod read_lines;
#[cfg(feature = "json")]
mod write_json;
mod write_lines;

mod dot;
mod error;

#[cfg(doc)]
use super::GameTree;

pub use error::{LineFault, ReadError, WriteError, WriteFault};
pub use reader::Reader;

/// The length of the longest line of the line format, without its ending.
pub const MAX_LINE_BYTES: usize = 1 << 16;

/// How many blank lines in a row the line format may have. An endless run of them ends there.
pub const MAX_BLANK_LINES: u64 = 1 << 20;

/// How many moves deep a tree may be in JSON, for reading and for writing.
///
/// The reader recurses, and at this depth takes half of a 2 MiB stack in a debug build.
pub const MAX_JSON_DEPTH: usize = 256;

/// The length of the longest JSON text that is read from a stream.
pub const MAX_JSON_BYTES: usize = 1 << 30;

fn without_byte_order_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

/// The place of each LF and CR.
#[inline]
fn line_ends(text: &[u8]) -> impl DoubleEndedIterator<Item = usize> {
    memchr::memchr2_iter(b'\n', b'\r', text)
}
