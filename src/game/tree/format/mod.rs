//! Game trees as text: the line format, nested trees such as JSON, and Graphviz DOT.
//!
//! | format | read | write |
//! |---|---|---|
//! | lines | [`GameTree::from_lines`] | [`GameTree::to_lines`] |
//! | nested (feature `json`) | [`GameTree::from_json`] | [`GameTree::to_json`], [`GameTree::to_json_arrays`] |
//! | either, from a stream (feature `std`) | [`GameTree::read`] | |
//! | DOT | | [`GameTree::dot`], [`AlphaBeta::dot`](super::AlphaBeta::dot) |
//!
//! A tree is solved as it is read. Those methods give `i32` values. A [`Reader`] can also give
//! rationals, which fractions, infinities and chance need; set limits; and solve a tree without
//! holding it.
//!
#![doc = include_str!("../../../../docs/formats.md")]
#![cfg_attr(not(feature = "json"), allow(rustdoc::broken_intra_doc_links))]

// The documentation lists methods in the order of these groups.
mod reader;

#[cfg(feature = "json")]
mod nested;
mod read_lines;
#[cfg(feature = "json")]
mod write_json;
mod write_lines;

mod dot;
mod error;

#[cfg(doc)]
use super::GameTree;

pub use dot::Look;
#[cfg(feature = "json")]
pub(super) use error::Place;
pub use error::{LineFault, ReadError, WriteError, WriteFault};
pub use reader::Reader;

/// The length of the longest line of the line format, without its ending.
pub const MAX_LINE_BYTES: usize = 1 << 16;

/// How many blank lines in a row the line format may have. An endless run of them ends there.
pub const MAX_BLANK_LINES: u64 = 1 << 20;

/// How many moves deep a nested tree may be, for reading and for writing.
///
/// The parser recurses, and at this depth fits a 2 MiB stack in a debug build.
pub const MAX_JSON_DEPTH: usize = 256;

/// The length of the longest nested tree that is read. An endless one ends there.
pub const MAX_JSON_BYTES: usize = 1 << 30;

type Input<'a> = crate::game::input::Input<'a, ReadError>;
