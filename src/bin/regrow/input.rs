//! Files and standard input, as UTF-8 streams and as lines of bounded length.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::PathBuf;
use std::{fmt, mem};

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::failure::{About, Failure};

/// Of a longer line, only this much is looked at. No valid one comes near it.
const KEPT_LINE_BYTES: usize = 1 << 17;

/// A line longer than this is taken to be endless.
const MAX_LINE_BYTES: usize = 1 << 26;

/// Lines that have arrived are read ahead, up to this many bytes.
const READ_AHEAD_BYTES: usize = 1 << 20;

/// A file to read, or standard input for `-`.
#[derive(Clone, PartialEq)]
pub(crate) enum Input {
    Standard,
    File(PathBuf),
}

impl Input {
    /// The text as UTF-8.
    pub(crate) fn open(&self) -> Result<impl Read + use<>, Failure> {
        self.bytes().map(decode)
    }

    /// The text as lines. This waits for the first bytes.
    pub(crate) fn lines(&self) -> Result<Lines, Failure> {
        let mut bytes = BufReader::with_capacity(READ_AHEAD_BYTES, self.bytes()?);
        // The decoder waits for three bytes, which a program that awaits an answer may not send.
        Ok(match bytes.fill_buf().about(self)? {
            [] | [_, b'\n' | b'\r'] => Lines::new(bytes),
            _ => Lines::new(decode(bytes)),
        })
    }

    fn bytes(&self) -> Result<Box<dyn Read>, Failure> {
        Ok(match self {
            Self::Standard => Box::new(io::stdin().lock()),
            Self::File(path) => Box::new(File::open(path).about(self)?),
        })
    }
}

/// Windows PowerShell saves a command's output as UTF-16.
fn decode(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .build(bytes)
}

impl From<OsString> for Input {
    fn from(argument: OsString) -> Self {
        if argument == "-" {
            Self::Standard
        } else {
            Self::File(argument.into())
        }
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Standard => f.write_str("standard input"),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

/// Lines that end in LF, CRLF or CR, each given as soon as it has arrived.
pub(crate) struct Lines {
    input: BufReader<Box<dyn Read>>,
    /// Whether the latest line ended in CR, so that an LF now belongs to it.
    after_return: bool,
}

impl Lines {
    pub(crate) fn new(input: impl Read + 'static) -> Self {
        Self {
            input: BufReader::with_capacity(READ_AHEAD_BYTES, Box::new(input)),
            after_return: false,
        }
    }

    /// Whether [`next`](Self::next) can give a line without waiting for input.
    pub(crate) fn is_ready(&self) -> bool {
        let buffer = self.input.buffer();
        let rest = buffer.strip_prefix(b"\n").filter(|_| self.after_return);
        line_end(rest.unwrap_or(buffer)).is_some()
    }

    /// The next line without the space around it, or `None` at the end of the input.
    pub(crate) fn next(&mut self) -> io::Result<Option<String>> {
        if mem::take(&mut self.after_return) && self.input.fill_buf()?.starts_with(b"\n") {
            self.input.consume(1);
        }
        let (mut kept, mut len) = (Vec::new(), 0);
        loop {
            let buffer = self.input.fill_buf()?;
            if buffer.is_empty() && len == 0 {
                return Ok(None);
            }
            let end = line_end(buffer).unwrap_or(buffer.len());
            let ending = buffer.get(end).copied();
            kept.extend_from_slice(&buffer[..end.min(KEPT_LINE_BYTES - kept.len())]);
            self.input.consume(end + usize::from(ending.is_some()));
            len += end;
            if len > MAX_LINE_BYTES {
                let message = format!("a line is longer than {} MiB", MAX_LINE_BYTES >> 20);
                return Err(io::Error::other(message));
            }
            if ending.is_some() || end == 0 {
                self.after_return = ending == Some(b'\r');
                break;
            }
        }
        if len > kept.len() {
            // The part that is kept must not pass for the whole.
            kept.extend_from_slice(b"...");
        }
        let line = String::from_utf8_lossy(&kept);
        Ok(Some(line.trim_start_matches('\u{feff}').trim().to_owned()))
    }
}

fn line_end(text: &[u8]) -> Option<usize> {
    memchr::memchr2(b'\n', b'\r', text)
}
