//! Parsing the line format.

use alloc::vec::Vec;

use super::{Input, LineFault, MAX_BLANK_LINES, MAX_LINE_BYTES, ReadError, Reader};
use crate::game::input::line_ends;
use crate::game::tree::sink::Sink;
use crate::game::{GameTree, Value};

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
        // Each digit before a field is one byte long.
        let digit = |at: usize, radix, fault: fn(char) -> LineFault| {
            let value = line
                .as_bytes()
                .get(at)
                .and_then(|&byte| char::from(byte).to_digit(radix));
            value.ok_or_else(|| line[at..].chars().next().map_or(LineFault::TooShort, fault))
        };
        let children = digit(0, 10, LineFault::ChildCount)? as u8;
        let is_leaf = digit(1, 2, LineFault::LeafFlag)? == 1;
        let value = digit(2, 36, LineFault::Value)? as i32 - 1;
        if is_leaf != (children == 0) {
            return Err(LineFault::Contradiction(children));
        }
        Ok(Self {
            children,
            value,
            name: &line[3..],
        })
    }
}

/// A node that waits for children.
struct Parent {
    line: u64,
    missing: u8,
}

pub(super) struct LineParser<V> {
    sink: Sink<V>,
    /// The nodes above the next one, from the root down.
    path: Vec<Parent>,
    /// The number of the line being read.
    line: u64,
    /// The line of the latest node, or 0.
    last_line: u64,
}

impl<V: Value> LineParser<V> {
    /// A parser for a text that starts at `line`, with only blank lines before it.
    pub(super) fn new(reader: Reader, line: u64) -> Self {
        Self {
            sink: Sink::new(reader),
            path: Vec::new(),
            line,
            last_line: 0,
        }
    }

    pub(super) fn parse(mut self, mut input: Input<'_>) -> Result<GameTree<V>, ReadError> {
        loop {
            let whole_lines = memchr::memrchr(b'\n', input.unread()).map_or(0, |end| end + 1);
            self.take_lines(input.take(whole_lines))?;
            check_length(input.unread(), self.line)?;
            if !input.refill()? {
                self.take_lines(&[input.unread(), b"\n"].concat())?;
                return self.finish();
            }
        }
    }

    /// Takes whole lines, each with its ending.
    fn take_lines(&mut self, bytes: &[u8]) -> Result<(), ReadError> {
        // One check for many lines is much quicker than one for each.
        let text = str::from_utf8(bytes).unwrap_or_else(|_| {
            let first_run = bytes.utf8_chunks().next();
            first_run.map_or("", |run| run.valid())
        });
        let mut start = 0;
        for end in line_ends(bytes) {
            check_length(&bytes[start..end], self.line)?;
            let line = text.get(start..end);
            self.take_line(line.ok_or_else(|| self.error(LineFault::NotUtf8))?)?;
            start = end + 1;
        }
        Ok(())
    }

    fn error(&self, fault: LineFault) -> ReadError {
        let line = self.line;
        ReadError::Line { line, fault }
    }

    #[inline]
    fn take_line(&mut self, line: &str) -> Result<(), ReadError> {
        let line = line.trim_ascii();
        if line.is_empty() {
            check_blank_run(self.last_line, self.line)?;
        } else {
            let record = Record::parse(line).map_err(|fault| self.error(fault))?;
            self.take_node(record)?;
        }
        self.line += 1;
        Ok(())
    }

    #[inline]
    fn take_node(&mut self, record: Record<'_>) -> Result<(), ReadError> {
        let last_line = self.last_line;
        if self.path.is_empty() && last_line > 0 {
            return Err(self.error(LineFault::AfterEnd { last_line }));
        }
        self.last_line = self.line;
        if record.children > 0 {
            self.path.try_reserve(1)?;
            self.path.push(Parent {
                line: self.line,
                missing: record.children,
            });
            return self.sink.open(record.name);
        }
        self.sink.leaf(record.name, record.value.into())?;
        // The leaf ends each node above whose last descendant it is.
        while let Some(parent) = self.path.last_mut() {
            parent.missing -= 1;
            if parent.missing > 0 {
                break;
            }
            self.path.pop();
            self.sink.close();
        }
        Ok(())
    }

    fn finish(self) -> Result<GameTree<V>, ReadError> {
        match self.path.last() {
            None if self.last_line == 0 => Err(ReadError::Empty),
            None => Ok(self.sink.finish()),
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

/// Reads on until the first line that is not blank has begun, or the text has ended, and returns
/// that line's number.
#[cfg(feature = "std")]
pub(super) fn skip_blank_lines(input: &mut Input<'_>) -> Result<u64, ReadError> {
    let mut line = 1;
    loop {
        let unread = input.unread();
        let is_space = |byte: &&u8| byte.is_ascii_whitespace() && **byte != b'\n';
        let indent = unread.iter().take_while(is_space).count();
        check_length(&unread[..indent], line)?;
        match unread.get(indent).copied() {
            Some(b'\n') => {
                check_blank_run(0, line)?;
                input.skip(indent + 1);
                line += 1;
            }
            Some(_) => return Ok(line),
            None if input.refill()? => {}
            None => return Ok(line),
        }
    }
}

#[inline]
fn check_length(text: &[u8], line: u64) -> Result<(), ReadError> {
    // The CR of a CRLF has become a space, and is no part of the line.
    if text.len() > MAX_LINE_BYTES && text[MAX_LINE_BYTES..] != *b" " {
        let fault = LineFault::TooLong;
        return Err(ReadError::Line { line, fault });
    }
    Ok(())
}

fn check_blank_run(last_line: u64, line: u64) -> Result<(), ReadError> {
    if line - last_line > MAX_BLANK_LINES {
        let fault = LineFault::TooManyBlanks;
        return Err(ReadError::Line { line, fault });
    }
    Ok(())
}
