//! Text on its way to a parser: a piece at a time, with no byte-order mark and one line ending.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;

/// Large enough that system calls cost little, and small enough to stay in the L2 cache.
const BUFFER_BYTES: usize = 128 << 10;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Fills the start of a buffer and returns the length, which is 0 only at the end of the text.
type Source<'a, E> = Box<dyn FnMut(&mut [u8]) -> Result<usize, E> + 'a>;

/// A window on a text whose lines all end in LF.
///
/// A CR becomes LF, or a space if LF follows it. Every format ignores a space at the end of a
/// line, so no byte has to move.
pub(super) struct Input<'a, E> {
    source: Source<'a, E>,
    buffer: Vec<u8>,
    /// `start..end` is unread. `end..filled` waits for the bytes that decide what it is.
    start: usize,
    end: usize,
    filled: usize,
    /// The length of the text before the buffer.
    passed: u64,
    may_have_mark: bool,
    is_finished: bool,
}

impl<'a, E> Input<'a, E> {
    pub(super) fn of_bytes(mut text: &'a [u8]) -> Self {
        let capacity = BUFFER_BYTES.min(text.len() + 1);
        let copy = move |buffer: &mut [u8]| {
            let piece;
            (piece, text) = text.split_at(text.len().min(buffer.len()));
            buffer[..piece.len()].copy_from_slice(piece);
            Ok(piece.len())
        };
        Self::new(Box::new(copy), capacity)
    }

    #[cfg(feature = "std")]
    pub(super) fn of_stream(mut stream: impl std::io::Read + 'a) -> Self
    where
        E: From<std::io::Error>,
    {
        let read = move |buffer: &mut [u8]| loop {
            match stream.read(buffer) {
                Err(error) if error.kind() == std::io::ErrorKind::Interrupted => {}
                result => return Ok(result?),
            }
        };
        Self::new(Box::new(read), BUFFER_BYTES)
    }

    fn new(source: Source<'a, E>, capacity: usize) -> Self {
        Self {
            source,
            buffer: vec![0; capacity],
            start: 0,
            end: 0,
            filled: 0,
            passed: 0,
            may_have_mark: true,
            is_finished: false,
        }
    }

    #[inline]
    pub(super) fn unread(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    #[cfg(feature = "json")]
    #[inline]
    pub(super) fn next_byte(&self) -> Option<u8> {
        self.buffer[..self.end].get(self.start).copied()
    }

    /// Marks the next `len` bytes as read.
    #[inline]
    pub(super) fn skip(&mut self, len: usize) {
        self.start += len;
    }

    /// Marks the next `len` bytes as read, and returns them.
    #[inline]
    pub(super) fn take(&mut self, len: usize) -> &[u8] {
        self.skip(len);
        &self.buffer[self.start - len..self.start]
    }

    /// The number of bytes read so far.
    #[cfg(feature = "json")]
    #[inline]
    pub(super) fn offset(&self) -> u64 {
        self.passed + self.start as u64
    }

    /// Lengthens what is unread, and returns false if the text has ended instead.
    ///
    /// A caller may leave at most 100 KiB unread.
    pub(super) fn refill(&mut self) -> Result<bool, E> {
        self.buffer.copy_within(self.start..self.filled, 0);
        self.passed += self.start as u64;
        (self.start, self.end, self.filled) = (0, self.end - self.start, self.filled - self.start);
        let old_end = self.end;
        while self.end == old_end && !self.is_finished {
            let len = (self.source)(&mut self.buffer[self.filled..])?;
            self.filled += len;
            self.is_finished = len == 0;
            if self.may_have_mark {
                if self.filled < BYTE_ORDER_MARK.len() && !self.is_finished {
                    continue;
                }
                self.drop_mark();
            }
            self.end += unify_line_ends(&mut self.buffer[self.end..self.filled], self.is_finished);
        }
        Ok(self.end > old_end)
    }

    fn drop_mark(&mut self) {
        self.may_have_mark = false;
        if self.buffer[..self.filled].starts_with(BYTE_ORDER_MARK) {
            self.buffer
                .copy_within(BYTE_ORDER_MARK.len()..self.filled, 0);
            self.filled -= BYTE_ORDER_MARK.len();
        }
    }
}

/// Replaces each CR, and returns how much of `text` is ready: all but a CR that LF may yet follow.
fn unify_line_ends(text: &mut [u8], is_last: bool) -> usize {
    let Some(first) = memchr::memchr(b'\r', text) else {
        return text.len();
    };
    let last = text.len() - 1;
    // Writing every byte, changed or not, lets this run on vectors.
    for at in first..last {
        let stand_in = if text[at + 1] == b'\n' { b' ' } else { b'\n' };
        text[at] = if text[at] == b'\r' {
            stand_in
        } else {
            text[at]
        };
    }
    match text[last] {
        b'\r' if is_last => text[last] = b'\n',
        b'\r' => return last,
        _ => {}
    }
    text.len()
}

/// The place of each LF in `text`.
///
/// It makes a bit mask for 64 bytes at a time. Lines of a game's file are short and differ in
/// length, so a search from each one's start would cost a call or a mispredicted branch.
#[inline]
pub(super) fn line_ends(text: &[u8]) -> impl Iterator<Item = usize> {
    let (mut blocks, mut mask, mut block_end) = (text.chunks(64), 0_u64, 0);
    core::iter::from_fn(move || {
        while mask == 0 {
            let block = blocks.next()?;
            mask = block
                .try_into()
                .map_or_else(|_| short_block_mask(block), line_end_mask);
            block_end += 64;
        }
        let end = block_end - 64 + mask.trailing_zeros() as usize;
        mask &= mask - 1;
        Some(end)
    })
}

#[inline]
fn line_end_mask(block: &[u8; 64]) -> u64 {
    /// Multiplying by this gathers the lowest bits of eight bytes in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;

    let flags = block.map(|byte| u8::from(byte == b'\n'));
    let words = flags
        .as_chunks()
        .0
        .iter()
        .map(|&word| u64::from_le_bytes(word));
    words.rfold(0, |mask, word| mask << 8 | word.wrapping_mul(GATHER) >> 56)
}

fn short_block_mask(block: &[u8]) -> u64 {
    (block.iter()).rfold(0, |mask, &byte| mask << 1 | u64::from(byte == b'\n'))
}
