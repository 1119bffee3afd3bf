//! Why a game tree could not be read or written.

use alloc::collections::TryReserveError;
use alloc::string::String;
use core::fmt;

use super::{MAX_BLANK_LINES, MAX_JSON_BYTES, MAX_JSON_DEPTH, MAX_LINE_BYTES};
use crate::Printable;

/// Why a text is not a game tree, or is too large a one.
#[derive(Debug)]
#[non_exhaustive]
pub enum ReadError {
    /// The text is empty or blank.
    Empty,
    /// A line breaks the line format, or is not UTF-8.
    Line {
        /// The line, from 1.
        line: u64,
        /// What is wrong there.
        fault: LineFault,
    },
    /// A nested tree is malformed, or has a number or a chance node that has no value.
    Json {
        /// The line, from 1.
        line: u64,
        /// The place in the line, in bytes from 1.
        column: u64,
        /// What is wrong there.
        message: String,
    },
    /// The JSON is deeper than [`MAX_JSON_DEPTH`].
    JsonTooDeep {
        /// The line, from 1.
        line: u64,
    },
    /// The text is JSON, and the feature `json` is off.
    JsonDisabled,
    /// The JSON text is longer than [`MAX_JSON_BYTES`].
    JsonTooLong,
    /// More nodes than this limit would have to be held.
    TooManyNodes(usize),
    /// There is not enough memory for the tree.
    OutOfMemory,
    /// The reader failed.
    #[cfg(feature = "std")]
    Io(std::io::Error),
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("the input is empty: a game tree has at least one node"),
            Self::Line {
                line: 1,
                fault: fault @ LineFault::ChildCount(_),
            } => write!(f, "line 1: {fault}; JSON starts with [ or {{"),
            Self::Line { line, fault } => write!(f, "line {line}: {fault}"),
            Self::Json {
                line,
                column,
                message,
            } => write!(f, "line {line}, column {column}: {}", Printable(message)),
            Self::JsonTooDeep { line } => write!(f, "line {line}: {}", WriteFault::Depth),
            Self::JsonDisabled => f.write_str("reading JSON needs regrow's feature `json`"),
            Self::JsonTooLong => write!(f, "the JSON is longer than {MAX_JSON_BYTES} bytes"),
            Self::TooManyNodes(limit) => write!(f, "the tree has more than {limit} nodes"),
            Self::OutOfMemory => f.write_str("there is not enough memory for the tree"),
            #[cfg(feature = "std")]
            Self::Io(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for ReadError {}

impl From<TryReserveError> for ReadError {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

#[cfg(feature = "std")]
impl From<std::io::Error> for ReadError {
    fn from(error: std::io::Error) -> Self {
        Self::Io(error)
    }
}

/// A place in a nested tree: a line, and a byte in it, both from 1.
#[cfg(feature = "json")]
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::game::tree) struct Place {
    pub(super) line: u64,
    pub(super) column: u64,
}

#[cfg(feature = "json")]
impl Place {
    #[cold]
    pub(in crate::game::tree) fn error(self, message: impl Into<String>) -> ReadError {
        ReadError::Json {
            line: self.line,
            column: self.column,
            message: message.into(),
        }
    }
}

/// What is wrong with a line of the line format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LineFault {
    /// The line has fewer than three characters.
    TooShort,
    /// The line is longer than [`MAX_LINE_BYTES`].
    TooLong,
    /// The line follows [`MAX_BLANK_LINES`] blank ones, and is blank too.
    TooManyBlanks,
    /// The line is not UTF-8.
    NotUtf8,
    /// The first character is not a decimal digit.
    ChildCount(char),
    /// The second character is neither `0` nor `1`.
    LeafFlag(char),
    /// The third character is not a base-36 digit.
    Value(char),
    /// The leaf flag contradicts this number of children.
    Contradiction(u8),
    /// A node follows the end of the tree.
    AfterEnd {
        /// The line of the tree's last node.
        last_line: u64,
    },
    /// The text ends here, and the tree does not.
    Truncated {
        /// The line of the deepest node that lacks children.
        parent_line: u64,
        /// How many it lacks.
        missing: u8,
    },
}

impl fmt::Display for LineFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooShort => f.write_str(
                "a node takes three characters: its number of children, a leaf flag and a value",
            ),
            Self::TooLong => write!(f, "the line is longer than {MAX_LINE_BYTES} bytes"),
            Self::TooManyBlanks => {
                write!(f, "more than {MAX_BLANK_LINES} lines in a row are blank")
            }
            Self::NotUtf8 => f.write_str("the line is not UTF-8 text"),
            Self::ChildCount(found) => {
                write!(f, "the number of children is 0 to 9, not {found:?}")
            }
            Self::LeafFlag(found) => write!(f, "the leaf flag is 0 or 1, not {found:?}"),
            Self::Value(found) => write!(f, "the value is 0 to 9 or a to z, not {found:?}"),
            Self::Contradiction(0) => {
                f.write_str("the leaf flag is 0, but the number of children is 0")
            }
            Self::Contradiction(children) => write!(
                f,
                "the leaf flag is 1, but the number of children is {children}"
            ),
            Self::AfterEnd { last_line } => write!(
                f,
                "a node follows the end of the tree, which is on line {last_line}"
            ),
            Self::Truncated {
                parent_line,
                missing,
            } => write!(
                f,
                "the file is truncated: \
                 the node on line {parent_line} lacks {missing} of its children"
            ),
        }
    }
}

/// A tree has a node that the chosen format cannot hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct WriteError {
    /// The first such node's place in pre-order, from 1.
    pub node: usize,
    /// Its name, cut to 40 bytes.
    pub name: String,
    /// What cannot be held.
    pub fault: WriteFault,
}

/// What a format cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WriteFault {
    /// In the line format, a leaf's value outside -1 to 34.
    Value(i32),
    /// In the line format, a leaf's value that is not an `i32`.
    NotAnInteger,
    /// In the line format or bare arrays, a chance node.
    Chance,
    /// In the line format or bare arrays, a root where the minimiser moves.
    MinRoot,
    /// In the line format, over nine children.
    Children(usize),
    /// In the line format, a name with a line break or with white space at its end.
    NameWhitespace,
    /// In the line format, a name that makes its line longer than [`MAX_LINE_BYTES`].
    NameLength,
    /// In the line format or bare arrays, a player who moves twice running.
    ExtraTurn,
    /// In bare arrays, a tree of one node.
    LoneLeaf,
    /// In JSON, a node deeper than [`MAX_JSON_DEPTH`].
    Depth,
    /// There is not enough memory for the text.
    OutOfMemory,
}

impl fmt::Display for WriteError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "node {}", self.node)?;
        if !self.name.is_empty() {
            write!(f, " (\"{}\")", Printable(&self.name))?;
        }
        write!(f, ": {}", self.fault)
    }
}

impl fmt::Display for WriteFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(value) => {
                write!(f, "the line format holds values from -1 to 34, not {value}")
            }
            Self::NotAnInteger => f.write_str("the line format holds whole values from -1 to 34"),
            Self::Chance => f.write_str("this format holds no chance node"),
            Self::MinRoot => f.write_str("the maximiser moves first in this format"),
            Self::Children(count) => {
                write!(f, "the line format holds up to 9 children, not {count}")
            }
            Self::NameWhitespace => {
                f.write_str("the line format holds no name with a newline or a trailing space")
            }
            Self::NameLength => {
                write!(
                    f,
                    "the line format holds lines of up to {MAX_LINE_BYTES} bytes"
                )
            }
            Self::ExtraTurn => f.write_str("turns must alternate in this format"),
            Self::LoneLeaf => f.write_str("a tree of one node has no arrays"),
            Self::OutOfMemory => return f.write_str("there is not enough memory for the text"),
            Self::Depth => {
                return write!(
                    f,
                    "JSON holds trees up to {MAX_JSON_DEPTH} moves deep; use the line format"
                );
            }
        }?;
        f.write_str("; use JSON with names")
    }
}

impl core::error::Error for WriteError {}

impl From<TryReserveError> for WriteFault {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

impl WriteError {
    /// The error for the node that is `index`th in pre-order, from 0.
    pub(super) fn new(index: usize, name: &str, fault: WriteFault) -> Self {
        Self {
            node: index + 1,
            name: excerpt(name).into(),
            fault,
        }
    }
}

/// As much of a user's text, which may be huge, as an error should quote.
pub(super) fn excerpt(text: &str) -> &str {
    let end = (0..=text.len().min(40)).rfind(|&end| text.is_char_boundary(end));
    &text[..end.unwrap_or(0)]
}
