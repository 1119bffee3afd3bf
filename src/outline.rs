//! The box-drawing printer that every tree shares.

use alloc::vec::Vec;
use core::fmt::{self, Display};

use crate::text::Printable;

/// Lines are indented this deep at most, which keeps the output of a long chain linear in size.
const MAX_INDENT: usize = 64;

/// One node of an outline.
pub(crate) struct Line<L> {
    /// Zero for the top node.
    pub(crate) depth: usize,
    /// Whether no sibling follows.
    pub(crate) is_last: bool,
    pub(crate) label: L,
}

/// Writes nodes given in pre-order, one a line. Past [`MAX_INDENT`] a line states its depth.
pub(crate) fn write_outline<L: Display>(
    f: &mut fmt::Formatter<'_>,
    lines: impl IntoIterator<Item = Line<L>>,
) -> fmt::Result {
    let mut rails: Vec<&str> = Vec::new();
    for line in lines {
        if line.depth > 0 {
            rails.truncate(line.depth - 1);
            rails.iter().try_for_each(|rail| f.write_str(rail))?;
            f.write_str(if line.is_last {
                "└── "
            } else {
                "├── "
            })?;
            if line.depth < MAX_INDENT {
                rails.push(if line.is_last { "    " } else { "│   " });
            } else if line.depth > MAX_INDENT {
                write!(f, "(depth {}) ", line.depth)?;
            }
        }
        writeln!(f, "{}", Printable(line.label))?;
    }
    Ok(())
}
