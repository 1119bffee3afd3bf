//! Reading the line format, a piece at a time.

use alloc::vec::Vec;
use core::{mem, str};

use super::{
    LineFault, MAX_BLANK_LINES, MAX_LINE_BYTES, ReadError, Reader, line_ends,
    without_byte_order_mark,
};
use crate::NodeId;
use crate::game::tree::node::Name;
use crate::game::{GameNode, GameTree, Turn};

impl GameTree {
    /// Parses the [line format](super#the-line-format). O(n).
    ///
    /// ```
    /// # use regrow::game::GameTree;
    /// assert_eq!(GameTree::from_lines("200start\n012win\n010loss\n")?.find_value(), 1);
    ///
    /// let error = GameTree::from_lines("200start\n012win\n").unwrap_err();
    /// assert_eq!(
    ///     error.to_string(),
    ///     "line 2: the file is truncated: the node on line 1 lacks 1 of its children"
    /// );
    /// # Ok::<(), regrow::game::format::ReadError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Reader::parse_lines`].
    pub fn from_lines(text: impl AsRef<[u8]>) -> Result<Self, ReadError> {
        Reader::new().parse_lines(text)
    }
}

/// The fields of one line.
struct Record<'a> {
    children: u8,
    value: i32,
    name: &'a str,
}

impl<'a> Record<'a> {
    #[inline]
    fn parse(line: &'a str) -> Result<Self, LineFault> {
        let mut rest = line.chars();
        let mut digit = |radix, fault: fn(char) -> LineFault| {
            let found = rest.next().ok_or(LineFault::TooShort)?;
            found.to_digit(radix).ok_or(fault(found))
        };
        let children = digit(10, LineFault::ChildCount)? as u8;
        let is_leaf = digit(2, LineFault::LeafFlag)? == 1;
        let value = digit(36, LineFault::Value)? as i32 - 1;
        if is_leaf != (children == 0) {
            return Err(LineFault::Contradiction(children));
        }
        Ok(Self {
            children,
            value,
            name: rest.as_str(),
        })
    }
}

/// A node that waits for children.
struct Parent {
    line: u64,
    missing: u8,
    /// The best value among the children so far, for the player to move here.
    best: i32,
}

/// Takes text in pieces of any size, and runs minimax on it, also on the nodes that it does not keep.
pub(super) struct LineParser {
    reader: Reader,
    game: GameTree,
    /// The deepest kept node that is not complete.
    kept: Option<NodeId>,
    /// The nodes above the next one, from the root down.
    path: Vec<Parent>,
    /// The start of a line whose end has not come yet.
    unfinished: Vec<u8>,
    /// The number of the line being read.
    line: u64,
    /// The line of the latest node, or 0.
    last_line: u64,
    /// Whether the latest line ended in CR, so that an LF now belongs to it.
    after_return: bool,
}

impl LineParser {
    pub(super) fn new(reader: Reader) -> Self {
        Self {
            reader,
            game: GameTree::default(),
            kept: None,
            path: Vec::new(),
            unfinished: Vec::new(),
            line: 1,
            last_line: 0,
            after_return: false,
        }
    }

    pub(super) fn feed(&mut self, text: &[u8]) -> Result<(), ReadError> {
        let Some(first_end) = line_ends(text).next() else {
            return self.hold(text);
        };
        self.hold(&text[..first_end])?;
        let mut first_line = mem::take(&mut self.unfinished);
        first_line.push(text[first_end]);
        self.take_lines(match self.line {
            1 => without_byte_order_mark(&first_line),
            _ => &first_line,
        })?;
        let last_end = line_ends(text).next_back().unwrap_or(first_end);
        self.take_lines(&text[first_end + 1..last_end + 1])?;
        self.hold(&text[last_end + 1..])
    }

    /// Takes whole lines, each with its ending.
    fn take_lines(&mut self, bytes: &[u8]) -> Result<(), ReadError> {
        // One check for many lines is much quicker than one for each.
        let text = str::from_utf8(bytes).unwrap_or_else(|_| {
            let first_run = bytes.utf8_chunks().next();
            first_run.map_or("", |run| run.valid())
        });
        let mut start = 0;
        for end in line_ends(text.as_bytes()) {
            let after_return = mem::replace(&mut self.after_return, bytes[end] == b'\r');
            if !(start == end && after_return && bytes[end] == b'\n') {
                self.take_line(&text[start..end])?;
            }
            start = end + 1;
        }
        if start < bytes.len() {
            return Err(self.error(LineFault::NotUtf8));
        }
        Ok(())
    }

    fn hold(&mut self, text: &[u8]) -> Result<(), ReadError> {
        self.check_length(self.unfinished.len() + text.len())?;
        self.unfinished.extend_from_slice(text);
        Ok(())
    }

    fn check_length(&self, len: usize) -> Result<(), ReadError> {
        if len > MAX_LINE_BYTES {
            return Err(self.error(LineFault::TooLong));
        }
        Ok(())
    }

    fn error(&self, fault: LineFault) -> ReadError {
        let line = self.line;
        ReadError::Line { line, fault }
    }

    #[inline]
    fn take_line(&mut self, line: &str) -> Result<(), ReadError> {
        self.check_length(line.len())?;
        let line = line.trim_ascii();
        if !line.is_empty() {
            let record = Record::parse(line).map_err(|fault| self.error(fault))?;
            self.take_node(record)?;
        } else if self.line - self.last_line > MAX_BLANK_LINES {
            return Err(self.error(LineFault::TooManyBlanks));
        }
        self.line += 1;
        Ok(())
    }

    #[inline]
    fn take_node(&mut self, record: Record<'_>) -> Result<(), ReadError> {
        let (depth, last_line) = (self.path.len(), self.last_line);
        if depth == 0 && last_line > 0 {
            return Err(self.error(LineFault::AfterEnd { last_line }));
        }
        self.last_line = self.line;
        let turn = Turn::at_depth(depth);
        if depth <= self.reader.keep_depth {
            let name = Name::try_new(record.name)?;
            let value = 0;
            let node = GameNode { name, value, turn };
            self.kept = Some(self.reader.keep(&mut self.game, self.kept, node)?);
        }
        if record.children == 0 {
            self.complete(record.value);
        } else {
            self.reader.allow(depth + 2)?;
            self.path.try_reserve(1)?;
            self.path.push(Parent {
                line: self.line,
                missing: record.children,
                best: turn.worst(),
            });
        }
        Ok(())
    }

    /// Completes a leaf, and each node above whose last descendant it is.
    #[inline]
    fn complete(&mut self, mut value: i32) {
        loop {
            let depth = self.path.len();
            if depth <= self.reader.keep_depth
                && let Some(id) = self.kept
            {
                self.game.nodes[id].value = value;
                self.kept = self.game.nodes.parent(id);
                if self.reader.best_line_only {
                    self.drop_worse_line(id, value);
                }
            }
            let Some(parent) = self.path.last_mut() else {
                return;
            };
            value = Turn::at_depth(depth - 1).better(parent.best, value);
            parent.best = value;
            parent.missing -= 1;
            if parent.missing > 0 {
                return;
            }
            self.path.pop();
        }
    }

    /// Drops what follows the move `id`, which is worth `value`, or else the best one before it.
    #[inline]
    fn drop_worse_line(&mut self, id: NodeId, value: i32) {
        let (Some(parent), nodes) = (self.path.last(), &mut self.game.nodes) else {
            return;
        };
        let worse = if nodes[id].turn.opponent().better(parent.best, value) == parent.best {
            Some(id)
        } else {
            nodes.prev_siblings(id).find(|&other| !nodes.is_leaf(other))
        };
        if let Some(worse) = worse {
            nodes.remove_children(worse).expect("the node is kept");
        }
    }

    pub(super) fn finish(mut self) -> Result<GameTree, ReadError> {
        self.feed(b"\n")?;
        match self.path.last() {
            None if self.last_line == 0 => Err(ReadError::Empty),
            None => Ok(GameTree {
                is_solved: true,
                ..self.game
            }),
            Some(parent) => Err(ReadError::Line {
                line: self.last_line,
                fault: LineFault::Truncated {
                    parent_line: parent.line,
                    missing: parent.missing,
                },
            }),
        }
    }
}
