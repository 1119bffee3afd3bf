//! Why some leaves do not make a tree.

use alloc::string::String;
use core::fmt;

use super::{MAX_BLANK_BYTES, MAX_MEANT_HEIGHT};
use crate::Printable;

/// Why some leaves, or the text that should hold them, do not make a full binary tree.
#[derive(Debug)]
#[non_exhaustive]
pub enum LeavesError {
    /// The text is empty or blank.
    Empty,
    /// The text does not start with a number.
    NotANumber {
        /// The line, from 1.
        line: u64,
        /// How the text starts.
        found: String,
    },
    /// The number is too great for a height, and is not a count of leaves within the limit.
    TooTall {
        /// The number given.
        n: u64,
        /// The greatest height allowed.
        max_height: u32,
    },
    /// A character is neither a leaf nor white space.
    NotALeaf {
        /// The line, from 1.
        line: u64,
        /// The place in the line, from 1.
        column: u64,
        /// The character, or U+FFFD if the bytes read so far do not make one.
        found: char,
    },
    /// The number of leaves does not fit n.
    WrongLength {
        /// The number on the first line.
        n: u64,
        /// The number of leaves.
        found: u64,
    },
    /// The leaves ran on so far past what n calls for that reading stopped.
    Overrun {
        /// The number on the first line.
        n: u64,
        /// The number of leaves after which reading stopped.
        limit: u64,
    },
    /// White space ran on for so long that reading stopped.
    TooMuchSpace {
        /// The line, from 1.
        line: u64,
    },
    /// A list of leaves has this length, which is not a power of two.
    NotAPowerOfTwo(u64),
    /// There is not enough memory to hold the leaves.
    OutOfMemory,
    /// The reader failed.
    #[cfg(feature = "std")]
    Io(std::io::Error),
}

const LAYOUT: &str = "the first line holds the height or the number of leaves";

impl fmt::Display for LeavesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "the input is empty: {LAYOUT}, and the leaves follow"),
            Self::NotANumber { line, found } => {
                write!(f, "line {line}: {LAYOUT}, not \"{}\"", Printable(found))
            }
            Self::TooTall {
                n: n @ ..=MAX_MEANT_HEIGHT,
                max_height,
            } => write!(
                f,
                "a tree of height {n} is too tall: the limit is {max_height}"
            ),
            Self::TooTall { n, max_height } => write!(
                f,
                "{n} is neither a height (at most {max_height}) \
                 nor a number of leaves (a power of two, at most 2^{max_height})"
            ),
            Self::NotALeaf {
                line,
                column,
                found,
            } => write!(
                f,
                "line {line}, column {column}: a leaf is 0 or 1, not {found:?}"
            ),
            Self::WrongLength { n, found } => write!(f, "{}, but found {found}", CallsFor(*n)),
            Self::Overrun { n, limit } => {
                write!(f, "{}, but found more than {limit}", CallsFor(*n))
            }
            Self::TooMuchSpace { line } => write!(
                f,
                "line {line}: there is over {} MiB of white space in a row",
                MAX_BLANK_BYTES >> 20
            ),
            Self::NotAPowerOfTwo(len) => {
                write!(f, "a full binary tree has 2^height leaves, not {len}")
            }
            Self::OutOfMemory => f.write_str("there is not enough memory to hold the leaves"),
            #[cfg(feature = "std")]
            Self::Io(error) => error.fmt(f),
        }
    }
}

/// Says what lengths may follow a first line of n.
struct CallsFor(u64);

impl fmt::Display for CallsFor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let n = self.0;
        write!(f, "n = {n} calls for ")?;
        match n {
            0 => f.write_str("1 leaf"),
            64.. => write!(f, "{n} leaves"),
            _ if n.is_power_of_two() => {
                write!(f, "{} leaves as a height or {n} as a count", 1u64 << n)
            }
            _ => write!(f, "{} leaves", 1u64 << n),
        }
    }
}

impl core::error::Error for LeavesError {}

#[cfg(feature = "std")]
impl From<std::io::Error> for LeavesError {
    fn from(error: std::io::Error) -> Self {
        Self::Io(error)
    }
}
