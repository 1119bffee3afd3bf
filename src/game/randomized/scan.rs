//! From text to blocks of packed leaves, in constant memory.
//!
//! Leaves are buffered until they fill a block of 4,096. The first line's number n may be a height
//! or a count, but only one up to 32 can be both. So by the time a block is full, the height is known.

use alloc::string::String;
use alloc::vec::Vec;

use super::{
    BLOCK_HEIGHT, BLOCK_LEAVES, BLOCK_WORDS, LeavesError, MAX_BLANK_BYTES, MAX_MEANT_HEIGHT, Sink,
    WORD_LEAVES, Word,
};
use crate::game::input::Input;

/// More than any valid n takes.
const MAX_HEADER_BYTES: usize = 24;

/// Surplus leaves are counted, so that the error can name the length, until there are this many
/// more than twice what n calls for. An endless input ends there.
const SURPLUS_COUNTED: u64 = 1 << 24;

/// The lowest bit of each of eight bytes.
const LOW_BITS: u64 = u64::from_ne_bytes([1; 8]);

/// Reads a text to its end.
pub(super) fn read<S: Sink>(
    sink: S,
    mut input: Input<'_, LeavesError>,
) -> Result<S::Output, LeavesError> {
    let mut scanner = Scanner::new(sink);
    while input.refill()? {
        scanner.feed(input.take(input.unread().len()))?;
    }
    scanner.finish()
}

/// The number on the first line.
#[derive(Clone, Copy)]
struct Header {
    n: u64,
    /// The height of the taller tree that n can stand for.
    height: u32,
}

impl Header {
    fn new(n: u64, max_height: u32) -> Result<Self, LeavesError> {
        let height = if n <= max_height.into() {
            n as u32
        } else if n.is_power_of_two() && n.ilog2() <= max_height {
            n.ilog2()
        } else {
            return Err(LeavesError::TooTall { n, max_height });
        };
        Ok(Self { n, height })
    }

    fn most_leaves(self) -> u64 {
        1 << self.height
    }
}

/// The place of the next byte.
struct Place {
    line: u64,
    column: u64,
}

impl Place {
    fn pass(&mut self, text: &[u8]) {
        // `text` is at most a block, so a `u16` holds the count, and it vectorises better than a `usize`.
        let newlines: u16 = text.iter().map(|&byte| u16::from(byte == b'\n')).sum();
        if newlines == 0 {
            self.column += text.len() as u64;
        } else {
            self.line += u64::from(newlines);
            self.column = 1 + text.iter().rev().take_while(|&&byte| byte != b'\n').count() as u64;
        }
    }
}

struct Scanner<S> {
    sink: S,
    place: Place,
    header_text: Vec<u8>,
    header: Option<Header>,
    /// The leaves of an unfinished block, as text without white space.
    held: [u8; BLOCK_LEAVES],
    held_len: usize,
    /// The number of leaves in finished blocks.
    passed: u64,
    /// How many bytes have passed, at least, since the latest leaf.
    blank_run: usize,
}

impl<S: Sink> Scanner<S> {
    fn new(sink: S) -> Self {
        Self {
            sink,
            place: Place { line: 1, column: 1 },
            header_text: Vec::new(),
            header: None,
            held: [b'0'; BLOCK_LEAVES],
            held_len: 0,
            passed: 0,
            blank_run: 0,
        }
    }

    fn feed(&mut self, mut text: &[u8]) -> Result<(), LeavesError> {
        loop {
            if let Some(header) = self.header {
                return self.feed_leaves(header, text);
            }
            let Some(&byte) = text.split_off_first() else {
                return Ok(());
            };
            if byte.is_ascii_whitespace() || self.header_text.len() == MAX_HEADER_BYTES {
                self.end_header()?;
            } else {
                self.header_text.push(byte);
            }
            self.place.pass(&[byte]);
            self.count_blanks(1, self.header.is_none())?;
        }
    }

    /// Takes the text gathered so far as n, unless there is none yet.
    fn end_header(&mut self) -> Result<(), LeavesError> {
        let word = String::from_utf8_lossy(&self.header_text);
        match word.parse() {
            // With a leading zero it is a row of leaves whose first line was forgotten.
            Ok(n) if word == "0" || !word.starts_with(['0', '+']) => {
                self.header = Some(Header::new(n, S::MAX_HEIGHT)?);
            }
            _ if word.is_empty() => {}
            _ => {
                return Err(LeavesError::NotANumber {
                    line: self.place.line,
                    found: word.into(),
                });
            }
        }
        self.header_text.clear();
        Ok(())
    }

    fn feed_leaves(&mut self, header: Header, mut text: &[u8]) -> Result<(), LeavesError> {
        let mut words = [0; BLOCK_WORDS];
        while !text.is_empty() {
            // Fast path: a line that is already a block long is likely to go on without spaces, so the
            // next block is packed straight from the input.
            if self.held_len == 0
                && self.place.column > BLOCK_LEAVES as u64
                && let Some((block, rest)) = text.split_first_chunk()
                && pack(block, &mut words)
            {
                self.place.column += BLOCK_LEAVES as u64;
                self.blank_run = 0;
                text = rest;
            } else {
                text = self.hold(text)?;
                if self.held_len < BLOCK_LEAVES {
                    continue;
                }
                pack(&self.held, &mut words);
                self.held_len = 0;
            }
            self.pass_block(header, &words)?;
        }
        Ok(())
    }

    /// Moves leaves from the start of `text` into the unfinished block, and returns the rest.
    fn hold<'t>(&mut self, text: &'t [u8]) -> Result<&'t [u8], LeavesError> {
        let (piece, rest) = text.split_at(text.len().min(BLOCK_LEAVES - self.held_len));
        // Without an early exit, the check runs on vectors.
        if !piece.iter().fold(true, |all, &byte| all & is_allowed(byte)) {
            return Err(self.refuse(text));
        }
        self.place.pass(piece);
        let leaves = copy_leaves(piece, &mut self.held[self.held_len..]);
        self.held_len += leaves;
        self.count_blanks(piece.len(), leaves == 0)?;
        Ok(rest)
    }

    fn count_blanks(&mut self, len: usize, is_blank: bool) -> Result<(), LeavesError> {
        self.blank_run = if is_blank { self.blank_run + len } else { 0 };
        if self.blank_run > MAX_BLANK_BYTES {
            let line = self.place.line;
            return Err(LeavesError::TooMuchSpace { line });
        }
        Ok(())
    }

    #[cold]
    fn refuse(&mut self, text: &[u8]) -> LeavesError {
        let good = text.iter().take_while(|&&byte| is_allowed(byte)).count();
        self.place.pass(&text[..good]);
        let character = &text[good..text.len().min(good + 4)];
        LeavesError::NotALeaf {
            line: self.place.line,
            column: self.place.column,
            found: String::from_utf8_lossy(character)
                .chars()
                .next()
                .unwrap_or_default(),
        }
    }

    fn pass_block(&mut self, header: Header, words: &[Word]) -> Result<(), LeavesError> {
        self.passed += BLOCK_LEAVES as u64;
        let limit = 2 * header.most_leaves() + SURPLUS_COUNTED;
        if self.passed <= header.most_leaves() {
            self.sink.accept(header.height, words)
        } else if self.passed <= limit {
            Ok(())
        } else {
            let (n, max_height) = (header.n, S::MAX_HEIGHT);
            // So many leaves show that a small n, taken for a count, was meant as a height.
            Err(if n > max_height.into() && n <= MAX_MEANT_HEIGHT {
                LeavesError::TooTall { n, max_height }
            } else {
                LeavesError::Overrun { n, limit }
            })
        }
    }

    fn finish(mut self) -> Result<S::Output, LeavesError> {
        self.feed(b"\n")?;
        let header = self.header.ok_or(LeavesError::Empty)?;
        let (n, found) = (header.n, self.passed + self.held_len as u64);
        if found != header.most_leaves() && !(found == n && n.is_power_of_two()) {
            return Err(LeavesError::WrongLength { n, found });
        }
        let height = found.ilog2();
        if height < BLOCK_HEIGHT {
            let mut words = [0; BLOCK_WORDS];
            self.held[self.held_len..].fill(b'0');
            pack(&self.held, &mut words);
            self.sink
                .accept(height, &words[..self.held_len.div_ceil(WORD_LEAVES)])?;
        }
        Ok(self.sink.finish(height))
    }
}

fn is_leaf(byte: u8) -> bool {
    byte & !1 == b'0'
}

fn is_allowed(byte: u8) -> bool {
    is_leaf(byte) | byte.is_ascii_whitespace()
}

/// Eight bytes, each XORed with `'0'`. If they are all leaves, only their lowest bits can be set.
fn digits(bytes: [u8; 8]) -> u64 {
    u64::from_le_bytes(bytes) ^ (LOW_BITS * b'0' as u64)
}

/// Copies the leaves in `text` to `out`, which is at least as long, and returns their number.
fn copy_leaves(text: &[u8], out: &mut [u8]) -> usize {
    let one_by_one = |bytes: &[u8], out: &mut [u8]| {
        bytes.iter().fold(0, |len, &byte| {
            out[len] = byte;
            len + usize::from(is_leaf(byte))
        })
    };
    let (groups, tail) = text.as_chunks::<8>();
    let mut len = 0;
    for group in groups {
        let out = &mut out[len..len + 8];
        if digits(*group) & !LOW_BITS == 0 {
            out.copy_from_slice(group);
            len += 8;
        } else {
            len += one_by_one(group, out);
        }
    }
    len + one_by_one(tail, &mut out[len..])
}

/// Packs a block of text into `words`, and returns whether it was all leaves.
fn pack(text: &[u8; BLOCK_LEAVES], words: &mut [Word; BLOCK_WORDS]) -> bool {
    let mut twos = [0; BLOCK_LEAVES / 2];
    let mut fours = [0; BLOCK_LEAVES / 4];
    let mut eights = [0; BLOCK_LEAVES / 8];
    let seen = merge_pairs(text, b'0', 1, &mut twos);
    merge_pairs(&twos, 0, 2, &mut fours);
    merge_pairs(&fours, 0, 4, &mut eights);
    for (word, bytes) in words.iter_mut().zip(eights.as_chunks().0) {
        *word = Word::from_le_bytes(*bytes);
    }
    seen <= 1
}

/// Merges each two bytes, of `bits` bits each once `zero` is taken out, into one. Returns the OR
/// of all that it read. It compiles to one vector multiplication for each sixteen bytes.
#[inline]
fn merge_pairs(bytes: &[u8], zero: u8, bits: u32, merged: &mut [u8]) -> u8 {
    let mut seen = 0;
    for (merged, pair) in merged.iter_mut().zip(bytes.as_chunks().0) {
        let pair = u16::from_le_bytes(*pair) ^ u16::from_le_bytes([zero; 2]);
        seen |= pair;
        *merged = (pair.wrapping_mul(1 << 8 | 1 << bits) >> 8) as u8;
    }
    (seen | seen >> 8) as u8
}
