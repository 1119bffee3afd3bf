//! The tokens of a nested tree: punctuation, quoted strings and bare words, with their places.

use alloc::boxed::Box;
use alloc::string::ToString;
use alloc::vec::Vec;

use super::Parsed;
use crate::game::format::{Input, LineFault, MAX_JSON_BYTES, Place, ReadError};
use crate::game::{NumberError, Rational};

pub(super) struct Scanner<'a> {
    input: Input<'a>,
    line: u64,
    /// The offset in the text at which the line starts.
    line_start: u64,
    /// The latest string that had an escape, or that did not arrive in one piece.
    unescaped: Vec<u8>,
}

/// Whether `byte` can be part of a number, of `null` or of a key without quotes.
#[inline]
pub(super) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'+' | b'-' | b'_' | b'/' | 0x80..)
}

impl<'a> Scanner<'a> {
    /// `input` is at the start of `line`.
    pub(super) fn new(input: Input<'a>, line: u64) -> Self {
        Self {
            line_start: input.offset(),
            input,
            line,
            unescaped: Vec::new(),
        }
    }

    /// The place of the next byte, which after [`peek`](Self::peek) is the next token's.
    #[inline]
    pub(super) fn place(&self) -> Place {
        Place {
            line: self.line,
            column: self.input.offset() - self.line_start + 1,
        }
    }

    /// Skips space and comments, and returns the first byte of the next token.
    #[inline(always)]
    pub(super) fn peek(&mut self) -> Parsed<Option<u8>> {
        loop {
            match self.input.next_byte() {
                Some(b' ' | b'\t') => self.advance(),
                Some(b'\n') => self.pass_line_end(),
                None | Some(..b' ' | b'#' | b'/') => return self.skip_to_token(),
                byte => return Ok(byte),
            }
        }
    }

    /// Passes the byte that [`peek`](Self::peek) gave.
    #[inline]
    pub(super) fn advance(&mut self) {
        self.input.skip(1);
    }

    #[inline]
    fn pass_line_end(&mut self) {
        self.advance();
        (self.line, self.line_start) = (self.line + 1, self.input.offset());
    }

    /// Passes `text` if it is next and has arrived whole.
    #[inline(always)]
    pub(super) fn skip_exactly(&mut self, text: &[u8]) -> bool {
        let is_next = self.input.unread().starts_with(text);
        self.input.skip(if is_next { text.len() } else { 0 });
        is_next
    }

    #[cold]
    fn skip_to_token(&mut self) -> Parsed<Option<u8>> {
        loop {
            match self.byte_at(0)? {
                Some(b'\n') => self.pass_line_end(),
                Some(b'#') => self.skip_comment()?,
                Some(b'/') if self.byte_at(1)? == Some(b'/') => self.skip_comment()?,
                Some(byte) if byte.is_ascii_whitespace() => self.advance(),
                other => return Ok(other),
            }
        }
    }

    /// Skips to the end of the line.
    fn skip_comment(&mut self) -> Parsed<()> {
        loop {
            let unread = self.input.unread();
            let end = memchr::memchr(b'\n', unread);
            self.input.skip(end.unwrap_or(unread.len()));
            if end.is_some() || !self.refill()? {
                return Ok(());
            }
        }
    }

    /// The byte that is `ahead` places on, unless the text ends first.
    #[inline]
    fn byte_at(&mut self, ahead: usize) -> Parsed<Option<u8>> {
        while self.input.unread().len() <= ahead && self.refill()? {}
        Ok(self.input.unread().get(ahead).copied())
    }

    #[cold]
    fn refill(&mut self) -> Parsed<bool> {
        if self.input.offset() > MAX_JSON_BYTES as u64 {
            return Err(ReadError::JsonTooLong.into());
        }
        Ok(self.input.refill()?)
    }

    /// Reads the next word if it is a whole number of up to nine digits, as most are.
    #[inline(always)]
    pub(super) fn small_integer(&mut self) -> Option<i32> {
        let unread = self.input.unread();
        let start = usize::from(unread.first() == Some(&b'-'));
        let mut magnitude = 0;
        for (count, &byte) in unread[start..].iter().enumerate() {
            if byte.is_ascii_digit() && count < 9 {
                magnitude = magnitude * 10 + i32::from(byte - b'0');
            } else if count == 0 || byte != b',' && is_word_byte(byte) {
                break;
            } else {
                self.input.skip(start + count);
                return Some(if start == 0 { magnitude } else { -magnitude });
            }
        }
        None
    }

    /// Reads a run of [word bytes](is_word_byte), up to any comment.
    pub(super) fn word(&mut self) -> Parsed<&[u8]> {
        let len = self.word_len()?;
        Ok(self.input.take(len))
    }

    /// Passes the next word if it is one of `words`.
    pub(super) fn skip_word(&mut self, words: &[&str]) -> Parsed<bool> {
        let len = self.word_len()?;
        let next = &self.input.unread()[..len];
        let is_listed = words.iter().any(|word| word.as_bytes() == next);
        self.input.skip(if is_listed { len } else { 0 });
        Ok(is_listed)
    }

    fn word_len(&mut self) -> Parsed<usize> {
        let mut len = 0;
        while let Some(byte) = self.byte_at(len)?
            && is_word_byte(byte)
            && !(byte == b'/' && self.byte_at(len + 1)? == Some(b'/'))
        {
            len += 1;
            if len > Rational::MAX_TEXT_BYTES {
                return Err(self
                    .place()
                    .error(NumberError::TooManyDigits.to_string())
                    .into());
            }
        }
        Ok(len)
    }

    /// Reads a string, whose opening quote is next, and replaces its escapes.
    #[inline]
    pub(super) fn string(&mut self) -> Parsed<&[u8]> {
        let unread = self.input.unread();
        let (quote, len) = (unread[0], plain_len(&unread[1..], unread[0]));
        if unread.get(1 + len) == Some(&quote) {
            return Ok(&self.input.take(len + 2)[1..=len]);
        }
        self.unescape(quote)
    }

    fn unescape(&mut self, quote: u8) -> Parsed<&[u8]> {
        let start = self.place();
        self.advance();
        self.unescaped.clear();
        loop {
            let plain = self.input.take(plain_len(self.input.unread(), quote));
            // An escape adds up to four bytes.
            (self.unescaped.try_reserve(plain.len() + 4)).map_err(ReadError::from)?;
            self.unescaped.extend_from_slice(plain);
            match self.byte_at(0)? {
                Some(byte) if byte == quote => {
                    self.advance();
                    return Ok(&self.unescaped);
                }
                Some(b'\\') => {
                    let place = self.place();
                    let escaped = self.escape()?;
                    let escaped =
                        escaped.ok_or_else(|| place.error("invalid escape in a string"))?;
                    let mut bytes = [0; 4];
                    self.unescaped
                        .extend(escaped.encode_utf8(&mut bytes).bytes());
                }
                None | Some(b'\n') => {
                    return Err(start.error("the string does not end on its line").into());
                }
                Some(..b' ') => {
                    let message = "a control character in a string must be escaped";
                    return Err(self.place().error(message).into());
                }
                Some(_) => {}
            }
        }
    }

    /// Reads one of JSON's escapes, or Python's `\'`, `\xe9` or `\U0001f600`.
    fn escape(&mut self) -> Parsed<Option<char>> {
        let Some(letter) = self.byte_at(1)? else {
            return Ok(None);
        };
        self.input.skip(2);
        let code = match letter {
            b'"' | b'\'' | b'\\' | b'/' => Some(letter.into()),
            b'b' => Some(0x08),
            b't' => Some(0x09),
            b'n' => Some(0x0a),
            b'f' => Some(0x0c),
            b'r' => Some(0x0d),
            b'x' => self.hex(2)?,
            b'u' => self.hex(4)?,
            b'U' => self.hex(8)?,
            _ => None,
        };
        let Some(high @ 0xd800..0xdc00) = code else {
            return Ok(code.and_then(char::from_u32));
        };
        if (self.byte_at(0)?, self.byte_at(1)?) != (Some(b'\\'), Some(b'u')) {
            return Ok(None);
        }
        self.input.skip(2);
        let pair = self.hex(4)?.map(|low| [high as u16, low as u16]);
        Ok(pair.and_then(|pair| char::decode_utf16(pair).next()?.ok()))
    }

    fn hex(&mut self, len: usize) -> Parsed<Option<u32>> {
        if self.byte_at(len - 1)?.is_none() {
            return Ok(None);
        }
        let mut digits = self.input.take(len).iter();
        Ok(digits.try_fold(0, |code, &digit| {
            Some(code << 4 | char::from(digit).to_digit(16)?)
        }))
    }
}

/// How much of `text` stands for itself inside a string.
///
/// It tests eight bytes at a time in one integer, which for short names is quicker than `memchr`.
#[inline]
fn plain_len(text: &[u8], quote: u8) -> usize {
    const ONES: u64 = u64::from_ne_bytes([1; 8]);
    // A byte that is less borrows, which sets its top bit. Only higher bytes can be marked wrongly.
    let less =
        |word: u64, limit: u8| word.wrapping_sub(ONES * u64::from(limit)) & !word & ONES << 7;
    let mut len = 0;
    while let Some(bytes) = text[len..].first_chunk() {
        let word = u64::from_le_bytes(*bytes);
        let equal = |byte: u8| less(word ^ (ONES * u64::from(byte)), 1);
        let marks = less(word, b' ') | equal(quote) | equal(b'\\');
        if marks != 0 {
            return len + marks.trailing_zeros() as usize / 8;
        }
        len += 8;
    }
    let is_plain = |&&byte: &&u8| byte >= b' ' && byte != quote && byte != b'\\';
    len + text[len..].iter().take_while(is_plain).count()
}

/// A token from `place` as text.
#[inline]
pub(super) fn utf8(token: &[u8], place: Place) -> Parsed<&str> {
    let (line, fault) = (place.line, LineFault::NotUtf8);
    str::from_utf8(token).map_err(|_| Box::new(ReadError::Line { line, fault }))
}
